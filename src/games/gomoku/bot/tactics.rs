//! What is certain in a position, without a search.

use super::super::board::DIRECTIONS;
use super::super::{Colour, Point};
use super::pattern::Threat;
use super::points::{Points, direction_between};
use super::position::Position;
use super::shape::Shape;

pub(super) enum Verdict {
    /// The mover wins from this point, within this many stones.
    Wins(Point, i32),
    /// The other side's next stone wins.
    Loses,
    MustBlock(Point),
    Open,
}

impl Position {
    /// What fives and fours settle.
    pub(super) fn verdict(&self) -> Verdict {
        let mover = self.mover();
        if let Some(five) = self.making(mover, Threat::Five).next() {
            return Verdict::Wins(five, 1);
        }
        let mut blocks = self.making(mover.other(), Threat::Five);
        if let Some(block) = blocks.next() {
            let holds = blocks.is_empty() && self.allows(block, mover);
            return if holds { Verdict::MustBlock(block) } else { Verdict::Loses };
        }
        if let Some(four) = self.unstoppable_fours(mover).next() {
            return Verdict::Wins(four, 3);
        }
        // Where there are fouls, a three may be false, and only playing it out tells.
        let is_decisive = |&four: &Point| {
            let gains_no_time = |block| self.threat(block, mover.other()) < Threat::Four;
            !self.has_fouls(mover) && self.block_of(four, mover).is_some_and(gains_no_time)
        };
        let four_three = self.making(mover, Threat::FourThree).find(is_decisive);
        four_three.map_or(Verdict::Open, |four| Verdict::Wins(four, 5))
    }

    /// Two threes win in five stones if the other side has no four to answer with.
    pub(super) fn has_winning_threes(&self) -> bool {
        let mover = self.mover();
        !self.has_fouls(mover)
            && self.making(mover.other(), Threat::Four).is_empty()
            && self
                .making(mover, Threat::Threes)
                .any(|point| self.threat(point, mover) == Threat::Threes)
    }

    fn unstoppable_fours(&self, colour: Colour) -> impl Iterator<Item = Point> {
        self.making(colour, Threat::Unstoppable).filter(move |&point| self.allows(point, colour))
    }

    /// Where the five would be, after a four on this point.
    pub(super) fn block_of(&self, four: Point, colour: Colour) -> Option<Point> {
        let direction =
            DIRECTIONS.into_iter().find(|&way| self.makes(four, colour, way, Shape::Four))?;
        let line = self.board.line(four, direction, colour);
        let (lowest, length) = line.row();
        let wins =
            |&bit: &u32| line.is_empty(bit) && self.rule.wins_with(colour, line.with(bit).row().1);
        let bit = [lowest - 1, lowest + length].into_iter().find(wins)?;
        Some(four.along(direction, bit as i8 - line.at as i8))
    }

    /// The moves worth a thought. Against an open three, those are a stone in its way and a four.
    /// A foul that makes no threat may be among them.
    pub(super) fn candidates(&self) -> Points {
        let (mover, other) = (self.mover(), self.mover().other());
        let mut blocks = None;
        for four in self.unstoppable_fours(other) {
            let is_in_line = |way| self.makes(four, other, way, Shape::Four);
            let misses =
                |block| block != four && !direction_between(block, four).is_some_and(is_in_line);
            let so_far = blocks.unwrap_or_else(|| self.making(other, Threat::Four));
            blocks = Some(so_far.without(so_far, misses));
        }
        let fours = self.making(mover, Threat::Four);
        let points = blocks.map_or_else(|| self.active_points(), |blocks| blocks.with(fours));
        match self.has_fouls(mover) {
            true => {
                let suspects =
                    if blocks.is_some() { points } else { self.making(mover, Threat::Threes) };
                points.without(suspects, |point| !self.allows(point, mover))
            }
            false => points,
        }
    }

    pub(super) fn is_threatened(&self) -> bool {
        self.unstoppable_fours(self.mover().other()).next().is_some()
    }
}
