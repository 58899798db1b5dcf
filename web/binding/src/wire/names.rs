//! Values that travel as their names.

use anyhow::Result;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

// These types are declared in crates that know nothing of TypeScript. A test compares.
#[wasm_bindgen(typescript_custom_section)]
const NAMES: &str = r#"
/** As in "h8". */
export type Point = string;
/** A point, a number of offers, "swap", "stay" or "other". */
export type Action = string;
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
export type OpeningRule = "swap2" | "rif" | "yamaguchi" | "soosorv-8" | "taraguchi-10";
export type LevelName = "beginner" | "casual" | "club" | "expert" | "master" | "oracle";
export type Level = `${LevelName}${number | ""}`;
export type Color = "black" | "white";
export type GameResult = Color | "draw";
export type Wdl = { wins: number; draws: number; losses: number };
"#;

pub fn named<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(serde_json::from_value(name.into())?)
}

#[cfg(test)]
mod tests {
    use std::fmt::Display;

    use amoba::opening::OpeningRule;
    use amoba::{Color, Rule};
    use amoba_study::table::Level;

    fn assert_declared(name: &str, values: impl IntoIterator<Item = impl Display>) {
        let quoted = Vec::from_iter(values.into_iter().map(|it| format!("\"{it}\"")));
        let line = format!("export type {name} = {};", quoted.join(" | "));
        assert!(include_str!("names.rs").contains(&line), "{line}");
    }

    #[test]
    fn the_page_is_told_every_name() {
        assert_declared("Color", Color::BOTH);
        assert_declared("Rule", Rule::ALL);
        assert_declared("OpeningRule", OpeningRule::ALL);
        let named = Level::ALL.into_iter().filter(|it| !it.is_step());
        assert_declared("LevelName", named.map(Level::id));
    }
}
