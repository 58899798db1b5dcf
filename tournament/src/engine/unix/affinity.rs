//! Which processors we may use, and keeping engines to some of them.

use std::io;

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use crate::pinning::Processor;

#[cfg(target_os = "linux")]
pub fn processors() -> io::Result<Vec<Processor>> {
    let allowed = sched_getaffinity(None)?;
    let describe = |id| {
        let path = format!("/sys/devices/system/cpu/cpu{id}/topology/thread_siblings_list");
        let siblings = std::fs::read_to_string(path).unwrap_or_default();
        let first = siblings.split([',', '-', '\n']).next();
        let core = first.and_then(|first| first.parse().ok()).unwrap_or(id);
        Processor { id, core }
    };
    let ids = (0..CpuSet::MAX_CPU).filter(|&id| allowed.is_set(id));
    Ok(ids.map(describe).collect())
}

/// Pins the calling thread. What it starts inherits that from its first instruction.
#[cfg(target_os = "linux")]
pub fn pin_thread(processors: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    processors.iter().for_each(|&id| set.set(id));
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub fn processors() -> io::Result<Vec<Processor>> {
    Err(io::Error::other("it works on Linux and Windows only"))
}

#[cfg(not(target_os = "linux"))]
pub fn pin_thread(_: &[usize]) -> io::Result<()> {
    processors().map(drop)
}
