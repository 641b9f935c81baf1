//! What a module depends on in a frame's headers, for telling one copy of them from another.

use super::cpp::{Place, Unit, spell};
use super::family::Class;

const FRAME_INTERFACES: [&str; 3] = ["ITableFrame", "IServerUserItem", "IAndroidUserItem"];
const SHARED_STRUCTS: [&str; 4] =
    ["tagGameServiceAttrib", "tagGameServiceOption", "tagScoreInfo", "tagUserScore"];

/// The methods of each interface, and the fields of each struct.
pub struct Slots(Vec<Vec<Slot>>);

struct Slot {
    shape: String,
    place: Place,
}

impl Slots {
    pub fn of(unit: &Unit) -> Self {
        let interfaces = Class::ALL.iter().flat_map(|it| it.interfaces()).chain(&FRAME_INTERFACES);
        let structs = SHARED_STRUCTS.iter().map(|name| fields(unit, name));
        Self(interfaces.map(|name| methods(unit, name)).chain(structs).collect())
    }

    /// The first slot that differs, or that only one of the two has.
    pub fn difference(&self, other: &Self) -> Option<Place> {
        self.0.iter().zip(&other.0).find_map(|(own, others)| {
            let same = own.iter().zip(others).take_while(|(a, b)| a.shape == b.shape).count();
            own.get(same).or(others.get(same)).map(|slot| slot.place.clone())
        })
    }
}

fn methods(unit: &Unit, interface: &str) -> Vec<Slot> {
    let slots = unit.methods(interface).into_iter().map(|method| {
        let parameters: Vec<_> = method.parameters.iter().map(|it| unit.shape(&it.kind)).collect();
        let shape = format!("{} {} {parameters:?}", unit.shape(&method.result()), method.name.text);
        Slot { shape, place: method.name.place.clone() }
    });
    slots.collect()
}

fn fields(unit: &Unit, record: &str) -> Vec<Slot> {
    let slots = unit.record(record).into_iter().flat_map(|it| &it.fields).map(|field| {
        let lengths: Vec<_> = field.dimensions.iter().map(|it| unit.number(it)).collect();
        // Both character sets come from one header.
        let kind =
            if spell(&field.kind) == "TCHAR" { "text".into() } else { unit.shape(&field.kind) };
        Slot {
            shape: format!("{kind} {} {lengths:?}", field.name.text),
            place: field.name.place.clone(),
        }
    });
    slots.collect()
}
