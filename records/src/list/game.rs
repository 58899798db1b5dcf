//! Builds one game from the tokens of a move list.

use anyhow::{Context, Result, bail, ensure};

use super::tokens::{Token, tokens};
use crate::record::parse_outcome;
use crate::record::properties::push_property;
use crate::sequence::Sequence;
use crate::text::excerpt;
use crate::{Info, NodeId, Outcome, Record, Side, Size};

/// The stones of swap2: three, or five if the second player adds two.
const SWAP_STONES: std::ops::RangeInclusive<usize> = 3..=5;
/// PlayOK plays exactly five.
pub(super) const PLAYOK_RULE: u32 = 1;

pub(super) struct Game<'a> {
    moves: Sequence,
    tags: Vec<(&'a str, &'a str)>,
    /// The words about the last move so far.
    comment: String,
    /// Moves, choices and empty turns. They alternate between the seats, as stones do in colour.
    turns: usize,
    /// Whether the numbers so far fit a count of turns, and a count of pairs. `None` if there were none.
    numbering: Option<[bool; 2]>,
    /// The text from a number that no move has followed yet.
    open_number: Option<&'a str>,
    /// The stones that stood when colours were last chosen.
    imposed: usize,
    first_seat: Side,
    result: Option<Option<Outcome>>,
    /// Whether colours label the moves, as in "Black h8, White i9". The first move tells.
    is_labelled: bool,
    is_in_brackets: bool,
    has_unbracketed_move: bool,
}

