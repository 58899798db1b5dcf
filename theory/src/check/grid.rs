//! The checker's board. It knows the rules by counting stones, and shares no code with the engine's.

use amoba::{Color, Point, Position, Rule, Size};

use super::points::Points;
use super::windows::Windows;

type Direction = (i32, i32);
const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub struct Grid {
    pub rule: Rule,
    pub size: Size,
    /// Every point of the board.
    pub all: Points,
    /// Black's and white's.
    pub stones: [Points; 2],
    pub history: Vec<(Point, Color)>,
    pub windows: Windows,
}

impl Grid {
    pub fn new(position: &Position) -> Grid {
        let size = position.size();
        let starts = size.points().flat_map(|it| DIRECTIONS.map(|way| (it, way)));
        let windows = starts.filter_map(|(start, way)| {
            (0..5)
                .map(|steps| walk(size, start, way, steps))
                .collect::<Option<Points>>()
        });
        let mut grid = Grid {
            rule: position.rule(),
            size,
            all: size.points().collect(),
            stones: Default::default(),
            history: Vec::new(),
            windows: Windows::new(windows.collect()),
        };
        for &(point, color) in position.stones() {
            grid.place(point, color);
        }
        grid
    }

    pub fn place(&mut self, point: Point, color: Color) {
        let side = color as usize;
        self.stones[side] = self.stones[side].with(point);
        self.history.push((point, color));
        self.windows.add(point, color);
    }

    pub fn take_back(&mut self) {
        let (point, color) = self.history.pop().expect("a stone was placed");
        let side = color as usize;
        self.stones[side] = self.stones[side].without(Points::default().with(point));
        self.windows.remove(point, color);
    }

    pub fn free(&self) -> Points {
        self.all.without(self.stones[0]).without(self.stones[1])
    }

    /// The free points on which this side's stone would win.
    pub fn fives(&self, color: Color) -> Points {
        let own = self.stones[color as usize];
        let gaps = self.windows.with(color, 4).without(own).iter();
        gaps.filter(|&gap| self.wins(own, gap, color)).collect()
    }

    /// Whether a five stands on the board.
    pub fn is_won(&self) -> bool {
        let wins = |&(point, color): &_| self.wins(self.stones[color as usize], point, color);
        self.history.iter().any(wins)
    }

    /// The points on which an enemy stone could spoil the five that `point` makes.
    pub fn spoilers(&self, point: Point, color: Color) -> Points {
        let can_be_enclosed = matches!(self.rule, Rule::Caro | Rule::CaroExact);
        let runs = DIRECTIONS.map(|way| self.run(self.stones[color as usize], point, way));
        let fives = runs
            .into_iter()
            .filter(|&(length, _)| can_be_enclosed && length == 5);
        fives
            .flat_map(|(_, ends)| ends)
            .flatten()
            .chain([point])
            .collect()
    }

    pub fn is_foul(&self, point: Point, color: Color) -> bool {
        self.has_fouls(color) && self.is_black_foul(self.stones[0], point)
    }

    /// Whether the move makes what look like two threes, so that its being legal hangs on other fouls.
    pub fn may_become_foul(&self, point: Point, color: Color) -> bool {
        self.has_fouls(color) && self.threes(self.stones[0].with(point), point).count() >= 2
    }

    fn has_fouls(&self, color: Color) -> bool {
        (self.rule, color) == (Rule::Renju, Color::Black)
    }

    /// The length of the run that a stone on `point` is part of, and the points just past its ends.
    fn run(&self, own: Points, point: Point, direction: Direction) -> (i32, [Option<Point>; 2]) {
        let mut length = 1;
        let ends = [-1, 1].map(|sign| {
            let mut next = walk(self.size, point, direction, sign);
            while let Some(stone) = next.filter(|&it| own.contains(it)) {
                length += 1;
                next = walk(self.size, stone, direction, sign);
            }
            next
        });
        (length, ends)
    }

    fn wins(&self, own: Points, point: Point, color: Color) -> bool {
        let is_enemy =
            |end: &Option<Point>| end.is_some_and(|it| self.stones[!color as usize].contains(it));
        DIRECTIONS.into_iter().any(|direction| {
            let (length, ends) = self.run(own, point, direction);
            let is_open_five = length == 5 && !ends.iter().all(is_enemy);
            match (self.rule, color) {
                (Rule::Freestyle, _) | (Rule::Renju, Color::White) => length >= 5,
                (Rule::Standard | Rule::Renju, _) => length == 5,
                (Rule::Caro, _) => length > 5 || is_open_five,
                (Rule::CaroExact, _) => is_open_five,
                (rule, _) => unimplemented!("the checker does not know {rule}"),
            }
        })
    }

    /// The free points that would make black's run through `point` exactly this long.
    fn extensions(
        &self,
        black: Points,
        point: Point,
        way: Direction,
        length: i32,
    ) -> impl Iterator<Item = Point> {
        let ends = self.run(black, point, way).1.into_iter().flatten();
        ends.filter(move |&end| {
            !self.stones[1].contains(end) && self.run(black.with(end), point, way).0 == length
        })
    }

    fn is_open_four(&self, black: Points, point: Point, way: Direction) -> bool {
        self.run(black, point, way).0 == 4 && self.extensions(black, point, way, 5).count() == 2
    }

    fn fours(&self, black: Points, point: Point, way: Direction) -> usize {
        self.extensions(black, point, way, 5).count()
            - usize::from(self.is_open_four(black, point, way))
    }

    /// For each line on which the stone is part of a three, the points that make it an open four.
    fn threes(&self, black: Points, point: Point) -> impl Iterator<Item = Points> {
        let ways = DIRECTIONS
            .into_iter()
            .filter(move |&way| self.fours(black, point, way) == 0);
        ways.map(move |way| {
            let fourths = self.extensions(black, point, way, 4);
            fourths
                .filter(|&it| self.is_open_four(black.with(it), point, way))
                .collect()
        })
        .filter(|&fourths| fourths != Points::default())
    }

    fn is_black_foul(&self, black: Points, point: Point) -> bool {
        let black = black.with(point);
        let is_real = |fourths: &Points| {
            fourths
                .iter()
                .any(|it| !self.wins(black, it, Color::Black) && !self.is_black_foul(black, it))
        };
        !self.wins(black, point, Color::Black)
            && (DIRECTIONS
                .iter()
                .any(|&way| self.run(black, point, way).0 > 5)
                || DIRECTIONS
                    .iter()
                    .map(|&way| self.fours(black, point, way))
                    .sum::<usize>()
                    >= 2
                || (self.threes(black, point).count() >= 2
                    && self.threes(black, point).filter(is_real).count() >= 2))
    }
}

fn walk(size: Size, point: Point, (dx, dy): Direction, steps: i32) -> Option<Point> {
    let x = u8::try_from(i32::from(point.x) + dx * steps).ok()?;
    let y = u8::try_from(i32::from(point.y) + dy * steps).ok()?;
    Some(Point::new(x, y)).filter(|&point| size.contains(point))
}
