//! What a book says: of a position's moves, and of the openings under an opening rule.

use std::cmp::Reverse;
use std::fmt;

use amoba::internal::Database;
use amoba::internal::label::{self, Standing};
use amoba::opening::OpeningRule;
use amoba::{Point, Position, Score};
use anyhow::Result;

use super::fifths::{self, Ladder, RANKED, Terms};
use super::value::Value;
use super::{Due, Stage, is_searched, swap2};
use crate::after;
use crate::symmetry::Twins;

const PLAYABLE: i32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub point: Point,
    /// For the side that makes it. A win or a loss is a proof.
    pub score: Option<Score>,
    pub depth: i16,
    /// The user's own, such as `!` or `x`.
    pub label: Option<char>,
}

impl BookMove {
    pub fn standing(&self) -> Standing {
        label::standing(self.label.map_or(0, |it| it as u8))
    }

    pub fn is_blocked(&self) -> bool {
        self.standing() == Standing::Blocked
    }
}

/// As `54%`, `wins`, `54% !` or nothing.
impl fmt::Display for BookMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.score.map(score_text), self.label.map(String::from)];
        f.pad(&Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }
}

/// A fourth move under an opening rule.
#[derive(Clone, Debug)]
pub struct Fourth {
    pub point: Point,
    /// Up to ten different offers, best first.
    pub fifths: Vec<BookMove>,
    /// How many fifths would be offered. The worst of them is played.
    pub rank: usize,
    /// Black's, with that fifth. It is always an estimate, as some move may be missing.
    pub score: Score,
    /// Whether it is within about 10 percentage points of the best fourth.
    pub is_playable: bool,
}

/// Best first, and each in one of its mirror images.
pub fn moves(database: &Database, position: &Position) -> Vec<BookMove> {
    let twins = Twins::of(position);
    let mut moves: Vec<_> = (database.legal_children(position).into_iter())
        .filter(|&(point, _)| twins.usual(point) == point)
        .map(|(point, record)| (point, record.verdict()))
        .map(|(point, verdict)| BookMove {
            point,
            score: verdict.move_score(),
            depth: verdict.depth.saturating_add(1),
            label: verdict.shown_label(),
        })
        .collect();
    moves.sort_by_key(|it| Reverse((it.score, it.depth)));
    moves
}

/// The best move, the best reply, and so on while the book has values.
pub fn main_line(database: &Database, position: &Position, most: usize) -> Vec<Point> {
    let (mut position, mut line) = (position.clone(), Vec::new());
    while line.len() < most
        && position.outcome().is_none()
        && let Some(best) = moves(database, &position)
            .into_iter()
            .min_by_key(BookMove::standing)
        && best.score.is_some()
        && !best.is_blocked()
    {
        line.push(best.point);
        position = after(&position, best.point);
    }
    line
}

/// The best different offers after four stones, in the order in which the engine takes them.
pub fn ranked_fifths(database: &Database, position: &Position) -> Vec<BookMove> {
    let mut all = moves(database, position);
    all.retain(|it| it.score.is_some());
    let worth = |it: &BookMove| (it.standing(), it.score);
    let mut ranked = fifths::rank(all, worth, |it| fifths::offer_of(position, it.point));
    ranked.truncate(RANKED);
    ranked
}

