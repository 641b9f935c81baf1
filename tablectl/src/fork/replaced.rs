//! The module that is being replaced: finding it, and reading what it says of itself.

use super::cpp::{Place, Token, Unit, closing, split_list};
use super::frame::Frames;
use super::options::Options;
use super::settings::Settings;
use super::tree::{Tree, folder_of, is_within};
use anyhow::{Context, Result, bail, ensure};
use std::rc::Rc;

pub const MODULE_FIELDS: &[&str] = &["szServerDLLName", "szServerModuleName"];
pub const NAME_FIELDS: &[&str] = &["szGameName", "szKindName"];
const MOST_LISTED: usize = 12;

pub struct Replaced {
    /// The source of its manager.
    pub file: Rc<str>,
    pub settings: Settings,
    pub unit: Unit,
    /// What it gives each field of its `tagGameServiceAttrib`.
    pub settings_of_attrib: Vec<(Token, Vec<Token>)>,
}

/// The managers of all the tree's games.
pub fn modules(tree: &Tree) -> Result<Vec<Rc<str>>> {
    let mut modules = Vec::new();
    for file in tree.sources() {
        if tree.mentions(file, &["CreateGameServiceManager", "wKindID", "szServer"])?
            && !attrib_settings(&tree.tokens(file)?).is_empty()
        {
            modules.push(file.clone());
        }
    }
    Ok(modules)
}

/// Each `attrib.field = value;` and `copy(attrib.field, value, ...)`.
fn attrib_settings(tokens: &[Token]) -> Vec<(Token, Vec<Token>)> {
    let accesses =
        || (2..tokens.len().saturating_sub(2)).filter(|&at| tokens[at].is_any(&[".", "->"]));
    let is_copied_to = |at: usize| tokens[at - 2].is("(") && tokens[at + 2].is(",");
    let names_module = |&at: &usize| tokens[at + 1].is_any(MODULE_FIELDS) && is_copied_to(at);
    let Some(attrib) = accesses().find(names_module).map(|at| &tokens[at - 1]) else {
        return Vec::new();
    };
    let setting = |at: usize| {
        let end = if is_copied_to(at) && tokens[at + 1].text.starts_with("sz") {
            closing(tokens, at - 2)?
        } else {
            (at..tokens.len())
                .find(|&end| tokens[end].is(";"))
                .filter(|_| tokens[at + 2].is("="))?
        };
        Some((tokens[at + 1].clone(), tokens.get(at + 3..end)?.to_vec()))
    };
    accesses().filter(|&at| tokens[at - 1].text == attrib.text).filter_map(setting).collect()
}

impl Replaced {
    /// None if the options describe a new game.
    pub fn find(
        tree: &Tree,
        frames: &Frames,
        modules: &[Rc<str>],
        title: &str,
        options: &Options,
    ) -> Result<Option<Self>> {
        let Some(file) = choose(tree, modules, title, options)? else { return Ok(None) };
        let settings = Settings::of(tree, &file, &options.source)?;
        let mut unit = Unit::read(tree, &settings.environment(), std::slice::from_ref(&file))?;
        if unit.record("ITableFrameSink").is_none() {
            // Its path to the SDK is broken, as after a move.
            let files = [frames.nearest_header(&file), file.clone()];
            unit = Unit::read(tree, &settings.environment(), &files)?;
        }
        Ok(Some(Self::of(file, settings, unit)))
    }

    fn of(file: Rc<str>, settings: Settings, unit: Unit) -> Self {
        let own: Vec<_> = unit.tokens.iter().filter(|it| it.place.file == file).cloned().collect();
        Self { file, settings, unit, settings_of_attrib: attrib_settings(&own) }
    }

    /// Reads only the game's own folders, which is enough for its name.
    fn glance(tree: &Tree, file: &Rc<str>, options: &Options) -> Option<String> {
        // Another game's damaged files are no reason to stop.
        let settings = Settings::of(tree, file, &options.source).ok()?;
        let mut environment = settings.environment();
        environment.within = Some(folder_of(folder_of(file)).into());
        let unit = Unit::read(tree, &environment, std::slice::from_ref(file)).ok()?;
        Self::of(file.clone(), settings, unit).text(NAME_FIELDS, "--name").ok()?
    }

