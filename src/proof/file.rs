//! Reads a `.proof`. Its steps stay as the file has them, which takes about a tenth of the memory of a tree.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{Plan, Step};
use crate::game::{Color, Point, Position, Rule, Size, Symmetry};

pub const MAGIC: &[u8] = b"AMOBA PROOF\n";
pub const VERSION: u8 = 1;
/// Also after unpacking.
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// A plan is written as one number. Its remainder by this is its kind: a symmetry's number for an
/// earlier step, or else [`FOURS`].
pub const KINDS: u64 = 9;
pub const FOURS: u64 = 8;

pub const DAMAGED: &str = "it is damaged";

pub fn is_proof(path: &Path) -> bool {
    crate::file::has_extension(path, "proof")
}

/// The part that whole and unfinished proofs have in common.
pub struct Unpacked {
    pub position: Position,
    body: Vec<u8>,
    /// Where each step starts in the body, and then where the last one ends.
    starts: Vec<u32>,
}

impl Unpacked {
    /// `most_bytes` is for the body. Its index takes up to a third more than that again.
    pub fn new(file: &[u8], most_bytes: usize) -> Result<Unpacked> {
        let rest = file.strip_prefix(MAGIC).context("it is not a proof file")?;
        let (&version, packed) = rest.split_first().context("it is cut short")?;
        ensure!(
            version == VERSION,
            "it is a proof of version {version}, and this Amoba reads version {VERSION}"
        );
        let most_bytes = most_bytes.min(MAX_FILE_BYTES);
        match decompress_to_vec_zlib_with_limit(packed, most_bytes) {
            Ok(body) => Unpacked::from_body(body).context(DAMAGED),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                bail!(
                    "it unpacks to more than the {} KiB that it may take",
                    most_bytes >> 10
                )
            }
            Err(_) => bail!("it is damaged or cut short"),
        }
    }

    pub fn from_body(mut body: Vec<u8>) -> Option<Unpacked> {
        body.shrink_to_fit();
        let mut reader = Reader {
            bytes: &body,
            size: Size::default(),
            steps: 0,
        };
        let position = reader.position()?;
        // A step takes three bytes at least.
        let count = (reader.number::<usize>()).filter(|&count| count <= body.len() / 3)?;
        let mut starts = Vec::with_capacity(count + 1);
        for index in 0..=count {
            starts.push((body.len() - reader.bytes.len()).try_into().ok()?);
            if index < count {
                reader.step()?;
            }
        }
        Some(Unpacked {
            position,
            body,
            starts,
        })
    }

    pub fn count(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn step(&self, index: u32) -> Step<u32> {
        let step = self.reader_at(index).step();
        step.expect("each step was read once before")
    }

    /// For what follows the steps.
    pub fn ending(&self) -> Reader<'_> {
        self.reader_at(self.count())
    }

    fn reader_at(&self, steps: u32) -> Reader<'_> {
        Reader {
            bytes: &self.body[self.starts[steps as usize] as usize..],
            size: self.position.size(),
            steps,
        }
    }

    /// A whole proof's plies and plan, or `None` for an unfinished one.
    pub fn claim(&self) -> Result<Option<(u32, Plan<u32>)>> {
        let mut reader = self.ending();
        match reader.number().context(DAMAGED)? {
            0 => Ok(None),
            plies => {
                let plan = reader.plan().filter(|_| reader.bytes_left() == 0);
                Ok(Some((plies, plan.context(DAMAGED)?)))
            }
        }
    }
}

/// A whole proof to play from. It is taken on trust.
pub struct Playbook {
    pub(super) file: Unpacked,
    pub(super) plies: u32,
    pub(super) plan: Plan<u32>,
}

impl Playbook {
    pub fn new(file: Unpacked) -> Result<Playbook> {
        let claim = file.claim()?;
        let (plies, plan) = claim.context("it is unfinished: go on with it by `amoba prove`")?;
        Ok(Playbook { file, plies, plan })
    }

    pub fn from_bytes(file: &[u8]) -> Result<Playbook> {
        Playbook::new(Unpacked::new(file, MAX_FILE_BYTES)?)
    }

    pub(crate) fn bytes_held(&self) -> usize {
        self.file.body.len() + size_of_val(&self.file.starts[..])
    }
}

/// Each method gives `None` for bytes that are not what it expects.
pub struct Reader<'a> {
    bytes: &'a [u8],
    size: Size,
    /// How many come before.
    steps: u32,
}

impl Reader<'_> {
    pub fn bytes_left(&self) -> usize {
        self.bytes.len()
    }

    fn position(&mut self) -> Option<Position> {
        let rule = Rule::from_number(self.number()?)?;
        self.size = Size::new(self.number()?, self.number()?).ok()?;
        let mut position = Position::new(rule, self.size);
        position.set_to_move(self.color()?);
        for _ in 0..self.number::<u64>()? {
            position.place(self.point()?, self.color()?).ok()?;
        }
        Some(position)
    }

    fn step(&mut self) -> Option<Step<u32>> {
        let (count, point, otherwise) = (self.number::<usize>()?, self.point()?, self.plan()?);
        let mut replies = Vec::with_capacity(count.min(self.size.area()));
        for _ in 0..count {
            let is_next = |reply: &Point| replies.last().is_none_or(|(last, _)| last < reply);
            let reply = self.point().filter(is_next)?;
            replies.push((reply, self.plan()?));
        }
        self.steps += 1;
        Some(Step {
            point,
            replies,
            otherwise,
        })
    }

    pub fn plan(&mut self) -> Option<Plan<u32>> {
        let number: u64 = self.number()?;
        let (kind, rest) = (number % KINDS, u32::try_from(number / KINDS).ok()?);
        if kind == FOURS {
            return Some(Plan::Fours(rest.try_into().ok()?));
        }
        let symmetry = Symmetry::all(self.size).nth(kind as usize)?;
        Some(Plan::Play(
            symmetry,
            self.steps.checked_sub(rest)?.checked_sub(1)?,
        ))
    }

    fn color(&mut self) -> Option<Color> {
        Color::BOTH.get(self.number::<usize>()?).copied()
    }

    fn point(&mut self) -> Option<Point> {
        let place = self.number()?;
        self.point_at(place)
    }

    pub fn point_at(&self, place: usize) -> Option<Point> {
        (place < self.size.area()).then(|| self.size.point_at(place))
    }

    pub fn key(&mut self) -> Option<u64> {
        let (key, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(u64::from_le_bytes(*key))
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = *self.bytes.split_off_first()?;
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return number.try_into().ok();
            }
        }
        None
    }
}
