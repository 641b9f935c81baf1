//! The order of a bot's thinking, and how much work each part may take.

use super::super::Point;
use super::fours::{self, ENDLESS, Run};
use super::history::History;
use super::memory::Memory;
use super::moves::Moves;
use super::network::{BIT, Networks, Reader};
use super::position::Position;
use super::tree::{OutOfWork, Searched, Tree, WIN, WON};
use super::weighing::{Cost, Node, Scales};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

/// What each round of weighing adds to the depth.
const DEEPENING: i32 = 293;
const MOST_DEPTH: i32 = 64 * BIT;
/// How far a round's score is first taken to lie from that of the round before.
const WINDOW: i32 = 139;

/// Limits on a search. Work is counted in positions.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many first moves are weighed, unless they all lose.
    pub(super) width: usize,
    /// The part of the work that may go to a win by fours.
    pub(super) attack_work: u32,
    pub(super) total_work: u32,
    /// How far the secret moves a score, for the bot's first stones and then for all others. A
    /// line is learned from its start, where a poorer move also costs least.
    pub(super) reach: [u16; 5],
    /// The stones on which colours were settled. The first stones count from there.
    pub(super) settled_at: usize,
}

impl Effort {
    pub(super) const NORMAL: Self =
        Self { width: 6, attack_work: 30, total_work: 50, reach: [0; 5], settled_at: 0 };
    /// With a secret, `normal` looks further, to make up for what its variety costs.
    pub(super) const NORMAL_VARIED: Self =
        Self { width: 10, total_work: 100, reach: [600, 600, 500, 200, 64], ..Self::NORMAL };
    pub(super) const HARD: Self = Self {
        width: 24,
        attack_work: 12_000,
        total_work: 18_000,
        reach: [100, 100, 100, 36, 18],
        settled_at: 0,
    };
}

/// A move, and the mover's advantage.
type Choice = (Point, i32);

/// A search that rests after each slice.
pub(super) struct Plan<'a> {
    search: Pin<Box<dyn Future<Output = Choice> + Send + 'a>>,
    so_far: Arc<Mutex<Option<Choice>>>,
}

impl<'a> Plan<'a> {
    /// `fallback` is a legal move, for when no point stands out.
    pub(super) fn new(
        position: Position,
        networks: &'a Networks,
        effort: Effort,
        fallback: Point,
    ) -> Self {
        let scales = Scales {
            reader: Reader::new(networks, position.rule),
            memory: Memory::new(effort.total_work as usize / 4),
            history: History::EMPTY,
            tree: Tree::new(position),
        };
        let so_far = Arc::default();
        Self { search: Box::pin(choose(scales, effort, fallback, Arc::clone(&so_far))), so_far }
    }

    /// Runs one slice. The last gives the choice.
    pub(super) fn think(&mut self) -> Option<Choice> {
        match self.search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(choice) => Some(choice),
            Poll::Pending => None,
        }
    }

    /// None until the search has seen more than `normal` would.
    pub(super) fn best_so_far(&self) -> Option<Choice> {
        *self.so_far.lock().ok()?
    }
}

/// A first move.
struct Candidate {
    point: Point,
    cost: Cost,
    leaning: i32,
    is_lost: bool,
}

async fn choose(
    mut scales: Scales<'_>,
    effort: Effort,
    fallback: Point,
    so_far: Arc<Mutex<Option<Choice>>>,
) -> Choice {
    if let Some(win) = attack(&mut scales, effort.attack_work).await {
        return win;
    }
    let root = scales.tree.at(0);
    let outlook = scales.reader.outlook(root, 0);
    let mut moves = Moves::new(scales.reader.moves(root, 0, &outlook)).peekable();
    let least_surprise = moves.peek().map_or(0, |&(_, surprise)| surprise);
    let turns = root.stones.saturating_sub(effort.settled_at) / 2;
    let reach = effort.reach[turns.min(effort.reach.len() - 1)];
    let candidate = |(point, surprise)| {
        let (cost, leaning) = (
            Cost::new(Cost::of_best(least_surprise), surprise - least_surprise),
            root.leaning(point, reach),
        );
        Candidate { point, cost, leaning, is_lost: false }
    };
    let mut candidates: Vec<_> =
        moves.filter(|&(point, _)| root.allows(point, root.mover())).map(candidate).collect();
    let mut choice = (candidates.first().map_or(fallback, |first| first.point), outlook.advantage);
    scales.tree.most_work = effort.total_work;
    let past_normal = scales.tree.work + Effort::NORMAL.total_work;
    for depth in (DEEPENING..MOST_DEPTH).step_by(DEEPENING as usize) {
        let is_settled = candidates.len() <= 1 || choice.1.abs() >= WON;
        if is_settled
            || weigh(&mut scales, &mut candidates, effort.width, depth, &mut choice).await.is_err()
        {
            break;
        }
        candidates.retain(|candidate| !candidate.is_lost);
        if scales.tree.work > past_normal
            && let Ok(mut so_far) = so_far.lock()
        {
            *so_far = Some(choice);
        }
    }
    choice
}

/// Short wins come first, since a player tires of a long one. A long win is found soonest with no
/// limit on its length.
async fn attack(Scales { tree, memory, .. }: &mut Scales<'_>, work: u32) -> Option<Choice> {
    let short = [1, 2, 3, 5, 8, 12, 18, 27].map(|reach| (reach, work / 6));
    for (reach, work) in short.into_iter().chain([(ENDLESS.into(), work)]) {
        tree.most_work = work;
        match fours::run(tree, memory, 0, reach, None).await {
            Ok(Run::Wins(point, score)) => return Some((point, score)),
            Ok(Run::Fails) => break,
            Ok(Run::Unfinished) | Err(OutOfWork) => {}
        }
    }
    None
}

/// One round, which puts the best candidate first. `choice` is kept fit for the work to run out.
async fn weigh(
    scales: &mut Scales<'_>,
    candidates: &mut [Candidate],
    width: usize,
    depth: i32,
    choice: &mut Choice,
) -> Searched<()> {
    // The best score so far, with its leaning.
    let mut floor = -WIN;
    for index in 0..candidates.len() {
        if index >= width && floor > -WON || floor >= WON {
            break;
        }
        let Candidate { point, cost, leaning, .. } = candidates[index];
        let lean = |score: i32, by: i32| if score.abs() < WON / 2 { score + by } else { score };
        let mut node = Node { ply: 0, level: 1, depth, floor: lean(floor, -leaning), ceiling: WIN };
        let mut window = if index == 0 { WINDOW } else { WIN };
        let mut score = choice.1;
        loop {
            if index == 0 {
                (node.floor, node.ceiling) =
                    ((score - window).max(-WIN), (score + window).min(WIN));
            }
            score = scales.try_move(node, point, cost, index == 0).await?;
            if index > 0 || score.abs() >= WON || node.floor < score && score < node.ceiling {
                break;
            }
            window *= 4;
        }
        candidates[index].is_lost = score <= -WON;
        if lean(score, leaning) > floor {
            floor = lean(score, leaning);
            candidates[..=index].rotate_right(1);
            *choice = (point, score);
        }
        // A move that is not yet known to lose is better than one that is.
        if let Some(next) = candidates.get(index + 1).filter(|_| floor <= -WON) {
            choice.0 = next.point;
        } else {
            choice.0 = candidates[0].point;
        }
    }
    Ok(())
}
