//! A self-play game, and its bytes.

use amoba::{Point, Position, Rule, Score, Size};
use anyhow::{Context, Result, ensure};

use crate::label::{Branch, Label};

/// Their number is stored in a byte.
pub const MOST_OPENING_STONES: usize = u8::MAX as usize;
/// Ends the turns of a game that has more labels. No turn starts so, as no board is that wide.
const MORE_LABELS: u8 = u8::MAX;

/// One searched position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub label: Label,
    /// Differs from the best move where the game strays on purpose.
    pub played: Point,
    pub branches: Vec<Branch>,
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
        match self.turns.last().map(|turn| turn.label.score) {
            Some(Score::Win(_)) if self.turns.len() % 2 == 1 => 1,
            Some(Score::Win(_)) => -1,
            _ => 0,
        }
    }

    /// The lead, from -1 to 1, that each of the last two scores expects for the side that moved first.
    pub fn last_opinions(&self) -> Option<[f64; 2]> {
        let start = self.turns.len().checked_sub(2)?;
        let lead =
            |i: usize| (2.0 * self.turns[i].label.score.win_rate() - 1.0) * [1.0, -1.0][i % 2];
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
        let stones = u8::try_from(self.opening.len()).expect("longer openings are left out");
        let rule = self.rule.number() as u8;
        let mut bytes = vec![rule, self.size.width(), self.size.height(), stones];
        bytes.extend(points_to_bytes(&self.opening));
        let mut more = Vec::new();
        for (number, turn) in (0u16..).zip(&self.turns) {
            bytes.extend(points_to_bytes(&[turn.label.best, turn.played]));
            bytes.extend(score_to_bytes(turn.label.score));
            let branches = (turn.branches.iter())
                .map(|branch| (&branch.path[..], branch.label.moves().collect()));
            let lists = [(&[][..], turn.label.others.clone())]
                .into_iter()
                .chain(branches);
            for (path, moves) in lists.filter(|(_, moves)| !moves.is_empty()) {
                more.extend(number.to_le_bytes());
                more.extend([path.len() as u8, moves.len() as u8]);
                more.extend(points_to_bytes(path));
                for (point, score) in moves {
                    more.extend([[point.x, point.y], score_to_bytes(score)].as_flattened());
                }
            }
        }
        bytes.extend((!more.is_empty()).then_some(MORE_LABELS));
        [bytes, more].concat()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<Game> {
        let [rule, width, height, stones] = take(&mut bytes).context("it is too short")?;
        let mut game = Game {
            rule: Rule::from_number(rule.into()).context("its rule is unknown")?,
            size: Size::new(width, height)?,
            opening: take_points(&mut bytes, stones).context("its opening is cut off")?,
            turns: Vec::new(),
        };
        while bytes.first().is_some_and(|&byte| byte != MORE_LABELS) {
            let [best_x, best_y, x, y, low, high] =
                take(&mut bytes).context("its last turn is cut off")?;
            game.turns.push(Turn {
                label: Label {
                    best: Point::new(best_x, best_y),
                    score: score_from_bytes([low, high]),
                    others: Vec::new(),
                },
                played: Point::new(x, y),
                branches: Vec::new(),
            });
        }
        bytes.split_off_first();
        while !bytes.is_empty() {
            (game.take_labels(&mut bytes)).context("its last labels are cut off or fit no turn")?;
        }
        game.check_moves()?;
        Ok(game)
    }

    /// Reads a turn's other moves, or one of its branches.
    fn take_labels(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let [low, high, plies, count] = take(bytes)?;
        let turn = (self.turns).get_mut(usize::from(u16::from_le_bytes([low, high])))?;
        let path = take_points(bytes, plies)?;
        let scored = |[x, y, low, high]: [u8; 4]| (Point::new(x, y), score_from_bytes([low, high]));
        let moves: Vec<_> = (0..count)
            .map(|_| take(bytes).map(scored))
            .collect::<Option<_>>()?;
        if path.is_empty() {
            turn.label.others = moves;
        } else {
            let (&(best, score), others) = moves.split_first()?;
            let others = others.to_vec();
            let label = Label {
                best,
                score,
                others,
            };
            turn.branches.push(Branch { path, label });
        }
        Some(())
    }

    /// Training replays games on a board that trusts its caller.
    fn check_moves(&self) -> Result<()> {
        let check = |label: &Label, position: &Position| {
            label.moves().try_for_each(|(point, _)| {
                ensure!(position.is_free(point), "{point} is not free");
                Ok(())
            })
        };
        let mut position = self.start()?;
        for turn in &self.turns {
            check(&turn.label, &position)?;
            for branch in &turn.branches {
                check(&branch.label, &position.after(&branch.path)?)?;
            }
            position.play(turn.played)?;
        }
        Ok(())
    }
}

fn take<const COUNT: usize>(bytes: &mut &[u8]) -> Option<[u8; COUNT]> {
    bytes.split_off(..COUNT)?.try_into().ok()
}

fn take_points(bytes: &mut &[u8], count: u8) -> Option<Vec<Point>> {
    let point = |_| take(bytes).map(|[x, y]| Point::new(x, y));
    (0..count).map(point).collect()
}

fn points_to_bytes(points: &[Point]) -> impl Iterator<Item = u8> {
    points.iter().flat_map(|point| [point.x, point.y])
}

fn score_to_bytes(score: Score) -> [u8; 2] {
    (score.to_value() as i16).to_le_bytes()
}

fn score_from_bytes(bytes: [u8; 2]) -> Score {
    Score::from_value(i16::from_le_bytes(bytes).into())
}
