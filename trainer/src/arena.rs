//! Games between engines in this process.

use amoba::internal::{Board, Cell, Rng};
use amoba::{Control, Engine, Limits, Model, Point, Position, Report, Score};
use anyhow::Result;

use crate::game::{Game, Turn};
use crate::openings;
use crate::variant::Variant;

/// The bar for an opening that tests who is stronger.
pub const LEVEL_POINTS: i32 = 120;
/// Some boards have no level opening, so the bar rises by this with each one refused.
const LENIENCE_POINTS: i32 = 25;
/// Games this long are mostly drawn, and teach little for their cost.
pub const LONG_GAME_STONES: usize = 80;
/// One long game in this many is still played out, so that full boards are learned too.
const PLAYED_OUT: usize = 6;
/// From here on the patterns alone see the win.
const OBVIOUS_WIN_PLIES: u32 = 5;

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

/// Plays a game out, the players taking turns from the first. With the chance `straying`, a
/// move is made at random: a search meets many positions that good play never reaches.
pub fn play(
    players: &mut [Player],
    mut position: Position,
    straying: f64,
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
        let strays = matches!(score, Score::Eval(_)) && rng.unit() < straying;
        let played = (strays.then(|| stray_move(&position, rng)).flatten()).unwrap_or(best);
        game.turns.push(Turn {
            best,
            played,
            score,
        });
        if is_obvious_win(score) {
            break;
        }
        position.play(played)?;
    }
    Ok(game)
}

pub fn is_obvious_win(score: Score) -> bool {
    matches!(score, Score::Win(plies) if plies <= OBVIOUS_WIN_PLIES)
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
