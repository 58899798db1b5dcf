use std::collections::BTreeMap;
use std::path::Path;

use amoba::opening::OpeningRule;
use amoba::{Control, Engine, Point, Rule, Score};
use amoba_records::sgf;

use super::job::Task;
use super::value::Value;
use super::*;
use crate::{free_points, moves_of};

const QUIET: &str = "h8i9j6i7";

pub(super) fn position(moves: &str) -> Position {
    Position::parse(Rule::Renju, Size::default(), moves).unwrap()
}

pub(super) fn blank() -> Database {
    Database::new(Path::new("unsaved.db"))
}

pub(super) fn plan(from: &str, opening: Option<OpeningRule>, positions: usize) -> Plan {
    Plan {
        from: position(from),
        opening,
        nodes: 1_000,
        positions: Some(positions),
        level_openings: 3,
        seed: 0,
    }
}

/// With so many jobs out at once, which come back in reverse.
pub(super) fn grow_by(
    database: Database,
    plan: Plan,
    jobs: usize,
    mut run: impl FnMut(Job) -> Finished,
) -> Database {
    let mut grower = Grower::new(database, plan).unwrap();
    loop {
        let next = || match grower.next_job().unwrap() {
            Next::Job(job) => Some(job),
            _ => None,
        };
        let out: Vec<_> = std::iter::from_fn(next).take(jobs).collect();
        if out.is_empty() {
            return std::mem::replace(grower.database(), Database::new("".as_ref()));
        }
        (out.into_iter().rev()).for_each(|job| grower.take(run(job)).unwrap());
    }
}

pub(super) fn grow(database: Database, plan: Plan) -> Database {
    let mut engine = Engine::new();
    grow_by(database, plan, 1, |job| {
        job.run(&mut engine, &Control::default()).unwrap()
    })
}

/// Runs a search as if each move near the centre had the score that `judge` gives it, and all others lost.
pub(super) fn pretend(job: Job, judge: impl Fn(&Position, Point) -> Score) -> Finished {
    let Task::Search(search) = &job.task else {
        panic!("a scout was not expected");
    };
    let (position, twins) = (
        &search.position,
        crate::symmetry::Twins::of(&search.position),
    );
    let line = |point: Point| {
        let is_near = point.distance(position.size().center()) <= 2;
        let score = if is_near {
            judge(position, point)
        } else {
            Score::Loss(8)
        };
        (after(position, point), Value::new(score, 6))
    };
    let points = free_points(position).filter(|it| !search.barred.contains(it));
    let mut found: Vec<_> = points
        .filter(|&it| twins.usual(it) == it)
        .map(line)
        .collect();
    found.sort_by_key(|line| std::cmp::Reverse(line.1));
    found.truncate(search.lines);
    Finished {
        task: job.task,
        found: Some(found),
        nodes: job.nodes,
    }
}

/// The same for all orders and images of the moves, and small, so that lines transpose often.
fn noise(position: &Position, point: Point) -> Score {
    let mut hasher = std::hash::DefaultHasher::new();
    std::hash::Hash::hash(&Key::of(&after(position, point)), &mut hasher);
    Score::Eval(
        (std::hash::Hasher::finish(&hasher) % 40) as i32
            - 20 * point.distance(position.size().center()) as i32,
    )
}

type Contents = BTreeMap<Key, (Position, Verdict, Vec<u8>)>;

fn contents(database: &Database) -> Contents {
    let (mut all, mut pending) = (Contents::new(), vec![position("")]);
    while let Some(position) = pending.pop() {
        for (point, record) in database.children(&position) {
            let next = after(&position, point);
            all.entry(Key::of(&next)).or_insert_with(|| {
                pending.push(next.clone());
                (next, record.verdict(), record.comment_lines())
            });
        }
    }
    all
}

fn score(database: &Database, moves: &str) -> Option<Score> {
    database.get(&position(moves))?.verdict().score()
}

