//! Counting the times that we were stopped and continued.
//!
//! A handler for SIGCONT could run after a board has read its clock. So the signal is blocked, and
//! each board looks whether it is pending, which it is before any thread runs again.
#![allow(unsafe_code)] // Rustix has no stable calls for signal masks.

use std::{mem::MaybeUninit, ptr, sync::Mutex};

/// Must come before any thread starts. A blocked SIGCONT still continues a process, be it this one
/// or an engine that inherits the mask.
pub fn watch_for_pauses() {
    // SAFETY: the set is initialised, and the old mask may be null.
    unsafe { libc::pthread_sigmask(libc::SIG_BLOCK, &only_sigcont(), ptr::null_mut()) };
}

/// A number that grows whenever we have been continued.
pub fn resumptions() -> u64 {
    static COUNT: Mutex<u64> = Mutex::new(0);
    let mut count = COUNT.lock().unwrap();
    let mut pending = only_sigcont();
    // SAFETY: every pointer is to an initialised local. The lock keeps others from taking the
    // signal first, so `sigwait` returns at once.
    unsafe {
        if libc::sigpending(&mut pending) == 0 && libc::sigismember(&pending, libc::SIGCONT) == 1 {
            libc::sigwait(&only_sigcont(), &mut 0);
            *count += 1;
        }
    }
    *count
}

fn only_sigcont() -> libc::sigset_t {
    let mut set = MaybeUninit::zeroed();
    // SAFETY: a set is plain integers, all of which are initialised.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        libc::sigaddset(set.as_mut_ptr(), libc::SIGCONT);
        set.assume_init()
    }
}
