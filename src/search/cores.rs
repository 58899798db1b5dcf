//! How many cores the process may run on.
#![allow(unsafe_code)]

pub fn count() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // On Windows that counts the machine's cores, even when a judge has pinned us to one.
    #[cfg(windows)]
    let cores = in_affinity_mask().unwrap_or(cores);
    cores
}

#[cfg(windows)]
fn in_affinity_mask() -> Option<usize> {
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
