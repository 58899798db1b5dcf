//! What a record says beside its moves, made safe to show.

use std::iter::successors;

use amoba::internal::ALL_STONES;
use amoba::{Color, Point};
use amoba_records::{Info, Mark, NodeId};

use super::{Game, Step};
use crate::notation::{printable, spaced};

impl Game {
    /// Black's and White's. They may be empty.
    pub fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| printable(&self.record.player(color)))
    }

    pub fn set_names(&mut self, names: &[String; 2]) {
        for (color, name) in Color::BOTH.into_iter().zip(names) {
            self.record_mut().set_player(color, name);
        }
    }

    pub(super) fn nodes_here(&self) -> impl Iterator<Item = NodeId> {
        let Step { first, last, .. } = *self.step();
        successors(Some(first), move |&node| {
            self.record.first_child(node).filter(|_| node != last)
        })
    }

    /// The lines of what the record says about this position. The start has the event and date
    /// too, and move 5 the offered fifths.
    pub fn comment(&self) -> Vec<String> {
        let details = [Info::Event, Info::Round, Info::Place, Info::Date].into_iter();
        let details = details.filter(|_| self.ply == 0);
        let details = details.map(|info| self.record.info(info));
        let details: Vec<_> = details.filter(|text| !text.is_empty()).collect();
        let comments = self.nodes_here().map(|node| self.record.comment(node));
        let notes = (self.ply == 0).then(|| self.record.info(Info::Notes));
        let facts = [Some(details.join(", ")), notes, self.offers()];
        let texts: Vec<_> = facts.into_iter().flatten().chain(comments).collect();
        let lines = texts.iter().flat_map(|text| text.lines());
        lines.map(|line| printable(line.trim())).collect()
    }

    fn offers(&self) -> Option<String> {
        let offers = (self.step().number == ALL_STONES).then(|| self.record.offers())?;
        (!offers.is_empty()).then(|| format!("Offered fifths: {}", spaced(&offers)))
    }

    /// What the record draws on this position's points.
    pub fn marks(&self) -> Vec<(Point, Mark)> {
        let marks = self.nodes_here().flat_map(|node| self.record.marks(node));
        marks
            .filter(|&(point, _)| self.position().size().contains(point))
            .collect()
    }
}
