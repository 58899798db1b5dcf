//! A `.db` file's records as they lie in it, and an index to find them by.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::key;
use crate::file::{read_within, write_atomically};
use crate::search::has_room;

/// Unpacked. It keeps the index at 32 bits.
pub const MAX_BYTES: u64 = 4_000 << 20;
const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const COUNT_BYTES: usize = size_of::<u32>();
/// The key and the body of the record that says how text is encoded. It is no position.
const CHARSET: Entry = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");

/// A failed allocation aborts, so this much is kept free for the codec and for small ones.
const SPARE_BYTES: usize = 12 << 20;
const DAMAGED: &str = "it is damaged, or is no database";

pub(super) fn ensure_room() -> Result<()> {
    ensure!(has_room(SPARE_BYTES), "there is not enough memory");
    Ok(())
}

/// A key and a body.
pub(super) type Entry<'a> = (&'a [u8], &'a [u8]);

/// Bodies are parsed only when they are asked for, so what we do not use is saved as it came.
pub(super) struct Table {
    bytes: Vec<u8>,
    /// Where each record starts, in the order of their keys.
    starts: Vec<u32>,
}

impl Table {
    pub fn new() -> Table {
        Table {
            bytes: vec![0; COUNT_BYTES],
            starts: Vec::new(),
        }
    }

    pub fn read(path: &Path, most_bytes: u64) -> Result<Table> {
        let mut file = BufReader::new(File::open(path)?);
        ensure_room()?;
        let bytes = if file.fill_buf()?.starts_with(&LZ4_MAGIC) {
            read_within(FrameDecoder::new(file), 0, most_bytes).context("it cannot be unpacked")?
        } else {
            let length = file.get_ref().metadata()?.len();
            read_within(file, length, most_bytes)?
        };
        let table = Table::parse(bytes)?;
        ensure_room().map(|()| table)
    }

    fn parse(mut bytes: Vec<u8>) -> Result<Table> {
        bytes.shrink_to_fit();
        let (&count, mut rest) =
            (bytes.split_first_chunk().context("it is cut short")).context(DAMAGED)?;
        let (count, mut starts) = (u32::from_le_bytes(count), Vec::new());
        // No record with a key is shorter than this, whatever the count says.
        starts.try_reserve_exact((count as usize).min(rest.len() / 7))?;
        for number in 1..=count {
            let start = (bytes.len() - rest.len()) as u32;
            let mut read = || {
                let key = field(&mut rest).context("it is cut short")?;
                if !key.is_empty() {
                    key::check(key)?;
                    field(&mut rest).context("it is cut short")?;
                    starts.push(start);
                }
                anyhow::Ok(())
            };
            read().with_context(|| format!("{DAMAGED}: record {number} of {count}"))?;
        }
        ensure!(
            rest.is_empty(),
            "{DAMAGED}: more follows its {count} records"
        );
        starts.sort_unstable_by(|&a, &b| key::order(entry(&bytes, a).0, entry(&bytes, b).0));
        Ok(Table { bytes, starts })
    }

    /// Entries must come in the order of their keys.
    pub fn push(&mut self, (key, body): Entry) -> Result<()> {
        let start = self.bytes.len();
        ensure!(
            (start + key.len() + body.len() + 4) as u64 <= MAX_BYTES,
            "it would be larger than {} MiB",
            MAX_BYTES >> 20
        );
        self.starts.try_reserve(1)?;
        self.bytes.try_reserve(key.len() + body.len() + 4)?;
        self.starts.push(start as u32);
        for field in [key, body] {
            self.bytes.extend((field.len() as u16).to_le_bytes());
            self.bytes.extend(field);
        }
        self.bytes[..COUNT_BYTES].copy_from_slice(&(self.starts.len() as u32).to_le_bytes());
        Ok(())
    }

    /// An empty table for text in the encoding that this one has.
    pub fn emptied(&self) -> Result<Table> {
        let mut table = Table::new();
        match self.get(CHARSET.0) {
            Some(body) => table.push((CHARSET.0, body))?,
            None if self.is_utf8() => table.push(CHARSET)?,
            None => {}
        }
        Ok(table)
    }

    pub fn is_utf8(&self) -> bool {
        let is_text = |(_, body): Entry| str::from_utf8(body.get(5..).unwrap_or_default()).is_ok();
        self.get(CHARSET.0).is_some() || self.entries().all(is_text)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        // A block that does not shrink is stored as it is, after four bytes.
        let mut packed = Vec::new();
        packed.try_reserve_exact(self.bytes.len() + self.bytes.len() / 1024 + 64)?;
        ensure_room()?;
        let frame = (FrameInfo::new().block_size(BlockSize::Max256KB)).content_checksum(true);
        let mut encoder = FrameEncoder::with_frame_info(frame, packed);
        encoder.write_all(&self.bytes)?;
        write_atomically(path, encoder.finish()?)
    }

    pub fn get(&self, key: &[u8]) -> Option<&[u8]> {
        let is_before = |&start: &u32| key::order(entry(&self.bytes, start).0, key).is_lt();
        let start = self.starts.get(self.starts.partition_point(is_before))?;
        let (found, body) = entry(&self.bytes, *start);
        (found == key).then_some(body)
    }

    /// The positions, in order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let entries = self.starts.iter().map(|&start| entry(&self.bytes, start));
        entries.filter(|&(key, _)| key != CHARSET.0)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - usize::from(self.get(CHARSET.0).is_some())
    }

    pub fn bytes_held(&self) -> usize {
        self.bytes.len() + size_of_val(&self.starts[..])
    }
}

/// Takes a 16-bit length and that many bytes.
fn field<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?);
    bytes.split_off(..usize::from(length))
}

fn entry(bytes: &[u8], start: u32) -> Entry<'_> {
    let mut rest = &bytes[start as usize..];
    (field(&mut rest).zip(field(&mut rest))).expect("each record was checked")
}
