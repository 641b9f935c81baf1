//! What was found and where, for the operator to check.

use crate::fork::Plan;
use crate::fork::cpp::{Include, Scalar, Token};
use crate::fork::family::{Family, PrivateRooms};
use crate::fork::methods::Unknown;
use crate::fork::money::Finding;
use crate::fork::options::RevenueUnit;
use std::collections::HashSet;

const MOST_CALLS_LISTED: usize = 3;

pub fn report(plan: &Plan) -> String {
    let methods = plan.methods.iter().flat_map(method).collect();
    let sections = [
        ("Found", facts(plan)),
        ("Methods that this fork has added", methods),
        ("Take note", cautions(plan)),
        ("Next", next_steps(plan)),
    ];
    let section =
        |(title, lines): (&str, Vec<String>)| format!("{title}\n  {}\n", lines.join("\n  "));
    sections.into_iter().filter(|it| !it.1.is_empty()).map(section).collect::<Vec<_>>().join("\n")
}

fn origin<T>(finding: &Finding<T>) -> String {
    finding.place.as_ref().map_or("from the options".into(), ToString::to_string)
}

fn facts(
    Plan { frame, replaced, identity, money, client, withheld_rooms, .. }: &Plan,
) -> Vec<String> {
    let dotted = |version: u32| version.to_be_bytes().map(|it| it.to_string()).join(".");
    let score = match money.score {
        Scalar::Real(_) => "doubles".into(),
        whole => format!("{} bits", 8 * whole.size()),
    };
    let mut facts = vec![
        ("frame", format!("{}, {}", frame.family.name(), frame.header)),
        (
            "replaces",
            replaced
                .as_ref()
                .map_or("nothing: register the game as a new kind", |it| &it.file)
                .into(),
        ),
        ("game", format!("{}, kind {}, {} chairs", identity.name, identity.kind, identity.chairs)),
        ("module", identity.server_module.clone()),
        ("database", identity.database.clone()),
    ];
    facts.extend(identity.client_program.clone().map(|program| ("client", program)));
    if frame.family == Family::Modern {
        let (server, client) = (dotted(identity.server_version), dotted(identity.client_version));
        let file = identity.file_version.map(|it| it.to_string()).join(".");
        facts.push(("versions", format!("server {server}, client {client}, file {file}")));
    }
    facts.push(("scores", format!("{score} ({})", money.score_place)));
    if let Some(classic) = &money.classic {
        let (unit, least) = (&classic.revenue_unit, &classic.revenue_min_win);
        let name = if unit.value == RevenueUnit::Percent { "percent" } else { "per mille" };
        facts
            .push(("balance", format!("{} ({})", classic.balance.value, origin(&classic.balance))));
        facts.push(("revenue", format!("{name} ({})", origin(unit))));
        facts.push((
            "",
            format!("of wins of {} or more, in gold rooms ({})", least.value, origin(least)),
        ));
    }
    let checked = client.messages.as_ref().map(|it| format!(", checked against {}", it.header));
    let layout = client.layout.as_ref().map(|_| format!(" with {}", identity.layout_name()));
    let [layout, checked] = [layout, checked].map(Option::unwrap_or_default);
    facts.push(("wire", format!("{}{layout}{checked}", client.wire)));
    match PrivateRooms::of(&frame.unit) {
        PrivateRooms::Usable { room_type } if room_type & withheld_rooms == 0 => {
            facts.push(("private", format!("rooms of type {room_type:#x} are played")));
        }
        PrivateRooms::Lacking { interface, method } => {
            facts.push(("private", format!("not declared: {interface} lacks the usual {method}")));
        }
        _ => {}
    }
    if *withheld_rooms != 0 {
        facts.push(("withheld", format!("room types {withheld_rooms:#x}")));
    }
    facts.into_iter().map(|(name, value)| format!("{name:<10}{value}")).collect()
}

