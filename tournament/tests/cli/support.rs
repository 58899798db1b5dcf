//! A scratch folder to run the program in, and the mock engine.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::LazyLock,
    time::Instant,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_amoba-tournament");

/// Cargo builds examples for some test commands only, so the tests build this one themselves.
static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/mock_engine.rs");
    let mut hasher = DefaultHasher::new();
    fs::read(&source).unwrap().hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mock = folder.join(format!(
        "mock-{:x}{}",
        hasher.finish(),
        env::consts::EXE_SUFFIX
    ));
    if !mock.exists() {
        let scratch = TempDir::new_in(folder).unwrap();
        let draft = scratch.path().join(mock.file_name().unwrap());
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-Cstrip=symbols", "-o"]);
        assert!(rustc.arg(&draft).arg(source).status().unwrap().success());
        // Unlike a rename, this leaves alone a copy that another test process has begun to use.
        let _ = fs::hard_link(draft, &mock);
    }
    mock
});

/// A match of two engines whose games depend only on the opening.
pub const MATCH: &str = "run --engine ./mock name=a arg=seed=1 --engine ./mock name=b arg=seed=2";

/// Goes before a test's own flags, so that a busy machine costs no engine its game.
const PATIENCE: [&str; 2] = ["--tolerance-ms=60000", "--startup-ms=60000"];

/// Holds the engine `./mock`, and `fixed.txt` for results that must not hang on the built-in openings.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        fs::hard_link(&*MOCK, folder.mock()).unwrap();
        folder.write("fixed.txt", "e5f6\ne5e6\nd4g7\nc6f4\n");
        folder
    }

    pub fn mock(&self) -> PathBuf {
        self.path(&format!("mock{}", env::consts::EXE_SUFFIX))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// The program with the words of `line`, in which `~` stands for a space within a word.
    pub fn command(&self, line: &str) -> Command {
        self.launch(Command::new(PROGRAM), line)
    }

    pub fn launch(&self, mut command: Command, line: &str) -> Command {
        let mut words: Vec<_> = line.split_whitespace().collect();
        if let ["run" | "openings", ..] = words[..] {
            words.splice(1..1, PATIENCE);
        }
        let words = words.iter().map(|word| word.replace('~', " "));
        command.args(words).current_dir(self.0.path());
        command
    }

    /// The program as a shell would start it after `setup`.
    #[cfg(target_os = "linux")]
    pub fn after_shell(&self, setup: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), PROGRAM]);
        self.launch(shell, line)
    }

    /// All that a successful command printed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}\n{}", text(&output));
        text(&output)
    }

    /// Runs a command, after which the engine's `log` must end in `END`. On a busy machine the
    /// engine may be killed before it has read that, but not before its half second of grace.
    #[track_caller]
    pub fn ok_to_the_end(&self, line: &str, log: &str) {
        let started = Instant::now();
        self.ok(line);
        assert!(self.read(log).ends_with("END\n") || started.elapsed().as_millis() >= 500);
    }

    /// Expects an orderly failure that says `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        assert_has(&text(&output), cause);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}");
    }

    /// The lines of a `games.jsonl` in the order of the schedule.
    pub fn games(&self, out: &str) -> Vec<Value> {
        let journal = self.read(&format!("{out}/games.jsonl"));
        let mut games: Vec<Value> = journal
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// One field of every game.
    pub fn column(&self, out: &str, field: &str) -> Vec<String> {
        let show = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        self.games(out)
            .iter()
            .map(|game| show(&game[field]))
            .collect()
    }

    /// Waits for the end of every process that the mock listed in `pids`, and counts them.
    #[cfg(target_os = "linux")]
    pub fn await_engines(&self) -> usize {
        let pids = self.read("pids");
        for pid in pids.lines() {
            eventually(&format!("engine {pid} ends"), || {
                let status = fs::read_to_string(format!("/proc/{pid}/stat"));
                status.map_or(true, |status| status.contains(") Z "))
            });
        }
        pids.lines().count()
    }
}

#[cfg(target_os = "linux")]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(
            started.elapsed().as_secs() < 120,
            "waited in vain until {what}"
        );
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

pub fn text(output: &Output) -> String {
    String::from_utf8([&output.stderr[..], &output.stdout].concat()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

pub fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// Holds `fixtures/v1` as `old`. Those are the first release's formats, and must open for ever.
pub fn with_version_1() -> Folder {
    let folder = Folder::new();
    for name in ["match.toml", "settings.json", "games.jsonl"] {
        folder.write(&format!("old/{name}"), fixture(&format!("v1/{name}")));
    }
    folder
}

fn scripts<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    let opening = format!(r#"type="{kind}">"#);
    let rests = page.split(&opening).skip(1);
    rests
        .map(|rest| rest.split_once("</script>").unwrap().0)
        .collect()
}

pub fn page_data(page: &str) -> Value {
    serde_json::from_str(scripts(page, "application/json")[0]).unwrap()
}

pub fn page_games(page: &str) -> Vec<Value> {
    let unpack = |block| {
        let packed = BASE64_STANDARD.decode(block).unwrap();
        let json = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        serde_json::from_slice::<Vec<Value>>(&json).unwrap()
    };
    scripts(page, "text/plain")
        .into_iter()
        .flat_map(unpack)
        .collect()
}
