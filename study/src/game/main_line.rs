//! The main line and its result, which stay together whatever is added or promoted.
//!
//! SGF has no variation after a game's last move. So an empty node, the end mark, goes first there,
//! and what is played on from the end stands beside it. A line that stops being the main one keeps
//! its result on its last node.

use amoba::Point;
use amoba_records::{Info, NodeId, Outcome, Record};
use anyhow::{Result, ensure};

use super::Game;

const RESULT: &str = "RE";
/// SGF's own property for it would mean a good move anywhere but at the root.
const REASON: &str = "REASON";

pub(super) fn is_end_mark(record: &Record, node: NodeId) -> bool {
    node != NodeId::ROOT
        && record.move_at(node).is_none()
        && record.first_child(node).is_none()
        && !record.sets_up(node)
        && record.property(node, "PL").next().is_none()
}

/// Takes a property off a node.
fn take(record: &mut Record, node: NodeId, name: &str) -> Option<String> {
    let value = record.property(node, name).next()?.into_owned();
    record.set_property(node, name, None::<&str>);
    Some(value)
}

fn take_from_main_line(record: &mut Record, name: &str) -> Option<String> {
    let nodes: Vec<_> = record.continuation(NodeId::ROOT).collect();
    (nodes.into_iter()).fold(None, |found, node| found.or(take(record, node, name)))
}

/// Moves the main line's result to its last node.
fn stow_result(record: &mut Record) {
    let (end, reason) = (record.end(), record.info(Info::Reason));
    if let Some(result) = take_from_main_line(record, RESULT) {
        record.set_info(Info::Reason, "");
        record.set_property(end, RESULT, [result]);
        record.set_property(end, REASON, Some(reason).filter(|it| !it.is_empty()));
    }
}

/// Moves it to the root, where other programs look for it.
fn raise_result(record: &mut Record) {
    if let Some(result) = take_from_main_line(record, RESULT) {
        record.set_property(NodeId::ROOT, RESULT, [result]);
    }
    if let Some(reason) = take_from_main_line(record, REASON) {
        record.set_info(Info::Reason, &reason);
    }
}

/// Takes out a node and all that follows it. If that was the main line's end, its result goes too.
pub(super) fn remove(record: &mut Record, node: NodeId) {
    let is_main = record.continuation(NodeId::ROOT).any(|it| it == node);
    if is_main {
        stow_result(record);
    }
    let parent = record.parent(node).unwrap_or(NodeId::ROOT);
    record.remove(node);
    // An end mark with nothing beside it has no more to say.
    let lone = (record.first_child(parent)).filter(|&it| record.next_sibling(it).is_none());
    if let Some(mark) = lone.filter(|&it| is_end_mark(record, it) && record.comment(it).is_empty())
    {
        for name in [RESULT, REASON] {
            if let Some(value) = take(record, mark, name) {
                record.set_property(parent, name, [value]);
            }
        }
        record.remove(mark);
    }
    if is_main {
        raise_result(record);
    }
}

impl Game {
    /// Whether no move of the main line is left.
    fn is_at_main_end(&self) -> bool {
        let (here, end) = (self.step().last, self.record.end());
        here == end || (self.record.parent(end) == Some(here) && is_end_mark(&self.record, end))
    }

    /// How the record says that the game ended, if this is the end of its main line.
    pub fn stated_outcome(&self) -> Option<Outcome> {
        self.record.outcome().filter(|_| self.is_at_main_end())
    }

    /// Whether a line with a result stops here, and has no end mark yet.
    pub(super) fn has_result_here(&self) -> bool {
        let here = self.step().last;
        let is_stowed = self.record.property(here, RESULT).next().is_some();
        // A problem's result tells who wins it, and is no end.
        self.step().number > 0
            && self.record.first_child(here).is_none()
            && (is_stowed || self.stated_outcome().is_some())
    }

    pub(super) fn add_end_mark(&mut self) -> NodeId {
        let (here, record) = (self.step().last, self.record_mut());
        let mark = record.add_node(here);
        for name in [RESULT, REASON] {
            let value = take(record, here, name);
            record.set_property(mark, name, value);
        }
        mark
    }

    pub(crate) fn leave_end_mark(&mut self) {
        self.ply -= usize::from(self.step().is_end_mark);
    }

    /// Makes this line the record's main line, with its own result.
    pub fn promote(&mut self) {
        let end = &self.line[self.last_ply()];
        let (last, ending) = (end.last, end.ending.clone());
        let record = self.record_mut();
        if record.end() != last {
            stow_result(record);
            record.promote(last);
            raise_result(record);
        }
        if let Some(ending) = ending {
            record.set_outcome(Some(Outcome::won_by(ending.winner())));
        }
    }

    /// Adds moves that are not the players', with a note on the first that is new. They never
    /// lengthen the main line. It goes to the first of them.
    pub fn add_variation(&mut self, moves: &[Point], note: &str) -> Result<()> {
        self.position().after(moves)?;
        self.leave_end_mark();
        let (start, mut note) = (self.ply, Some(note));
        for &point in moves {
            let note = note.take_if(|_| !self.has_next(point) && !self.is_over());
            if note.is_some() && self.step().number > 0 && self.step().last == self.record.end() {
                self.add_end_mark();
            }
            self.play(point)?;
            note.inspect(|note| self.set_comment(note));
        }
        self.go_to(start + 1);
        Ok(())
    }

