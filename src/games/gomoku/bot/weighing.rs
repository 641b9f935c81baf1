//! Alpha-beta whose depth is counted in bits. A move costs its surprise, so likely lines are seen
//! furthest.

use super::super::Point;
use super::fours::{self, Run};
use super::history::History;
use super::memory::{Finding, Memory};
use super::moves::Moves;
use super::network::Outlook;
use super::network::{BIT, Reader};
use super::tactics::Verdict;
use super::tree::{Searched, Tree, WIN, WON};
use tinyvec::ArrayVec;

// Each share is in sixteenths.

/// The network's scores are kept within this.
const MOST_ADVANTAGE: i32 = 3000;
/// What a move costs beside its surprise.
const STEP: i32 = 112;
/// The share of its surprise that the best move costs.
const BEST_SHARE: i32 = 10;
/// What another move costs more until it looks the best: this, and a share of its extra surprise.
const TRIAL_STEP: i32 = 30;
const TRIAL_SHARE: i32 = 19;
const BLOCK_COST: i32 = 8;
/// The depth that is spared where no best move is known, and the shares spared of a lead over the
/// ceiling and of a gap below the floor.
const NO_HINT: i32 = 113;
const AHEAD_SHARE: i32 = 1;
const BEHIND_SHARE: i32 = 5;
/// How far past its depth a move may cost, and still be tried.
const SLACK: i32 = 341;
/// It grows by a share of how much worse the moves tried do than the position promised, up to a most.
const WIDEN_SHARE: i32 = 17;
const MOST_WIDENING: i32 = 939;
/// What a search is taken to change a score by, at most: this, and a share of its depth.
const MARGIN: i32 = 199;
const MARGIN_SHARE: i32 = 7;
/// The margin is this much wider for a gain, since a position may hide a win.
const GAIN_MARGIN: i32 = 383;
/// The share of its lead that a position keeps when it is too good to search.
const KEPT_SHARE: i32 = 4;
/// How far an earlier, shallower finding moves the network's score.
const RECALL_SHARE: i32 = 6;
/// How far past its depth an open three is answered.
const OVERRUN: i32 = 254;
/// How far a position's score falls when the moves tried all lose, and others are left.
const SLUMP: i32 = 537;
/// The depth that adds 1 to the reach of the search for fours.
const FOURS_DEPTH: i32 = 273;

/// A position to search, and how.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) ply: usize,
    /// See [`Reader`].
    pub(super) level: usize,
    pub(super) depth: i32,
    /// Scores matter only between these two.
    pub(super) floor: i32,
    pub(super) ceiling: i32,
}

impl Node {
    fn reply(self, cost: i32) -> Self {
        let Self { ply, level, depth, floor, ceiling } = self;
        Self { ply: ply + 1, level, depth: depth - cost, floor: -ceiling, ceiling: -floor }
    }
}

/// What a move costs at first, and once it looks the best.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    trial: i32,
    best: i32,
}

impl Cost {
    pub(super) fn of_best(least_surprise: i32) -> i32 {
        STEP + least_surprise * BEST_SHARE / 16
    }

    /// That of a move with this much more surprise than the likeliest.
    pub(super) fn new(best: i32, more_surprise: i32) -> Self {
        Self { trial: best + more_surprise * TRIAL_SHARE / 16 + TRIAL_STEP, best }
    }
}

pub(super) struct Scales<'a> {
    pub(super) tree: Tree,
    pub(super) memory: Memory,
    pub(super) history: History,
    pub(super) reader: Reader<'a>,
}

