//! What the standard library cannot tell us about the process, or do to it.
#![allow(unsafe_code)]

use std::fs;
use std::path::Path;
use std::thread;

use crate::memory::{MIN_PLAYING_BYTES, has_room};

/// Enough for a thread that only waits or reads lines.
const SMALL_STACK_BYTES: usize = 256 << 10;

/// The means to start a thread, unless its stack would leave too little memory to play with.
pub(super) fn thread_builder(stack_bytes: usize) -> Option<thread::Builder> {
    has_room(stack_bytes + MIN_PLAYING_BYTES)
        .then(|| thread::Builder::new().stack_size(stack_bytes))
}

/// Starts a thread with a small stack, and says whether the system had one to give.
pub(super) fn spawn_small(work: impl FnOnce() + Send + 'static) -> bool {
    thread_builder(SMALL_STACK_BYTES).is_some_and(|builder| builder.spawn(work).is_ok())
}

/// Stops glibc from holding memory that we do not use.
pub(super) fn keep_allocator_lean() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take no pointer, and only set parameters of the allocator.
    unsafe {
        // It would learn to keep freed blocks of up to 32 MB, such as an outgrown table.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        // It would reserve 64 MB of address space for each thread, which `ulimit -v` counts.
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// The memory limit of a Linux container or service. No allocation fails there: the process is
/// killed when it touches too much, so it has to ask.
pub(super) fn cgroup_memory_limit() -> Option<usize> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    least_memory_limit(&groups, Path::new("/sys/fs/cgroup"))
}

/// `groups` has lines of `id:controllers:path`. A group is also held to the limits above it.
fn least_memory_limit(groups: &str, root: &Path) -> Option<usize> {
    let limit_of = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let file = match controllers {
            "" => "memory.max",
            "memory" => "memory.limit_in_bytes",
            _ => return None,
        };
        let read = |group| fs::read_to_string(root.join(controllers).join(group).join(file)).ok();
        let limits = Path::new(path).ancestors().filter_map(read);
        limits.filter_map(|text| text.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// Ends the process once nobody reads its output, however long the search stays silent.
#[cfg(unix)]
pub(super) fn exit_when_output_closes() {
    let watch = || {
        let mut output = libc::pollfd {
            fd: libc::STDOUT_FILENO,
            // Linux reports a hang-up unasked, but macOS watches only what has events.
            events: libc::POLLHUP,
            revents: 0,
        };
        // SAFETY: the pointer is to one live `pollfd`, and the count says one.
        while unsafe { libc::poll(&mut output, 1, -1) } < 0 {
            if std::io::Error::last_os_error().kind() != std::io::ErrorKind::Interrupted {
                return;
            }
        }
        if output.revents & (libc::POLLERR | libc::POLLHUP) != 0 {
            super::output::leave();
        }
    };
    // Without this thread, a closed pipe shows when the next line is written.
    spawn_small(watch);
}

/// Here a closed pipe shows only when the next line is written.
#[cfg(not(unix))]
pub(super) fn exit_when_output_closes() {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_on_the_way_up_counts_in_either_version_of_cgroups() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "5000\n"),
            ("memory.max", "9000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |groups| least_memory_limit(groups, root.path());
        assert_eq!(limit("0::/a/b\n"), Some(5000));
        assert_eq!(limit("5:cpu:/a\n4:memory:/docker/1f\n"), Some(7000));
        assert_eq!(limit("5:cpu:/a\n"), None);
    }
}
