//! Finds puzzles in games that Amoba plays against itself.

use amoba::internal::Rng;
use amoba::solve::{Verdict, by_fours_within, by_threats_within};
use amoba::{Control, Engine, Level, Limits, Player, Point, Position, Rule, Score, Size};
use anyhow::Result;

use super::counting::{after, blocks, has_five, legal_moves};
use super::puzzle::STARTER_LENGTH;
use super::{Grade, Kind, Puzzle, RULES, file, proof};
use crate::{Effort, Line};

/// Players that overlook things leave more wins on the board, and are quick.
const PLAYERS: Level = Level::new(20);
const RANDOM_STONES: usize = 4;
/// The side of the square in the middle where the random stones fall.
const OPENING_SIDE: u8 = 7;
/// A fuller board is hard on the eye.
const MOST_STONES: usize = 80;
const FOURS_NODES: u64 = 200_000;
/// A position that takes the solver longer would keep the player waiting for a verdict too.
const THREATS_NODES: u64 = 5_000;
/// Ruling out every win takes longer than finding one.
const HOLDING_NODES: u64 = 100_000;
const MOST_REPLIES: usize = 6_000;
/// For a first guess at a position's defence.
const GUESS: Effort = Effort::Nodes(1_500);
const SECOND_OPINION: Effort = Effort::Nodes(30_000);
/// A defence must leave this winning chance, or it only puts off the loss.
const LEAST_CHANCE: f64 = 0.25;
const HASH_BYTES: usize = 1 << 20;

/// Collects `each` puzzles of one kind for every grade under every rule.
pub struct Miner {
    kind: Kind,
    rules: Vec<Rule>,
    each: usize,
    rng: Rng,
    /// Shortest first.
    puzzles: Vec<Puzzle>,
}

