//! Who may claim a tile, and whose claim stands.

use crate::{Chair, ChairSet, Result, refuse_unless};

/// What a seat may do with another's tile, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// 吃: a run.
    Chow,
    /// 碰: three alike.
    Pung,
    /// 杠: four alike.
    Kong,
    /// 胡.
    Win,
}

/// The offers on one tile. The strongest claim stands, and of equal ones the first to be made.
/// All of it is secret until a claim stands, so it has no `Debug`.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    /// For each kind of claim, those who may still make it.
    open: [ChairSet; 4],
    strongest: Option<(Chair, Claim)>,
}

impl Claims {
    /// Lets `chair` make this claim.
    pub fn offer(&mut self, chair: Chair, claim: Claim) {
        self.open[claim as usize].insert(chair);
    }

    /// Whether `chair` may make this claim now.
    pub fn is_open(&self, chair: Chair, claim: Claim) -> bool {
        self.open[claim as usize].contains(chair)
    }

    /// The seats whose answer still matters. Once there are none, the claims are decided.
    pub fn awaited(&self) -> ChairSet {
        self.open.iter().fold(ChairSet::EMPTY, |all, &chairs| all | chairs)
    }

    /// Takes a seat's claim, or with `None` its pass. A refusal changes nothing, and reads the same
    /// whatever was offered to others.
    pub fn answer(&mut self, chair: Chair, claim: Option<Claim>) -> Result<()> {
        let is_open = claim.map_or(self.awaited().contains(chair), |it| self.is_open(chair, it));
        refuse_unless(is_open, "not_offered", "this seat has no such claim to answer")?;
        self.open.iter_mut().for_each(|chairs| chairs.remove(chair));
        if let Some(claim) = claim {
            self.open[..=claim as usize].fill(ChairSet::EMPTY);
            self.strongest = Some((chair, claim));
        }
        Ok(())
    }

    /// The strongest claim so far. It stands if nobody is [awaited](Self::awaited).
    pub fn strongest(&self) -> Option<(Chair, Claim)> {
        self.strongest
    }
}
