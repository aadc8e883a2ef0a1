//! The half of Mutiny inside a child Godot. It obeys and reports; the engine decides.

mod classes;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod fork;
mod link;
mod loading;
mod parsers;
mod probe;
mod random;
mod state;
mod test_run;
mod value_hash;
mod values;

use godot::classes::{FileAccess, Os};
use godot::prelude::*;
use link::LAUNCH;
use loading::{loaded_script, resource_path};
use mutiny_engine::protocol::{Message, Order, Preloads, ScriptError, TestResult, Window};
use mutiny_engine::results::Test;
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::time::Duration;
use test_run::TestRun;

/// Does nothing unless the engine started this Godot.
pub fn install() {
    if std::env::var_os(mutiny_engine::protocol::LAUNCH_VARIABLE).is_some() {
        classes::install();
    }
}

/// What `runners/worker.gd` and the adapters call. Every method takes `&self`, because the project's
/// code can raise an error, and so call back, in the middle of any of them.
#[derive(GodotClass, Default)]
#[class(tool, no_init, base = Object)]
struct MutinyWorker {
    run: RefCell<Option<TestRun>>,
    seed: Cell<u32>,
    last_error: RefCell<Option<ScriptError>>,
}

#[godot_api]
impl MutinyWorker {
    /// Says whether script errors should be passed to `script_error`.
    #[func]
    fn start(&self, has_logger: bool) -> bool {
        let errors_on_stderr = LAUNCH.errors_on_stderr || !has_logger;
        link::start(errors_on_stderr);
        let user_dir = Os::singleton().get_user_data_dir().to_string();
        let resolved = |path: &Path| std::fs::canonicalize(path).ok();
        let is_private = resolved(user_dir.as_ref()).zip(resolved(&LAUNCH.home));
        if !is_private.is_some_and(|(user_dir, home)| user_dir.starts_with(home)) {
            link::fail(format!("its user:// would be {user_dir}, which is outside the sandbox"));
        }
        !errors_on_stderr
    }

    #[func]
    fn adapter_name(&self) -> GString {
        GString::from(&LAUNCH.adapter)
    }

    #[func]
    fn keep_parsers(&self, folders: PackedStringArray) {
        if let Err(error) = parsers::keep(folders.as_slice()) {
            link::fail(format!("it cannot write to its user://: {error}"));
        }
    }

    #[func]
    fn resource_wanted(&self, path: GString) {
        let path = path.to_string();
        if let Some(asset) = path.strip_prefix("res://").filter(|_| FileAccess::file_exists(&format!("{path}.import")))
        {
            self.with_run(|run| _ = run.assets.insert(asset.to_owned()));
        }
    }

    #[func]
    fn ready(&self) {
        let version = godot::classes::Engine::singleton().get_version_info().at("string").to_string();
        link::send(&Message::Ready { version });
    }

    /// Waits for an order that GDScript must carry out, and carries out the others itself.
    #[func]
    fn next_order(&self) -> VarDictionary {
        loop {
            self.last_error.take();
            match link::receive() {
                Order::Fork => link::fork(),
                Order::Check => return vdict! { "check" => true },
                Order::AskLoaded { mut scripts } => {
                    scripts.retain(|path| loaded_script(path).is_some());
                    link::send(&Message::Loaded { scripts });
                }
                Order::Reload { scripts } => {
                    loading::reload(&scripts);
                    self.reloaded();
                }
                Order::Preload(Preloads { scripts, assets, suites }) => {
                    loading::preload(&scripts, &assets);
                    return vdict! { "settle" => &resource_paths(&suites) };
                }
                Order::Load { seed, scripts, suites } => {
                    self.seed(seed);
                    return vdict! { "scripts" => &resource_paths(&scripts), "suites" => &resource_paths(&suites) };
                }
                Order::Run(run) => {
                    if let Some(seed) = run.reseed {
                        self.seed(seed);
                    }
                    let tests: PackedInt32Array = run.steps.iter().map(|step| step.test as i32).collect();
                    let notes_assets = run.scout.is_some();
                    self.run.replace(Some(TestRun::new(run)));
                    return vdict! { "tests" => &tests, "notes_assets" => notes_assets };
                }
            }
        }
    }

    #[func]
    fn reloaded(&self) {
        link::send(&Message::Reloaded { cpu: cpu_time() });
    }

    #[func]
    fn checked(&self) {
        link::send(&Message::Checked);
    }

    #[func]
    fn listed(&self, tests: Array<PackedStringArray>) {
        let test = |pair: PackedStringArray| Test {
            file: pair[0].to_string().trim_start_matches("res://").to_owned(),
            name: pair[1].to_string(),
        };
        self.send_hits(Window::Load);
        link::send(&Message::Listed { tests: tests.iter_shared().map(test).collect(), cpu: cpu_time() });
    }

    #[func]
    fn script_error(&self, file: GString, message: GString) {
        let error = ScriptError::new(&file.to_string(), &message.to_string());
        // A loop can raise one error millions of times.
        if self.last_error.replace(Some(error.clone())).as_ref() != Some(&error) {
            link::send(&Message::ScriptError(error));
        }
    }

    #[func]
    fn frame(&self) {
        self.with_run(TestRun::frame);
    }

    #[func]
    fn frames_left_out(&self) -> u32 {
        self.run.borrow().as_ref().and_then(TestRun::gap).unwrap_or(0)
    }

    #[func]
    fn run_hook_ended(&self) {
        self.send_hits(Window::Run);
    }

    #[func]
    fn suite_hook_ended(&self, test: u32, suite: Option<Gd<Object>>) {
        self.send_hits(Window::Suite(test as usize));
        self.with_run(|run| run.set_suite(suite.map(|suite| suite.instance_id())));
    }

    /// `result` is the adapter's `Result`.
    #[func]
    fn test_ended(&self, test: u32, result: u8, message: GString) {
        let result = match result {
            0 => TestResult::Passed,
            1 => TestResult::Failed(message.to_string()),
            _ => TestResult::Skipped,
        };
        self.last_error.take();
        self.send_hits(Window::Test(test as usize));
        self.with_run(|run| run.end_test(test as usize, result));
    }

    #[func]
    fn finished(&self, framework_draws: u32) {
        self.send_hits(Window::Run);
        self.with_run(|run| run.finish(random::chance_since(self.seed.get(), framework_draws as usize)));
        link::leave()
    }
}

impl MutinyWorker {
    fn with_run(&self, act: impl FnOnce(&mut TestRun)) {
        // Observing state can ask for a resource.
        if let Ok(mut run) = self.run.try_borrow_mut() {
            run.as_mut().map(act);
        }
    }

    fn send_hits(&self, during: Window) {
        let probes = probe::take_hits();
        self.with_run(|run| run.end_window(!probes.is_empty()));
        if !probes.is_empty() {
            link::send(&Message::Hits { during, probes });
        }
    }

    fn seed(&self, seed: u32) {
        godot::global::seed(seed.into());
        self.seed.set(seed);
    }
}

fn resource_paths(paths: &[String]) -> PackedStringArray {
    paths.iter().map(|path| resource_path(path)).collect()
}

fn cpu_time() -> Duration {
    cpu_time::ProcessTime::now().as_duration()
}
