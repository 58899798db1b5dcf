//! Games between engines in this process.

use amoba::internal::{Board, Cell, Params, Rng};
use amoba::{Control, Engine, Limits, Model, Point, Position, Report, Score};
use anyhow::Result;

use crate::game::{Game, Turn};
use crate::openings;
use crate::variant::Variant;

/// The bar for an opening that tests who is stronger.
pub const LEVEL_POINTS: i32 = 120;
/// Some boards have no level opening, so the bar rises by this with each one refused.
const LENIENCE_POINTS: i32 = 25;
/// The chance of a random move. Four times as many, drawn from the policy, taught less.
const STRAYING: f64 = 0.04;
/// Games this long are mostly drawn, and teach little for their cost.
pub const LONG_GAME_STONES: usize = 80;
/// One long game in this many is still played out, so that full boards are learned too.
const PLAYED_OUT: usize = 6;
/// The expected lead that ends a game of [`Purpose::Tuning`], and the length that does.
const SETTLED_LEAD: f64 = 0.8;
const SETTLED_STONES: usize = 64;
/// From here on the patterns alone see the win.
const OBVIOUS_WIN_PLIES: u32 = 5;
const WORK_PER_100_NODES: u64 = 360;

/// An engine that searches a fixed number of nodes a move.
pub struct Player {
    pub engine: Engine,
    limits: Limits,
}

impl Player {
    pub fn new(model: &Model, nodes: u64) -> Player {
        let (mut engine, mut limits) = (Engine::new(), Limits::default());
        engine.set_model(model.clone());
        limits.nodes = Some(nodes);
        Player { engine, limits }
    }

    /// A player with other constants. They change what a node costs, so it is held to the work
    /// that so many nodes usually take.
    pub fn with_params(model: &Model, nodes: u64, params: Params) -> Player {
        let work = nodes.saturating_mul(WORK_PER_100_NODES) / 100;
        let mut player = Player::new(model, nodes.saturating_mul(2));
        player.limits.work = Some(work);
        player.engine.set_params(params);
        player
    }

    pub fn search(&mut self, position: &Position) -> Result<Report> {
        (self.engine).search(position, &self.limits, &Control::default(), |_| {})
    }

    /// A random opening that this player scores within `bar`.
    pub fn opening(&mut self, variant: Variant, mut bar: i32, rng: &mut Rng) -> Result<Position> {
        let stones = openings::random_stones(variant, rng);
        loop {
            let position = openings::random(variant, stones, rng)?;
            match self.search(&position)?.score() {
                Score::Eval(points) if points.abs() <= bar => return Ok(position),
                _ => bar += LENIENCE_POINTS,
            }
        }
    }
}

/// What a game is played for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To learn from. Some moves are made at random: a search meets many positions that good play
    /// never reaches.
    Training,
    /// For its result.
    Match,
    /// For its result as cheaply as can be: it ends once that is likely.
    Tuning,
}

/// Plays a game, the players taking turns from the first.
pub fn play(
    players: &mut [Player],
    mut position: Position,
    purpose: Purpose,
    rng: &mut Rng,
) -> Result<Game> {
    let mut game = Game {
        rule: position.rule(),
        size: position.size(),
        opening: position.stones().iter().map(|&(point, _)| point).collect(),
        turns: Vec::new(),
    };
    let is_played_out = rng.below(PLAYED_OUT) == 0;
    while !position.is_full() && (is_played_out || position.stones().len() < LONG_GAME_STONES) {
        let report = players[game.turns.len() % players.len()].search(&position)?;
        let (best, score) = (report.best_move(), report.score());
        let may_stray = purpose == Purpose::Training && matches!(score, Score::Eval(_));
        let strays = may_stray && rng.unit() < STRAYING;
        let played = (strays.then(|| stray_move(&position, rng)).flatten()).unwrap_or(best);
        game.turns.push(Turn {
            best,
            played,
            score,
        });
        if is_obvious_win(score) || (purpose == Purpose::Tuning && is_settled(&game)) {
            break;
        }
        position.play(played)?;
    }
    Ok(game)
}

pub fn is_obvious_win(score: Score) -> bool {
    matches!(score, Score::Win(plies) if plies <= OBVIOUS_WIN_PLIES)
}

/// Whether both players see the same side well ahead, or the game has run long.
fn is_settled(game: &Game) -> bool {
    let is_long = game.opening.len() + game.turns.len() >= SETTLED_STONES;
    (game.last_opinions())
        .is_some_and(|[a, b]| is_long || a.min(b) > SETTLED_LEAD || a.max(b) < -SETTLED_LEAD)
}

/// A legal move near the last two stones that does not ignore a threat.
fn stray_move(position: &Position, rng: &mut Rng) -> Option<Point> {
    let board = Board::new(position);
    let is_near = |cell: Cell| (0..2).any(|age| cell.distances(board.last_move(age)).0 <= 2);
    let cells = board.defences().unwrap_or_else(|| board.candidates());
    let cells: Vec<Cell> = (cells.iter())
        .filter(|&cell| is_near(cell) && !board.is_foul(cell))
        .collect();
    let cell = cells.get(rng.below(cells.len()))?;
    (!board.faces_four()).then(|| cell.point())
}
