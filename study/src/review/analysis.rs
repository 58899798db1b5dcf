//! Judges each move of a game against the best of the others.
//!
//! It goes from the last move to the first, so that the worth of each move played is known from
//! what followed it. That carries a win far up the game, and leaves the search for the rivals.
//! Most effort goes to where that ends: the last move at which the loser had something better.

use amoba::solve::Verdict;
use amoba::{Color, Engine, Point, Position, Score};
use anyhow::Result;

use super::reason::{QUICK_PLIES, makes_four, neglect, quick_win};
use super::turning::{ALIVE, NEAR_EVEN, STILL_IN_IT};
use crate::{Effort, Line, Turn};

/// A move that is proved to lose is a fault if it gives away this much winning chance.
pub const LEAST_COST: f64 = 0.25;
/// The same for any other move. Its cost may be the gap between two estimates, and so less sure.
const LEAST_ESTIMATED_COST: f64 = 0.35;
/// The same for a loss in two moves, which deserves a word in a poor game too.
const LEAST_BLUNDER_COST: f64 = 0.1;
/// A fault must show again when the move and its rival each get these multiples of the effort.
const CLOSER_LOOKS: [f64; 2] = [3.0, 8.0];
/// In search of the turning point, a rival gets each multiple of the effort as long as it is so much
/// better, or keeps so much chance: a defence that a short search misses often hides behind such a one.
const DEEPER_LOOKS: [(f64, f64, f64); 3] = [(3.0, 0.03, 0.1), (8.0, 0.1, 0.15), (20.0, 0.15, 1.0)];
/// What the turning point has to cost after those.
const LEAST_TURNING_COST: f64 = 0.2;
/// So much of that must show without hindsight, since none tells against the rival.
const LEAST_LEAD: f64 = 0.15;
/// A move that passes over a proved win gets this multiple of the effort to show that it wins too.
const LAST_LOOK: f64 = 20.0;
/// In multiples of the effort, what those looks may take in one game.
const DEEPER_BUDGET: f64 = 200.0;

/// Scores are for the side that made the move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub played: Score,
    /// The best other move. It is not looked for when the move played is known to win.
    pub rival: Option<Line>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// By a proof that the move loses, or by the search's estimate.
    Mistake,
    /// By two proofs: that the rival wins, and that this reply to the move played ends the win.
    /// There is no reply if the move ends the game, or if it is only known to pass over a quick win.
    MissedWin { reply: Option<Point> },
}

impl Judgement {
    pub fn best(&self) -> Score {
        let rival = self.rival.as_ref();
        rival.map_or(self.played, |rival| rival.score.max(self.played))
    }

    /// The winning chance that the move gave away, from 0 to 1.
    pub fn cost(&self) -> f64 {
        self.best().win_rate() - self.played.win_rate()
    }
}

/// Gives the judgements one at a time, the last move's first.
pub struct Analysis {
    /// The moves still to judge.
    turns: Vec<Turn>,
    /// The position before the move that was last judged, and the best that its mover had.
    later: Option<(Position, Score)>,
    /// The side that stands lost at the end, for as long as it has had no even game since.
    loser: Option<Color>,
    deeper_budget: f64,
    engine: Engine,
    effort: Effort,
}

impl Iterator for Analysis {
    type Item = Result<Judgement>;

    fn next(&mut self) -> Option<Result<Judgement>> {
        let turn = self.turns.pop()?;
        let judgement = self.judge(&turn);
        self.later = (judgement.as_ref().ok()).map(|judged| (turn.before, judged.best()));
        Some(judgement)
    }
}

impl Analysis {
    pub fn new(turns: Vec<Turn>, engine: Engine, effort: Effort) -> Analysis {
        Analysis {
            turns,
            later: None,
            loser: None,
            deeper_budget: DEEPER_BUDGET,
            engine,
            effort,
        }
    }

    /// Whether a move that is still to be judged may be the one that lost the game.
    pub(crate) fn seeks_turning_point(&self) -> bool {
        (self.turns.iter()).any(|turn| Some(turn.before.to_move()) == self.loser)
    }

