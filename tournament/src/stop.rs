//! The one signal that every board obeys: Ctrl-C, a decided SPRT or a fatal error.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// What shells report for a command that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C and SIGTERM request a stop. A handler for SIGHUP would undo `nohup`.
#[cfg(unix)]
pub fn on_signals() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    Ok(())
}

#[cfg(windows)]
pub fn on_signals() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(request)?)
}

pub fn request() {
    REQUESTED.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed)
}
