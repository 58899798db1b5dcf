//! Whole proofs: wins against every legal reply. `docs/proofs.md` gives the reasoning.
//!
//! A [`Search`] makes a [`Proof`], [`check`] verifies it, and a [`Walk`] plays from it. Nothing here
//! touches a screen or a disk, or starts a thread.
//!
//! ```
//! use amoba::{Control, Position, Rule, Size};
//! use amoba_theory::{Draft, Search, Walk};
//!
//! let position = Position::parse(Rule::Freestyle, Size::default(), "h8a1i8a3j9a15j10o1")?;
//! let search = Search::new(Draft::new(&position), 64 << 20, 1, None);
//! search.work(&Control::default());
//! let proof = search.draft().finish(64 << 20, &Control::default())?;
//! let first_move = Walk::start(&proof.playbook()?)?.0;
//! println!("{first_move} wins within {} plies", proof.plies);
//! # anyhow::Ok(())
//! ```

mod cache;
mod check;
mod draft;
mod file;
mod key;
mod outline;
mod plan;
mod prove;
#[cfg(test)]
mod tests;

pub use amoba::internal::proof::file::{MAX_FILE_BYTES, is_proof};
pub use amoba::internal::proof::{Playbook, Walk};
pub use amoba_stats::Shard;
pub use check::{Cause, Checked, Flaw, check};
pub use draft::Draft;
pub use file::Contents;
pub use outline::{Branch, outline};
pub use plan::Proof;
pub use prove::{Ending, Search, Solo};
