//! What one more stone would make, on every point of several lines at once.

/// What a stone makes along one line. An open shape has room at both ends, and a wide one has
/// that room in more than one way.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Nothing,
    Two,
    OpenTwo,
    WideTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

/// Four directions, for two colours.
pub(super) const LINES: usize = 8;

/// One colour's view of each line, with a bit for each point.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    pub(super) own: [u16; LINES],
    pub(super) empty: [u16; LINES],
    /// All ones where six in a row is no win.
    pub(super) exact: [u16; LINES],
}

impl Lines {
    /// The loop has no branch, so that the compiler reads all the lines in one vector.
    #[inline(never)]
    #[allow(clippy::needless_range_loop, reason = "the index is a lane of seven arrays")]
    pub(super) fn read(&self) -> Reading {
        let mut digits = [[0; LINES]; 4];
        for line in 0..LINES {
            [digits[0][line], digits[1][line], digits[2][line], digits[3][line]] =
                read_line(self.own[line], self.empty[line], self.exact[line]);
        }
        Reading(digits)
    }
}

/// The number of the best shape on each empty point, as one mask for each binary digit.
/// It reads the line by its spans of five points. A span's bit is that of its lowest point.
#[inline(always)]
fn read_line(own: u16, empty: u16, exact: u16) -> [u16; 4] {
    let free = own | empty;
    let overlines = (own << 1 | own >> 5) & exact;
    let spans = free & free >> 1 & free >> 2 & free >> 3 & free >> 4 & !overlines;
    // Counts the stones of every span in parallel, one mask for each binary digit.
    let (mut ones, mut twos, mut fours) = (0, 0, 0);
    for shifted in [own, own >> 1, own >> 2, own >> 3, own >> 4] {
        let stones = shifted & spans;
        fours |= twos & ones & stones;
        twos ^= ones & stones;
        ones ^= stones;
    }
    let (one, two, three) = (ones & !twos & !fours, twos & !ones, twos & ones);

    let four_points = |from: u16| from | from << 1 | from << 2 | from << 3;
    let closed = |spans: u16| four_points(spans) | spans << 4;
    let inner = |spans: u16| (spans & spans >> 1 & empty) << 1;
    let open = |spans: u16| four_points(inner(spans));
    let wide = |spans: u16| {
        let from = inner(spans);
        let (either, both) = (from | from << 1, from & from << 1);
        both | both << 2 | either & either << 2
    };
    // Each mask has the points that make its shape or a better one.
    let five = closed(fours);
    let open_four = five | open(three);
    let four = open_four | closed(three);
    let wide_three = four | wide(two);
    let open_three = wide_three | open(two);
    let three = open_three | closed(two);
    let wide_two = three | wide(one);
    let open_two = wide_two | open(one);
    let two = open_two | closed(one);
    let evens = open_two ^ three ^ wide_three ^ open_four;
    let odds = two ^ wide_two ^ open_three ^ four ^ five;
    [(evens ^ odds) & empty, evens & empty, (three ^ open_four) & empty, open_four & empty]
}

pub(super) struct Reading([[u16; LINES]; 4]);

impl Reading {
    pub(super) fn colour(&self, colour: usize) -> Shapes {
        let digit = |digit: usize| {
            let line = |way: usize| u64::from(self.0[digit][4 * colour + way]) << (16 * way);
            line(0) | line(1) | line(2) | line(3)
        };
        Shapes([digit(0), digit(1), digit(2), digit(3)])
    }
}

/// For each digit, the masks of one colour's four lines, side by side.
#[derive(Clone, Copy)]
pub(super) struct Shapes([u64; 4]);

impl Shapes {
    /// The points on which the two differ.
    pub(super) fn changes(self, Self([a, b, c, d]): Self) -> u64 {
        (self.0[0] ^ a) | (self.0[1] ^ b) | (self.0[2] ^ c) | (self.0[3] ^ d)
    }

    /// The number of a point's shape.
    pub(super) fn at(self, bit: u32) -> u16 {
        let digit = |digit: usize| ((self.0[digit] >> bit & 1) as u16) << digit;
        digit(0) | digit(1) | digit(2) | digit(3)
    }
}