/// The fourths after three stones whose fifths have been searched, best first for whoever lays them.
pub fn fourths(database: &Database, rule: OpeningRule, position: &Position) -> Result<Vec<Fourth>> {
    let terms = Terms::of(rule, position)?;
    let with_ladder = |fourth: BookMove| {
        let next = after(position, fourth.point);
        let note = database.get(&next)?.note()?;
        let ranked = ranked_fifths(database, &next);
        let rung = |it: &BookMove| {
            let value = Value::of(database.get(&after(&next, it.point))?.verdict())?;
            (!it.is_blocked()).then(|| value.of_move().bounded())
        };
        let ladder = fifths::ladder(&Vec::from_iter(ranked.iter().filter_map(rung)), note.rest);
        Some((fourth, ranked, ladder))
    };
    let mut counted = moves(database, position);
    counted.retain(|it| terms.allows_fourth(position, it.point));
    let mut known = Vec::from_iter(counted.iter().copied().filter_map(with_ladder));
    label::narrow(&mut counted, BookMove::standing);
    // Until a forced fourth has been searched, the open ones decide the number of offers.
    let mut deciding = Vec::from_iter(&known);
    label::narrow(&mut deciding, |it| it.0.standing());
    let (number, least) = terms.best(&Vec::from_iter(deciding.iter().map(|it| it.2)));
    known.sort_by_key(|(own, _, ladder)| (own.standing(), terms.weigh(ladder, number).1));
    let fourth = |(own, fifths, ladder): (BookMove, _, Ladder)| {
        let (rank, badness) = terms.weigh(&ladder, number);
        let points = ladder[rank - 1] as i16;
        let score = Value { points, depth: 1 }.score();
        Fourth {
            point: own.point,
            fifths,
            rank,
            score,
            is_playable: counted.contains(&own) && least.is_some_and(|it| badness - it <= PLAYABLE),
        }
    };
    Ok(known.into_iter().map(fourth).collect())
}

/// The moves that an opening rule allows, best first under that rule, and how many of them a player
/// lays. That is none of the first three stones, since either colour may follow them.
pub fn ruled_moves(
    database: &Database,
    rule: OpeningRule,
    position: &Position,
) -> Result<(Vec<BookMove>, usize)> {
    let mut all = moves(database, position);
    Ok(match Stage::of(Some(rule), position) {
        Stage::Levelling => {
            all.retain(|it| !it.is_blocked());
            all.retain(|it| !level_openings(database, &after(position, it.point)).is_empty());
            (all, 0)
        }
        Stage::Free => (all, 1),
        Stage::Ruled(_, Due::FirstThree) => {
            all.retain(|it| fifths::ruled_openings(rule, &after(position, it.point)).is_ok());
            (all, 0)
        }
        Stage::Ruled(_, Due::Fourth) => {
            let ruled = |fourth: Fourth| {
                let own = all.iter().find(|it| it.point == fourth.point)?;
                // What loses to the best fifth may hold against the one that is played.
                let score = match fourth.score {
                    Score::Eval(black) => Some(Score::Eval(-black)),
                    _ => None,
                };
                Some(BookMove { score, ..*own })
            };
            let fourths = fourths(database, rule, position)?.into_iter();
            let listed = Vec::from_iter(fourths.filter_map(ruled));
            // A forced fourth is laid even if its fifths have not been searched.
            let terms = Terms::of(rule, position)?;
            all.retain(|it| it.standing() == Standing::Forced);
            all.retain(|it| terms.allows_fourth(position, it.point));
            all.retain(|it| !is_searched(database, &after(position, it.point)));
            ([all, listed].concat(), 1)
        }
        Stage::Ruled(_, Due::Fifths) => {
            let mut before = position.clone();
            let played = before.undo().map(|it| Twins::of(&before).usual(it));
            let mut fourths = fourths(database, rule, &before)?.into_iter();
            match fourths.find(|it| Some(it.point) == played) {
                Some(fourth) => (ranked_fifths(database, position), fourth.rank),
                None => (Vec::new(), 0),
            }
        }
    })
}

/// The searched openings of three stones that are level, with White's score, the most level first.
pub fn level_openings(database: &Database, from: &Position) -> Vec<(Position, Score)> {
    let mut openings = swap2::openings(database, from);
    openings.retain(|(it, _)| database.get(it).is_some_and(|it| it.is_level_opening()));
    openings.sort_by_key(|(_, value)| value.points.abs());
    let scored = openings.into_iter().map(|(it, value)| (it, value.score()));
    scored.collect()
}

/// `54%`, or for a proof `wins` or `loses`.
pub fn score_text(score: Score) -> String {
    match score {
        Score::Win(_) => "wins".into(),
        Score::Loss(_) => "loses".into(),
        Score::Eval(_) => amoba_study::notation::chance(score),
    }
}
