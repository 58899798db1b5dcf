//! Tells the stones of a swap2 opening in a record that does not name its opening rule.
//!
//! One player lays them in both colours, and tries to leave an even game. Judged as moves, they
//! look like blunders by either side.

use amoba::internal::{ALL_STONES, FIRST_STONES};

use super::Review;
use super::turning::ALIVE;
use crate::table::{ENGINE, has_our_names};
use crate::{Game, Turn};

/// Whether a record says where free play began. A game played here does so even if nothing was
/// imposed, but the name of swap2 leaves open whether two stones were added.
pub(super) fn shows_start(game: &Game) -> bool {
    let record = game.record();
    let is_ours = has_our_names(game) || game.names().iter().any(|name| name.starts_with(ENGINE));
    is_ours || (record.imposed() > 0 && !record.names_swap())
}

impl Review {
    /// Up to which stone on the board no move is blamed.
    fn laid_stones(&self) -> usize {
        if self.is_start_known {
            return 0;
        }
        if self.moves_left() > 0 {
            return ALL_STONES;
        }
        let stones = || (self.judged()).map(|(turn, it)| (turn.after.stones().len(), turn, it));
        let has_early_fault = stones().any(|it| it.0 < FIRST_STONES && it.2.fault.is_some());
        let leaves_even = stones().any(|(stone, _, judged)| {
            stone == ALL_STONES && (ALIVE..=1.0 - ALIVE).contains(&judged.played.win_rate())
        });
        let black_lives = stones().any(|(stone, turn, _)| {
            stone >= FIRST_STONES && self.black_chance(turn.ply) >= Some(ALIVE)
        });
        if leaves_even {
            ALL_STONES
        } else if black_lives || has_early_fault {
            FIRST_STONES
        } else {
            0
        }
    }

    /// Tells whether a move is one of those.
    pub(super) fn is_laid(&self) -> impl Fn(&Turn) -> bool {
        let stones = self.laid_stones();
        move |turn| turn.after.stones().len() <= stones
    }

    /// The number of the last move that is taken as laid, if any of those would have been blamed.
    pub fn excused(&self) -> Option<usize> {
        let is_laid = self.is_laid();
        let laid = || self.judged().filter(|it| is_laid(it.0));
        let is_excused = self.moves_left() == 0 && laid().any(|it| it.1.fault.is_some());
        (laid().next_back().map(|it| it.0.number)).filter(|_| is_excused)
    }
}
