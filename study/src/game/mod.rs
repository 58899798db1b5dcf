//! A refereed game, with undo and variations.

mod details;
mod edit;
mod link;
mod main_line;
mod notes;
pub mod record;
mod step;
#[cfg(test)]
pub(crate) mod tests;
mod variations;

use std::sync::Arc;

use amoba::internal::{is_in_turn, moves_of, stones_by_color};
use amoba::{Color, Outcome, Point, Position, Rule, Size};
use amoba_records::{NodeId, Record};
use anyhow::{Context, Result, bail, ensure};

use crate::notation::{FOULS, rule_name};
pub use details::Details;
pub use step::{Overrun, Step};
use step::{ending_by, walk};

/// A record, one line through it, and a place on that line. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Game {
    record: Arc<Record>,
    /// From the start to the end of a variation. Those past `ply` can be redone.
    line: Vec<Step>,
    ply: usize,
    edition: u32,
}

/// A move and the positions on both sides of it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(crate) node: NodeId,
    /// Of the position after it, for [`Game::go_to`].
    pub ply: usize,
    pub number: usize,
    /// `None` is a pass.
    pub point: Option<Point>,
    pub before: Position,
    pub after: Position,
}

impl Turn {
    /// One that belongs to no record.
    pub fn alone(before: Position, point: Option<Point>) -> Result<Turn> {
        let mut after = before.after(point.as_slice())?;
        after.set_to_move(!before.to_move());
        Ok(Turn {
            node: NodeId::ROOT,
            ply: 0,
            number: 0,
            point,
            before,
            after,
        })
    }
}

impl Game {
    pub fn new(rule: Rule, size: Size) -> Game {
        Game::from_position(&Position::new(rule, size))
    }

    /// A game that starts from these stones.
    pub fn from_position(position: &Position) -> Game {
        let mut record = record::empty(position.rule(), position.size());
        if *position != Position::new(position.rule(), position.size()) {
            let [black, white] = stones_by_color(position);
            record.set_setup(NodeId::ROOT, [&black, &white], position.to_move());
        }
        let start = Step {
            first: NodeId::ROOT,
            last: NodeId::ROOT,
            played: None,
            number: 0,
            position: position.clone(),
            ending: ending_by(None, position),
            has_rivals: false,
            is_end_mark: false,
        };
        Game {
            record: Arc::new(record),
            line: vec![start],
            ply: 0,
            edition: 0,
        }
    }

    /// As [`Game::from_position`], for stones that a person has laid, which may make no sense.
    pub fn set_up(position: &Position) -> Result<Game> {
        step::ensure_one_winner(position)?;
        Ok(Game::from_position(position))
    }

    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Game> {
        let mut game = Game::new(rule, size);
        for (number, &point) in (1..).zip(moves) {
            game.play(point).with_context(|| format!("move {number}"))?;
        }
        Ok(game)
    }

    /// The stones as moves, or as a set-up if no game could have played them so.
    pub fn leading_to(position: &Position) -> Game {
        match Game::from_moves(position.rule(), position.size(), &moves_of(position)) {
            Ok(game) if is_in_turn(position) => game,
            _ => Game::from_position(position),
        }
    }

    /// A record, at the end of its main line.
    ///
    /// `rule` outranks the record's. With neither it takes `usual`, or else the first rule that allows all the moves.
    pub fn open(record: Record, rule: Option<Rule>, usual: Rule) -> Result<Game> {
        let rule = rule.map_or_else(|| record.stated_rule(), |rule| Ok(Some(rule)))?;
        let (size, record) = (record::size(&record)?, Arc::new(record));
        let under = |rule| {
            let line = walk(&record, None, NodeId::ROOT, rule, size)?;
            anyhow::Ok(Game {
                record: record.clone(),
                ply: line.len() - 1,
                line,
                edition: 0,
            })
        };
        let first = rule.unwrap_or(usual);
        let opened =
            under(first).with_context(|| format!("under the rule \"{}\"", rule_name(first)));
        let is_whole = |game: &Game| game.overrun().is_none();
        // One odd line says little about the rule of a whole library, which has no players.
        let is_library = |game: &Game| game.names().iter().all(String::is_empty);
        if rule.is_some()
            || opened
                .as_ref()
                .is_ok_and(|game| is_whole(game) || is_library(game))
        {
            return opened;
        }
        let mut others = Rule::ALL.iter().filter_map(|&rule| under(rule).ok());
        others.find(is_whole).map_or(opened, Ok)
    }

