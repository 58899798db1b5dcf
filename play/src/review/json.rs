//! Reviews for scripts.

use amoba::{Color, Rule, Score};
use amoba_study::notation::{move_name, pos_string};
use amoba_study::review::{self, Cause, Digest, Mistake, Review, Tally};
use anyhow::Result;
use serde::Serialize;

use super::many::Entry;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Report {
    games: Vec<Game>,
    colors: Vec<Group>,
    openings: Vec<Group>,
    mistakes: Vec<Count>,
    skipped: Vec<String>,
}

#[derive(Serialize)]
pub struct Game {
    file: String,
    game: usize,
    black: String,
    white: String,
    rule: Rule,
    size: String,
    opening: String,
    sides: Vec<Group>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
struct Group {
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<String>,
    color: Color,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct Count {
    kind: Mistake,
    count: usize,
}

#[derive(Serialize)]
struct Remark {
    number: usize,
    color: Color,
    kind: Mistake,
    turning_point: bool,
    played: Move,
    better: Move,
    reason: Option<Reason>,
    text: String,
}

#[derive(Serialize)]
struct Move {
    line: String,
    chance: f64,
    proved: bool,
}

#[derive(Serialize)]
struct Reason {
    cause: Cause,
    stones: String,
    line: String,
}

impl Game {
    pub fn new(
        entry: &Entry,
        review: &Review,
        remarks: &[review::Remark],
        opening: String,
    ) -> Game {
        let ([black, white], position) = (review.game().names(), review.game().position());
        let side = |&side: &Color| Group::new(None, side, review.tally(side));
        Game {
            file: entry.file.display().to_string(),
            game: entry.number,
            black,
            white,
            rule: position.rule(),
            size: position.size().to_string(),
            opening,
            sides: entry.sides.iter().map(side).collect(),
            remarks: remarks.iter().map(Remark::new).collect(),
        }
    }
}

impl Group {
    fn new(opening: Option<&str>, side: Color, tally: Tally) -> Group {
        Group {
            opening: opening.map(String::from),
            color: side,
            tally,
        }
    }
}

impl Remark {
    fn new(remark: &review::Remark) -> Remark {
        Remark {
            number: remark.number,
            color: remark.side,
            kind: remark.kind(),
            turning_point: remark.is_turning_point,
            played: Move::new(move_name(remark.played), remark.score),
            better: Move::new(pos_string(&remark.better.moves), remark.better.score),
            reason: remark.reason.as_ref().map(|reason| Reason {
                cause: reason.cause,
                stones: pos_string(&reason.stones),
                line: pos_string(&reason.line),
            }),
            text: remark.describe(),
        }
    }
}

impl Move {
    fn new(line: String, score: Score) -> Move {
        Move {
            line,
            chance: (score.win_rate() * 1e3).round() / 1e3,
            proved: !matches!(score, Score::Eval(_)),
        }
    }
}

pub fn write(games: Vec<Game>, digest: &Digest, skipped: Vec<String>) -> Result<String> {
    let (colors, openings) = (digest.colors().into_iter(), digest.openings().into_iter());
    let mistakes = digest.mistakes().into_iter();
    let report = Report {
        games,
        colors: (colors.map(|(side, tally)| Group::new(None, side, tally))).collect(),
        openings: (openings.map(|(name, side, tally)| Group::new(Some(name), side, tally)))
            .collect(),
        mistakes: mistakes
            .map(|(kind, count)| Count { kind, count })
            .collect(),
        skipped,
    };
    amoba_study::json::write(&report, VERSION)
}
