//! The methods that a fork has added to the interfaces that a module implements.

use super::calls::{Calls, RoomKind};
use super::cpp::{Method, Place, Scalar, Unit, spell};
use super::family::{Class, Family, PrivateRooms};
use super::frame::Frame;
use super::options;
use anyhow::{Context, Result, bail, ensure};

pub struct Unknown {
    pub class: Class,
    pub interface: &'static str,
    pub method: Method,
    /// None if it has a body of its own, which stays.
    pub replacement: Option<Override>,
    pub called_at: Vec<Place>,
    /// The one kind of room that calls it.
    pub serves: Option<RoomKind>,
}

pub struct Override {
    /// As C++. None for a `void` method.
    pub value: Option<String>,
    /// The frame calls it when a player drops, and may call nothing else.
    pub reports_drop: bool,
}

pub fn unknown_methods(
    frame: &Frame,
    calls: &Calls<'_>,
    old_module: &Calls<'_>,
    given: &options::Frame,
) -> Result<Vec<Unknown>> {
    let (unit, mut found) = (&frame.unit, Vec::<Unknown>::new());
    let private_rooms = PrivateRooms::of(unit);
    for class in Class::ALL {
        for (interface, method) in class.methods(unit) {
            let is_repeat = found.iter().any(|it| {
                it.class == class && it.method.declaration(&[]) == method.declaration(&[])
            });
            if is_repeat || frame.family.implements(unit, class, method) {
                continue;
            }
            let name = &*method.name.text;
            let (called_at, serves) = (calls.places(name), calls.room_kind(name));
            let serves = serves.filter(|_| !private_rooms.is_announced_by(name));
            let mut unknown = Unknown {
                class,
                interface,
                method: method.clone(),
                replacement: None,
                called_at,
                serves,
            };
            let shapes: Vec<_> = method.parameters.iter().map(|it| unit.shape(&it.kind)).collect();
            let reports_drop = class == Class::Table
                && shapes == ["u16", "*"]
                && spell(&method.parameters[1].kind).starts_with("IServerUserItem")
                && calls.is_made_on_a_drop(name);
            let value = given.returns.iter().rfind(|it| it.0 == name).map(|it| it.1.clone());
            if method.is_pure || reports_drop || value.is_some() {
                let value = value.or_else(|| old_module.constant_result(name));
                // A classic module cannot withhold a kind of room.
                let is_reached = frame.family == Family::Classic || !calls.is_confined(name);
                let value = value.map_or_else(
                    || unknown.usual_value(unit, reports_drop, is_reached),
                    |it| Ok(Some(it)),
                )?;
                unknown.replacement = Some(Override { value, reports_drop });
            }
            found.push(unknown);
        }
    }
    for (name, _) in &given.returns {
        let is_answerable =
            |it: &Unknown| it.method.name.is(name) && unit.shape(&it.method.result()) != "void";
        ensure!(
            found.iter().any(is_answerable),
            "--returns: {name} is not an unknown method with a result"
        );
    }
    Ok(found)
}

impl Unknown {
    /// Nothing, false, zero or null, where that is safe to say.
    fn usual_value(
        &self,
        unit: &Unit,
        reports_drop: bool,
        is_reached: bool,
    ) -> Result<Option<String>> {
        let (method, result) = (&self.method, self.method.result());
        let (name, place, kind) = (&method.name.text, &method.name.place, spell(&result));
        let settle = format!("Say what it returns with --returns {name}=VALUE");
        let value = match (&*unit.shape(&result), unit.scalar(&result)) {
            ("void", _) => return Ok(None),
            _ if !method.is_pure => format!("{}::{name}(chair, user)", self.interface),
            _ if reports_drop => bail!(
                "{place}: the frame calls {name} when a player drops, and its answer may decide \
                 whether they keep their seat. {settle}"
            ),
            ("bool", _) => "false".into(),
            ("*", _) => "0".into(),
            (_, Some(scalar)) => {
                let words = ["score", "gold", "money", "revenue", "tax", "fee", "cost", "charge"];
                let spelled = format!("{kind} {name}").to_lowercase();
                let is_money = matches!(scalar, Scalar::Real(_) | Scalar::Signed(8))
                    || words.iter().any(|word| spelled.contains(word));
                ensure!(
                    !(is_money && is_reached),
                    "{place}: {name} may return an amount of money, and the module does not know it. {settle}"
                );
                format!("static_cast<{kind}>(0)")
            }
            _ => bail!("{place}: {name} returns a {kind}, which has no empty value. {settle}"),
        };
        Ok(Some(value))
    }
}

/// The room types whose rooms would rely on an empty override.
pub fn withheld_rooms(
    frame: &Frame,
    calls: &Calls<'_>,
    methods: &[Unknown],
    given: Option<u16>,
) -> Result<u16> {
    if frame.family == Family::Classic {
        ensure!(
            given.is_none(),
            "--withhold is for a modern frame. A classic module declares no room types"
        );
        return Ok(0);
    }
    if let Some(bits) = given {
        return Ok(bits);
    }
    let mut bits = 0;
    for Unknown { method, serves, .. } in methods {
        let Some(kind) = *serves else { continue };
        bits |= calls.room_type(&frame.unit, kind).with_context(|| {
            format!(
                "{}: {} serves {} rooms, and the source does not show their type. \
                 Give its GAME_GENRE_* bit with --withhold",
                method.name.place,
                method.name.text,
                kind.name()
            )
        })?;
    }
    Ok(bits)
}
