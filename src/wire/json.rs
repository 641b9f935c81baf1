//! The `json` wire.

use super::format::{Format, read_by_sub};
use crate::codec::{MessageInfo, Messages, TableRequest, unknown_sub};
use crate::game::View;
use crate::game::wire::{Label, Packets, Request, Scene};
use crate::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A request with this sub-command is known by its `type` alone.
const SUB_BY_TYPE: u16 = 0;

/// The messages of the `native` wire as UTF-8 objects, for Lua and browser clients.
pub(super) struct Json;

impl Format for Json {
    const NAME: &'static str = "json";

    fn write<M: Messages>(message: &M, out: &mut Packets) {
        out.json(Label::Message(message.info().sub), message);
    }

    fn read<M: Messages>(sub: u16, data: &[u8]) -> Result<M> {
        if !M::CATALOG.iter().any(|info| info.sub == sub) {
            return Err(unknown_sub(sub));
        }
        let message: M = parse(data)?;
        match message.info() {
            info if info.sub == sub => Ok(message),
            info => Err(Error::malformed(format!(
                "{} has sub-command {}, not {sub}",
                info.name, info.sub
            ))),
        }
    }

    fn write_whole<V: View>(label: Label, scene: &Scene<V>, out: &mut Packets) {
        out.json(label, scene);
    }

    fn read_whole<V: View>(data: &[u8]) -> Result<Scene<V>> {
        parse(data)
    }

    fn read_either<A: Messages>(sub: u16, data: &[u8]) -> Result<Request<A>> {
        if sub == SUB_BY_TYPE { read_json_request(data) } else { read_by_sub::<Self, A>(sub, data) }
    }
}

/// Reads a request by its `type`.
pub(crate) fn read_json_request<A: Messages>(data: &[u8]) -> Result<Request<A>> {
    #[derive(Deserialize)]
    struct Tagged {
        r#type: String,
    }

    let tag = parse::<Tagged>(data)?.r#type.replace('_', "");
    let is_named = |info: &&MessageInfo| info.name.eq_ignore_ascii_case(&tag);
    match TableRequest::CATALOG.iter().find(is_named) {
        Some(info) => read_by_sub::<Json, A>(info.sub, data),
        None => parse(data).map(Request::Move),
    }
}

fn parse<T: DeserializeOwned>(data: &[u8]) -> Result<T> {
    // A C client may count its string's terminator.
    let text = data.strip_suffix(b"\0").unwrap_or(data);
    serde_json::from_slice(text).map_err(|cause| Error::malformed(format!("bad JSON: {cause}")))
}
