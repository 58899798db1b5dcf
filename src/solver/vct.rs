//! Wins by continuous threats (VCT), by depth-first proof-number search.
//!
//! A move is a threat if a pass would then lose to a few fours. The attacker must threaten after
//! every move, a forced block included, and the defender gets its way once it does not.

use super::budget::share;
use super::proof::{Child, Numbers, Step, next_step};
use super::table::Table;
use super::vcf::Vcf;
use super::{Budget, Spent, replies};
use crate::game::{Board, Cell, CellSet, Color, Threat};

/// The most fours that a threat may need. An open three needs one.
const THREAT_FOURS: u8 = 3;
/// The most fours that the attacker tries before any threat. It is no less than [`THREAT_FOURS`],
/// so that a reply which misses the threat is refuted at once.
const ATTACKER_FOURS: u8 = 4;
/// The same for the defender. Its longer wins are found as counter-fours.
const DEFENDER_FOURS: u8 = 1;
/// The numbers of a position that has not been searched, after an attack and after a reply.
const AFTER_ATTACK: Numbers = Numbers::new(1, 12);
const AFTER_REPLY: Numbers = Numbers::new(2, 4);
/// A very long win by fours is found far sooner without threes, so that is tried first.
const FOURS_ALONE_POSITIONS: u32 = 100_000;
const TABLE_BYTES: usize = 128 << 20;

/// A win by threats for the side to move, as both sides' moves up to the last four.
pub fn find(board: &mut Board, budget: Budget) -> Result<Option<Vec<Cell>>, Spent> {
    let by_fours = Vcf::new(&mut share(budget, FOURS_ALONE_POSITIONS)).shortest(board);
    if let Ok(Some(line)) = by_fours {
        return Ok(Some(line));
    }
    Vct::new(board.to_move(), budget, TABLE_BYTES).prove(board)
}

pub(super) struct Vct<'a> {
    attacker: Color,
    pub(super) vcf: Vcf<'a>,
    pub(super) table: Table<Numbers>,
    /// The moves of every position on the way from the root.
    children: Vec<Child>,
}

