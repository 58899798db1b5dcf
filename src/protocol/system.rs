//! What the standard library cannot tell us about the process, or do to it.
#![allow(unsafe_code)]

/// Makes sure that a freed table goes back to the system. Left alone, glibc learns to keep blocks
/// of up to 32 MB, and an outgrown table would count against the memory limit beside the new one.
pub(super) fn release_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and only sets a parameter of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Ends the process once nobody reads its output, however long the search stays silent.
#[cfg(unix)]
pub(super) fn exit_when_output_closes() {
    std::thread::spawn(|| {
        let mut output = libc::pollfd {
            fd: libc::STDOUT_FILENO,
            events: 0,
            revents: 0,
        };
        // SAFETY: the pointer is to one live `pollfd`, and the count says one.
        while unsafe { libc::poll(&mut output, 1, -1) } < 0 {
            if std::io::Error::last_os_error().kind() != std::io::ErrorKind::Interrupted {
                return;
            }
        }
        if output.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            super::output::exit();
        }
    });
}

/// Here a closed pipe shows only when the next line is written.
#[cfg(not(unix))]
pub(super) fn exit_when_output_closes() {}
