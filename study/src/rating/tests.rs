use amoba::internal::Rng;
use amoba::opening::{Action, OpeningRule};
use amoba::{Control, Rule, Size, parse_moves};

use super::log::Kind;
use super::puzzles::difficulty;
use super::*;
use crate::puzzles::{Grade, Puzzle, Sitting, Stage, file};
use crate::table::{Engines, Human, Level, Setup, Table};

const HOUR: u64 = 60 * 60 * 1000;
const BLACK_WINS: &str = "a1b1a2b2a3b3a4b4a5";

/// Each side's steps, whoever has them.
fn played(mut table: Table, actions: impl IntoIterator<Item = Action>) -> Table {
    for action in actions {
        match table.is_engines_turn() {
            true => table.play_engine(&[action], None).unwrap(),
            false => table.play(action).unwrap(),
        }
    }
    table
}

fn stones(moves: &str) -> impl Iterator<Item = Action> + use<> {
    parse_moves(moves).unwrap().into_iter().map(Action::Stone)
}

fn rated(id: &str, human: Human, moves: &str) -> Table {
    let setup = Setup {
        human,
        ..Setup::default()
    };
    played(Table::rated(setup, id).unwrap(), stones(moves))
}

fn outcomes(history: &History) -> Vec<Outcome> {
    history.0.iter().map(|step| step.outcome).collect()
}

fn add_result(log: &mut Log, time: u64, level: Level, outcome: Outcome) {
    log.add(Event {
        time,
        id: time.to_string(),
        opponent: level.rating(),
        kind: Kind::Game {
            level,
            side: Human::Black,
            outcome: Some(outcome),
        },
    });
}

#[test]
fn a_rated_game_has_no_help_until_it_is_over() {
    let table = rated("a", Human::Black, "h8a1f3b1o15c2");
    let mut table = Table::parse(table.write().unwrap().as_bytes()).unwrap();
    assert!(!table.can_undo() && !table.may_show_threats());
    assert!(table.undo().is_err() && table.hand_over().is_err());
    assert!(table.for_analysis().is_err());
    let hint = table.think(&mut Engines::new(1), &[], &table.control());
    assert!(hint.is_err());

    table.resign().unwrap();
    assert!(table.for_analysis().is_ok());
    table.undo().unwrap();
    assert_eq!((table.rated_id(), table.can_undo()), (None, true));
}

#[test]
fn only_a_rated_game_against_amoba_counts() {
    let unfit: [fn(&mut Setup); 3] = [
        |it| it.human = Human::Both,
        |it| it.level = Level::Oracle,
        |it| it.size = Size::square(14).unwrap(),
    ];
    for change in unfit {
        let mut setup = Setup::default();
        change(&mut setup);
        assert!(Table::rated(setup, "a").is_err());
        assert!(Log::default().suggested_game(setup).can_be_rated());
    }
    let unrated = played(Table::new(Setup::default()).unwrap(), stones(BLACK_WINS));
    let mut never_begun = rated("a", Human::White, "h8");
    never_begun.resign().unwrap();
    for table in [unrated, never_begun] {
        assert_eq!(Log::default().note_game(&table, 0), None);
    }
}

#[test]
fn a_result_is_that_of_the_colour_held_after_a_swap() {
    let setup = Setup {
        opening: Some(OpeningRule::Swap2),
        ..Setup::default()
    };
    let actions = (stones("a1b1a2").chain([Action::Swap])).chain(stones("b2a3b3a4b4a5"));
    let (table, mut log) = (Table::rated(setup, "a").unwrap(), Log::default());
    log.note_game(&played(table, actions), 0);
    assert_eq!(outcomes(&log.games()), [Outcome::Loss]);
    assert_eq!(log.suggested_game(setup).human, Human::White);
}

#[test]
fn a_game_counts_once_with_its_first_result() {
    let (mut lost, won) = (
        rated("a", Human::Black, "a1b1"),
        rated("a", Human::Black, BLACK_WINS),
    );
    lost.resign().unwrap();
    let (mut log, mut elsewhere) = (Log::default(), Log::default());
    assert!(log.note_game(&lost, 1).is_some());
    assert_eq!(log.note_game(&lost, 2).or(log.note_game(&won, 2)), None);
    log.add(elsewhere.note_game(&won, 3).unwrap());
    assert_eq!(outcomes(&log.games()), [Outcome::Loss]);
    assert!(matches!(log.standing(&lost), Some(Standing::Counted(step)) if step.change < 0));
    assert_eq!(log.standing(&won), Some(Standing::CountedOtherwise));
}

#[test]
fn a_game_that_is_left_for_another_is_lost_until_it_is_finished() {
    let mut log = Log::default();
    log.note_game(&rated("a", Human::Black, "a1"), 1);
    assert_eq!(log.note_game(&rated("a", Human::Black, "a1b1"), 2), None);
    assert_eq!((log.open_game(), log.games().0.len()), (Some("a"), 0));
    log.note_game(&rated("b", Human::White, "a1b1"), 3);
    assert_eq!(outcomes(&log.games()), [Outcome::Loss]);
    log.note_game(&rated("a", Human::Black, BLACK_WINS), 4);
    assert_eq!(outcomes(&log.games()), [Outcome::Win]);
    assert_eq!(log.open_game(), Some("b"));
}

