//! The game, played on a simulated terminal.

use std::fs;

use amoba::{Rule, Size};
use amoba_study::notation::pos_string;
use ratatui::layout::Position;
use ratatui::style::Color;
use tempfile::TempDir;

use super::*;
use crate::ui::Input;
use crate::ui::testing::User;

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, contents: &str) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    fn open(&self, flags: &[&str]) -> Result<PlayScreen> {
        let cli: crate::Cli = clap::Parser::parse_from([&["amoba"], flags].concat());
        open(&cli.play, Store::at(self.0.path()), 0, || Ok(()))
    }

    fn screen(&self, flags: &[&str]) -> PlayScreen {
        self.open(flags).unwrap()
    }

    fn start(&self, flags: &[&str]) -> User {
        let mut user = User::new(self.screen(flags));
        user.waits();
        user
    }

    fn saved(&self) -> Table {
        autosave::load(&Store::at(self.0.path())).unwrap().unwrap()
    }

    fn moves(&self) -> String {
        pos_string(&self.saved().game().moves())
    }

    fn previous_moves(&self) -> String {
        let games = amoba_records::read(self.path("previous.sgf").as_ref()).unwrap();
        amoba_records::pos::write(&games[0].points().unwrap())
    }
}

const ANNOTATED: &str = "(;GM[4]SZ[15]RU[renju]PB[Sötét]PW[Világos]DT[2026-05-01]EV[Cup]XX[kept]\
    ;B[hh]LB[cc:B]C[1\n2\n3\n4\n5\n6\n7\n8\nthe last word];W[hi]\
    (;B[ji]C[main line];W[ii])(;B[jj]C[avoid this];W[ig]))";
const TWO_PLAYERS: [&str; 2] = ["--side", "both"];

#[test]
fn a_won_game_looks_like_this() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8 h9 i9 g7 j10 j9 k11 a1 l12");
    let expected = include_str!("../../tests/fixtures/won-game.txt");
    assert_eq!(
        user.screen(),
        expected.replace("\r\n", "\n"),
        "\n{}",
        user.screen()
    );
}

#[test]
fn moves_come_by_mouse_by_arrows_and_by_name() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    let Position { x, y } = user.find("[.]").unwrap();
    user.press(Input::Click(Position::new(x + 1 - 14, y + 7)));
    user.press(Input::Click(Position::new(79, 0)));
    user.press(Input::Left).press(Input::Up).types(" ");
    user.types("O16")
        .press(Input::Backspace)
        .sees("Move: O1_")
        .types("5\n");
    user.press(Input::Hover(Position::new(x + 1, y)))
        .types("\n");
    assert_eq!(home.moves(), "a1a2o15h8");
}

#[test]
fn a_bad_move_is_explained_and_changes_nothing() {
    let home = Home::new();
    let mut user = home.start(&["--side", "both", "--rule", "renju"]);
    user.plays("h8 h9 i7 i9 h10 i6 i11 i12")
        .sees("9 . . . . . . ! O O");
    user.plays("g9").sees("g9 is forbidden");
    user.plays("h8").sees("h8 is occupied");
    user.plays("h16").sees("h16 is off the 15x15 board");
    user.plays("h").sees("\"h\" is not a point");
    assert_eq!(home.moves(), "h8h9i7i9h10i6i11i12");
}

#[test]
fn undo_takes_back_the_reply_too_and_redo_restores_it() {
    let home = Home::new();
    let mut user = home.start(&[]);
    user.plays("h8").sees("Amoba played");
    let both = home.moves();
    user.types("u").waits();
    assert_eq!(home.moves(), "");
    user.types("u").sees("nothing to undo").types("r").waits();
    assert_eq!(home.moves(), both);
    user.types("r").sees("nothing to redo");
}

#[test]
fn two_players_undo_one_move() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8 i9 j10").clicks("Undo").sees("Black to move");
    assert_eq!(home.moves(), "h8i9");
}

#[test]
fn the_screen_answers_while_amoba_thinks() {
    let home = Home::new();
    let mut user = home.start(&["--level", "master"]);
    user.types("h8\n").sees("Amoba is thinking");
    user.types("a1\n").sees("too early");
    user.types("u").waits().sees("Your move");
    assert_eq!(home.moves(), "");
}

#[test]
fn amoba_opens_for_a_player_of_white() {
    let home = Home::new();
    let mut user = home.start(&["--side", "white"]);
    user.sees("(X)").types("u").sees("nothing to undo");
    assert_eq!(home.saved().game().ply(), 1);
}

