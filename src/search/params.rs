//! The search's tunable numbers. `amoba-trainer tune` stores them by name.
//!
//! The Elo in brackets is what the search loses without a technique, give or take 7 to 10.
//! `docs/strength.md` has the method.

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
    /// Half the first aspiration window (40 Elo).
    aspiration_delta = 26, step 12;

    /// How much shallower than its node a table entry may be, and still end it (1 Elo).
    tt_depth_slack = 11, step 14;
    /// What the eval after a four and its parry loses (-2 Elo). The net knows only good fours.
    four_handicap = 29, step 25;
    /// What pruning and reductions add to the eval at a cut node (4 Elo).
    expect_cut_node = 25, step 25;

    /// The reverse futility margin (23 Elo): `base + per_ply * plies`.
    rfp_base = 47, step 30;
    rfp_per_ply = 41, step 20;
    /// The razoring margin (4 Elo), likewise.
    razoring_base = 142, step 50;
    razoring_per_ply = 133, step 30;
    /// Each margin is multiplied by `2^(doubt * this / 256)` (20 Elo, with the next).
    rfp_doubt = 70, step 25;
    razoring_doubt = 17, step 25;

    /// The alpha gap is alpha less the eval. It is divided by `2^(doubt * this / 256)`.
    alpha_gap_doubt = 63, step 25;
    /// Quiescence starts at a depth of `(MOST_DOUBT - doubt) * this / 16` (-1 Elo).
    qsearch_calm_depth = 74, step 24;
    /// The depth at which a fail high keeps half of its lead over beta (-5 Elo).
    fail_high_blend_depth = 24, step 16;

    /// Below this depth the quick policy is good enough (24 Elo).
    full_policy_depth = 220, step 32;

    /// Late move pruning (28 Elo) leaves `(base + per_ply * plies) / 16` moves, or 2/3 of that if
    /// not improving.
    lmp_base = 10, step 20;
    lmp_per_ply = 39, step 10;
    /// It also ends at a surprise above `base + per_ply * plies` (31 Elo).
    policy_pruning_base = 420, step 300;
    policy_pruning_per_ply = 315, step 50;
    /// What the two limits lose for each 256 points of alpha gap (2 Elo).
    lmp_alpha_gap = 10, step 20;
    policy_pruning_alpha_gap = 117, step 300;
    /// The depth that they count gains this for each step of doubt, for each 256 points that the
    /// moves so far fall short of the eval, and when improving. At a cut node it loses the last.
    pruning_doubt = 5, step 4;
    pruning_shortfall = 58, step 24;
    pruning_improving = 12, step 20;
    pruning_cut_node = 14, step 20;

    /// LMR is `this * log2(plies) * log2(rank + 1)` (4 Elo), plus the terms below.
    lmr_log_scale = 7, step 3;
    /// LMR for each bit of surprise above the offset (23 Elo).
    lmr_policy = 21, step 5;
    lmr_policy_offset = 678, step 250;
    /// LMR for each 256 points of alpha gap (-8 Elo).
    lmr_alpha_gap = 48, step 12;
    /// What even the first move loses for each 256 points that the eval is above alpha (10 Elo).
    above_alpha_reduction = 40, step 14;
    /// LMR once a move has raised alpha (2 Elo).
    lmr_alpha_raised = 22, step 16;
    /// LMR for a four (3 Elo).
    lmr_four = 90, step 14;
    /// LMR for any other answer to a threat.
    lmr_defence = 15, step 16;
    /// Less LMR for each step of doubt.
    lmr_doubt = 4, step 3;
    /// More LMR at a cut node, and less at one that is or was on the PV (-7 Elo).
    lmr_cut_node = 44, step 14;
    lmr_tt_pv = 36, step 14;
    /// Less LMR at the root (5 Elo).
    lmr_root = 59, step 30;
    /// For each ply of LMR, the points by which a move may miss alpha and still be searched again.
    lmr_slack = 6, step 5;
    /// A reduced move that beats alpha by the margin is searched again this much deeper (-4 Elo).
    deeper_margin = 131, step 40;
    deeper_extension = 39, step 20;
    /// Internal iterative reduction (1 Elo).
    iir_reduction = 26, step 14;
    /// What a PV node loses for each ply that its table move is stale (1 Elo).
    iir_stale_pv = 22, step 8;

    /// For the parry of a four (5 Elo). A whole ply would make fours free.
    parry_extension = 15, step 8;
    /// For a move that answers an open three or a four-three (19 Elo).
    defence_extension = 25, step 8;
    /// Singular beta is the table's value less `this * plies` (0 Elo, with the next four).
    singular_margin = 4, step 3;
    singular_extension = 19, step 14;
    /// More for a move that is singular by the margin, and less for one that is not singular.
    double_extension_margin = 73, step 30;
    double_extension = 24, step 16;
    negative_extension = 19, step 20;

    /// Move ordering: the surprise that the best history takes off a move (4, 7 and 2 Elo).
    history_weight = 540, step 250;
    pattern_history_weight = 371, step 250;
    continuation_history_weight = 400, step 250;
    /// How fast those two learn, in 16ths of the main history's rate.
    context_history_rate = 73, step 24;
    /// The 16ths of the best move's bonus that each move before it loses.
    history_malus = 22, step 8;
    /// The same for the counter move, the follow-up move and the killer move (-1, -4 and 2 Elo).
    counter_move_bonus = 711, step 200;
    follow_up_bonus = 826, step 200;
    killer_bonus = 980, step 200;
    /// The same for the cell where the opponent refuted the node's last move (-2 Elo).
    refutation_bonus = 398, step 250;

    /// How fast correction history learns of the latest stones (9 Elo).
    correction_rate = 5, step 4;
    /// The 16ths of it that are applied.
    correction_weight = 11, step 8;
    /// The same two for its contexts (12 Elo, at 16,000 nodes).
    context_correction_rate = 52, step 20;
    context_correction_weight = 13, step 5;
}
