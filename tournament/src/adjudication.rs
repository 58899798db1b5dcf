//! Ending a game early, on scores that both engines agree on.

use std::{fmt, str::FromStr};

use amoba::{Color, Score};
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::{record::Reason, referee::mover_of};

#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "Adjudication")]
pub struct Adjudication {
    /// End a game once one engine announces a forced win and the other a forced loss
    #[arg(long)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub end_proved: bool,
    /// End a game once both engines see one side ahead by SCORE or more, for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES", allow_hyphen_values = true)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resign: Option<Resign>,
    /// Draw a game of STONES or more once both score within SCORE of zero, for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES[,STONES]", allow_hyphen_values = true)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Draw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resign {
    score: u32,
    moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    score: u32,
    moves: u32,
    stones: u32,
}

impl Adjudication {
    pub fn is_on(&self) -> bool {
        *self != Self::default()
    }

    /// The winner and the reason, if the game ends with the last of `scores`, which has one entry a
    /// stone. `most_stones` is where it would be drawn anyway. A move with no score agrees to nothing.
    pub fn verdict(
        &self,
        scores: &[Option<Score>],
        opening_stones: usize,
        most_stones: usize,
    ) -> Option<(Option<Color>, Reason)> {
        let agree = |moves: u32, holds: &dyn Fn(usize, Score) -> bool| {
            let first = scores.len().checked_sub((moves as usize).saturating_mul(2));
            first.is_some_and(|first| {
                first >= opening_stones
                    && (first..scores.len())
                        .all(|index| scores[index].is_some_and(|score| holds(index, score)))
            })
        };
        let is_proved = |winner| {
            agree(1, &|index, score| match score {
                // The engines do not know of a move limit, which may come before their five.
                Score::Win(plies) => {
                    mover_of(index) == winner && index.saturating_add(plies as usize) <= most_stones
                }
                Score::Loss(_) => mover_of(index) != winner,
                Score::Eval(_) => false,
            })
        };
        let is_resigned = |winner| {
            self.resign.is_some_and(|rule| {
                agree(rule.moves, &|index, score| {
                    let sign = if mover_of(index) == winner { 1 } else { -1 };
                    sign * value(score) >= rule.score.into()
                })
            })
        };
        for winner in Color::BOTH {
            if self.end_proved && is_proved(winner) {
                return Some((Some(winner), Reason::ProvedWin));
            } else if is_resigned(winner) {
                return Some((Some(winner), Reason::Resignation));
            }
        }
        let is_drawn = self.draw.is_some_and(|rule| {
            scores.len() >= rule.stones as usize
                && agree(rule.moves, &|_, score| {
                    value(score).abs() <= rule.score.into()
                })
        });
        is_drawn.then_some((None, Reason::AgreedDraw))
    }
}

/// A forced result lies beyond every threshold.
fn value(score: Score) -> i64 {
    match score {
        Score::Eval(value) => value.into(),
        Score::Win(_) => i64::MAX,
        Score::Loss(_) => -i64::MAX,
    }
}

fn numbers(text: &str) -> Vec<Option<u32>> {
    text.split(',')
        .map(|number| number.trim().parse().ok())
        .collect()
}

impl FromStr for Resign {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [Some(score @ 1..), Some(moves @ 1..)] => Ok(Self { score, moves }),
            _ => Err("expected a score and a number of moves, both above 0, such as 800,3"),
        }
    }
}

impl FromStr for Draw {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (score, moves, stones) = match numbers(text)[..] {
            [Some(score), Some(moves @ 1..)] => (score, moves, 0),
            [Some(score), Some(moves @ 1..), Some(stones)] => (score, moves, stones),
            _ => {
                return Err(
                    "expected a score from 0, a number of moves above 0 and perhaps one of stones, such as 20,5,60",
                );
            }
        };
        Ok(Self {
            score,
            moves,
            stones,
        })
    }
}

/// As flags, so that it can be typed again.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flags = [
            self.end_proved.then(|| "--end-proved".into()),
            self.resign
                .map(|rule| format!("--resign {},{}", rule.score, rule.moves)),
            self.draw
                .map(|rule| format!("--draw {},{},{}", rule.score, rule.moves, rule.stones)),
        ];
        f.write_str(&flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Color::{Black, White};

    fn scores(json: &str) -> Vec<Option<Score>> {
        serde_json::from_str(&format!("[{json}]")).unwrap()
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let rules = Adjudication {
            end_proved: true,
            resign: "500,2".parse().ok(),
            draw: "10,2,6".parse().ok(),
        };
        let resigned = |winner| Some((Some(winner), Reason::Resignation));
        let proved = |winner| Some((Some(winner), Reason::ProvedWin));
        for (game, expected) in [
            ("500,-500,600,-700", resigned(Black)),
            ("0,500,-500,600,-700", resigned(White)),
            (r#"500,-500,{"win":9},-700"#, resigned(Black)),
            ("500,-499,600,-700", None),
            ("500,500,600,700", None),
            ("500,null,600,-700", None),
            ("500,-500,600", None),
            (r#"{"win":5},{"loss":4}"#, proved(Black)),
            (r#"{"loss":6},{"win":5}"#, proved(White)),
            (r#"{"win":5},{"win":3}"#, None),
            (r#"{"win":5},-9000"#, None),
            ("99,99,10,-10,0,3", Some((None, Reason::AgreedDraw))),
            ("99,99,10,-11,0,3", None),
            ("0,0,0,0,0", None),
            (r#"0,0,0,0,0,{"win":0}"#, None),
            ("0,0,0,0,0,-2147483648", None),
        ] {
            let game = scores(game);
            assert_eq!(rules.verdict(&game, 0, 225), expected, "{game:?}");
            assert_eq!(Adjudication::default().verdict(&game, 0, 225), None);
        }
    }

    #[test]
    fn a_proof_counts_only_after_the_opening_and_within_the_move_limit() {
        let rules = Adjudication {
            end_proved: true,
            ..Adjudication::default()
        };
        // The five would be the seventh stone.
        let game = scores(r#"0,0,{"win":5},{"loss":4}"#);
        assert!(rules.verdict(&game, 2, 7).is_some());
        assert_eq!(rules.verdict(&game, 2, 6), None);
        assert_eq!(rules.verdict(&game, 3, 7), None);
    }
}
