//! A tree of moves that is edited, with the review of one of its lines.

use amoba::Rule;
use anyhow::Result;

use crate::Game;
use crate::review::Review;

pub struct AnalysisBoard {
    pub game: Game,
    /// It lasts as long as its line and its rule do.
    pub review: Option<Review>,
}

impl AnalysisBoard {
    /// Takes in a later state of the same game, with any review that it has.
    pub fn catch_up(&mut self, other: &AnalysisBoard) -> Result<()> {
        self.game.catch_up(&other.game)?;
        let carried = (other.review.as_ref()).and_then(|it| it.carried_to(&self.game));
        self.review = carried.or(self.review.take());
        Ok(())
    }

    /// Reviews the line in hand, unless it has its review. Tells whether one was started.
    pub fn start_review(&mut self) -> Result<bool> {
        let is_due = !(self.review.as_ref()).is_some_and(|it| it.is_of(&self.game));
        if is_due {
            self.review = Some(Review::new(&self.game, None)?);
        }
        Ok(is_due)
    }

    /// Deletes this move and all that follows it.
    pub fn delete(&mut self) -> Result<()> {
        self.game.delete().map(|()| self.drop_lapsed_review())
    }

    /// It fails if the moves break the new rule.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.game.set_rule(rule).map(|()| self.drop_lapsed_review())
    }

    fn drop_lapsed_review(&mut self) {
        self.review.take_if(|it| it.route_in(&self.game).is_none());
    }
}
