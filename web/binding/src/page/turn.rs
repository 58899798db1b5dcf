//! Where points are drawn, on a board that may be turned. A `turn` is the number of the engine's `Symmetry`.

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

/// The point that is drawn in this column and row, counted from the top left.
#[wasm_bindgen(js_name = drawnAt)]
pub fn drawn_at(column: u8, row: u8, turn: u8, width: u8, height: u8) -> Fallible<String> {
    let (seen, size) = (
        Point::new(column, height - 1 - row),
        Size::new(width, height)?,
    );
    Ok(Symmetry(turn).inverse().apply(seen, size).to_string())
}

/// The reverse: a point's column and row. One above the board has a negative row.
#[wasm_bindgen(js_name = placeOf)]
pub fn place_of(point: &str, turn: u8, width: u8, height: u8) -> Fallible<Vec<i32>> {
    let Point { x, y } = Symmetry(turn).apply(point.parse()?, Size::new(width, height)?);
    Ok(vec![x.into(), i32::from(height) - 1 - i32::from(y)])
}
