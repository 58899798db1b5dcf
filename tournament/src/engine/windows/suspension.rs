//! Letting a process run that was created suspended.

use std::{io, os::windows::io::AsRawHandle, process::Child};

use windows_sys::Win32::{
    Foundation::INVALID_HANDLE_VALUE,
    System::{Diagnostics::ToolHelp as tools, Threading as threading},
};

use super::{check, own};

/// The standard library keeps the first thread's handle to itself, so the thread is looked up.
pub fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: the call takes no pointers.
    let snapshot = unsafe { tools::CreateToolhelp32Snapshot(tools::TH32CS_SNAPTHREAD, 0) };
    check((snapshot != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is a new handle.
    let snapshot = unsafe { own(snapshot) }?;
    let mut entry = tools::THREADENTRY32 {
        dwSize: size_of::<tools::THREADENTRY32>() as u32,
        ..Default::default()
    };
    // SAFETY: the handle is open, and `entry` states its own size.
    check(unsafe { tools::Thread32First(snapshot.as_raw_handle(), &mut entry) })?;
    while entry.th32OwnerProcessID != child.id() {
        // SAFETY: as above.
        check(unsafe { tools::Thread32Next(snapshot.as_raw_handle(), &mut entry) })?;
    }
    // SAFETY: the call takes no pointers, and the result is a new handle or null.
    let thread = unsafe {
        own(threading::OpenThread(
            threading::THREAD_SUSPEND_RESUME,
            0,
            entry.th32ThreadID,
        ))
    }?;
    // SAFETY: the handle is open.
    let earlier_count = unsafe { threading::ResumeThread(thread.as_raw_handle()) };
    check((earlier_count != u32::MAX).into())
}