    /// Catches up with the game that this one analyses: that game's main line and result become
    /// this one's, and all else stays. It goes to that game's place.
    pub fn catch_up(&mut self, game: &Game) -> Result<()> {
        if self.record == game.record {
            return self.follow(&game.route(), game.ply);
        }
        let start = |game: &Game| (game.line[0].position.clone(), game.record.imposed());
        ensure!(start(self) == start(game), "it is another game");
        self.go_to(0);
        for point in game.whole_line() {
            self.play(point)?;
        }
        let outcome = game.record.outcome();
        if !self.is_at_main_end() || (outcome.is_some() && self.record.outcome() != outcome) {
            if self.record.first_child(self.step().last).is_some() {
                let mark = (self.choices(self.ply + 1)).find(|&it| is_end_mark(&self.record, it));
                let mark = mark.unwrap_or_else(|| self.add_end_mark());
                self.enter(self.ply + 1, mark)?;
            }
            self.promote();
            let record = self.record_mut();
            record.set_outcome(outcome);
            record.set_info(Info::Reason, &game.record.info(Info::Reason));
        }
        self.follow(&vec![0; game.ply], game.ply)
    }
}

#[cfg(test)]
mod tests {
    use amoba::parse_moves;
    use amoba_records::sgf;

    use super::*;
    use crate::game::tests::{at, open};
    use crate::notation::pos_string;

    const RESIGNED: &str = "(;SZ[15]RU[0]RE[B+R]TE[resignation];B[hh];W[ig])";

    /// The main line, the result and its reason, as a reader of the saved file finds them.
    fn saved(game: &Game) -> String {
        let game = open(&sgf::write(game.record()));
        let result: String = game.record.property(NodeId::ROOT, RESULT).collect();
        let reason = game.record.info(Info::Reason);
        let text = format!("{} {result} {reason}", pos_string(&game.moves()));
        text.trim().into()
    }

    #[test]
    fn a_move_after_a_result_is_a_variation() {
        let mut game = open(RESIGNED);
        game.play(at("a1")).unwrap();
        assert_eq!(saved(&game), "h8i9 B+R resignation");
        assert_eq!(game.variations(), ["end", "a1"]);

        let mut read = open(&sgf::write(game.record()));
        assert!(read.step().is_end_mark);
        read.play(at("b1")).unwrap();
        assert_eq!(read.variations(), ["end", "a1", "b1"]);

        game.delete().unwrap();
        assert_eq!(game.record(), open(RESIGNED).record());
    }

    #[test]
    fn a_result_stays_with_its_line() {
        for ply in 0..=2 {
            let mut game = open(RESIGNED);
            game.go_to(ply);
            game.play(at("a1")).unwrap();
            game.promote();
            assert_eq!(saved(&game), format!("{}a1", &"h8i9"[..2 * ply]));

            let mut read = open(&sgf::write(game.record()));
            read.choose(ply + 1, 1).unwrap();
            read.go_to(usize::MAX);
            let mut extended = read.clone();
            read.promote();
            assert_eq!(saved(&read), "h8i9 B+R resignation");
            extended.play(at("b1")).unwrap();
            extended.promote();
            assert_eq!(saved(&extended), "h8i9b1");

            game.delete().unwrap();
            assert_eq!(saved(&game), "h8i9 B+R resignation");
        }
    }

    #[test]
    fn the_engines_line_is_a_marked_variation_from_any_move() {
        for (ply, moves, marked) in [(2, "a1b1", 3), (1, "i9a1b1", 3), (1, "a1b1", 2)] {
            let mut game = open("h8 i9");
            for _ in 0..2 {
                game.go_to(ply);
                (game.add_variation(&parse_moves(moves).unwrap(), "mine")).unwrap();
                assert_eq!((saved(&game), game.ply()), ("h8i9".into(), ply + 1));
            }
            game.go_to(marked);
            assert_eq!(
                (game.raw_comment(), game.choice_at(marked)),
                ("mine".into(), 1)
            );
            assert_eq!(game.variations().len(), 2);
        }
    }

    #[test]
    fn an_analysis_catches_up_with_its_game_and_keeps_its_notes() {
        let mut analysis = open("(;SZ[15]RU[0];B[hh]C[mine];W[ig];B[aa])");
        analysis.catch_up(&open(RESIGNED)).unwrap();
        assert_eq!(saved(&analysis), "h8i9 B+1 resignation");
        let edition = analysis.edition();
        analysis.catch_up(&open(RESIGNED)).unwrap();
        assert_eq!((analysis.edition(), analysis.ply()), (edition, 2));
        assert!(analysis.has_next(at("a15")) && analysis.has_comment_at(1));
        assert!(analysis.catch_up(&open("(;SZ[20];B[aa])")).is_err());
    }
}
