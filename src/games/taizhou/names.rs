//! What players call tiles and hands.

use super::{Hand, HandKind, Tile};

const TILE_NAMES: [(&str, &str); Tile::COUNT] = [
    ("天", "heaven"),
    ("地", "earth"),
    ("人", "man"),
    ("和", "goose"),
    ("梅花", "long ten"),
    ("长三", "long six"),
    ("板凳", "long four"),
    ("斧头", "short eleven"),
    ("红头", "short ten"),
    ("高脚", "short seven"),
    ("铜锤", "short six"),
    ("杂九", "mixed nine"),
    ("杂八", "mixed eight"),
    ("杂七", "mixed seven"),
    ("杂五", "mixed five"),
    ("二四", "mixed six"),
    ("丁三", "mixed three"),
];

impl Tile {
    /// Such as 梅花.
    pub const fn chinese_name(self) -> &'static str {
        TILE_NAMES[self as usize].0
    }

    /// Such as "long ten".
    pub const fn english_name(self) -> &'static str {
        TILE_NAMES[self as usize].1
    }
}

impl HandKind {
    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Zero => ("瘪十", "zero"),
            Self::Points => ("点", "points"),
            Self::EarthHighNine => ("地高九", "earth high nine"),
            Self::HeavenHighNine => ("天高九", "heaven high nine"),
            Self::EarthGong => ("地杠", "earth gong"),
            Self::HeavenGong => ("天杠", "heaven gong"),
            Self::EarthKing => ("地王", "earth king"),
            Self::HeavenKing => ("天王", "heaven king"),
            Self::Pair => ("对", "pair"),
            Self::Supreme => ("至尊", "supreme"),
        }
    }
}

impl Hand {
    /// Such as 至尊, 梅花对 or 9点（人）.
    pub fn chinese_name(&self) -> String {
        let (kind, tile) = (self.kind.names().0, self.tile.chinese_name());
        match self.kind {
            HandKind::Pair => format!("{tile}{kind}"),
            HandKind::Points => format!("{}{kind}（{tile}）", self.points),
            _ => kind.to_owned(),
        }
    }

    /// Such as "supreme", "long ten pair" or "9 points, man high".
    pub fn english_name(&self) -> String {
        let (kind, tile) = (self.kind.names().1, self.tile.english_name());
        match self.kind {
            HandKind::Pair => format!("{tile} {kind}"),
            HandKind::Points if self.points == 1 => format!("1 point, {tile} high"),
            HandKind::Points => format!("{} {kind}, {tile} high", self.points),
            _ => kind.to_owned(),
        }
    }
}
