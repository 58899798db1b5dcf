use crate::game::{Board, Color, Rule};

/// The kinds of player that have weights of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
    Caro,
}

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Freestyle,
        Role::Standard,
        Role::RenjuBlack,
        Role::RenjuWhite,
        Role::Caro,
    ];

    #[inline]
    pub fn of(rule: Rule, mover: Color) -> Role {
        match (rule, mover) {
            (Rule::Freestyle, _) => Role::Freestyle,
            (Rule::Standard, _) => Role::Standard,
            (Rule::Renju, Color::Black) => Role::RenjuBlack,
            (Rule::Renju, Color::White) => Role::RenjuWhite,
            (Rule::Caro | Rule::CaroExact, _) => Role::Caro,
        }
    }

    #[inline]
    pub fn to_move(board: &Board) -> Role {
        Role::of(board.rule(), board.to_move())
    }
}
