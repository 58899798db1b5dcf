//! Reads a library.

use amoba::internal::renlib::{AFTER_TITLE, Reader};
use anyhow::Result;

use super::draft::{Draft, Kind};
use crate::text::encoding_of;
use crate::{NodeId, Point, Record};

pub(crate) fn parse(bytes: &[u8]) -> Result<Record> {
    let (mut reader, mut draft) = (Reader::new(bytes)?, Draft::new());
    reader.walk(NodeId::ROOT, |parent, node, _| {
        let point = node.cell.map(|[x, y]| Point { x, y });
        let here = match node.is_move {
            true => draft.play(parent, point),
            false => parent,
        };
        if !node.comment.is_empty() {
            draft.note(here, Kind::Comment, node.comment);
        }
        match point {
            _ if node.text.is_empty() => {}
            Some(point) => draft.note(parent, Kind::Label(point), node.text),
            None => draft.note(here, Kind::Comment, node.text),
        }
        if let Some(point) = point.filter(|_| node.is_marked) {
            draft.note(parent, Kind::Cross(point), 0..0);
        }
        if node.is_start {
            draft.note(here, Kind::Start, 0..0);
        }
        Ok(here)
    })?;
    let bytes = &*reader.bytes;
    let encoding = encoding_of(draft.spans().map(|span| &bytes[span]), None);
    let record = draft.finish(|span| {
        let (text, _) = encoding.decode_without_bom_handling(&bytes[span]);
        match text.contains(char::is_control) {
            true => (text.replace("\r\n", "\n"))
                .replace(char::from(AFTER_TITLE), "\n")
                .into(),
            false => text,
        }
    });
    record.line(record.end())?;
    Ok(record)
}
