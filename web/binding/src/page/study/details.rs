//! The players, the event and the result, for editing.

use amoba_records::Outcome;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;

const RESULTS: [(Outcome, &str); 3] = [
    (Outcome::BlackWins, "1–0"),
    (Outcome::WhiteWins, "0–1"),
    (Outcome::Draw, "½–½"),
];

#[derive(Serialize, Deserialize, Tsify)]
pub struct Details {
    black: String,
    white: String,
    event: String,
    date: String,
    #[tsify(type = r#""" | "1–0" | "0–1" | "½–½""#)]
    result: String,
}

impl From<amoba_study::Details> for Details {
    fn from(details: amoba_study::Details) -> Details {
        let [black, white] = details.names;
        let result = RESULTS.iter().find(|it| Some(it.0) == details.outcome);
        Details {
            black,
            white,
            event: details.event,
            date: details.date,
            result: result.map_or("", |it| it.1).into(),
        }
    }
}

#[wasm_bindgen]
impl Study {
    #[wasm_bindgen(js_name = setDetails)]
    pub fn set_details(&mut self, details: Ts<Details>) -> Fallible<()> {
        let details = details.to_rust()?;
        self.game.set_details(&amoba_study::Details {
            outcome: RESULTS
                .iter()
                .find(|it| it.1 == details.result)
                .map(|it| it.0),
            names: [details.black, details.white],
            event: details.event,
            date: details.date,
        });
        Ok(())
    }
}
