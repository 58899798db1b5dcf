//! Which processors we may use, and keeping engines to some of them.

use std::{io, os::windows::io::AsRawHandle, process::Child};

use windows_sys::Win32::System::{SystemInformation as system, Threading as threading};

use super::check;
use crate::pinning::Processor;

/// Those of our own processor group, which has 64 at most.
pub fn processors() -> io::Result<Vec<Processor>> {
    let (mut allowed, mut all) = (0, 0);
    // SAFETY: the handle is our own process, and both masks are writable.
    check(unsafe {
        threading::GetProcessAffinityMask(threading::GetCurrentProcess(), &mut allowed, &mut all)
    })?;
    let cores = core_masks();
    let describe = |id: usize| {
        let siblings = cores.iter().find(|&mask| mask >> id & 1 == 1);
        let core = siblings.map_or(id, |mask| mask.trailing_zeros() as usize);
        Processor { id, core }
    };
    let ids = (0..usize::BITS as usize).filter(|id| allowed >> id & 1 == 1);
    Ok(ids.map(describe).collect())
}

/// The processors of each physical core. Empty if Windows does not tell.
fn core_masks() -> Vec<usize> {
    // Each core has an entry, and so has each of its caches.
    let mut entries = vec![system::SYSTEM_LOGICAL_PROCESSOR_INFORMATION::default(); 1024];
    let mut bytes = size_of_val(&entries[..]) as u32;
    // SAFETY: `entries` has the given size. Those that are not written keep an empty mask.
    unsafe { system::GetLogicalProcessorInformation(entries.as_mut_ptr(), &mut bytes) };
    entries
        .iter()
        .filter(|entry| entry.Relationship == system::RelationProcessorCore)
        .map(|entry| entry.ProcessorMask)
        .collect()
}

/// What the child starts from now on inherits this.
pub fn pin(child: &Child, processors: &[usize]) -> io::Result<()> {
    if processors.is_empty() {
        return Ok(());
    }
    let mask = processors.iter().fold(0, |mask, id| mask | 1 << id);
    // SAFETY: the handle is open.
    check(unsafe { threading::SetProcessAffinityMask(child.as_raw_handle(), mask) })
}
