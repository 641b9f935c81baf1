//! Chinese and English.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "cn", alias = "中文")]
    Zh,
    En,
}

impl Language {
    pub fn of_locale() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
        let locale = locale.or_else(sys_locale::get_locale).unwrap_or_default();
        if locale.to_lowercase().starts_with("zh") { Self::Zh } else { Self::En }
    }
}

/// Formats the Chinese text or the English one.
macro_rules! tr {
    ($language:expr, $zh:literal, $en:literal $(,)?) => {
        match $language {
            $crate::play::language::Language::Zh => format!($zh),
            $crate::play::language::Language::En => format!($en),
        }
    };
}
pub(crate) use tr;
