//! What a position is filed under: its rule, its board, and its stones in the least of their
//! mirror images.

use std::cmp::Ordering;

use anyhow::{Result, ensure};

use crate::game::Symmetry;
use crate::{Color, Point, Position, Rule, Size};

/// By their number in the file. The format has none for caro.
pub const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The rule, the width and the height.
const HEAD_BYTES: usize = 3;
/// Ends a colour's stones when the counts alone would give the move to the wrong side.
const PASS: [u8; 2] = [0xff; 2];

/// A cell's x and y in a key's image.
pub(super) type Place = [u8; 2];

/// As in the file: the head, then x and y of each black stone and of each white one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) Box<[u8]>);

impl Key {
    /// `None` if the format cannot hold the position.
    pub fn of(position: &Position) -> Option<Key> {
        Images::of(position).map(|images| images.key())
    }

    /// In the key's own image, and with the stones in no order of play. `None` if it is beyond us.
    pub(super) fn position(&self) -> Option<Position> {
        let (&[rule, width, height], stones) = self.0.split_first_chunk()?;
        let (rule, size) = (
            *RULES.get(usize::from(rule))?,
            Size::new(width, height).ok()?,
        );
        let (mut position, stones) = (Position::new(rule, size), stones.as_chunks().0);
        for (index, &[x, y]) in stones.iter().enumerate().filter(|it| *it.1 != PASS) {
            let color = Color::BOTH[usize::from(index >= stones.len().div_ceil(2))];
            position.place(Point::new(x, y), color).ok()?;
        }
        position.set_to_move(Color::BOTH[stones.len() % 2]);
        Some(position)
    }
}

/// The order of the file.
pub(super) fn order(a: &[u8], b: &[u8]) -> Ordering {
    (&a[..HEAD_BYTES], a.len(), a).cmp(&(&b[..HEAD_BYTES], b.len(), b))
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> Ordering {
        order(&self.0, &other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub(super) fn check(key: &[u8]) -> Result<()> {
    let (&[rule, width, height], stones) = key.split_first_chunk().unwrap_or((&[0; 3], &[0]));
    let (stones, rest) = stones.as_chunks();
    ensure!(rest.is_empty(), "its key has {} bytes", key.len());
    ensure!(usize::from(rule) < RULES.len(), "it has the rule {rule}");
    let is_on_board = |&[x, y]: &[u8; 2]| (x < width && y < height) || [x, y] == PASS;
    ensure!(stones.iter().all(is_on_board), "a stone is off its board");
    Ok(())
}

/// A position in each of its mirror images, from which its children's keys come cheaply.
pub(super) struct Images {
    head: [u8; HEAD_BYTES],
    size: Size,
    to_move: Color,
    blacks: usize,
    has_pass: bool,
    /// Each colour is sorted, and black comes first.
    stones: Vec<(Symmetry, Vec<[u8; 2]>)>,
}

impl Images {
    pub fn of(position: &Position) -> Option<Images> {
        let rule = RULES.iter().position(|&rule| rule == position.rule())?;
        let (size, to_move, all) = (position.size(), position.to_move(), position.stones());
        let blacks = (all.iter().filter(|stone| stone.1 == Color::Black)).count();
        let lead = (2 * blacks).checked_sub(all.len());
        let lead = lead.filter(|&lead| lead <= 1 && position.dead().is_empty())?;
        let has_pass = (lead == 0) != (to_move == Color::Black);
        let image = |symmetry: Symmetry| {
            let mut stones: Vec<_> = (all.iter())
                .map(|&(point, color)| (color as u8, bytes(symmetry.apply(point, size))))
                .chain(has_pass.then_some((!to_move as u8, PASS)))
                .collect();
            stones.sort_unstable();
            (symmetry, stones.into_iter().map(|stone| stone.1).collect())
        };
        Some(Images {
            head: [rule as u8, size.width(), size.height()],
            size,
            to_move,
            blacks,
            has_pass,
            stones: Symmetry::all(size).map(image).collect(),
        })
    }

    pub fn key(&self) -> Key {
        self.key_from(self.least())
    }

    /// The key after a move. One that follows a pass has none.
    pub fn key_after(&self, point: Point) -> Option<Key> {
        let (mut least, mut image) = (Vec::new(), Vec::new());
        for (symmetry, stones) in &self.stones {
            let stone = bytes(symmetry.apply(point, self.size));
            let own = match self.to_move {
                Color::Black => 0..self.blacks,
                Color::White => self.blacks..stones.len(),
            };
            image.clone_from(stones);
            image.insert(
                own.start + stones[own].partition_point(|&other| other < stone),
                stone,
            );
            if least.is_empty() || image < least {
                std::mem::swap(&mut least, &mut image);
            }
        }
        (!self.has_pass).then(|| self.key_from(&least))
    }

    /// Where a cell lies in the key's own image. In a symmetric position that is several places, and
    /// Rapfi looks only at the one with the least y, and then x.
    pub fn place(&self, point: Point) -> Place {
        let least = self.least();
        (self.stones.iter().filter(|(_, stones)| stones == least))
            .map(|(symmetry, _)| bytes(symmetry.apply(point, self.size)))
            .min_by_key(|&[x, y]| (y, x))
            .expect("the least image is one of them")
    }

    fn least(&self) -> &[[u8; 2]] {
        let images = self.stones.iter().map(|(_, stones)| stones);
        images.min().expect("a position is its own image")
    }

    fn key_from(&self, stones: &[[u8; 2]]) -> Key {
        Key([&self.head, stones.as_flattened()].concat().into())
    }
}

fn bytes(point: Point) -> [u8; 2] {
    [point.x, point.y]
}

/// `0` to `9`, and then `A` for 10.
pub(super) fn place_digits(place: Place) -> [u8; 2] {
    place.map(|number| number + if number < 10 { b'0' } else { b'A' - 10 })
}

pub(super) fn read_place(digits: [u8; 2]) -> Option<Place> {
    let [x, y] = digits.map(|digit| char::from(digit).to_digit(36));
    Some([x? as u8, y? as u8])
}
