//! A game in play: its players, whose turn it is, what undo means, and how it may be given up.

mod advice;
mod book;
mod clock;
mod level;
mod opening;
mod oracle;
mod rated;
mod saved;
mod setup;
#[cfg(test)]
mod tests;
mod thinking;

use amoba::opening::{Action, Opening};
use amoba::{Color, Point};
use amoba_records::{Info, Outcome};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::Game;
use crate::notation::pos_string;
use crate::shapes::{self, Shape};
pub use book::ShippedBook;
pub use clock::{Clock, TimeControl};
pub use level::Level;
pub use oracle::{PROOFS, ShippedProof};
pub use rated::LEAST_RATED_SIDE;
pub use saved::{MOST_TREE_BYTES, Needs, State};
pub(crate) use setup::{ENGINE, has_our_names};
pub use setup::{Human, PERSON, Setup, engine_name};
pub use thinking::{Engines, Thought};

/// Amoba's threats are pointed out only against a weaker level.
pub const THREATS_BELOW: Level = Level::Club;

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forfeit {
    pub loser: Color,
    pub on_time: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    setup: Setup,
    /// Its line starts with the opening's stones.
    game: Game,
    /// Whether the game is the user's own, not a record of other players. In their own game the
    /// latest line is the main one. In another's, what they play makes variations.
    is_own: bool,
    /// Whether moves have been added to another's record since it was opened or saved.
    is_edited: bool,
    opening: Option<Opening>,
    /// The opening's steps that can be redone, the next one last.
    undone: Vec<Action>,
    /// With the ply at which it came.
    forfeit: Option<(Forfeit, usize)>,
    clock: Option<Clock>,
    promises: oracle::Promises,
    /// The id of a rated game.
    rated: Option<String>,
    advice: Option<advice::Advice>,
    /// Decides all that Amoba leaves to chance in this game. It is not stored.
    pub seed: u64,
}

impl Table {
    pub fn new(setup: Setup) -> Result<Table> {
        let opening = (setup.opening).map(|rule| Opening::new(rule, setup.rule, setup.size));
        Ok(Table {
            setup,
            opening: opening.transpose()?,
            clock: setup.clock.map(Clock::new),
            ..Table::resume(setup, Game::new(setup.rule, setup.size))
        })
    }

    /// Goes on with a game, without an opening rule or a clock.
    pub fn resume(mut setup: Setup, mut game: Game) -> Table {
        let is_own = has_our_names(&game) || (setup::is_bare(&game) && !game.is_over());
        if is_own {
            game.set_names(&setup.names());
        }
        (setup.opening, setup.clock) = (None, None);
        Table {
            setup,
            game,
            is_own,
            is_edited: false,
            opening: None,
            undone: Vec::new(),
            forfeit: None,
            clock: None,
            promises: Default::default(),
            rated: None,
            advice: None,
            seed: 0,
        }
    }

    /// With the colours as they are now.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Like a five, it does not show while the user looks at earlier moves.
    pub fn forfeit(&self) -> Option<Forfeit> {
        let (forfeit, ply) = self.forfeit?;
        (ply == self.game.ply()).then_some(forfeit)
    }

