//! Exact searches for forced wins.

mod budget;
mod proof;
mod replies;
mod table;
#[cfg(test)]
mod tests;
pub mod vcf;
pub mod vct;

pub use budget::{Budget, Spent};