#[test]
fn a_new_game_keeps_the_board_unless_a_rule_is_asked_for() {
    for (flags, side) in [
        (["--level", "club"], 20),
        (["--opening", "none"], 20),
        (["--rule", "renju"], 15),
        (["--opening", "rif"], 15),
    ] {
        let home = Home::new();
        home.start(&["--side", "both", "--size", "20"]).plays("h8");
        home.start(&flags).plays("h8");
        assert_eq!(home.saved().setup().size, Size::square(side).unwrap());
    }
}

#[test]
fn the_hint_finds_a_five() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("e8 d8 f8 a1 g8 a3 h8 a5").types("t").waits();
    user.sees("You can make five.").sees_no("!X").sees_no("i8");
    user.types("t").sees("!X!X!X!X!").sees_no("i8").types("t");
    user.sees("Hint: i8")
        .sees("X!X!X!X!?]")
        .types("\n")
        .sees("Black wins");
}

#[test]
fn threats_are_pointed_out_on_request_at_the_lowest_levels() {
    let home = Home::new();
    let three = |level| home.start(&["g8a1h8o1i8", "--side", "white", "--level", level]);
    let mut user = three("beginner");
    user.sees_no("open three").types("!");
    user.sees("Amoba has an open three.").sees("!X!X!X!");
    user.types("!").sees_no("open three");
    three("master")
        .types("!")
        .sees("only against")
        .sees_no("!X");
}

#[test]
fn a_new_game_is_chosen_by_keys_or_mouse_and_the_old_one_is_kept() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8").press(Input::Ctrl('n')).press(Input::Right);
    user.press(Input::Down)
        .press(Input::Left)
        .press(Input::Left)
        .clicks("Five or more    >");
    user.clicks("Start")
        .sees("Amoba, Master")
        .sees("Exactly five");
    let setup = Setup {
        level: Level::Master,
        rule: Rule::Standard,
        ..Setup::default()
    };
    assert_eq!((home.saved().setup(), home.moves()), (setup, String::new()));
    home.start(&[&home.path("previous.sgf")])
        .sees("(X)")
        .sees("White to move");
}

#[test]
fn starting_with_the_previous_game_swaps_the_two() {
    let home = Home::new();
    home.start(&TWO_PLAYERS).plays("a1");
    home.start(&TWO_PLAYERS).plays("b2");
    home.start(&[&home.path("previous.sgf")]).types("q");
    assert_eq!([home.moves(), home.previous_moves()], ["a1", "b2"]);
}

#[test]
fn no_unfinished_game_is_lost_to_later_ones_or_to_another_window() {
    let home = Home::new();
    home.start(&TWO_PLAYERS).plays("a1");
    home.start(&TWO_PLAYERS).plays("b2");
    let mut first = home.start(&TWO_PLAYERS);
    home.start(&TWO_PLAYERS).plays("c3 c4");
    first.plays("d4");
    let kept = amoba_records::read(home.path("previous.sgf").as_ref()).unwrap();
    let kept: Vec<_> = kept
        .iter()
        .map(|game| amoba_records::pos::write(&game.points().unwrap()))
        .collect();
    assert_eq!(
        (home.moves(), kept.join(" ")),
        ("d4".into(), "c3c4 b2 a1".into())
    );
}

#[test]
fn a_save_warns_again_if_the_file_changes_after_the_warning() {
    let home = Home::new();
    let path = home.path("mine.sgf");
    fs::write(&path, "(;B[aa])").unwrap();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8")
        .press(Input::Ctrl('s'))
        .types(&path)
        .types("\n");
    fs::write(&path, "(;B[aa])(;B[bb])").unwrap();
    user.types("\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), "(;B[aa])(;B[bb])");
}

#[test]
fn a_game_that_cannot_be_set_aside_stays() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8");
    fs::create_dir(home.path("previous.sgf")).unwrap();
    user.press(Input::Ctrl('n')).clicks("Start");
    user.sees("would be lost");
    assert!(home.open(&["--level", "club"]).is_err());
    assert_eq!(home.moves(), "h8");
}

#[test]
fn a_refused_start_still_tells_of_a_damaged_game() {
    let home = Home::new();
    fs::write(home.path("game.json"), "{").unwrap();
    let error = home.open(&["missing.sgf"]).err().unwrap().to_string();
    assert!(error.contains("missing.sgf") && error.contains("game.json.1.bak"));
}

