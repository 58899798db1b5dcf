//! Splits SGF into brackets and properties.
//!
//! Semicolons are dropped: some programs leave them out, and nothing here depends on nodes.

use anyhow::{Result, bail, ensure};

use crate::text::excerpt;

pub(super) enum Token {
    Open,
    Close,
    Property { name: String, values: Vec<String> },
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line that reading has reached, from 1.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
        }
    }

    /// Passes over a title or other text between games. False if no game follows.
    pub fn find_game(&mut self) -> Result<bool> {
        loop {
            self.skip_while(|c| !"()[".contains(c));
            let Some(after) = self.rest.strip_prefix('(') else {
                ensure!(
                    !self.rest.starts_with('['),
                    "a property stands outside any game"
                );
                if self.rest.is_empty() {
                    return Ok(false);
                }
                self.advance(1);
                continue;
            };
            let is_name = |c: char| c.is_ascii_alphabetic() || c.is_whitespace();
            if after.trim_start_matches(is_name).starts_with([';', '[']) {
                return Ok(true);
            }
            self.advance(1);
        }
    }

    pub fn next(&mut self) -> Result<Token> {
        self.skip_while(|c| c.is_whitespace() || c == ';');
        let bracket = match self.rest.chars().next() {
            None => bail!("the file ends before the game's closing bracket"),
            Some('(') => Token::Open,
            Some(')') => Token::Close,
            Some(_) => return self.property(),
        };
        self.advance(1);
        Ok(bracket)
    }

    fn property(&mut self) -> Result<Token> {
        let start = self.rest;
        let written = self.skip_while(|c| c.is_ascii_alphabetic());
        // Old files spell names out, as `Black` or `SiZe`, and only the capitals count.
        let mut name: String = written.chars().filter(char::is_ascii_uppercase).collect();
        if name.is_empty() {
            name = written.to_uppercase();
        }
        let mut values = Vec::new();
        while self.rest.trim_start().starts_with('[') {
            self.skip_while(char::is_whitespace);
            values.push(self.value()?);
        }
        let is_whole = !name.is_empty() && !values.is_empty();
        ensure!(
            is_whole,
            "expected a property such as B[hh], found {}",
            excerpt(start)
        );
        Ok(Token::Property { name, values })
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices().skip(1);
        while let Some((index, c)) = chars.next() {
            match c {
                ']' => {
                    self.advance(index + 1);
                    return Ok(value);
                }
                // An escaped line break is only there to wrap the file.
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        bail!("the value {} has no closing ]", excerpt(self.rest))
    }

    fn skip_while(&mut self, skip: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !skip(c)).unwrap_or(self.rest.len()))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.matches('\n').count();
        self.rest = rest;
        passed
    }
}
