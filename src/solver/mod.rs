//! Exact searches for forced wins.

mod advisor;
mod budget;
mod proof;
mod replies;
mod table;
#[cfg(test)]
mod tests;
pub mod vcf;
pub mod vct;

pub use advisor::Advisor;
pub use budget::{Budget, Spent};
