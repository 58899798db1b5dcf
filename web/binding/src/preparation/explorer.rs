//! The user's books and collections, and what they say of a position.

use amoba::{Color, Point};
use amoba_openings::explorer::{Choice, Scope, Tally};
use amoba_openings::library;
use amoba_records::{Outcome, Wdl, sgf};
use amoba_study::notation::percent;
use anyhow::Context;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Fallible;
use crate::wire::{Position, Score};

const PLAYERS_SHOWN: usize = 5;

#[wasm_bindgen(js_name = isBook)]
pub fn is_book(name: &str) -> bool {
    library::is_book(name.as_ref())
}

#[derive(Deserialize, Tsify)]
pub struct Query {
    position: Position,
    /// Words of a name, or none for all games.
    player: String,
    /// The colour that this player had.
    color: Option<Color>,
}

impl Query {
    fn scope(&self) -> Scope {
        let player = Some(self.player.clone()).filter(|it| !it.trim().is_empty());
        Scope {
            color: self.color.filter(|_| player.is_some()),
            player,
            keeps_to_rule: true,
            ..Scope::default()
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Sources(Vec<SourceView>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SourceView {
    name: String,
    is_book: bool,
    games: usize,
    /// The games that cannot be read.
    odd: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SurveyView {
    reached: TallyView,
    choices: Vec<ChoiceView>,
    /// The first of the players whom the query names, and how many it does.
    named: (Vec<String>, usize),
    /// The files' empty board, if they are all for another than this.
    other_board: Option<Position>,
}

#[derive(Serialize, Tsify)]
pub struct TallyView {
    games: usize,
    /// This and the results are for the side to move.
    score: Option<String>,
    results: Wdl,
}

#[derive(Serialize, Tsify)]
pub struct ChoiceView {
    at: Point,
    value: Option<Score>,
    label: Option<char>,
    played: TallyView,
    transposed: usize,
    players: Vec<(String, usize)>,
}

#[derive(Serialize, Tsify)]
pub struct GameLines(Vec<GameLine>);

#[derive(Serialize, Tsify)]
pub struct GameLine {
    number: usize,
    names: [String; 2],
    #[tsify(type = "GameResult | null")]
    result: Option<Outcome>,
    event: String,
}

impl From<&Tally> for TallyView {
    fn from(tally: &Tally) -> TallyView {
        TallyView {
            games: tally.games.len(),
            score: tally.results.score().map(percent),
            results: tally.results,
        }
    }
}

impl From<&Choice<'_>> for ChoiceView {
    fn from(choice: &Choice) -> ChoiceView {
        let players = choice.players.iter().take(PLAYERS_SHOWN);
        ChoiceView {
            at: choice.point,
            value: choice.book.and_then(|it| it.score).map(Score::from),
            label: choice.book.and_then(|it| it.label),
            played: (&choice.played).into(),
            transposed: choice.transposed.len(),
            players: players.map(|&(name, count)| (name.into(), count)).collect(),
        }
    }
}

/// A file is read apart from the library, which so outlasts one that exhausts the memory.
#[wasm_bindgen]
pub struct Source(library::Source);

#[wasm_bindgen]
impl Source {
    pub fn parse(bytes: &[u8], name: &str, encoding: Option<String>) -> Fallible<Source> {
        let encoding = encoding.map(|name| name.parse()).transpose()?;
        Ok(Source(library::Source::parse(bytes, name, encoding)?))
    }
}

#[wasm_bindgen]
pub struct Library(pub(super) library::Library);

#[wasm_bindgen]
impl Library {
    pub fn empty() -> Library {
        Library(library::Library::default())
    }

    pub fn add(&mut self, source: Source) {
        self.0.add(source.0);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn sources(&self) -> Fallible<Ts<Sources>> {
        let view = |source: &library::Source| SourceView {
            name: source.name.clone(),
            is_book: source.book.is_some(),
            games: source.games.len(),
            odd: source.games.iter().filter_map(|it| it.damage()).count(),
        };
        Ok(Sources(self.0.sources().iter().map(view).collect()).into_ts()?)
    }

    pub fn survey(&self, query: Ts<Query>) -> Fallible<Ts<SurveyView>> {
        let query = query.to_rust()?;
        let (position, scope) = (query.position.build()?, query.scope());
        let survey = self.0.survey(&position, &scope);
        let named = (scope.player).map_or(Vec::new(), |it| self.0.explorer().players(&it));
        let first = named.iter().take(PLAYERS_SHOWN).map(|&it| it.into());
        let view = SurveyView {
            reached: (&survey.reached).into(),
            choices: survey.choices.iter().map(ChoiceView::from).collect(),
            named: (first.collect(), named.len()),
            other_board: self.0.other_board(&position).map(Position::from),
        };
        Ok(view.into_ts()?)
    }

    /// Up to `most` of those that reach the position, the last in the files first.
    pub fn games(&self, query: Ts<Query>, most: usize) -> Fallible<Ts<GameLines>> {
        let query = query.to_rust()?;
        let survey = self.0.survey(&query.position.build()?, &query.scope());
        let line = |&number: &usize| {
            let game = self.0.game(number)?;
            Some(GameLine {
                number,
                names: Color::BOTH.map(|side| game.player(side)),
                result: game.outcome(),
                event: game.occasion(),
            })
        };
        let numbers = survey.reached.games.iter().rev().take(most);
        Ok(GameLines(numbers.filter_map(line).collect()).into_ts()?)
    }

    pub fn sgf(&self, number: usize) -> Fallible<String> {
        Ok(sgf::write(
            self.0.game(number).context("there is no such game")?,
        ))
    }
}
