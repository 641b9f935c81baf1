//! `module.cpp`. It is all ASCII, which every Visual C++ reads alike on every system.

use super::includes::Includes;
use super::{HEADERS_FOLDER, fill};
use crate::fork::Plan;
use crate::fork::client::{Check, Messages};
use crate::fork::cpp::Preamble;
use crate::fork::family::{Class, Family};
use crate::fork::methods::{Override, Unknown};
use crate::fork::options::RevenueUnit;

/// Other letters become the escapes of their UTF-8: the same in a literal, harmless in a comment.
pub fn ascii(text: &str) -> String {
    let escape =
        |byte: u8| if byte.is_ascii() { char::from(byte).into() } else { format!("\\{byte:03o}") };
    text.bytes().map(escape).collect()
}

fn literal(text: &str) -> String {
    let escape = |letter: char| match letter {
        // Two question marks begin a trigraph.
        '"' | '\\' | '?' => format!("\\{letter}"),
        _ if letter.is_ascii_control() => format!("\\{:03o}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn source(plan: &Plan, includes: &Includes) -> String {
    let sections = [
        "// Written by `tablectl fork`. README.txt says what it found in your source, and where.\n"
            .into(),
        sdk(plan, includes),
        hooks(plan),
        format!("#include \"{HEADERS_FOLDER}/tablesink_{}.hpp\"\n", plan.frame.family.name()),
        identity(plan),
        plan.client
            .messages
            .as_ref()
            .map(|it| client_checks(plan, it, includes))
            .unwrap_or_default(),
    ];
    ascii(&sections.into_iter().filter(|it| !it.is_empty()).collect::<Vec<String>>().join("\n"))
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

fn sdk(plan: &Plan, includes: &Includes) -> String {
    let mut preamble: Vec<String> = Vec::new();
    for line in &plan.frame.preamble {
        let line = match line {
            Preamble::Line(line) => line.clone(),
            Preamble::Header(file, _) => includes.directive(file),
        };
        if !preamble.iter().any(|earlier| earlier.eq_ignore_ascii_case(&line)) {
            preamble.push(line);
        }
    }
    lines(preamble.into_iter().chain([includes.directive(&plan.frame.header)]))
}

fn hooks(Plan { methods, identity, money, .. }: &Plan) -> String {
    let mut hooks = Vec::new();
    for (class, name) in Class::ALL.into_iter().zip(["TABLE", "ROBOT", "MANAGER"]) {
        let own = methods.iter().filter(|it| it.class == class);
        let overrides: Vec<_> =
            own.filter_map(|it| Some(definition(it, it.replacement.as_ref()?))).collect();
        if !overrides.is_empty() {
            hooks.push(format!(
                "#define TABLESINK_{name}_METHODS \\\n    {}",
                overrides.join(" \\\n    ")
            ));
        }
    }
    if identity.chairs_field != "wChairCount" {
        hooks.push(format!("#define TABLESINK_CHAIRS_FIELD {}", identity.chairs_field));
    }
    if !identity.more_attrib.is_empty() {
        let settings =
            identity.more_attrib.iter().map(|(name, value)| format!(" attrib.{name} = {value};"));
        hooks
            .push(format!("#define TABLESINK_MORE_ATTRIB(attrib){}", settings.collect::<String>()));
    }
    if let Some(classic) = &money.classic {
        hooks.push(format!("#define TABLESINK_BALANCE_FIELD {}", classic.balance.value));
    }
    lines(hooks)
}

fn definition(unknown: &Unknown, Override { value, reports_drop }: &Override) -> String {
    let (names, report): (&[&str], _) = if *reports_drop {
        (&["chair", "user"], " OnActionUserOffLine(chair, user);")
    } else {
        (&[], "")
    };
    let result = value.as_ref().map(|value| format!(" return {value};")).unwrap_or_default();
    format!("{} {{{report}{result} }}", unknown.method.declaration(names))
}

fn identity(Plan { identity, rules, money, frame, withheld_rooms, .. }: &Plan) -> String {
    let mut fields = vec![
        ("kind_id", identity.kind.to_string()),
        ("chairs", identity.chairs.to_string()),
        ("name", literal(&identity.name)),
        ("rules", literal(&rules.to_string())),
        ("database", literal(&identity.database)),
        ("server_module", literal(&identity.server_module)),
        ("library", literal(&identity.library)),
    ];
    fields.extend(identity.client_program.as_ref().map(|it| ("client_program", literal(it))));
    fields.push(("join_in_game", identity.joins_in_game.to_string()));
    if let Some(classic) = &money.classic {
        fields.push((
            "revenue_per_mille",
            (classic.revenue_unit.value == RevenueUnit::PerMille).to_string(),
        ));
        fields.push(("revenue_min_win", classic.revenue_min_win.value.to_string()));
    }
    if frame.family == Family::Modern {
        fields.push(("server_version", format!("{:#010x}", identity.server_version)));
        fields.push(("client_version", format!("{:#010x}", identity.client_version)));
        fields.push(("withheld_room_kinds", format!("{withheld_rooms:#x}")));
    }
    let fields = fields.into_iter().map(|(name, value)| format!("    module.{name} = {value};"));
    format!("TABLESINK_MODULE(module) {{\n{}}}\n", lines(fields))
}

fn client_checks(plan: &Plan, messages: &Messages, includes: &Includes) -> String {
    let (wire, has_layout) = (&plan.client.wire, plan.client.layout.is_some());
    let standard = if has_layout { "layout_file".into() } else { format!("{wire}_wire") };
    let require = |Check { name, conditions, .. }: &Check| {
        let separator = if conditions.len() > 1 { "\n    " } else { " " };
        let conditions = conditions.join("\n    && ");
        format!("TABLESINK_REQUIRE({name}_differs_from_the_{standard},{separator}{conditions});")
    };
    let pack = plan.replaced.as_ref().map_or(plan.frame.settings.pack, |it| it.settings.pack);
    let values = [
        ("standard", &*standard.replace('_', " ")),
        ("pack", &pack.unwrap_or(8).to_string()),
        ("include", &includes.directive(&messages.header)),
        ("checks", &lines(messages.checks.iter().map(require))),
    ];
    fill(include_str!("templates/client_checks.cpp.in"), &values)
}
