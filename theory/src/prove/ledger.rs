//! What the threads of a search share.

use std::collections::HashSet;
use std::sync::Arc;

use super::Ending;
use crate::draft::Draft;
use crate::plan::{BYTES_PER_ENTRY, Link, Plan, Step, bytes_of};

pub struct Ledger {
    pub draft: Draft,
    pub level: u8,
    /// The keys of positions that a thread is searching. Others leave them for last.
    pub busy: Vec<u64>,
    /// Equal steps are held once, so the checker knows them again.
    steps: HashSet<Arc<Step>>,
    step_bytes: usize,
    most_bytes: usize,
}

fn bytes_of_all(steps: &HashSet<Arc<Step>>) -> usize {
    steps.iter().map(|step| bytes_of(step.replies.len())).sum()
}

impl Ledger {
    pub fn new(draft: Draft, most_bytes: usize) -> Ledger {
        let (mut seen, mut waiting) = (HashSet::new(), draft.won.values().collect::<Vec<_>>());
        while let Some(plan) = waiting.pop() {
            if let Plan::Play(_, step) = plan
                && seen.insert(step)
            {
                waiting.extend(step.plans());
            }
        }
        let steps: HashSet<_> = seen.into_iter().map(|step| step.0.clone()).collect();
        Ledger {
            draft,
            level: 0,
            busy: Vec::new(),
            step_bytes: bytes_of_all(&steps),
            steps,
            most_bytes,
        }
    }

    pub fn link(&mut self, step: Step) -> Link {
        if let Some(known) = self.steps.get(&step) {
            return Link(known.clone());
        }
        self.step_bytes += bytes_of(step.replies.len());
        let link = Link::new(step);
        self.steps.insert(link.0.clone());
        link
    }

    /// When memory is short, drops the steps that nothing uses, and the failures that were cheap.
    pub fn make_room(&mut self) -> Result<(), Ending> {
        if self.bytes() <= self.most_bytes {
            return Ok(());
        }
        self.steps.retain(|step| Arc::strong_count(step) > 1);
        self.step_bytes = bytes_of_all(&self.steps);
        self.draft.failed.retain(|_, level| *level > 1);
        match self.bytes() <= self.most_bytes / 10 * 9 {
            true => Ok(()),
            false => Err(Ending::OutOfMemory),
        }
    }

    fn bytes(&self) -> usize {
        self.step_bytes + (self.draft.won.len() + self.draft.failed.len()) * BYTES_PER_ENTRY
    }
}