/// Checks each searched position against its moves as the file has them, and counts those positions.
fn assert_backed_up(database: &Database) -> usize {
    let all = contents(database).into_values();
    let searched: Vec<_> = all
        .filter_map(|(at, own, comment)| Some((at, own, Note::read(&comment)?)))
        .collect();
    for (position, own, note) in searched.iter().filter(|it| it.1.result().is_none()) {
        let children = database.legal_children(position).into_iter();
        let best = children
            .map(|it| it.1.verdict())
            .filter(|it| it.score().is_some())
            .map(|it| -it.value);
        assert_eq!(
            own.value,
            best.fold(note.rest, i16::max),
            "{:?}",
            moves_of(position)
        );
    }
    searched.len()
}

#[test]
fn values_are_backed_up_by_every_order_of_moves_however_the_jobs_come_back() {
    let book = grow_by(blank(), plan("h8", None, 200), 5, |job| pretend(job, noise));
    assert_eq!(assert_backed_up(&book), 200);
    let all = contents(&book);
    let edges: usize = all.values().map(|it| moves(&book, &it.0).len()).sum();
    assert!(edges > all.len() + 50, "too few transpositions: {edges}");
}

#[test]
fn growing_on_from_deep_inside_updates_all_above_and_files_no_stray_position() {
    let mut book = grow_by(blank(), plan("h8", None, 100), 1, |job| pretend(job, noise));
    let deep = contents(&book)
        .into_values()
        .map(|it| it.0)
        .filter(|it| it.stones().len() == 5);
    for from in deep.take(8) {
        let from = amoba_study::notation::pos_string(&moves_of(&from));
        let swing = |job| pretend(job, |at, _| Score::Eval([-300, 300][at.stones().len() % 2]));
        book = grow_by(book, plan(&from, None, 10), 1, swing);
    }
    assert!(assert_backed_up(&book) > 130);
    let valued = contents(&book)
        .into_values()
        .filter(|it| it.1.score().is_some());
    assert_eq!(valued.count(), book.positions());
}

#[test]
fn a_good_line_gets_long_and_a_bad_move_is_answered_only_for_the_other_side() {
    // The first free point is best, and each later one is 60 points worse than the one before.
    let rank = |position: &Position, point: Point| {
        let near = free_points(position).filter(|&it| it.distance(Point::new(7, 7)) <= 2);
        near.take_while(|&it| it != point).count() as i32
    };
    let mut searched = Vec::new();
    grow_by(blank(), plan("a1b3", None, 12), 1, |job| {
        if let Task::Search(search) = &job.task {
            searched.push(amoba_study::notation::pos_string(
                &moves_of(&search.position)[2..],
            ));
        }
        // A bad move stays bad: the opponent gains what it lost.
        pretend(job, |position, point| {
            let (mut before, mut points) = (after(position, point), 0);
            let mut sign = -1;
            while let Some(last) = before.undo().filter(|_| before.stones().len() >= 2) {
                (points, sign) = (points + sign * 60 * rank(&before, last), -sign);
            }
            Score::Eval(points)
        })
    });
    assert_eq!(searched[..5], ["", "f6", "f6g6", "f6g6h6", "g6"]);
    assert!(
        searched.contains(&"f6h6".into()) && !searched.contains(&"g6h6".into()),
        "{searched:?}"
    );
}

#[test]
fn a_book_that_is_saved_and_taken_up_again_is_the_book_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    for (from, opening) in [
        (QUIET, None),
        ("h8h9h6", Some(OpeningRule::Soosorv8)),
        ("", Some(OpeningRule::Swap2)),
    ] {
        let path = folder.path().join(format!("{from}.db"));
        grow(Database::new(&path), plan(from, opening, 7))
            .save()
            .unwrap();
        let resumed = grow(
            Database::read(&path, u64::MAX).unwrap(),
            plan(from, opening, 16),
        );
        assert_eq!(assert_backed_up(&resumed), 16);
        assert!(
            contents(&resumed) == contents(&grow(blank(), plan(from, opening, 16))),
            "{opening:?}"
        );
    }
}

