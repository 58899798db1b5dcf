//! `amoba book`, `explore` and `repertoire`, through the real binary.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const GAMES: &str = "(;RU[renju]PB[Ann]PW[Bob]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ii])\
                     (;RU[renju]PB[Ann]PW[Cy]RE[0];B[hh];W[gh];B[gi];W[fj])\
                     (;RU[renju]PB[Bob]PW[Ann]RE[W+R];B[hh];W[jf];B[ig];W[hg])\
                     (;RU[renju]PB[Cy]PW[Ann];B[hh];W[ig];B[jj])";
const BOOK: &[u8] = include_bytes!("../../openings/tests/fixtures/book-v1.db");

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.sgf"), GAMES).unwrap();
        fs::write(folder.path().join("old.db"), BOOK).unwrap();
        Folder(folder)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_amoba"));
        command.args(args.split(' ')).current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// The standard output, or on failure the standard error.
    fn typing(&self, args: &str, input: &str) -> Result<String, String> {
        let mut child = self.command(args).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    fn run(&self, args: &str) -> String {
        self.typing(args, "").unwrap()
    }

    fn error(&self, args: &str) -> String {
        self.typing(args, "").unwrap_err()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_killed_growth_goes_on_to_the_same_book() {
    let folder = Folder::new();
    let grow =
        |name| format!("book grow {name} --from sosei --positions 60 --nodes 1000 --threads 1");
    let mut child = folder.command(&grow("killed.db")).spawn().unwrap();
    while !folder.0.path().join("killed.db").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = folder.run(&grow("killed.db"));
    assert!(
        resumed.contains(" 60 have been searched") && !resumed.contains("60 of them"),
        "{resumed}"
    );
    assert!(folder.run(&grow("whole.db")).contains("60 of them now"));
    folder.run("convert killed.db killed.sgf");
    folder.run("convert whole.db whole.sgf");
    assert_eq!(folder.text("killed.sgf"), folder.text("whole.sgf"));
}

#[test]
fn parts_grown_on_threads_under_opening_rules_merge_into_one_book() {
    let folder = Folder::new();
    folder.run(
        "book grow a.db --opening soosorv --from zuisei --positions 4 --nodes 1000 --threads 3",
    );
    folder.run("book grow b.db --opening swap2 --level-openings 2 --positions 4 --nodes 1000");
    let show = |name| {
        let args = [
            "--rule renju --opening soosorv --from zuisei",
            "--rule standard --opening swap2",
        ];
        args.map(|args| {
            folder
                .typing(&format!("book show {name} {args}"), "")
                .map(|it| it.split_once('\n').unwrap().1.to_owned())
        })
    };
    folder.run("book merge all.db a.db b.db");
    let [fourths, level] = show("all.db").map(Result::unwrap);
    assert_eq!(show("a.db")[0].as_ref(), Ok(&fourths));
    assert_eq!(show("b.db")[1].as_ref(), Ok(&level));
    assert!(
        fourths.starts_with("Fourth")
            && fourths
                .lines()
                .skip(1)
                .all(|it| it.split(',').count() == 10)
    );
    assert!(
        folder
            .error("book show all.db")
            .contains("Pick one with --rule")
    );
}

#[test]
fn what_cannot_be_grown_is_refused_and_no_file_is_touched() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("cut.db"), &BOOK[..400]).unwrap();
    for (args, cause) in [
        ("in.sgf", "must end in .db"),
        ("cut.db", "damaged"),
        ("no/new.db", "cannot write"),
        ("old.db --rule standard", "is a book for Renju"),
        ("old.db --size 17", "needs another file"),
        ("new.db --rule caro", "but not caro"),
        ("new.db --from Kagestu", "26 openings"),
        (
            "new.db --from h8h10 --opening rif",
            "outside the central 3x3",
        ),
        ("new.db --from h8a1i8a2j8a3k8a4l8", "l8 ends the game"),
    ] {
        let error = folder.error(&format!("book grow {args}"));
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
    assert_eq!(
        fs::read(folder.0.path().join("cut.db")).unwrap(),
        BOOK[..400]
    );
    assert_eq!(fs::read(folder.0.path().join("old.db")).unwrap(), BOOK);
}

#[test]
fn a_book_goes_to_sgf_and_lib_and_back_and_opens_as_a_game() {
    let folder = Folder::new();
    let show = |name| folder.run(&format!("book show {name} --from h8i9j6i7"));
    folder.run("convert old.db a.sgf");
    folder.run("convert a.sgf a.db");
    assert_eq!(show("a.db"), show("old.db"));
    assert!(
        folder
            .run("convert old.db b.lib")
            .contains("whole percents")
    );
    assert!(folder.error("convert b.lib b.db").contains("--rule"));
    assert_eq!(
        folder.run("convert b.lib b.db --rule renju"),
        "Wrote 42 positions to b.db.\n"
    );
    let best = |name| show(name).lines().nth(2).unwrap()[..4].to_owned();
    assert_eq!(best("b.db"), best("old.db"));
    let solved = folder.run("solve old.db --after 4 --seconds 0.01");
    assert!(solved.starts_with("Renju, 15x15, I5 Ryusei. "), "{solved}");
}

#[test]
fn the_explorer_and_the_filter_find_images_and_transpositions() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("explore Kagetsu --games in.sgf"),
        "Renju, 15x15, D4 Kagetsu. White to move. It comes in 2 of 4 games, and White scores 25%.\n\
         Move  Played  Score  Results   Transposed  Games    Players\n\
         j10   2       25%    +0 =1 -1  1           1, 2, 3  Bob 1, Cy 1\n"
    );
    let hers = folder.run("explore h8 --games in.sgf --book old.db --player ann --as white");
    assert!(
        hers.contains("2 of 4 games") && !hers.contains("h9"),
        "{hers}"
    );
    assert!(
        folder
            .error("explore --games in.sgf --player dora")
            .contains("no player")
    );
    assert!(
        folder
            .run("games in.sgf --position h8h9i9j10")
            .ends_with("\n3 of 4 games\n")
    );
    assert_eq!(
        folder.run("convert in.sgf out.sgf --position ryusei"),
        "Wrote 1 game to out.sgf.\n"
    );
    assert!(folder.text("out.sgf").contains("PB[Cy]"));
    folder.run("convert in.sgf a.svg --game 1 --depth 3");
    assert_eq!(folder.text("a.svg").matches("r=\"14\"").count(), 3);
}

