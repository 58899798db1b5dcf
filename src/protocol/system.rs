//! What the standard library cannot tell us about the process, or do to it.
#![allow(unsafe_code)]

const MOST_DEFAULT_THREADS: usize = 8;

/// A thread for each core that the process may run on, up to eight.
pub fn default_threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // On Windows that counts the machine's cores, even when a judge has pinned us to one.
    #[cfg(windows)]
    let cores = cores_in_affinity_mask().unwrap_or(cores);
    threads_for(cores)
}

fn threads_for(cores: usize) -> usize {
    cores.min(MOST_DEFAULT_THREADS)
}

#[cfg(windows)]
fn cores_in_affinity_mask() -> Option<usize> {
    use std::ffi::c_void;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentProcess() -> *mut c_void;
        fn GetProcessAffinityMask(process: *mut c_void, own: *mut usize, all: *mut usize) -> i32;
    }
    let (mut own, mut all) = (0, 0);
    // SAFETY: the process's own handle is always valid, and both pointers are to live words.
    let known = unsafe { GetProcessAffinityMask(GetCurrentProcess(), &mut own, &mut all) };
    (known != 0 && own != 0).then(|| own.count_ones() as usize)
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_a_thread_for_each_core_up_to_eight() {
        assert_eq!([1, 6, 64].map(threads_for), [1, 6, 8]);
    }
}