#[test]
fn a_game_is_set_aside_with_its_undone_moves() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8 i9 j10").types("uuu");
    user.press(Input::Ctrl('n')).clicks("Start");
    assert_eq!(home.previous_moves(), "h8i9j10");
}

#[test]
fn saving_says_what_the_format_loses_before_it_writes() {
    let home = Home::new();
    let mut user = home.start(&[&home.file("in.sgf", ANNOTATED)]);
    user.types("s").types(&home.path("a.psq\n"));
    user.sees("cannot hold variations, comments");
    assert!(!fs::exists(home.path("a.psq")).unwrap());
    user.types("\n").sees("Saved");
    user.types("s").types(&home.path("a.sgf\n")).sees("Saved");

    let mut user = home.start(&["(;SZ[15];B[hh];W[];B[aa])"]);
    user.types("s")
        .types(&home.path("b.psq\n"))
        .sees("only .sgf");
}

#[test]
fn saving_over_an_annotated_file_loses_nothing() {
    let home = Home::new();
    let path = home.file("in.sgf", ANNOTATED);
    let before = amoba_records::read(path.as_ref()).unwrap();
    let mut user = home.start(&[&path]);
    user.types("/s")
        .types(&path)
        .types("\n")
        .sees("exists")
        .types("\n");
    user.sees("Saved");
    assert_eq!(amoba_records::read(path.as_ref()).unwrap(), before);
}

#[test]
fn saving_over_notes_that_came_after_opening_says_so() {
    let home = Home::new();
    let path = home.file("in.sgf", ANNOTATED);
    let mut user = home.start(&[&path]);
    home.file("in.sgf", &ANNOTATED.replace(";W[", ";C[new];W["));
    user.types("s").types(&path).types("\n").sees("changed");
    assert!(fs::read_to_string(&path).unwrap().contains("C[new]"));
}

#[test]
fn work_on_a_record_too_large_to_keep_comes_with_a_warning() {
    let home = Home::new();
    let wordy = format!("(;B[hh](;W[aa])(;W[bb]C[{}]))", "\"".repeat(3 << 20));
    let mut user = home.start(&[&home.file("wordy.sgf", &wordy)]);
    user.plays("c3").sees("Save before");

    let home = Home::new();
    let text = format!("(;B[hh](;W[aa]){})", "(;W[bb])".repeat(20_000));
    let mut user = home.start(&[&home.file("large.sgf", &text)]);
    user.sees_no("Save before").plays("c3").sees("Save before");
    user.types("s").types(&home.path("copy.sgf")).types("\n");
    user.sees("Saved").plays("c4").sees("Save before");
    assert_eq!(home.moves(), "h8a15c3c4");
}

#[test]
fn a_game_of_a_collection_is_saved_in_its_place() {
    let home = Home::new();
    let path = home.file("three.sgf", "(;PB[A];B[hh])(;PB[B];B[hh])(;PB[C];B[hh])");
    let lengths = || {
        let games = amoba_records::read(path.as_ref()).unwrap();
        games
            .iter()
            .map(|game| game.moves().count())
            .collect::<Vec<_>>()
    };
    let mut user = home.start(&[&path, "--game", "2"]);
    user.sees("Game 2 of 3");
    for (point, length) in [("a1", 2), ("a2", 3)] {
        user.plays(point).types("s").types(&path).types("\n");
        user.sees("replaces game 2 of the 3").types("\n");
        assert_eq!(lengths(), [1, length, 1]);
    }
    let mut other = home.start(&TWO_PLAYERS);
    other
        .types("s")
        .types(&path)
        .types("\n")
        .sees("replaces all 3 games");
}

#[test]
fn a_record_shows_its_comments_and_variations() {
    let home = Home::new();
    let mut user = home.start(&[&home.file("in.sgf", ANNOTATED)]);
    user.sees("Sötét")
        .sees("3 j7+")
        .types(",")
        .sees("main line");
    user.sees("[j7] j6")
        .types("/")
        .sees("avoid this")
        .sees("j7 [j6]");
    user.types(".")
        .sees("(O)")
        .press(Input::Home)
        .sees("Cup, 2026-05-01");
    user.press(Input::PageDown)
        .sees("w for all")
        .sees_no("last word");
    user.sees(". . b . .")
        .types("w")
        .sees("last word")
        .press(Input::Escape);
    user.sees_no("last word").sees("White to move");
}

