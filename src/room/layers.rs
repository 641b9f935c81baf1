//! The places that a room's settings come from, and which wins.

use super::private::TURN_SECONDS;
use super::{AnyRoom, GameEntry};
use crate::game::wire::{LAYOUT_KEY, Tailoring};
use crate::game::{Game, Terms};
use crate::round::rules_text;
use crate::round::settings::{find_wire, take_name};
use crate::{Error, Result};
use serde_json::{Map, Value};
use std::sync::Arc;

const MAX_CUSTOM_BYTES: usize = 4096;
/// In a module's own rules: the fingerprint of the layout that its compiler held against the
/// client's header.
const FINGERPRINT_KEY: &str = "layout_fingerprint";

/// Each layer is laid over the one before it.
pub(crate) struct Layers<'a> {
    /// JSON that is built into the frame's module.
    pub(crate) base: Option<&'a [u8]>,
    /// The stock server's own settings, as the frame keeps them.
    pub(crate) custom: &'a [u8],
    /// The operator's file.
    pub(crate) file: &'a [u8],
    /// The name and the bytes of their layout file, if they have one.
    pub(crate) layout: Option<(&'a str, &'a [u8])>,
    /// [`Tailoring::scale`].
    pub(crate) scale: u32,
}

/// The layers' settings as one.
pub(super) struct Merged {
    pub(super) settings: Map<String, Value>,
    /// Not by the custom rule, which always has clocks, whether its room uses them or not.
    pub(super) is_turn_stated: bool,
    pub(super) tailoring: Tailoring,
}

impl Layers<'_> {
    /// Opens a room of whichever of `games` the layers name.
    pub(crate) fn open_room(&self, games: &[GameEntry], terms: Terms) -> Result<Arc<dyn AnyRoom>> {
        let (file, places) = rules_text::parse(self.file)?;
        let in_base = |cause: Error| cause.prefixed("in the module's own rules, ");
        let (mut base, _) = rules_text::parse(self.base.unwrap_or(b"{}")).map_err(in_base)?;
        let built_for = take_name(&mut base, FINGERPRINT_KEY).map_err(in_base)?;
        let merged = self.merge(games, base, file);
        let opened = merged.and_then(|(game, merged)| (game.open)(merged, terms));
        let room = opened.map_err(|cause| places.locate(cause))?;
        built_for.map_or(Ok(()), |it| self.check_fingerprint(&*room, &it)).map(|()| room)
    }

    fn check_fingerprint(&self, room: &dyn AnyRoom, built_for: &str) -> Result<()> {
        // A wire with no layout is for a new client.
        if !room.describe_wire().is_ok_and(|wire| wire["fingerprint"] != built_for) {
            return Ok(());
        }
        let cause = match self.layout {
            None => "this module was built for a layout file, and there is none beside it".into(),
            Some((name, _)) => format!(
                "{name} has other numbers or structs than this module was built for; \
                 run `tablectl fork` on it again, and rebuild"
            ),
        };
        Err(Error::bad_rule("other_layout", LAYOUT_KEY, cause))
    }

    /// The game that the layers name, and their settings.
    fn merge<'g>(
        &self,
        games: &'g [GameEntry],
        mut settings: Map<String, Value>,
        mut file: Map<String, Value>,
    ) -> Result<(&'g GameEntry, Merged)> {
        if self.custom.len() > MAX_CUSTOM_BYTES {
            return Err(Error::argument("the custom rule is over the limit of 4096 bytes"));
        }
        let (built_in, named) = (take_name(&mut settings, "game")?, take_name(&mut file, "game")?);
        let game = GameEntry::find(games, built_in.as_deref().or(named.as_deref()))?;
        if let Some(name) = named.filter(|name| game.name != name && game.title != name) {
            let cause = format!("\"game\" is {name:?}, but this module plays {}", game.name);
            return Err(Error::bad_rule("bad_value", "game", cause));
        }
        let is_turn_stated = file.contains_key(TURN_SECONDS) || settings.contains_key(TURN_SECONDS);
        let layout = self
            .layout
            .map(|(name, bytes)| rules_text::read_layout_file(name, bytes))
            .transpose()?;
        settings.extend(layout.iter().map(|layout| ("wire".into(), layout.wire.0.as_str().into())));
        let custom =
            if layout.as_ref().is_some_and(|it| it.skips_custom_rule) { &[] } else { self.custom };
        let tailoring = Tailoring { file: layout.map(Arc::new), scale: self.scale };
        let wire =
            file.get("wire").or(settings.get("wire")).and_then(Value::as_str).unwrap_or("native");
        settings.extend((game.custom_rules)(&rules_text::plain(wire), custom)?);
        settings.extend(file);
        Ok((game, Merged { settings, is_turn_stated, tailoring }))
    }
}

pub(super) fn custom_rules<G: Game>(wire: &str, custom: &[u8]) -> Result<Map<String, Value>> {
    // A frame keeps zeroes for a room that was never customised.
    if custom.iter().all(|&byte| byte == 0) {
        return Ok(Map::new());
    }
    let read = (find_wire::<G>(wire)?.client.custom_rules)(custom);
    read.map_err(|cause| cause.prefixed("in the frame's custom rule, "))
}