impl<'a> Vct<'a> {
    pub(super) fn new(attacker: Color, budget: Budget<'a>, table_bytes: usize) -> Vct<'a> {
        Vct {
            attacker,
            vcf: Vcf::new(budget),
            table: Table::new(table_bytes),
            children: Vec::new(),
        }
    }

    pub(super) fn prove(&mut self, board: &mut Board) -> Result<Option<Vec<Cell>>, Spent> {
        match self.search(board, Numbers::UNLIMITED)? {
            Numbers::WON => self.main_line(board.clone()).map(Some),
            _ => Ok(None),
        }
    }

    /// The attacker's first move alone. It must have no win by a few fours.
    pub(super) fn winning_move(&mut self, board: &mut Board) -> Result<Option<Cell>, Spent> {
        self.push_children(board)?;
        self.search_children(board, 0, Numbers::UNLIMITED)?;
        Ok(self.easiest_win(board))
    }

    /// Searches until the position is settled or one of its numbers reaches the limit.
    fn search(&mut self, board: &mut Board, limit: Numbers) -> Result<Numbers, Spent> {
        let (start, positions) = (self.children.len(), self.vcf.positions());
        self.vcf.enter()?;
        let numbers = if self.wins_at_once(board)? || !self.push_children(board)? {
            Numbers::WON
        } else {
            self.search_children(board, start, limit)?
        };
        self.children.truncate(start);
        let effort = self.vcf.positions() - positions;
        self.table.put(board.hash(), numbers, effort);
        Ok(numbers)
    }

    /// The children keep their own numbers, so the search gets on whatever the table forgets.
    fn search_children(
        &mut self,
        board: &mut Board,
        start: usize,
        limit: Numbers,
    ) -> Result<Numbers, Spent> {
        loop {
            match next_step(&self.children[start..], limit) {
                Step::Return(numbers) => return Ok(numbers),
                Step::Descend(i, limit) => {
                    board.make(self.children[start + i].cell);
                    let numbers = self.search(board, limit);
                    board.undo();
                    self.children[start + i].numbers = numbers?;
                }
            }
        }
    }

    fn wins_at_once(&mut self, board: &mut Board) -> Result<bool, Spent> {
        if let Some(numbers) = self.table.get(board.hash()) {
            return Ok(numbers == Numbers::WON);
        }
        let fours = match board.to_move() == self.attacker {
            true => ATTACKER_FOURS,
            false => DEFENDER_FOURS,
        };
        Ok(self.vcf.within(board, fours)?.is_some())
    }

    /// Lists the moves to search. It answers `false` if the defender faces no threat.
    fn push_children(&mut self, board: &mut Board) -> Result<bool, Spent> {
        let attacks = board.to_move() == self.attacker;
        let cells = if board.faces_four() {
            board.parries().collect()
        } else if attacks {
            possible_threats(board)
        } else {
            match replies::to_threat(&mut self.vcf, board, THREAT_FOURS)? {
                Some(cells) => cells,
                None => return Ok(false),
            }
        };
        let guess = if attacks { AFTER_ATTACK } else { AFTER_REPLY };
        let legal = cells.iter().filter(|&cell| !board.is_foul(cell));
        self.children.extend(legal.map(|cell| Child {
            cell,
            toll: if attacks { toll(board, cell) } else { 0 },
            numbers: self.table.get(board.hash_after(cell)).unwrap_or(guess),
        }));
        Ok(true)
    }

    /// Follows a proof, proving again whatever the table has forgotten.
    fn main_line(&mut self, mut board: Board) -> Result<Vec<Cell>, Spent> {
        let mut line = Vec::new();
        loop {
            let attacks = board.to_move() == self.attacker;
            if attacks && self.vcf.within(&mut board, ATTACKER_FOURS)?.is_some() {
                line.extend(self.vcf.shortest(&mut board)?.into_iter().flatten());
                return Ok(line);
            }
            self.children.clear();
            self.push_children(&mut board)?;
            self.search_children(&mut board, 0, Numbers::UNLIMITED)?;
            let next = match attacks {
                true => self.easiest_win(&board),
                false => self.best_reply(&board),
            };
            let Some(cell) = next else { return Ok(line) };
            line.push(cell);
            board.make(cell);
        }
    }

    fn easiest_win(&self, board: &Board) -> Option<Cell> {
        let children = self.children.iter();
        let wins = children.filter(|child| child.numbers == Numbers::LOST);
        wins.map(|child| child.cell)
            .min_by_key(|&cell| self.table.effort(board.hash_after(cell)))
    }

    /// The reply that was hardest to refute, but no four that merely puts off the end.
    fn best_reply(&self, board: &Board) -> Option<Cell> {
        let hardest = self
            .children
            .iter()
            .map(|child| child.cell)
            .max_by_key(|&cell| {
                let is_four = board.threat(cell, !self.attacker).is_four();
                (!is_four, self.table.effort(board.hash_after(cell)))
            });
        hardest.or_else(|| {
            let cells = board.empty_cells();
            let legal = cells.iter().filter(|&cell| !board.is_foul(cell));
            legal.max_by_key(|&cell| board.threat(cell, self.attacker))
        })
    }
}

/// The moves that make at least a closed three or an open two, and do not lose on the spot.
fn possible_threats(board: &Board) -> CellSet {
    let cells = board.choices();
    let builds = |&cell: &Cell| board.threat(cell, board.to_move()) >= Threat::Seed;
    cells.iter().filter(builds).collect()
}

/// How unlikely an attacking move is to be part of a win.
fn toll(board: &Board, cell: Cell) -> u32 {
    const CHANGE_OF_PLACE: u32 = 8;
    if board.faces_four() {
        return 0;
    }
    let shape = match board.threat(cell, board.to_move()) {
        Threat::Five | Threat::Unstoppable | Threat::FourThree | Threat::DoubleThree => 0,
        Threat::ThreePlus => 2,
        Threat::FourPlus | Threat::RiskyFour => 4,
        Threat::Three => 10,
        Threat::Four | Threat::Seeds => 16,
        Threat::Seed | Threat::Foul | Threat::None => 24,
    };
    shape + CHANGE_OF_PLACE * u32::from(!cell.could_share_five(board.last_move(1)))
}
