//! Holds the database to a plain model: a list of all that was ever stated or found, and not taken
//! back since. Whatever result the database shows must follow from that list.

use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::rng::Rng;
use crate::strategy::Page;
use crate::{Report, Rule, Score, Size, Variation};

/// Few, and symmetric, so that lines often meet.
const POINTS: &str = "h8 g8 i8 h9 g7";
const TEXTS: [&str; 10] = ["L", "W7", "a", "c", "a9", "c9", "b", "52%", "!", "v9"];

/// A result, or an estimate, that holds while each of `losers` is on file as a losing move.
#[derive(Clone, Debug, PartialEq)]
struct Fact {
    key: Key,
    score: Score,
    losers: Vec<Key>,
}

#[derive(Clone, Default)]
struct Model {
    facts: Vec<Fact>,
    /// The positions that the user has given a result, which nothing but the user may take away.
    labelled: BTreeSet<Key>,
    positions: BTreeMap<Key, Position>,
}

struct Pair {
    database: Database,
    model: Model,
}

fn key(position: &Position) -> Key {
    Key::of(position).unwrap()
}

fn start() -> Position {
    Position::new(Rule::Renju, Size::default())
}

fn any<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())].clone()
}

fn any_moves(rng: &mut Rng, position: &Position) -> Vec<Point> {
    let mut points = crate::parse_moves(POINTS).unwrap();
    rng.shuffle(&mut points);
    points.retain(|&point| position.is_free(point));
    points
}

fn any_score(rng: &mut Rng) -> Score {
    let (plies, points) = (
        any(rng, &[3, 9, UNKNOWN_PLIES]),
        rng.below(600) as i32 - 300,
    );
    any(
        rng,
        &[
            Score::Win(plies),
            Score::Loss(plies),
            Score::Loss(plies),
            Score::Eval(points),
        ],
    )
}

/// Lengths beyond the unknown one are all alike.
fn follows(known: Score, claim: Score) -> bool {
    match (known, claim) {
        (Score::Win(a), Score::Win(b)) | (Score::Loss(a), Score::Loss(b)) => {
            a.min(UNKNOWN_PLIES) <= b
        }
        _ => false,
    }
}

impl Model {
    fn meet(&mut self, position: &Position) -> Key {
        for position in ancestors(position).chain([position.clone()]) {
            self.positions.insert(key(&position), position);
        }
        key(position)
    }

    fn learn(&mut self, position: &Position, score: Score, losers: Vec<Key>) -> Key {
        let key = self.meet(position);
        self.facts.push(Fact {
            key: key.clone(),
            score,
            losers,
        });
        key
    }

    fn forget(&mut self, key: &Key) {
        self.facts.retain(|fact| fact.key != *key);
        self.labelled.remove(key);
    }

    fn add(&mut self, other: Model) {
        self.facts.extend(other.facts);
        self.labelled.extend(other.labelled);
        self.positions.extend(other.positions);
    }
}

impl Pair {
    fn new(path: &Path) -> Pair {
        Pair {
            database: Database::new(path),
            model: Model::default(),
        }
    }

    fn label(&mut self, position: &Position, score: Score) -> Key {
        let verdict = Verdict::new(score, 0);
        (self.database.edit(position, |record| {
            record.findings.edit(|own| *own = verdict)
        }))
        .unwrap();
        // What rests on other records stays for as long as they do.
        let (key, model) = (key(position), &mut self.model);
        model
            .facts
            .retain(|fact| fact.key != key || !fact.losers.is_empty());
        model.labelled.remove(&key);
        self.model.labelled.extend(verdict.result().map(|_| key));
        self.model.learn(position, score, Vec::new())
    }