#[test]
fn a_records_players_keep_their_names_and_their_win() {
    let home = Home::new();
    let moves = (1..=5).flat_map(|x| [format!("{x},1,9\n"), format!("{x},3,9\n")]);
    let psq = format!(
        "Piskvorky 15x15, 11:11, 0\n{}EMBRYO.zip\nYIXIN.zip\n-1\n",
        moves.take(9).collect::<String>()
    );
    let mut user = home.start(&[&home.file("a.psq", &psq)]);
    user.sees("X  EMBRYO").sees("O  YIXIN").sees("Black wins");
    user.sees_no("You").sees_no("Amoba wins");
    user.types(",x")
        .waits()
        .sees("(Amoba)")
        .sees("(you)")
        .sees("Black wins");
}

#[test]
fn amoba_waits_while_one_steps_back_through_its_moves() {
    let home = Home::new();
    let mut user = home.start(&[]);
    user.plays("h8").types(",").waits().sees("White to move");
    assert_eq!(home.moves(), "h8");
    user.types(".").sees("Your move");
}

#[test]
fn moves_can_be_pasted_in_place_of_a_file() {
    let home = Home::new();
    let mut user = home.start(&["1. h8 h9 2. h7"]);
    user.sees("O  You < to move");
    user.press(Input::Ctrl('o')).types("A1 B2\n");
    assert_eq!(home.moves(), "a1b2");
}

#[test]
fn a_composed_problem_is_played_against_amoba() {
    let home = Home::new();
    let mut user = home.start(&["(;GM[4]SZ[15]AW[eh][fh][gh][hi][hj]AB[dh]PL[W])"]);
    user.sees("O  You").plays("h8").sees("Amoba played i8");
    home.start(&[]).sees("is back").sees("2 i8");
}

#[test]
fn the_puzzles_are_one_key_away_in_the_games_rule() {
    for (rule, name) in [
        ("renju", "Renju"),
        ("standard", "Exactly five"),
        ("caro", "for caro"),
    ] {
        let home = Home::new();
        let mut user = home.start(&["--rule", rule]);
        user.sees("p Puzzles")
            .types("?")
            .sees("train wins")
            .sees("leave")
            .types(" p");
        user.sees("[Fours]")
            .sees(name)
            .press(Input::Escape)
            .sees("Your move");
        assert_eq!(
            autosave::last_rule(&Store::at(home.0.path())).to_string(),
            rule
        );
    }
}

#[test]
fn the_second_autosave_format_opens_and_is_written_the_same() {
    let fixture = include_str!("../../tests/fixtures/game-v2.json").replace("\r\n", "\n");
    let home = Home::new();
    home.file("game.json", &fixture);
    home.start(&[])
        .sees("is back")
        .sees("Ann")
        .sees("avoid this")
        .types(",.");
    assert_eq!(fs::read_to_string(home.path("game.json")).unwrap(), fixture);
}

#[test]
fn games_save_and_open_in_every_format() {
    for name in ["a.sgf", "b.psq", "c.pos", "d.txt", "e.lib"] {
        let home = Home::new();
        let mut user = home.start(&TWO_PLAYERS);
        let name = home.path(name) + "\n";
        user.plays("h8 i9 a15").types("s").types(&name);
        if user.find("cannot hold").is_some() {
            user.types("\n");
        }
        user.sees("Saved");
        user.types("uus")
            .types(&name)
            .sees("exists")
            .press(Input::Escape);
        user.press(Input::Ctrl('o'))
            .types(&home.path(""))
            .press(Input::Down)
            .types("\n");
        assert_eq!(home.moves(), "h8i9a15");
    }
}

#[test]
fn a_saved_game_keeps_its_players_and_rule() {
    let home = Home::new();
    let mut user = home.start(&["--side", "white", "--level", "casual", "--rule", "caro"]);
    user.types("s").types(&home.path("mine\n"));
    let other = Home::new();
    other.screen(&[&home.path("mine.sgf")]);
    assert_eq!(
        other.saved().write().unwrap(),
        home.saved().write().unwrap()
    );
}

#[test]
fn a_bad_file_leaves_the_game_alone() {
    let home = Home::new();
    fs::write(home.path("bad.pos"), "h8i9h8").unwrap();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("a1")
        .press(Input::Ctrl('o'))
        .types(&home.path("bad.pos\n"));
    user.sees("(h8)").press(Input::Escape).sees("White to move");
    assert_eq!(home.moves(), "a1");
}

