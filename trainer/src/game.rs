//! A self-play game, and its bytes.

use amoba::{Point, Position, Rule, Score, Size};
use anyhow::{Context, Result, ensure};

/// A win in n plies is stored as this less n.
const WIN: i32 = 30_000;
const SLOWEST_WIN: i32 = 28_000;

/// One searched position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub best: Point,
    /// Differs from `best` where the game strays on purpose.
    pub played: Point,
    /// For the side to move.
    pub score: Score,
}

/// The last turn's score stands for the result: a game stops before its five.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rule: Rule,
    pub size: Size,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

impl Game {
    pub fn start(&self) -> Result<Position> {
        Position::from_moves(self.rule, self.size, self.opening.iter().copied())
    }

    /// 1 if the side that moved first won, -1 if the other did, and 0 for a draw or a game cut short.
    pub fn lead(&self) -> i32 {
        match self.turns.last().map(|turn| turn.score) {
            Some(Score::Win(_)) if self.turns.len() % 2 == 1 => 1,
            Some(Score::Win(_)) => -1,
            _ => 0,
        }
    }

    /// The lead, from -1 to 1, that each of the last two scores expects for the side that moved first.
    pub fn last_opinions(&self) -> Option<[f64; 2]> {
        let start = self.turns.len().checked_sub(2)?;
        let lead = |i: usize| (2.0 * self.turns[i].score.win_rate() - 1.0) * [1.0, -1.0][i % 2];
        Some([start, start + 1].map(lead))
    }

    /// The lead if the game was won, and else what its players expected when it ended.
    pub fn expected_lead(&self) -> f64 {
        match (self.lead(), self.last_opinions()) {
            (0, Some([a, b])) => (a + b) / 2.0,
            (lead, _) => lead.into(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (rule, stones) = (self.rule.number() as u8, self.opening.len() as u8);
        let mut bytes = vec![rule, self.size.width(), self.size.height(), stones];
        bytes.extend(self.opening.iter().flat_map(|point| [point.x, point.y]));
        for turn in &self.turns {
            let points = match turn.score {
                Score::Eval(points) => points,
                Score::Win(plies) => WIN - plies as i32,
                Score::Loss(plies) => plies as i32 - WIN,
            };
            bytes.extend([turn.best.x, turn.best.y, turn.played.x, turn.played.y]);
            bytes.extend((points as i16).to_le_bytes());
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Game> {
        let (&[rule, width, height, stones], rest) =
            bytes.split_first_chunk().context("it is too short")?;
        let (opening, turns) =
            (rest.split_at_checked(2 * usize::from(stones))).context("its opening is cut off")?;
        let (turns, rest) = turns.as_chunks();
        ensure!(rest.is_empty(), "its last turn is cut off");
        let opening = opening.as_chunks().0.iter();
        let game = Game {
            rule: Rule::from_number(rule.into()).context("its rule is unknown")?,
            size: Size::new(width, height)?,
            opening: opening.map(|&[x, y]| Point::new(x, y)).collect(),
            turns: turns.iter().map(read_turn).collect(),
        };
        game.check_moves()?;
        Ok(game)
    }

    /// Training replays games on a board that trusts its caller.
    fn check_moves(&self) -> Result<()> {
        let mut position = self.start()?;
        for turn in &self.turns {
            ensure!(position.is_free(turn.best), "{} is not free", turn.best);
            position.play(turn.played)?;
        }
        Ok(())
    }
}

fn read_turn(&[best_x, best_y, x, y, low, high]: &[u8; 6]) -> Turn {
    let points = i32::from(i16::from_le_bytes([low, high]));
    Turn {
        best: Point::new(best_x, best_y),
        played: Point::new(x, y),
        score: match points {
            _ if points >= SLOWEST_WIN => Score::Win(WIN.abs_diff(points)),
            _ if points <= -SLOWEST_WIN => Score::Loss(WIN.abs_diff(-points)),
            _ => Score::Eval(points),
        },
    }
}
