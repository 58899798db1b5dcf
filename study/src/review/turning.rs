//! Finds the move at which a game was last thrown away.

use amoba::{Color, Score};

use super::{Judgement, Review};

/// Below this winning chance, a player stands lost.
pub(super) const ALIVE: f64 = 0.2;
/// With this one they are still in the game.
pub(super) const STILL_IN_IT: f64 = 0.25;
/// With this one the game is about even, and no earlier move has lost it.
pub(super) const NEAR_EVEN: f64 = 0.4;
const EVEN: f64 = 0.5;
/// A mistake has not lost the game if the opponent later gave so much of it back, and so let them in again.
const GIVEN_BACK: f64 = 0.15;
/// A game that stops with one side's chance below this counts as lost.
const HOPELESS: f64 = 0.05;

impl Review {
    /// The loser's last fault while they were still in the game, if they never recovered from it.
    pub(super) fn losing_ply(&self) -> Option<usize> {
        let loser = self.loser().filter(|_| self.moves_left() == 0)?;
        let (mut recovered, mut last_straw) = (0.0_f64, None);
        for (turn, judged) in self.moves_of(loser).rev() {
            let (best, played) = (judged.best().win_rate(), judged.played.win_rate());
            let is_given_back = recovered >= STILL_IN_IT.max(played + GIVEN_BACK);
            if judged.fault.is_some() && played < NEAR_EVEN && !is_given_back {
                if best >= STILL_IN_IT {
                    return Some(turn.ply);
                }
                // A poor game may still end at one blunder.
                let is_proved = matches!(judged.played, Score::Loss(_)) && best > 0.0;
                if (is_proved || best >= ALIVE) && last_straw.is_none_or(|(_, most)| best > most) {
                    last_straw = Some((turn.ply, best));
                }
            }
            recovered = recovered.max(best);
            if recovered >= NEAR_EVEN {
                break;
            }
        }
        last_straw.map(|(ply, _)| ply)
    }

    /// The number of the loser's move from which on every one of their moves is proved to lose.
    pub(super) fn lost_from(&self) -> Option<usize> {
        let is_lost = |judged: &Judgement| matches!(judged.played, Score::Loss(_));
        let moves = self.moves_of(self.loser()?).rev();
        Some(moves.take_while(|it| is_lost(it.1)).last()?.0.number)
    }

    /// The side that stands lost at the end. A loss on time in a sound position has none.
    pub(super) fn loser(&self) -> Option<Color> {
        let black = self.black_chance(self.game.ply())?;
        let winner = self.game.winner();
        let chances = [black, 1.0 - black];
        Color::BOTH.into_iter().find(|&side| {
            let is_beaten = winner == Some(!side);
            chances[side as usize] < if is_beaten { EVEN } else { HOPELESS }
        })
    }
}
