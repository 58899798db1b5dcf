//! Running totals. Their size depends on the number of engines, not of games.

use std::collections::{BTreeMap, HashMap};

use amoba::Color;
use amoba_records::Wdl;
use amoba_stats::{Estimate, Hypothesis, Pentanomial, Sprt};
use serde::Serialize;

use crate::record::{Reason, Record};

/// How many games with a false claim, or with an internal error, are remembered by number.
const EXAMPLES: usize = 5;

/// One engine's results against one other.
#[derive(Clone, Copy, Default)]
pub struct Meeting {
    pub as_black: Wdl,
    pub as_white: Wdl,
    /// The pairs that count towards Elo.
    pub pairs: Pentanomial,
}

impl Meeting {
    pub fn total(&self) -> Wdl {
        self.as_black + self.as_white
    }
}

/// How an engine behaved, whomever it played. The JSON report shows these fields by their names.
#[derive(Clone, Default, Serialize)]
pub struct Conduct {
    pub forfeits: BTreeMap<Reason, u64>,
    pub fouls: u64,
    pub false_claims: u64,
    #[serde(skip)]
    pub false_claim_examples: Vec<u64>,
    /// The games with one.
    pub internal_errors: u64,
    /// Games, each with its cause.
    #[serde(skip)]
    pub internal_error_examples: Vec<(u64, String)>,
    pub moves: u64,
    pub total_ms: u64,
    pub slowest_ms: u64,
}

/// The first game of a pair to end.
struct Half {
    /// Half points for the engine that is listed first.
    points: usize,
    is_forfeit: bool,
}

pub struct Tally {
    pub names: Vec<String>,
    pub games: u64,
    /// Indexed by engine, then opponent.
    pub meetings: Vec<Vec<Meeting>>,
    pub conduct: Vec<Conduct>,
    pub exclude_forfeits: bool,
    pub excluded_pairs: u64,
    pub sprt: Option<Sprt>,
    /// The first bound that was crossed, and after how many pairs. Later games cannot undo it.
    pub verdict: Option<(Hypothesis, u64)>,
    halves: HashMap<(usize, u64), Half>,
}

impl Tally {
    pub fn new(names: Vec<String>, sprt: Option<Sprt>, exclude_forfeits: bool) -> Self {
        Self {
            games: 0,
            meetings: vec![vec![Meeting::default(); names.len()]; names.len()],
            conduct: vec![Conduct::default(); names.len()],
            names,
            exclude_forfeits,
            excluded_pairs: 0,
            sprt,
            verdict: None,
            halves: HashMap::new(),
        }
    }

    pub fn index(&self, name: &str) -> usize {
        let index = self.names.iter().position(|other| other == name);
        index.expect("it was scheduled")
    }

    /// Games make a pair only within one `run`, which may be any number.
    pub fn add(&mut self, run: usize, record: &Record) {
        self.games += 1;
        let (black, white) = (self.index(&record.black), self.index(&record.white));
        let result = |color| Wdl::of(Some(record.result), color);
        for (color, own, other) in [(Color::Black, black, white), (Color::White, white, black)] {
            let meeting = &mut self.meetings[own][other];
            let wdl = match color {
                Color::Black => &mut meeting.as_black,
                Color::White => &mut meeting.as_white,
            };
            *wdl = *wdl + result(color);
            self.conduct[own].add(record, color);
        }

        let first = result(Color::BOTH[usize::from(white < black)]);
        let half = Half {
            points: (2 * first.wins + first.draws) as usize,
            is_forfeit: record.reason.is_forfeit(),
        };
        let pair = (run, crate::schedule::pair_of(record.game));
        match self.halves.remove(&pair) {
            None => drop(self.halves.insert(pair, half)),
            Some(other) if self.exclude_forfeits && (half.is_forfeit || other.is_forfeit) => {
                self.excluded_pairs += 1
            }
            Some(other) => self.add_pair(
                black.min(white),
                black.max(white),
                half.points + other.points,
            ),
        }
    }

    fn add_pair(&mut self, first: usize, second: usize, half_points: usize) {
        let pairs = &mut self.meetings[first][second].pairs;
        pairs.0[half_points] += 1;
        let pairs = *pairs;
        self.meetings[second][first].pairs = pairs.reversed();
        if let (Some(sprt), None) = (self.sprt, self.verdict) {
            self.verdict = sprt
                .decide(&pairs)
                .map(|hypothesis| (hypothesis, pairs.count()));
        }
    }

    pub fn total(&self, engine: usize, part: impl Fn(&Meeting) -> Wdl) -> Wdl {
        (self.meetings[engine].iter()).fold(Wdl::default(), |sum, it| sum + part(it))
    }

    /// The Elo difference that their own games show.
    pub fn lead(&self, engine: usize, opponent: usize) -> Option<Estimate> {
        self.meetings[engine][opponent].pairs.estimate()
    }

    /// Ratings whose mean is zero. Two engines split the Elo of their match.
    pub fn ratings(&self) -> Vec<Option<Estimate>> {
        let count = self.names.len();
        if count == 2 {
            let halve = |lead: Estimate| Estimate {
                elo: lead.elo / 2.0,
                low: lead.low / 2.0,
                high: lead.high / 2.0,
            };
            return vec![self.lead(0, 1).map(halve), self.lead(1, 0).map(halve)];
        }
        let meetings =
            (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b, self.meetings[a][b].pairs)));
        amoba_stats::ratings(count, &meetings.collect::<Vec<_>>())
    }

    /// The engines with their ratings, strongest first.
    pub fn standings(&self) -> Vec<(usize, Option<Estimate>)> {
        let mut standings: Vec<_> = self.ratings().into_iter().enumerate().collect();
        let key = |rating: &Option<Estimate>| rating.map_or(f64::NEG_INFINITY, |rating| rating.elo);
        standings.sort_by(|(_, a), (_, b)| key(b).total_cmp(&key(a)));
        standings
    }
}

impl Conduct {
    fn add(&mut self, record: &Record, color: Color) {
        let has_lost = record.result.winner() == Some(!color);
        if has_lost && record.reason.is_forfeit() {
            *self.forfeits.entry(record.reason).or_default() += 1;
        }
        self.fouls += u64::from(has_lost && record.reason == Reason::Foul);
        if record.has_false_claim(color) {
            self.false_claims += 1;
            if self.false_claim_examples.len() < EXAMPLES {
                self.false_claim_examples.push(record.game);
            }
        }
        if let Some(error) =
            (record.internal_errors.iter()).find(|error| error.engine == record.name(color))
        {
            self.internal_errors += 1;
            if self.internal_error_examples.len() < EXAMPLES {
                self.internal_error_examples
                    .push((record.game, error.cause.clone()));
            }
        }
        for time_ms in record.moves_by(color).map(|index| record.times_ms[index]) {
            self.moves += 1;
            self.total_ms = self.total_ms.saturating_add(time_ms);
            self.slowest_ms = self.slowest_ms.max(time_ms);
        }
    }
}
