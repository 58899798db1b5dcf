//! What a grown book knows, as an opening's decisions ask for it in place of a search.

use std::cmp::Reverse;
use std::time::Duration;

use crate::database::{Allowance, Database, Note, Record, Verdict, label};
use crate::rng::Rng;
use crate::{Point, Position, Report, Score, Variation};

/// On the file's scale. A move that is so much worse than the estimate for those not listed may be no
/// longer among the best.
const OUTRANKED: i16 = 100;

/// A database that may be locked for each look, so that saving it goes on meanwhile.
pub(crate) trait Records: Send + Sync {
    fn get(&self, position: &Position) -> Option<Record>;
    fn legal_children(&self, position: &Position) -> Vec<(Point, Record)>;
}

impl Records for Database {
    fn get(&self, position: &Position) -> Option<Record> {
        Database::get(self, position)
    }

    fn legal_children(&self, position: &Position) -> Vec<(Point, Record)> {
        Database::legal_children(self, position)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Prepared<'a> {
    pub records: &'a dyn Records,
    /// What a value must have behind it.
    pub allowance: Allowance,
}

/// The moves of a position that the book's growth has searched.
pub(super) struct Listing {
    /// Best first, in all their mirror images.
    pub lines: Vec<Variation>,
    /// Those that the user has labelled `!`. They lead the lines.
    pub forced: Vec<Point>,
    /// Those labelled `x`.
    pub blocked: Vec<Point>,
    /// A move below this may be worse than one that is not listed.
    pub floor: Score,
    depth: u32,
}

impl Prepared<'_> {
    /// For the side to move.
    pub fn value(self, position: &Position) -> Option<Score> {
        self.trusted(position)?.verdict().score()
    }

    pub fn is_searched(self, position: &Position) -> bool {
        self.note(position).is_some()
    }

    pub fn has_label(self, position: &Position, label: u8) -> bool {
        (self.records.get(position)).is_some_and(|it| it.verdict().has_label(label))
    }

    pub fn listing(self, position: &Position) -> Option<Listing> {
        let note = self.note(position)?;
        let children = self.records.legal_children(position).into_iter();
        let (blocked, mut moves): (Vec<_>, Vec<_>) = children
            .map(|(point, record)| (point, record.verdict()))
            .partition(|(_, verdict)| verdict.has_label(label::BLOCKED));
        moves.sort_by_key(|(_, it)| (label::standing(it.label), Reverse(it.move_score())));
        let forced = moves.iter().filter(|it| it.1.has_label(label::FORCED));
        let line = |(point, verdict): (Point, Verdict)| {
            Some(Variation::new(verdict.move_score()?, vec![point]))
        };
        let rest = Verdict {
            value: note.rest - OUTRANKED,
            ..Verdict::new(Score::Eval(0), 0)
        };
        Some(Listing {
            forced: forced.map(|it| it.0).collect(),
            lines: moves.into_iter().filter_map(line).collect(),
            blocked: blocked.into_iter().map(|it| it.0).collect(),
            floor: (rest.score().filter(|_| note.rest != Note::NO_REST)).unwrap_or(Score::Loss(0)),
            depth: note.depth as u32,
        })
    }

    /// That of the best move that may be played, unless one that is not listed may be better.
    pub fn best_score(self, position: &Position) -> Option<Score> {
        let listing = self.listing(position)?;
        Some(listing.lines.first()?.score).filter(|&best| best >= listing.floor)
    }

    /// Follows the book for so many stones at random. If they end in a level position, it gives them
    /// and how far from level that is.
    pub fn draw_level(
        self,
        from: &Position,
        stones: usize,
        rng: &mut Rng,
    ) -> Option<(Vec<Point>, i32)> {
        let (mut position, mut drawn) = (from.clone(), Vec::new());
        for _ in 0..stones {
            let mut children = self.records.legal_children(&position);
            children.retain(|(_, record)| !record.verdict().has_label(label::BLOCKED));
            let point = children.get(rng.below(children.len().max(1)))?.0;
            position.play(point).ok()?;
            drawn.push(point);
        }
        let verdict = self.trusted(&position)?.verdict();
        let is_level = verdict.is_level() && self.is_searched(&position);
        is_level.then_some((drawn, i32::from(verdict.value).abs()))
    }

    fn note(self, position: &Position) -> Option<Note> {
        self.trusted(position)?.note()
    }

    fn trusted(self, position: &Position) -> Option<Record> {
        let record = self.records.get(position);
        record.filter(|it| it.findings.stands_in_for(self.allowance, 0))
    }
}

impl Listing {
    pub fn report(&self, lines: Vec<Variation>) -> Report {
        Report {
            depth: self.depth,
            ..Report::unsearched(lines, Duration::ZERO)
        }
    }
}