    /// The record's next move, if the rules do not allow it. Only a record with variations opens
    /// so, and the line then stops before that move.
    pub fn overrun(&self) -> Option<Overrun> {
        let end = &self.line[self.last_ply()];
        step::overrun(&self.record, end, self.record.first_child(end.last)?)
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    fn record_mut(&mut self) -> &mut Record {
        self.edition += 1;
        Arc::make_mut(&mut self.record)
    }

    /// It grows with each change to the record, and stays while the game is only looked through.
    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// The whole line, with the moves that can be redone.
    pub fn steps(&self) -> &[Step] {
        &self.line
    }

    /// The place in [`Game::steps`]. In a plain game, it is the number of moves played.
    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn last_ply(&self) -> usize {
        self.line.len() - 1
    }

    pub fn step(&self) -> &Step {
        &self.line[self.ply]
    }

    pub fn position(&self) -> &Position {
        &self.step().position
    }

    pub fn ending(&self) -> Option<&Outcome> {
        self.step().ending.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    pub fn last_move(&self) -> Option<Point> {
        self.step().played?.1
    }

    pub(crate) fn last_move_node(&self) -> Option<NodeId> {
        let mut steps = self.line[..=self.ply].iter();
        Some(steps.rfind(|step| step.played.is_some())?.first)
    }

    /// The stones played so far, without set-up stones and passes.
    pub fn moves(&self) -> Vec<Point> {
        points(&self.line[..=self.ply])
    }

    /// The same for the moves that can be redone.
    pub fn undone(&self) -> Vec<Point> {
        points(&self.line[self.ply + 1..])
    }

    /// Both together.
    pub(crate) fn whole_line(&self) -> Vec<Point> {
        points(&self.line)
    }

    /// Every move of the line.
    pub fn turns(&self) -> Result<Vec<Turn>> {
        let (rule, size) = (self.position().rule(), self.position().size());
        let mut turns = Vec::new();
        for (ply, step) in self.line.iter().enumerate() {
            let Some((color, point)) = step.played else {
                continue;
            };
            // The step's own position may have stones that were set up after the move.
            let after = record::position(&self.record, step.first, rule, size)?;
            let mut before = after.clone();
            point.map(|point| before.remove(point)).transpose()?;
            before.set_to_move(color);
            turns.push(Turn {
                node: step.first,
                ply,
                number: step.number,
                point,
                before,
                after,
            });
        }
        Ok(turns)
    }

    /// A person's move: see [`Game::check_allowed`].
    pub fn play_allowed(&mut self, point: Point) -> Result<()> {
        self.check_allowed(point)?;
        self.play(point)
    }

    /// Refuses a person's foul, unless nothing else is left.
    pub fn check_allowed(&self, point: Point) -> Result<()> {
        let is_forbidden = self.position().is_foul(point) && self.forbidden().contains(&point);
        ensure!(!is_forbidden, "{point} is forbidden: {FOULS}");
        Ok(())
    }

    /// The points that Black may not play, whoever is to move.
    pub fn forbidden(&self) -> Vec<Point> {
        let position = self.position().with_to_move(Color::Black);
        let fouls = position.fouls();
        let has_choice = fouls.len() < position.count_free();
        match has_choice && !self.is_over() {
            true => fouls,
            false => Vec::new(),
        }
    }

    /// Follows a move of the record, or adds it as a variation. A foul is a move too, and loses.
    ///
    /// A move after the last of a game that has a result is a variation too.
    pub fn play(&mut self, point: Point) -> Result<()> {
        if self.is_over() {
            bail!("{point} comes after the end of the game");
        }
        let position = self.position();
        position.clone().play(point)?;
        let rule = position.rule();
        let step = record::step(position.to_move(), Some(point));
        self.leave_end_mark();
        let parent = self.step().last;
        let node = self.child(point).unwrap_or_else(|| {
            if self.has_result_here() {
                self.add_end_mark();
            }
            let record = self.record_mut();
            record::fill_in_rule(record, rule);
            record.play(parent, step)
        });
        self.enter(self.ply + 1, node)
    }

    /// Makes these stones the start of the main line, as an opening rule's, and goes to the last.
    pub(crate) fn lay_opening(&mut self, stones: &[Point], offers: &[Point]) -> Result<()> {
        self.go_to(0);
        stones.iter().try_for_each(|&point| self.play(point))?;
        self.promote();
        self.record_mut().set_offers(offers);
        self.record_mut().set_imposed(stones.len());
        Ok(())
    }

    /// Whether the record has this move here.
    pub fn has_next(&self, point: Point) -> bool {
        self.child(point).is_some()
    }

    fn child(&self, point: Point) -> Option<NodeId> {
        let step = record::step(self.position().to_move(), Some(point));
        (self.choices(self.ply + 1)).find(|&node| self.record.move_at(node) == Some(step))
    }

    /// Goes to `ply`, where the line now takes `node`.
    fn enter(&mut self, ply: usize, node: NodeId) -> Result<()> {
        if self.line.get(ply).is_none_or(|step| step.first != node) {
            let (rule, size) = (self.position().rule(), self.position().size());
            let onward = walk(&self.record, Some(&self.line[ply - 1]), node, rule, size);
            self.line.splice(ply.., onward.context("that variation")?);
        }
        self.ply = ply;
        Ok(())
    }

    /// Goes one step on, if the line does.
    pub fn redo(&mut self) -> bool {
        let has_step = self.ply < self.last_ply();
        self.ply += usize::from(has_step);
        has_step
    }

    /// Goes to this ply, or to the end of the line.
    pub fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.last_ply());
    }

    /// By the rules, or else by the record's word.
    pub fn winner(&self) -> Option<Color> {
        let stated = || self.stated_outcome()?.winner();
        self.ending().map_or_else(stated, |ending| ending.winner())
    }

    /// This line alone, with the players but without notes.
    pub fn excerpt(&self) -> Result<Record> {
        let line = self.record.line(self.line[self.last_ply()].last)?;
        let mut excerpt = record::empty(self.position().rule(), self.position().size());
        if line.setup.iter().any(|stones| !stones.is_empty()) {
            excerpt.set_setup(NodeId::ROOT, [&line.setup[0], &line.setup[1]], line.first);
        }
        excerpt.play_in_turn(NodeId::ROOT, line.first, line.moves.iter().map(|it| it.1));
        for side in Color::BOTH {
            excerpt.set_player(side, &self.record.player(side));
        }
        Ok(excerpt)
    }
}

fn points(steps: &[Step]) -> Vec<Point> {
    steps.iter().filter_map(|step| step.played?.1).collect()
}
