//! What a record says about the game as a whole.

use amoba::internal::{ALL_STONES, FIRST_STONES};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::properties::{parse_point, point_value};
use super::rule::names_opening_rule;
use super::{NodeId, Record};
use crate::{Color, Point, pos};

/// Our own property, for [`Record::imposed`].
pub(crate) const IMPOSED: &str = "IMPOSED";

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    #[serde(rename = "black")]
    BlackWins,
    #[serde(rename = "white")]
    WhiteWins,
    #[serde(rename = "draw")]
    Draw,
}

impl Outcome {
    pub fn won_by(winner: Option<Color>) -> Outcome {
        winner.map_or(Self::Draw, |it| {
            [Self::BlackWins, Self::WhiteWins][it as usize]
        })
    }

    pub fn winner(self) -> Option<Color> {
        (Color::BOTH.into_iter()).find(|&it| Self::won_by(Some(it)) == self)
    }
}

/// A fact about a game that is free text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Info {
    Event,
    Round,
    Date,
    Place,
    /// The rule as the file words it, such as `Soosõrv-8`.
    Rule,
    /// Why the game ended.
    Reason,
    /// What else is known, such as tags that SGF has no property for.
    Notes,
}

impl Info {
    fn property(self) -> &'static str {
        match self {
            Self::Event => "EV",
            Self::Round => "RO",
            Self::Date => "DT",
            Self::Place => "PC",
            Self::Rule => "RU",
            Self::Reason => "TE",
            Self::Notes => "GC",
        }
    }
}

const PLAYERS: [&str; 2] = ["PB", "PW"];

impl Record {
    /// SGF lets such a fact stand anywhere on the line. But on a move, `TE` means a good move.
    fn holder(&self, name: &str) -> NodeId {
        self.continuation(NodeId::ROOT)
            .take_while(|&node| name != "TE" || self.move_at(node).is_none())
            .find(|&node| self.property(node, name).next().is_some())
            .unwrap_or(NodeId::ROOT)
    }

    pub(super) fn fact(&self, name: &str) -> String {
        let value = self.property(self.holder(name), name).next();
        value.unwrap_or_default().trim().into()
    }

    fn set_fact(&mut self, name: &str, value: &str) {
        self.set_text(self.holder(name), name, value);
    }

    /// What the file does not say is empty. Like all of a file's text, it may hold control characters.
    pub fn info(&self, info: Info) -> String {
        self.fact(info.property())
    }

    pub fn set_info(&mut self, info: Info, value: &str) {
        self.set_fact(info.property(), value);
    }

    /// The event and its date, for a list of games.
    pub fn occasion(&self) -> String {
        [Info::Event, Info::Date].map(|it| self.info(it)).join(" ")
    }

    pub fn player(&self, side: Color) -> String {
        self.fact(PLAYERS[side as usize])
    }

    pub fn set_player(&mut self, side: Color, name: &str) {
        self.set_fact(PLAYERS[side as usize], name);
    }

    pub fn has_player(&self, query: &str) -> bool {
        !self.sides_of(query).is_empty()
    }

    /// The sides whose players [`is_named`] finds.
    pub fn sides_of(&self, query: &str) -> Vec<Color> {
        let is_theirs = |&side: &Color| is_named(&self.player(side), query);
        Color::BOTH.into_iter().filter(is_theirs).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        parse_outcome(&self.fact("RE"))
    }

    /// If the record has that outcome already, it keeps its own words for it.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        if self.outcome() != outcome {
            let result = outcome.map_or("", |outcome| match outcome {
                Outcome::BlackWins => "B+1",
                Outcome::WhiteWins => "W+1",
                Outcome::Draw => "0",
            });
            self.set_fact("RE", result);
        }
    }

    /// The fifth stones that were offered. Some files list the one that was kept, and some do not.
    pub fn offers(&self) -> Vec<Point> {
        let values = self.property(self.holder("5A"), "5A");
        // Some programs write cells by name there.
        let cells = values.flat_map(|value| match parse_point(&value) {
            Ok(point) => vec![point],
            Err(_) => pos::parse(&value).unwrap_or_default(),
        });
        cells.collect()
    }

    pub fn set_offers(&mut self, offers: &[Point]) {
        let values = offers.iter().copied().map(point_value);
        self.set_property(self.holder("5A"), "5A", values);
    }

    /// How many of the main line's first moves were not their player's own choice: an opening that
    /// a manager imposed, or the stones of swap2 or of an opening rule. Set-up stones do not count.
    pub fn imposed(&self) -> usize {
        let stated = self.fact(IMPOSED).parse();
        let count = stated.unwrap_or_else(|_| self.evidently_imposed());
        self.moves().take(count).count()
    }

    /// Call it once the moves and their times are in: it is stated only if they do not show it.
    pub fn set_imposed(&mut self, count: usize) {
        let stated = (count != self.evidently_imposed()).then(|| count.to_string());
        self.set_fact(IMPOSED, &stated.unwrap_or_default());
    }

    /// Whether the rule is swap or swap2, whose name leaves open how many stones were laid.
    pub fn names_swap(&self) -> bool {
        self.info(Info::Rule).to_lowercase().contains("swap")
    }

    fn evidently_imposed(&self) -> usize {
        let nodes = || self.moves().map(|(node, _)| node);
        // Managers time every move but the opening's, and c-gomoku-cli names those too.
        let untimed = nodes().position(|node| self.time(node).is_some());
        let named = nodes().take_while(|&node| self.comment(node).starts_with("opening move"));
        let rule = self.info(Info::Rule).to_lowercase();
        let by_rule = if names_opening_rule(&rule) || !self.offers().is_empty() {
            ALL_STONES
        } else if self.names_swap() {
            FIRST_STONES
        } else {
            0
        };
        untimed.unwrap_or(0).max(named.count()).max(by_rule)
    }
}

/// Whether a name has all the words of `query`, whatever their order, case and accents.
pub fn is_named(name: &str, query: &str) -> bool {
    let fold = |text: &str| -> String {
        let letters = text.nfd().filter(|&c| !is_combining_mark(c));
        letters.flat_map(char::to_lowercase).collect()
    };
    let (name, query) = (fold(name), fold(query).replace(',', " "));
    query.split_whitespace().all(|word| name.contains(word))
}

/// The results as a score sheet has them.
pub(crate) const SCORES: [(&[&str], Outcome); 3] = [
    (&["1-0", "1:0"], Outcome::BlackWins),
    (&["0-1", "0:1"], Outcome::WhiteWins),
    (&["1/2-1/2", "0.5-0.5", "½-½"], Outcome::Draw),
];

/// Reads a result as SGF or a score sheet has it.
pub(crate) fn parse_outcome(result: &str) -> Option<Outcome> {
    let result = result.to_lowercase();
    let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
    match (winner.trim(), how.trim()) {
        (_, "draw") | ("0" | "d" | "draw" | "jigo", _) => Some(Outcome::Draw),
        ("b" | "black", _) => Some(Outcome::BlackWins),
        ("w" | "white", _) => Some(Outcome::WhiteWins),
        (score, _) => Some(SCORES.iter().find(|it| it.0.contains(&score))?.1),
    }
}