    /// The colour that the player to act holds. In an opening, the next stone may have the other.
    pub fn actor(&self) -> Color {
        match self.live_opening() {
            Some(opening) => opening.color_of(opening.to_act()),
            None => self.game.position().to_move(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.forfeit().is_some() || self.game.is_over()
    }

    pub fn winner(&self) -> Option<Color> {
        (self.forfeit().map(|it| !it.loser)).or(self.game.winner())
    }

    pub fn is_engines_turn(&self) -> bool {
        self.check_open().is_ok() && !self.setup.human.plays(self.actor())
    }

    /// Whether Amoba moves in a position that was only stepped to. It does not break in on someone
    /// who is stepping through a game.
    pub fn goes_on_unasked(&self) -> bool {
        self.is_at_end() && self.is_engines_turn()
    }

    /// Whether Amoba's threats may be pointed out.
    pub fn may_show_threats(&self) -> bool {
        self.setup.human != Human::Both && self.setup.level < THREATS_BELOW && self.rated.is_none()
    }

    /// What Amoba threatens, where that may be shown and the user has the move.
    pub fn threat(&self) -> Option<Shape> {
        let is_due = self.check_humans_turn().is_ok() && self.live_opening().is_none();
        (self.may_show_threats() && is_due)
            .then(|| shapes::worst_threat(self.game.position(), !self.actor()))?
    }

    /// Whether a person has taken a step that still stands. Until then it is no game to keep.
    pub fn is_begun(&self) -> bool {
        self.clone().undo_step()
    }

    /// Whether it holds work of the user's that has not come to an end. A new visit goes on with that.
    pub fn is_unfinished(&self) -> bool {
        let has_moved = || self.last_human_move(self.game.last_ply()).is_some() || self.is_begun();
        match self.is_own {
            true => !self.is_over() && has_moved(),
            false => self.is_edited,
        }
    }

    /// Notes that the record is safe in a file.
    pub fn mark_saved(&mut self) {
        self.is_edited = false;
    }

    fn check_open(&self) -> Result<()> {
        ensure!(!self.is_over(), "The game is over");
        ensure!(
            !self.is_among_opening_stones(),
            "These stones are the opening's: only Undo takes them back"
        );
        Ok(())
    }

    pub fn check_humans_turn(&self) -> Result<()> {
        ensure!(
            !self.is_engines_turn(),
            "That came too early: it was Amoba's turn"
        );
        self.check_open()
    }

    /// The stone that a person may place now, if any.
    pub fn next_stone(&self) -> Option<Color> {
        let is_due = self.check_humans_turn().is_ok() && self.choices().is_empty();
        is_due.then(|| self.game.position().to_move())
    }

    /// A person's move, or their step of the opening. One of their own offers is withdrawn.
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.check_humans_turn()?;
        if let Action::Stone(point) = action {
            if let Some(opening) = self.without_offer(point) {
                (self.undone, self.advice) = (Vec::new(), None);
                return self.set_opening(opening);
            }
            self.game.check_allowed(point)?;
        }
        self.act(action)
    }

    /// What [`Table::think`] has found for Amoba.
    pub fn play_engine(&mut self, actions: &[Action], proven_plies: Option<u32>) -> Result<()> {
        actions.iter().try_for_each(|&action| self.act(action))?;
        let moves = pos_string(&self.game.moves());
        self.promises
            .extend(proven_plies.map(|plies| (moves, plies)));
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.check_open()?;
        match (self.live_opening(), action) {
            (Some(opening), _) => self.set_opening(opening.after(&[action])?)?,
            (None, Action::Stone(point)) => self.play_move(point)?,
            (None, _) => bail!("{action} is not a move"),
        }
        if self.undone.pop() != Some(action) {
            self.undone.clear();
        }
        (self.forfeit, self.advice) = (None, None);
        Ok(())
    }

    fn play_move(&mut self, point: Point) -> Result<()> {
        let (mover, is_new) = (self.actor(), !self.game.has_next(point));
        self.game.play(point)?;
        match self.is_own {
            true => self.game.promote(),
            false => self.is_edited |= is_new,
        }
        if let Some(clock) = &mut self.clock {
            clock.press(mover, self.game.ply());
        }
        Ok(())
    }

    /// Gives Amoba the side to act, and the user the other.
    pub fn hand_over(&mut self) -> Result<()> {
        self.check_open()?;
        self.check_help()?;
        self.seat(Human::only(!self.actor()));
        (self.promises, self.advice) = Default::default();
        Ok(())
    }

    fn seat(&mut self, human: Human) {
        self.setup.human = human;
        if self.is_own {
            self.game.set_names(&self.setup.names());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.allows_help() && (self.forfeit.is_some() || self.is_begun())
    }

    /// Takes back a resignation or a loss on time, or else a person's last step and all after it.
    /// A rated game's result stands, and what follows is not rated.
    pub fn undo(&mut self) -> Result<()> {
        self.check_help()?;
        ensure!(self.can_undo(), "There is nothing to undo");
        (self.rated, self.advice) = (None, None);
        if self.forfeit.take().is_none() {
            self.undo_step();
        }
        if let Some(clock) = &mut self.clock {
            clock.rewind(self.game.ply());
        }
        Ok(())
    }

    fn undo_step(&mut self) -> bool {
        let Some(ply) = self.last_human_move(self.game.ply()) else {
            return self.undo_in_opening();
        };
        self.game.go_to(ply - 1);
        true
    }

    /// The ply after the last such move up to `ply`. An opening's stones are no moves.
    fn last_human_move(&self, ply: usize) -> Option<usize> {
        let is_human = |(side, _): (Color, _)| self.setup.human.plays(side);
        let mut steps = self.game.steps()[..=ply].iter();
        (steps.rposition(|step| step.played.is_some_and(is_human)))
            .filter(|&ply| ply > self.stones_laid())
    }

    /// Takes a step again, and Amoba's replies with it.
    pub fn redo(&mut self) -> Result<()> {
        self.redo_step().context("There is nothing to redo")?;
        self.advice = None;
        while self.is_engines_turn() && self.redo_step().is_some() {}
        Ok(())
    }

    fn redo_step(&mut self) -> Option<()> {
        match self.is_at_end() {
            true => self.act(*self.undone.last()?).ok(),
            false => self.game.redo().then_some(()),
        }
    }

    /// The last ply that can be looked at. The record may go on, with what was taken back.
    fn end(&self) -> usize {
        match (self.forfeit, self.live_opening()) {
            (Some((_, ply)), _) => ply,
            (None, Some(_)) => self.stones_laid(),
            (None, None) => self.game.last_ply(),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.game.ply() == self.end()
    }

    /// Looks at this ply, or at the last one.
    pub fn go_to(&mut self, ply: usize) {
        let ply = ply.min(self.end());
        self.advice.take_if(|_| ply != self.game.ply());
        self.game.go_to(ply);
    }

    /// See [`Game::next_variation`].
    pub fn next_variation(&mut self) -> Result<()> {
        ensure!(self.forfeit.is_none(), "Undo the resignation first");
        self.advice = None;
        let mut table = self.clone();
        let result = table.game.next_variation();
        ensure!(table.follows_opening(), "That line has another opening");
        *self = table;
        result
    }

    pub fn check_resignation(&self) -> Result<()> {
        ensure!(self.is_own, "This is a record of other players");
        ensure!(self.game.ply() > 0, "The game has no moves");
        self.check_open()
    }

    /// The user resigns, or with two players the one to act.
    pub fn resign(&mut self) -> Result<()> {
        self.check_resignation()?;
        let is_user = !self.is_engines_turn();
        self.give_up(if is_user { self.actor() } else { !self.actor() }, false);
        Ok(())
    }

    fn give_up(&mut self, loser: Color, on_time: bool) {
        self.forfeit = Some((Forfeit { loser, on_time }, self.game.ply()));
        self.advice = None;
    }

    /// The moves that stand and their result. Lines that were left for another are variations.
    /// Of another's record, all moves stand. A step back counts as an undo here, so a front end that
    /// can step through a game takes [`Table::with_result`].
    pub fn for_analysis(&self) -> Result<Game> {
        self.check_help()?;
        let mut game = self.game.clone();
        if self.forfeit.is_none() && !self.is_own {
            return Ok(game);
        }
        game.go_to(self.forfeit.map_or(game.ply(), |(_, ply)| ply));
        game.delete_rest()?;
        game.promote();
        let mut record = game.record().clone();
        if let Some((Forfeit { loser, on_time }, _)) = self.forfeit {
            record.set_outcome(Some(Outcome::won_by(Some(!loser))));
            record.set_info(Info::Reason, if on_time { "time" } else { "resignation" });
        }
        Game::open(record, Some(self.setup.rule), self.setup.rule)
    }

    /// The whole tree, with what was taken back and with a forfeit as its result.
    pub fn with_result(&self) -> Result<Game> {
        let mut game = self.game.clone();
        if self.forfeit.is_some() {
            game.catch_up(&self.for_analysis()?)?;
        }
        Ok(game)
    }
}
