//! A game's review: winning chances, and the moves that decided it.

mod analysis;
mod annotate;
mod brief;
mod digest;
mod laid;
mod reason;
mod remark;
mod retry;
#[cfg(test)]
mod tests;
mod turning;

use amoba::{Color, Engine, Score};
use anyhow::{Context, Result, ensure};

use crate::notation::counted;
use crate::{Effort, Game, Turn};
pub(crate) use analysis::final_score;
pub use analysis::{Analysis, Fault, Judgement, LEAST_COST};
pub use brief::{Brief, Part, Slip};
pub use digest::{Digest, INACCURATE_POINTS, Mistake, SHOWN_OPENINGS, Tally};
pub use reason::{Cause, QUICK_PLIES, Reason};
pub use remark::{Label, Remark};
pub use retry::{Retry, retry};

/// A line of play, and the judgements that have come in so far.
pub struct Review {
    /// At the end of the line.
    game: Game,
    /// The moves after the opening.
    turns: Vec<Turn>,
    /// The last move's comes first.
    judgements: Vec<Judgement>,
    /// One for each judgement. They follow from the positions, so they are never stored.
    reasons: Vec<Option<Reason>>,
    /// Whether the user or the record has said from which move to judge.
    is_start_known: bool,
}

impl Review {
    /// Reviews the game's whole line from move `from`, or else after the stones that the record
    /// gives as imposed.
    pub fn new(game: &Game, from: Option<usize>) -> Result<Review> {
        let (game, mut turns) = (at_its_end(game), game.turns()?);
        turns.retain(|turn| turn.ply <= game.ply());
        let (count, imposed) = (turns.len(), game.record().imposed());
        ensure!(count > 0, "the game has no moves");
        turns.retain(|turn| turn.number >= from.unwrap_or(imposed + 1));
        ensure!(
            !turns.is_empty() || from.is_some(),
            "the game has no moves after its imposed opening"
        );
        ensure!(
            !turns.is_empty(),
            "the game has only {}",
            counted(count, "move")
        );
        Ok(Review {
            is_start_known: from.is_some() || laid::shows_start(&game),
            game,
            turns,
            judgements: Vec::new(),
            reasons: Vec::new(),
        })
    }

    /// A stored review of the line that takes this route through the game.
    pub fn restore(mut game: Game, route: &[usize], judgements: Vec<Judgement>) -> Result<Review> {
        game.follow(route, route.len())?;
        game.cut();
        Review::new(&game, None)?.with(judgements)
    }

    /// A new review with its stored judgements.
    pub fn with(mut self, judgements: Vec<Judgement>) -> Result<Review> {
        let fits = judgements.len() <= self.turns.len();
        ensure!(fits, "the review is longer than its game");
        judgements.into_iter().for_each(|it| self.add(it));
        Ok(self)
    }

    /// This review for another record, if that has the same line in hand.
    pub fn carried_to(&self, game: &Game) -> Option<Review> {
        let review = (Review::new(game, None).ok()).filter(|it| it.key() == self.key())?;
        review.with(self.judgements.clone()).ok()
    }

    /// The work to do, here or elsewhere. Give each of its judgements to [`Review::add`].
    pub fn analysis(&self, engine: Engine, effort: Effort) -> Analysis {
        Analysis::new(self.turns.clone(), engine, effort)
    }

    pub fn add(&mut self, judgement: Judgement) {
        let turn = self.turns.iter().nth_back(self.judgements.len());
        let faulted = turn.filter(|_| judgement.fault.is_some());
        (self.reasons).push(faulted.and_then(|turn| Reason::of(turn, judgement.played)));
        self.judgements.push(judgement);
    }

    /// The last move's comes first.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the line that `game` has in hand, a later state of the same record, is the one reviewed.
    pub fn is_of(&self, game: &Game) -> bool {
        let last = |game: &Game| (game.last_move_node(), game.winner());
        last(&at_its_end(game)) == last(&self.game)
    }

    /// Where the reviewed line lies in such a later state. The review lapses when that line is
    /// deleted or the rule is changed.
    pub fn route_in(&self, game: &Game) -> Option<Vec<usize>> {
        let has_rule = game.position().rule() == self.game.position().rule();
        game.route_of(&self.game).filter(|_| has_rule)
    }

    /// Takes such a state back to the reviewed line, at this ply.
    pub fn go_to(&self, game: &mut Game, ply: usize) -> Result<()> {
        game.follow(&self.route_in(game).context("that line is gone")?, ply)
    }

    /// How many steps the line that `game` has in hand shares with the reviewed one.
    pub fn shared_with(&self, game: &Game) -> usize {
        let (ours, theirs) = (self.route_in(game).unwrap_or_default(), game.route());
        ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count()
    }

    /// The moves that are judged.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// How many moves come before the first that may get a remark.
    pub fn opening(&self) -> usize {
        self.excused().unwrap_or(self.turns[0].number - 1)
    }

    pub fn moves_left(&self) -> usize {
        self.turns.len().saturating_sub(self.judgements.len())
    }

    /// The moves judged so far, in the order of play.
    fn judged(&self) -> impl DoubleEndedIterator<Item = (&Turn, &Judgement)> {
        let turns = self.turns[self.moves_left()..].iter();
        turns.zip(self.judgements.iter().rev())
    }

    /// Without the stones that were laid as an opening.
    fn moves_of(&self, side: Color) -> impl DoubleEndedIterator<Item = (&Turn, &Judgement)> {
        let is_laid = self.is_laid();
        (self.judged()).filter(move |(turn, _)| turn.before.to_move() == side && !is_laid(turn))
    }

    /// Black's winning chance at a ply, once that is known.
    pub fn black_chance(&self, ply: usize) -> Option<f64> {
        self.black_score(ply).map(Score::win_rate)
    }

    /// The same as a score, which tells a proof from an estimate. A win's length may be one ply off.
    pub fn black_score(&self, ply: usize) -> Option<Score> {
        let (turn, judgement) = self.judged().find(|(turn, _)| turn.ply >= ply)?;
        let score = match turn.ply - ply {
            0 => judgement.played,
            1 => judgement.best(),
            _ => return None,
        };
        Some(match turn.before.to_move() {
            Color::Black => score,
            Color::White => score.one_move_earlier(),
        })
    }
}

/// Some records pass after the five.
fn at_its_end(game: &Game) -> Game {
    let mut game = game.clone();
    let end = game.steps().iter().position(|step| step.ending.is_some());
    game.go_to(end.unwrap_or(usize::MAX));
    game.leave_end_mark();
    game
}
