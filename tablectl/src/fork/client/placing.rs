//! A source for a fork's field, from the stock fields of the same name.

use crate::fork::cpp::Placed;
use crate::module::{Field, Packet, PacketKind, Wire};

/// A source, with the stock field that it was learned from.
pub type Precedent<'a> = (String, &'a Field);

/// `wires` are all of the game's.
pub fn in_packet<'a>(
    own: &Placed,
    (kind, stock): (PacketKind, &'a Packet),
    wire: &Wire,
    wires: &'a [Wire],
) -> Option<Precedent<'a>> {
    let kin = wires.iter().flat_map(|it| it.packets(kind)).filter(|it| it.name == stock.name);
    let fields = || [stock].into_iter().chain(kin.clone()).flat_map(|it| &it.fields);
    if kind == PacketKind::Request || fields().any(|field| is_namesake(own, field)) {
        return among(own, fields());
    }
    // Another packet's field will do, if it names what all may name and no third disagrees.
    let others = wires.iter().flat_map(Wire::all_packets).filter(|it| it.0 != PacketKind::Request);
    let is_common =
        |it: &Precedent<'_>| wire.sources.iter().any(|all| root(&all.name) == root(&it.0));
    let namesakes = others.flat_map(|it| &it.1.fields).filter(|field| is_namesake(own, field));
    let mut precedents = namesakes.filter_map(|field| reshaped(own, field)).filter(is_common);
    precedents.next().filter(|first| precedents.all(|other| other.0 == first.0))
}

pub fn among<'a>(own: &Placed, stock: impl Iterator<Item = &'a Field>) -> Option<Precedent<'a>> {
    let mut namesakes: Vec<_> = stock.filter(|field| is_namesake(own, field)).collect();
    namesakes.sort_by_key(|field| (field.dimensions != own.dimensions, !own.name.is(&field.name)));
    namesakes.into_iter().find_map(|field| reshaped(own, field))
}

fn is_namesake(own: &Placed, field: &Field) -> bool {
    own.inner.is_none() == field.fields.is_empty() && words(&field.name) == words(&own.name.text)
}

/// Its source, for a field that may have an array size more or fewer. Another length is left to
/// the operator, since it may mean other rules, such as a fourth bottom card.
fn reshaped<'a>(own: &Placed, field: &'a Field) -> Option<Precedent<'a>> {
    let source = &*field.source;
    let inner = |function: &str| source.strip_prefix(function)?.strip_suffix(')').map(Into::into);
    let source = match (&field.dimensions[..], &own.dimensions[..]) {
        (old, new) if old == new => source.into(),
        ([_, old], [new]) if old == new => inner("own(")?,
        ([old], [_, new]) if old == new && source.ends_with("hand") => format!("own({source})"),
        ([_], [_, _]) => inner("joined(")?,
        ([], [_]) => inner("sum(")?,
        _ => return None,
    };
    Some((source, field))
}

/// The first name of a source, inside any function.
fn root(source: &str) -> &str {
    let path = source.split_once('(').map_or(source, |it| it.1);
    path.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next().unwrap_or(path)
}

/// A field's name without what says only its type: the same for `bBackCard` and `cbBackCardData`.
fn words(name: &str) -> String {
    let name = name.strip_prefix("m_").unwrap_or(name);
    let name = name.find(char::is_uppercase).filter(|&at| at <= 3).map_or(name, |at| &name[at..]);
    let name =
        name.strip_prefix("Is").filter(|it| it.starts_with(char::is_uppercase)).unwrap_or(name);
    name.strip_suffix("Data").unwrap_or(name).replace('_', "").to_lowercase()
}