impl<'a> Game<'a> {
    pub fn new(size: Option<Size>) -> Self {
        Self {
            moves: Sequence::new(size),
            tags: Vec::new(),
            comment: String::new(),
            turns: 0,
            numbering: None,
            open_number: None,
            imposed: 0,
            first_seat: Side::Black,
            result: None,
            is_labelled: false,
            is_in_brackets: false,
            has_unbracketed_move: false,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.turns == 0 && self.tags.is_empty() && self.open_number.is_none()
    }

    /// Whether a line that starts with this token belongs to another game.
    pub fn ends_before(&self, first: Token) -> bool {
        let has_begun = self.turns > 0 || self.result.is_some();
        let runs_on = self.numbering.is_some() || !self.tags.is_empty();
        has_begun
            && match first {
                Token::Tag(..) => true,
                // "1... i9" is the second half of the first pair.
                Token::Number(1) => self.turns > 1,
                Token::Choice(_) => self.is_labelled && self.result.is_some(),
                Token::Cell(..) | Token::Pass => self.result.is_some() || !runs_on,
                _ => false,
            }
    }

    pub fn read(&mut self, line: &'a str) -> Result<()> {
        tokens(line).try_for_each(|(token, text)| self.apply(token, text))
    }

    fn apply(&mut self, token: Token<'a>, text: &'a str) -> Result<()> {
        let count = self.moves.count();
        let may_swap = count <= *SWAP_STONES.end();
        match token {
            Token::Remark(_) => {}
            Token::Comment(words) => self.comment.extend([words.trim(), "\n"]),
            Token::Open | Token::Close => self.is_in_brackets = token == Token::Open,
            Token::Result(outcome) => self.result = Some(outcome.or(self.result.flatten())),
            _ if self.result.is_some() => bail!("{} follows the result", excerpt(text)),
            Token::Tag(name, value) if self.turns == 0 => self.tag(name, value.trim())?,
            Token::Number(number) => self.check_number(number, text)?,
            Token::Cell(..) | Token::Pass => {
                ensure!(
                    !(self.is_in_brackets && self.has_unbracketed_move),
                    "move {}: {} is in brackets, so it may be a variation or an offer. \
                     Put it in {{braces}} to make it a comment, or drop the brackets to play it",
                    count + 1,
                    excerpt(text)
                );
                self.has_unbracketed_move |= !self.is_in_brackets;
                self.flush_comment();
                match token {
                    Token::Cell(x, y) => self.moves.push_at(x, y)?,
                    _ => self.moves.push(None)?,
                }
                self.take_turn(Some(Side::BOTH[count % 2]));
            }
            Token::Choice(Some(side)) if self.is_labelled || count == 0 => {
                let due = Side::BOTH[count % 2];
                ensure!(
                    side == due,
                    "move {} is {side}'s, but it is {due}'s turn",
                    count + 1
                );
                self.is_labelled = true;
            }
            Token::Choice(side) if may_swap && count >= *SWAP_STONES.start() => {
                self.imposed = count;
                self.take_turn(side);
            }
            Token::EmptyTurn => {
                ensure!(
                    may_swap && (self.numbering.is_some() || self.imposed > 0),
                    "move {}: \"--\" may be a pass or nothing. Write \"pass\", or leave it out",
                    count + 1
                );
                self.take_turn(None);
            }
            _ => return self.expected_a_move(text),
        }
        Ok(())
    }

    fn expected_a_move<T>(&self, found: &str) -> Result<T> {
        bail!(
            "move {}: expected a letter and a number such as h8, found {}",
            self.moves.count() + 1,
            excerpt(found)
        )
    }

    fn flush_comment(&mut self) {
        if !self.comment.is_empty() {
            self.moves.set_comment(&std::mem::take(&mut self.comment));
        }
    }

    /// `side` is the colour that the seat on turn shows itself to hold.
    fn take_turn(&mut self, side: Option<Side>) {
        if let Some(side) = side {
            self.first_seat = [side, side.opponent()][self.turns % 2];
        }
        self.turns += 1;
        self.open_number = None;
    }

    fn tag(&mut self, name: &'a str, value: &'a str) -> Result<()> {
        if name.eq_ignore_ascii_case("GameType")
            && let Some(side) = value.split(',').nth(1)
        {
            self.moves = Sequence::new(Some(Size::parse(side, side)?));
        }
        self.tags.push((name, value));
        Ok(())
    }

    /// A number that does not fit shows a lost line, or that these are not move numbers.
    fn check_number(&mut self, number: usize, text: &'a str) -> Result<()> {
        if let Some(earlier) = self.open_number.replace(text) {
            return self.expected_a_move(earlier);
        }
        let [by_turn, by_pair] = self.numbering.unwrap_or([true; 2]);
        let fits = [
            by_turn && number == self.turns + 1,
            by_pair && number == self.turns / 2 + 1,
        ];
        ensure!(
            fits.contains(&true),
            "move {}: expected a letter and a number such as h8, or the move's own number, found {}",
            self.moves.count() + 1,
            excerpt(text)
        );
        self.numbering = Some(fits);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record> {
        if let Some(text) = self.open_number.filter(|_| self.result.is_none()) {
            return self.expected_a_move(text).context("the list is cut short");
        }
        self.flush_comment();
        let mut record = self.moves.finish();
        let (mut raw, mut others) = (record.raw(NodeId::ROOT).to_owned(), String::new());
        let (mut outcome, mut is_playok) = (self.result.flatten(), false);
        // The tags name seats, and swap2 may give the first seat White.
        let is_swapped = self.first_seat == Side::White;
        let by_seat = |seat: usize, names: [&'static str; 2]| names[seat ^ usize::from(is_swapped)];
        for (name, value) in self.tags {
            let mut keep = |property, value: &str| push_property(&mut raw, property, [value]);
            match name.to_lowercase().as_str() {
                _ if matches!(value, "" | "?" | "-") => {}
                "black" => keep(by_seat(0, ["PB", "PW"]), value),
                "white" => keep(by_seat(1, ["PB", "PW"]), value),
                "blackelo" => keep(by_seat(0, ["BR", "WR"]), value),
                "whiteelo" => keep(by_seat(1, ["BR", "WR"]), value),
                "event" => keep("EV", value),
                "site" => keep("PC", value),
                "round" => keep("RO", value),
                "date" => keep("DT", &value.replace('.', "-")),
                "result" => outcome = outcome.or(parse_outcome(value)),
                "gametype" => is_playok = true,
                _ => others.extend([name, ": ", value, "\n"]),
            }
        }
        record.set_raw(NodeId::ROOT, &raw);
        if is_playok || record.info(Info::Place).eq_ignore_ascii_case("PlayOK") {
            record.set_rule(PLAYOK_RULE);
        }
        match outcome {
            // It is not known whether such a result is by seat or by colour.
            Some(Outcome::BlackWins) if is_swapped => others += "Result: 1-0, after a swap",
            Some(Outcome::WhiteWins) if is_swapped => others += "Result: 0-1, after a swap",
            _ => record.set_outcome(outcome),
        }
        record.set_text(NodeId::ROOT, "GC", others.trim_end());
        if self.imposed > 0 {
            record.set_imposed(self.imposed);
        }
        Ok(record)
    }
}
