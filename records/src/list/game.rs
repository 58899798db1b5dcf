//! Builds one game from the tokens of a move list.

use amoba::internal::{ALL_STONES, FIRST_STONES};

use super::tokens::{Token, tokens};
use crate::error::{Cause, Error, Result, ensure};
use crate::record::parse_outcome;
use crate::record::properties::push_property;
use crate::sequence::Sequence;
use crate::text::excerpt;
use crate::{Color, NodeId, Outcome, Record, Size};

/// The stones of swap2: three, or five if the second player adds two.
const SWAP_STONES: std::ops::RangeInclusive<usize> = FIRST_STONES..=ALL_STONES;
/// PlayOK plays exactly five.
pub(super) const PLAYOK_RULE: u32 = crate::record::STANDARD;

#[derive(Default)]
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
    /// Whether the first seat has White.
    is_swapped: bool,
    /// Whether `is_swapped` can no longer change.
    has_colours: bool,
    /// Whether a colour was chosen by name, as PlayOK records it.
    has_choice: bool,
    result: Option<Option<Outcome>>,
    /// Whether colours label the moves, as in "Black h8, White i9". The first move tells.
    is_labelled: bool,
    is_in_brackets: bool,
    has_unbracketed_move: bool,
    damage: Option<Error>,
}

impl<'a> Game<'a> {
    pub fn new(size: Option<Size>) -> Self {
        Self {
            moves: Sequence::new(size),
            ..Self::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        self.turns == 0
            && self.tags.is_empty()
            && self.open_number.is_none()
            && self.damage.is_none()
    }

    /// Whether tags, numbers or a result show where it ends.
    pub fn is_delimited(&self) -> bool {
        self.numbering.is_some() || !self.tags.is_empty() || self.result.is_some()
    }

    fn is_playok(&self) -> bool {
        self.tags.iter().any(|(name, value)| {
            name.eq_ignore_ascii_case("GameType") || value.eq_ignore_ascii_case("PlayOK")
        })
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
                Token::Cell(..) | Token::Pass | Token::Unknown => self.result.is_some() || !runs_on,
                _ => false,
            }
    }

    pub fn read(&mut self, line: &'a str) -> Result<()> {
        tokens(line).try_for_each(|(token, text)| self.apply(token, text))
    }

    /// As [`Game::read`], but a fault marks the game. From then on it only looks out for the game's end.
    pub fn read_on(&mut self, line: &'a str, place: impl Fn(Error) -> Error) {
        if self.damage.is_none() {
            self.damage = self.read(line).err().map(place);
        }
        if self.damage.is_none() {
            return;
        }
        for (token, _) in tokens(line) {
            match token {
                Token::Tag(..) | Token::Remark(_) => {}
                Token::Result(_) => self.result = Some(None),
                _ => self.turns += 2,
            }
        }
    }

