//! Builds a record from one game of SGF.

use super::tokens::{Token, Tokens};
use super::{APPLICATION, rows};
use crate::error::{Cause, Result, ensure};
use crate::record::properties::parse_point;
use crate::record::split_time;
use crate::{Color, Info, Move, NodeId, Origin, Point, Record, Size, board};

/// The value of the first `CA` property, found before the text can be decoded.
pub(crate) fn declared_charset(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    bytes[start..].split(|&byte| byte == b']').next()
}

/// Reads from after a game's opening bracket to its closing one.
pub(super) fn parse_game(tokens: &mut Tokens) -> Result<Record> {
    let start = tokens.clone();
    let mut builder = Builder::default();
    // The node that each open variation hangs from, and the variation's first node.
    let mut forks = Vec::new();
    // A bracket implies a node, as some programs leave the semicolons out.
    let mut node_is_implied = true;
    loop {
        let token = tokens.next()?;
        let is_open = matches!(token, Token::Open);
        match token {
            Token::Open => forks.push((builder.node, builder.descend())),
            Token::Close => {
                builder.flush();
                let Some((parent, child)) = forks.pop() else {
                    return Ok(builder.finish(start));
                };
                (builder.node, builder.last_child) = (parent, Some(child));
            }
            Token::Node if node_is_implied => {}
            Token::Node => _ = builder.descend(),
            Token::Property(name, value) => builder.apply(&name, value, tokens)?,
        }
        node_is_implied = is_open;
    }
}

#[derive(Default)]
struct Builder {
    record: Record,
    node: NodeId,
    last_child: Option<NodeId>,
    /// The node's properties so far.
    raw: String,
    names_application: bool,
    /// The comments that start like a time.
    times: usize,
}

impl Builder {
    fn flush(&mut self) {
        if !self.raw.is_empty() {
            self.record.set_raw(self.node, &self.raw);
            self.raw.clear();
        }
    }

    fn descend(&mut self) -> NodeId {
        self.flush();
        self.node = self.record.attach(self.node, self.last_child.take(), None);
        self.node
    }

    fn apply(&mut self, name: &str, first: &str, tokens: &mut Tokens) -> Result<()> {
        if self.last_child.is_some() {
            self.descend();
        }
        let value = first.trim();
        self.names_application |= name == "AP";
        if let Some((_, words)) = split_time(first).filter(|_| name == "C") {
            // A lone one with words after it is only a comment.
            self.times += 1;
            self.record.is_timed |= words.is_empty() || self.times > 1;
        }
        match name {
            "B" => self.play(Color::Black, value)?,
            "W" => self.play(Color::White, value)?,
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                self.record.size = Some(Size::parse(width, height)?);
            }
            // These describe the file, and the writer states them anew.
            "FF" | "CA" => {}
            "GM" if value == "4" => {}
            "AP" if value == APPLICATION => {}
            _ => {
                self.raw.extend([name, "[", first, "]"]);
                while let Some(value) = tokens.value()? {
                    self.raw.extend(["[", value, "]"]);
                }
            }
        }
        ensure!(
            tokens.value()?.is_none(),
            Cause::TwoValues {
                property: name.into()
            }
        );
        Ok(())
    }

    fn play(&mut self, side: Color, value: &str) -> Result<()> {
        if self.node == NodeId::ROOT || self.record.move_at(self.node).is_some() {
            self.descend();
        }
        let is_pass = value.is_empty() || value.eq_ignore_ascii_case("pass");
        let point = (!is_pass).then(|| parse_point(value)).transpose()?;
        self.record.set_move(self.node, Move { side, point });
        Ok(())
    }

    /// Settles what depends on the board's size, which may be stated late or never.
    fn finish(self, start: Tokens) -> Record {
        let mut record = self.record;
        if !has_cell_tt(&record) {
            record.map_moves(|point| (point != TT).then_some(point));
        }
        if !self.names_application && is_from_a_manager(start, &record) {
            record.origin = Origin::BottomLeft;
            record.is_timed |= !record.info(Info::Reason).is_empty();
        } else {
            let size = record.size_or_guess();
            // Turned over, the stones might fit a smaller board.
            if size != Size::guess(0) {
                record.size = Some(size);
            }
            record.map_moves(|point| Some(rows::turn(point, size.height)));
            record.map_raw(|raw, text| rows::push_turned(raw, size.height, text));
        }
        record.shrink();
        record
    }
}

/// A pass on a board that has no such cell.
const TT: Point = Point { x: 19, y: 19 };

fn has_cell_tt(record: &Record) -> bool {
    let another_move_is_as_far = || {
        let mut points = record.nodes().flat_map(|node| record.move_at(node)?.point);
        points.any(|point| point != TT && board::reach(point) >= board::reach(TT))
    };
    (record.size).map_or_else(another_move_is_as_far, |size| size.contains(TT))
}

/// Whether a game starts as those of our runner, of Amoba's first release or of c-gomoku-cli do.
fn is_from_a_manager(mut tokens: Tokens, record: &Record) -> bool {
    let mut next = || loop {
        match tokens.next() {
            Ok(Token::Node) => {}
            Ok(Token::Property(name, value)) => break format!("{name}[{value}]").to_uppercase(),
            _ => break String::new(),
        }
    };
    if next() != "FF[4]" || next() != "GM[4]" {
        return false;
    }
    match next().as_str() {
        "CA[UTF-8]" => next().starts_with("SZ["),
        // c-gomoku-cli names the game or event next, and gives the rule by number.
        third => {
            (third.starts_with("GN[") || third.starts_with("EV["))
                && record.info(Info::Rule).parse::<u32>().is_ok()
        }
    }
}
