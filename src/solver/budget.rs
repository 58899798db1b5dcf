//! How a caller limits a solver.

/// Asked at every position that a solver enters. Once it says no, the solver gives up.
pub type Budget<'a> = &'a mut dyn FnMut() -> bool;

/// The budget ran out before the answer was known. The board is as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// No more than this many positions out of a budget.
pub fn share(budget: Budget, positions: u32) -> impl FnMut() -> bool {
    let mut allowed = 0..positions;
    move || allowed.next().is_some() && budget()
}
