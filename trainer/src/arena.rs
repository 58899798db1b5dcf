//! Games between engines in this process.

use amoba::internal::{Board, Cell, Rng, moves_of};
use amoba::{Point, Position, Score};
use anyhow::Result;

use crate::game::{Game, Turn};
use crate::label::Labeller;

/// The bar for an opening that tests who is stronger.
pub const LEVEL_POINTS: i32 = 120;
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
    players: &mut [Labeller],
    mut position: Position,
    purpose: Purpose,
    rng: &mut Rng,
) -> Result<Game> {
    let mut game = Game {
        rule: position.rule(),
        size: position.size(),
        opening: moves_of(&position),
        turns: Vec::new(),
    };
    let is_played_out = rng.below(PLAYED_OUT) == 0;
    while !position.is_full() && (is_played_out || position.stones().len() < LONG_GAME_STONES) {
        let (label, branches) = players[game.turns.len() % players.len()].label(&position)?;
        let (best, score) = (label.best, label.score);
        let may_stray = purpose == Purpose::Training && matches!(score, Score::Eval(_));
        let strays = may_stray && rng.unit() < STRAYING;
        let played = (strays.then(|| stray_move(&position, rng)).flatten()).unwrap_or(best);
        game.turns.push(Turn {
            label,
            played,
            branches,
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
    let cells = board.choices();
    let cells: Vec<Cell> = (cells.iter())
        .filter(|&cell| is_near(cell) && !board.is_foul(cell))
        .collect();
    let cell = cells.get(rng.below(cells.len()))?;
    (!board.faces_four()).then(|| cell.point())
}
