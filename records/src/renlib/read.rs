//! Reads a library.

use amoba::internal::renlib::{AFTER_TITLE, Flaw, Reader};

use super::draft::{Draft, Kind};
use crate::encoding::Decoder;
use crate::error::{Cause, Place, Result};
use crate::{Collection, Encoding, NodeId, Notice};

pub(crate) fn parse(bytes: &[u8], encoding: Option<Encoding>) -> Result<Collection> {
    let (mut reader, mut draft) = (Reader::new(bytes).map_err(Cause::from)?, Draft::new());
    let walked = reader.walk(NodeId::ROOT, |parent, node, _| {
        let point = node.cell;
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
    });
    let flaw = walked.err().and_then(|error| error.downcast::<Flaw>().ok());
    if let Some(flaw) = flaw.filter(|&flaw| flaw != Flaw::OpenEnd) {
        return Err(Cause::from(flaw).at(Place::Byte(reader.at)));
    }
    let bytes = &*reader.bytes;
    let mut decoder = Decoder::new(draft.spans().map(|span| &bytes[span]), None, encoding);
    let record = draft.finish(|span| match decoder.decode(&bytes[span]) {
        text if text.contains(char::from(AFTER_TITLE)) => {
            text.replace(char::from(AFTER_TITLE), "\n").into()
        }
        text => text,
    });
    if !record.has_variations() {
        record.line(record.end())?;
    }
    let mut notices = decoder.notices();
    notices.extend(flaw.map(|_| Notice::OpenEnd));
    Collection::new(vec![record], notices)
}
