//! The long searches, each made once: their scores are kept in a file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use amoba::internal::moves_of;
use amoba::solve::Verdict;
use amoba::{Engine, Position, Score};
use amoba_study::notation::{move_name, pos_string};
use amoba_study::{Effort, Turn};
use anyhow::{Context, Result, bail};

/// A rival that has less than this chance after so large a part of the search is given up.
const GIVEN_UP: [(f64, f64); 2] = [(0.02, 0.01), (0.1, 0.05)];

pub struct Referee {
    effort: Effort,
    known: HashMap<String, Score>,
    /// A line holds a question, a tab and a score.
    cache: Option<File>,
}

impl Referee {
    pub fn new(effort: Effort, cache: Option<&Path>) -> Result<Referee> {
        let open = |path: &Path| {
            let file = File::options()
                .create(true)
                .read(true)
                .append(true)
                .open(path);
            file.context(path.display().to_string())
        };
        Ok(Referee {
            effort,
            known: HashMap::new(),
            cache: cache.map(open).transpose()?,
        })
    }

    /// Another run may have added to it.
    fn read_cache(&mut self) -> Result<()> {
        let Some(cache) = &mut self.cache else {
            return Ok(());
        };
        cache.rewind()?;
        for (number, line) in (1..).zip(io::read_to_string(cache)?.lines()) {
            let entry = line.rsplit_once('\t');
            let entry = entry.and_then(|(question, score)| Some((question, parse_score(score)?)));
            let Some((question, score)) = entry else {
                bail!("line {number} of the cache has no score");
            };
            self.known.insert(question.into(), score);
        }
        Ok(())
    }

    /// The score of the best move but the one played.
    pub fn rival(&mut self, turn: &Turn) -> Result<Score> {
        let question = format!("but {}", move_name(turn.point));
        self.ask(&turn.before, &question, |effort| {
            let mut engine = Engine::new();
            let mut search = |effort: Effort| effort.search(&mut engine, &turn.before, turn.point);
            for (part, least) in GIVEN_UP {
                let score = search(effort.scaled(part))?.score;
                if score.win_rate() < least {
                    return Ok(score);
                }
            }
            Ok(search(effort)?.score)
        })
    }

    /// To the side that has just moved.
    pub fn worth(&mut self, position: &Position) -> Result<Score> {
        self.ask(position, "worth", |effort| {
            Ok(match position.outcome().map(|ending| ending.winner()) {
                Some(None) => Score::Eval(0),
                Some(Some(winner)) if winner == position.to_move() => Score::Loss(1),
                Some(Some(_)) => Score::Win(1),
                None => match effort.scaled(0.02).solve(position) {
                    Verdict::Win { line, .. } => Score::Loss(line.len() as u32 + 1),
                    _ => effort
                        .search(&mut Engine::new(), position, None)?
                        .score
                        .one_move_earlier(),
                },
            })
        })
    }

    fn ask(
        &mut self,
        position: &Position,
        question: &str,
        search: impl FnOnce(Effort) -> Result<Score>,
    ) -> Result<Score> {
        let moves = moves_of(position);
        let (rule, size, moves) = (position.rule(), position.size(), pos_string(&moves));
        let question = format!("{:?}\t{rule}\t{size}\t{moves}\t{question}", self.effort);
        if !self.known.contains_key(&question) {
            self.read_cache()?;
        }
        if let Some(&score) = self.known.get(&question) {
            return Ok(score);
        }
        let score = search(self.effort)?;
        if let Some(cache) = &mut self.cache {
            // In one write, so that two runs can share the file.
            cache.write_all(format!("{question}\t{score:?}\n").as_bytes())?;
        }
        self.known.insert(question, score);
        Ok(score)
    }
}

fn parse_score(text: &str) -> Option<Score> {
    match text.strip_suffix(')')?.split_once('(')? {
        ("Eval", points) => points.parse().ok().map(Score::Eval),
        ("Win", plies) => plies.parse().ok().map(Score::Win),
        ("Loss", plies) => plies.parse().ok().map(Score::Loss),
        _ => None,
    }
}
