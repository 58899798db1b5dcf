//! A file's records in the order of their keys, in pages, with an index of the pages.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Verdict;
use super::key::{self, Key};
use super::pages::Pages;
use crate::memory::has_room;

/// Unpacked.
pub const MAX_BYTES: u64 = 4_000 << 20;
const PAGE_BYTES: u64 = 4 << 10;
/// A page's first key, its place in the index, and what the allocator adds.
const INDEX_BYTES_PER_PAGE: usize = 128;
/// The key and the body of the record that says how text is encoded. It is no position.
const CHARSET: Entry = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");
/// A failed allocation aborts, so this much is kept free for the codec and for small ones.
const SPARE_BYTES: usize = 12 << 20;
const PAGES_PER_ROOM_CHECK: usize = 4096;

pub(super) fn ensure_room() -> Result<()> {
    ensure!(has_room(SPARE_BYTES), "there is not enough memory");
    Ok(())
}

/// A key and a body.
pub(super) type Entry<'a> = (&'a [u8], &'a [u8]);

/// Bodies are parsed only when they are asked for, so what we do not use is saved as it came.
pub(super) struct Table {
    folder: PathBuf,
    pages: Pages,
    /// Each page's first key, and where it starts.
    index: Vec<(Key, u64)>,
    /// The pages whose first key comes before the last of the page before.
    breaks: Vec<usize>,
    last_key: Vec<u8>,
    len: usize,
    charset: Option<Vec<u8>>,
    has_only_utf8: bool,
    /// Of the file that holds the same records, if there is one.
    pub fingerprint: Option<u64>,
}

impl Table {
    /// A large one keeps its pages in `folder`.
    pub fn new(folder: &Path) -> Table {
        Table {
            folder: folder.into(),
            pages: Pages::new(folder),
            index: Vec::new(),
            breaks: Vec::new(),
            last_key: Vec::new(),
            len: 0,
            charset: None,
            has_only_utf8: true,
            fingerprint: None,
        }
    }

    /// An empty table for text in the encoding that this one has.
    pub fn emptied(&self) -> Table {
        Table {
            charset: (self.charset.clone()).or(self.has_only_utf8.then(|| CHARSET.1.into())),
            ..Table::new(&self.folder)
        }
    }

    /// If entries come out of order, nothing can be looked up until the table is [`Table::sorted`].
    pub fn push(&mut self, (key, body): Entry) -> Result<()> {
        if key == CHARSET.0 {
            self.charset.get_or_insert_with(|| body.into());
            return Ok(());
        }
        let end = self.pages.len();
        ensure!(
            end + (key.len() + body.len() + 4) as u64 <= MAX_BYTES,
            "it would be larger than {} MiB",
            MAX_BYTES >> 20
        );
        let is_break = self.len > 0 && key::order(key, &self.last_key).is_lt();
        let is_full = |&(_, start): &(Key, u64)| end - start >= PAGE_BYTES && key != self.last_key;
        if is_break || self.index.last().is_none_or(is_full) {
            if (self.index.len() + 1).is_multiple_of(PAGES_PER_ROOM_CHECK) {
                ensure_room()?;
            }
            self.breaks.extend(is_break.then_some(self.index.len()));
            self.pages.end_page();
            self.index.try_reserve(1)?;
            self.index.push((Key(key.into()), end));
        }
        for field in [key, body] {
            self.pages.append(&(field.len() as u16).to_le_bytes())?;
            self.pages.append(field)?;
        }
        key.clone_into(&mut self.last_key);
        self.len += 1;
        self.has_only_utf8 &=
            str::from_utf8(body.get(Verdict::BYTES..).unwrap_or_default()).is_ok();
        Ok(())
    }

    /// Merges the stretches that are in order. Of two records with one key, the earlier stays first.
    pub fn sorted(self) -> Result<Table> {
        if self.breaks.is_empty() {
            return Ok(self);
        }
        let bounds = [&[0], &self.breaks[..], &[self.index.len()]].concat();
        let mut runs: Vec<_> =
            (bounds.windows(2).map(|run| self.entries_in(run[0]..run[1]))).collect();
        let mut sorted = Table {
            charset: self.charset.clone(),
            ..Table::new(&self.folder)
        };
        let (mut heads, mut due) = (BinaryHeap::new(), 0..runs.len());
        loop {
            for run in due {
                let head = runs[run].next().transpose()?;
                heads.extend(head.map(|(key, body)| Reverse((key, run, body))));
            }
            let Some(Reverse((key, run, body))) = heads.pop() else {
                return Ok(sorted);
            };
            sorted.push((&key.0, &body))?;
            due = run..run + 1;
        }
    }

    pub fn is_utf8(&self) -> bool {
        self.charset.is_some() || self.has_only_utf8
    }

    /// A page that the disk has lost reads as empty. A save then fails, so the file keeps it.
    pub fn get(&self, key: &Key) -> Option<Vec<u8>> {
        let page = (self.index.partition_point(|(first, _)| first <= key)).checked_sub(1)?;
        let find = |bytes: &[u8]| {
            split_entries(bytes).find_map(|(found, body)| (*found == *key.0).then(|| body.to_vec()))
        };
        let found = self.pages.read(self.page(page), find);
        (found.inspect_err(|error| log::error!("cannot read a page: {error}"))).ok()?
    }

    /// The positions, in order.
    pub fn entries(&self) -> impl Iterator<Item = io::Result<(Key, Vec<u8>)>> {
        self.entries_in(0..self.index.len())
    }

    /// As an unpacked file has it.
    pub fn write_to(&self, file: &mut impl Write) -> io::Result<()> {
        let count = self.len + usize::from(self.charset.is_some());
        file.write_all(&(count as u32).to_le_bytes())?;
        for field in self.charset.iter().flat_map(|body| [CHARSET.0, body]) {
            file.write_all(&(field.len() as u16).to_le_bytes())?;
            file.write_all(field)?;
        }
        // A copy, so that no look-up waits for the writing.
        (0..self.index.len())
            .try_for_each(|page| file.write_all(&self.pages.read(self.page(page), <[u8]>::to_vec)?))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn unpacked_bytes(&self) -> u64 {
        self.pages.len()
    }

    pub fn bytes_held(&self) -> usize {
        self.pages.bytes_held() + self.index.len() * INDEX_BYTES_PER_PAGE
    }

    fn page(&self, page: usize) -> Range<u64> {
        self.index[page].1..(self.index.get(page + 1)).map_or(self.pages.len(), |next| next.1)
    }

    fn entries_in(&self, pages: Range<usize>) -> impl Iterator<Item = io::Result<(Key, Vec<u8>)>> {
        let owned = |(key, body): Entry| Ok((Key(key.into()), body.to_vec()));
        pages.flat_map(
            move |page| match self.pages.read(self.page(page), <[u8]>::to_vec) {
                Ok(bytes) => split_entries(&bytes).map(owned).collect(),
                Err(error) => vec![Err(error)],
            },
        )
    }
}

/// Each entry is a key and a body, each after its 16-bit length.
pub(super) fn split_entries(mut bytes: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut field = move || {
        let length = u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?);
        bytes.split_off(..usize::from(length))
    };
    std::iter::from_fn(move || field().zip(field()))
}
