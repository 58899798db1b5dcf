use amoba::{Color, Engine, Position};
use amoba_study::Effort;

use super::Study;
use crate::files::Collection;

fn open(text: &str) -> Study {
    let games = Collection::parse(text.as_bytes(), "", None).unwrap();
    Study::from_sgf(&games.sgf(0).unwrap(), "freestyle").unwrap()
}

/// Whatever order the stones came in.
fn looks(position: &Position) -> (Vec<Option<Color>>, Color, String) {
    let cells = position.size().points().map(|at| position.color_at(at));
    let board = format!("{} {}", position.rule(), position.size());
    (cells.collect(), position.to_move(), board)
}

const RECORDS: [&str; 6] = [
    "h8 i9 j10",
    "(;SZ[12:9]RU[8];B[aa];W[li])",
    "(;SZ[15]RU[renju]AB[hh][ii]AW[aa]PL[W];W[bb];B[cc])",
    "(;SZ[15];B[hh];W[];B[ii];W[aa])",
    "(;SZ[15];B[hh];W[ii];AE[hh]AW[cc]PL[W];W[aa];B[dd])",
    "(;SZ[20]PL[W])",
];

#[test]
fn a_link_and_a_saved_analysis_carry_every_position() {
    for text in RECORDS {
        let mut study = open(text);
        for ply in 0..=study.board.game.last_ply() {
            study.go_to(ply);
            let linked = Study::from_link(&format!("#{}", study.link())).unwrap();
            let saved = Study::parse(&study.sgf(), &study.state().unwrap()).unwrap();
            for copy in [linked, saved] {
                let [copy, own] = [&copy, &study].map(|it| looks(it.board.game.position()));
                assert_eq!(copy, own, "{text} at {ply}");
            }
        }
    }
}

#[test]
fn a_bad_link_names_its_fault() {
    for (query, cause) in [
        ("moves=h8h8", "move 2"),
        ("rule=chess&moves=", "unknown rule"),
        ("size=25&moves=", "22"),
        ("black=h8&turn=red", "black or white"),
        ("utm=1", "does not carry its moves"),
    ] {
        let error = format!(
            "{:#}",
            Study::from_link(&format!("#{query}")).err().unwrap().0
        );
        assert!(error.contains(cause), "{query}: {error}");
    }
}

#[test]
fn a_review_outlasts_edits_until_its_line_is_deleted() {
    let mut study = open("h8 i9 j10");
    study.start_review().unwrap();
    study.play("a1").unwrap();
    study.go_to(1);
    study.play("b2").unwrap();
    study.promote();

    let mut study = Study::parse(&study.sgf(), &study.state().unwrap()).unwrap();
    let route = study
        .board
        .game
        .route_of(study.board.review.as_ref().unwrap().game());
    assert_eq!(route, Some(vec![0, 1, 0]));
    study.go_to_reviewed(3).unwrap();
    assert!(study.link().ends_with("moves=h8i9j10"));
    study.delete().unwrap();
    assert!(study.board.review.is_none());
}

#[test]
fn an_analysis_of_the_same_game_takes_over_its_review() {
    let mut reviewed = open("h8 i9 j10");
    reviewed.start_review().unwrap();
    let review = reviewed.board.review.as_mut().unwrap();
    for judgement in review.analysis(Engine::new(), Effort::Nodes(100)) {
        review.add(judgement.unwrap());
    }
    assert!(review.carried_to(&open("h8 i9 j11").board.game).is_none());

    let mut stored = Study::parse(&reviewed.sgf(), &open("h8").state().unwrap()).unwrap();
    for other in [reviewed, open("h8 i9 j10")] {
        stored.catch_up(&other).unwrap();
        let review = stored.board.review.as_ref().unwrap();
        assert!(review.is_of(&stored.board.game) && review.moves_left() == 0);
    }
}
