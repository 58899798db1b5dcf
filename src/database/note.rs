//! What a book's growth keeps of a position that it has searched, beside its value: a line of its comment.

use std::fmt;

// A note's depth is read as a byte.
const _: () = assert!(crate::search::MAX_DEPTH <= u8::MAX as i32);

const START: &str = "[Amoba book 1: ";
const KEPT: &str = ", deeper value kept";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// How many different moves the book had here. With fewer, some have been deleted.
    pub moves: usize,
    /// The most that any other move is thought to be worth. It is never a proof.
    pub rest: i16,
    pub depth: i16,
    /// Of all this position's searches.
    pub nodes: u64,
    /// The position's value comes from a deeper analysis than the book's, and stays.
    pub keeps_value: bool,
}

impl Note {
    /// The `rest` where no other move is left, or none seems to hold.
    pub const NO_REST: i16 = -25_000;
    pub const BEST_REST: i16 = 25_000;

    /// A merge leaves the lines of both parts, and the moves of both.
    pub fn read(comment: &[u8]) -> Option<Note> {
        let notes = lines(comment).filter_map(Note::parse);
        notes.reduce(|a, b| Note {
            moves: a.moves.max(b.moves),
            rest: a.rest.min(b.rest),
            depth: a.depth.max(b.depth),
            nodes: a.nodes.max(b.nodes),
            keeps_value: a.keeps_value || b.keeps_value,
        })
    }

    /// The user's own words.
    pub fn strip(comment: &[u8]) -> Vec<u8> {
        let own: Vec<_> = (lines(comment).filter(|line| Note::parse(line).is_none())).collect();
        own.join(&b'\n')
    }

    pub fn added_to(self, comment: &[u8]) -> Vec<u8> {
        let mut comment = Note::strip(comment);
        comment.extend((!comment.is_empty()).then_some(b'\n'));
        comment.extend(self.to_string().bytes());
        comment
    }

    fn parse(line: &[u8]) -> Option<Note> {
        let line = str::from_utf8(line).ok()?.trim();
        let fields = line.strip_prefix(START)?.strip_suffix(']')?;
        let plain = fields.strip_suffix(KEPT);
        let mut fields = plain.unwrap_or(fields).split(", ");
        let mut field = |name| fields.next()?.strip_prefix(name);
        let (moves, rest) = (field("moves ")?, field("rest ")?.parse::<i16>().ok()?);
        Some(Note {
            moves: moves.parse().ok()?,
            rest: rest.clamp(Note::NO_REST, Note::BEST_REST),
            depth: field("depth ")?.parse::<u8>().ok()?.into(),
            nodes: field("nodes ")?.parse().ok()?,
            keeps_value: plain.is_some(),
        })
    }
}

fn lines(comment: &[u8]) -> impl Iterator<Item = &[u8]> {
    comment.split(|&byte| byte == b'\n')
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, rest, depth, nodes) = (self.moves, self.rest, self.depth, self.nodes);
        let kept = if self.keeps_value { KEPT } else { "" };
        write!(
            f,
            "{START}moves {moves}, rest {rest}, depth {depth}, nodes {nodes}{kept}]"
        )
    }
}
