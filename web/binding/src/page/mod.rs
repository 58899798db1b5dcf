//! What the page holds: a game in play, a puzzle and an analysis. None of it needs the net.

mod board;
mod course;
mod friend;
mod ratings;
mod study;
mod survey;
mod table;
mod trainer;
mod tree;
mod turn;

use amoba::opening::OpeningRule;
use amoba::{Color, Rule, Size};
use amoba_study::notation;
use amoba_study::puzzles::{FORGETTING_MINUTES, Grade, Kind};
use amoba_study::review::{
    Cause, INACCURATE_POINTS, Label, Mistake, QUICK_PLIES, Retry, SHOWN_OPENINGS,
};
use amoba_study::sweep::Aim;
use amoba_study::table::{LEAST_RATED_SIDE, Level, PERSON, PROOFS, TimeControl, engine_name};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Candidate, Position, Score};
pub use course::Course;
pub use friend::Friend;
pub use ratings::Ratings;
pub use study::{Defence, Study, Walk};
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

#[wasm_bindgen(js_name = trimLink)]
pub fn trim_link(link: &str) -> String {
    amoba_records::trim_link(link).into()
}

#[wasm_bindgen(js_name = isOwnLink)]
pub fn is_own_link(text: &str) -> bool {
    amoba_records::is_own_link(text)
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Candidates(Vec<Candidate>);

/// Those that meet the aim best come first.
#[wasm_bindgen]
pub fn ranked(lines: Ts<Candidates>, aim: Ts<Aim>) -> Fallible<Ts<Candidates>> {
    let (mut lines, aim) = (lines.to_rust()?, aim.to_rust()?);
    lines.0.sort_by_key(|it| aim.rank(it.line.score.into()));
    Ok(lines.into_ts()?)
}

#[wasm_bindgen]
pub fn settles(aim: Ts<Aim>, first: Ts<Score>, has_blocked: bool) -> Fallible<bool> {
    Ok(aim.to_rust()?.settles(first.to_rust()?.into(), has_blocked))
}

#[wasm_bindgen(js_name = revealedRetry)]
pub fn revealed_retry(retry: Ts<Retry>) -> Fallible<Option<Ts<Retry>>> {
    let revealed = retry.to_rust()?.revealed();
    Ok(revealed.map(|it| it.into_ts()).transpose()?)
}

#[wasm_bindgen(js_name = judgedRetry)]
pub fn judged_retry(retry: Ts<Retry>, holds: Option<bool>) -> Fallible<Ts<Retry>> {
    Ok(retry.to_rust()?.judged(holds).into_ts()?)
}

/// What the page may offer, and the English that it shares with the terminal.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    sides: Vec<u8>,
    usual_side: u8,
    least_rated_side: u8,
    empty_board: Position,
    colors: Vec<(Color, &'static str)>,
    rules: Vec<(Rule, &'static str)>,
    rule_notes: Vec<(Rule, String)>,
    forgetting_minutes: u64,
    openings: Vec<(OpeningRule, &'static str)>,
    /// Each with its name and its rating, the weakest first.
    levels: Vec<(Level, &'static str, u16)>,
    #[tsify(type = "[LevelName, string][]")]
    named_levels: Vec<(Level, &'static str)>,
    proofs: &'static str,
    /// The names in a game that was played here, with no level for a person.
    players: Vec<(String, Option<Level>)>,
    time_controls: Vec<TimeControl>,
    kinds: Vec<(Kind, &'static str)>,
    grades: Vec<(Grade, &'static str)>,
    labels: Vec<(Label, &'static str)>,
    mistakes: Vec<(Mistake, &'static str)>,
    reasons: Vec<(Cause, &'static str)>,
    inaccurate_points: u8,
    quick_moves: usize,
    shown_openings: usize,
    most_mib: u64,
}

fn each_with<T: Copy, Text>(all: &[T], text: fn(T) -> Text) -> Vec<(T, Text)> {
    all.iter().map(|&it| (it, text(it))).collect()
}

#[wasm_bindgen]
pub fn facts() -> Fallible<Ts<Facts>> {
    let engines = Level::ALL.map(|it| (engine_name(it), Some(it)));
    let named = Level::ALL.into_iter().filter(|it| !it.is_step());
    let facts = Facts {
        sides: (Size::MIN_SIDE..=Size::MAX_SIDE).collect(),
        usual_side: Size::default().width(),
        least_rated_side: LEAST_RATED_SIDE,
        empty_board: (&amoba::Position::new(Rule::default(), Size::default())).into(),
        colors: each_with(&Color::BOTH, notation::color_name),
        rules: each_with(Rule::ALL, notation::rule_name),
        rule_notes: each_with(Rule::ALL, notation::rule_note),
        forgetting_minutes: FORGETTING_MINUTES,
        openings: each_with(OpeningRule::ALL, notation::opening_rule_name),
        levels: Level::ALL.map(|it| (it, it.name(), it.rating())).into(),
        named_levels: named.map(|it| (it, it.name())).collect(),
        proofs: PROOFS,
        players: engines.into_iter().chain([(PERSON.into(), None)]).collect(),
        time_controls: TimeControl::usual().into(),
        kinds: each_with(&Kind::ALL, Kind::name),
        grades: each_with(Grade::ALL, Grade::name),
        labels: each_with(Label::ALL, Label::name),
        mistakes: each_with(&Mistake::all(), Mistake::name),
        reasons: each_with(Cause::ALL, Cause::sentence),
        inaccurate_points: INACCURATE_POINTS,
        quick_moves: notation::own_moves(QUICK_PLIES as usize),
        shown_openings: SHOWN_OPENINGS,
        most_mib: amoba::internal::file::MAX_RECORD_MIB,
    };
    Ok(facts.into_ts()?)
}
