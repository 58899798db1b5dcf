//! Proofs into bytes.

use std::collections::HashMap;

use amoba::internal::proof::Playbook;
use amoba::internal::proof::file::{FOURS, KINDS, MAGIC, Unpacked, VERSION};
use amoba::{Color, Point, Position};
use anyhow::{Context, Result};

use crate::draft::Draft;
use crate::plan::{Link, Plan, Proof};

/// A whole proof is packed tightly. A draft is saved often, so it is packed quickly.
const TIGHTLY: u8 = 9;
const QUICKLY: u8 = 1;

impl Proof {
    pub fn to_bytes(&self) -> Vec<u8> {
        pack(&self.body(), TIGHTLY)
    }

    /// The form that is played from.
    pub fn playbook(&self) -> Result<Playbook> {
        Playbook::new(Unpacked::from_body(self.body()).context("the proof does not read back")?)
    }

    fn body(&self) -> Vec<u8> {
        let mut writer = Writer::new(&self.position);
        let plan = writer.plan(&self.plan);
        let mut end = Vec::new();
        put(&mut end, self.plies.into());
        put(&mut end, relative(plan, writer.count()));
        writer.finish(&end)
    }

    /// How many different steps it holds: moves of the winner's before the final fours.
    pub fn steps(&self) -> u64 {
        let mut writer = Writer::new(&self.position);
        writer.plan(&self.plan);
        writer.count()
    }
}

impl Draft {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new(&self.position);
        let plans = self.won.iter().map(|(key, plan)| (key, writer.plan(plan)));
        let won: Vec<_> = plans.collect();
        let mut end = vec![0];
        put(&mut end, self.lead.map_or(0, |lead| writer.point(lead) + 1));
        put(&mut end, won.len() as u64);
        for (key, plan) in won {
            end.extend(key.to_le_bytes());
            put(&mut end, relative(plan, writer.count()));
        }
        put(&mut end, self.failed.len() as u64);
        for (key, &level) in &self.failed {
            end.extend(key.to_le_bytes());
            put(&mut end, level.into());
        }
        pack(&writer.finish(&end), QUICKLY)
    }
}

struct Writer<'a> {
    position: &'a Position,
    steps: Vec<u8>,
    by_address: HashMap<Link, u64>,
    /// Equal steps are written once.
    by_content: HashMap<Vec<u64>, u64>,
}

impl<'a> Writer<'a> {
    fn new(position: &'a Position) -> Writer<'a> {
        Writer {
            position,
            steps: Vec::new(),
            by_address: HashMap::new(),
            by_content: HashMap::new(),
        }
    }

    fn count(&self) -> u64 {
        self.by_content.len() as u64
    }

    fn point(&self, point: Point) -> u64 {
        self.position.size().place_of(point) as u64
    }

    /// Writes the steps that the plan needs, and gives its number with steps counted from the first.
    fn plan(&mut self, plan: &Plan) -> u64 {
        match plan {
            Plan::Fours(most) => u64::from(*most) * KINDS + FOURS,
            Plan::Play(symmetry, step) => self.step(step) * KINDS + u64::from(symmetry.0),
        }
    }

    fn step(&mut self, step: &Link) -> u64 {
        if let Some(&index) = self.by_address.get(step) {
            return index;
        }
        let mut content = vec![self.point(step.point), self.plan(&step.otherwise)];
        for (reply, plan) in &step.replies {
            content.extend([self.point(*reply), self.plan(plan)]);
        }
        let next = self.count();
        let index = *self
            .by_content
            .entry(content)
            .or_insert_with_key(|content| {
                put(&mut self.steps, step.replies.len() as u64);
                for pair in content.chunks(2) {
                    put(&mut self.steps, pair[0]);
                    put(&mut self.steps, relative(pair[1], next));
                }
                next
            });
        self.by_address.insert(step.clone(), index);
        index
    }

    fn finish(self, end: &[u8]) -> Vec<u8> {
        let (position, mut body) = (self.position, Vec::new());
        let white = |color| u64::from(color == Color::White);
        put(&mut body, position.rule().number().into());
        body.extend([position.size().width(), position.size().height()]);
        put(&mut body, white(position.to_move()));
        put(&mut body, position.stones().len() as u64);
        for &(point, color) in position.stones() {
            put(&mut body, self.point(point));
            put(&mut body, white(color));
        }
        put(&mut body, self.count());
        body.extend(self.steps);
        body.extend(end);
        body
    }
}

fn pack(body: &[u8], packing: u8) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(body, packing);
    [MAGIC, &[VERSION], &packed].concat()
}

/// A plan's number with steps counted back from the latest, which keeps most numbers small.
fn relative(plan: u64, steps: u64) -> u64 {
    match plan % KINDS {
        FOURS => plan,
        kind => (steps - 1 - plan / KINDS) * KINDS + kind,
    }
}

/// Seven bits to a byte, lowest first. The top bit says that more follow.
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}
