//! What a proof is made of. The attacker is the side that wins, and the defender the other.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use amoba::internal::proof;
use amoba::{Point, Position};
use anyhow::Result;

/// A claim that the side to move wins, which [`crate::check`] can verify.
#[derive(Clone, Debug)]
pub struct Proof {
    pub position: Position,
    /// The five comes no later than this, the first move included.
    pub plies: u32,
    pub(crate) plan: Plan,
}

impl Proof {
    /// For each reply that its first move meets in a way of its own, the proof of what follows.
    pub fn branches(&self) -> Result<Vec<Proof>> {
        let Plan::Play(turned, step) = &self.plan else {
            return Ok(Vec::new());
        };
        let back = |point| turned.inverse().apply(point, self.position.size());
        let before = self.position.after(&[back(step.point)])?;
        let mut branches = Vec::new();
        for (reply, plan) in step.replies.iter().filter(|it| before.is_legal(back(it.0))) {
            branches.push(Proof {
                position: before.after(&[back(*reply)])?,
                plies: self.plies.saturating_sub(2),
                plan: plan.seen_through(*turned),
            });
        }
        Ok(branches)
    }
}

pub type Plan = proof::Plan<Link>;
pub type Step = proof::Step<Link>;

/// An entry of a map, with its room to grow.
pub const BYTES_PER_ENTRY: usize = 48;

/// The memory of a step with so many listed replies.
pub fn bytes_of(replies: usize) -> usize {
    BYTES_PER_ENTRY + size_of::<Step>() + replies * size_of::<(Point, Plan)>()
}

/// A shared step. Links are compared by address, so that no comparison walks a whole proof.
#[derive(Clone, Debug)]
pub struct Link(pub Arc<Step>);

impl Link {
    pub fn new(step: Step) -> Link {
        Link(Arc::new(step))
    }
}

impl Deref for Link {
    type Target = Step;

    fn deref(&self) -> &Step {
        &self.0
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Link) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Link {}

impl Hash for Link {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
