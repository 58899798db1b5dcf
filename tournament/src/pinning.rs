//! Sharing out the processors, so that each board has its own.

use std::collections::HashMap;

use anyhow::{Result, ensure};

/// A logical processor.
#[derive(Clone, Copy)]
pub struct Processor {
    pub id: usize,
    /// The same for the hyper-threads of one physical core.
    pub core: usize,
}

/// The processors of each board. Two hyper-threads slow each other, so every core is used once before any is used twice.
pub fn share_out(processors: &[Processor], boards: usize, each: usize) -> Result<Vec<Vec<usize>>> {
    let needed = boards * each;
    ensure!(
        needed <= processors.len(),
        "{boards} games at once need {needed} processors, and this run may use {}: lower --concurrency or --threads",
        processors.len()
    );
    let mut uses = HashMap::new();
    let mut ranked: Vec<_> = processors
        .iter()
        .map(|processor| {
            let earlier = uses.entry(processor.core).and_modify(|count| *count += 1);
            (*earlier.or_insert(0), processor.core, processor.id)
        })
        .collect();
    ranked.sort();
    ranked.truncate(needed);
    // Where a core must be used twice, it is best used by one board.
    ranked.sort_by_key(|&(_, core, id)| (core, id));
    let ids: Vec<_> = ranked.into_iter().map(|(_, _, id)| id).collect();
    Ok(ids.chunks(each).map(Vec::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_share_a_physical_core_only_when_they_must() {
        let shares = |cores: [usize; 4], boards, each| {
            let processors = [0, 1, 2, 3].map(|id| Processor {
                id,
                core: cores[id],
            });
            share_out(&processors, boards, each).ok()
        };
        assert_eq!(shares([0, 0, 2, 2], 2, 1).unwrap(), [[0], [2]]);
        assert_eq!(shares([0, 1, 0, 1], 2, 1).unwrap(), [[0], [1]]);
        assert_eq!(shares([0, 1, 0, 1], 2, 2).unwrap(), [[0, 2], [1, 3]]);
        assert_eq!(shares([0, 1, 2, 3], 3, 2), None);
    }
}
