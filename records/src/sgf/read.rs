//! Builds games from SGF properties.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::tokens::{Token, Tokens};
use crate::game::rule_number;
use crate::text::excerpt;
use crate::{Game, Move, Outcome, Point, Size};

/// Reads every game of an SGF collection. Of a game with variations it keeps the main line.
pub fn parse(text: &str) -> Result<Vec<Game>> {
    let mut tokens = Tokens::new(text);
    let mut games = Vec::new();
    let mut read_all = || {
        while tokens.find_game()? {
            games.push(parse_game(&mut tokens)?);
        }
        ensure!(
            !games.is_empty(),
            "the file holds no SGF game, which starts with \"(;\""
        );
        Ok(())
    };
    read_all().with_context(|| format!("line {}", tokens.line))?;
    Ok(games)
}

/// The value of the first `CA` property, found before the text can be decoded.
pub(crate) fn declared_charset(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    bytes[start..].split(|&byte| byte == b']').next()
}

fn parse_game(tokens: &mut Tokens) -> Result<Game> {
    let mut builder = Builder::default();
    let mut depth = 0_usize;
    // The main line takes the first branch at every fork, so it ends at the first `)`.
    let mut on_main_line = true;
    loop {
        match tokens.next()? {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return builder.finish(),
            Token::Close => (depth, on_main_line) = (depth - 1, false),
            Token::Property { name, values } if on_main_line => builder.apply(&name, &values)?,
            Token::Property { .. } => {}
        }
    }
}

#[derive(Default)]
struct Builder {
    game: Game,
    /// Black's and White's set-up stones, until they are turned into moves.
    setup: [Vec<Point>; 2],
    /// The side that `PL` says is to move after the set-up: 0 for Black.
    stated_turn: Option<usize>,
    /// A pass is harmless only at the very end.
    passed: bool,
}

impl Builder {
    fn apply(&mut self, name: &str, values: &[String]) -> Result<()> {
        let value = values[0].trim();
        let game = &mut self.game;
        match name {
            "B" | "W" => {
                ensure!(
                    values.len() == 1,
                    "move {} has two values",
                    game.moves.len() + 1
                );
                self.play(usize::from(name == "W"), value)?;
            }
            "AB" | "AW" => {
                ensure!(
                    game.moves.is_empty(),
                    "stones are added after move {}",
                    game.moves.len()
                );
                for value in values {
                    self.setup[usize::from(name == "AW")].extend(parse_area(value.trim())?);
                }
            }
            "AE" => bail!("stones are taken off the board (AE), which a game cannot hold"),
            "PL" if game.moves.is_empty() => {
                self.stated_turn = Some(usize::from(value.eq_ignore_ascii_case("w")));
            }
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                game.size = Some(Size::parse(width, height)?);
            }
            "RU" => game.rule = rule_number(value),
            "PB" => game.black = value.into(),
            "PW" => game.white = value.into(),
            "RE" => game.outcome = parse_outcome(value),
            "TE" if game.moves.is_empty() => game.reason = value.into(),
            "C" => match game.moves.last_mut() {
                Some(step) if step.comment.is_empty() && step.time.is_none() => {
                    (step.time, step.comment) = split_time(value);
                }
                Some(step) => step.comment = format!("{}\n{value}", step.comment).trim().into(),
                None => game.comment = value.into(),
            },
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, side: usize, value: &str) -> Result<()> {
        self.place_setup()?;
        let number = self.game.moves.len() + 1;
        let tt_is_a_cell = self
            .game
            .size
            .is_none_or(|size| size.width.min(size.height) > 19);
        if value.is_empty() || (value == "tt" && !tt_is_a_cell) {
            self.passed = true;
            return Ok(());
        }
        ensure!(
            !self.passed,
            "move {number} is a pass, which a game cannot hold"
        );
        self.expect_turn(side)?;
        self.game.push(Move::new(
            parse_point(value).with_context(|| format!("move {number}"))?,
        ))
    }

    fn expect_turn(&self, side: usize) -> Result<()> {
        let played = self.game.moves.len();
        let [given, due] = [side, played % 2].map(|side| ["Black", "White"][side]);
        ensure!(
            given == due,
            "move {} is {given}'s, but it is {due}'s turn",
            played + 1
        );
        Ok(())
    }

    /// Plays the set-up stones in turn, which gives the same position.
    fn place_setup(&mut self) -> Result<()> {
        let [black, white] = std::mem::take(&mut self.setup);
        ensure!(
            black.len() == white.len() || black.len() == white.len() + 1,
            "{} black and {} white set-up stones cannot come from moves in turn",
            black.len(),
            white.len()
        );
        for (index, stone) in black.iter().enumerate() {
            for &point in [stone].into_iter().chain(white.get(index)) {
                self.game.push(Move::new(point))?;
            }
        }
        self.stated_turn
            .take()
            .map_or(Ok(()), |side| self.expect_turn(side))
    }

    fn finish(mut self) -> Result<Game> {
        self.place_setup()?;
        // `SZ` may come after a move, which then has not been checked against it.
        for step in std::mem::take(&mut self.game.moves) {
            self.game.push(step)?;
        }
        Ok(self.game)
    }
}

fn parse_point(value: &str) -> Result<Point> {
    match *value.to_ascii_lowercase().as_bytes() {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Ok(Point {
            x: x - b'a',
            y: y - b'a',
        }),
        _ => bail!("expected two letters such as hh, found {}", excerpt(value)),
    }
}

/// One point, or the rectangle between two corners, as `aa:ac`.
fn parse_area(value: &str) -> Result<impl Iterator<Item = Point> + use<>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (parse_point(from)?, parse_point(to)?);
    ensure!(
        from.x <= to.x && from.y <= to.y,
        "the corners of {value} are the wrong way round"
    );
    Ok((from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| Point { x, y })))
}

fn parse_outcome(value: &str) -> Option<Outcome> {
    match value.to_lowercase().split('+').next()? {
        "b" | "black" => Some(Outcome::BlackWins),
        "w" | "white" => Some(Outcome::WhiteWins),
        "0" | "draw" => Some(Outcome::Draw),
        _ => None,
    }
}

fn split_time(comment: &str) -> (Option<Duration>, String) {
    let (first, rest) = comment.split_once(' ').unwrap_or((comment, ""));
    match first
        .strip_suffix("ms")
        .and_then(|millis| millis.parse().ok())
    {
        Some(millis) => (Some(Duration::from_millis(millis)), rest.into()),
        None => (None, comment.into()),
    }
}
