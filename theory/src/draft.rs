//! An unfinished proof: all that a search needs to go on.

use std::collections::HashMap;

use amoba::internal::{Symmetry, is_same_game};
use amoba::{Control, Point, Position};
use amoba_stats::Shard;
use anyhow::{Context, Result, bail, ensure};

use crate::check::check;
use crate::file::Contents;
use crate::key::Keys;
use crate::plan::{Plan, Proof};

#[derive(Clone, Debug)]
pub struct Draft {
    pub position: Position,
    /// The first move whose replies are counted, reported and shared out.
    pub lead: Option<Point>,
    /// By key, with the attacker to move. Each plan is for its position turned upright.
    pub(crate) won: HashMap<u64, Plan>,
    /// By key, the highest level at which the search found no win.
    pub(crate) failed: HashMap<u64, u8>,
}

impl Draft {
    pub fn new(position: &Position) -> Draft {
        Draft {
            position: position.clone(),
            lead: None,
            won: HashMap::new(),
            failed: HashMap::new(),
        }
    }

    /// Whether this is the same position, in whatever order its stones were played.
    pub fn is_for(&self, position: &Position) -> bool {
        is_same_game(&self.position, position)
            && Symmetry::between(&self.position, position).contains(&Symmetry::NONE)
    }

    /// Takes in what another search has found, for this position or any other of the same game.
    pub fn join(&mut self, other: Draft) -> Result<()> {
        let theirs = &other.position;
        ensure!(
            is_same_game(&self.position, theirs),
            "it is about a win for {} under {} on {}",
            theirs.to_move(),
            theirs.rule(),
            theirs.size()
        );
        if self.is_for(theirs) {
            self.lead = self.lead.or(other.lead);
        }
        for (key, plan) in other.won {
            self.won.entry(key).or_insert(plan);
        }
        // A position that failed before may be easy with what has been joined.
        self.failed.clear();
        Ok(())
    }

    /// How many positions are proved.
    pub fn positions(&self) -> usize {
        self.won.len()
    }

    pub fn is_whole(&self) -> bool {
        self.plan(&self.keys()).is_some()
    }

    /// The legal replies to the lead move, the pass last, each with whether it is refuted.
    pub fn replies(&self, share: Option<Shard>) -> Vec<(Option<Point>, bool)> {
        let (mut position, defender) = (self.position.clone(), !self.position.to_move());
        if self.lead.is_none_or(|lead| position.play(lead).is_err()) {
            return Vec::new();
        }
        let keys = Keys::of(position.stones(), position.size());
        let key = |reply: Option<Point>| reply.map_or(keys, |it| keys.with(it, defender)).key();
        let legal = position.size().points().filter(|&it| position.is_legal(it));
        let mut replies: Vec<_> = legal.map(Some).collect();
        if let Some(share) = share {
            // Mirror images go to the same share.
            let mut kinds: Vec<u64> = replies.iter().map(|&reply| key(reply)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let place = |reply| kinds.partition_point(|&kind| kind < key(reply)) as u64;
            replies.retain(|&it| share.holds(place(it)));
        }
        replies.push(None);
        replies
            .into_iter()
            .map(|reply| (reply, self.won.contains_key(&key(reply))))
            .collect()
    }

    /// The proof, as it reads back from its own bytes, once the checker has passed it.
    /// The checker gets half of the search's `most_bytes`, as this draft may take a part.
    pub fn finish(&self, most_bytes: usize, control: &Control) -> Result<Proof> {
        let plan = self.plan(&self.keys()).context("no win is proved yet")?;
        let (position, plies) = (self.position.clone(), u32::MAX);
        let bytes = Proof {
            position,
            plies,
            plan,
        }
        .to_bytes();
        let Contents::Whole(mut proof) = Contents::from_bytes(&bytes)? else {
            bail!("the proof reads back as unfinished");
        };
        proof.plies = check(&proof, most_bytes / 2, control)?.plies;
        Ok(proof)
    }

    pub(crate) fn keys(&self) -> Keys {
        Keys::of(self.position.stones(), self.position.size())
    }

    pub(crate) fn plan(&self, keys: &Keys) -> Option<Plan> {
        Some(self.won.get(&keys.key())?.seen_through(keys.upright()))
    }

    /// The lowest at which the search has not failed.
    pub(crate) fn untried_level(&self, keys: &Keys) -> u8 {
        (self.failed.get(&keys.key())).map_or(0, |it| it.saturating_add(1))
    }

    pub(crate) fn learn(&mut self, keys: &Keys, plan: &Plan) {
        self.failed.remove(&keys.key());
        let upright = plan.seen_through(keys.upright().inverse());
        self.won.entry(keys.key()).or_insert(upright);
    }
}

impl From<Contents> for Draft {
    fn from(contents: Contents) -> Draft {
        match contents {
            Contents::Unfinished(draft) => draft,
            Contents::Whole(proof) => {
                let mut draft = Draft::new(&proof.position);
                draft.learn(&draft.keys(), &proof.plan);
                draft
            }
        }
    }
}