    /// Files a made-up result as a real search's is filed, with the known losses left out.
    fn search(&mut self, rng: &mut Rng, position: &Position) -> Vec<Key> {
        let page = Page::new(&self.database, position, &[], None, 0);
        let known_losses: Vec<_> = page.losses().collect();
        let mut moves = any_moves(rng, position);
        moves.retain(|point| known_losses.iter().all(|loss| loss.0 != *point));
        self.model.meet(position);
        let (None, Some(&point)) = (page.best_move(), moves.first()) else {
            self.database.carry_back(position).unwrap();
            return Vec::new();
        };
        let (score, is_whole) = (any_score(rng), rng.below(5) > 0);
        let reply = match score {
            Score::Win(plies) => Score::Loss(plies - 1),
            Score::Loss(plies) => Score::Win(plies - 1),
            Score::Eval(points) => Score::Eval(-points),
        };
        let child = self.model.learn(&after(position, point), reply, Vec::new());
        if let Score::Win(_) = score {
            self.model.learn(position, score, Vec::new());
        } else if is_whole {
            let losers = known_losses
                .iter()
                .map(|loss| key(&after(position, loss.0)));
            self.model.learn(position, score, losers.collect());
        }
        let report = Report {
            depth: 2 + rng.below(9) as u32,
            max_ply: 20,
            nodes: rng.below(9_000) as u64,
            elapsed: Duration::from_millis(9),
            lines: vec![Variation::new(score, vec![point])],
            internal_error: None,
        };
        let analysis = Analysis {
            report,
            threads: 1,
            is_whole,
            known_losses,
        };
        self.database.store(position, &analysis).unwrap();
        vec![key(position), child]
    }

    /// One command about one position. Gives the positions whose own verdicts it spoke of.
    fn act(&mut self, rng: &mut Rng) -> Vec<Key> {
        let moves = any_moves(rng, &start()).into_iter().take(rng.below(4));
        let position = &Position::from_moves(Rule::Renju, Size::default(), moves).unwrap();
        let database = &mut self.database;
        match rng.below(40) {
            0..10 => return vec![self.label(position, any_score(rng))],
            10..24 => return self.search(rng, position),
            24..31 => {
                database.remove(position);
                self.model.forget(&key(position));
            }
            31 | 32 => {
                let (wanted, is_recursive) = (rng.below(3), rng.below(2) == 0);
                let test = |verdict: Verdict| [true, verdict.value < 0, verdict.value > 0][wanted];
                database.delete_below(position, Selection { test, is_recursive });
                for key in self.model.positions.clone().keys() {
                    if database.body(key).is_none() {
                        self.model.forget(key);
                    }
                }
            }
            33..36 => {
                let (point, text) = (any_moves(rng, position)[0], any(rng, &TEXTS));
                database
                    .set_cell_text(position, point, text.as_bytes())
                    .unwrap();
                self.model.meet(position);
            }
            36 => {
                let text = any(rng, &["one", "one\ntwo", "[Amoba 2;77cc8c0300;g]"]);
                database
                    .edit(position, |record| record.comment = text.into())
                    .unwrap();
                self.model.meet(position);
            }
            37 | 38 => {
                let label = any(rng, &[label::FORCED, label::BLOCKED, b'Q']);
                (database.edit(position, |record| {
                    record.findings.edit(|own| own.label = label)
                }))
                .unwrap();
                self.model.meet(position);
            }
            _ if position.stones().len() == 1 => {
                let replies = free_points(position).map(|point| after(position, point));
                let keys = replies
                    .map(|reply| self.label(&reply, Score::Win(5)))
                    .collect();
                self.database.carry_back(position).unwrap();
                return keys;
            }
            _ => {}
        }
        Vec::new()
    }

    fn reread(&self) -> Database {
        Database::read(self.database.path(), MAX_BYTES).unwrap()
    }

    /// Both engines act and then save, and we act once more during our save.
    fn share(&mut self, rng: &mut Rng) {
        self.database.save().unwrap();
        let mut other = Pair {
            database: self.reread(),
            model: self.model.clone(),
        };
        let theirs: Vec<_> = (0..3).flat_map(|_| other.act(rng)).collect();
        other.database.save().unwrap();
        let mut ours: Vec<_> = (0..3).flat_map(|_| self.act(rng)).collect();
        let snapshot = self.database.snapshot();
        ours.extend(self.act(rng));
        self.database.go_on_from(snapshot.save().unwrap()).unwrap();
        // What either took back is gone, unless the other has spoken of that position meanwhile.
        let (a, b) = (&mut self.model, &mut other.model);
        a.facts
            .retain(|fact| ours.contains(&fact.key) || b.facts.contains(fact));
        b.facts.retain(|fact| theirs.contains(&fact.key));
        a.labelled.retain(|key| b.labelled.contains(key));
        b.labelled.clear();
        self.model.add(other.model);
    }