#[test]
fn only_the_first_step_of_another_rated_game_leaves_the_open_one() {
    let (mut log, waiting) = (Log::default(), rated("b", Human::White, "h8"));
    assert_eq!(log.game_left_for(&waiting), None);
    assert!(log.next_game(&waiting, false).1);
    let (open, unrated) = (
        rated("a", Human::Black, "a1"),
        Table::new(Setup::default()).unwrap(),
    );
    log.note_game(&open, 1);
    assert_eq!(log.game_left_for(&waiting), Some("a"));
    assert_eq!(
        log.game_left_for(&open).or(log.game_left_for(&unrated)),
        None
    );
    assert_eq!(log.next_game(&open, false), (open.first_setup(), false));
    assert_eq!(log.next_game(&open, true), (waiting.first_setup(), true));
    assert!(!log.next_game(&unrated, true).1);
    log.note_game(&played(waiting, stones("a1")), 2);
    assert_eq!(log.game_left_for(&open), None);
}

#[test]
fn an_unfinished_game_that_is_deleted_is_lost_for_good() {
    let mut log = Log::default();
    log.note_game(&rated("left", Human::Black, "a1"), 1);
    log.note_game(&rated("won", Human::Black, BLACK_WINS), 2);
    log.note_game(&rated("open", Human::Black, "a1"), 3);
    let before = log.games().0;
    assert!(log.is_lost_with("left", &["open".into()]) && !log.is_lost_with("won", &[]));
    assert!(!log.is_lost_with("left", &["left".into()]));
    assert!(log.give_up("left", 4).is_some());
    assert_eq!(log.games().0, before);
    assert!(log.give_up("open", 5).is_some() && log.open_game().is_none());
    for id in ["left", "won", "open", "never begun"] {
        assert!(!log.is_unfinished(id) && log.give_up(id, 6).is_none());
    }
    log.note_game(&rated("open", Human::Black, BLACK_WINS), 7);
    assert_eq!(
        outcomes(&log.games()),
        [Outcome::Loss, Outcome::Win, Outcome::Loss]
    );
}

#[test]
fn a_copy_that_is_left_behind_goes_on_unrated() {
    let mut copy = rated("a", Human::Black, "a1b1a2b2a3b3a4b4");
    assert!(!copy.fall_behind("b") && copy.fall_behind("a"));
    assert_eq!(
        Log::default().note_game(&played(copy, stones("a5")), 1),
        None
    );
}

/// The log of someone of this strength, who always takes the suggested level.
fn sixty_games(strength: u16, seed: u64) -> Log {
    let (mut log, mut rng) = (Log::default(), Rng::new(seed));
    for time in 0..60 {
        let level = log.suggested_level();
        let lead = f64::from(strength) - f64::from(level.rating());
        let outcome = match rng.unit() < 1.0 / (1.0 + 10f64.powf(-lead / 400.0)) {
            true => Outcome::Win,
            false => Outcome::Loss,
        };
        add_result(&mut log, time, level, outcome);
    }
    log
}

#[test]
fn the_rating_and_the_suggested_level_find_a_players_strength() {
    assert_eq!(Log::default().suggested_level(), Level::Beginner);
    for strength in [800, 1200, 1600] {
        let mut sum = 0;
        for mut log in (0..16).map(|seed| sixty_games(strength, seed)) {
            let (rating, level) = (log.games().rating(), log.suggested_level());
            assert!(rating.distance(level.rating()) <= 75 && !rating.is_provisional());
            sum += rating.value();
            add_result(&mut log, 365 * 24 * HOUR, level, Outcome::Draw);
            assert!(log.games().rating().is_provisional());
        }
        assert!((sum / 16).abs_diff(strength.into()) < 80, "{}", sum / 16);
    }
}

#[test]
fn a_long_run_of_upsets_keeps_the_rating_in_bounds() {
    let mut log = Log::default();
    for time in 0..4000 {
        match time / 50 % 2 {
            0 => add_result(&mut log, time, Level::Master, Outcome::Win),
            _ => add_result(&mut log, time, Level::Beginner, Outcome::Loss),
        }
    }
    let is_sane = |step: &Step| (100..3500).contains(&step.rating.value());
    assert!(log.games().0.iter().all(is_sane));
}

#[test]
fn the_first_format_opens_and_is_written_the_same() {
    let fixture = include_str!("../../tests/fixtures/rating-events-v1.json");
    let mut log = Log::default();
    for stored in serde_json::from_str::<Vec<serde_json::Value>>(fixture).unwrap() {
        let event = Event::parse(stored.to_string().as_bytes()).unwrap();
        assert_eq!(event.write().unwrap().parse().ok(), Some(stored));
        log.add(event);
    }
    // Worked out apart from the crate, with Glicko-2's formulas at a fixed volatility.
    let values = |history: History| Vec::from_iter(history.0.iter().map(|it| it.rating.value()));
    assert_eq!(values(log.games()), [836, 718, 736]);
    assert_eq!(values(log.puzzles()), [842, 579]);

    let absurd = r#"{"version":1,"time":0,"id":"a","opponent":60000,"kind":"game","level":"club","side":"black"}"#;
    assert!(Event::parse(absurd.replace("60000", "600").as_bytes()).is_ok());
    assert!(Event::parse(absurd.as_bytes()).is_err());
}

