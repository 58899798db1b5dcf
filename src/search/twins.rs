//! Moves that mirror one another in a symmetric position. With several lines, one of them is
//! searched for all.

use super::{Limits, Report};
use crate::game::{Cell, CellSet, Point, Position, Size, Symmetry};

pub struct Twins<'a> {
    mirrors: Vec<Symmetry>,
    size: Size,
    barred: &'a [Point],
}

impl<'a> Twins<'a> {
    /// A search for one line has none: the table soon settles a mirror image there.
    pub fn new(position: &Position, limits: &'a Limits) -> Self {
        Twins {
            mirrors: match limits.lines {
                0 | 1 => Vec::new(),
                _ => Symmetry::of(position),
            },
            size: position.size(),
            barred: &limits.barred,
        }
    }

    /// One of each set of twins among `cells`. `favourite` stands for its own.
    pub fn one_of_each(&self, cells: &CellSet, favourite: Option<Cell>) -> CellSet {
        let mut dropped = CellSet::default();
        for cell in favourite.into_iter().chain(cells.iter()) {
            if !dropped.contains(cell) {
                dropped.extend(self.of(cell.point()).into_iter().map(Cell::at));
            }
        }
        cells.without(&dropped)
    }

    pub fn list_in(&self, report: &mut Report) {
        for line in &mut report.lines {
            line.twins = self.of(line.moves[0]);
        }
    }

    fn of(&self, point: Point) -> Vec<Point> {
        let mut twins = Symmetry::images(&self.mirrors, point, self.size);
        twins.retain(|twin| *twin != point && !self.barred.contains(twin));
        twins
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::Rule;
    use crate::game::reference::position;
    use crate::search::{Control, Engine};

    /// Each line's first move and its twins.
    fn lines(position: &Position, lines: usize, barred: &str) -> Vec<BTreeSet<Point>> {
        let limits = Limits {
            depth: Some(3),
            lines,
            barred: crate::parse_moves(barred).unwrap(),
            ..Limits::default()
        };
        let report = Engine::new().search(position, &limits, &Control::default(), |_| {});
        (report.unwrap().lines.into_iter())
            .map(|line| line.twins.into_iter().chain([line.moves[0]]).collect())
            .collect()
    }

    fn points(names: &str) -> BTreeSet<Point> {
        crate::parse_moves(names).unwrap().into_iter().collect()
    }

    #[test]
    fn eight_lines_are_eight_different_moves_each_with_its_mirror_image() {
        let lines = lines(&position(Rule::Renju, "h8h9h6h10"), 8, "");
        assert_eq!(lines.iter().collect::<BTreeSet<_>>().len(), 8);
        for line in lines {
            let first = *line.first().unwrap();
            assert_eq!(line, [first, Point::new(14 - first.x, first.y)].into());
        }
    }

    #[test]
    fn a_known_win_has_one_line_with_its_twin() {
        let lines = lines(&position(Rule::Freestyle, "h8h1g8a15i8o15"), 3, "");
        assert_eq!(lines[0], points("f8j8"));
        assert!(lines[1..].iter().all(|line| line.is_disjoint(&lines[0])));
    }

    #[test]
    fn a_barred_move_is_no_twin_and_a_dead_point_spoils_the_mirror() {
        let mut position = position(Rule::Freestyle, "h8");
        assert!(lines(&position, 99, "g7").contains(&points("g9i7i9")));
        position.place_dead("a2".parse().unwrap()).unwrap();
        assert!(lines(&position, 4, "").iter().all(|line| line.len() == 1));
    }
}
