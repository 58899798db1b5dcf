//! Game files of every format, to and from the SGF that the page reads and writes.

use std::path::Path;

use amoba::Color;
use amoba::internal::Symmetry;
use amoba_openings::svg::turned_diagram;
use amoba_records::{Encoding, Format, Notice, Record, sgf};
use amoba_study::review::Review;
use anyhow::Context;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::open_sgf;

const MOST_LISTED: usize = 100;
const MOST_ODD_NAMED: usize = 3;

#[wasm_bindgen(typescript_custom_section)]
const NOTICE: &str = r#"
export type Notice = { kind: "guessedEncoding" | "damagedText" | "openEnd" | "otherGame"; encoding?: string; english: string };
"#;

#[derive(Serialize, Tsify)]
pub struct Notices(#[tsify(type = "Notice[]")] Vec<Worded>);

#[derive(Serialize)]
struct Worded {
    english: String,
    #[serde(flatten)]
    notice: Notice,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// The first of the `matches`.
    games: Vec<GameSummary>,
    matches: usize,
    /// The first of the games that cannot be read.
    odd: Vec<usize>,
    odd_count: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    index: usize,
    names: [String; 2],
    event: String,
    moves: usize,
    is_odd: bool,
}

/// The index of each game that a player has played, and with which stones.
#[derive(Serialize, Tsify)]
pub struct Appearances(Vec<(usize, Vec<Color>)>);

/// A game that can be reviewed.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// What its review is stored under.
    key: String,
    names: [String; 2],
    states_rule: bool,
}

#[wasm_bindgen]
pub struct Collection(amoba_records::Collection);

#[wasm_bindgen]
impl Collection {
    /// Pasted text has no name. An `encoding` overrules the guess.
    pub fn parse(bytes: &[u8], name: &str, encoding: Option<String>) -> Fallible<Collection> {
        let encoding = encoding.map(|name| name.parse()).transpose()?;
        Ok(Collection(amoba_records::open(
            bytes,
            Path::new(name),
            encoding,
        )?))
    }

    pub fn count(&self) -> usize {
        self.0.games.len()
    }

    pub fn list(&self, player: &str) -> Fallible<Ts<Listing>> {
        let is_wanted = |record: &Record| record.has_player(player);
        let mut matches = (self.0.games.iter().enumerate()).filter(|(_, record)| is_wanted(record));
        let summary = |(index, record): (usize, &Record)| GameSummary {
            index,
            names: Color::BOTH.map(|side| record.player(side)),
            event: record.occasion(),
            moves: record.moves().count(),
            is_odd: record.damage().is_some(),
        };
        let games: Vec<_> = matches.by_ref().take(MOST_LISTED).map(summary).collect();
        let matches = games.len() + matches.count();
        let mut odd: Vec<_> = (0..self.count())
            .filter(|&it| self.0.games[it].damage().is_some())
            .collect();
        let odd_count = odd.len();
        odd.truncate(MOST_ODD_NAMED);
        Ok(Listing {
            games,
            matches,
            odd,
            odd_count,
        }
        .into_ts()?)
    }

    /// With no `player`, both sides of every game.
    pub fn appearances(&self, player: &str) -> Fallible<Ts<Appearances>> {
        let all = (self.0.games.iter().map(|it| it.sides_of(player))).enumerate();
        Ok(Appearances(all.filter(|it| !it.1.is_empty()).collect()).into_ts()?)
    }

    /// About the file, and about this game of it. The page tells of a guessed rule, as it makes the guess.
    pub fn notices(&self, index: Option<usize>) -> Fallible<Ts<Notices>> {
        let mut notices = self.0.notices.clone();
        if let Some(game) = index.and_then(|it| self.0.games.get(it)) {
            notices.extend(game.notices());
        }
        // Those that stay are the ones that `NOTICE` declares. A test compares.
        notices.retain(|it| !matches!(it, Notice::NoRule | Notice::OddGame { .. }));
        let worded = |notice: Notice| Worded {
            english: notice.to_string(),
            notice,
        };
        Ok(Notices(notices.into_iter().map(worded).collect()).into_ts()?)
    }

    /// It fails for a game that cannot be read.
    pub fn sgf(&self, index: usize) -> Fallible<String> {
        let record = self.0.games.get(index).context("there is no such game")?;
        record.ensure_sound()?;
        Ok(sgf::write(record))
    }
}

/// It fails for a game that cannot be reviewed. The `rule` is for one that states none.
#[wasm_bindgen]
pub fn outline(sgf: &str, rule: &str) -> Fallible<Ts<Outline>> {
    let game = open_sgf(sgf, rule.parse()?)?;
    let outline = Outline {
        key: Review::new(&game, None)?.key(),
        names: game.names(),
        states_rule: game.record().rule().is_some(),
    };
    Ok(outline.into_ts()?)
}

#[wasm_bindgen]
pub fn encodings() -> Vec<String> {
    Encoding::USUAL.map(String::from).into()
}

/// The bytes of a file with this name.
#[wasm_bindgen]
pub fn convert(text: &str, name: &str) -> Fallible<Vec<u8>> {
    Ok(Format::of(Path::new(name))?.write(&sgf::parse(text)?)?)
}

/// The position of one of the site's links, in SVG. `turn` is the number of a `Symmetry`.
#[wasm_bindgen]
pub fn diagram(link: &str, turn: u8) -> Fallible<String> {
    let record = amoba_records::parse_own_link(link)?;
    Ok(turned_diagram(&record, record.end(), Symmetry(turn))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_told_every_kind_of_notice_that_it_gets() {
        let encoding: Encoding = Encoding::USUAL[0].parse().unwrap();
        let notices = [
            Notice::GuessedEncoding { encoding },
            Notice::DamagedText { encoding },
            Notice::OpenEnd,
            Notice::OtherGame,
        ];
        // This names every kind, so that a new one does not compile until it is dealt with here.
        let kinds = notices.map(|notice| match notice {
            Notice::GuessedEncoding { .. }
            | Notice::DamagedText { .. }
            | Notice::OpenEnd
            | Notice::OtherGame => serde_json::to_value(notice).unwrap()["kind"].to_string(),
            Notice::NoRule | Notice::OddGame { .. } => unreachable!("the page does not get it"),
        });
        let line = format!("export type Notice = {{ kind: {};", kinds.join(" | "));
        assert!(include_str!("files.rs").contains(&line), "{line}");
    }
}