#[test]
fn a_players_game_that_states_no_size_is_on_the_repertoires_board() {
    let folder = Folder::new();
    let games = "(;SZ[20]PB[Bob];B[jj])";
    fs::write(folder.0.path().join("large.sgf"), games).unwrap();
    fs::write(
        folder.0.path().join("bare.sgf"),
        "(;PB[Ann];B[hh];W[hg];B[ig])",
    )
    .unwrap();
    folder.run("repertoire add me.json large.sgf --as black --rule freestyle");
    let added = folder.run("repertoire add me.json bare.sgf --player ann --as black");
    assert!(added.starts_with("Added 2 moves."), "{added}");
}

#[test]
fn a_repertoire_is_filled_drilled_and_checked() {
    let folder = Folder::new();
    let added = folder.run("repertoire add me.json in.sgf --player ann --as black");
    assert_eq!(added, "Added 3 moves. me.json has 3 positions.\n");
    let drilled = folder
        .typing("repertoire drill me.json", "H8\r\nh8\nwhat\nh6\ni7\n")
        .unwrap();
    for said in [
        "h8 is occupied.",
        "not a point",
        "You play i9 here.",
        "Stopped with 1 to go.",
    ] {
        assert!(drilled.contains(said), "{said}: {drilled}");
    }
    let again = folder.typing("repertoire drill me.json", "g9\n").unwrap();
    assert!(again.contains("1 of 1 were right at once"), "{again}");
    assert!(
        folder
            .run("repertoire drill me.json")
            .starts_with("Nothing is due.")
    );
    let checked = folder.run("repertoire check me.json h8h7i7j6a1 --as black");
    assert!(
        checked.ends_with("You left it at move 5: a1, and not i9\n"),
        "{checked}"
    );
    assert_eq!(
        folder.run("repertoire remove me.json h8h9i9"),
        "Removed 2 moves.\n"
    );

    folder.run("repertoire add me.json old.db --as black --depth 5");
    let listed = folder.run("repertoire list me.json");
    assert!(
        listed.contains("I5 Ryusei") && listed.ends_with("2 positions\n"),
        "{listed}"
    );
    assert!(
        folder
            .error("repertoire add in.sgf h8 --as black")
            .contains("as a repertoire")
    );
    assert_eq!(folder.text("in.sgf"), GAMES);
}

#[test]
fn a_repertoire_takes_an_opening_by_name_and_a_books_moves_under_a_rule() {
    let folder = Folder::new();
    let added = folder.run("repertoire add named.json 花月 --as black");
    assert_eq!(added, "Added 2 moves. named.json has 2 positions.\n");
    assert!(folder.run("repertoire list named.json").contains("Renju"));
    folder.run("repertoire add wide.json Kagetsu --as white --size 19");
    assert!(folder.run("repertoire list wide.json").contains("j11"));
    let checked = folder.run("repertoire check named.json Kagetsu --as black");
    assert!(checked.ends_with("followed to move 3\n"), "{checked}");
    let solved = folder.run("solve kagetsu --seconds 0.01");
    assert!(solved.starts_with("Renju, 15x15, D4 Kagetsu. "), "{solved}");
    folder.run("convert Sosei a.sgf");
    assert!(
        folder
            .run("games a.sgf --position h8h9j10")
            .ends_with("\n1 game\n")
    );
    folder.run("repertoire add rif.json old.db --as black --opening rif --depth 5");
    for (args, cause) in [
        ("in.sgf --opening rif", "from a book"),
        ("old.db --opening rif --from h8h10", "central 3x3"),
    ] {
        let error = folder.error(&format!("repertoire add no.json --as white {args}"));
        assert!(error.contains(cause), "{error}");
    }
}