    fn judge(&mut self, turn: &Turn) -> Result<Judgement> {
        let ending = final_score(turn.before.to_move(), &turn.after);
        let played = match (ending, &self.later) {
            (Some(score), _) => score,
            (None, Some((position, best))) if *position == turn.after => best.one_move_earlier(),
            (None, _) => self.answer(turn, self.effort)?.0,
        };
        let side = turn.before.to_move();
        if self.later.is_none() && (played.win_rate() - 0.5).abs() > 0.5 - ALIVE {
            self.loser = Some(if played < Score::Eval(0) { side } else { !side });
        }
        let judgement = self.compare(turn, played, self.effort)?;
        let is_loser = self.loser == Some(side);
        let judgement = match self.missed_quick_win(turn, &judgement)? {
            Some(judgement) => judgement,
            None if is_loser && !is_win(judgement.best()) => self.look_deeper(turn, judgement)?,
            None => self.look_closer(turn, judgement)?,
        };
        self.loser
            .take_if(|_| is_loser && judgement.best().win_rate() >= NEAR_EVEN);
        self.name_neglect(turn, judgement)
    }

    /// The verdict on a move that passes over a win in up to three moves, whatever that costs.
    fn missed_quick_win(&mut self, turn: &Turn, first: &Judgement) -> Result<Option<Judgement>> {
        // A forcing move on the way, or a win that can wait a move, is no oversight.
        let is_as_good = |played: Score| {
            played >= Score::Win(QUICK_PLIES + 2) || (is_win(played) && makes_four(turn))
        };
        if is_as_good(first.played) {
            return Ok(None);
        }
        let searched = (first.rival.clone()).filter(|it| it.score >= Score::Win(QUICK_PLIES));
        let Some(win) = quick_win(&turn.before).or(searched) else {
            return Ok(None);
        };
        let (mut played, mut reply) = (first.played, None);
        if Some(win.moves[0]) == turn.point {
            played = win.score;
        } else if turn.after.outcome().is_none() {
            let effort = self.effort.scaled(CLOSER_LOOKS[0]);
            let (afresh, answer) = self.answer(turn, effort)?;
            played = surer(played, afresh);
            let is_gone = match played {
                Score::Eval(_) => ends_win(turn, answer, effort)?,
                proved => !is_win(proved),
            };
            reply = is_gone.then_some(answer);
        }
        let is_missed = !is_as_good(played);
        Ok(Some(Judgement {
            played,
            rival: is_missed.then_some(win),
            fault: is_missed.then_some(Fault::MissedWin { reply }),
        }))
    }

    /// For the loser's moves. A rival that seems to hold is searched on, until it is seen to lose too.
    fn look_deeper(&mut self, turn: &Turn, mut judgement: Judgement) -> Result<Judgement> {
        let mut effort = self.effort;
        for (factor, least_cost, least_chance) in DEEPER_LOOKS {
            let chance = (judgement.rival.as_ref()).map_or(0.0, |it| it.score.win_rate());
            // A long slide must leave half of the budget for what led to it.
            let may_hide_defence = chance >= least_chance
                && judgement.played.win_rate() < STILL_IN_IT
                && self.deeper_budget >= DEEPER_BUDGET / 2.0;
            if judgement.cost() < least_cost && !may_hide_defence {
                return Ok(judgement);
            }
            if is_win(judgement.best()) || self.deeper_budget < factor {
                return self.look_closer(turn, judgement);
            }
            self.deeper_budget -= factor;
            effort = self.effort.scaled(factor);
            judgement = self.compare(turn, judgement.played, effort)?;
        }
        if is_win(judgement.best()) {
            return self.look_closer(turn, judgement);
        }
        let mut afresh = judgement.played;
        if matches!(afresh, Score::Eval(_)) && turn.after.outcome().is_none() {
            afresh = self.answer(turn, effort)?.0;
        }
        let leads = |it: &Judgement| {
            !matches!(afresh, Score::Eval(_))
                || it.best().win_rate() - afresh.win_rate() >= LEAST_LEAD
        };
        if is_win(afresh) || !leads(&judgement) {
            return Ok(judgement);
        }
        judgement.played = judgement.played.min(afresh);
        let is_fault = |it: &Judgement| {
            leads(it) && (it.cost() >= LEAST_TURNING_COST || is_costly(it.played, it.best()))
        };
        // The rival was picked for its high score, so it is searched again from a move further on.
        if is_fault(&judgement)
            && let Some(rival) = &mut judgement.rival
        {
            let (point, effort) = (rival.moves[0], self.effort.scaled(CLOSER_LOOKS[1]));
            match self.score_after(&turn.before, point, effort)? {
                // That refutes one rival, and the engine now knows to look for another.
                Some(Score::Win(_)) => {
                    let again = self.compare(turn, judgement.played, self.effort)?;
                    return match again.rival.as_ref().is_some_and(|it| it.moves[0] != point) {
                        true => self.look_deeper(turn, again),
                        false => Ok(again),
                    };
                }
                Some(score) => rival.score = rival.score.min(score.one_move_earlier()),
                None => {}
            }
        }
        judgement.fault = is_fault(&judgement).then_some(Fault::Mistake);
        Ok(judgement)
    }

