//! Short lists of moves, best first.

use super::super::Point;
use super::position::Position;
use tinyvec::ArrayVec;

pub(super) const MOST_MOVES: usize = 24;

pub(super) type Moves = ArrayVec<[Point; MOST_MOVES]>;

/// The `most` points that the mover may take and that rank highest, best first.
pub(super) fn best_of(
    position: &Position,
    points: impl Iterator<Item = Point>,
    most: usize,
    rank: impl Fn(Point) -> i32,
) -> Moves {
    let mut best = [(i32::MIN, Point::default()); MOST_MOVES];
    let mut count = 0;
    for point in points {
        let rank = rank(point);
        if rank > best[most - 1].0 && position.allows(point, position.mover()) {
            count = most.min(count + 1);
            let mut place = count - 1;
            while place > 0 && best[place - 1].0 < rank {
                best[place] = best[place - 1];
                place -= 1;
            }
            best[place] = (rank, point);
        }
    }
    Moves::from_array_len(best.map(|(_, point)| point), count)
}
