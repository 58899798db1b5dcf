//! Values that travel as their names.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const NAMES: &str = r#"
export type Word<T> = T;
/** As in "h8". */
export type Point = string;
/** A point, a number of offers, "swap", "stay" or "other". */
export type Action = string;
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
export type OpeningRule = "swap2" | "rif" | "yamaguchi" | "soosorv-8" | "taraguchi-10";
export type LevelName = "beginner" | "casual" | "club" | "expert" | "master" | "oracle";
export type Level = `${LevelName}${number | ""}`;
export type ShippedProof = "freestyle15" | "standard15";
export type ShippedBook = "swap2" | "renju";
export type Human = "black" | "white" | "both";
export type Idea = "five" | "block" | "defend" | "openFour" | "doubleFour" | "trap" | "fourThree" | "four" | "doubleThree" | "three" | "quiet" | "develop";
export type ShapeKind = "openThree" | "four" | "openFour" | "five";
export type Grade = "starter" | "easy" | "medium" | "hard" | "expert";
/** Times are in milliseconds. */
export interface TimeControl { base: number; increment: number }
export type Answer<_Point> = unknown;
export type Kind = "fours" | "threats" | "defence";
"#;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word<T>(pub T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Word<T>, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Word).map_err(de::Error::custom)
    }
}

pub fn words<T: Copy>(values: &[T]) -> Vec<Word<T>> {
    values.iter().copied().map(Word).collect()
}

pub fn plain<T: Copy>(words: &[Word<T>]) -> Vec<T> {
    words.iter().map(|word| word.0).collect()
}
