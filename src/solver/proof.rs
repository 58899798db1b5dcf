//! The arithmetic of proof-number search. It knows nothing of the game.

use crate::game::Cell;

const INFINITE: u32 = u32::MAX / 2;
/// What each further open move adds to the work of refuting the hardest. A true sum would count a
/// position once for every order of moves that leads to it.
const PER_OPEN_MOVE: u32 = 2;

/// Estimates of the work that it takes to prove that the side to move gets its way, or does not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Numbers {
    pub win: u32,
    pub loss: u32,
}

impl Numbers {
    pub const WON: Numbers = Numbers::new(0, INFINITE);
    pub const LOST: Numbers = Numbers::new(INFINITE, 0);
    /// As a limit: go on until the position is settled.
    pub const UNLIMITED: Numbers = Numbers::new(INFINITE, INFINITE);

    pub const fn new(win: u32, loss: u32) -> Numbers {
        Numbers { win, loss }
    }
}

/// A move and the position after it.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: Cell,
    /// Added to the work of winning by this move, so that likelier moves are searched deeper.
    pub toll: u32,
    pub numbers: Numbers,
}

impl Child {
    fn price(&self) -> u32 {
        match self.numbers.loss {
            0 => 0,
            loss => (loss + self.toll).min(INFINITE),
        }
    }
}

/// What to do next in a position.
pub enum Step {
    /// It is settled, or one of its numbers has reached the limit.
    Return(Numbers),
    /// Search this child up to this limit.
    Descend(usize, Numbers),
}

pub fn next_step(children: &[Child], limit: Numbers) -> Step {
    let (mut best, mut win, mut runner_up) = (0, INFINITE, INFINITE);
    let (mut hardest, mut open) = (0, 0);
    for (i, child) in children.iter().enumerate() {
        let price = child.price();
        if price < win {
            (best, win, runner_up) = (i, price, win);
        } else {
            runner_up = runner_up.min(price);
        }
        hardest = hardest.max(child.numbers.win);
        open += u32::from(child.numbers.win > 0);
    }
    if win == 0 {
        return Step::Return(Numbers::WON);
    }
    if open == 0 {
        return Step::Return(Numbers::LOST);
    }
    let others = (open - 1) * PER_OPEN_MOVE;
    if win >= limit.win || hardest + others >= limit.loss {
        return Step::Return(Numbers::new(win, hardest + others));
    }
    // Staying a quarter past the runner-up saves switching back and forth between two moves.
    let patience = limit.win.min(runner_up + runner_up / 4 + 2);
    let inner = Numbers::new(limit.loss - others, patience - children[best].toll);
    Step::Descend(best, inner)
}
