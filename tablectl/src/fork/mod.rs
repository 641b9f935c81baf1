//! `tablectl fork`: reads an operator's source tree, and writes a module that is ready to build.

mod calls;
mod client;
mod cpp;
mod family;
mod frame;
mod identity;
mod methods;
mod money;
mod options;
mod output;
mod replaced;
mod revenue;
mod settings;
mod slots;
mod tree;

pub use options::Options;

use crate::module::{Module, Room, Terms};
use anyhow::{Context, Result, ensure};
use calls::Calls;
use client::{Client, Evidence, Unfinished};
use frame::{Frame, Frames};
use identity::Identity;
use methods::Unknown;
use money::{Money, Sources};
use replaced::Replaced;
use serde_json::{Value, json};
use std::env::consts::DLL_PREFIX;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use tree::{Tree, folder_of};

/// One of the library's games.
struct Game {
    name: String,
    title: String,
    chairs: u16,
    wires: Vec<String>,
    /// The library that has it, without a prefix or an extension. A studio has its own.
    library: String,
}

/// All that was learned, and so all that is written.
struct Plan {
    frame: Frame,
    replaced: Option<Replaced>,
    identity: Identity,
    rules: Value,
    money: Money,
    methods: Vec<Unknown>,
    withheld_rooms: u16,
    client: Client,
}

/// `library` is the file that `module` came from, if it was named.
pub fn run(module: Module, library: Option<&Path>, options: &Options) -> Result<()> {
    let game = Game::named(module, library, &options.game)?;
    let tree = Tree::open(&options.source_folder)?;
    let plan = Plan::make(module, &game, &tree, options);
    if let Some(draft) = plan.as_ref().err().and_then(anyhow::Error::downcast_ref::<Unfinished>) {
        output::write_draft(draft)?;
    }
    let plan = plan?;
    let report = output::write(&plan, &tree, &options.out, options.overwrite)?;
    Ok(write!(io::stdout(), "{report}")?)
}

impl Plan {
    /// What the generated source's includes need.
    fn includes(&self) -> &cpp::Includes {
        self.client.messages.as_ref().map_or(&self.frame.unit.includes, |it| &it.includes)
    }

    fn make(module: Module, game: &Game, tree: &Tree, options: &Options) -> Result<Self> {
        let frames = Frames::find(tree, &options.source)?;
        let modules = &replaced::modules(tree)?;
        let replaced = Replaced::find(tree, &frames, modules, &game.title, options)?;
        let old = replaced.as_ref();
        let frame = frames.choose(tree, old)?;
        let identity = Identity::of(tree, &frame, old, game, &options.identity)?;
        // No layout would mend the number of chairs.
        game.rules(module, "native", identity.chairs)?;
        let is_old_modules =
            |file: &&Rc<str>| old.is_some_and(|it| folder_of(&it.file) == folder_of(file));
        let old_code =
            &tree.tokens_of(tree.with_extension(&["cpp", "h"]).filter(is_old_modules))?;
        let layout_path = &options.out.join(identity.layout_name());
        let evidence = Evidence { module, game, tree, frame: &frame, old, old_code, layout_path };
        let client = Client::of(&evidence, &options.client)?;
        let mut rules = game.rules(module, &client.wire, identity.chairs)?;
        if let Some(layout) = &client.layout {
            rules["layout_fingerprint"] = layout.fingerprint.clone().into();
        }

        let frame_sources = &frame.sources(tree, modules);
        let sources = Sources { tree, frame: &frame, frame_sources, replaced: old, modules };
        let money = Money::of(&sources, &options.frame)?;
        let code = tree.tokens_of(frame_sources.iter())?;
        let calls = Calls::new(&code);
        let methods =
            methods::unknown_methods(&frame, &calls, &Calls::new(old_code), &options.frame)?;
        let withheld_rooms =
            methods::withheld_rooms(&frame, &calls, &methods, options.frame.withhold)?;
        Ok(Self { frame, replaced, identity, rules, money, methods, withheld_rooms, client })
    }
}

impl Game {
    fn named(module: Module, library: Option<&Path>, name: &str) -> Result<Self> {
        let info =
            Room::open(module, json!({ "game": name }).to_string().as_bytes(), Terms::default())?
                .info()?;
        let description = module.describe()?;
        let mut games = description["games"].as_array().into_iter().flatten();
        let game = games.find(|game| game["name"] == info.game);
        let game = game.with_context(|| format!("the module does not describe {}", info.game))?;
        let stem =
            library.and_then(Path::file_stem).map_or("tablesink".into(), |it| it.to_string_lossy());
        let wires = game["wires"].as_array().into_iter().flatten();
        Ok(Self {
            title: game["title"].as_str().unwrap_or(&info.game).into(),
            chairs: info.chairs.try_into()?,
            wires: wires.filter_map(|wire| Some(wire["name"].as_str()?.into())).collect(),
            library: stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem).into(),
            name: info.game,
        })
    }

    /// Rules that are known to open a room.
    fn rules(&self, module: Module, wire: &str, chairs: u16) -> Result<Value> {
        let mut rules = json!({ "game": self.name, "wire": wire });
        if chairs != self.chairs {
            rules["chairs"] = chairs.into();
        }
        let unseated = || {
            format!(
                "{} cannot be played at {chairs} chairs. Give --chairs {}",
                self.name, self.chairs
            )
        };
        let room = Room::open(module, rules.to_string().as_bytes(), Terms::default())
            .with_context(unseated)?;
        ensure!(room.info()?.chairs == usize::from(chairs), unseated());
        Ok(rules)
    }
}
