//! An engine's process and all that it starts, on Unix.

mod affinity;
mod memory;
mod signals;

use std::{
    fs,
    io::{self, Read, Write},
    os::{fd::AsFd, unix::process::CommandExt},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, Signal, kill_process_group},
};

pub use affinity::processors;
pub use signals::{resumptions, watch_for_pauses};

pub struct Process {
    pub child: Child,
    group: Group,
    input: ChildStdin,
    output: ChildStdout,
    /// Kept between reads, as clearing it takes longer than a short read.
    chunk: Vec<u8>,
    /// The engine's folder of threads, where there is a `/proc`.
    threads: Option<fs::File>,
    memory: memory::Gauge,
}

/// A process group that dies with us, even by `kill -9`: its leader is a shell that waits for the
/// end of a pipe that only we hold, and then kills the group.
struct Group(Child);

impl Group {
    fn new() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .process_group(0);
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    /// Every member but the leader. Empty where there is no `/proc`.
    fn members(&self) -> Vec<Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids =
            entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        pids.filter(|&pid| pid != self.id() && is_in_group(pid, self.id()))
            .collect()
    }
}

#[allow(unsafe_code)] // Rustix's `getpgid` assumes a group above 0, and kernel threads have 0.
fn is_in_group(pid: Pid, group: Pid) -> bool {
    // SAFETY: the call takes no pointers, and any id is allowed.
    unsafe { libc::getpgid(pid.as_raw_nonzero().get()) == group.as_raw_nonzero().get() }
}

fn threads_path(child: &Child) -> String {
    format!("/proc/{}/task", child.id())
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = kill_process_group(self.id(), Signal::KILL);
        let _ = self.0.wait();
    }
}

impl Process {
    /// `command` must have piped input and output. Given any `processors`, it keeps to them.
    pub fn spawn(command: &mut Command, processors: &[usize]) -> io::Result<Self> {
        if !processors.is_empty() {
            affinity::pin_thread(processors)?;
        }
        let group = Group::new()?;
        let mut child = command
            .process_group(group.id().as_raw_nonzero().get())
            .spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self {
            threads: fs::File::open(threads_path(&child)).ok(),
            child,
            group,
            input,
            output,
            chunk: vec![0; 8192],
            memory: memory::Gauge::default(),
        })
    }

    /// Fails with `WouldBlock` if the engine has long stopped reading.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all(bytes)
    }

    /// Appends output to `buffer`. Gives the count, 0 at the end of output, or `None` if `wait` passes first.
    pub fn read(&mut self, buffer: &mut Vec<u8>, wait: Duration) -> Option<usize> {
        let mut watched = [PollFd::from_borrowed_fd(self.output.as_fd(), PollFlags::IN)];
        if poll(&mut watched, Timespec::try_from(wait).ok().as_ref()).ok()? == 0 {
            return None;
        }
        let count = self.output.read(&mut self.chunk).ok()?;
        buffer.extend_from_slice(&self.chunk[..count]);
        Some(count)
    }

    /// Whether the engine has several threads, and one is not asleep. Only Linux tells.
    pub fn has_busy_thread(&self) -> bool {
        // The folder has two links of its own and one for each thread.
        let links = self
            .threads
            .as_ref()
            .and_then(|folder| rustix::fs::fstat(folder).ok());
        if links.is_none_or(|folder| folder.st_nlink <= 3) {
            return false;
        }
        let threads = fs::read_dir(threads_path(&self.child))
            .into_iter()
            .flatten()
            .flatten();
        threads
            .filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok())
            .any(|stat| {
                stat.rsplit_once(") ")
                    .is_some_and(|(_, state)| state.starts_with(['R', 'D']))
            })
    }

    /// The resident bytes of the engine and its children, with each page counted once.
    pub fn memory(&mut self) -> u64 {
        self.memory.read(|| self.group.members())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The engine may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
