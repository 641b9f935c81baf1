//! Rooms: any game on any wire, under rules drawn from the module's own schemas.

use crate::common;
use crate::module::{API, Outcome, faultless, json, text};
use crate::tape::Tape;
use serde_json::{Value, json};
use std::ptr;
use std::sync::LazyLock;
use tablesink::ffi::*;
use tablesink::game::MAX_SCORE;

const MOST_SETTINGS: u8 = 8;

/// One game on one of its wires.
pub struct Offer {
    pub game: String,
    pub wire: String,
    /// Each key of its rules, with the values to try.
    settings: Vec<(String, Vec<Value>)>,
}

static OFFERS: LazyLock<Vec<Offer>> = LazyLock::new(|| {
    let module = json(&text!(API.DescribeModule()).unwrap());
    let mut offers = Vec::new();
    for game in module["games"].as_array().unwrap() {
        let keys = game["schema"]["properties"].as_object().unwrap().iter();
        let settings: Vec<_> = keys
            .filter(|(key, _)| !["$schema", "game", "wire"].contains(&key.as_str()))
            .map(|(key, schema)| (key.clone(), values_of(schema)))
            .collect();
        offers.extend(game["wires"].as_array().unwrap().iter().map(|wire| Offer {
            game: game["name"].as_str().unwrap().into(),
            wire: wire["name"].as_str().unwrap().into(),
            settings: settings.clone(),
        }));
    }
    offers
});

fn values_of(schema: &Value) -> Vec<Value> {
    if let Some(choices) = schema["oneOf"].as_array() {
        // A whole round of searching takes seconds here. Single searches are fuzzed by themselves.
        return choices.iter().map(|it| it["const"].clone()).filter(|it| it != "hard").collect();
    }
    match (schema["minimum"].as_i64(), schema["maximum"].as_i64()) {
        (Some(least), Some(most)) => [most, least, least + 1, least + 2, least + 5, most / 2]
            .map(|value| json!(value.clamp(least, most)))
            .into(),
        _ if schema["type"] == "boolean" => vec![json!(true), json!(false)],
        _ => vec![json!("sesame")],
    }
}

/// The games on `wire`, or on every wire.
pub fn offers(wire: Option<&str>) -> Vec<&'static Offer> {
    OFFERS.iter().filter(|offer| wire.is_none_or(|wire| offer.wire == wire)).collect()
}

pub fn options(tape: &mut Tape<'_>) -> TsRoomOptions {
    TsRoomOptions {
        size: size_of::<TsRoomOptions>() as u32,
        kind: tape.pick(&[TS_ROOM_SCORE, TS_ROOM_GOLD]),
        cell_score: tape.pick(&[10, 1, 999, i32::MAX.into(), 1_000_000_000_000]),
        score_limit: tape.pick(&[0, i32::MAX.into(), 1000]),
        revenue_min_win: tape.pick(&[0, 100]),
        revenue_per_mille: tape.pick(&[50, 0, 1000]),
        flags: TS_ROOM_ALLOW_SEEDS,
        base_rules: ptr::null(),
        custom_rule: ptr::null(),
        custom_rule_length: 0,
        reserved: 0,
        layout: ptr::null(),
        layout_name: ptr::null(),
        layout_length: 0,
        layout_scale: 0,
    }
}

pub struct Room {
    pub open: common::Room,
    pub options: TsRoomOptions,
    pub chairs: u16,
    /// Whether its tables wait for their people, with no timer.
    pub waits: bool,
}

impl Room {
    pub fn open(rules: &[u8], options: TsRoomOptions) -> Outcome<Self> {
        Ok(Self::of(faultless(common::Room::open(*API, rules, &options))?, options))
    }

    /// Fails only if the server's own rules do not suit that kind of room.
    pub fn open_private(&self, asked: &TsPrivateOptions) -> Outcome<Self> {
        let (open, _) = faultless(self.open.open_private(asked))?;
        Ok(Self::of(open, TsRoomOptions { kind: asked.kind, ..self.options }))
    }

    fn of(open: common::Room, options: TsRoomOptions) -> Self {
        let info = open.info();
        assert!((1..=info.chair_count).contains(&info.min_players));
        assert!(info.chair_count <= TS_MAX_CHAIRS.into() && info.min_enter_score >= 0);
        let options = TsRoomOptions {
            base_rules: ptr::null(),
            custom_rule: ptr::null(),
            custom_rule_length: 0,
            layout: ptr::null(),
            ..options
        };
        let waits = open.rules()["turn_seconds"] == 0;
        Self { open, options, chairs: info.chair_count as u16, waits }
    }

    /// Fails if the settings that were drawn contradict each other.
    pub fn draw(wire: Option<&str>, tape: &mut Tape<'_>) -> Outcome<Self> {
        let offer = tape.pick(&offers(wire));
        let options = options(tape);
        let mut rules = json!({ "game": offer.game, "wire": offer.wire });
        for _ in 0..tape.byte() % MOST_SETTINGS {
            let (key, values) = &offer.settings[usize::from(tape.byte()) % offer.settings.len()];
            rules[key] = tape.pick(values);
        }
        Self::open(rules.to_string().as_bytes(), options)
    }

    /// The same room under a layout file, which chooses the wire.
    pub fn with_layout(&self, file: &[u8], scale: u32) -> Outcome<Self> {
        let rules = json!({ "game": self.open.rules()["game"] }).to_string();
        let (layout, layout_length) = (file.as_ptr().cast(), file.len() as u32);
        let options = TsRoomOptions { layout, layout_length, layout_scale: scale, ..self.options };
        Self::open(rules.as_bytes(), options)
    }

    /// A file can give robots nonsense to read, which they must refuse.
    pub fn has_layout_file(&self) -> bool {
        self.options.layout_length > 0
    }

    /// Fails if its wire is no layout.
    pub fn describe_wire(&self) -> Outcome<Value> {
        text!(WIRE.DescribeWire(self.open.handle)).map(|text| json(&text))
    }

    /// The room that a record or a save names.
    pub fn of_record(record: &Value) -> Outcome<Self> {
        let terms = &record["terms"];
        let number = |key: &str| terms[key].as_i64().unwrap_or_default();
        let options = TsRoomOptions {
            kind: if terms["kind"] == "gold" { TS_ROOM_GOLD } else { TS_ROOM_SCORE },
            cell_score: number("cell_score"),
            score_limit: number("score_limit").min(MAX_SCORE),
            revenue_min_win: number("revenue_min_win"),
            revenue_per_mille: number("revenue_per_mille") as u32,
            ..options(&mut Tape::default())
        };
        Self::open(record["rules"].to_string().as_bytes(), options)
    }
}
