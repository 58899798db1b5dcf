//! An instant engine for the tests and for timing the runner. Its arguments choose how it misbehaves.
//!
//! It plays a cell that depends only on the position and on `seed=N`.

use std::{
    collections::HashMap,
    env,
    fs::File,
    io::{self, BufRead, Write},
    path::Path,
    process::{self, Command},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

struct Mock {
    options: HashMap<String, String>,
    size: usize,
    taken: Vec<bool>,
    /// A hash of the seed and the stones.
    key: u64,
    games: u32,
    moves: u32,
    /// Until then, it objects to commands.
    busy_until: Option<Instant>,
}

fn main() {
    let options = env::args().skip(1).map(|arg| {
        let (key, value) = arg.split_once('=').unwrap_or((&arg, ""));
        (key.to_owned(), value.to_owned())
    });
    let mut mock = Mock {
        options: options.collect(),
        size: 0,
        taken: Vec::new(),
        key: 0,
        games: 0,
        moves: 0,
        busy_until: None,
    };
    mock.append_to("pids", &process::id().to_string());
    match mock.option("fault") {
        Some("mute") => hang(),
        Some("hoard") => hoard(),
        Some("die") => die(),
        _ => {}
    }
    if mock.option("chatty").is_some() {
        println!("Mock 1.0, a banner");
    }
    #[cfg(target_os = "linux")]
    linux::begin(&mock);
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let is_strict = mock.option("crlf-only").is_some();
    let mut lines = lines.map(|line| {
        assert!(
            line.ends_with(b"\r") || !is_strict,
            "a line ended in LF alone"
        );
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    });
    while let Some(line) = lines.next() {
        mock.append_to("log", &line);
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            _ if mock.busy_until.is_some_and(|end| Instant::now() < end) => println!("ERROR busy"),
            "ABOUT" => println!("name=\"mock{}\"", mock.option("seed").unwrap_or("")),
            "START" => mock.start(rest.parse().unwrap()),
            "INFO" if Some(rest) == mock.option("refuse") => println!("ERROR unsupported {rest}"),
            "BEGIN" | "TURN" => {
                mock.place(rest);
                mock.reply();
            }
            "BOARD" | "SWAP2BOARD" => {
                mock.clear();
                let stones: Vec<_> = lines.by_ref().take_while(|line| line != "DONE").collect();
                mock.append_to("log", &stones.join(" "));
                stones.iter().for_each(|stone| mock.place(stone));
                if command == "BOARD" {
                    mock.reply();
                } else {
                    let answer = mock.option(&format!("swap{}", stones.len()));
                    match answer.unwrap_or("UNKNOWN SWAP2BOARD") {
                        "exit" => die(),
                        answer => println!("{answer}"),
                    }
                }
            }
            "PLAY" => println!("{rest}"),
            "END" => return,
            _ => {}
        }
    }
}

