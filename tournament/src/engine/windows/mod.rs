//! An engine's process and all that it starts, on Windows.
#![allow(unsafe_code)] // The standard library has no job objects.

mod affinity;
mod suspension;

use std::{
    io::{self, Read, Write},
    os::windows::{
        io::{AsRawHandle, FromRawHandle, OwnedHandle},
        process::CommandExt,
    },
    process::{Child, Command},
    ptr,
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel},
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::HANDLE,
    System::{JobObjects as jobs, ProcessStatus as status, Threading as threading},
};

use crate::threads;
pub use affinity::processors;

/// Windows sends a suspended process no word, so only lateness shows a pause.
pub fn watch_for_pauses() {}

pub fn resumptions() -> u64 {
    0
}

pub struct Process {
    pub child: Child,
    job: Job,
    // Anonymous pipes cannot be waited on with a time limit, so each has a thread.
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Process {
    /// `command` must have piped input and output. Given any `processors`, it keeps to them.
    pub fn spawn(command: &mut Command, processors: &[usize]) -> io::Result<Self> {
        let job = Job::new()?;
        // A group of its own keeps Ctrl-C from the engine. It runs only once it is in the job, or
        // a child that it started at once would escape.
        let mut child = command
            .creation_flags(threading::CREATE_NEW_PROCESS_GROUP | threading::CREATE_SUSPENDED)
            .spawn()?;
        if let Err(error) = job
            .adopt(&child)
            .and_then(|()| affinity::pin(&child, processors))
            .and_then(|()| suspension::resume(&child))
        {
            let _ = child.kill();
            return Err(error);
        }
        let (mut stdin, mut stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let (input, commands) = sync_channel::<Vec<u8>>(64);
        threads::builder()?.spawn(move || {
            commands
                .iter()
                .try_for_each(|bytes| stdin.write_all(&bytes))
        })?;
        let (chunks, output) = sync_channel(64);
        threads::builder()?.spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(count @ 1..) = stdout.read(&mut chunk)
                && chunks.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self {
            child,
            job,
            input,
            output,
        })
    }

    /// Fails with `WouldBlock` if the engine has long stopped reading.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input
            .try_send(bytes.to_vec())
            .map_err(|error| match error {
                TrySendError::Full(_) => io::ErrorKind::WouldBlock.into(),
                TrySendError::Disconnected(_) => io::ErrorKind::BrokenPipe.into(),
            })
    }

    /// Appends output to `buffer`. Gives the count, 0 at the end of output, or `None` if `wait` passes first.
    pub fn read(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Option<usize> {
        match self.output.recv_timeout(wait) {
            Ok(chunk) => {
                buffer.extend_from_slice(&chunk);
                Some(chunk.len())
            }
            Err(RecvTimeoutError::Disconnected) => Some(0),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }

    /// Windows has no documented way to ask.
    pub fn has_busy_thread(&self) -> bool {
        false
    }

    /// In bytes: the highest peak of the engine or a child, or what all hold together if that is more.
    pub fn memory(&mut self) -> u64 {
        let others = self
            .job
            .members()
            .into_iter()
            .filter(|&id| id != self.child.id());
        let (mut peak, mut private, mut shared) = (0, 0, 0);
        for counters in others.chain([self.child.id()]).filter_map(memory_counters) {
            // What is resident beyond a process's own commit is shared, and counts once for all.
            let own = counters.WorkingSetSize.min(counters.PagefileUsage);
            private += own as u64;
            shared = shared.max((counters.WorkingSetSize - own) as u64);
            peak = peak.max(counters.PeakWorkingSetSize as u64);
        }
        peak.max(private + shared)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A set of processes that Windows kills when this handle closes, however we come to end.
struct Job(OwnedHandle);

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is a new handle or null.
        let job = unsafe { own(jobs::CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag a crashed engine would wait behind a dialog.
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (
            jobs::JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the handle is open, and `limits` has the type and size that `class` calls for.
        check(unsafe {
            jobs::SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size,
            )
        })?;
        Ok(Self(job))
    }

    fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe {
            jobs::AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })
    }

    fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for more than one id.
        #[repr(C)]
        #[derive(Default)]
        struct IdList {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }
        let mut list = IdList::default();
        let (job, class, size) = (
            self.0.as_raw_handle(),
            jobs::JobObjectBasicProcessIdList,
            size_of::<IdList>() as u32,
        );
        // SAFETY: the handle is open, and `list` has the layout that `class` calls for and the given size.
        unsafe {
            jobs::QueryInformationJobObject(
                job,
                class,
                (&raw mut list).cast(),
                size,
                ptr::null_mut(),
            )
        };
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }
}

fn memory_counters(id: u32) -> Option<status::PROCESS_MEMORY_COUNTERS> {
    // SAFETY: the call takes no pointers, and the result is a new handle or null.
    let process = unsafe {
        own(threading::OpenProcess(
            threading::PROCESS_QUERY_LIMITED_INFORMATION,
            0,
            id,
        ))
    }
    .ok()?;
    let mut counters = status::PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has the given size.
    check(unsafe { status::K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) })
        .ok()?;
    Some(counters)
}

/// # Safety
/// `handle` is null, or open and owned by nothing else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
