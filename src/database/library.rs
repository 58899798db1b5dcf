//! To and from RenLib's `.lib`, where a verdict is the text on its move's cell.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::key::{Images, Key};
use super::{Database, Record, UNKNOWN_PLIES, Verdict, after};
use crate::eval::POINTS_PER_LOGIT;
use crate::renlib::{self, Node, Reader};
use crate::{Point, Position, Rule, Score, Size};

/// What an import found.
#[derive(Debug, Default, PartialEq)]
pub struct Imported {
    pub moves: usize,
    /// Moves after a pass, which have no key.
    pub skipped: usize,
    /// Texts in a code page that the file does not name. They keep their bytes.
    pub foreign_texts: usize,
}

impl Database {
    /// Merges a library in. One that is damaged changes nothing.
    pub fn import(&mut self, bytes: &[u8], rule: Rule) -> Result<Imported> {
        let (mut library, mut found) = (Database::new(&self.path), Imported::default());
        let mut position = Position::new(rule, Size::square(renlib::SIDE)?);
        ensure!(Key::of(&position).is_some(), super::NO_KEY);
        // A node is known by its number of stones, and has none after a pass.
        Reader::new(bytes)?.walk(Some(0), |parent, node, bytes| {
            let point = node.cell.map(|[x, y]| Point::new(x, y));
            let Some(stones) = parent.filter(|_| point.is_some() || !node.is_move) else {
                found.skipped += 1;
                return Ok(None);
            };
            while position.stones().len() > stones {
                position.undo();
            }
            let (comment, text) = (&bytes[node.comment], &bytes[node.text]);
            let is_foreign = |text: &&[u8]| str::from_utf8(text).is_err();
            found.foreign_texts += [comment, text].into_iter().filter(is_foreign).count();
            let verdict = parse_verdict(text).filter(|_| node.is_move);
            if let Some((point, images)) = point
                .filter(|_| verdict.is_none() && !text.is_empty())
                .zip(Images::of(&position))
            {
                library.edit_key(images.key(), |record| {
                    record.set_cell(&images.places(point), text)
                })?;
            }
            if let Some(point) = point.filter(|_| node.is_move) {
                position.play(point)?;
                found.moves += 1;
            }
            if let Some(key) = Key::of(&position).filter(|_| node.is_move || !comment.is_empty()) {
                let record = Record {
                    verdict: verdict.unwrap_or(Verdict::UNDECIDED),
                    comment: comment
                        .trim_ascii()
                        .strip_prefix(&[renlib::AFTER_TITLE])
                        .unwrap_or(comment)
                        .trim_ascii()
                        .into(),
                    ..Record::default()
                };
                library.add(key, &record.to_bytes()?)?;
            }
            Ok(Some(position.stones().len()))
        })?;
        for (key, body) in library.changes {
            self.add(key, &body.unwrap_or_default())?;
        }
        Ok(found)
    }

    /// The moves to `root` and all below it, and how many positions that is. A position that
    /// several lines reach goes on from the first.
    pub fn export(&self, root: &Position) -> Result<(Vec<u8>, usize)> {
        let size = Size::square(renlib::SIDE)?;
        ensure!(
            root.size() == size,
            "a .lib is for {size}, not {}",
            root.size()
        );
        let (mut bytes, mut seen) = (renlib::header(), HashSet::new());
        let mut pending = vec![(Node::default(), Some(Position::new(root.rule(), size)))];
        while let Some((mut node, position)) = pending.pop() {
            let waiting = pending.len();
            if let Some(position) = position {
                node.comment = self.get(&position).unwrap_or_default().comment_lines();
                if seen.insert(Key::of(&position)) {
                    let only = root
                        .stones()
                        .get(position.stones().len())
                        .map(|stone| stone.0);
                    pending.extend(self.nodes_below(&position, only).into_iter().rev());
                }
            }
            node.is_leaf = pending.len() == waiting;
            node.write(&mut bytes);
        }
        Ok((bytes, seen.len() - 1))
    }

    /// A node for each move, or for `only` that one, and for each other cell with a text.
    fn nodes_below(
        &self,
        position: &Position,
        only: Option<Point>,
    ) -> Vec<(Node<Vec<u8>>, Option<Position>)> {
        let mut moves = self.children(position);
        if let Some(point) = only {
            moves = vec![(point, self.get(&after(position, point)).unwrap_or_default())];
        }
        let node = |point: Point, is_move, text| Node {
            cell: Some([point.x, point.y]),
            is_move,
            has_sibling: true,
            text,
            ..Node::default()
        };
        let mut nodes = Vec::new();
        for (point, record) in moves {
            let text = record.verdict.to_string().to_ascii_uppercase();
            nodes.push((
                node(point, true, text.into_bytes()),
                Some(after(position, point)),
            ));
        }
        // A cell has one text. The user's own cannot be worked out again, as a verdict can.
        for (point, text) in self.cell_texts(position) {
            match nodes
                .iter_mut()
                .find(|(node, _)| node.cell == Some([point.x, point.y]))
            {
                Some((node, _)) => node.text = text,
                None => nodes.push((node(point, false, text), None)),
            }
        }
        if let Some((last, _)) = nodes.last_mut() {
            last.has_sibling = false;
        }
        nodes
    }
}

/// Reads what [`Verdict`] displays, in upper case. A library's author may count a win's plies from
/// the empty board or from the move, so only its result is sure.
fn parse_verdict(text: &[u8]) -> Option<Verdict> {
    let is_length = |rest: &[u8]| rest == b"*" || rest.iter().all(u8::is_ascii_digit);
    Some(match text {
        [b'W', rest @ ..] if is_length(rest) => Verdict::new(Score::Loss(UNKNOWN_PLIES), 0),
        [b'L', rest @ ..] if is_length(rest) => Verdict::new(Score::Win(UNKNOWN_PLIES), 0),
        [digits @ .., b'%'] => {
            let percent: u8 = str::from_utf8(digits).ok()?.parse().ok()?;
            // The middle of the range that is shown so.
            let chance = (percent < 100).then(|| (f64::from(percent) + 0.5) / 100.0)?;
            let logit = ((1.0 - chance) / chance).ln();
            Verdict::new(Score::Eval((logit * f64::from(POINTS_PER_LOGIT)) as i32), 0)
        }
        _ => return None,
    })
}
