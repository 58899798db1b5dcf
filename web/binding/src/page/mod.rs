//! What the page holds: a game in play, a puzzle and an analysis. None of it needs the net.

mod board;
mod course;
mod defence;
mod friend;
mod ratings;
mod study;
mod survey;
mod table;
mod trainer;
mod tree;
mod turn;

use amoba::{Rule, Size};
use amoba_study::table::{Level, TimeControl};
use amoba_study::{notation, sweep};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Aim, Candidate, Score, Word};
pub use course::Course;
pub use friend::Friend;
pub use ratings::Ratings;
pub use study::Study;
pub use survey::Survey;
pub use table::Table;
pub use trainer::Trainer;

/// From 0 to 1.
#[wasm_bindgen(js_name = winRate)]
pub fn win_rate(score: Ts<Score>) -> Fallible<f64> {
    Ok(amoba::Score::from(score.to_rust()?).win_rate())
}

/// As a percentage. Only a proof gets 0% or 100%.
#[wasm_bindgen]
pub fn chance(score: Ts<Score>) -> Fallible<String> {
    Ok(notation::chance(score.to_rust()?.into()))
}

/// The winner's moves, of a win in so many plies.
#[wasm_bindgen(js_name = ownMoves)]
pub fn own_moves(plies: usize) -> usize {
    notation::own_moves(plies)
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Candidates(Vec<Candidate>);

/// Those that meet the aim best come first.
#[wasm_bindgen]
pub fn ranked(lines: Ts<Candidates>, aim: Ts<Aim>) -> Fallible<Ts<Candidates>> {
    let (mut lines, aim) = (lines.to_rust()?, sweep::Aim::from(aim.to_rust()?));
    lines.0.sort_by_key(|it| aim.rank(it.line.score.into()));
    Ok(lines.into_ts()?)
}

#[wasm_bindgen]
pub fn settles(aim: Ts<Aim>, first: Ts<Score>, has_blocked: bool) -> Fallible<bool> {
    Ok(sweep::Aim::from(aim.to_rust()?).settles(first.to_rust()?.into(), has_blocked))
}

/// What the page may offer.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    sides: Vec<u8>,
    /// Each with its English name.
    rules: Vec<(Word<Rule>, String)>,
    /// Each with its rating, the weakest first.
    levels: Vec<(Level, u16)>,
    time_controls: Vec<TimeControl>,
    most_mib: u64,
}

#[wasm_bindgen]
pub fn facts() -> Fallible<Ts<Facts>> {
    let named = |&rule| (Word(rule), notation::rule_name(rule).into());
    let facts = Facts {
        sides: (Size::MIN_SIDE..=Size::MAX_SIDE).collect(),
        rules: Rule::ALL.iter().map(named).collect(),
        levels: Level::ALL.map(|level| (level, level.rating())).into(),
        time_controls: TimeControl::usual().into(),
        most_mib: amoba::internal::file::MAX_RECORD_MIB,
    };
    Ok(facts.into_ts()?)
}