    pub fn number<T: TryFrom<i64> + PartialEq>(
        &self,
        fields: &[&str],
        option: &str,
    ) -> Result<Option<T>> {
        self.value(fields, option, |tokens| self.unit.number(tokens)?.try_into().ok())
    }

    pub fn text(&self, fields: &[&str], option: &str) -> Result<Option<String>> {
        self.value(fields, option, |arguments| {
            let mut texts = split_list(arguments).into_iter().filter_map(|it| self.unit.text(it));
            texts.next().filter(|_| texts.next().is_none())
        })
    }

    fn value<T: PartialEq>(
        &self,
        fields: &[&str],
        option: &str,
        read: impl Fn(&[Token]) -> Option<T>,
    ) -> Result<Option<T>> {
        let mut found: Option<(T, &Place)> = None;
        for (field, tokens) in self.settings_of_attrib.iter().filter(|it| it.0.is_any(fields)) {
            let (name, place) = (&field.text, &field.place);
            let value = read(tokens).with_context(|| {
                format!("{place}: {name} is not set to a constant that the source has. Give it with {option}")
            })?;
            if let Some((_, first)) = found.as_ref().filter(|(earlier, _)| *earlier != value) {
                bail!(
                    "{place}: {name} has another value at line {}. Choose with {option}",
                    first.line
                );
            }
            found = Some((value, place));
        }
        Ok(found.map(|(value, _)| value))
    }

    /// The `FILEVERSION` of its resource, which a modern frame compares with its database.
    pub fn file_version(&self, tree: &Tree) -> Result<Option<[u16; 4]>> {
        let folder = folder_of(&self.file);
        for file in tree.with_extension(&["rc", "rc2"]).filter(|it| is_within(it, folder)) {
            let tokens = tree.tokens(file)?;
            let line = tokens.iter().skip_while(|token| !token.is("FILEVERSION")).skip(1);
            let parts = line.take_while(|token| !token.starts_line).filter(|token| !token.is(","));
            let parts: Option<Vec<u16>> =
                parts.map(|token| token.text.parse::<u16>().ok()).collect();
            if let Some(version) = parts.and_then(|parts| parts.try_into().ok()) {
                return Ok(Some(version));
            }
        }
        Ok(None)
    }
}

fn choose(
    tree: &Tree,
    modules: &[Rc<str>],
    title: &str,
    options: &Options,
) -> Result<Option<Rc<str>>> {
    let chosen =
        options.source.replace.as_ref().map(|path| tree.locate("--replace", path)).transpose()?;
    let modules = modules.iter().filter(|file| is_within(file, chosen.as_deref().unwrap_or("")));
    let named: Vec<_> =
        modules.map(|it| (it, Replaced::glance(tree, it, options).unwrap_or_default())).collect();
    if let Some(folder) = &chosen {
        ensure!(
            !named.is_empty(),
            "--replace: no source in {folder} fills in a tagGameServiceAttrib"
        );
    }
    let having = |is_wanted: &dyn Fn(&str, &str) -> bool| -> Vec<_> {
        named.iter().filter(|(file, name)| is_wanted(file, name)).collect()
    };
    let exact = having(&|_, name| name == title || (chosen.is_some() && named.len() == 1));
    if let [(only, _)] = exact[..] {
        return Ok(Some(Rc::clone(only)));
    }
    let is_new = options.identity.kind.is_some() && options.identity.database.is_some();
    if is_new && exact.is_empty() && chosen.is_none() {
        return Ok(None);
    }
    let (cause, new_game) = match exact.len() {
        0 => (
            "no module in the source is",
            "\nFor a game that is new here, give --kind and --database",
        ),
        _ => ("several modules in the source are", ""),
    };
    let similar = having(&|file, name| name.contains(title) || file.contains(title));
    let all = having(&|_, _| true);
    let listed = [exact, similar, all].into_iter().find(|it| !it.is_empty()).unwrap_or_default();
    let mut choices =
        String::from(if listed.is_empty() { "." } else { ". Choose the one to replace:" });
    for (file, name) in listed.iter().take(MOST_LISTED) {
        choices += &format!("\n  --replace \"{}\"  {name}", folder_of(file));
    }
    if listed.len() > MOST_LISTED {
        choices += &format!("\n  or one of {} more", listed.len() - MOST_LISTED);
    }
    bail!("{cause} named {title}{choices}{new_game}")
}
