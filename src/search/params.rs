//! The search's tunable numbers. `amoba-trainer tune` stores them by name.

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
    aspiration_delta = 38, step 12;

    /// The reverse futility margin: `base + per_ply * plies`.
    rfp_base = 41, step 30;
    rfp_per_ply = 55, step 20;
    /// The razoring margin, likewise.
    razoring_base = 116, step 50;
    razoring_per_ply = 119, step 30;
    /// Each margin is multiplied by `2^(doubt * this / 256)`.
    rfp_doubt = 96, step 25;
    razoring_doubt = 24, step 25;

    /// The alpha gap is alpha less the eval. It is divided by `2^(doubt * this / 256)`.
    alpha_gap_doubt = 70, step 25;
    /// LMR falls by `doubt * this / 4`.
    lmr_doubt = 12, step 8;
    /// Quiescence starts at a depth of `(MOST_DOUBT - doubt) * this / 16`.
    qsearch_calm_depth = 28, step 24;
    /// The eval in the alpha gap is this many 16ths the table's value, and the rest static eval.
    alpha_gap_tt_weight = 7, step 7;
    /// The depth at which a fail high keeps half of its lead over beta.
    fail_high_blend_depth = 18, step 16;

    /// Late move pruning leaves `(base + per_ply * plies) / 16` moves, or 2/3 of that if not improving.
    lmp_base = 18, step 20;
    lmp_per_ply = 34, step 10;
    /// It also ends at a surprise above `base + per_ply * plies`.
    policy_pruning_base = 1043, step 300;
    policy_pruning_per_ply = 223, step 50;

    /// LMR is `this * log2(plies) * log2(rank + 1)`, plus the terms below.
    lmr_log_scale = 8, step 3;
    /// LMR for each bit of surprise above the offset.
    lmr_policy = 22, step 5;
    lmr_policy_offset = 1083, step 250;
    /// LMR for each 256 points of alpha gap.
    lmr_alpha_gap = 75, step 12;
    /// What every move loses, the first too, for each 256 points that the eval is above alpha.
    above_alpha_reduction = 18, step 14;
    /// LMR once a move has raised alpha.
    lmr_alpha_raised = 47, step 16;
    /// LMR for a four.
    lmr_four = 76, step 14;
    /// LMR leaves at least this depth.
    lmr_min_depth = 35, step 12;
    /// More LMR at a cut node, and less at one that is or was on the PV.
    lmr_cut_node = 29, step 14;
    lmr_tt_pv = 50, step 14;
    /// Internal iterative reduction.
    iir_reduction = 28, step 14;

    /// For the parry of a four. A whole ply would make fours free.
    parry_extension = 18, step 8;
    /// For a move that answers an open three or a four-three.
    defence_extension = 20, step 8;
    /// Singular beta is the table's value less `this * plies`.
    singular_margin = 9, step 3;
    singular_extension = 15, step 14;

    /// Move ordering: the surprise that the best possible history takes off a move.
    history_weight = 536, step 250;
    /// The same for the counter move, the follow-up move and the killer move.
    counter_move_bonus = 814, step 200;
    follow_up_bonus = 454, step 200;
    killer_bonus = 600, step 200;
    /// The same for the cell where the opponent refuted the node's last move.
    refutation_bonus = 479, step 250;

    /// How fast correction history learns.
    correction_rate = 18, step 10;
    /// The 16ths of it that are applied.
    correction_weight = 21, step 8;
    /// The 16ths of it that are kept for the next move.
    correction_kept = 14, step 5;
}
