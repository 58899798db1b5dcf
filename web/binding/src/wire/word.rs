//! Values that travel as their names.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use wasm_bindgen::prelude::*;

// These types have their names from `Display`, where no macro can find them. A test compares.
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
export type Answer<_Point> = unknown;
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

#[cfg(test)]
mod tests {
    use amoba::Rule;
    use amoba::opening::OpeningRule;
    use amoba_study::table::Level;

    use super::*;

    fn assert_declared(name: &str, values: impl IntoIterator<Item = impl Display>) {
        let quoted = Vec::from_iter(values.into_iter().map(|it| format!("\"{it}\"")));
        let line = format!("export type {name} = {};", quoted.join(" | "));
        assert!(include_str!("word.rs").contains(&line), "{line}");
    }

    #[test]
    fn the_page_is_told_every_name() {
        assert_declared("Rule", Rule::ALL);
        assert_declared("OpeningRule", OpeningRule::ALL);
        let named = Level::ALL.into_iter().filter(|it| !it.is_step());
        assert_declared("LevelName", named.map(Level::id));
    }
}
