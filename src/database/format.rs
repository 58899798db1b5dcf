//! Reads and writes a `.db` file: a count and the records, plain or in an LZ4 frame.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::key;
use super::table::{Table, ensure_room, split_entries};
use crate::file::{ensure_within, replace};

pub const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const DAMAGED: &str = "it is damaged, or is no database";
const BUFFER_BYTES: usize = 64 << 10;
/// A file may have its records in any order. So many bytes of them are sorted at a time.
const BATCH_BYTES: usize = 1 << 20;

pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// `visit` sees each record's key and body.
pub(super) fn read(
    path: &Path,
    most_bytes: u64,
    visit: &mut dyn FnMut(&[u8], &[u8]),
) -> Result<Table> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure_within(metadata.len(), most_bytes)?;
    ensure_room()?;
    // Taken first, so a file that changes meanwhile is read again at the next save.
    let fingerprint = fingerprint(path)?;
    let file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let mut table = unpack(file, folder_of(path), most_bytes, visit)?;
    table.fingerprint = Some(fingerprint);
    Ok(table)
}

pub(super) fn unpack(
    mut file: impl BufRead,
    folder: &Path,
    most_bytes: u64,
    visit: &mut dyn FnMut(&[u8], &[u8]),
) -> Result<Table> {
    let is_packed = file.fill_buf()?.starts_with(&LZ4_MAGIC);
    let (source, failure): (Box<dyn Read>, _) = match is_packed {
        true => (Box::new(FrameDecoder::new(file)), "it cannot be unpacked"),
        false => (Box::new(file), "reading it failed"),
    };
    let mut table = Table::new(folder);
    read_records(source, &mut table, most_bytes, failure, visit)?;
    let table = table.sorted()?;
    ensure_room().map(|()| table)
}

pub(super) fn write(table: &Table, path: &Path) -> Result<()> {
    ensure_room()?;
    replace(path, |file| pack(table, file))
}

pub(super) fn pack(table: &Table, file: impl Write) -> io::Result<()> {
    let frame = (FrameInfo::new().block_size(BlockSize::Max256KB)).content_checksum(true);
    let mut encoder = FrameEncoder::with_frame_info(frame, file);
    table.write_to(&mut encoder)?;
    Ok(encoder.try_finish()?)
}

/// Tells whether somebody has changed a file, which its size and its time may not.
pub(super) fn fingerprint(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    let mut hasher = DefaultHasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}

fn read_records(
    source: impl Read,
    table: &mut Table,
    most_bytes: u64,
    failure: &'static str,
    visit: &mut dyn FnMut(&[u8], &[u8]),
) -> Result<()> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!("it is cut short"),
        _ => anyhow!(error).context(failure),
    };
    let file = &mut BufReader::with_capacity(BUFFER_BYTES, source);
    let mut count = [0; 4];
    (file.read_exact(&mut count).map_err(explain)).context(DAMAGED)?;
    let (count, mut batch, mut total) = (u32::from_le_bytes(count), Vec::new(), 0);
    for number in 1..=count {
        let start = batch.len();
        let mut read_record = || {
            if read_field(file, &mut batch).map_err(explain)? == 0 {
                batch.truncate(start);
                return Ok(());
            }
            key::check(&batch[start + 2..])?;
            read_field(file, &mut batch).map(drop).map_err(explain)
        };
        read_record().with_context(|| format!("{DAMAGED}: record {number} of {count}"))?;
        total += (batch.len() - start).max(2) as u64;
        ensure_within(total, most_bytes)?;
        if batch.len() >= BATCH_BYTES || number == count {
            let mut entries: Vec<_> = split_entries(&batch).collect();
            entries.sort_by(|a, b| key::order(a.0, b.0));
            for (key, body) in entries {
                visit(key, body);
                table.push((key, body))?;
            }
            batch.clear();
        }
    }
    ensure!(
        file.fill_buf().map_err(explain)?.is_empty(),
        "{DAMAGED}: more follows its {count} records"
    );
    Ok(())
}

/// Appends a 16-bit length and that many bytes, and gives the length.
fn read_field(file: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut length = [0; 2];
    file.read_exact(&mut length)?;
    bytes.extend(length);
    let (start, length) = (bytes.len(), usize::from(u16::from_le_bytes(length)));
    bytes.resize(start + length, 0);
    file.read_exact(&mut bytes[start..]).map(|()| length)
}
