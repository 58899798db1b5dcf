use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};

/// A place on the board, counted from 0. Written as `h8` for x = 7, y = 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Point {
        Point { x, y }
    }

    /// How many king's moves apart two points are.
    pub fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// `a` for the first column, and `?` past `z`.
pub fn column_letter(x: u8) -> char {
    (b'a'..=b'z').nth(x.into()).map_or('?', char::from)
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match column_letter(self.x) {
            '?' => f.pad(&format!("{},{}", self.x, self.y)),
            letter => f.pad(&format!("{letter}{}", u32::from(self.y) + 1)),
        }
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Point> {
        let read = || {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let letter = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
            let number: u8 = number.parse().ok().filter(|_| !number.starts_with('+'))?;
            Some(Point::new(
                letter.to_ascii_lowercase() - b'a',
                number.checked_sub(1)?,
            ))
        };
        read().ok_or_else(|| anyhow!("{text:?} is not a point such as h8"))
    }
}

/// Reads a pos string such as `h8i9j10`, in either case. Spaces, commas or semicolons may part
/// the moves.
pub fn parse_moves(text: &str) -> Result<Vec<Point>> {
    /// How much of a faulty move an error quotes.
    const QUOTED_CHARS: usize = 12;
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let (mut moves, mut rest) = (Vec::new(), text.trim_start_matches(is_separator));
    while !rest.is_empty() {
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let Some(Ok(point)) = rest.get(..=digits).map(str::parse) else {
            let found: String = rest.chars().take(QUOTED_CHARS).collect();
            let number = moves.len() + 1;
            bail!("move {number}: expected a point such as h8, found {found:?}");
        };
        moves.push(point);
        rest = rest[digits + 1..].trim_start_matches(is_separator);
    }
    Ok(moves)
}

/// A board's width and height. The default is 15x15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side that a board may have.
    pub const MIN_SIDE: u8 = 5;
    /// The longest side that a board may have.
    pub const MAX_SIDE: u8 = 22;

    /// A size, if both sides are in the supported range.
    pub fn new(width: u8, height: u8) -> Result<Size> {
        let sides = Size::MIN_SIDE..=Size::MAX_SIDE;
        ensure!(
            sides.contains(&width) && sides.contains(&height),
            "a {width}x{height} board is not supported: sides run from {} to {}",
            sides.start(),
            sides.end()
        );
        Ok(Size { width, height })
    }

    /// Like [`Size::new`], with equal sides.
    pub fn square(side: u8) -> Result<Size> {
        Size::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// The number of points.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A point's number, row by row, as files store it.
    #[doc(hidden)]
    pub fn place_of(self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.width) + usize::from(point.x)
    }

    #[doc(hidden)]
    pub fn point_at(self, place: usize) -> Point {
        let width = usize::from(self.width);
        Point::new((place % width) as u8, (place / width) as u8)
    }

    /// The middle point, or on an even side the one just past the middle.
    pub fn center(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    #[doc(hidden)]
    pub fn has_center(self) -> bool {
        !self.area().is_multiple_of(2)
    }

    /// Whether the point lies in the central square with this odd side.
    pub fn is_central(self, point: Point, side: u8) -> bool {
        point.distance(self.center()) <= side / 2
    }

    /// Whether the point is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    #[doc(hidden)]
    pub fn check(self, point: Point) -> Result<()> {
        ensure!(self.contains(point), "{point} is off the {self} board");
        Ok(())
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The point `steps` steps of `(dx, dy)` away, if that is on the board.
    pub(crate) fn walk(self, from: Point, (dx, dy): (i32, i32), steps: i32) -> Option<Point> {
        let x = u8::try_from(i32::from(from.x) + dx * steps).ok()?;
        let y = u8::try_from(i32::from(from.y) + dy * steps).ok()?;
        Some(Point::new(x, y)).filter(|&point| self.contains(point))
    }
}

impl Default for Size {
    fn default() -> Size {
        Size {
            width: 15,
            height: 15,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_read_back_as_written() {
        assert_eq!(" H8 ".parse::<Point>().unwrap(), Point::new(7, 7));
        for point in Size::square(22).unwrap().points() {
            assert_eq!(point.to_string().parse::<Point>().unwrap(), point);
        }
        for bad in ["", "h", "8", "h0", "h+8", "h-1", "h999", "é8", "88"] {
            assert!(bad.parse::<Point>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_pos_string_is_read_whole_or_refused_at_its_fault() {
        let moves = [Point::new(7, 7), Point::new(9, 9)];
        for text in ["h8j10", " H8, j10;\n"] {
            assert_eq!(parse_moves(text).unwrap(), moves);
        }
        for (text, number) in [("12h8", 1), ("h8j", 2), ("h8é9", 2), ("h8i9j0", 3)] {
            let error = parse_moves(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("move {number}: ")), "{error}");
        }
    }

    #[test]
    fn a_bad_size_names_the_range() {
        assert!(
            Size::new(15, 23)
                .unwrap_err()
                .to_string()
                .contains("5 to 22")
        );
        assert!(Size::square(4).is_err());
    }
}
