//! What one more stone would make, on every point of a line at once.

/// What a stone makes along one line. An open shape has room at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Nothing,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// For each shape from `Two` up, the points of a line that make it.
pub(super) struct Shapes([u32; 7]);

impl Shapes {
    /// Reads a line by its spans of five points. A span's bit is that of its lowest point.
    pub(super) fn of_line(own: u32, empty: u32, overline_wins: bool) -> Self {
        let free = own | empty;
        let mut spans = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
        if !overline_wins {
            spans &= !(own << 1 | own >> 5);
        }
        // Counts the stones of every span in parallel, one mask for each binary digit.
        let (mut ones, mut twos, mut fours) = (0, 0, 0);
        for offset in 0..5 {
            let stones = own >> offset & spans;
            fours |= twos & ones & stones;
            twos ^= ones & stones;
            ones ^= stones;
        }
        let four_points = |from: u32| from | from << 1 | from << 2 | from << 3;
        let closed = |spans: u32| four_points(spans) | spans << 4;
        let open = |spans: u32| four_points((spans & spans >> 1 & empty) << 1);
        let (one, two, three) = (ones & !twos & !fours, twos & !ones, twos & ones);
        Self([
            closed(one),
            open(one),
            closed(two),
            open(two),
            closed(three),
            open(three),
            closed(fours),
        ])
    }

    /// The best shape that a stone makes on this empty point.
    pub(super) fn at(&self, bit: u32) -> Shape {
        use Shape::*;
        let [two, open_two, three, open_three, four, open_four, five] = self.0;
        match 1 << bit {
            point if five & point != 0 => Five,
            point if open_four & point != 0 => OpenFour,
            point if four & point != 0 => Four,
            point if open_three & point != 0 => OpenThree,
            point if three & point != 0 => Three,
            point if open_two & point != 0 => OpenTwo,
            point if two & point != 0 => Two,
            _ => Nothing,
        }
    }
}

/// What a stone threatens over all four of its lines, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    Four,
    FourAndThree,
    /// An open four or two fours: one block is not enough.
    Unstoppable,
    Five,
}

impl Threat {
    pub(super) const KINDS: usize = Self::Five as usize + 1;

    /// The threat of a stone that makes these shapes, and what its point is worth.
    pub(super) fn of(shapes: [Shape; 4], has_fouls: bool) -> (Self, u16) {
        const WORTH: [u16; 8] = [0, 2, 9, 11, 44, 50, 200, 400];
        // One hexadecimal digit counts each shape.
        let (mut tally, mut worth) = (0_u32, 0);
        for shape in shapes {
            tally += 1 << (4 * shape as u32);
            worth += WORTH[shape as usize];
        }
        let count = |shape: Shape| tally >> (4 * shape as u32) & 0xf;
        let (fours, threes) =
            (count(Shape::Four) + count(Shape::OpenFour), count(Shape::OpenThree));
        match (fours, threes) {
            _ if count(Shape::Five) > 0 => (Self::Five, worth),
            (2.., _) if has_fouls => (Self::Four, 0),
            (0, 2..) if has_fouls => (Self::None, 0),
            _ if fours > 1 || count(Shape::OpenFour) > 0 => (Self::Unstoppable, worth + 100),
            (1, 1..) => (Self::FourAndThree, worth + 120),
            (0, 2..) => (Self::None, worth + 80),
            (0, 0) => (Self::None, worth),
            // A forcing stone is worth more if it also builds on another line.
            _ => {
                let builds = (count(Shape::OpenTwo) + count(Shape::Three)) as u16;
                (if fours == 1 { Self::Four } else { Self::None }, worth + 10 * builds)
            }
        }
    }
}
