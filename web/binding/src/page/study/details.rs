//! The players, the event and the result, for editing.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{RESULTS, result_text};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Details {
    black: String,
    white: String,
    event: String,
    date: String,
    result: String,
}

impl From<amoba_study::Details> for Details {
    fn from(details: amoba_study::Details) -> Details {
        let [black, white] = details.names;
        Details {
            black,
            white,
            event: details.event,
            date: details.date,
            result: result_text(details.outcome),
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
