//! What the page holds: a game in play, a puzzle and an analysis. None of it needs the net.

mod board;
mod study;
mod table;
mod trainer;
mod tree;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::Score;
pub use study::Study;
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
    Ok(amoba_study::notation::chance(score.to_rust()?.into()))
}

/// The sides that a board may have.
#[wasm_bindgen]
pub fn sides() -> Vec<u8> {
    (amoba::Size::MIN_SIDE..=amoba::Size::MAX_SIDE).collect()
}
