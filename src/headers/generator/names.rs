//! What things are called in C.

use super::source::{Error, Result};
use heck::{ToShoutySnakeCase, ToUpperCamelCase};

/// The keywords of C and C++, old and new.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char8_t char16_t char32_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue decltype default delete do double \
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires restrict return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq";

/// Words that compilers or <windows.h> define away.
const MACROS: &str = "cdecl errno far hyper i386 interface linux near pascal small unix";

/// Refuses a field's or parameter's name that a C or C++ compiler would.
pub(super) fn check_identifier(name: &str) -> Result<()> {
    let among = |words: &str| words.split(' ').any(|word| word == name);
    let fault = if among(KEYWORDS) {
        "a C or C++ keyword"
    } else if among(MACROS) {
        "a macro on Windows or Linux"
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    {
        "not a C identifier"
    } else {
        return Ok(());
    };
    Err(Error::new(format!("`{name}` is {fault}")))
}

/// Who sends a message.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    Server,
    Client,
}

impl Sender {
    fn letter(self) -> char {
        match self {
            Self::Server => 'S',
            Self::Client => 'C',
        }
    }
}

/// The game, or the table, whose name every declaration in a header carries.
pub(super) struct Scope {
    camel: String,
    upper: String,
    /// The enums that hold its messages.
    pub(super) message_enums: [(&'static str, Sender); 2],
}

impl Scope {
    pub(super) fn table() -> Self {
        Self::new("table", "Notice", "TableRequest")
    }

    pub(super) fn game(name: &str) -> Result<Self> {
        let plain = name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_'));
        if !plain || name == "table" {
            return Err(Error::new(format!(
                "a game cannot be called `{name}`: use a-z, then a-z, 0-9 or _, and not `table`"
            )));
        }
        Ok(Self::new(name, "Event", "Action"))
    }

    fn new(name: &str, from_server: &'static str, from_client: &'static str) -> Self {
        Self {
            camel: name.to_upper_camel_case(),
            upper: name.to_uppercase(),
            message_enums: [(from_server, Sender::Server), (from_client, Sender::Client)],
        }
    }

    /// `TsTaizhou_Split`.
    pub(super) fn type_name(&self, name: &str) -> String {
        format!("Ts{}_{name}", self.camel)
    }

    /// `TS_TAIZHOU_CHAIRS`, or for the Rust name `SUB_S_SCENE`, `SUB_S_TABLE_SCENE`.
    pub(super) fn constant(&self, name: &str) -> String {
        match name.split_at_checked("SUB_S_".len()) {
            Some((head @ ("SUB_S_" | "SUB_C_"), rest)) => format!("{head}{}_{rest}", self.upper),
            _ => format!("TS_{}_{name}", self.upper),
        }
    }

    /// `TS_TAIZHOU_PHASE_SPLITTING`.
    pub(super) fn enum_value(&self, owner: &str, variant: &str) -> String {
        let (owner, variant) = (owner.to_shouty_snake_case(), variant.to_shouty_snake_case());
        format!("TS_{}_{owner}_{variant}", self.upper)
    }

    /// `CMD_S_Taizhou_GameStart`, and the short `CMD_S_GameStart`.
    pub(super) fn command(&self, sender: Sender, message: &str) -> (String, String) {
        let letter = sender.letter();
        (format!("CMD_{letter}_{}_{message}", self.camel), format!("CMD_{letter}_{message}"))
    }

    /// `SUB_S_TAIZHOU_GAME_START`, and the short `SUB_S_GAME_START`.
    pub(super) fn sub(&self, sender: Sender, message: &str) -> (String, String) {
        let short = format!("SUB_{}_{}", sender.letter(), message.to_shouty_snake_case());
        (self.constant(&short), short)
    }
}