    fn merge(&mut self, rng: &mut Rng, path: &Path) {
        let mut other = Pair::new(path);
        (0..12).for_each(|_| drop(other.act(rng)));
        other.database.save().unwrap();
        self.database.most_change_bytes = any(rng, &[None, Some(1_000)]);
        self.database.merge(&other.reread()).unwrap();
        self.model.add(other.model);
    }

    /// Goes on in a new file with what a library, or a split, holds.
    fn move_to(&mut self, rng: &mut Rng, path: &Path) {
        let (mut copy, mut root) = (Database::new(path), start());
        if rng.below(3) == 0 {
            root.play(any_moves(rng, &root)[0]).unwrap();
            self.model.meet(&root);
        }
        if rng.below(3) == 0 {
            self.database.copy_branch(&root, &mut copy).unwrap();
        } else {
            copy.import(&self.database.export(&root).unwrap().bytes, Rule::Renju)
                .unwrap();
        }
        let mut pending = vec![root];
        while let Some(position) = pending.pop() {
            let [old, new] = [&self.database, &copy].map(|database| {
                let record = database.get(&position).unwrap_or_default();
                let texts = database.cell_texts(&position);
                (
                    record.verdict().to_string(),
                    record.verdict().result(),
                    record.comment_lines(),
                    texts,
                )
            });
            assert_eq!(old, new, "{position:?}");
            let children = self.database.child_keys(&position).into_iter();
            let children: BTreeMap<_, _> = children.map(|(point, key)| (key, point)).collect();
            pending.extend(children.into_values().map(|point| after(&position, point)));
        }
        self.model.labelled.retain(|key| copy.body(key).is_some());
        self.database = copy;
    }

    /// Gives how many results rest on other records.
    fn check(&self) -> usize {
        let verdict = |key: &Key| self.database.record(key).unwrap_or_default().verdict();
        let (mut derived, mut count) = (0, 0);
        for (key, position) in &self.model.positions {
            count += usize::from(self.database.body(key).is_some());
            let facts = || self.model.facts.iter().filter(|fact| fact.key == *key);
            let Some(claim) = verdict(key).result() else {
                assert!(
                    !self.model.labelled.contains(key),
                    "{position:?} has lost its result"
                );
                // An estimate may come back from a library as a percent, but never with a depth.
                let is_loser =
                    |key: &Key| matches!(verdict(key).move_score(), Some(Score::Loss(_)));
                let has_ground = facts().any(|fact| fact.losers.iter().all(is_loser));
                assert!(
                    verdict(key).depth == 0 || has_ground,
                    "{position:?} has a stale value"
                );
                continue;
            };
            let holds = |key: &Key| {
                verdict(key)
                    .move_score()
                    .is_some_and(|it| follows(it, claim))
            };
            if facts().any(|fact| follows(fact.score, claim) && fact.losers.is_empty()) {
                continue;
            }
            let mut moves =
                free_points(position).map(|point| Key::of(&after(position, point)).unwrap());
            let is_supported = match claim {
                Score::Win(_) => moves.any(|key| holds(&key)),
                _ => {
                    facts().any(|fact| follows(fact.score, claim) && fact.losers.iter().all(holds))
                        || moves.all(|key| holds(&key))
                }
            };
            assert!(is_supported, "nothing supports {claim} in {position:?}");
            derived += 1;
        }
        assert_eq!(self.database.positions(), count);
        derived
    }
}

#[test]
fn no_edit_search_deletion_merge_or_round_trip_leaves_a_claim_that_nothing_supports() {
    let mut derived = 0;
    for seed in 0..30 {
        let (folder, rng) = (TempDir::new().unwrap(), &mut Rng::new(seed));
        let mut pair = Pair::new(&folder.path().join("first.db"));
        for step in 0..100 {
            let path = folder.path().join(format!("{step}.db"));
            match rng.below(40) {
                0 | 1 => pair.share(rng),
                2 => pair.merge(rng, &path),
                3 | 4 => pair.move_to(rng, &path),
                5 => {
                    pair.database.save().unwrap();
                    pair.database = pair.reread();
                }
                _ => drop(pair.act(rng)),
            }
            derived += pair.check();
        }
    }
    assert!(derived > 1_000, "{derived}");
}
