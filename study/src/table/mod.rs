//! A game in play: its opening rule, its players, and how they may give it up.

mod opening;
#[cfg(test)]
mod tests;

use amoba::Color;
use amoba::opening::{Action, Opening, OpeningRule};
use amoba_records::{Info, Outcome};
use anyhow::{Result, bail, ensure};

use crate::Game;
use crate::session::{Session, Setup};

/// A loss that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub loser: Color,
    pub on_time: bool,
}

#[derive(Clone)]
pub struct Table {
    /// While an opening lasts, it only mirrors that.
    session: Session,
    opening: Option<Opening>,
    forfeit: Option<Forfeit>,
}

impl Table {
    /// Under an opening rule, the setup's black is the player who starts.
    pub fn new(setup: Setup, opening: Option<OpeningRule>) -> Result<Table> {
        let opening = opening.map(|opening| Opening::new(opening, setup.rule, setup.size));
        Table::resume(Session::new(setup), opening.transpose()?, None)
    }

    pub fn resume(
        session: Session,
        opening: Option<Opening>,
        forfeit: Option<Forfeit>,
    ) -> Result<Table> {
        if let Some(opening) = &opening {
            let (moves, laid) = (session.game().moves(), opening::stones(opening));
            let agrees = moves.starts_with(&laid) && (opening.step().is_none() || moves == laid);
            ensure!(agrees, "its moves do not follow from its opening");
        }
        Ok(Table {
            session,
            opening,
            forfeit,
        })
    }

    /// With the colours as they are now.
    pub fn setup(&self) -> Setup {
        self.session.setup()
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        self.forfeit
    }

    /// The colour that the player to act holds. In an opening, the next stone may have the other.
    pub fn actor(&self) -> Color {
        match self.live_opening() {
            Some(opening) => opening.color_of(opening.to_act()),
            None => self.game().position().to_move(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.game().is_over()
    }

    pub fn is_engines_turn(&self) -> bool {
        !self.is_over() && !self.setup().human.plays(self.actor())
    }

    /// Whether a person has taken a step that still stands. Until then it is no game to keep.
    pub fn is_begun(&self) -> bool {
        self.clone().undo_step()
    }

    /// A person's move, or their step of the opening. One of their own offers is withdrawn.
    pub fn play(&mut self, action: Action) -> Result<()> {
        ensure!(!self.is_engines_turn(), "it is Amoba's turn");
        match self.without_offer(action).filter(|_| !self.is_over()) {
            Some(opening) => self.set_opening(opening),
            None => self.act(action),
        }
    }

    /// A step of whoever is to act.
    pub fn act(&mut self, action: Action) -> Result<()> {
        match (self.live_opening(), action) {
            _ if self.is_over() => bail!("the game is over"),
            (Some(opening), _) => self.set_opening(opening.after(&[action])?),
            (None, Action::Stone(point)) if self.is_engines_turn() => {
                self.session.play_engine(point)
            }
            (None, Action::Stone(point)) => self.session.play_human(point),
            (None, _) => bail!("{action} is not a move"),
        }
    }

    /// Takes back a resignation or a loss on time, or else a person's last step and all after it.
    pub fn undo(&mut self) -> Result<()> {
        let is_undone = self.forfeit.take().is_some() || self.undo_step();
        ensure!(is_undone, "there is nothing to undo");
        Ok(())
    }

    fn undo_step(&mut self) -> bool {
        let mut table = self.clone();
        let is_undone = table.session.undo().is_ok() && table.game().ply() >= self.stones_laid();
        let is_undone = is_undone || table.undo_in_opening();
        if is_undone {
            *self = table;
        }
        is_undone
    }

    /// The user resigns, or with two players the one to move.
    pub fn resign(&mut self) {
        let is_user = !self.is_engines_turn();
        self.give_up(if is_user { self.actor() } else { !self.actor() }, false);
    }

    /// The side to move has run out of time.
    pub fn flag(&mut self) {
        self.give_up(self.actor(), true);
    }

    fn give_up(&mut self, loser: Color, on_time: bool) {
        if !self.is_over() {
            self.forfeit = Some(Forfeit { loser, on_time });
        }
    }

    /// The moves that stand and their result. Lines that were left for another are variations.
    pub fn for_analysis(&self) -> Result<Game> {
        let mut game = self.game().clone();
        game.delete_rest()?;
        let mut record = game.record().clone();
        if let Some(Forfeit { loser, on_time }) = self.forfeit {
            let outcome = [Outcome::WhiteWins, Outcome::BlackWins][loser as usize];
            record.set_outcome(Some(outcome));
            record.set_info(Info::Reason, if on_time { "time" } else { "resignation" });
        }
        Game::open(record, Some(self.setup().rule), self.setup().rule)
    }
}
