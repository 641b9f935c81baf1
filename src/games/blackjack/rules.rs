//! The game's keys of the rules file.

use super::{Doubling, MOST_CHAIRS, MOST_DECKS, NaturalPays, Password, Preset, Variant};
use crate::games::bets;
use crate::{Error, Result, rule_keys};
use serde::{Deserialize, Serialize};

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// Chairs at each table.
        chairs "座位数": usize = MOST_CHAIRS, 1..=MOST_CHAIRS;
        /// The family of rules. `old_house` is for practice: a gold room refuses it, and it refuses
        /// a change to any key from `hit_soft_17` down.
        preset "规则体系": Preset = Preset::Casino;
        /// Under `old_house`, a password of up to 32 bytes that shows a player the next card; empty
        /// for none.
        #[cfg_attr(test, schemars(with = "String", length(max = Password::MAX_BYTES)))]
        peek_password "看牌口令": Password = Password::default();
        /// The lowest bet, in cell scores. It may not be above the highest.
        min_bet_cells "最低下注": u32 = 1, 1..=bets::MOST_CELLS;
        /// The highest bet, in cell scores.
        max_bet_cells "最高下注": u32 = 100, 1..=bets::MOST_CELLS;
        /// Decks in the shoe.
        decks "几副牌": u8 = 6, 1..=MOST_DECKS as u8;
        /// Whether the dealer hits a soft 17 (H17) or stands (S17).
        hit_soft_17 "庄家软 17 要牌": bool = false;
        /// What a natural wins.
        natural_pays "黑杰克赔率": NaturalPays = NaturalPays::ThreeToTwo;
        /// Which hands may be doubled.
        doubling "可加倍的牌": Doubling = Doubling::Any;
        /// Whether a split hand may be doubled.
        double_after_split "分牌后可加倍": bool = true;
        /// How many hands a seat may split into.
        max_hands "最多分成几手": u8 = 4, 1..=4;
        /// Whether split aces may be split again.
        resplit_aces "A 可再分": bool = false;
        /// Whether split aces may hit and double.
        hit_split_aces "分 A 后可要牌": bool = false;
        /// Whether insurance is offered.
        insurance "保险": bool = true;
        /// Whether late surrender is allowed.
        surrender "投降": bool = false;
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        bets::check_order(self.min_bet_cells, self.max_bet_cells)?;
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
            (Preset::Casino, _) if self.peek_password.is_set() => Err(Error::bad_rule(
                "conflict",
                "peek_password",
                "\"peek_password\" needs \"preset\": \"old_house\"",
            )),
            (Preset::OldHouse, Some((key, _))) => Err(Error::bad_rule(
                "conflict",
                key,
                format!(
                    "\"{key}\" contradicts \"preset\": \"old_house\", in which one only hits or stands"
                ),
            )),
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