/// A user at the site's puzzles.
struct Solver {
    sitting: Sitting,
    log: Log,
    now: u64,
}

impl Solver {
    fn new() -> Solver {
        let puzzles = [file::starters().unwrap(), file::built_in().unwrap()].concat();
        Solver {
            sitting: Sitting::new(puzzles).unwrap(),
            log: Log::default(),
            now: HOUR,
        }
    }

    fn does(&mut self, step: impl FnOnce(&mut Sitting, u64)) {
        self.now += 1000;
        step(&mut self.sitting, self.now / 1000);
        self.log.note_puzzle(&mut self.sitting, self.now);
    }

    fn plays(&mut self, point: amoba::Point) {
        self.does(|sitting, now| sitting.play(point, now).unwrap());
        if let Some(question) = self.sitting.attempt.question() {
            let answer = question.answer(&Control::default()).unwrap();
            self.does(|sitting, _| sitting.answer(Some(answer)).unwrap());
        }
    }

    fn solves(&mut self) {
        while *self.sitting.attempt.stage() != Stage::Solved {
            self.plays(self.sitting.attempt.solution()[0]);
        }
    }

    fn errs(&mut self) {
        self.plays("a1".parse().unwrap());
        self.does(|sitting, _| sitting.undo());
    }

    fn next(&mut self) -> Puzzle {
        self.log.open_next_puzzle(&mut self.sitting, self.now);
        self.sitting.puzzle().clone()
    }
}

#[test]
fn only_a_first_try_with_no_slip_and_no_help_wins_a_puzzle() {
    let slips: [fn(&mut Solver); 4] = [
        Solver::errs,
        |user| user.does(|sitting, now| sitting.hint(now)),
        |user| user.does(|sitting, now| _ = sitting.for_analysis(now)),
        |user| user.does(|sitting, now| sitting.reveal(now).unwrap()),
    ];
    let mut user = Solver::new();
    for (index, slip) in slips.into_iter().enumerate() {
        user.sitting.open(index);
        slip(&mut user);
        user.sitting.undo();
        user.solves();
        user.now += HOUR;
        user.sitting.open(index);
        user.solves();
        assert_eq!(outcomes(&user.log.puzzles())[index..], [Outcome::Loss]);
    }
    user.next();
    user.solves();
    user.does(|sitting, now| _ = sitting.for_analysis(now));
    assert_eq!(outcomes(&user.log.puzzles())[4..], [Outcome::Win]);
    assert_eq!(user.log.missed(user.now), (Vec::new(), 0));
}

#[test]
fn a_puzzle_counts_neither_if_solved_before_nor_on_a_second_device() {
    let (mut old_hand, mut here, mut there) = (Solver::new(), Solver::new(), Solver::new());
    let puzzle = old_hand.sitting.puzzle().clone();
    old_hand.sitting.progress.add(&puzzle);
    old_hand.sitting.open(0);
    old_hand.solves();
    assert_eq!(old_hand.log.puzzles(), History::default());

    here.errs();
    there.now += HOUR;
    there.solves();
    there.log.0.extend(here.log.0);
    assert_eq!(outcomes(&there.log.puzzles()), [Outcome::Loss]);
}

#[test]
fn a_missed_puzzle_comes_back_after_an_hour_until_it_is_solved() {
    let mut user = Solver::new();
    let missed = user.sitting.puzzle().clone();
    for _ in 0..2 {
        user.errs();
        user.solves();
        user.sitting.open(0);
        user.solves();
        assert_eq!(user.log.missed(user.now), (Vec::new(), 1));
        assert_ne!(user.next(), missed);
        user.now += HOUR;
        assert_eq!(user.next(), missed);
    }
    user.solves();
    assert_eq!(user.log.missed(user.now + HOUR), (Vec::new(), 0));
}

#[test]
fn the_next_puzzle_follows_the_rating_and_skipping_moves_on() {
    let mut user = Solver::new();
    let skipped: Vec<_> = (0..5).map(|_| user.next()).collect();
    assert!((1..5).all(|index| !skipped[..index].contains(&skipped[index])));
    assert!(skipped.iter().all(|puzzle| puzzle.length() == 1));
    assert_eq!(user.log.puzzles(), History::default());
    for _ in 0..8 {
        user.solves();
        let puzzle = user.next();
        assert_eq!(puzzle.rule(), Rule::Freestyle);
        assert!(user.log.puzzles().rating().distance(difficulty(&puzzle)) <= 125);
    }
    let peak = user.sitting.puzzle().clone();
    assert!(peak.grade() >= Grade::Medium);
    for _ in 0..6 {
        user.errs();
        user.next();
    }
    assert!(user.sitting.puzzle().length() < peak.length());
}
