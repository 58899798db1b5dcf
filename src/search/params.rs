//! The search's tunable numbers.

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:expr, step $step:expr;)*) => {
        /// Margins are in score points, depths in 32nds of a ply, and surprise in 256ths of a bit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($name: $value,)* }
            }
        }

        impl Params {
            /// Each number's name, its value, and a change that is large enough to show in games.
            pub fn entries(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

params! {
    /// Half the first aspiration window.
    aspiration = 30, step 12;
    /// How far, per ply, the evaluation must beat beta to stand without a search.
    futility_base = 20, step 30;
    futility_per_ply = 55, step 20;
    /// How far below alpha the evaluation must be before only fours are tried.
    razor_base = 100, step 50;
    razor_per_ply = 90, step 30;
    /// Quiet moves tried at a node, in 16ths.
    moves_base = 48, step 20;
    moves_per_ply = 28, step 10;
    /// The most surprising move that is still tried.
    surprise_base = 1400, step 300;
    surprise_per_ply = 130, step 50;
    /// Depth lost per doubling of depth and of move number.
    late_reduction = 8, step 3;
    /// Depth lost per bit of surprise beyond `free_surprise`.
    surprise_reduction = 12, step 5;
    free_surprise = 600, step 250;
    deficit_narrowing = 40, step 40;
    deficit_reduction = 12, step 12;
    raised_reduction = 12, step 16;
    threat_relief = 8, step 12;
    defence_relief = 8, step 12;
    least_reduced = 6, step 12;
    cut_node_reduction = 20, step 14;
    pv_relief = 24, step 14;
    /// Depth lost at a node that the table has no move for.
    unknown_node_reduction = 20, step 14;
    /// What is given back when a four is parried. A whole ply would make fours free.
    parry_refund = 10, step 8;
    /// What is given back for a move that answers an open three or a four-three.
    defence_refund = 12, step 8;
    /// How far, per ply, all other moves must fall short for the table move to be extended.
    singular_margin = 6, step 3;
    singular_extension = 32, step 14;
    /// The surprise that a perfect history takes off a move.
    history_weight = 600, step 250;
    counter_move_bonus = 200, step 120;
}
