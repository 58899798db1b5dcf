//! Hands out the searches that a book needs, and takes their results in.

use amoba::internal::{Database, is_in_turn};
use amoba::opening::OpeningRule;
use amoba::{Position, Score};
use anyhow::{Result, ensure};

use super::Note;
use super::Stage;
use super::dropout::{self, Pick};
use super::fifths::{self, Fifths};
use super::graph::{Graph, Id};
use super::job::{Finished, Job, LINES, Search, Task};
use super::swap2::Swap2;
use super::value::Value;

/// A value on file stays if its search went so many plies deeper than the book's own.
const MUCH_DEEPER: i16 = 5;

pub struct Plan {
    /// Its stones must have come in turn.
    pub from: Position,
    pub opening: Option<OpeningRule>,
    /// For each search.
    pub nodes: u64,
    /// It is done when so many positions have been searched, with those of earlier runs.
    pub positions: Option<usize>,
    /// Under swap2, how many level openings to keep up, and which ones to try.
    pub level_openings: usize,
    pub seed: u64,
}

pub enum Next {
    Job(Job),
    /// All that is worth searching is being searched. Ask again after a job has come back.
    Wait,
    Done,
}

enum Goal {
    BestPlay(Id),
    Fifths(Fifths),
    Swap2(Swap2),
}

/// Any number of its jobs may be out at once. One at a time, they make the same book on any machine,
/// however often it is saved and taken up again.
pub struct Grower {
    graph: Graph,
    plan: Plan,
    goal: Goal,
    searched: usize,
    jobs_out: usize,
    first_searches_out: usize,
}

impl Grower {
    pub fn new(database: Database, plan: Plan) -> Result<Grower> {
        let (from, mut graph) = (&plan.from, Graph::new(database));
        ensure_growable(from)?;
        let goal = match Stage::of(plan.opening, from) {
            Stage::Levelling => Goal::Swap2(Swap2::new(&mut graph, &plan)),
            Stage::Free => Goal::BestPlay(graph.node(from)),
            Stage::Ruled(rule, _) => Goal::Fifths(Fifths::new(&mut graph, rule, from)?),
        };
        graph.settle()?;
        let starts = match &goal {
            Goal::BestPlay(root) => vec![*root],
            Goal::Fifths(fifths) => fifths.starts.iter().map(|it| it.1).collect(),
            Goal::Swap2(swap2) => swap2.starts().collect(),
        };
        Ok(Grower {
            searched: graph.searched_below(starts),
            graph,
            plan,
            goal,
            jobs_out: 0,
            first_searches_out: 0,
        })
    }

    /// It is a whole book at any time.
    pub fn database(&mut self) -> &mut Database {
        &mut self.graph.database
    }

    /// How many positions have had a search of their own, from the plan's start on.
    pub fn searched(&self) -> usize {
        self.searched
    }

    pub fn next_job(&mut self) -> Result<Next> {
        let promised = self.searched + self.first_searches_out;
        let is_wanted = self.plan.positions.is_none_or(|most| promised < most);
        let Some(task) = is_wanted.then(|| self.next_task()).flatten() else {
            return Ok(match self.jobs_out {
                0 => Next::Done,
                _ => Next::Wait,
            });
        };
        if let Task::Search(search) = &task {
            self.first_searches_out += usize::from(search.is_first);
            self.graph.set_taken(search.id, true);
            self.graph.settle()?;
        }
        self.jobs_out += 1;
        let nodes = self.plan.nodes;
        Ok(Next::Job(Job { task, nodes }))
    }

    pub fn take(&mut self, finished: Finished) -> Result<()> {
        self.jobs_out -= 1;
        match (finished.task, &mut self.goal) {
            (Task::Search(search), _) => {
                self.first_searches_out -= usize::from(search.is_first);
                self.graph.set_taken(search.id, false);
                if let Some(found) = finished.found {
                    self.file(&search, &found, finished.nodes)?;
                    self.searched += usize::from(search.is_first);
                }
            }
            (Task::Scout(_), Goal::Swap2(swap2)) => {
                swap2.take(&mut self.graph, finished.found.unwrap_or_default())?;
            }
            (Task::Scout(_), _) => unreachable!("only swap2 scouts"),
        }
        self.graph.settle()
    }

