//! Game files of every format, to and from the SGF that the page reads and writes.

use std::path::Path;

use amoba_records::{Format, Info, Record, Side, sgf};
use anyhow::{Context, anyhow};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;

const MOST_LISTED: usize = 100;

#[derive(Serialize, Tsify)]
pub struct Listing {
    /// The first of the `matches`.
    games: Vec<GameSummary>,
    matches: usize,
}

#[derive(Serialize, Tsify)]
pub struct GameSummary {
    index: usize,
    names: [String; 2],
    event: String,
    moves: usize,
}

#[wasm_bindgen]
pub struct Collection(Vec<Record>);

#[wasm_bindgen]
impl Collection {
    /// Pasted text has no name.
    pub fn parse(bytes: &[u8], name: &str) -> Fallible<Collection> {
        Ok(Collection(amoba_records::parse(bytes, Path::new(name))?))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn list(&self, player: &str) -> Fallible<Ts<Listing>> {
        let is_wanted = |record: &Record| player.trim().is_empty() || record.has_player(player);
        let mut matches = (self.0.iter().enumerate()).filter(|(_, record)| is_wanted(record));
        let summary = |(index, record): (usize, &Record)| GameSummary {
            index,
            names: Side::BOTH.map(|side| record.player(side)),
            event: [Info::Event, Info::Date]
                .map(|it| record.info(it))
                .join(" "),
            moves: record.moves().count(),
        };
        let games: Vec<_> = matches.by_ref().take(MOST_LISTED).map(summary).collect();
        let matches = games.len() + matches.count();
        Ok(Listing { games, matches }.into_ts()?)
    }

    pub fn sgf(&self, index: usize) -> Fallible<String> {
        let record = self.0.get(index).context("there is no such game")?;
        if let Some(damage) = record.damage() {
            return Err(anyhow!("{damage}").into());
        }
        Ok(sgf::write(record))
    }
}

/// The bytes of a file with this name.
#[wasm_bindgen]
pub fn convert(text: &str, name: &str) -> Fallible<Vec<u8>> {
    Ok(Format::of(Path::new(name))?.write(&sgf::parse(text)?)?)
}
