//! Drives the real program, with `examples/mock_engine.rs` as the engines.

mod adjudication;
#[cfg(target_os = "linux")]
mod bad_engines;
#[cfg(target_os = "linux")]
mod fairness;
mod keeping;
mod openings;
mod playing;
mod records;
mod report;
#[cfg(target_os = "linux")]
mod resuming;
mod settings;
mod support;