impl Miner {
    pub fn new(kind: Kind, rules: &[Rule], each: usize, seed: u64) -> Miner {
        Miner {
            kind,
            rules: RULES
                .into_iter()
                .filter(|rule| rules.contains(rule))
                .collect(),
            each,
            rng: Rng::new(seed),
            puzzles: Vec::new(),
        }
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn goal(&self) -> usize {
        self.each * self.rules.len() * Grade::MINED.len()
    }

    /// Plays one more game, and tells whether it gave a puzzle. It gives one at most, since its
    /// wins are mostly steps of the same combination.
    pub fn play_game(&mut self) -> Result<bool> {
        let count = |rule: &Rule| self.puzzles.iter().filter(|p| p.rule() == *rule).count();
        let Some(rule) = self.rules.iter().copied().min_by_key(count) else {
            return Ok(false);
        };
        // Facing a four, the first move would be no choice. The earliest win is mostly the longest.
        let positions = self_play(rule, &mut self.rng)?;
        let open = (positions.iter()).filter(|at| blocks(at).is_none() && !has_five(at));
        for puzzle in open.filter_map(|at| candidate(self.kind, at)) {
            if self.wants(&puzzle) && is_sound(&puzzle) {
                self.puzzles.push(puzzle);
                (self.puzzles).sort_by_key(|puzzle| (puzzle.length(), puzzle.start.stones().len()));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn wants(&self, new: &Puzzle) -> bool {
        let is_peer = |old: &&Puzzle| old.rule() == new.rule() && old.grade() == new.grade();
        new.length() > STARTER_LENGTH
            && self.puzzles.iter().filter(is_peer).count() < self.each
            && self.puzzles.iter().all(|old| old.start != new.start)
    }
}

/// A proved puzzle of this kind, if the position has one and a puzzle file can hold it.
pub(crate) fn find(kind: Kind, position: &Position) -> Option<Puzzle> {
    let fits = file::can_hold(position) && position.outcome().is_none();
    fits.then(|| candidate(kind, position))?.filter(is_sound)
}

fn candidate(kind: Kind, position: &Position) -> Option<Puzzle> {
    match kind {
        Kind::Fours => win_by_fours(position),
        Kind::Threats => win_by_threats(position),
        Kind::Defence => only_defence(position),
    }
}

fn is_sound(puzzle: &Puzzle) -> bool {
    search_agrees(puzzle) && proof::check_within(puzzle, MOST_REPLIES).is_ok()
}

/// Every position of a new game in which a move was made.
fn self_play(rule: Rule, rng: &mut Rng) -> Result<Vec<Position>> {
    let size = Size::default();
    let corner = size.center().x - OPENING_SIDE / 2;
    let middle = Size::square(OPENING_SIDE)?.points();
    let mut points: Vec<_> = (middle.map(|p| Point::new(corner + p.x, corner + p.y))).collect();
    rng.shuffle(&mut points);
    let mut position = Position::from_moves(rule, size, points.drain(..RANDOM_STONES))?;

    let (mut engine, mut player, mut positions) = (Engine::new(), Player::default(), Vec::new());
    engine.set_hash_bytes(HASH_BYTES);
    (player.level, player.seed) = (PLAYERS, rng.next_u64());
    while position.outcome().is_none() && position.stones().len() <= MOST_STONES {
        positions.push(position.clone());
        let (limits, control) = (Limits::default(), Control::default());
        let report = player.choose(&mut engine, &position, &limits, &control, |_| {})?;
        crate::check_search(&mut engine)?;
        position.play(report.best_move())?;
    }
    Ok(positions)
}

fn puzzle(kind: Kind, position: &Position, solution: Vec<Point>) -> Puzzle {
    Puzzle {
        kind,
        start: position.clone(),
        solution,
        trap: Vec::new(),
    }
}

fn by_fours(position: &Position) -> Verdict {
    by_fours_within(position, FOURS_NODES, &Control::default())
}

fn by_threats(position: &Position) -> Verdict {
    by_threats_within(position, THREATS_NODES, &Control::default())
}

fn win_by_fours(position: &Position) -> Option<Puzzle> {
    match by_fours(position) {
        Verdict::Win {
            line,
            is_shortest: true,
            ..
        } => Some(puzzle(Kind::Fours, position, line)),
        _ => None,
    }
}

fn win_by_threats(position: &Position) -> Option<Puzzle> {
    match (by_fours(position) == Verdict::NoWin).then(|| by_threats(position))? {
        Verdict::Win { line, .. } => Some(puzzle(Kind::Threats, position, line)),
        _ => None,
    }
}

fn only_defence(position: &Position) -> Option<Puzzle> {
    let passed = position.with_to_move(!position.to_move());
    let Verdict::Win { line: threat, .. } = by_fours(&passed) else {
        return None;
    };
    let guess = search(position, GUESS).filter(|guess| matches!(guess.score, Score::Eval(_)))?;
    let (defence, mut trap) = (guess.moves[0], Vec::new());
    // A second defence is most likely a four or on the threat's own line, and ends the search.
    let others = legal_moves(position)
        .into_iter()
        .filter(|&at| at != defence);
    let mut others: Vec<_> =
        (others.filter_map(|at| Some((at, after(position, at).ok()?)))).collect();
    others.sort_by_cached_key(|(point, next)| !threat.contains(point) && blocks(next).is_none());
    for (point, next) in others {
        let Verdict::Win { line, .. } = by_threats(&next) else {
            return None;
        };
        // A four of the defender's adds a move to the line, and nothing to the puzzle.
        if line.len() >= trap.len() && blocks(&next).is_none() {
            trap = [vec![point], line].concat();
        }
    }
    let defended = after(position, defence).ok()?;
    let verdict = by_threats_within(&defended, HOLDING_NODES, &Control::default());
    (verdict == Verdict::NoWin).then(|| Puzzle {
        trap,
        ..puzzle(Kind::Defence, position, vec![defence])
    })
}

/// The solver's wins by threats may be roundabout, and it does not see a loss to a quiet move.
fn search_agrees(puzzle: &Puzzle) -> bool {
    match puzzle.kind {
        Kind::Fours => true,
        Kind::Threats => search(&puzzle.start, SECOND_OPINION)
            .is_some_and(|best| best.score <= Score::Win(puzzle.solution.len() as u32)),
        Kind::Defence => search(&puzzle.start, SECOND_OPINION).is_some_and(|best| {
            best.moves[..1] == puzzle.solution && best.score.win_rate() >= LEAST_CHANCE
        }),
    }
}

fn search(position: &Position, effort: Effort) -> Option<Line> {
    effort.search(&mut Engine::new(), position, None).ok()
}
