//! What pattern codes have in common. Both models learn their code tables this way.

use amoba::internal::{Pattern, Role};

use super::factors::{Factors, Family};

/// Ties the table of codes that starts at `start`. Tables with one `table` number share factors.
/// `common` is for parts of codes, and `rare` for whole ones.
pub fn tie(
    factors: &mut Factors,
    start: usize,
    table: usize,
    role: Role,
    [common, rare]: [Family; 2],
) {
    // What one rule alone learns is an amendment to what all do, so it starts at zero.
    let amendment = Family {
        name: "code amendment",
        spread: 0.0,
        ..common
    };
    for (run, lines) in (start + 1..).zip(Pattern::line_mixes()) {
        let [a, b, c, d] = lines.map(|line| line as usize);
        for line in [a, b, c, d] {
            factors.tie(run, common, &[table, line]);
        }
        factors.tie(run, common, &[table, a, b]);
        factors.tie(run, amendment, &[table, role as usize, a, b]);
        factors.tie(run, rare, &[table, a, b, c, d]);
    }
}
