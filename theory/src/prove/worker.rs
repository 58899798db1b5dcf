//! One thread of the prover. It builds plans from the leaves up, and asks the checker which replies
//! a plan already covers.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;

use amoba::internal::{Cell, Symmetry};
use amoba::{Color, Control, Point, Position};

use super::candidates::{Candidate, Scout};
use super::{Ending, Search};
use crate::cache::Cache;
use crate::check::{Checker, Points};
use crate::key::Keys;
use crate::plan::{Link, Plan, Step};

pub const HIGHEST_LEVEL: u8 = 60;
/// The positions for the threat solver at level 0. They double with each level, this many times.
const THREAT_POSITIONS: u64 = 4_000;
const DOUBLINGS: u8 = 14;
const FOURS_POSITIONS: u64 = 20_000;
/// How many plans that met other replies are tried before a search.
const HINTS: usize = 4;
/// All replies to the lead move are searched this many levels below the round's.
const SWEEP_BELOW: u8 = 2;
/// The level and table of the search that picks the lead move. Every share must pick the same.
const LEAD_LEVEL: u8 = 4;
const LEAD_HASH_BYTES: usize = 1 << 20;
const MOST_HASH_BYTES: usize = 32 << 20;

/// How a position is to be won.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Means {
    /// The solver has seen a win by threats, which only needs writing out.
    Threats,
    Level(u8),
}

type Found<T> = Result<Option<T>, Ending>;

