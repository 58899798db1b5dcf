//! The commands that wait their turn, and the means to keep reading them during a search.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Result, anyhow};

use super::command::Command;
use super::database::request::{Operation, Request};
use super::info::Info;
use super::output;
use super::reader::Reader;
use super::system::{spawn_small, thread_builder};
use crate::Point;
use crate::memory::STACK_BYTES;

/// Reading pauses when this many commands wait, so a long script takes no more memory.
const MAX_WAITING: usize = 4096;
/// An edit of the database waits no longer than this for a search to end.
const OVERDUE: Duration = Duration::from_secs(2);

enum Event {
    Command(Command, Instant),
    InputEnded,
    WorkEnded,
}

/// Wakes the session when dropped, so also after a panic.
struct SignalOnDrop(Sender<Event>, Option<Event>);

impl Drop for SignalOnDrop {
    fn drop(&mut self) {
        // The send fails only when the session is gone, and then nobody needs to know.
        let _ = self.1.take().map(|event| self.0.send(event));
    }
}

pub(super) struct Inbox {
    events: Receiver<Event>,
    sender: Sender<Event>,
    /// Holds one token for each command not yet taken.
    tokens: Receiver<()>,
    waiting: VecDeque<(Command, Instant)>,
    input_ended: bool,
    /// The input, if no thread could be started to read it.
    own_reader: Option<Reader<io::StdinLock<'static>>>,
    /// The work under way has no thread of its own, so nobody listens until it ends.
    is_working_itself: bool,
}

impl Inbox {
    pub(super) fn from_stdin() -> Self {
        let (sender, events) = mpsc::channel();
        let (add_token, tokens) = mpsc::sync_channel(MAX_WAITING);
        let reader_sender = sender.clone();
        let read = move || {
            let ended = SignalOnDrop(reader_sender, Some(Event::InputEnded));
            for command in Reader::new(io::stdin().lock()) {
                if add_token.send(()).is_ok() {
                    let _ = ended.0.send(Event::Command(command, Instant::now()));
                }
            }
            drop(ended);
            // Wine 8 may crash if a thread ends just as the process exits, which it is about to.
            loop {
                thread::park();
            }
        };
        let has_thread = spawn_small(read);
        Self {
            events,
            sender,
            tokens,
            waiting: VecDeque::new(),
            input_ended: false,
            own_reader: (!has_thread).then(|| Reader::new(io::stdin().lock())),
            is_working_itself: false,
        }
    }

    /// Otherwise the session reads the input itself, and hears of nothing else meanwhile.
    pub(super) fn has_thread(&self) -> bool {
        self.own_reader.is_none()
    }

    /// The means to add an `END` from any thread.
    pub(super) fn ender(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        move || drop(sender.send(Event::Command(Command::End, Instant::now())))
    }

    /// The next command and when it came, or `None` at the end of input. Sleeps until then.
    pub(super) fn next(&mut self) -> Option<(Command, Instant)> {
        if let Some(reader) = &mut self.own_reader {
            return reader.next().map(|command| (command, Instant::now()));
        }
        while self.is_idle() {
            self.receive();
        }
        self.take(0)
    }

    /// Runs `work` on another thread. Meanwhile calls `watch`: at once, whenever input comes, and
    /// each second while commands wait.
    /// For want of threads it calls `watch` once, and then does the work itself.
    pub(super) fn during<T: Send>(
        &mut self,
        work: impl FnOnce() -> Result<T> + Send,
        mut watch: impl FnMut(&mut Self),
    ) -> Result<T> {
        // A thread that fails to start drops its closure, so that may only borrow the work.
        let mut work = Some(work);
        let mut do_work = || work.take().expect("the work is done once")();
        let sender = self.sender.clone();
        let result = thread::scope(|scope| {
            let builder = thread_builder(STACK_BYTES).filter(|_| self.own_reader.is_none());
            let run = || {
                let _ended = SignalOnDrop(sender, Some(Event::WorkEnded));
                do_work()
            };
            let worker = builder?.spawn_scoped(scope, run).ok()?;
            loop {
                if self.holds(&Command::End) && !output::ends_in_order() {
                    output::exit();
                }
                watch(self);
                if !self.receive_or_look_again() {
                    break;
                }
            }
            Some(
                worker
                    .join()
                    .unwrap_or_else(|_| Err(anyhow!("internal error: the search failed"))),
            )
        });
        result.unwrap_or_else(|| {
            self.is_working_itself = true;
            watch(self);
            self.is_working_itself = false;
            do_work()
        })
    }

    /// Waits for one event. Returns false if it is the end of the work.
    fn receive(&mut self) -> bool {
        let event = self.events.recv();
        self.note(event.unwrap_or(Event::InputEnded))
    }

    /// As [`Inbox::receive`], but it also returns in time for a waiting command to become overdue.
    fn receive_or_look_again(&mut self) -> bool {
        if self.waiting.is_empty() {
            return self.receive();
        }
        (self.events.recv_timeout(OVERDUE / 2).ok()).is_none_or(|event| self.note(event))
    }

    /// The database operations that have long waited for the search under way, up to the first command
    /// that could change what they mean.
    pub(super) fn overdue_operations(&self) -> impl Iterator<Item = (&Operation, &[Point])> {
        let keeps_meaning = |command: &Command| {
            !matches!(
                command,
                Command::Start(..)
                    | Command::Think(_)
                    | Command::End
                    | Command::ShowInfo
                    | Command::Info(
                        Info::Rule(_) | Info::UseDatabase(_) | Info::ReadOnlyDatabase(_)
                    )
                    | Command::Database(Request::File(..))
            )
        };
        (self.waiting.iter())
            .take_while(move |(command, at)| at.elapsed() >= OVERDUE && keeps_meaning(command))
            .filter_map(|(command, _)| match command {
                Command::Database(Request::At(operation, moves)) => Some((operation, &moves[..])),
                _ => None,
            })
    }

    fn note(&mut self, event: Event) -> bool {
        match event {
            Event::Command(command, at) => self.waiting.push_back((command, at)),
            Event::InputEnded => self.input_ended = true,
            Event::WorkEnded => return false,
        }
        true
    }

    fn take(&mut self, index: usize) -> Option<(Command, Instant)> {
        let taken = self.waiting.remove(index)?;
        self.tokens.try_recv().ok();
        Some(taken)
    }

    /// Takes an `INFO` that `pick` wants, if it is meant for the search under way and not for a
    /// later one.
    pub(super) fn take_info<T>(&mut self, pick: impl Fn(Info) -> Option<T>) -> Option<T> {
        let mut first = None;
        for (index, (command, _)) in self.waiting.iter().enumerate() {
            match *command {
                Command::Info(info) => first = first.or(pick(info).map(|value| (index, value))),
                Command::Start(..) | Command::Restart | Command::Think(_) => return None,
                _ => {}
            }
        }
        let (index, value) = first?;
        self.take(index).map(|_| value)
    }

    /// Whether the search under way is to answer now.
    pub(super) fn holds_stop(&self) -> bool {
        self.holds(&Command::Stop) || self.holds(&Command::End)
    }

    fn holds(&self, wanted: &Command) -> bool {
        self.waiting.iter().any(|(command, _)| command == wanted)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.waiting.is_empty() && !self.input_ended
    }

    /// Whether a `STOP` can no longer reach the search under way.
    pub(super) fn is_deaf(&self) -> bool {
        self.input_ended || self.is_working_itself || self.waiting.len() >= MAX_WAITING
    }
}
