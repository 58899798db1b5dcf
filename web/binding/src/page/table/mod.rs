//! A game in play: its opening rule, its players, and how they may give it up.

mod saved;
#[cfg(test)]
mod tests;
mod view;

use amoba::internal::opening::{Action, Opening, OpeningRule, Seat};
use amoba::{Color, Point, Rule, Size};
use amoba_records::{Info, Outcome};
use amoba_study::session::{Human, Level, Session, Setup};
use amoba_study::{Game, record};
use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Study;
use crate::Fallible;
use crate::wire::{self, Job, Word};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Options {
    rule: Word<Rule>,
    side: u8,
    /// Under an opening rule, black is the player who starts.
    human: Human,
    level: Level,
    opening: Option<Word<OpeningRule>>,
}

/// A loss that the board does not show.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Forfeit {
    loser: wire::Color,
    on_time: bool,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Table {
    /// While an opening lasts, it only mirrors that.
    session: Session,
    opening: Option<Opening>,
    forfeit: Option<Forfeit>,
}

#[wasm_bindgen]
impl Table {
    pub fn start(options: Ts<Options>) -> Fallible<Table> {
        Ok(Table::new(&options.to_rust()?)?)
    }

    /// The user has the move.
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: Ts<wire::Position>, level: &str) -> Fallible<Table> {
        let game = Game::from_position(&position.to_rust()?.build()?);
        let level = serde_json::from_value(level.into())?;
        let setup = Setup {
            level,
            ..Setup::default()
        };
        Ok(Table {
            session: Session::resume(setup.for_game(&game), game),
            opening: None,
            forfeit: None,
        })
    }

    /// A person's move, or their step of the opening.
    pub fn play(&mut self, action: &str) -> Fallible<()> {
        if self.is_engines_turn() {
            return Err(anyhow!("it is Amoba's turn").into());
        }
        Ok(self.act(action.parse()?)?)
    }

    #[wasm_bindgen(js_name = playEngine)]
    pub fn play_engine(&mut self, action: &str) -> Fallible<()> {
        Ok(self.act(action.parse()?)?)
    }

    /// Takes back a resignation or a loss on time, or else a person's last step and all after it.
    pub fn undo(&mut self) -> Fallible<()> {
        if self.forfeit.take().is_some() {
            return Ok(());
        }
        let mut earlier = self.session.clone();
        let laid = (self.opening.as_ref()).map_or(0, |opening| opening.position().stones().len());
        if earlier.undo().is_ok() && earlier.game().ply() >= laid {
            self.session = earlier;
            return Ok(());
        }
        let mut table = self.clone();
        while let Some(mut opening) = table.opening.clone() {
            if opening.undo().is_none() {
                break;
            }
            table.set_opening(opening)?;
            if !table.is_engines_turn() {
                *self = table;
                return Ok(());
            }
        }
        Err(anyhow!("there is nothing to undo").into())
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

    /// What finds Amoba's next step, or the hint on a person's turn.
    pub fn job(&self) -> Fallible<Ts<Job>> {
        let (position, setup) = (self.session.game().position().into(), self.session.setup());
        let job = match self.live_opening() {
            Some(opening) => Job::Decide {
                rule: Word(setup.rule),
                side: setup.size.width(),
                opening: opening.into(),
            },
            None if self.is_engines_turn() => Job::Move {
                position,
                level: setup.level,
            },
            None => Job::Hint { position },
        };
        Ok(job.into_ts()?)
    }

    /// The game so far, with the moves that were taken back as variations.
    pub fn study(&self) -> Fallible<Study> {
        let (game, rule) = (self.session.game(), self.session.setup().rule);
        let mut record = game.record().clone();
        if game.ply() < game.last_ply() {
            record.set_outcome(None);
        } else if let Some(Forfeit { loser, on_time }) = self.forfeit {
            record.set_outcome(Some(
                [Outcome::WhiteWins, Outcome::BlackWins][loser as usize],
            ));
            record.set_info(Info::Reason, if on_time { "time" } else { "resignation" });
        }
        let mut copy = Game::open(record, Some(rule), rule)?;
        copy.go_to(game.ply());
        Ok(Study::of(copy))
    }
}

impl Table {
    fn new(options: &Options) -> Result<Table> {
        let (rule, size) = (options.rule.0, Size::square(options.side)?);
        let opening = (options.opening).map(|opening| Opening::new(opening.0, rule, size));
        Ok(Table {
            session: Session::new(Setup {
                human: options.human,
                level: options.level,
                rule,
                size,
            }),
            opening: opening.transpose()?,
            forfeit: None,
        })
    }

    fn live_opening(&self) -> Option<&Opening> {
        (self.opening.as_ref()).filter(|opening| opening.step().is_some())
    }

    /// The colour that the player to act holds. In an opening, the next stone may have the other.
    fn actor(&self) -> Color {
        match self.live_opening() {
            Some(opening) => opening.color_of(opening.to_act()),
            None => self.session.game().position().to_move(),
        }
    }

    fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.session.game().is_over()
    }

    fn is_engines_turn(&self) -> bool {
        !self.is_over() && !self.session.setup().human.plays(self.actor())
    }

    fn give_up(&mut self, loser: Color, on_time: bool) {
        if !self.is_over() {
            let loser = loser.into();
            self.forfeit = Some(Forfeit { loser, on_time });
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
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

    /// Moves to a later or earlier state of the opening, where the colours may have changed hands.
    fn set_opening(&mut self, opening: Opening) -> Result<()> {
        let mut setup = self.session.setup();
        let first = |opening: &Opening| opening.color_of(Seat::First);
        if self.opening.as_ref().map(first) != Some(first(&opening)) {
            setup.human = match setup.human {
                Human::Black => Human::White,
                Human::White => Human::Black,
                Human::Both => Human::Both,
            };
        }
        let stones = opening.position().stones().iter();
        let stones: Vec<Point> = stones.map(|&(at, _)| at).collect();
        let offers: Vec<_> = (opening.offers().iter().copied().map(record::cell)).collect();
        let mut record = (Game::from_moves(setup.rule, setup.size, &stones)?.record()).clone();
        record.set_imposed(stones.len());
        record.set_offers(&offers);
        self.session = Session::resume(setup, Game::open(record, Some(setup.rule), setup.rule)?);
        self.opening = Some(opening);
        Ok(())
    }
}
