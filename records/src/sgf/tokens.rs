//! Splits SGF into brackets, semicolons and properties.

use std::borrow::Cow;

use crate::error::{Cause, Expected, Result, ensure};
use crate::record::properties::split_value;
use crate::text::excerpt;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property with its first value, still escaped. [`Tokens::value`] gives the others.
    Property(Cow<'a, str>, &'a str),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    /// What is still to read.
    pub rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Passes over a title or other text, and the bracket that opens a game. False if none follows.
    pub fn find_game(&mut self) -> Result<bool> {
        loop {
            self.skip_while(|c| c != '(' && c != '[');
            if self.rest.is_empty() {
                return Ok(false);
            }
            let after = self.rest.strip_prefix('(');
            self.rest = after.ok_or(Cause::OutsideGame)?;
            let is_name = |c: char| c.is_ascii_alphabetic() || c.is_whitespace();
            if self
                .rest
                .trim_start_matches(is_name)
                .starts_with([';', '['])
            {
                return Ok(true);
            }
        }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.rest = self.rest.trim_start();
        let token = match self.rest.bytes().next() {
            None => return Err(Cause::UnclosedGame.into()),
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(_) => return self.property(),
        };
        self.rest = &self.rest[1..];
        Ok(token)
    }

    fn property(&mut self) -> Result<Token<'a>> {
        let start = self.rest;
        let written = self.skip_while(|c| c.is_ascii_alphanumeric());
        let name = if !written.contains(char::is_lowercase) {
            written.into()
        } else if written.contains(char::is_uppercase) {
            // Old files spell names out, as `Black` or `SiZe`, and only the capitals count.
            written.replace(char::is_lowercase, "").into()
        } else {
            written.to_uppercase().into()
        };
        let expected = || Expected::Property.found(start);
        ensure!(written.contains(char::is_alphabetic), expected());
        Ok(Token::Property(name, self.value()?.ok_or_else(expected)?))
    }

    /// The property's next value, if it has one more.
    pub fn value(&mut self) -> Result<Option<&'a str>> {
        let rest = self.rest.trim_start();
        if !rest.starts_with('[') {
            return Ok(None);
        }
        let (value, after) = split_value(rest).ok_or_else(|| Cause::UnclosedValue {
            found: excerpt(rest),
        })?;
        self.rest = after;
        Ok(Some(value))
    }

    fn skip_while(&mut self, skip: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !skip(c)).unwrap_or(self.rest.len());
        let (passed, rest) = self.rest.split_at(end);
        self.rest = rest;
        passed
    }
}
