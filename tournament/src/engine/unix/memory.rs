//! The memory of a group of processes. Only Linux tells; elsewhere it is 0.

use std::{
    fs::File,
    io::Read,
    time::{Duration, Instant},
};

use rustix::process::Pid;

/// Looking through all processes, or through all of one's pages, is slow.
const CENSUS_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Gauge {
    members: Vec<Pid>,
    last_census: Option<Instant>,
    /// What the members held together at the last two censuses.
    together: [u64; 2],
}

impl Gauge {
    /// In bytes: the highest peak of any one member, or what all hold together if that is more.
    pub fn read(&mut self, members: impl FnOnce() -> Vec<Pid>) -> u64 {
        if self
            .last_census
            .is_none_or(|last| last.elapsed() >= CENSUS_INTERVAL)
        {
            self.members = members();
            // The proportional set size splits each page between those that share it.
            let together = match self.members.len() {
                0 | 1 => 0,
                _ => self.each("smaps_rollup", "\nPss:").sum(),
            };
            self.together = [self.together[1], together];
            self.last_census = Some(Instant::now());
        }
        // One census can count pages twice, if it meets a child that is just starting or ending.
        let together = self.together[0].min(self.together[1]);
        self.each("status", "\nVmHWM:").fold(together, u64::max)
    }

    /// One figure of each member, in bytes.
    fn each(&self, file: &str, label: &str) -> impl Iterator<Item = u64> {
        self.members.iter().filter_map(move |pid| {
            let mut text = [0; 4096];
            let path = format!("/proc/{}/{file}", pid.as_raw_nonzero());
            let count = File::open(path).ok()?.read(&mut text).ok()?;
            let text = String::from_utf8_lossy(&text[..count]);
            let kib = text.split_once(label)?.1.split_whitespace().next()?;
            Some(kib.parse::<u64>().ok()? * 1024)
        })
    }
}
