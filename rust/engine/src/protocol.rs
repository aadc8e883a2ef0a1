//! What the engine and the worker inside a child Godot say to each other: JSON lines on a socket.
//!
//! A child waits for orders at two stops. At the early one the framework is compiled and none of the
//! project's code has run. After [`Order::Load`] it is warm: the autoloads are ready and the tests
//! are listed. It can be forked at either.

pub use crate::baseline::Compared;
use crate::results::Test;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::time::Duration;

#[cfg(unix)]
pub use std::os::unix::net::{UnixListener as Listener, UnixStream as Stream};
#[cfg(windows)]
pub use uds_windows::{UnixListener as Listener, UnixStream as Stream};

/// Holds the [`Launch`], as JSON.
pub const LAUNCH_VARIABLE: &str = "MUTINY_LAUNCH";
/// Holds the path of the `.gdextension` file.
pub const EXTENSION_VARIABLE: &str = "MUTINY_EXTENSION";
/// Where errors exist only on stderr, this line there precedes each [`Message`], to put both in order.
pub const STDERR_MARK: &str = "\u{1}mutiny-mark";
/// State keys that belong to the running suite, and so end with its file.
pub const SUITE_STATE_PREFIX: &str = "suite ";

/// What a new child needs before it can take orders.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    pub socket: PathBuf,
    /// The child stops unless its `user://` is below this.
    pub home: PathBuf,
    /// The adapter's name in `runners/`.
    pub adapter: String,
    /// The project's physics rate when frames are virtual.
    pub fixed_fps: Option<u32>,
    /// Read script errors from stderr even where Godot can give them as data.
    pub errors_on_stderr: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Answered by [`Message::Forking`]. On a new connection follows `Started` or `CannotFork`.
    Fork,
    /// Use the thread pool and raise a script error, then say [`Message::Checked`].
    Check,
    /// Start the autoloads, load `scripts`, and list the tests of `suites`.
    Load {
        seed: u32,
        scripts: Vec<String>,
        suites: Vec<String>,
    },
    /// Answered by [`Message::Loaded`].
    AskLoaded {
        scripts: Vec<String>,
    },
    /// Compile each script's text on disk in place of what is loaded.
    Reload {
        scripts: Vec<String>,
    },
    Preload(Preloads),
    Run(Run),
}

/// What each fork would otherwise load for itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Preloads {
    pub scripts: Vec<String>,
    pub assets: Vec<String>,
    /// The test files that forks are likely to run.
    pub suites: Vec<String>,
}

impl Preloads {
    pub fn includes(&self, other: &Self) -> bool {
        // The lists are long, and nearly always the same.
        let holds = |own: &[String], other: &[String]| own == other || other.iter().all(|path| own.contains(path));
        holds(&self.scripts, &other.scripts) && holds(&self.assets, &other.assets) && holds(&self.suites, &other.suites)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub steps: Vec<Step>,
    /// Replaces the seed given at load.
    pub reseed: Option<u32>,
    /// Follow the state that outlives a test, with the statics of these scripts.
    pub observe: Option<Vec<String>>,
    /// Say at the end which of these scripts are loaded.
    pub ask_loaded: Vec<String>,
    /// Find out what to preload. Holds the scripts that may run code as they load.
    pub scout: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Step {
    /// A place in [`Message::Listed`].
    pub test: usize,
    /// Sleep between frames, so that virtual time passes no faster than real time.
    pub is_paced: bool,
    pub max_frames: u64,
    /// Tests are left out after this one. Holds the frames that those in its own file would take.
    pub gap: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// Always first. The child runs no code of the project before its first order.
    Started {
        pid: u32,
        errors_on_stderr: bool,
    },
    /// The child is at the early stop.
    Ready {
        version: String,
    },
    Forking,
    CannotFork(String),
    Checked,
    Loaded {
        scripts: Vec<String>,
    },
    Listed {
        tests: Vec<Test>,
        cpu: Duration,
    },
    Reloaded {
        cpu: Duration,
    },
    ScriptError(ScriptError),
    /// The probes that were hit since the last such message.
    Hits {
        during: Window,
        probes: Vec<u32>,
    },
    TestEnded {
        test: usize,
        result: TestResult,
        cpu: Duration,
        frames: u64,
    },
    OutOfFrames,
    Finished {
        summary: Summary,
        cpu: Duration,
        frames: u64,
    },
    /// The worker cannot do what it was told.
    Fault(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TestResult {
    Passed,
    Failed(String),
    Skipped,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Summary {
    /// For each piece of observed state, a hash of its values after each test.
    pub state: BTreeMap<String, u64>,
    pub loaded: Vec<String>,
    /// Those of them that the tests loaded as they ran.
    pub loaded_late: Vec<String>,
    /// The imported files that the tests asked for.
    pub assets: Vec<String>,
    /// A probe was hit in a window in which one of [`Run::scout`] loaded.
    pub was_hit_while_loading: bool,
    pub chance: Chance,
    /// By the number of the watch.
    pub compared: BTreeMap<u32, Compared>,
}

/// What the project and its tests have done with the global random generator.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Chance {
    #[default]
    Unused,
    /// Another seed may give another result, but the same one does not.
    Drawn,
    Reseeded,
}

/// The part of a run in which something happened.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Window {
    Load,
    /// Hooks before and after all tests.
    Run,
    /// The set-up or tear-down of this test's file.
    Suite(usize),
    Test(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScriptError {
    /// Relative to the project.
    pub script: String,
    pub message: String,
}

impl ScriptError {
    pub fn new(file: &str, message: &str) -> Self {
        Self { script: file.trim_start_matches("res://").to_owned(), message: message.to_owned() }
    }

    /// Two errors are the same when they differ only in their numbers.
    pub fn without_numbers(&self) -> Self {
        Self { script: without_numbers(&self.script), message: without_numbers(&self.message) }
    }

    pub fn is_rejection(&self) -> bool {
        ["Parse Error", "Compile Error"].iter().any(|kind| self.message.starts_with(kind))
    }
}

pub(crate) fn without_numbers(text: &str) -> String {
    static NUMBER: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new("-?[0-9]+").expect("the pattern is fixed"));
    NUMBER.replace_all(text, "N").into_owned()
}

pub fn send(mut stream: &Stream, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    stream.write_all(&line)
}

/// A closed stream is an error.
pub fn receive<T: DeserializeOwned>(stream: &mut BufReader<Stream>) -> io::Result<T> {
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}