    /// A four or an open three that is left standing is a fault, even if blocking it loses too.
    fn name_neglect(&mut self, turn: &Turn, mut judgement: Judgement) -> Result<Judgement> {
        let Some(neglect) = neglect(turn).filter(|_| judgement.fault.is_none()) else {
            return Ok(judgement);
        };
        if let Score::Loss(_) = judgement.best() {
            let score = self.score_after(&turn.before, neglect.block, self.effort)?;
            let score = score.map_or(Score::Eval(0), Score::one_move_earlier);
            judgement.rival = Some(Line {
                // All moves are proved to lose, whatever a short search makes of this one.
                score: score.min(judgement.best()),
                moves: vec![neglect.block],
            });
        }
        judgement.fault = Some(Fault::Mistake);
        Ok(judgement)
    }

    /// Any other fault has to show again in longer searches.
    fn look_closer(&mut self, turn: &Turn, mut judgement: Judgement) -> Result<Judgement> {
        let (played, ending) = (judgement.played, turn.after.outcome());
        let (mut effort, mut reply) = (self.effort, None);
        for factor in CLOSER_LOOKS {
            if !is_costly(judgement.played, judgement.best()) {
                return Ok(judgement);
            }
            effort = self.effort.scaled(factor);
            let mut afresh = played;
            if ending.is_none() {
                let (score, answer) = self.answer(turn, effort)?;
                (afresh, reply) = (score, Some(answer));
            }
            judgement.played = surer(judgement.played, afresh);
            if !is_win(judgement.best()) {
                judgement = self.compare(turn, judgement.played, effort)?;
            }
            // No hindsight tells against the rival, so it must beat the move played without any.
            if !is_costly(afresh, judgement.best()) {
                return Ok(judgement);
            }
        }
        if is_costly(judgement.played, judgement.best())
            && self.holds_a_move_on(turn, &judgement, reply, effort)?
        {
            judgement.fault = Some(match is_missed_win(turn, &judgement, reply, effort)? {
                true => Fault::MissedWin { reply },
                false => Fault::Mistake,
            });
        }
        Ok(judgement)
    }

    /// Whether a fault still shows when each estimate is searched from one move further on.
    ///
    /// The rival was picked for its high score, and the reply for its low one, so the gap tends to be too wide.
    fn holds_a_move_on(
        &mut self,
        turn: &Turn,
        judgement: &Judgement,
        reply: Option<Point>,
        effort: Effort,
    ) -> Result<bool> {
        let (mut played, mut best) = (judgement.played, judgement.best());
        if let (Score::Eval(_), Some(rival)) = (best, &judgement.rival)
            && let Some(score) = self.score_after(&turn.before, rival.moves[0], effort)?
        {
            best = best.min(score.one_move_earlier());
        }
        let effort = if is_win(best) {
            self.effort.scaled(LAST_LOOK)
        } else {
            effort
        };
        if let (Score::Eval(_), Some(reply)) = (played, reply)
            && let Some(score) = self.score_after(&turn.after, reply, effort)?
        {
            played = played.max(score);
        }
        Ok(is_costly(played, best))
    }

