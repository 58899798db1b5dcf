//! The one signal that every board obeys: Ctrl-C, a decided SPRT or a fatal error.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What shells report for a command that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C, SIGTERM and SIGHUP request a stop.
pub fn on_signals() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(request)?)
}

pub fn request() {
    REQUESTED.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}