#[test]
fn the_first_autosave_format_still_opens_and_is_written_the_same() {
    let fixture = include_str!("../../tests/fixtures/game-v1.json").replace("\r\n", "\n");
    let home = Home::new();
    fs::write(home.path("game.json"), &fixture).unwrap();
    let mut user = home.start(&[]);
    user.sees("is back")
        .sees("Amoba, Club")
        .sees("Renju")
        .types("r");
    assert_eq!(home.moves(), "h8i9j8i8i7");
    user.types("u");
    assert_eq!(fs::read_to_string(home.path("game.json")).unwrap(), fixture);
}

#[test]
fn a_finished_or_damaged_game_gives_way_to_a_new_one() {
    let home = Home::new();
    home.start(&TWO_PLAYERS).plays("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    let text = fs::read_to_string(home.path("game.json")).unwrap();
    home.start(&[]).sees("Black to move").sees_no("l8");

    fs::write(home.path("game.json"), text.replace("l8", "l8a5")).unwrap();
    home.start(&[]).sees("cannot read").sees("to move");
    assert!(
        fs::read_to_string(home.path("game.json.1.bak"))
            .unwrap()
            .contains("l8a5")
    );
}

#[test]
fn on_a_wide_board_commands_need_ctrl() {
    let home = Home::new();
    let mut user = home.start(&["--side", "both", "--size", "20"]);
    user.plays("q17 t20")
        .sees("^Q Quit")
        .press(Input::Ctrl('u'));
    assert_eq!(home.moves(), "q17");
    assert!(user.press(Input::Ctrl('q')).has_left());
}

#[test]
fn every_window_size_is_survived() {
    for side in [Size::MIN_SIDE, 15, Size::MAX_SIDE] {
        let home = Home::new();
        let mut user = home.start(&["--side", "both", "--size", &side.to_string()]);
        user.resizes(80, 25).plays("c3");
        for overlay in [
            Input::Escape,
            Input::Char('?'),
            Input::Ctrl('n'),
            Input::Ctrl('s'),
            Input::Ctrl('p'),
        ] {
            user.resizes(100, 30).press(overlay);
            for width in [0, 1, 41, 61, 75, 200] {
                for height in [0, 1, 18, 19, 22, 25, 60] {
                    user.resizes(width, height);
                }
            }
            user.press(Input::Escape);
        }
        user.resizes(60, 10)
            .sees("at least")
            .resizes(80, 25)
            .sees("1 c3");
    }
}

#[test]
fn a_long_move_list_follows_the_game() {
    let home = Home::new();
    let column = |x| (1..=15).map(move |y| format!("{x}{y}"));
    let moves: String = "acegi".chars().flat_map(column).collect();
    fs::write(home.path("long.pos"), moves).unwrap();
    home.start(&[&home.path("long.pos")])
        .sees("75 i15")
        .sees_no(" 1 a1");
}

#[test]
fn colour_is_used_only_when_wanted() {
    let has_colour = |theme| {
        let home = Home::new();
        let mut user = User::with_theme(home.screen(&TWO_PLAYERS), theme);
        let cells = &user.plays("h8 i9 h8").buffer().content;
        cells
            .iter()
            .any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(has_colour(Theme::Wood) && !has_colour(Theme::Plain));
}

#[test]
fn the_review_opens_over_the_game_and_leads_back() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8").types("v").sees("winning chances");
    user.types("q").sees("White to move");
    assert!(user.types("q").has_left());
}

#[test]
fn a_review_has_the_moves_that_were_taken_back_or_stepped_over() {
    for keys in ["u", ","] {
        let home = Home::new();
        let mut user = home.start(&TWO_PLAYERS);
        user.plays("h8").types(keys).types("v");
        user.sees("winning chances");
        drop(user);
        home.start(&[]).types("v").sees("winning chances");
    }
}

#[test]
fn two_players_go_through_an_opening_rule_and_find_it_again() {
    let home = Home::new();
    let mut user = home.start(&["--side", "both", "--opening", "soosorv-8"]);
    user.sees("Renju")
        .sees("Soosõrv-8")
        .sees("a black stone on the centre");
    user.plays("h8 a1").sees("a1 is outside the central 3x3");
    user.plays("h9 h6")
        .sees("1 to stay White, 2 to swap to Black");
    user.plays("3").sees("from 1 to 2");
    user.plays("2").sees("swapped to Black");
    user.plays("h10").sees("how many fifth stones").plays("2");

    let mut user = home.start(&[]);
    user.sees("is back").sees("asks for 2 fifth stones");
    user.plays("1 g7 i7").sees("symmetric");
    user.plays("g7").sees("fifth stone 1 of 2");
    user.plays("g7 g8").sees("keep one").sees(". 5 .");
    user.plays("g7")
        .sees("White to move")
        .sees("Offered fifths: g7 g8");
    user.types(",").plays("a1").sees("only Undo");
    user.types(".uu").sees("fifth stone 2 of 2").types("rr");
    assert_eq!(home.moves(), "h8h9h6h10g7");
}

#[test]
fn amoba_takes_its_seat_in_an_opening_and_the_next_game_starts_alike() {
    let home = Home::new();
    let mut user = home.start(&["--opening", "swap2"]);
    user.plays("h8 a1 h9")
        .sees("Amoba swapped to Black")
        .sees("O  You");
    user.press(Input::Ctrl('n')).clicks("Start");
    user.sees("Swap2 opening").sees("X  You").sees("You lay 3");
    home.start(&["--opening", "none"]).sees_no("Swap2");
}

#[test]
fn an_opening_rule_needs_a_board_that_suits_it() {
    let home = Home::new();
    let error = home
        .open(&["--opening", "rif", "--size", "20"])
        .err()
        .unwrap();
    assert!(error.to_string().contains("no centre"));
    home.start(&["--opening", "rif"]);
    let mut user = home.start(&["--size", "20"]);
    user.sees_no("RIF").press(Input::Ctrl('n'));
    user.clicks("None ")
        .clicks("Swap2 ")
        .clicks("Start")
        .sees("needs a board");
}

#[test]
fn a_resignation_ends_the_game_is_saved_and_can_be_undone() {
    let home = Home::new();
    let mut user = home.start(&TWO_PLAYERS);
    user.plays("h8")
        .press(Input::Ctrl('g'))
        .sees("White resigned");
    user.plays("a1").sees("game is over");
    user.types("s").types(&home.path("a.sgf\n"));
    assert!(
        fs::read_to_string(home.path("a.sgf"))
            .unwrap()
            .contains("RE[B+")
    );
    assert!(!home.saved().is_unfinished());
    user.types("u").sees("White to move");
    assert!(home.saved().is_unfinished());
}

#[test]
fn the_third_autosave_format_opens_and_is_written_the_same() {
    let fixture = include_str!("../../tests/fixtures/game-v3.json").replace("\r\n", "\n");
    let table = Table::parse(fixture.as_bytes()).unwrap();
    assert_eq!(table.write().unwrap(), fixture);
    let mut user = User::new(PlayScreen::new(table, Store::at(Home::new().0.path())));
    user.sees("RIF opening")
        .sees("X  You")
        .sees("Black resigned");
}

#[test]
fn oracle_says_when_it_will_win_and_where_it_has_no_proof() {
    let home = Home::new();
    for (rule, moves) in [("standard", 28), ("freestyle", 26)] {
        home.start(&["--level", "oracle", "--side", "white", "--rule", rule])
            .sees(&format!(
                "Amoba played h8, and will win within {moves} moves"
            ))
            .sees_no("as Master");
    }
    home.start(&["--side", "black"])
        .sees("Oracle plays this game as Master")
        .sees("no opening rule.");
}

#[test]
fn the_fourth_autosave_format_opens_and_is_written_the_same() {
    let fixture = include_str!("../../tests/fixtures/game-v4.json").replace("\r\n", "\n");
    let table = Table::parse(fixture.as_bytes()).unwrap();
    assert_eq!(table.write().unwrap(), fixture);
    User::new(PlayScreen::new(table, Store::at(Home::new().0.path())))
        .sees("Amoba, Oracle")
        .sees("will win within 26 moves");
}

#[test]
fn the_fifth_autosave_format_has_the_levels_with_a_number() {
    let fixture = include_str!("../../tests/fixtures/game-v5.json").replace("\r\n", "\n");
    let table = Table::parse(fixture.as_bytes()).unwrap();
    assert_eq!(table.write().unwrap(), fixture);
    assert_eq!(table.setup().level, Level::Casual2);
    Home::new()
        .start(&["--level", "casual2"])
        .sees("Amoba, Casual 2");
}

#[test]
fn the_end_of_a_game_has_one_name_among_the_moves_and_the_variations() {
    let home = Home::new();
    let text = "(;SZ[15]RU[0]RE[B+R];B[hh];W[ao](;)(;B[aa]))";
    let mut user = home.start(&[&home.file("in.sgf", text)]);
    user.sees("[end]").sees("end+").sees_no("set+");
}