fn method(
    Unknown { interface, method, replacement, called_at, serves, .. }: &Unknown,
) -> Vec<String> {
    let treatment = match replacement {
        None => "is not pure, and keeps its own body".into(),
        Some(it) => match (it.reports_drop, it.value.as_deref()) {
            (true, None) => "is taken as a drop".into(),
            (true, Some(value)) => format!("is taken as a drop, and returns {value}"),
            (false, None) => "does nothing".into(),
            (false, Some(value)) if value.starts_with("static_cast") => "returns 0".into(),
            (false, Some(value)) => format!("returns {value}"),
        },
    };
    let serves =
        serves.map(|kind| format!("; it serves {} rooms", kind.name())).unwrap_or_default();
    let mut lines = vec![
        format!("{interface}::{} {treatment}{serves}", method.name.text),
        format!("    declared at {}", method.name.place),
    ];
    lines.extend(
        called_at.iter().take(MOST_CALLS_LISTED).map(|place| format!("    called at {place}")),
    );
    if called_at.len() > MOST_CALLS_LISTED {
        lines.push(format!("    and at {} more places", called_at.len() - MOST_CALLS_LISTED));
    }
    lines
}

fn cautions(plan: &Plan) -> Vec<String> {
    let Plan { frame, client, replaced, methods, .. } = plan;
    let mut lines: Vec<String> =
        client.faults().map(|it| format!("The build will stop: {it}")).collect();
    if client.needs_new_client() {
        lines.push(format!(
            "No installed client reads the {} wire. Players need a new one.",
            client.wire
        ));
    } else if client.messages.is_none() {
        lines.push("The client's messages were not checked against the wire.".into());
    }
    lines.extend(client.messages.iter().flat_map(|it| it.notes.clone()));
    for check in client.checks().filter(|check| check.fault.is_none()) {
        let line = |(own, wanted): &_| format!("{}::{own} is taken for {wanted}.", check.name);
        lines.extend(check.renamed.iter().map(line));
    }
    if client.layout.is_some() {
        lines.push(
            "A header shows no codes, and no order of messages. Try the layout with your client."
                .into(),
        );
    }
    if replaced.is_some() {
        lines.push(
            "Play follows tablesink's rules, not changes that were made in the old module.".into(),
        );
    }
    if let Some(place) = &frame.stale_copy {
        lines.push(format!(
            "The old module's headers differ from the frame's, which are used: {place}"
        ));
    }
    let is_drop = |name: &Token| name.is_any(&["OnActionUserOffLine", "OnActionUserPour"]);
    let reports_drops = frame.unit.methods("ITableUserAction").iter().any(|it| is_drop(&it.name))
        || methods.iter().flat_map(|it| &it.replacement).any(|it| it.reports_drop);
    if !reports_drops {
        lines.push(
            "This frame tells a game of no drop, so such a player's turns run to their deadline."
                .into(),
        );
    }
    if frame.table_source.is_none() {
        lines.push("The frame's source is not here, so its calls could not be read.".into());
    }
    let broken = plan.includes().broken.iter().map(|Include { place, path, file }| match file {
        Some(file) => format!("{place}: there is no {path}, so {file} is used."),
        None => format!("{place}: there is no {path}. The build needs it."),
    });
    let mut seen = HashSet::new();
    lines.extend(broken.filter(|line| seen.insert(line.clone())));
    lines
}

fn next_steps(Plan { frame, identity, client, .. }: &Plan) -> Vec<String> {
    let (stem, module, settings) =
        (identity.file_name().0, &identity.server_module, &frame.settings);
    let mut lines = Vec::new();
    if settings.is_windows {
        lines.push(format!("Open {stem}.vcxproj (Visual Studio 2010 and later) or {stem}.vcproj (2003 to 2008), or use CMake."));
        if settings.charsets.len() > 1 {
            lines.push(
                "Build Release_Unicode for a Unicode frame, and Release for an ANSI one.".into(),
            );
        }
    } else {
        lines.push("In this folder: cmake -B build && cmake --build build".into());
    }
    let library = &identity.library;
    let layout = client.layout.as_ref().map(|_| format!(", {}", identity.layout_name()));
    let layout = layout.unwrap_or_default();
    lines.push(format!(
        "Put {module}{layout} and {library} in the room server's folder, and read {stem}.log."
    ));
    lines
}
