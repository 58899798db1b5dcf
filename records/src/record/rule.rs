//! What a record says about its rule.

use amoba::Rule;

use super::{Info, Record};
use crate::Size;

const FREESTYLE: u32 = Rule::Freestyle.number();
pub(crate) const STANDARD: u32 = Rule::Standard.number();
pub(crate) const RENJU: u32 = Rule::Renju.number();

/// Gomocup's numbers, by how the rules' other names start.
const RULES: [(&str, u32); 12] = [
    ("free-style", FREESTYLE),
    ("fastgame", FREESTYLE),
    ("five or more", FREESTYLE),
    ("无禁", FREESTYLE),
    ("無禁", FREESTYLE),
    ("standard renju", RENJU),
    ("exactly five", STANDARD),
    ("连珠", RENJU),
    ("連珠", RENJU),
    ("有禁", RENJU),
    ("рэндзю", RENJU),
    ("caro, exactly five", Rule::CaroExact.number()),
];

/// Renju's opening rules, by how their names start. Soosõrv has many spellings.
const OPENING_RULES: [&str; 6] = [
    "rif",
    "soos",
    "taraguchi",
    "yamaguchi",
    "sakata",
    "tarannikov",
];

/// KataGomo runs its settings together, and the rule follows this.
const KATAGOMO_KEY: &str = "basicrule";

const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "nz", "goe"];

impl Record {
    /// The Gomocup number of the rule that the record states: 0 freestyle, 1 exactly five, 4 renju,
    /// 8 and 9 caro. With `None`, whatever rule it is opened under is a guess.
    pub fn rule(&self) -> Option<u32> {
        // Game servers put it in the title, as "ann-bob : RIF rule".
        let in_title = |name| {
            let title = self.fact(name).to_lowercase();
            let (before, _) = title.split_once(" rule")?;
            named_rule(before.rsplit(' ').next()?)
        };
        rule_number(&self.info(Info::Rule))
            .or_else(|| ["GN", "EV", "GC"].into_iter().find_map(in_title))
            .or_else(|| (!self.offers().is_empty()).then_some(RENJU))
    }

    /// The same as a rule of the engine's. A number that it does not know is an error.
    pub fn stated_rule(&self) -> anyhow::Result<Option<Rule>> {
        self.rule().map(|it| it.to_string().parse()).transpose()
    }

    /// If the record has that rule already, it keeps its own words for it.
    pub fn set_rule(&mut self, rule: u32) {
        if self.rule() != Some(rule) {
            self.set_info(Info::Rule, &rule.to_string());
        }
    }

    /// Many gomoku programs write go's `GM[1]`, so that alone says nothing on 15x15.
    pub(crate) fn is_of_another_game(&self) -> bool {
        let has_komi = self.fact("KM").parse::<f64>().is_ok_and(|komi| komi != 0.0);
        let is_go = has_komi || GO_RULES.contains(&&*self.info(Info::Rule).to_lowercase());
        match &*self.fact("GM") {
            _ if self.rule().is_some() => false,
            "" => is_go && self.size != Some(Size::USUAL),
            "1" => self.size != Some(Size::USUAL),
            _ => true,
        }
    }
}

/// The Gomocup number of a rule that a file gives by number, by name or by league.
pub(crate) fn rule_number(name: &str) -> Option<u32> {
    let name = name.trim().to_lowercase();
    (name.parse().ok()).or_else(|| named_rule(&name.replace(KATAGOMO_KEY, " ")))
}

/// The rule that lower-case text names first. Of names that start alike, the longest counts.
fn named_rule(text: &str) -> Option<u32> {
    word_starts(text).find_map(|rest| {
        let own = Rule::ALL.iter().map(|rule| (rule.name(), rule.number()));
        let names = own.chain(RULES).chain(OPENING_RULES.map(|it| (it, RENJU)));
        let named = names.filter(|(name, _)| rest.starts_with(name));
        Some(named.max_by_key(|(name, _)| name.len())?.1)
    })
}

pub(super) fn names_opening_rule(text: &str) -> bool {
    word_starts(text).any(|rest| OPENING_RULES.iter().any(|name| rest.starts_with(name)))
}

/// The text from each place that no Latin letter comes before.
fn word_starts(text: &str) -> impl Iterator<Item = &str> {
    let gaps = text.match_indices(|c: char| !c.is_ascii_alphabetic());
    std::iter::once(text).chain(gaps.map(|(at, gap)| &text[at + gap.len()..]))
}