    fn apply(&mut self, token: Token<'a>, text: &'a str) -> Result<()> {
        let count = self.moves.count();
        let number = count + 1;
        let may_swap = SWAP_STONES.contains(&count) && !self.has_colours;
        match token {
            Token::Remark(_) => {}
            Token::Comment(words) => self.comment.extend([words.trim(), "\n"]),
            Token::Open | Token::Close => self.is_in_brackets = token == Token::Open,
            Token::Result(outcome) => self.result = Some(outcome.or(self.result.flatten())),
            _ if self.result.is_some() => {
                let found = excerpt(text);
                return Err(Cause::FollowsResult { found }.into());
            }
            Token::Tag(name, value) if self.turns == 0 => self.tag(name, value.trim())?,
            Token::Number(number) => self.check_number(number, text)?,
            Token::Cell(..) | Token::Pass => {
                ensure!(
                    !(self.is_in_brackets && self.has_unbracketed_move),
                    Cause::InBrackets {
                        number,
                        found: excerpt(text)
                    }
                );
                self.has_unbracketed_move |= !self.is_in_brackets;
                self.flush_comment();
                match token {
                    Token::Cell(x, y) => self.moves.push_at(x, y)?,
                    _ => self.moves.push(None)?,
                }
                self.take_turn(Some(Color::BOTH[count % 2]));
                self.has_colours |= self.has_choice;
            }
            Token::Choice(Some(side)) if self.is_labelled || count == 0 => {
                let due = Color::BOTH[count % 2];
                ensure!(side == due, Cause::OutOfTurn { number, side });
                self.is_labelled = true;
            }
            Token::Choice(side) if SWAP_STONES.contains(&count) => {
                (self.has_colours, self.has_choice) = (false, side.is_some());
                self.imposed = count;
                self.take_turn(side);
            }
            Token::EmptyTurn => {
                let is_in_opening =
                    count <= *SWAP_STONES.end() && (self.numbering.is_some() || self.imposed > 0);
                ensure!(
                    is_in_opening || self.has_choice || self.is_playok(),
                    Cause::DoubtfulDash { number }
                );
                // Outside swap2 it takes a place in the numbering, and changes neither colours nor seats.
                self.has_colours |= !may_swap;
                self.take_turn(None);
            }
            _ => return self.expected_a_move(text),
        }
        Ok(())
    }

    fn expected_a_move<T>(&self, found: &str) -> Result<T> {
        let (number, found) = (self.moves.count() + 1, excerpt(found));
        Err(Cause::NotAMove { number, found }.into())
    }

    fn flush_comment(&mut self) {
        if !self.comment.is_empty() {
            self.moves.set_comment(&std::mem::take(&mut self.comment));
        }
    }

    /// `side` is the colour that the seat on turn shows itself to hold.
    fn take_turn(&mut self, side: Option<Color>) {
        if let Some(side) = side.filter(|_| !self.has_colours) {
            self.is_swapped = side != Color::BOTH[self.turns % 2];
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
            Cause::WrongNumber {
                number: self.moves.count() + 1,
                found: excerpt(text)
            }
        );
        self.numbering = Some(fits);
        Ok(())
    }

    /// A damaged game keeps its tags, so that it can be named.
    pub fn finish(mut self, place: impl Fn(Error) -> Error) -> Record {
        if let Some(text) = self.open_number.filter(|_| self.result.is_none()) {
            let (number, found) = (self.moves.count() + 1, excerpt(text));
            self.damage
                .get_or_insert(place(Cause::ListCutShort { number, found }.into()));
        }
        let is_playok = self.is_playok();
        self.flush_comment();
        let mut record = self.moves.finish();
        let (mut raw, mut others) = (record.raw(NodeId::ROOT).to_owned(), String::new());
        let mut outcome = self.result.flatten();
        // The tags name seats, and swap2 may give the first seat White.
        let is_swapped = self.is_swapped;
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
                "rule" | "rules" | "variant" => keep("RU", value),
                "gametype" => {}
                _ => others.extend([name, ": ", value, "\n"]),
            }
        }
        record.set_raw(NodeId::ROOT, &raw);
        if is_playok {
            record.set_rule(PLAYOK_RULE);
        }
        let is_by_seat = is_swapped && (is_playok || self.has_choice);
        match outcome {
            Some(Outcome::BlackWins) if is_by_seat => record.set_outcome(Some(Outcome::WhiteWins)),
            Some(Outcome::WhiteWins) if is_by_seat => record.set_outcome(Some(Outcome::BlackWins)),
            // Outside PlayOK, nothing says whether it is by seat or by colour.
            Some(Outcome::BlackWins) if is_swapped => others += "Result: 1-0, after a swap",
            Some(Outcome::WhiteWins) if is_swapped => others += "Result: 0-1, after a swap",
            _ => record.set_outcome(outcome),
        }
        record.set_text(NodeId::ROOT, "GC", others.trim_end());
        if self.imposed > 0 {
            record.set_imposed(self.imposed);
        }
        if let Some(error) = self.damage {
            record.set_damage(error, "");
        }
        record
    }
}
