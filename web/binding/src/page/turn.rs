//! A board that is drawn turned. A `turn` is the number of the engine's `Symmetry`.

use amoba::internal::Symmetry;
use amoba::{Point, Size};
use amoba_study::symmetry;
use wasm_bindgen::prelude::*;

use crate::Fallible;

#[wasm_bindgen]
pub fn mirrored(turn: u8) -> u8 {
    symmetry::mirrored(Symmetry(turn)).0
}

#[wasm_bindgen]
pub fn turned(turn: u8, width: u8, height: u8) -> Fallible<u8> {
    Ok(symmetry::turned(Symmetry(turn), Size::new(width, height)?).0)
}

/// The turn that undoes this one.
#[wasm_bindgen(js_name = turnBack)]
pub fn turn_back(turn: u8) -> u8 {
    Symmetry(turn).inverse().0
}

#[wasm_bindgen(js_name = imageOf)]
pub fn image_of(point: &str, turn: u8, width: u8, height: u8) -> Fallible<String> {
    let (point, size): (Point, _) = (point.parse()?, Size::new(width, height)?);
    Ok(Symmetry(turn).apply(point, size).to_string())
}
