//! Every five points in a row, and how many stones each side has there.

use amoba::{Color, Point};

use super::points::{PLACES, Points, ones, place_of};

pub struct Windows {
    points: Vec<Points>,
    /// For each place on the board, the windows that hold it.
    through: Vec<Vec<usize>>,
    /// Black's stones and white's.
    counts: Vec<[u8; 2]>,
    /// The counts again, for a quick search. For each 64 windows, side and number of stones, it has
    /// a bit for every window that holds at least so many.
    at_least: Vec<[[u64; 6]; 2]>,
}

impl Windows {
    pub fn new(points: Vec<Points>) -> Windows {
        let mut through = vec![Vec::new(); PLACES];
        for (window, points) in points.iter().enumerate() {
            points
                .iter()
                .for_each(|point| through[place_of(point)].push(window));
        }
        Windows {
            through,
            counts: vec![[0, 0]; points.len()],
            at_least: vec![Default::default(); points.len().div_ceil(64)],
            points,
        }
    }

    pub fn add(&mut self, point: Point, color: Color) {
        for &window in &self.through[place_of(point)] {
            let count = &mut self.counts[window][color as usize];
            *count += 1;
            self.at_least[window / 64][color as usize][usize::from(*count)] ^= 1 << (window % 64);
        }
    }

    pub fn remove(&mut self, point: Point, color: Color) {
        for &window in &self.through[place_of(point)] {
            let count = &mut self.counts[window][color as usize];
            self.at_least[window / 64][color as usize][usize::from(*count)] ^= 1 << (window % 64);
            *count -= 1;
        }
    }

    /// The points of the windows with no enemy stone, and at least this many of the side's own.
    pub fn with(&self, color: Color, stones: usize) -> Points {
        let mut points = Points::default();
        for (word, sides) in self.at_least.iter().enumerate() {
            for bit in ones(sides[color as usize][stones] & !sides[!color as usize][1]) {
                points |= self.points[word * 64 + bit];
            }
        }
        points
    }
}
