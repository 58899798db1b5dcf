//! Reading what engines print.

use amoba::{Point, Score};

/// The rest of `line`, if its first word is `keyword` in any case.
pub fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (head, rest) = line.split_at_checked(keyword.len())?;
    let is_whole_word = !rest.starts_with(|next: char| next.is_alphanumeric());
    (head.eq_ignore_ascii_case(keyword) && is_whole_word).then(|| rest.trim_start())
}

/// Whether the line only accompanies a reply. `INFO` lines are live output for Yixin-Board.
pub fn is_remark(line: &str) -> bool {
    starts_with_any(line, &["MESSAGE", "DEBUG", "INFO"])
}

/// The cause, if the engine says that a fault of its own ended its search.
pub fn internal_error(line: &str) -> Option<&str> {
    let cause = after_keyword(after_keyword(line, "MESSAGE")?, "internal error")?;
    Some(cause.strip_prefix(':')?.trim_start())
}

/// Whether the line is meant as the answer to a request, be it a good one or not.
pub fn is_answer(line: &str) -> bool {
    coordinates(line).is_some() || starts_with_any(line, &["SWAP", "SUGGEST"]) || is_refusal(line)
}

pub fn is_refusal(line: &str) -> bool {
    starts_with_any(line, &["ERROR", "UNKNOWN"])
}

fn starts_with_any(line: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|keyword| after_keyword(line, keyword).is_some())
}

/// The start of a line, quoted and safe to print.
pub fn excerpt(line: &str) -> String {
    format!("{:?}", line.chars().take(120).collect::<String>())
}

/// The `x,y` pairs that make up the whole line.
pub fn coordinates(line: &str) -> Option<Vec<(i64, i64)>> {
    let pair = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    if let Some(only) = pair(line) {
        return Some(vec![only]);
    }
    let tight = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    tight.split_whitespace().map(pair).collect()
}

pub fn point((x, y): (i64, i64)) -> Option<Point> {
    Some(Point {
        x: x.try_into().ok()?,
        y: y.try_into().ok()?,
    })
}

/// The last that an engine has said of its best line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Analysis {
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Analysis {
    /// Takes in a remark such as `MESSAGE depth 9-14 ev +M5 n 120K` or `MESSAGE Eval=-35`.
    pub fn update(&mut self, remark: &str) {
        if internal_error(remark).is_some() {
            return;
        }
        let words = remark
            .split([' ', '\t', '|', '=', ':', ',', ';'])
            .filter(|word| !word.is_empty());
        let mut said = Self::default();
        for (key, value) in words.clone().zip(words.skip(1)) {
            let is = |names: &[&str]| names.iter().any(|name| key.eq_ignore_ascii_case(name));
            if is(&["[Pondering]"]) || (is(&["multipv"]) && value != "1") {
                // A depth that came before this word was not the best line's either.
                (said.depth, said.nodes) = (None, None);
                break;
            } else if is(&["ev", "eval", "evaluation", "score", "val", "value"]) {
                said.score = said.score.or_else(|| score_value(value));
            } else if is(&["depth", "dep"]) {
                said.depth = said.depth.or_else(|| depth_value(value));
            } else if is(&["n", "nd", "node", "nodes"]) {
                said.nodes = said.nodes.or_else(|| count_value(value));
            }
        }
        self.score = said.score.or(self.score);
        self.depth = said.depth.or(self.depth);
        self.nodes = said.nodes.or(self.nodes);
    }
}

/// The selective depth, as in `9-14` or `9/14`, is left out.
fn depth_value(word: &str) -> Option<u32> {
    word.split(['-', '/']).next()?.parse().ok()
}

/// A number such as `950`, `31k` or `1.2M`.
fn count_value(word: &str) -> Option<u64> {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let unit = match &word[digits.len()..] {
        "" => return digits.parse().ok(),
        "k" | "K" => 1e3,
        "m" | "M" => 1e6,
        "g" | "G" => 1e9,
        "t" | "T" => 1e12,
        _ => return None,
    };
    let count = digits.parse::<f64>().ok()? * unit;
    (count >= 0.0).then_some(count.round() as u64)
}

