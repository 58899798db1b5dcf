//! What many reviews add up to: results, accuracy, the mistakes that recur, and puzzles of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use amoba::internal::{FIRST_STONES, Symmetry};
use amoba::{Color, Score};
use amoba_records::{Outcome, Wdl};
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{Brief, Cause, Remark, Review};
use crate::notation::pos_string;
use crate::puzzles::Puzzle;

/// An accurate move gives away fewer points of winning chance than this.
pub const INACCURATE_POINTS: u8 = 10;
const INACCURATE: f64 = INACCURATE_POINTS as f64 / 100.0;
/// A summary lists so many of the most played openings at first.
pub const SHOWN_OPENINGS: usize = 10;

/// One side's games and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tally {
    pub games: usize,
    #[serde(flatten)]
    pub results: Wdl,
    /// Those that count for accuracy.
    pub moves: usize,
    pub accurate_moves: usize,
}

impl Tally {
    pub fn accuracy(self) -> Option<f64> {
        (self.moves > 0).then(|| self.accurate_moves as f64 / self.moves as f64)
    }

    fn add(&mut self, other: Tally) {
        self.games += other.games;
        self.results = self.results + other.results;
        self.moves += other.moves;
        self.accurate_moves += other.accurate_moves;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumCount)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    MissedWin,
    MissedQuickWin,
    /// Only an estimate speaks against the move.
    Estimate,
    #[serde(untagged)]
    Proved(Cause),
}

impl Mistake {
    pub fn all() -> Vec<Mistake> {
        let unproved: [_; Self::COUNT - 1] =
            [Self::MissedWin, Self::MissedQuickWin, Self::Estimate];
        let proved = Cause::ALL.iter().copied().map(Self::Proved);
        unproved.into_iter().chain(proved).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Mistake::MissedWin => "Missed a win",
            Mistake::MissedQuickWin => "Missed a quick win",
            Mistake::Estimate => "Lost ground, by estimate",
            Mistake::Proved(Cause::Foul) => "Made a forbidden move",
            Mistake::Proved(Cause::Four) => "Left a four",
            Mistake::Proved(Cause::OpenThree) => "Left an open three",
            Mistake::Proved(Cause::Fours) => "Allowed four after four",
            Mistake::Proved(Cause::Threats) => "Allowed threes and fours",
            Mistake::Proved(Cause::Force) => "Allowed a deeper win",
        }
    }
}

impl Remark {
    pub fn kind(&self) -> Mistake {
        match &self.reason {
            _ if self.is_detour => Mistake::MissedQuickWin,
            _ if self.is_missed_win() => Mistake::MissedWin,
            Some(reason) => Mistake::Proved(reason.cause),
            None => Mistake::Estimate,
        }
    }
}

impl Review {
    /// A move in a position that is proved lost counts only if it has a remark.
    pub fn tally(&self, side: Color) -> Tally {
        let counted = (self.moves_of(side).map(|(_, judged)| judged))
            .filter(|it| it.fault.is_some() || !matches!(it.best(), Score::Loss(_)));
        let verdicts = counted.map(|it| it.fault.is_none() && it.cost() < INACCURATE);
        let verdicts: Vec<bool> = verdicts.collect();
        let winner = self.game.winner();
        let is_over = self.game.is_over() || self.game.stated_outcome() == Some(Outcome::Draw);
        let outcome = (winner.is_some() || is_over).then(|| Outcome::won_by(winner));
        Tally {
            games: 1,
            results: Wdl::of(outcome, side),
            moves: verdicts.len(),
            accurate_moves: verdicts.iter().filter(|&&it| it).count(),
        }
    }

    /// The first three stones, the same for all their mirror images.
    pub fn first_stones(&self) -> String {
        let position = self.game.position();
        let image = |symmetry: Symmetry| -> Vec<_> {
            let stones = position.stones().iter().take(FIRST_STONES);
            (stones.map(|it| symmetry.apply(it.0, position.size()))).collect()
        };
        let least = Symmetry::all(position.size()).map(image).min();
        pos_string(&least.unwrap_or_default())
    }
}

#[derive(Default)]
pub struct Digest {
    colors: [Tally; 2],
    /// Black's and White's.
    openings: BTreeMap<String, [Tally; 2]>,
    mistakes: BTreeMap<Mistake, usize>,
    puzzles: Vec<Puzzle>,
    ids: BTreeSet<String>,
    /// Whether any game counts for one side only.
    has_player: bool,
}

impl Digest {
    /// Counts the parts of these sides in a game.
    pub fn add(&mut self, brief: &Brief, sides: &[Color]) {
        self.has_player |= sides.len() == 1;
        for &side in sides {
            let part = brief.part(side);
            self.colors[side as usize].add(part.tally);
            self.openings.entry(brief.opening.clone()).or_default()[side as usize].add(part.tally);
            for slip in &part.slips {
                *self.mistakes.entry(slip.kind).or_default() += 1;
            }
            let new = part.puzzles.iter().filter(|it| self.ids.insert(it.id()));
            self.puzzles.extend(new.cloned());
        }
    }

    /// Each position once.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn colors(&self) -> Vec<(Color, Tally)> {
        played(self.colors).collect()
    }

    /// The most played first.
    pub fn openings(&self) -> Vec<(&str, Color, Tally)> {
        let rows = (self.openings.iter())
            .flat_map(|(name, &both)| played(both).map(move |(side, it)| (&**name, side, it)));
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| Reverse(row.2.games));
        rows
    }

    /// The same, but only Black's if both sides count in every game: White's results mirror them.
    pub fn distinct_openings(&self) -> Vec<(&str, Color, Tally)> {
        let mut rows = self.openings();
        rows.retain(|row| self.has_player || row.1 == Color::Black);
        rows
    }

    /// The most frequent first.
    pub fn mistakes(&self) -> Vec<(Mistake, usize)> {
        let mut counts = Vec::from_iter(self.mistakes.clone());
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}

fn played(both: [Tally; 2]) -> impl Iterator<Item = (Color, Tally)> {
    (Color::BOTH.into_iter().zip(both)).filter(|(_, tally)| tally.games > 0)
}
