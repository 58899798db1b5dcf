//! The game itself: rules, positions, and the fast board that the searches play on.

mod board;
mod cell;
mod color;
mod foul;
mod grid;
mod line;
mod line_key;
#[cfg(feature = "serde")]
mod names;
pub mod opening;
mod outcome;
mod pattern;
mod point;
mod position;
#[cfg(test)]
pub(crate) mod reference;
mod rule;
mod star;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;

pub use board::Board;
pub use cell::{Cell, CellSet, DIRECTIONS};
pub use color::Color;
pub use line::Line;
pub use line_key::{HALVES, LineKey, Spot};
pub use opening::{ALL_STONES, FIRST_STONES, images_of_offer};
pub use outcome::Outcome;
pub use pattern::{Pattern, Threat};
pub use point::{Point, Size, column_letter, parse_moves};
pub use position::{
    Position, after, free_points, is_in_turn, is_same_game, moves_of, stones_by_color,
};
pub use rule::Rule;
pub use star::{INNER_STAR, STAR, Star, for_star};
pub use symmetry::Symmetry;
