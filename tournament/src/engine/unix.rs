//! An engine's process and all that it starts, on Unix.

use std::{
    fs,
    io::{self, Read, Write},
    os::{
        fd::AsFd,
        unix::{fs::MetadataExt, process::CommandExt},
    },
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, Signal, kill_process_group},
};

/// Looking through all processes is slow, and an engine seldom starts one.
const CENSUS_INTERVAL: Duration = Duration::from_millis(500);

pub struct Process {
    pub child: Child,
    group: Group,
    input: ChildStdin,
    output: ChildStdout,
    /// The engine's folder of threads, where there is a `/proc`.
    threads: Option<fs::File>,
    members: Vec<Pid>,
    next_census: Instant,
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
    /// `command` must have piped input and output.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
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
            members: Vec::new(),
            next_census: Instant::now(),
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
        let mut chunk = [0; 8192];
        let count = self.output.read(&mut chunk).ok()?;
        buffer.extend_from_slice(&chunk[..count]);
        Some(count)
    }

    /// Whether the engine has several threads, and one is not asleep. Only Linux tells.
    pub fn has_busy_thread(&self) -> bool {
        // The folder has two links of its own and one for each thread.
        let links = self
            .threads
            .as_ref()
            .and_then(|folder| folder.metadata().ok());
        if links.is_none_or(|folder| folder.nlink() <= 3) {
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

    /// The peak resident bytes of the engine and its children. Only Linux tells; elsewhere it is 0.
    pub fn peak_memory(&mut self) -> u64 {
        if Instant::now() >= self.next_census {
            self.members = self.group.members();
            self.next_census = Instant::now() + CENSUS_INTERVAL;
        }
        let peak_kib = |pid: &Pid| {
            let mut status = [0; 4096];
            let count = fs::File::open(format!("/proc/{}/status", pid.as_raw_nonzero()))
                .ok()?
                .read(&mut status)
                .ok()?;
            String::from_utf8_lossy(&status[..count])
                .split_once("VmHWM:")?
                .1
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()
        };
        self.members.iter().filter_map(peak_kib).sum::<u64>() * 1024
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The engine may have left the group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
