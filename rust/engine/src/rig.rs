//! What a run works with: which Godot, which runner, which isolation.

use crate::layout::{GDUNIT4_DIR, GUT_DIR, Layout, is_tooling};
use crate::links::Links;
use crate::results::{Test, TestId};
use crate::sandbox::Mirror;
use crate::{Cancel, Error, Event, Isolation, Request, Result, RunnerKind};
use indexmap::IndexSet;
use parking_lot::RwLock;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

const CAN_FORK: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
/// The start of a program holds its build's id.
const PROGRAM_HEAD: u64 = 1 << 20;
/// What a worker with its child may come to use.
const MEMORY_FOR_A_JOB: u64 = 1 << 30;

/// The choices that need no sandbox, so that bad ones fail at once.
pub struct Setup {
    pub godot: PathBuf,
    /// Changes with Godot's build.
    pub program_fingerprint: String,
    pub runner: RunnerKind,
    /// The version in the framework's `plugin.cfg`.
    pub framework_version: Option<String>,
    /// Tests run inside a child that Mutiny drives, not by a command line.
    pub has_adapter: bool,
    pub suites: Vec<String>,
    pub isolation: Isolation,
    pub jobs: usize,
    pub fps: u32,
}

impl Setup {
    pub fn choose(request: &Request, layout: &Layout, mutated: &[&str]) -> Result<Self> {
        let Request { options, project, host, .. } = request;
        let (runner, suites) = (layout.runner, layout.suites_for(mutated.iter().copied()));
        let framework_version = framework_version(project.root(), runner)?;
        if runner == RunnerKind::Command && options.command.is_none() {
            return Err(Error::Usage("the command runner needs a command; give it with --command".to_owned()));
        }
        if runner != RunnerKind::Command && suites.is_empty() {
            return Err(Error::Setup(no_tests_message(runner)));
        }
        if options.isolation == Some(Isolation::Fork) && !CAN_FORK {
            return Err(Error::Usage("`fork` needs Linux on x86-64; use --isolation process".to_owned()));
        }
        let mut numbers =
            framework_version.iter().flat_map(|text| text.split('.')).map(|part| part.parse().unwrap_or(0));
        let version: (u32, u32) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let has_adapter = match runner {
            RunnerKind::Gut => version.0 == 9,
            RunnerKind::GdUnit4 => version >= (6, 1),
            RunnerKind::Plain => true,
            RunnerKind::Command => false,
        };
        // The framework is compiled before the first fork, so a fork would miss its own mutants.
        let forks = CAN_FORK && has_adapter && !mutated.iter().any(|path| is_tooling(path));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let room = || (crate::process::available_memory() / MEMORY_FOR_A_JOB).max(1) as usize;
        let godot = options.godot.clone().unwrap_or_else(|| host.godot.clone());
        Ok(Self {
            program_fingerprint: program_fingerprint(&godot),
            godot,
            runner,
            framework_version,
            has_adapter,
            suites,
            isolation: options.isolation.filter(|_| forks).unwrap_or(if forks {
                Isolation::Fork
            } else {
                Isolation::Process
            }),
            jobs: options.jobs.unwrap_or_else(|| cores.min(room())),
            fps: project
                .setting("physics/common/physics_ticks_per_second")
                .and_then(|rate| rate.parse().ok())
                .unwrap_or(60),
        })
    }

    pub fn runner_name(&self) -> String {
        let name = match self.runner {
            RunnerKind::Gut => "GUT",
            RunnerKind::GdUnit4 => "gdUnit4",
            RunnerKind::Plain => "plain",
            RunnerKind::Command => "command",
        };
        self.framework_version.as_ref().map_or_else(|| name.to_owned(), |version| format!("{name} {version}"))
    }
}

fn program_fingerprint(program: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    if let Ok(file) = std::fs::File::open(program) {
        hasher.update(&file.metadata().map_or(0, |metadata| metadata.len()).to_le_bytes());
        let _ = hasher.update_reader(file.take(PROGRAM_HEAD));
    }
    hasher.finalize().to_string()
}

fn framework_version(root: &Path, runner: RunnerKind) -> Result<Option<String>> {
    let folder = match runner {
        RunnerKind::Gut => GUT_DIR,
        RunnerKind::GdUnit4 => GDUNIT4_DIR,
        RunnerKind::Plain | RunnerKind::Command => return Ok(None),
    };
    let config = std::fs::read_to_string(root.join(folder).join("plugin.cfg")).map_err(|_| {
        Error::Setup(format!(
            "the test framework is missing from {folder}; install it, or choose another with --runner"
        ))
    })?;
    let version = config.lines().find_map(|line| line.strip_prefix("version")?.split('"').nth(1));
    Ok(Some(version.unwrap_or("of no version").to_owned()))
}

