//! Editing a record's tree, and finding a line in it again.

use std::sync::Arc;

use amoba::Rule;
use amoba_records::{Move, Record};
use anyhow::{Result, ensure};

use super::step::walk;
use super::{Game, main_line};

impl Game {
    /// The comment on this position as it stands in the record, for editing.
    pub fn raw_comment(&self) -> String {
        let comments = self.nodes_here().map(|node| self.record.comment(node));
        let comments: Vec<_> = comments.filter(|text| !text.is_empty()).collect();
        comments.join("\n")
    }

    pub fn set_comment(&mut self, comment: &str) {
        let (nodes, record) = (Vec::from_iter(self.nodes_here()), self.record_mut());
        for (index, node) in nodes.into_iter().enumerate() {
            record.set_comment(node, if index == 0 { comment } else { "" });
        }
    }

    pub fn has_comment_at(&self, ply: usize) -> bool {
        !self.record.comment(self.line[ply].first).is_empty()
    }

    /// The moves of the record's choices at this ply, which may be one past the line's end.
    pub fn moves_at(&self, ply: usize) -> Vec<Option<Move>> {
        (self.choices(ply).map(|node| self.record.move_at(node))).collect()
    }

    /// Which of those choices is the mark of the game's end.
    pub fn end_mark_at(&self, ply: usize) -> Option<usize> {
        (self.choices(ply)).position(|node| main_line::is_end_mark(&self.record, node))
    }

    /// Takes this step and all that follows it out of the record.
    pub fn delete(&mut self) -> Result<()> {
        ensure!(self.ply > 0, "the start cannot be deleted");
        let (mut record, ply) = ((*self.record).clone(), self.ply - 1);
        main_line::remove(&mut record, self.step().first);
        let (rule, size) = (self.position().rule(), self.position().size());
        let previous = self.line[..ply].last();
        let onward = walk(&record, previous, self.line[ply].first, rule, size)?;
        self.line.splice(ply.., onward);
        (self.record, self.ply) = (Arc::new(record), ply);
        self.edition += 1;
        Ok(())
    }

    /// It states the rule and the size, which the file that it came from may have left to a guess.
    pub fn record_under(&self, rule: Rule) -> Record {
        let mut record = (*self.record).clone();
        record.set_rule(rule.number());
        super::record::set_size(&mut record, self.position().size());
        record
    }

    /// It fails, and changes nothing, if the record cannot be opened under the new rule.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let mut game = Game::open(self.record_under(rule), Some(rule), rule)?;
        // The line in hand may now end sooner.
        _ = game.follow(&self.route(), self.ply);
        game.edition = self.edition + 1;
        *self = game;
        Ok(())
    }

    /// The choice that this line takes at each ply.
    pub fn route(&self) -> Vec<usize> {
        self.route_of(self).unwrap_or_default()
    }

    /// The same for the line of `clone`, unless that has been deleted since.
    pub fn route_of(&self, clone: &Game) -> Option<Vec<usize>> {
        let choice = |pair: &[super::Step]| {
            (self.record.children(pair[0].last)).position(|node| node == pair[1].first)
        };
        clone.line.windows(2).map(choice).collect()
    }

    /// Takes the choices of a [route](Game::route_of) as far as it can, and goes to `ply`.
    pub fn follow(&mut self, route: &[usize], ply: usize) -> Result<()> {
        let taken = (1..)
            .zip(route)
            .try_for_each(|(ply, &choice)| self.choose(ply, choice));
        self.go_to(ply);
        taken
    }

    /// Takes all that follows this step out of the record.
    pub fn delete_rest(&mut self) -> Result<()> {
        while self.redo() {
            self.delete()?;
        }
        Ok(())
    }

    /// Ends the line here. The record keeps what follows.
    pub(crate) fn cut(&mut self) {
        self.line.truncate(self.ply + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::pos_string;

    fn forked() -> Game {
        let sgf = "(;SZ[15]RE[B+R];B[hh](;W[ig]C[a];C[b];B[aa])(;W[gg];B[bb]))";
        let record = amoba_records::parse_text(sgf).unwrap().remove(0);
        Game::open(record, None, Rule::Freestyle).unwrap()
    }

    #[test]
    fn a_comment_replaces_all_the_notes_on_its_position() {
        let mut game = forked();
        game.go_to(2);
        assert_eq!(game.raw_comment(), "a\nb");
        game.set_comment("c");
        assert_eq!(game.comment(), ["c"]);
    }

    #[test]
    fn a_line_is_found_again_until_it_is_deleted() {
        let (main, mut side) = (forked(), forked());
        side.choose(2, 1).unwrap();
        let mut game = main.clone();
        assert_eq!(game.route_of(&side), Some(vec![0, 1, 0]));

        game.go_to(2);
        game.delete().unwrap();
        assert_eq!(pos_string(&game.undone()), "g9b14");
        assert_eq!(game.record().outcome(), None);
        assert_eq!(game.route_of(&side), Some(vec![0, 0, 0]));
        assert_eq!(game.route_of(&main), None);
    }
}