fn score_value(word: &str) -> Option<Score> {
    // Rapfi and Amoba mark a forced result with M, PentaZen with v.
    let Some(distance) = word
        .trim_start_matches(['+', '-'])
        .strip_prefix(['M', 'm', 'V', 'v'])
    else {
        return word.parse().ok().map(Score::Eval);
    };
    let plies = if distance == "*" {
        0
    } else {
        distance.parse().ok()?
    };
    Some(if word.starts_with('-') {
        Score::Loss(plies)
    } else {
        Score::Win(plies)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analysis(lines: &str) -> Analysis {
        let mut analysis = Analysis::default();
        lines.lines().for_each(|line| analysis.update(line));
        analysis
    }

    #[test]
    fn amobas_own_line_is_read_as_an_internal_error() {
        let line = amoba::internal::internal_error_line("a cause");
        assert_eq!(internal_error(&line), Some("a cause"));
    }

    #[test]
    fn amobas_own_counts_are_read_back() {
        for nodes in [9_999, 20_000, 20_000_000, 20_000_000_000] {
            assert_eq!(
                count_value(&amoba::internal::abbreviate(nodes)),
                Some(nodes)
            );
        }
    }

    #[test]
    fn scores_are_read_in_each_dialect() {
        for (line, expected) in [
            (
                "MESSAGE depth 9-14 ev 35 n 120K n/ms 800 tm 150 pv h8 i9",
                Some(Score::Eval(35)),
            ),
            (
                "MESSAGE depth 9-14 multipv 1 ev +M5 n 1",
                Some(Score::Win(5)),
            ),
            ("MESSAGE depth 9-14 multipv 2 ev +M5 n 1", None),
            (
                "MESSAGE Speed 1M | Depth 12-20 | Eval -M4 | Node 3K",
                Some(Score::Loss(4)),
            ),
            ("MESSAGE [Pondering] Depth 12-20 | Eval 7", None),
            ("MESSAGE dep 7-12 ev +v9 nd 31k", Some(Score::Win(9))),
            (
                "MESSAGE depth=5, eval=-120, nodes=7",
                Some(Score::Eval(-120)),
            ),
            ("MESSAGE Eval +M*", Some(Score::Win(0))),
            ("MESSAGE eval weights loaded in 30 ms", None),
        ] {
            assert_eq!(analysis(line).score, expected, "{line}");
        }
    }

    #[test]
    fn depth_and_nodes_are_the_last_that_the_best_line_had() {
        for (lines, depth, nodes) in [
            (
                "MESSAGE depth 9-14 ev 35 n 120K n/ms 800",
                Some(9),
                Some(120_000),
            ),
            (
                "MESSAGE Speed 1M | Depth 12-20 | Eval -M4 | Node 1.2M",
                Some(12),
                Some(1_200_000),
            ),
            ("MESSAGE dep 7-12 ev +v9 nd 31k", Some(7), Some(31_000)),
            (
                "MESSAGE depth=5, nodes=7\nMESSAGE depth=6/9",
                Some(6),
                Some(7),
            ),
            (
                "MESSAGE depth 4 n 9\nMESSAGE depth 5 multipv 2 n 99",
                Some(4),
                Some(9),
            ),
            ("MESSAGE [Pondering] Depth 12-20 | Node 3K", None, None),
            ("MESSAGE depth limit reached, nodes -5K", None, None),
        ] {
            let found = analysis(lines);
            assert_eq!((found.depth, found.nodes), (depth, nodes), "{lines}");
        }
    }

    #[test]
    fn a_move_is_coordinates_and_nothing_else() {
        assert_eq!(coordinates("7, 8"), Some(vec![(7, 8)]));
        assert_eq!(
            coordinates("7,7 8,7  -1,9"),
            Some(vec![(7, 7), (8, 7), (-1, 9)])
        );
        for junk in ["7", "7,8,1", "h8", "7,8 please", "7,"] {
            assert_eq!(coordinates(junk), None, "{junk}");
        }
    }

    #[test]
    fn keywords_are_whole_words_in_any_case() {
        assert!(is_remark("message hi") && is_remark("DEBUG") && is_remark("DEBUG: x"));
        assert!(!is_remark("MESSAGES") && !is_remark("DEB五五"));
    }
}