    fn next_task(&mut self) -> Option<Task> {
        let graph = &self.graph;
        let pick = match &mut self.goal {
            Goal::BestPlay(root) => dropout::either_side(graph, *root)
                .map(|(_, owner)| Pick::below((self.plan.from.clone(), *root), owner)),
            Goal::Fifths(fifths) => fifths.pick(graph),
            Goal::Swap2(swap2) => match swap2.scout(graph, &self.plan) {
                Some(field) => return Some(Task::Scout(field)),
                None => swap2.pick(graph),
            },
        }?;
        let is_ranking = pick.owner.is_none();
        let (position, id) = pick.resolve(graph);
        let is_first = graph.nodes[id].note.is_none();
        let barred = (graph.moves(id)).flat_map(|(edge, _)| graph.points(id, &position, edge));
        Some(Task::Search(Search {
            id,
            lines: match is_ranking {
                true => fifths::moves_missing(graph, id).max(LINES),
                // Asked for one move, the engine takes the centre.
                false if is_first && position.stones().is_empty() => 1,
                false => LINES,
            },
            barred: barred.collect(),
            best_barred: graph.moves(id).map(|(_, value)| value).max(),
            position,
            is_first,
            is_ranking,
        }))
    }

    fn file(&mut self, search: &Search, found: &[(Position, Value)], nodes: u64) -> Result<()> {
        for (rank, (position, value)) in found.iter().enumerate() {
            // Against a four, every other move loses, and there is no use in listing two of them.
            if !value.is_loss() || search.is_ranking || (rank == 0 && search.is_first) {
                let share = nodes / search.lines as u64;
                self.graph.offer(position, value.after_move(), share, &[])?;
            }
        }
        // Only a search proves a loss, and only if each move that it left out is a proven loss too.
        let (position, barred) = (&search.position, &search.barred);
        match found.first().map(|line| line.1).max(search.best_barred) {
            Some(loss) if loss.is_loss() => _ = self.graph.offer(position, loss, nodes, barred)?,
            None => self.graph.set_taken(search.id, true),
            Some(_) => {}
        }
        let node = &self.graph.nodes[search.id];
        let depth = (found.first().map(|line| line.1.depth)).or(node.note.map(|note| note.depth));
        let depth = depth.unwrap_or(1);
        let rest = match found.get(search.lines - 1) {
            Some((_, last)) if search.is_ranking || !last.is_loss() => {
                last.points.clamp(Note::NO_REST + 1, Note::BEST_REST)
            }
            _ => Note::NO_REST,
        };
        let is_deeper = |own: Value| !own.is_proof() && own.depth >= depth + MUCH_DEEPER;
        let note = Note {
            moves: 0,
            rest,
            depth,
            nodes: nodes.saturating_add(node.note.map_or(0, |note| note.nodes)),
            keeps_value: match node.note {
                Some(note) => note.keeps_value,
                None => node.value.is_some_and(is_deeper),
            },
        };
        self.graph.set_note(search.id, note)
    }

    /// The start's value for the side to move, where it is grown for best play.
    pub fn score(&self) -> Option<Score> {
        match self.goal {
            Goal::BestPlay(root) => self.graph.nodes[root].value.map(Value::score),
            _ => None,
        }
    }
}

fn ensure_growable(from: &Position) -> Result<()> {
    super::ensure_storable(from)?;
    let mut game = Position::new(from.rule(), from.size());
    for &(point, _) in from.stones() {
        game.play(point)?;
        ensure!(game.outcome().is_none(), "{point} ends the game");
    }
    ensure!(
        is_in_turn(from),
        "a book starts from moves in turn, black first"
    );
    Ok(())
}
