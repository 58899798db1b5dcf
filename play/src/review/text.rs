//! A review as plain text.

use super::analysis::Review;
use super::findings::findings;
use super::graph::Graph;
use crate::notation::{move_count, rule_name};

const GRAPH_WIDTH: usize = 70;
const SCALE: [&str; 8] = ["100%", "", "", "", "50%", "", "", "0%"];

pub fn report(review: &Review) -> String {
    let (game, [black, white]) = (&review.game, &review.names);
    let (rule, size) = (rule_name(game.position().rule()), game.position().size());
    let ending = game
        .ending()
        .map_or("No five was made".into(), |end| end.describe());
    let mut lines = vec![
        format!(
            "{black} against {white}. {rule}, {size}, {}. {ending}.",
            move_count(game.ply())
        ),
        String::new(),
        "Black's winning chances".into(),
    ];
    let (found, width) = (findings(review), GRAPH_WIDTH);
    let graph = Graph { review, width };
    let rows = SCALE.iter().zip(graph.rows(SCALE.len()));
    lines.extend(rows.map(|(label, row)| format!("{label:>4} |{row}|")));
    let marks = graph.marks(found.iter().map(|finding| (finding.index + 1, '?')));
    lines.push(format!("{:6}{marks}", "").trim_end().into());
    lines.push(format!("move  0{:>1$}\n", game.ply(), width - 1));
    lines.extend(found.iter().map(|finding| finding.describe()));
    if found.is_empty() {
        lines.push("No missed win and no losing move was found.".into());
    }
    lines.join("\n") + "\n"
}