    /// What the move played is worth by a search of its own, and the best reply to it.
    fn answer(&mut self, turn: &Turn, effort: Effort) -> Result<(Score, Point)> {
        let line = self.best_line(&turn.after, effort)?;
        Ok((line.score.one_move_earlier(), line.moves[0]))
    }

    /// For the side to move after `point`, unless that ends the game.
    fn score_after(
        &mut self,
        at: &Position,
        point: Point,
        effort: Effort,
    ) -> Result<Option<Score>> {
        let next = at.after(&[point])?;
        let line = (next.outcome().is_none()).then(|| self.best_line(&next, effort));
        Ok(line.transpose()?.map(|line| line.score))
    }

    /// Finds the rival of a move that is worth `played`.
    fn compare(&mut self, turn: &Turn, mut played: Score, effort: Effort) -> Result<Judgement> {
        let mut rival = None;
        if !is_win(played) {
            match solve(&turn.before, effort) {
                Some(win) if Some(win.moves[0]) == turn.point => played = win.score,
                Some(win) => rival = Some(win),
                None => rival = Some(effort.search(&mut self.engine, &turn.before, turn.point)?),
            }
        }
        Ok(Judgement {
            played,
            // With no other legal move, the search gives the barred one.
            rival: rival.filter(|rival| Some(rival.moves[0]) != turn.point),
            fault: None,
        })
    }

    fn best_line(&mut self, position: &Position, effort: Effort) -> Result<Line> {
        solve(position, effort).map_or_else(|| effort.search(&mut self.engine, position, None), Ok)
    }
}

pub(super) fn is_costly(played: Score, best: Score) -> bool {
    let least = match played {
        Score::Loss(..=4) => LEAST_BLUNDER_COST,
        Score::Loss(_) => LEAST_COST,
        _ => LEAST_ESTIMATED_COST,
    };
    best.win_rate() - played.win_rate() >= least
}

/// Whether it is proved both that there was a win and that it is gone. Failing to prove the move
/// played a win is not enough.
fn is_missed_win(
    turn: &Turn,
    judgement: &Judgement,
    reply: Option<Point>,
    effort: Effort,
) -> Result<bool> {
    let (Score::Eval(_), Some(reply)) = (judgement.played, reply) else {
        return Ok(is_win(judgement.best()));
    };
    Ok(is_win(judgement.best())
        && solve(&turn.before, effort).is_some()
        && ends_win(turn, reply, effort)?)
}

/// Whether it is proved that `reply` leaves no win by threes and fours.
fn ends_win(turn: &Turn, reply: Point, effort: Effort) -> Result<bool> {
    let answered = turn.after.after(&[reply])?;
    Ok(answered.outcome().is_some() || effort.solve(&answered) == Verdict::NoWin)
}

/// Of two scores for one move, a proof before an estimate. Of two estimates, the player gets the kinder.
fn surer(one: Score, other: Score) -> Score {
    match (one, other) {
        (Score::Loss(_), _) | (_, Score::Loss(_)) => one.min(other),
        _ => one.max(other),
    }
}

fn solve(position: &Position, effort: Effort) -> Option<Line> {
    match effort.for_solver().solve(position) {
        Verdict::Win { line, .. } => Some(Line {
            // Other branches may be longer. The review never shows this distance.
            score: Score::Win(line.len() as u32),
            moves: line,
        }),
        _ => None,
    }
}

fn is_win(score: Score) -> bool {
    matches!(score, Score::Win(_))
}

/// The score of a move that has ended the game.
pub(crate) fn final_score(mover: Color, after: &Position) -> Option<Score> {
    Some(match after.outcome()?.winner() {
        None => Score::Eval(0),
        Some(winner) if winner == mover => Score::Win(1),
        Some(_) => Score::Loss(1),
    })
}
