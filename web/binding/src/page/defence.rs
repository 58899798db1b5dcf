//! A sitting in which the user tries defences against a proof.

use amoba_study::defence::Defence;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;

#[wasm_bindgen(js_name = defenceAfter)]
pub fn defence_after(played: usize, bounds: &[usize]) -> Fallible<Ts<Defence>> {
    Ok(Defence::after(played, bounds).into_ts()?)
}