fn no_tests_message(runner: RunnerKind) -> String {
    let looked_for = match runner {
        RunnerKind::Gut => "script that extends GutTest (where .gutconfig.json points, if it names folders)",
        RunnerKind::GdUnit4 => "script that extends GdUnitTestSuite",
        _ => "GUT or gdUnit4 suite, and no test_*.gd script under test/ or tests/",
    };
    format!("no tests were found: there is no {looked_for}. Write one, or say where they are with --tests")
}

/// What every worker of a run shares.
pub struct Rig<'a> {
    pub request: &'a Request,
    pub setup: Setup,
    pub mirror: Mirror,
    pub catalog: Catalog,
    /// The project's scripts with their text, less those of the test tools.
    pub sources: Vec<(String, String)>,
    /// The scripts of the test tools.
    pub tooling: Vec<String>,
    /// A script holds a random generator, which all the forks of one warm parent would share.
    pub keeps_generators: bool,
    pub events: &'a (dyn Fn(Event) + Sync),
    links: OnceLock<Links>,
    cancel: &'a Cancel,
    is_halted: AtomicBool,
    forks: AtomicBool,
    has_adapter: AtomicBool,
}

impl<'a> Rig<'a> {
    pub fn new(
        request: &'a Request,
        setup: Setup,
        mirror: Mirror,
        known_tests: &[Test],
        cancel: &'a Cancel,
        events: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        // Godot refuses a script that is not UTF-8, so none can matter.
        let read = |path: String| Some((std::fs::read_to_string(mirror.project_dir().join(&path)).ok()?, path));
        let (tooling, scripts): (_, Vec<_>) = request.project.scripts()?.into_iter().partition(|path| is_tooling(path));
        let sources: Vec<_> = scripts.into_iter().filter_map(read).map(|(text, path)| (path, text)).collect();
        let is_generator = |line: &str| line.contains("RandomNumberGenerator") && !line.starts_with([' ', '\t', '#']);
        let keeps_one =
            |(path, text): &(String, String)| !setup.suites.contains(path) && text.lines().any(is_generator);
        Ok(Self {
            keeps_generators: sources.iter().any(keeps_one),
            sources,
            tooling,
            catalog: Catalog(RwLock::new(known_tests.iter().cloned().collect())),
            forks: AtomicBool::new(setup.isolation == Isolation::Fork),
            has_adapter: AtomicBool::new(setup.has_adapter),
            links: OnceLock::new(),
            is_halted: AtomicBool::new(false),
            request,
            setup,
            mirror,
            events,
            cancel,
        })
    }

    pub fn source(&self, path: &str) -> &str {
        self.place_of(path).map_or("", |place| &self.sources[place].1)
    }

    /// In [`Self::sources`].
    pub fn place_of(&self, path: &str) -> Option<usize> {
        self.sources.binary_search_by(|(other, _)| other.as_str().cmp(path)).ok()
    }

    /// The one of the sources that this file is, or holds the uid of.
    pub fn script_of<'k>(&self, file: &'k str) -> Option<&'k str> {
        Some(file.strip_suffix(".uid").unwrap_or(file)).filter(|script| self.place_of(script).is_some())
    }

    pub fn links(&self) -> &Links {
        self.links.get_or_init(|| Links::of(self))
    }

    pub fn note(&self, text: String) {
        (self.events)(Event::Note(text));
    }

    pub fn forks(&self) -> bool {
        self.forks.load(Ordering::Relaxed)
    }

    pub fn stop_forking(&self, reason: &str) {
        if self.forks.swap(false, Ordering::Relaxed) {
            self.note(format!("Forking does not work here: {reason}. Each mutant gets a new Godot, which is slower."));
        }
    }

    pub fn has_adapter(&self) -> bool {
        self.has_adapter.load(Ordering::Relaxed)
    }

    pub fn stop_using_adapter(&self) {
        self.has_adapter.store(false, Ordering::Relaxed);
        self.forks.store(false, Ordering::Relaxed);
    }

    /// Stops the other workers after one has failed.
    pub fn halt(&self) {
        self.is_halted.store(true, Ordering::Relaxed);
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.is_halted.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { self.cancel.check() }
    }

    pub fn cancel(&self) -> &Cancel {
        self.cancel
    }
}

/// Gives each test its number, which the saved results use too.
pub struct Catalog(RwLock<IndexSet<Test>>);

impl Catalog {
    /// A name that comes twice in one file, as an overridden test does, is told apart by a suffix.
    pub fn ids(&self, tests: impl IntoIterator<Item = Test>) -> IndexSet<TestId> {
        let mut known = self.0.write();
        let mut ids = IndexSet::new();
        for mut test in tests {
            while !ids.insert(known.insert_full(test.clone()).0 as TestId) {
                test.name.push('\'');
            }
        }
        ids
    }

    pub fn test(&self, id: TestId) -> Test {
        self.0.read()[id as usize].clone()
    }

    pub fn all(&self) -> Vec<Test> {
        self.0.read().iter().cloned().collect()
    }
}
