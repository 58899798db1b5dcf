//! The one way to ask for a move.

use anyhow::Result;

use super::variety::VariedSearch;
use super::{Level, Page};
use crate::database::{Analysis, Verdict};
use crate::{Control, Engine, Limits, Point, Position, Report};

/// How to play: how well, and how predictably. The default always plays the best move.
///
/// ```
/// use amoba::{Control, Engine, Level, Limits, Player, Position, Rule, Size};
///
/// let position = Position::parse(Rule::Freestyle, Size::default(), "f8 e8 g8 c3 h8 m3 i8")?;
/// let mut beginner = Player::default();
/// beginner.level = Level::new(0);
/// let (limits, control) = (Limits::default(), Control::default());
/// let report = beginner.choose(&mut Engine::new(), &position, &limits, &control, |_| {})?;
/// assert_eq!(report.best_move().to_string(), "j8");
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Player {
    /// How well to play.
    pub level: Level,
    /// How long full-strength play varies its opening. A lower level varies by what it overlooks.
    pub variety: Variety,
    /// Decides all that is left to chance. One seed serves a whole game.
    pub seed: u64,
    /// Whether the seed alone picks among varied moves. They then come from a short search on one
    /// thread, which neither the engine's past nor a clock of ordinary length can sway.
    pub repeatable: bool,
}

/// For how long a [`Player`] picks any of the near-equal moves, so that nobody can replay one win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variety {
    /// Never.
    #[default]
    Off,
    /// For its first reply. Engine matches start from longer openings, so it costs nothing there.
    FirstMove,
    /// For the first several moves, as suits a game against a person.
    Opening,
}

/// Where a move came from.
pub(crate) enum Choice {
    Book(Point, Verdict),
    /// The move need not be the search's own: one on file may hold out for longer.
    Search(Point, Analysis),
}

impl Player {
    /// Chooses the move to play, which is the report's [`best_move`](Report::best_move).
    ///
    /// Limits, reports and errors are those of [`Engine::search`], which is the one to call for
    /// analysis. The score is what this player believes, but a win or loss is still a proven one.
    pub fn choose(
        &self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        on_report: impl FnMut(&Report),
    ) -> Result<Report> {
        if self.level != Level::FULL {
            return (self.level).search(engine, position, limits, control, self.seed, on_report);
        }
        if self.variety == Variety::Off {
            return engine.search(position, limits, control, on_report);
        }
        let varied = VariedSearch {
            seed: self.seed,
            repeatable: self.repeatable,
            against_human: self.variety == Variety::Opening,
        };
        varied.search(engine, position, limits, control, on_report)
    }

    /// As [`Player::choose`], but the book's move comes first, and its bad moves are not searched.
    /// `on_report` gets what to show, and what to file.
    pub(crate) fn choose_with(
        &self,
        page: Option<Page>,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report, &Analysis),
    ) -> Result<Choice> {
        let mut is_whole = limits.barred.is_empty();
        // No file may make an announced win longer.
        let page = page.filter(|_| self.level == Level::FULL && !engine.is_winning(position));
        let (mut limits, mut known_losses) = (limits.clone(), Vec::new());
        if let Some(page) = &page {
            if let Some((point, verdict)) = page.best_move() {
                return Ok(Choice::Book(point, verdict));
            }
            is_whole &= page.blocked().next().is_none();
            known_losses.extend(page.losses());
            (limits.barred).extend(page.blocked().chain(page.losses().map(|loss| loss.0)));
        }
        let complete = |report: &Report| {
            page.iter()
                .fold(report.clone(), |it, page| page.complete(it))
        };
        let threads = engine.threads();
        let analysis = |report| Analysis {
            report,
            threads,
            is_whole,
            known_losses: known_losses.clone(),
        };
        let show = |report: &Report| on_report(&complete(report), &analysis(report.clone()));
        let report = self.choose(engine, position, &limits, control, show)?;
        let best = complete(&report).best_move();
        Ok(Choice::Search(best, analysis(report)))
    }
}
