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
    aspiration = 19, step 12;
    /// How far, per ply, the evaluation must beat beta to stand without a search.
    futility_per_ply = 131, step 20;
    /// How far below alpha the evaluation must be before only fours are tried.
    razor_base = 73, step 50;
    razor_per_ply = 134, step 30;
    /// Quiet moves tried at a node, in 16ths.
    moves_base = 9, step 20;
    moves_per_ply = 32, step 10;
    /// The most surprising move that is still tried.
    surprise_base = 1914, step 300;
    surprise_per_ply = 183, step 50;
    /// Depth lost per doubling of depth and of move number.
    late_reduction = 8, step 3;
    /// Depth lost per bit of surprise beyond `free_surprise`.
    surprise_reduction = 11, step 5;
    free_surprise = 435, step 250;
    /// Depth lost for each 256 points that the evaluation lies below alpha.
    deficit_reduction = 68, step 12;
    /// No reduction goes below this depth.
    least_reduced = 14, step 12;
    cut_node_reduction = 13, step 14;
    pv_relief = 9, step 14;
    /// Depth lost at a node that the table has no move for.
    unknown_node_reduction = 37, step 14;
    /// What is given back when a four is parried. A whole ply would make fours free.
    parry_refund = 21, step 8;
    /// What is given back for a move that answers an open three or a four-three.
    defence_refund = 20, step 8;
    /// How far, per ply, all other moves must fall short for the table move to be extended.
    singular_margin = 3, step 3;
    singular_extension = 20, step 14;
    /// The surprise that a perfect history takes off a move.
    history_weight = 798, step 250;
    counter_move_bonus = 680, step 120;
}