#[test]
fn lost_moves_prove_nothing_until_a_search_has_found_no_other() {
    // Each of Black's moves looks fine, but White then wins, unless it was j10.
    let with_escape = |has_escape: bool| {
        let judge = |position: &Position, point: Point| match (
            position.stones().len(),
            point.to_string(),
        ) {
            (4, name) if name == "j10" => Score::Eval(-300),
            (4, _) => Score::Eval(0),
            (5, _) if !(has_escape && position.stones()[4].0 == Point::new(9, 9)) => Score::Win(5),
            _ => Score::Eval(0),
        };
        let mut book = blank();
        for positions in 1..=22 {
            book = grow_by(book, plan(QUIET, None, positions), 2, |job| {
                pretend(job, judge)
            });
            assert!(
                matches!(score(&book, QUIET), Some(Score::Eval(_))),
                "{positions}"
            );
        }
        grow_by(book, plan(QUIET, None, 30), 2, |job| pretend(job, judge))
    };
    assert!(matches!(
        score(&with_escape(true), QUIET),
        Some(Score::Eval(_))
    ));
    let mut lost = with_escape(false);
    assert_eq!(score(&lost, QUIET), Some(Score::Loss(8)));
    lost.remove(&after(&position(QUIET), Point::new(9, 9)));
    assert!(matches!(score(&lost, QUIET), Some(Score::Eval(_))));
}

#[test]
fn a_real_win_is_filed_as_a_proof_and_ends_the_growth() {
    let open_three = "h8a1i8a3j8a5";
    let book = grow(blank(), plan(open_three, None, 9));
    assert_eq!(score(&book, open_three), Some(Score::Win(3)));
    assert_eq!(assert_backed_up(&book), 1);
    let open_four = "h8a1i8a3j8a5k8";
    assert_eq!(
        score(&grow(blank(), plan(open_four, None, 9)), open_four),
        Some(Score::Loss(2))
    );
}

#[test]
fn merged_parts_are_backed_up_as_one_book() {
    let folder = tempfile::tempdir().unwrap();
    let trunk = grow_by(blank(), plan("h8h9", None, 10), 1, |job| {
        pretend(job, noise)
    });
    let worst = moves(&trunk, &position("h8h9")).pop().unwrap().point;
    let (from, path) = (format!("h8h9{worst}"), folder.path().join("part.db"));
    let refuted = |job| pretend(job, |at, _| Score::Eval([500, -500][at.stones().len() % 2]));
    grow_by(Database::new(&path), plan(&from, None, 20), 1, refuted)
        .save()
        .unwrap();
    let whole = merge(trunk, &Database::read(&path, u64::MAX).unwrap()).unwrap();
    assert!(assert_backed_up(&whole) >= 20);
    assert!(is_searched(&whole, &position(&from)));
    assert_eq!(boards(&whole), [position("")]);
}

#[test]
fn the_users_labels_comments_and_deeper_values_stay() {
    let (mut book, deep) = (blank(), Verdict::new(Score::Eval(128), 40));
    set_verdict(&mut book, &position(QUIET), deep).unwrap();
    book.edit(&position(QUIET), |it| it.comment = b"mine".into())
        .unwrap();
    book = grow_by(book, plan(QUIET, None, 1), 1, |job| pretend(job, noise));
    let best = after(&position(QUIET), moves(&book, &position(QUIET))[0].point);
    book.edit(&best, |it| it.findings.edit(|it| it.label = b'x'))
        .unwrap();
    book = grow_by(book, plan(QUIET, None, 15), 1, |job| pretend(job, noise));
    let own = book.get(&position(QUIET)).unwrap();
    assert_eq!(
        (own.verdict(), Note::strip(&own.comment)),
        (deep, b"mine".into())
    );
    assert!(!is_searched(&book, &best) && book.get(&best).unwrap().verdict().label == b'x');
}

