//! Turns SIGTERM, SIGINT and SIGHUP into an orderly end.
#![allow(unsafe_code)]

/// Calls `end` on a thread of its own at the first of these signals. One that the process was
/// started to ignore, as under `nohup`, stays ignored.
#[cfg(unix)]
pub(super) fn on_request_to_end(end: fn()) {
    use std::io::Read;
    use std::os::fd::IntoRawFd;
    use std::sync::atomic::AtomicI32;
    use std::sync::atomic::Ordering::SeqCst;

    /// The end of a pipe that the first signal closes. A handler can do little else.
    static ALARM: AtomicI32 = AtomicI32::new(-1);

    extern "C" fn handle(_: libc::c_int) {
        if let descriptor @ 0.. = ALARM.swap(-1, SeqCst) {
            // SAFETY: a handler may call `close`, and the swap made this descriptor ours alone.
            unsafe { libc::close(descriptor) };
        }
    }

    let Ok((mut reader, writer)) = std::io::pipe() else {
        return;
    };
    let wait = move || {
        reader.read_to_end(&mut Vec::new()).ok();
        end();
    };
    ALARM.store(writer.into_raw_fd(), SeqCst);
    if !super::system::spawn_small(wait) {
        return;
    }
    for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
        // SAFETY: neither call takes a pointer to data, and `handle` is safe in a signal.
        unsafe {
            if libc::signal(signal, handle as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// Windows ends a process without a signal, so there the saves every few seconds have to do.
#[cfg(not(unix))]
pub(super) fn on_request_to_end(_: fn()) {}
