//! A proof as a tree of moves for people to read: the winning move after each defence that matters.

use amoba::internal::proof::{self, Walk};
use amoba::internal::{Database, Symmetry, Verdict};
use amoba::{Control, Point, Position, Score};
use anyhow::{Result, ensure};

use crate::check::Checker;
use crate::plan::{Link, Plan, Proof, Step};

const MOST_MOVES: usize = 1_000_000;
const CHECKER_BYTES: usize = 64 << 20;

/// A move of the winner's, and the defences to it.
#[derive(Clone, Debug)]
pub struct Branch {
    pub point: Point,
    /// The five comes no later than this, this move included.
    pub plies: u32,
    /// Each with its answer. `None` is a pass, which is given where its answer is more than fours.
    pub defences: Vec<(Option<Point>, Branch)>,
    /// What wins after any other reply. A four may have to be blocked first.
    pub otherwise: Option<Point>,
}

impl Branch {
    /// Files each position from `start` on as won or lost.
    pub fn add_verdicts(&self, database: &mut Database, start: &Position) -> Result<()> {
        let mut file = |position: &Position, score| {
            let keep_the_shorter = |old: &mut Verdict| *old = old.updated(Verdict::new(score, 0));
            database.edit(position, |record| record.findings.edit(keep_the_shorter))
        };
        let next = start.after(&[self.point])?;
        file(start, Score::Win(self.plies))?;
        file(&next, Score::Loss(self.plies - 1))?;
        // A database has no passes.
        for (defence, rest) in &self.defences {
            if let Some(defence) = *defence {
                rest.add_verdicts(database, &next.after(&[defence])?)?;
            }
        }
        Ok(())
    }
}

/// The first `depth` plies. A defence is given only with its answer.
pub fn outline(proof: &Proof, depth: u32) -> Result<Branch> {
    let playbook = proof.playbook()?;
    let (first, walk) = Walk::start(&playbook)?;
    let checker = Checker::new(&proof.position, CHECKER_BYTES, &Control::default());
    Outliner {
        walk,
        checker,
        moves: 0,
    }
    .branch(first, depth)
}

/// The checker's board is one move behind the walk's.
struct Outliner<'a> {
    walk: Walk<'a>,
    checker: Checker,
    moves: usize,
}

impl Outliner<'_> {
    fn branch(&mut self, point: Point, depth: u32) -> Result<Branch> {
        self.moves += 2;
        ensure!(
            self.moves <= MOST_MOVES,
            "it has more than {MOST_MOVES} moves to that depth"
        );
        let mut branch = Branch {
            point,
            plies: self.walk.plies(),
            defences: Vec::new(),
            otherwise: None,
        };
        if !self.walk.is_won() && depth >= 3 {
            self.checker.place(point, self.checker.attacker);
            self.add_defences(&mut branch, depth)?;
            self.checker.take_back();
        }
        Ok(branch)
    }

    fn add_defences(&mut self, branch: &mut Branch, depth: u32) -> Result<()> {
        let attacker = self.checker.attacker;
        let usual = self.walk.answer(None)?;
        let after_pass = self.walk.plan();
        self.walk.take_back();
        branch.otherwise = Some(usual);
        // One bound serves all wins by fours, so the defences among them are not listed.
        let same_fours = match after_pass {
            Some(proof::Plan::Fours(most)) => {
                let otherwise = Plan::Fours(most - 1);
                let step = Step {
                    point: usual,
                    replies: Vec::new(),
                    otherwise,
                };
                Some(Plan::Play(Symmetry::NONE, Link::new(step)))
            }
            _ => None,
        };
        let pass = matches!(after_pass, Some(proof::Plan::Play(..))).then_some(None);
        for reply in self.walk.replies().into_iter().map(Some).chain(pass) {
            reply.inspect(|&point| self.checker.place(point, !attacker));
            let matters = reply.is_none_or(|point| match (&after_pass, &same_fours) {
                (None, _) => !self.checker.grid.fives(attacker).contains(usual),
                _ if self.walk.lists(point) => true,
                _ if self.checker.block().is_some() && point != usual => false,
                (_, same_fours) => same_fours
                    .as_ref()
                    .is_some_and(|it| self.checker.attack(it).is_err()),
            });
            if matters {
                let answer = self.walk.answer(reply)?;
                let rest = self.branch(answer, depth - 2)?;
                branch.defences.push((reply, rest));
                self.walk.take_back();
            }
            reply.inspect(|_| self.checker.take_back());
        }
        // The most stubborn defence makes the main line.
        branch
            .defences
            .sort_by_key(|(reply, rest)| (reply.is_none(), u32::MAX - rest.plies));
        Ok(())
    }
}