#[test]
fn a_blocked_fourth_counts_as_if_it_were_not_in_the_book() {
    let (rule, from) = (OpeningRule::Yamaguchi, position("h8h9j10"));
    let plan = plan("h8h9j10", Some(rule), 12);
    let mut book = grow_by(blank(), plan, 1, |job| pretend(job, noise));
    let listed = |book: &Database| {
        let all = fourths(book, rule, &from).unwrap().into_iter();
        Vec::from_iter(all.map(|it| (it.point, it.rank, it.is_playable)))
    };
    let best = after(&from, listed(&book)[0].0);
    (book.edit(&best, |it| it.findings.edit(|it| it.label = b'x'))).unwrap();
    let mut blocked = listed(&book);
    assert!(matches!(blocked.pop(), Some((.., false))));
    book.remove(&best);
    assert!(!blocked.is_empty() && blocked == listed(&book));
}

#[test]
fn a_move_that_was_deleted_is_found_again() {
    let run = |book, positions| {
        grow_by(book, plan(QUIET, None, positions), 1, |job| {
            pretend(job, noise)
        })
    };
    let mut book = run(blank(), 1);
    let before = moves(&book, &position(QUIET));
    book.remove(&after(&position(QUIET), before[0].point));
    assert_eq!(moves(&run(book, 1), &position(QUIET)), before);
}

#[test]
fn a_renju_rule_gets_all_26_openings_and_ten_different_fifths() {
    let book = grow_by(blank(), plan("", Some(OpeningRule::Rif), 26), 3, |job| {
        pretend(job, noise)
    });
    let openings = ruled_openings(OpeningRule::Rif, &position("")).unwrap();
    assert!(openings.len() == 26 && openings.iter().all(|it| is_searched(&book, it)));

    // These stones have a mirror that the board has not.
    let column = position("h8h9h7h6");
    let book = grow(blank(), plan("h8h9h7h6", Some(OpeningRule::Taraguchi10), 2));
    let mut opening =
        amoba::opening::Opening::new(OpeningRule::Yamaguchi, Rule::Renju, Size::default()).unwrap();
    let offers = ranked_fifths(&book, &column)
        .into_iter()
        .map(|it| it.point.to_string());
    for action in "h8 h9 h7 10 stay h6"
        .split(' ')
        .map(String::from)
        .chain(offers)
    {
        opening.play(action.parse().unwrap()).unwrap();
    }
    assert_eq!(opening.step(), Some(amoba::opening::Step::Keep));
}

#[test]
fn each_rule_has_its_own_best_fourth() {
    // Black's fifths, best first: after i7 one wins and the rest are poor; after g7 seven are good.
    let mut book = blank();
    for (fourth, fifths) in [
        ("i7", [900, -200, -210, -220, -230, -240, -250, -260]),
        ("g7", [400, 390, 380, 370, 360, 350, 340, 0]),
        ("a1", [-90; 8]),
    ] {
        let four = position(&format!("h8i9j6{fourth}"));
        let note = Note {
            moves: 8,
            rest: -700,
            depth: 9,
            nodes: 1,
            keeps_value: false,
        };
        book.edit(&four, |it| it.comment = note.added_to(b""))
            .unwrap();
        for (x, points) in (0..).zip(fifths) {
            let verdict = Verdict::new(Score::Eval(-points), 9);
            set_verdict(&mut book, &after(&four, Point::new(x, 14)), verdict).unwrap();
        }
    }
    let ranking = |rule| -> Vec<_> {
        let fourths = fourths(&book, rule, &position("h8i9j6")).unwrap();
        fourths
            .iter()
            .map(|it| format!("{} {}", it.point, it.rank))
            .collect()
    };
    assert_eq!(ranking(OpeningRule::Rif), ["i7 2", "a1 2", "g7 2"]);
    assert_eq!(ranking(OpeningRule::Yamaguchi), ["a1 1", "g7 1", "i7 1"]);
    assert_eq!(ranking(OpeningRule::Soosorv8), ["g7 8", "a1 1", "i7 2"]);
    assert_eq!(ranking(OpeningRule::Taraguchi10), ["g7 8", "i7 2"]);
}

