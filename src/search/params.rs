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
    aspiration = 38, step 12;
    /// How far the evaluation must beat beta to stand without a search.
    futility_base = 41, step 30;
    futility_per_ply = 55, step 20;
    /// How far below alpha the evaluation must be before only fours are tried.
    razor_base = 116, step 50;
    razor_per_ply = 119, step 30;
    /// How much each step of doubt widens those margins, in 256ths of a doubling.
    doubt_futility = 96, step 25;
    doubt_razor = 24, step 25;
    /// How much each step of doubt shrinks the distance from alpha, likewise.
    doubt_deficit = 70, step 25;
    /// Reduction waived for each four steps of doubt.
    doubt_relief = 12, step 8;
    /// How much sooner the search ends for each 16 steps that the doubt lies below its most.
    calm_horizon = 28, step 24;
    /// The 16ths of the table's value, against the evaluation, in the distance from alpha.
    table_trust = 7, step 7;
    /// The depth at which half of a cutoff's lead over beta is believed.
    cutoff_caution = 18, step 16;
    /// Quiet moves tried at a node, in 16ths.
    moves_base = 18, step 20;
    moves_per_ply = 34, step 10;
    /// The most surprising move that is still tried.
    surprise_base = 1043, step 300;
    surprise_per_ply = 223, step 50;
    /// Depth lost per doubling of depth and of move number.
    late_reduction = 8, step 3;
    /// Depth lost per bit of surprise beyond `free_surprise`.
    surprise_reduction = 22, step 5;
    free_surprise = 1083, step 250;
    /// Depth lost for each 256 points that the evaluation lies below alpha.
    deficit_reduction = 75, step 12;
    /// Depth lost, by the first move too, for each 256 points above alpha.
    surplus_reduction = 18, step 14;
    /// Depth lost once a move has raised alpha.
    raised_reduction = 47, step 16;
    /// Depth lost by a four that is not a node's first move.
    four_reduction = 76, step 14;
    /// No reduction goes below this depth.
    least_reduced = 35, step 12;
    /// Depth lost at a node that should fail high, and regained at one that was on a best line.
    cut_node_reduction = 29, step 14;
    pv_relief = 50, step 14;
    /// Depth lost at a node that the table has no move for.
    unknown_node_reduction = 28, step 14;
    /// What is given back when a four is parried. A whole ply would make fours free.
    parry_refund = 18, step 8;
    /// What is given back for a move that answers an open three or a four-three.
    defence_refund = 20, step 8;
    /// How far, per ply, all other moves must fall short for the table move to be extended.
    singular_margin = 9, step 3;
    singular_extension = 15, step 14;
    /// The surprise that a perfect history takes off a move.
    history_weight = 536, step 250;
    /// The same for the move that last was best after the opponent's stone, ours, or at this ply.
    counter_move_bonus = 814, step 200;
    follow_up_bonus = 454, step 200;
    killer_bonus = 600, step 200;
    /// For the cell where the opponent refuted the node's last try.
    refuter_bonus = 479, step 250;
    /// How fast the evaluation's errors are learned.
    correction_pace = 18, step 10;
    /// The 16ths of the correction that are applied.
    correction_weight = 21, step 8;
    /// The 16ths of it that are kept for the next move.
    correction_memory = 14, step 5;
}
