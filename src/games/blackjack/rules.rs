//! The game's keys of the rules file.

use super::{Doubling, MOST_CHAIRS, MOST_DECKS, NaturalPays, Password, Preset, Variant};
use crate::games::bets;
use crate::{Error, Result, check_range};
use serde::{Deserialize, Serialize};

/// A room's rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Chairs at each table.
    #[cfg_attr(test, schemars(title = "座位数", range(min = 1, max = MOST_CHAIRS)))]
    pub chairs: usize,
    /// The family of rules. `old_house` is for practice: a gold room refuses it, and it refuses a
    /// change to any key from `hit_soft_17` down.
    #[cfg_attr(test, schemars(title = "规则体系"))]
    pub preset: Preset,
    /// Under `old_house`, a password of up to 32 bytes that shows a player the next card; empty
    /// for none.
    #[cfg_attr(test, schemars(title = "看牌口令"))]
    #[cfg_attr(test, schemars(with = "String", length(max = 32)))]
    pub peek_password: Password,
    /// The lowest bet, in cell scores. It may not be above the highest.
    #[cfg_attr(test, schemars(title = "最低下注", range(min = 1, max = 100_000)))]
    pub min_bet_cells: u32,
    /// The highest bet, in cell scores.
    #[cfg_attr(test, schemars(title = "最高下注", range(min = 1, max = 100_000)))]
    pub max_bet_cells: u32,
    /// Decks in the shoe.
    #[cfg_attr(test, schemars(title = "几副牌", range(min = 1, max = MOST_DECKS)))]
    pub decks: u8,
    /// Whether the dealer hits a soft 17 (H17) or stands (S17).
    #[cfg_attr(test, schemars(title = "庄家软 17 要牌"))]
    pub hit_soft_17: bool,
    /// What a natural wins.
    #[cfg_attr(test, schemars(title = "黑杰克赔率"))]
    pub natural_pays: NaturalPays,
    /// Which hands may be doubled.
    #[cfg_attr(test, schemars(title = "可加倍的牌"))]
    pub doubling: Doubling,
    /// Whether a split hand may be doubled.
    #[cfg_attr(test, schemars(title = "分牌后可加倍"))]
    pub double_after_split: bool,
    /// How many hands a seat may split into.
    #[cfg_attr(test, schemars(title = "最多分成几手", range(min = 1, max = 4)))]
    pub max_hands: u8,
    /// Whether split aces may be split again.
    #[cfg_attr(test, schemars(title = "A 可再分"))]
    pub resplit_aces: bool,
    /// Whether split aces may hit and double.
    #[cfg_attr(test, schemars(title = "分 A 后可要牌"))]
    pub hit_split_aces: bool,
    /// Whether insurance is offered.
    #[cfg_attr(test, schemars(title = "保险"))]
    pub insurance: bool,
    /// Whether late surrender is allowed.
    #[cfg_attr(test, schemars(title = "投降"))]
    pub surrender: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            chairs: MOST_CHAIRS,
            preset: Preset::Casino,
            peek_password: Password::default(),
            min_bet_cells: 1,
            max_bet_cells: 100,
            decks: 6,
            hit_soft_17: false,
            natural_pays: NaturalPays::ThreeToTwo,
            doubling: Doubling::Any,
            double_after_split: true,
            max_hands: 4,
            resplit_aces: false,
            hit_split_aces: false,
            insurance: true,
            surrender: false,
        }
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        check_range("chairs", self.chairs, 1..=MOST_CHAIRS)?;
        bets::check_limits(self.min_bet_cells, self.max_bet_cells)?;
        check_range("decks", self.decks, 1..=MOST_DECKS as u8)?;
        check_range("max_hands", self.max_hands, 1..=4)?;
        let usual = Self::default();
        let casino_keys = [
            ("hit_soft_17", self.hit_soft_17 != usual.hit_soft_17),
            ("natural_pays", self.natural_pays != usual.natural_pays),
            ("doubling", self.doubling != usual.doubling),
            ("double_after_split", self.double_after_split != usual.double_after_split),
            ("max_hands", self.max_hands != usual.max_hands),
            ("resplit_aces", self.resplit_aces != usual.resplit_aces),
            ("hit_split_aces", self.hit_split_aces != usual.hit_split_aces),
            ("insurance", self.insurance != usual.insurance),
            ("surrender", self.surrender != usual.surrender),
        ];
        match (self.preset, casino_keys.into_iter().find(|&(_, is_changed)| is_changed)) {
            (Preset::Casino, _) if self.peek_password.is_set() => {
                Err(Error::rules("\"peek_password\" needs \"preset\": \"old_house\""))
            }
            (Preset::OldHouse, Some((key, _))) => Err(Error::rules(format!(
                "\"{key}\" contradicts \"preset\": \"old_house\", in which one only hits or stands"
            ))),
            _ => Ok(()),
        }
    }

    /// The rules as every viewer is sent them.
    pub fn variant(&self) -> Variant {
        let (preset, decks) = (self.preset, self.decks);
        match preset {
            Preset::Casino => Variant {
                preset,
                password_shows_next_card: false,
                decks,
                hit_soft_17: self.hit_soft_17,
                natural_pays: self.natural_pays,
                doubling: self.doubling,
                double_after_split: self.double_after_split,
                max_hands: self.max_hands,
                resplit_aces: self.resplit_aces,
                hit_split_aces: self.hit_split_aces,
                insurance: self.insurance,
                surrender: self.surrender,
            },
            Preset::OldHouse => Variant {
                preset,
                password_shows_next_card: self.peek_password.is_set(),
                decks,
                natural_pays: NaturalPays::Even,
                doubling: Doubling::Off,
                max_hands: 1,
                ..Variant::default()
            },
        }
    }
}
