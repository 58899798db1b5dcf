//! A file's steps as a tree, and the rest of an unfinished proof.

use amoba::Point;
use amoba::internal::proof;
use amoba::internal::proof::file::{DAMAGED, Unpacked};
use anyhow::{Context, Result, ensure};

use super::Contents;
use crate::draft::Draft;
use crate::plan::{BYTES_PER_ENTRY, Link, Plan, Proof, Step, bytes_of};

/// In the file: a key and a number.
const LEAST_BYTES_PER_ENTRY: usize = 9;

impl Contents {
    /// Reads a file. Whether its proof holds is for [`crate::check`] to say.
    pub fn from_bytes(bytes: &[u8]) -> Result<Contents> {
        Ok(Contents::within(bytes, usize::MAX)?.0)
    }

    /// The same, with about how much memory it takes. More than `most_bytes` is refused beforehand.
    pub fn within(bytes: &[u8], most_bytes: usize) -> Result<(Contents, usize)> {
        let file = Unpacked::new(bytes, most_bytes)?;
        let steps = (0..file.count()).map(|index| bytes_of(file.step(index).replies.len()));
        let entries = file.ending().bytes_left() / LEAST_BYTES_PER_ENTRY;
        let needed = steps.fold(
            entries.saturating_mul(BYTES_PER_ENTRY),
            usize::saturating_add,
        );
        ensure!(
            needed <= most_bytes,
            "it takes {} MB, where --memory leaves it {} MB",
            needed.div_ceil(1 << 20),
            most_bytes >> 20
        );
        let links = links(&file)?;
        let contents = match file.claim()? {
            Some((plies, plan)) => Contents::Whole(Proof {
                position: file.position,
                plies,
                plan: linked(plan, &links),
            }),
            None => Contents::Unfinished(draft(&file, &links).context(DAMAGED)?),
        };
        Ok((contents, needed))
    }
}

fn links(file: &Unpacked) -> Result<Vec<Link>> {
    let (mut links, mut chains) = (Vec::new(), Vec::<usize>::new());
    for step in (0..file.count()).map(|index| file.step(index)) {
        let chain = step.plans().map(|plan| match *plan {
            proof::Plan::Play(_, index) => chains[index as usize],
            proof::Plan::Fours(_) => 0,
        });
        let chain = chain.max().unwrap_or(0);
        // No game is longer, and a longer chain could overflow the stack.
        ensure!(chain < file.position.size().area(), DAMAGED);
        chains.push(chain + 1);
        let replies = step.replies.into_iter();
        links.push(Link::new(Step {
            point: step.point,
            replies: replies
                .map(|(at, plan)| (at, linked(plan, &links)))
                .collect(),
            otherwise: linked(step.otherwise, &links),
        }));
    }
    Ok(links)
}

fn linked(plan: proof::Plan<u32>, links: &[Link]) -> Plan {
    match plan {
        proof::Plan::Fours(most) => Plan::Fours(most),
        proof::Plan::Play(symmetry, index) => Plan::Play(symmetry, links[index as usize].clone()),
    }
}

fn draft(file: &Unpacked, links: &[Link]) -> Option<Draft> {
    let (position, mut reader) = (&file.position, file.ending());
    let (mut draft, _no_plies) = (Draft::new(position), reader.number::<u8>()?);
    if let Some(place) = reader.number::<usize>()?.checked_sub(1) {
        let is_legal = |&lead: &Point| position.is_legal(lead);
        draft.lead = Some(reader.point_at(place).filter(is_legal)?);
    }
    for _ in 0..reader.number::<u64>()? {
        draft
            .won
            .insert(reader.key()?, linked(reader.plan()?, links));
    }
    for _ in 0..reader.number::<u64>()? {
        draft.failed.insert(reader.key()?, reader.number()?);
    }
    (reader.bytes_left() == 0).then_some(draft)
}
