//! Opening preparation: books that grow, the openings' names, an explorer and a repertoire.
//!
//! It serves Amoba's own programs, and any release may change any of it.
//!
//! It opens no file, starts no thread and reads no clock, so it runs in a browser too. Long work
//! comes in jobs that the caller may run wherever it likes.

#![doc(hidden)]

pub mod book;
pub mod explorer;
pub mod library;
pub mod names;
pub mod repertoire;
pub mod svg;
mod symmetry;
mod walk;

use amoba::internal::{after, free_points, moves_of};