pub struct Worker<'a> {
    search: &'a Search,
    control: &'a Control,
    tell: &'a dyn Fn(),
    checker: Checker,
    scout: Scout,
    attacker: Color,
    /// Plans within wins by threats. They are too many and too cheap for the draft.
    written_out: Cache<u64, Plan>,
}

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search, control: &'a Control, tell: &'a dyn Fn()) -> Worker<'a> {
        let (position, bytes) = (
            search.ledger().draft.position.clone(),
            search.bytes_per_thread,
        );
        Worker {
            search,
            control,
            tell,
            checker: Checker::new(&position, bytes / 4 * 3, control),
            scout: Scout::new((bytes / 8).min(MOST_HASH_BYTES)),
            attacker: position.to_move(),
            written_out: Cache::new(bytes / 16),
        }
    }

    pub fn run(mut self, highest_level: u8) -> Result<Infallible, Ending> {
        let is_shared_out = self.search.share.is_some();
        for level in 0..=highest_level {
            let mut ledger = self.search.ledger();
            ledger.level = ledger.level.max(level);
            let has_lead = ledger.draft.lead.is_some();
            if ledger.draft.is_whole() {
                return Err(Ending::Proved);
            }
            drop(ledger);
            if is_shared_out {
                self.sweep(level)?;
                continue;
            }
            if has_lead || level >= SWEEP_BELOW {
                self.sweep(level.saturating_sub(SWEEP_BELOW))?;
            }
            if let Some(plan) = self.attack(Means::Level(level), &[])? {
                return Err(self.conclude(plan));
            }
        }
        Err(Ending::Exhausted)
    }

    fn conclude(&self, plan: Plan) -> Ending {
        self.search.ledger().draft.learn(&self.keys(), &plan);
        Ending::Proved
    }

    /// Tries every reply to the lead move, and does not give up at the first that holds.
    fn sweep(&mut self, level: u8) -> Result<(), Ending> {
        let Some(lead) = self.lead()? else {
            return Ok(());
        };
        self.with(lead, self.attacker, |it| it.sweep_replies(level))?;
        let (refuted, all) = self.search.tally();
        if refuted < all {
            return Ok(());
        }
        if self.search.share.is_some() {
            return Err(Ending::Proved);
        }
        match self.play(lead, Means::Level(level), None, &[])? {
            Some(plan) => Err(self.conclude(plan)),
            None => Ok(()),
        }
    }

    fn sweep_replies(&mut self, level: u8) -> Result<(), Ending> {
        if self.checker.grid.fives(!self.attacker) != Points::default() {
            return Ok(());
        }
        let replies = self.search.replies().into_iter();
        let open = replies.filter_map(|(reply, is_refuted)| reply.filter(|_| !is_refuted));
        let mut open: VecDeque<_> = open.map(|reply| (reply, false)).collect();
        let Some((pass, core)) = self.after_pass(Means::Level(level), &[])? else {
            return Ok(());
        };
        self.search.ledger().draft.learn(&self.keys(), &pass);
        open.make_contiguous()
            .sort_by_key(|&(reply, _)| core.contains(reply));
        let mut hints = vec![pass];
        while let Some(reply) = self.next_free(&mut open, |&reply| reply, !self.attacker) {
            let plan = match core.contains(reply) {
                true => self.refute(reply, Means::Level(level), &mut hints, None)?,
                false => Some(hints[0].clone()),
            };
            if let Some(plan) = plan {
                let keys = self.keys().with(reply, !self.attacker);
                self.search.ledger().draft.learn(&keys, &plan);
            }
        }
        Ok(())
    }

    fn lead(&mut self) -> Found<Point> {
        if let Some(lead) = self.search.ledger().draft.lead {
            return Ok(Some(lead));
        }
        let best =
            Scout::new(LEAD_HASH_BYTES).candidates(&self.position(), LEAD_LEVEL, self.control);
        self.go_on()?;
        let draft = &mut self.search.ledger().draft;
        draft.lead = draft.lead.or(best.first().map(|it| it.point));
        Ok(draft.lead)
    }

    /// A plan for the attacker, who is to move. The first hint is the one most wanted.
    fn attack(&mut self, means: Means, hints: &[Plan]) -> Found<Plan> {
        (self.tell)();
        self.go_on()?;
        let keys = self.keys();
        if let Means::Level(level) = means {
            let draft = &self.search.ledger().draft;
            let known = draft.plan(&keys);
            if known.is_some() || draft.untried_level(&keys) > level {
                return Ok(known);
            }
        }
        let plan = match (self.without_search(hints), means) {
            (Some(plan), _) => Some(plan),
            (None, Means::Threats) => self.write_out(&keys, hints)?,
            (None, Means::Level(level)) => self.while_busy(|it| it.deepen(&keys, level, hints))?,
        };
        if let (Some(plan @ Plan::Play(..)), Means::Level(_)) = (&plan, means) {
            self.search.ledger().draft.learn(&keys, plan);
        }
        Ok(plan)
    }

    fn without_search(&mut self, hints: &[Plan]) -> Option<Plan> {
        let (wanted, others) = hints.split_at(hints.len().min(1));
        self.first_that_wins(wanted)
            .or_else(|| self.by_fours())
            .or_else(|| self.first_that_wins(others))
    }

    fn first_that_wins(&mut self, plans: &[Plan]) -> Option<Plan> {
        let wins = |plan: &&Plan| self.checker.attack(plan).is_ok();
        plans.iter().find(wins).cloned()
    }

    fn by_fours(&mut self) -> Option<Plan> {
        let fours = self.checker.guide.fours_needed(FOURS_POSITIONS);
        fours.map(Plan::Fours)
    }

    fn write_out(&mut self, keys: &Keys, hints: &[Plan]) -> Found<Plan> {
        let key = keys.under(Symmetry::NONE);
        if let Some(plan) = self.written_out.get(&key) {
            return Ok(Some(plan));
        }
        let plan = self.by_threats(DOUBLINGS, hints)?;
        Ok(plan.inspect(|plan| self.written_out.insert(key, plan.clone())))
    }

    /// The lowest level that wins tends to give the smallest proof.
    fn deepen(&mut self, keys: &Keys, highest: u8, hints: &[Plan]) -> Found<Plan> {
        loop {
            let mut ledger = self.search.ledger();
            ledger.make_room()?;
            let (known, level) = (ledger.draft.plan(keys), ledger.draft.untried_level(keys));
            drop(ledger);
            if known.is_some() || level > highest {
                return Ok(known);
            }
            if let Some(plan) = self.at_level(level, hints)? {
                return Ok(Some(plan));
            }
            // A search that was cut short has shown nothing.
            self.go_on()?;
            let failed = &mut self.search.ledger().draft.failed;
            let highest_failed = failed.entry(keys.key()).or_insert(level);
            *highest_failed = level.max(*highest_failed);
        }
    }

    fn by_threats(&mut self, level: u8, hints: &[Plan]) -> Found<Plan> {
        match self
            .checker
            .guide
            .threat(THREAT_POSITIONS << level.min(DOUBLINGS))
        {
            Some(point) => self.play(point, Means::Threats, None, hints),
            None => Ok(None),
        }
    }

    fn at_level(&mut self, level: u8, hints: &[Plan]) -> Found<Plan> {
        let by_threats = self.by_threats(level, hints)?;
        if by_threats.is_some() || level == 0 {
            return Ok(by_threats);
        }
        let board = self.checker.guide.board(self.attacker);
        let candidates = if board.faces_four() {
            let forced = |cell: Cell| Candidate {
                point: cell.point(),
                cost: 0,
                best_reply: None,
            };
            board.parries().map(forced).collect()
        } else {
            self.scout.candidates(&self.position(), level, self.control)
        };
        let affordable = candidates.into_iter().filter(|it| it.cost <= level);
        let mut waiting = affordable.map(|it| (it, false)).collect();
        while let Some(next) = self.next_free(&mut waiting, |it| it.point, self.attacker) {
            let means = Means::Level(level - next.cost);
            if let Some(plan) = self.play(next.point, means, next.best_reply, hints)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    /// A plan that starts with this move.
    fn play(
        &mut self,
        point: Point,
        means: Means,
        best_reply: Option<Point>,
        hints: &[Plan],
    ) -> Found<Plan> {
        // A plan that starts alike may lend its branches.
        let model = hints.iter().find_map(|hint| match hint {
            Plan::Play(Symmetry::NONE, step) if step.point == point => Some(&**step),
            _ => None,
        });
        let step = self.with(point, self.attacker, |it| match means {
            Means::Threats => it.defend(point, means, None, model),
            Means::Level(_) => it.while_busy(|it| it.defend(point, means, best_reply, model)),
        })?;
        Ok(step.map(|step| Plan::Play(Symmetry::NONE, step)))
    }

    /// Meets every reply to the move just made on `point`.
    fn defend(
        &mut self,
        point: Point,
        means: Means,
        best_reply: Option<Point>,
        model: Option<&Step>,
    ) -> Found<Link> {
        let defender = !self.attacker;
        if self.checker.grid.fives(defender) != Points::default() {
            return Ok(None);
        }
        // 1. Most moves fail to the best reply, so nothing else is spent on them.
        if let Some(reply) = best_reply.filter(|&reply| !self.is_busy(reply, defender))
            && self
                .with(reply, defender, |it| it.attack(means, &[]))?
                .is_none()
        {
            return Ok(None);
        }
        // 2. The win after a pass covers every reply outside its zone.
        let lent = model.map(|model| model.otherwise.clone());
        let Some((pass, core)) = self.after_pass(means, lent.as_slice())? else {
            return Ok(None);
        };
        let (counter_fours, others) = self.replies_in(core, means);
        // 3. The other replies, each with a plan that is known if one works.
        let (mut listed, mut hints) = (BTreeMap::new(), vec![pass]);
        let mut waiting = others
            .into_iter()
            .map(|it| (it, means == Means::Threats))
            .collect();
        while let Some(reply) = self.next_free(&mut waiting, |&reply| reply, defender) {
            let lent = model.and_then(|model| model.listed(reply));
            let Some(plan) = self.refute(reply, means, &mut hints, lent)? else {
                return Ok(None);
            };
            listed.insert(reply, plan);
        }
        // 4. One bound covers all the wins by fours.
        let mut otherwise = hints.swap_remove(0);
        listed.retain(|_, plan| match (&mut otherwise, &*plan) {
            (Plan::Fours(most), &Plan::Fours(fours)) => {
                *most = fours.max(*most);
                false
            }
            (otherwise, plan) => otherwise != plan,
        });
        // 5. A counter-four is listed only if the step fails after the block. Listing one changes
        // the step, so the others are then tried again.
        loop {
            let replies = listed.clone().into_iter().collect();
            let step = Step {
                point,
                replies,
                otherwise: otherwise.clone(),
            };
            let step = self.search.ledger().link(step);
            let mut unlisted = counter_fours
                .iter()
                .copied()
                .filter(|it| !listed.contains_key(it));
            let holds = |&four: &Point| {
                self.with(four, defender, |it| it.checker.answer(&step, four).is_err())
            };
            let Some(four) = unlisted.find(holds) else {
                return Ok(Some(step));
            };
            let plan = self.with(four, defender, |it| {
                let block = it.checker.block().unwrap_or(point);
                let model = Link::new(Step {
                    point: block,
                    ..Step::clone(&step)
                });
                it.attack(means, &[Plan::Play(Symmetry::NONE, model)])
            })?;
            let Some(plan) = plan else { return Ok(None) };
            listed.insert(four, plan);
        }
    }

    /// The plan against a pass, and the points on which a stone could upset it.
    fn after_pass(&mut self, means: Means, hints: &[Plan]) -> Found<(Plan, Points)> {
        let plan = match self.by_fours() {
            Some(plan) => Some(plan),
            None => self.attack(means, hints)?,
        };
        Ok(plan.and_then(|plan| {
            let win = self.checker.attack(&plan).ok()?;
            Some((plan, win.zone.core()))
        }))
    }

    /// The legal replies among these points: the fours, and the others with the likeliest first.
    fn replies_in(&mut self, core: Points, means: Means) -> (Vec<Point>, Vec<Point>) {
        let defender = !self.attacker;
        let mut replies = match means {
            Means::Threats => self.checker.grid.free().iter().collect(),
            Means::Level(_) => self.scout.by_policy(self.checker.guide.board(defender)),
        };
        replies
            .retain(|&reply| core.contains(reply) && !self.checker.grid.is_foul(reply, defender));
        let is_four =
            |&reply: &Point| self.with(reply, defender, |it| it.checker.block().is_some());
        replies.into_iter().partition(is_four)
    }

    /// `hints` starts with the plan against a pass, and goes on with the latest that have worked.
    fn refute(
        &mut self,
        reply: Point,
        means: Means,
        hints: &mut Vec<Plan>,
        lent: Option<&Plan>,
    ) -> Found<Plan> {
        let mut tried = hints.clone();
        tried.splice(1..1, lent.cloned());
        let plan = self.with(reply, !self.attacker, |it| it.attack(means, &tried))?;
        if let Some(plan @ Plan::Play(..)) = plan.as_ref().filter(|&plan| *plan != hints[0]) {
            hints.retain(|hint| hint != plan);
            hints.insert(1, plan.clone());
            hints.truncate(1 + HINTS);
        }
        Ok(plan)
    }

    /// The next move, but one that another thread is searching goes to the back, once.
    fn next_free<T>(
        &self,
        waiting: &mut VecDeque<(T, bool)>,
        point: fn(&T) -> Point,
        color: Color,
    ) -> Option<T> {
        loop {
            let (next, has_waited) = waiting.pop_front()?;
            if has_waited || !self.is_busy(point(&next), color) {
                return Some(next);
            }
            waiting.push_back((next, true));
        }
    }

    fn is_busy(&self, point: Point, color: Color) -> bool {
        let key = self.keys().with(point, color).key();
        self.search.ledger().busy.contains(&key)
    }

    fn while_busy<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let key = self.keys().key();
        self.search.ledger().busy.push(key);
        let result = work(self);
        let busy = &mut self.search.ledger().busy;
        if let Some(index) = busy.iter().position(|&other| other == key) {
            busy.swap_remove(index);
        }
        result
    }

    fn with<T>(&mut self, point: Point, color: Color, work: impl FnOnce(&mut Self) -> T) -> T {
        self.checker.place(point, color);
        let result = work(self);
        self.checker.take_back();
        result
    }

    fn keys(&self) -> Keys {
        Keys::of(&self.checker.grid.history, self.checker.grid.size)
    }

    /// With the attacker to move.
    fn position(&self) -> Position {
        let grid = &self.checker.grid;
        let mut position = Position::new(grid.rule, grid.size);
        for &(point, color) in &grid.history {
            position.place(point, color).expect("the point was free");
        }
        position.set_to_move(self.attacker);
        position
    }

    fn go_on(&self) -> Result<(), Ending> {
        match self.control.is_stopped() {
            true => Err(Ending::Stopped),
            false => Ok(()),
        }
    }
}
