//! Which quiet moves to try, by the engine's word. A wrong guess costs only time.

use std::cmp::Reverse;
use std::collections::HashSet;

use amoba::internal::{Board, Detail, Evaluator};
use amoba::{Control, Engine, Limits, Model, Point, Position, Score};

use crate::key::Keys;

/// How many of the policy's moves get a search at level 0. That doubles with each level.
const MOVES: usize = 2;
/// The nodes of that search at level 0. They double with every second level, this many times.
const NODES: u64 = 800;
const DOUBLINGS: u8 = 9;
/// A move costs one level more for each so many points that it lies behind the best, up to a limit.
const POINTS_PER_LEVEL: i32 = 300;
const MOST_FOR_POINTS: i32 = 3;
/// With a lower score a win is far off, even after the best move.
const PROMISING: i32 = 300;
/// With this score the best move spends no level, so a long, clear win needs no wide search. It
/// proved h8h9g9f8 six times as fast. From 450, or from level 1, the search strays into larger proofs.
const CONVINCING: i32 = 700;
const FREE_FROM_LEVEL: u8 = 2;
/// From this level every move that was searched is also tried, if only with threats after it. A short
/// win may start with a move that scores badly.
const ALL_FROM_LEVEL: u8 = 4;
const PROVEN: i32 = 100_000;

pub struct Candidate {
    pub point: Point,
    /// The levels that it spends.
    pub cost: u8,
    pub best_reply: Option<Point>,
}

pub struct Scout {
    engine: Engine,
    evaluator: Evaluator,
}

impl Scout {
    pub fn new(hash_bytes: usize) -> Scout {
        let mut engine = Engine::new();
        engine.set_hash_bytes(hash_bytes);
        Scout {
            engine,
            evaluator: Evaluator::new(&Model::default()),
        }
    }

    /// The legal moves, likeliest first: those near the stones by the policy, then from the middle out.
    pub fn by_policy(&mut self, board: &Board) -> Vec<Point> {
        let (near, mut rated) = (board.candidates(), Vec::new());
        self.evaluator.start(board);
        self.evaluator
            .policy(board, &near, Detail::Full, &mut rated);
        rated.sort_by_key(|it| Reverse(it.logit));
        let mut far: Vec<_> = board.empty_cells().without(&near).iter().collect();
        let middle = board.size().center();
        far.sort_by_key(|it| it.point().x.abs_diff(middle.x) + it.point().y.abs_diff(middle.y));
        let cells = rated.iter().map(|it| it.cell).chain(far);
        cells
            .filter(|&cell| !board.is_foul(cell))
            .map(|cell| cell.point())
            .collect()
    }

    /// The best moves, best first. Each is searched from the defender's side, since a search that
    /// is far ahead overlooks short wins among its other moves.
    pub fn candidates(
        &mut self,
        position: &Position,
        level: u8,
        control: &Control,
    ) -> Vec<Candidate> {
        let (keys, mut seen) = (Keys::of(position.stones(), position.size()), HashSet::new());
        let mut moves = self.by_policy(&Board::new(position));
        moves.retain(|&point| seen.insert(keys.with(point, position.to_move()).key()));
        moves.truncate(MOVES << level.min(DOUBLINGS));
        let mut limits = Limits::default();
        (limits.nodes, limits.analysis) = (Some(NODES << (level / 2).min(DOUBLINGS)), true);
        let mut rated = Vec::new();
        for point in moves.into_iter().take_while(|_| !control.is_stopped()) {
            let after = position.after(&[point]);
            let report = after.and_then(|it| self.engine.search(&it, &limits, control, |_| {}));
            let Ok(report) = report else { continue };
            let points = match report.score() {
                Score::Eval(points) => -points,
                Score::Loss(plies) => PROVEN - plies as i32,
                Score::Win(_) => continue,
            };
            rated.push((points, point, report.best_move()));
        }
        rated.sort_by_key(|&(points, ..)| Reverse(points));
        let best = rated.first().map_or(0, |&(points, ..)| points);
        let candidate = |(rank, (points, point, reply)): (u32, (i32, Point, Point))| {
            let behind = ((best - points) / POINTS_PER_LEVEL).min(MOST_FOR_POINTS) as u8;
            let doubt = u8::from(points < PROMISING) + 2 * u8::from(points < 0);
            let is_free = rank == 0 && level >= FREE_FROM_LEVEL && points >= CONVINCING;
            let cost = u8::from(!is_free) + (2 * rank).max(1).ilog2() as u8 + behind + doubt;
            let cost = if level >= ALL_FROM_LEVEL {
                cost.min(level)
            } else {
                cost
            };
            Candidate {
                point,
                cost,
                best_reply: Some(reply),
            }
        };
        (0..).zip(rated).map(candidate).collect()
    }
}