impl Mock {
    fn option(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    fn append_to(&self, option: &str, line: &str) {
        if let Some(path) = self.option(option) {
            let mut file = File::options()
                .create(true)
                .append(true)
                .open(path)
                .unwrap();
            file.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
    }

    fn start(&mut self, size: usize) {
        self.games += 1;
        if self.games > 1 && self.option("one-game").is_some() {
            process::exit(0);
        }
        #[cfg(target_os = "linux")]
        linux::stop_runner(self, "stops-in-starts");
        self.stall("slow-start");
        self.size = size;
        self.clear();
        println!("OK");
    }

    /// `option=N` holds up a process's Nth game for as long as the file `gate` exists.
    fn stall(&self, option: &str) {
        if self
            .option(option)
            .is_some_and(|game| game.parse() == Ok(self.games))
        {
            while self
                .option("gate")
                .is_some_and(|gate| Path::new(gate).exists())
            {
                thread::sleep(Duration::from_millis(5));
            }
        }
    }

    fn clear(&mut self) {
        self.taken = vec![false; self.size * self.size];
        self.key = self.option("seed").map_or(0, |seed| seed.parse().unwrap());
    }

    fn place(&mut self, stone: &str) {
        let mut numbers = stone
            .split(',')
            .filter_map(|number| number.parse::<usize>().ok());
        if let Some((x, y)) = numbers.next().zip(numbers.next()) {
            let cell = y * self.size + x;
            self.taken[cell] = true;
            self.key = (self.key.rotate_left(23) ^ cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    /// The first cell from `start` on that is, or is not, taken.
    fn cell(&self, start: usize, taken: bool) -> String {
        let area = self.taken.len();
        let cell = (start..start + area)
            .map(|cell| cell % area)
            .find(|&cell| self.taken[cell] == taken)
            .unwrap();
        format!("{},{}", cell % self.size, cell / self.size)
    }

    fn reply(&mut self) {
        self.moves += 1;
        // `fault-in=N` spares every game of a process but its Nth.
        let stones = || self.taken.iter().filter(|&&taken| taken).count();
        if self
            .option("fault-in")
            .is_none_or(|game| game.parse() == Ok(self.games))
            && self
                .option("fault-after")
                .is_none_or(|least| stones() >= least.parse().unwrap())
        {
            self.misbehave();
        }
        self.stall("stall-in");
        // The check before the first game has one stone.
        #[cfg(target_os = "linux")]
        if stones() > 1 {
            linux::stop_runner(self, "stops-in-moves");
        }
        if let Some(ms) = self.option("sleep") {
            thread::sleep(Duration::from_millis(ms.parse().unwrap()));
        }
        match self.option("score") {
            Some("varied") => {
                println!("MESSAGE depth 1 ev {}", (self.key >> 40) as i64 % 600 - 300)
            }
            Some(score) => println!("MESSAGE depth {}-9 ev {score} n 12K", self.moves),
            None => {}
        }
        // Filling the board in order makes five long before a random mover does.
        let start = match self.option("from") {
            Some(cell) => cell.parse().unwrap(),
            None => (self.key >> 40) as usize,
        };
        let choice = self.cell(start, false);
        self.place(&choice);
        if let Some(manner) = self.option("linger") {
            let end = Instant::now() + Duration::from_millis(10);
            if manner == "running" {
                spin_until(end);
            }
            self.busy_until = Some(end);
        }
        if self.option("chatty").is_some() {
            eprintln!("{}", "noise ".repeat(20_000));
            io::stdout()
                .write_all(b"\r\nDEBUG caf\xe9\r\nmessage dep \n-\r ev 5\r\n")
                .unwrap();
            print!("SUGGEST {choice} \r\n");
        } else {
            println!("{choice}");
        }
    }

    fn misbehave(&self) {
        let child = |fault: &str| {
            let pids = self.option("pids").map(|path| format!("pids={path}"));
            drop(
                Command::new(env::current_exe().unwrap())
                    .arg(format!("fault={fault}"))
                    .args(pids)
                    .spawn(),
            );
        };
        match self.option("fault").unwrap_or("") {
            "crash" => die(),
            "panic" => return println!("MESSAGE internal error: value 7 at <b>\u{1b}"),
            "orphan" => {
                child("mute");
                die();
            }
            "hang" => child("mute"),
            "child-memory" => child("hoard"),
            "memory" => hoard(),
            #[cfg(target_os = "linux")]
            "forked-memory" => linux::fork_a_table(true),
            "flood" => while writeln!(io::stdout(), "MESSAGE {}", "x".repeat(1000)).is_ok() {},
            "endless-line" => while write!(io::stdout(), "{}", "x".repeat(1000)).is_ok() {},
            "junk" => println!("</script><b>]\u{1b}[2J"),
            "error" => println!("ERROR not under this rule"),
            "taken" => println!("{}", self.cell(0, true)),
            "outside" => println!("{},0", self.size),
            "negative" => println!("-1,-1"),
            _ => return,
        }
        hang();
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)] // The standard library can neither fork nor signal.
mod linux {
    use super::{Mock, hang};

    const SIGSTOP: i32 = 19;

    unsafe extern "C" {
        fn fork() -> i32;
        safe fn getppid() -> i32;
        safe fn kill(pid: i32, signal: i32) -> i32;
    }

    pub fn begin(mock: &Mock) {
        if mock.option("cpus").is_some() {
            let status = std::fs::read_to_string("/proc/self/status").unwrap();
            let (_, rest) = status.split_once("Cpus_allowed_list:").unwrap();
            mock.append_to("cpus", rest.split_whitespace().next().unwrap());
        }
        if mock.option("fork").is_some() {
            fork_a_table(false);
        }
    }

    /// Forks a child that holds the same 80 MiB, or its own copy of them.
    pub fn fork_a_table(is_copied: bool) {
        let table = std::hint::black_box(vec![1u8; 80 << 20].leak());
        // SAFETY: the program has one thread.
        if unsafe { fork() } == 0 {
            if is_copied {
                table.fill(2);
                std::hint::black_box(table);
            }
            hang();
        }
    }

    /// Stops the runner, unless the file `seen` has a byte for each of `stops` already. A signal
    /// takes hold only some time after it is sent, so this waits for the test to add the next byte.
    pub fn stop_runner(mock: &Mock, stops: &str) {
        let seen = || std::fs::metadata("seen").map_or(0, |file| file.len());
        let Some(stops) = mock.option(stops) else {
            return;
        };
        let before = seen();
        if before < stops.parse().unwrap() {
            kill(getppid(), SIGSTOP);
            while seen() == before {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        }
    }
}

/// Returns once another thread is spinning.
fn spin_until(end: Instant) {
    let (started, start) = mpsc::channel();
    thread::spawn(move || {
        started.send(()).unwrap();
        while Instant::now() < end {}
    });
    start.recv().unwrap();
}

fn die() -> ! {
    eprintln!("my last words");
    process::exit(3)
}

fn hoard() -> ! {
    let _kept = std::hint::black_box(vec![1u8; 80 << 20]);
    hang()
}

/// Long enough for any test, yet a failed one leaves nothing for good.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(4)
}