impl Scales<'_> {
    /// The score of one move. Any but the first is asked only whether it is better, until it is.
    pub(super) async fn try_move(
        &mut self,
        node: Node,
        point: Point,
        cost: Cost,
        is_first: bool,
    ) -> Searched<i32> {
        self.tree.place(node.ply, point).await?;
        let narrow = Node { ceiling: node.floor + 1, ..node };
        let mut reply = if is_first { node.reply(cost.best) } else { narrow.reply(cost.trial) };
        loop {
            let score = -self.weigh(reply).await?;
            reply = match node.reply(cost.best) {
                _ if score <= node.floor || score >= WON => return Ok(score),
                full if reply.depth < full.depth && full.depth > 0 => narrow.reply(cost.best),
                full if reply.floor > full.floor && score < node.ceiling => full,
                _ => return Ok(score),
            };
        }
    }

    /// The mover's score, after any blocks that are forced.
    async fn weigh(&mut self, mut node: Node) -> Searched<i32> {
        let mut sign = 1;
        let score = loop {
            match self.tree.at(node.ply).verdict() {
                Verdict::Wins(_, stones) => break self.tree.win_in(node.ply, stones),
                Verdict::Loses => break -self.tree.win_in(node.ply, 2),
                Verdict::MustBlock(block) => self.tree.place(node.ply, block).await?,
                Verdict::Open => break self.weigh_open(node).await?,
            }
            (node, sign) = (node.reply(BLOCK_COST), -sign);
        };
        Ok(sign * score)
    }

    async fn weigh_open(&mut self, node: Node) -> Searched<i32> {
        let Node { ply, depth, floor, ceiling, .. } = node;
        let position = self.tree.at(ply);
        if position.has_winning_threes() {
            return Ok(self.tree.win_in(ply, 5));
        }
        let finding = self.memory.recall(position.hash);
        if let Some(finding) = finding {
            let (least, most) = (i32::from(finding.least), i32::from(finding.most));
            let is_deep = i32::from(finding.depth) >= depth;
            if least >= ceiling && is_deep || least >= WON || least == most && is_deep {
                return Ok(least);
            } else if most <= floor && is_deep || most <= -WON {
                return Ok(most);
            }
        }
        let outlook = self.reader.outlook(position, node.level);
        let standing = outlook.advantage.clamp(-MOST_ADVANTAGE, MOST_ADVANTAGE);
        let known =
            finding.map_or(standing, |it| standing.max(it.least.into()).min(it.most.into()));
        let standing = standing + (known - standing) * RECALL_SHARE / 16;
        let is_end = depth <= 0 && (depth <= -OVERRUN || !position.is_threatened());
        let margin = MARGIN + depth.max(0) * MARGIN_SHARE / 16;
        let is_narrow = ceiling - floor == 1;
        if is_end && standing >= ceiling {
            return Ok(standing);
        } else if is_narrow && standing - margin >= ceiling && ceiling > -MOST_ADVANTAGE {
            return Ok(ceiling + (standing - ceiling) * KEPT_SHARE / 16);
        }
        let reach = depth.max(0) / FOURS_DEPTH;
        if fours::can_start(position, reach) {
            let run = fours::run(&mut self.tree, &mut self.memory, ply, reach, None);
            if let Run::Wins(_, score) = Box::pin(run).await? {
                return Ok(score);
            }
        }
        if is_end || is_narrow && standing + margin + GAIN_MARGIN <= floor && floor < MOST_ADVANTAGE
        {
            return Ok(standing);
        }
        let hint = finding.and_then(|it| it.best);
        let ahead = (standing - ceiling).clamp(0, 1000) * AHEAD_SHARE / 16
            + (floor - standing).clamp(0, 1000) * BEHIND_SHARE / 16;
        let spared = ahead + if hint.is_none() { NO_HINT } else { 0 };
        Box::pin(self.branch(node, spared, &outlook, standing, hint)).await
    }

    /// Tries `hint`, and then the moves that are likely enough for the depth.
    async fn branch(
        &mut self,
        node: Node,
        spared: i32,
        outlook: &Outlook,
        standing: i32,
        hint: Option<(Point, i16)>,
    ) -> Searched<i32> {
        let (key, mover) = (self.tree.at(node.ply).hash, self.tree.at(node.ply).mover());
        let inner = Node { level: node.level + 1, depth: node.depth - spared, ..node };
        let is_enough = |score| score >= node.ceiling || score >= WON;
        let (mut score, mut best) = (-WIN, None);
        let mut tried = ArrayVec::<[Point; 8]>::new();
        // Another position may have had the same key.
        let hint = hint.filter(|&(point, _)| self.tree.at(node.ply).allows(point, mover));
        if let Some((point, cost)) = hint {
            (score, best) =
                (self.try_move(inner, point, Cost::new(cost.into(), 0), true).await?, hint);
            tried.push(point);
        }
        if !is_enough(score) {
            let mut moves = self.reader.moves(self.tree.at(node.ply), node.level, outlook);
            self.tree.charge(moves.len());
            moves.iter_mut().for_each(|it| {
                it.promise = it.promise.saturating_add(self.history.bonus(mover, it.point))
            });
            let mut least = None;
            for (point, surprise) in Moves::new(moves) {
                let least = *least.get_or_insert(surprise);
                let cost = Cost::new(Cost::of_best(least), surprise - least);
                let widening = ((standing - score) * WIDEN_SHARE / 16).clamp(0, MOST_WIDENING);
                if tried.first() == Some(&point) || !self.tree.at(node.ply).allows(point, mover) {
                    continue;
                } else if best.is_some() && cost.trial > inner.depth + SLACK + widening {
                    score = score.max(standing.min(0) - SLUMP - surprise);
                    break;
                }
                let inner = Node { floor: node.floor.max(score), ..inner };
                let outcome = self.try_move(inner, point, cost, best.is_none()).await?;
                tried.try_push(point);
                if outcome > score {
                    (score, best) = (outcome, Some((point, cost.best as i16)));
                }
                if is_enough(score) {
                    break;
                }
            }
        }
        let Some((point, _)) = best else {
            let is_threatened = self.tree.at(node.ply).is_threatened();
            return Ok(if is_threatened { -self.tree.win_in(node.ply, 4) } else { 0 });
        };
        if is_enough(score) {
            tried
                .iter()
                .for_each(|&it| self.history.note(mover, it, it == point, node.depth / BIT));
        }
        let least = if score > node.floor { score } else { -WIN } as i16;
        let most = if score < node.ceiling { score } else { WIN } as i16;
        let best = if score > node.floor { best } else { hint };
        self.memory.keep(key, Finding { least, most, depth: node.depth as i16, best });
        Ok(score)
    }
}
