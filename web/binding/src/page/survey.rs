//! The reviews of many games, summed up.

use amoba::{Color, Point};
use amoba_study::notation::percent;
use amoba_study::puzzles::Sitting;
use amoba_study::review::{Digest, Label, Mistake, Review, Slip, Tally};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Study, Trainer};
use crate::Fallible;
use crate::wire::{Judgement, Reviewed, open_sgf};

// Tsify cannot declare a variant that has no tag.
#[wasm_bindgen(typescript_custom_section)]
const MISTAKE: &str =
    r#"export type Mistake = "missed-win" | "missed-quick-win" | "estimate" | Cause;"#;

/// Those whose moves count in a game.
#[derive(Deserialize, Tsify)]
pub struct Sides(Vec<Color>);

#[derive(Serialize, Tsify)]
pub struct TallyView {
    opening: String,
    side: Color,
    #[serde(flatten)]
    tally: Tally,
    accuracy: String,
}

impl TallyView {
    fn new(opening: &str, side: Color, tally: Tally) -> TallyView {
        TallyView {
            opening: opening.into(),
            side,
            tally,
            accuracy: tally.accuracy().map_or("–".into(), percent),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct SlipView {
    side: Color,
    /// `None` for a pass.
    at: Option<Point>,
    turning: Option<Label>,
    #[serde(flatten)]
    slip: Slip,
}

#[derive(Serialize, Tsify)]
pub struct BriefView {
    tallies: Vec<TallyView>,
    /// In the order of play.
    slips: Vec<SlipView>,
}

#[derive(Serialize, Tsify)]
pub struct DigestView {
    colors: Vec<TallyView>,
    openings: Vec<TallyView>,
    mistakes: Vec<(Mistake, usize)>,
    puzzles: usize,
}

#[derive(Default)]
#[wasm_bindgen]
pub struct Survey(Digest);

#[wasm_bindgen]
impl Survey {
    pub fn empty() -> Survey {
        Survey::default()
    }

    /// Counts a game by the text that its job has found.
    pub fn add(&mut self, reviewed: &str, sides: Ts<Sides>) -> Fallible<Ts<BriefView>> {
        let brief = Reviewed::parse(reviewed)?.brief;
        let sides = sides.to_rust()?.0;
        self.0.add(&brief, &sides);
        let (mut tallies, mut slips) = (Vec::new(), Vec::new());
        for side in sides {
            let part = brief.part(side);
            tallies.push(TallyView::new(&brief.opening, side, part.tally));
            slips.extend(part.slips.iter().cloned().map(|slip| SlipView {
                side,
                at: slip.played.parse().ok(),
                turning: slip.turning(),
                slip,
            }));
        }
        slips.sort_by_key(|it| it.slip.ply);
        Ok(BriefView { tallies, slips }.into_ts()?)
    }

    pub fn view(&self) -> Fallible<Ts<DigestView>> {
        let colors = self.0.colors().into_iter();
        let openings = self.0.distinct_openings().into_iter();
        let view = DigestView {
            colors: colors.map(|it| TallyView::new("", it.0, it.1)).collect(),
            openings: (openings.map(|it| TallyView::new(it.0, it.1, it.2))).collect(),
            mistakes: self.0.mistakes(),
            puzzles: self.0.puzzles().len(),
        };
        Ok(view.into_ts()?)
    }

    /// With the puzzles that the mistakes have made so far.
    pub fn trainer(&self) -> Fallible<Trainer> {
        Ok(Trainer(Sitting::new(self.0.puzzles().to_vec())?))
    }

    /// One of the games for the analysis board, with its review.
    pub fn study(sgf: &str, rule: &str, reviewed: &str) -> Fallible<Study> {
        let game = open_sgf(sgf, rule.parse()?)?;
        let stored = Reviewed::parse(reviewed)?.judgements;
        let judgements = stored
            .iter()
            .map(Judgement::build)
            .collect::<Result<_, _>>()?;
        let review = Review::new(&game, None)?.with(judgements)?;
        Ok(Study::reviewed_as(game, Some(review)))
    }
}

#[test]
fn the_page_is_told_every_kind_of_mistake() {
    use amoba_study::review::Mistake::*;

    // With a new kind, this no longer compiles.
    let declared = |kind| match kind {
        MissedWin | MissedQuickWin | Estimate => serde_json::to_string(&kind).unwrap(),
        Proved(_) => unreachable!("Tsify declares these"),
    };
    let kinds = [MissedWin, MissedQuickWin, Estimate]
        .map(declared)
        .join(" | ");
    assert!(include_str!("survey.rs").contains(&format!("= {kinds} | Cause;")));
}