#[test]
fn a_book_comes_back_whole_from_sgf() {
    let mut book = grow_by(blank(), plan("h8", None, 100), 1, |job| pretend(job, noise));
    book = grow(book, plan("h8a1i8a3j8a5", None, 1));
    let marked = position("h8h9");
    book.edit(&marked, |it| {
        it.comment.splice(
            ..0,
            "a [note] é\n"
                .bytes()
                .take(if it.comment.is_empty() { 11 } else { 12 }),
        );
        it.findings.edit(|it| it.label = b'!');
    })
    .unwrap();
    book.set_cell_text(&marked, Point::new(0, 0), b"A").unwrap();
    let tree = to_tree(&book, &position(""), Purpose::Keeping);
    let (read, mut back) = (sgf::parse(&sgf::write(&tree.record)).unwrap(), blank());
    assert_eq!(add_tree(&mut back, &read[0], Rule::Renju).unwrap(), 0);
    assert!(contents(&back) == contents(&book));
    assert_eq!(back.cell_texts(&marked), book.cell_texts(&marked));
    assert_eq!(tree.positions, contents(&book).len());

    let read = to_tree(&book, &position(""), Purpose::Reading).record;
    let (first, best) = (
        read.moves().next().unwrap().0,
        moves(&book, &position("h8"))[0],
    );
    assert!(
        read.comment(first)
            .starts_with(&format!("{} {best}, ", best.point))
    );
    assert!(read.nodes().any(|it| {
        read.comment(it)
            .starts_with("The book has this position after h8 ")
    }));
}

#[test]
fn a_book_goes_to_bytes_and_back_with_the_work_behind_its_values() {
    let plan = Plan {
        nodes: 300_000,
        ..plan(QUIET, None, 9)
    };
    let mut book = grow_by(blank(), plan, 1, |job| pretend(job, noise));
    let bytes = book.snapshot().to_bytes().unwrap();
    let back = Database::from_bytes(Path::new("a.db"), &bytes, u64::MAX).unwrap();
    assert!(contents(&back) == contents(&book));
    let own = back.get(&position(QUIET)).unwrap();
    let (findings, nodes) = (
        format!("{:?}", own.findings),
        Note::read(&own.comment).unwrap().nodes,
    );
    assert!(
        nodes >= 300_000 && findings.contains(&format!("nodes: {nodes},")),
        "{findings}"
    );
    assert!(Database::from_bytes(Path::new("a.db"), &bytes[..99], u64::MAX).is_err());
}

#[test]
fn a_book_of_version_1_opens_and_grows_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/book-v1.db");
    let book = Database::read(&path, u64::MAX).unwrap();
    assert_eq!(assert_backed_up(&book), 12);
    assert_eq!(assert_backed_up(&grow(book, plan(QUIET, None, 14))), 14);
}

#[test]
fn a_book_of_version_1_opens_from_sgf() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/book-v1.db");
    let trees = sgf::parse(include_str!("../../tests/fixtures/book-v1.sgf")).unwrap();
    let mut book = blank();
    assert_eq!(add_tree(&mut book, &trees[0], Rule::Renju).unwrap(), 0);
    assert!(contents(&book) == contents(&Database::read(&path, u64::MAX).unwrap()));
    assert_eq!(assert_backed_up(&book), 12);
}

#[test]
fn a_depth_that_a_database_cannot_hold_is_refused() {
    let add = |depth: i16| {
        let sgf = format!("(;SZ[15];B[hh]AMOBABOOK[255,0,{depth},3])");
        let tree = amoba_records::parse_text(&sgf).unwrap().remove(0);
        add_tree(&mut blank(), &tree, Rule::Renju)
    };
    assert!(add(8_191).is_ok());
    assert!(add(8_192).unwrap_err().to_string().contains("cannot be"));
}
