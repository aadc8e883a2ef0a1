//! Joins the parts: turns actions into runs and jumps, and a run's updates into what is shown.

use super::action::{Action, Connections, Inbox};
use super::code::{self, Buffer, Gutters};
use super::commands::{Command, Commands, Scope};
use super::context_menus::ContextMenus;
use super::dock::{Dock, Pick};
use super::errand::{Done, Errand, Errands};
use super::job::{Job, Update, Work};
use super::look::Look;
use super::model::{Model, MutantKey};
use super::model_settings;
use super::preferences::{self, Preference};
use super::watcher::Watcher;
use godot::classes::{EditorInterface, EditorPlugin, InputEvent, Os, ProjectSettings};
use godot::prelude::*;
use mutiny_engine::{Error, Host, Project, Selection};
use std::path::PathBuf;

/// So that a burst of verdicts is spread over several frames.
const UPDATES_PER_FRAME: usize = 200;

/// Dropping it takes everything back out of the editor, the run first.
pub struct App {
    job: Option<Job>,
    /// Scripts that wait for "Run on Save".
    saved_paths: Vec<String>,
    errands: Errands,
    host: Host,
    project: Project,
    watcher: Watcher,
    model: Model,
    inbox: Inbox,
    look: Look,
    commands: Commands,
    dock: Dock,
    gutters: Gutters,
    _context_menus: ContextMenus,
    _connections: Connections,
}

impl App {
    pub fn new(plugin: Gd<EditorPlugin>, addon_dir: PathBuf) -> mutiny_engine::Result<Self> {
        let root = PathBuf::from(ProjectSettings::singleton().globalize_path("res://").to_string());
        let project = Project::open(&root)?;
        let host = Host {
            addon_dir,
            godot: Os::singleton().get_executable_path().to_string().into(),
            standby: Default::default(),
        };
        // Only the launchers need it, and a run reports a data folder that cannot be written.
        _ = project.record_godot(&host.godot);
        Preference::register_all();
        model_settings::register();
        let (inbox, look) = (Inbox::default(), Look::current());
        let commands = Commands::register(&inbox);
        Ok(Self {
            job: None,
            saved_paths: Vec::new(),
            errands: Errands::new(),
            watcher: Watcher::new(project.clone()),
            model: Model::default(),
            dock: Dock::add(plugin.clone(), &inbox, &commands, &look),
            gutters: Gutters::new(inbox.clone()),
            _connections: listen(&plugin, &inbox),
            _context_menus: ContextMenus::add(plugin, &inbox),
            host,
            project,
            inbox,
            look,
            commands,
        })
    }

    /// Returns whether the event was one of ours.
    pub fn take_shortcut(&self, event: &Gd<InputEvent>) -> bool {
        self.commands.pressed(event).map(|command| self.inbox.post(Action::Command(command))).is_some()
    }

    pub fn tick(&mut self) {
        while let Some(action) = self.inbox.next() {
            self.act(action);
        }
        self.follow_errands();
        if self.job.is_some() {
            self.follow_job();
        } else if !self.saved_paths.is_empty() {
            let paths = std::mem::take(&mut self.saved_paths);
            self.start(Work::AfterSave(paths));
        } else {
            match self.watcher.poll() {
                Some(Ok(model)) => self.replace_model(model),
                Some(Err(error)) => self.dock.notices.fail(&error.to_string()),
                None => {}
            }
        }
        if self.gutters.tick(&mut self.model, &self.look) {
            self.dock.invalidate();
        }
        self.dock.show(&self.model, self.job.as_ref().and_then(|job| job.progress.as_ref()), &self.look);
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Command(command) => self.obey(command),
            Action::RunPaths(paths) => self.run(Selection::Paths(paths)),
            Action::RowPicked => self.open_picked_row(),
            Action::MarkerClicked(keys) => {
                // Each click moves on to the line's next mutant.
                let place = keys.iter().position(|key| Some(key) == self.dock.selected()).map_or(0, |place| place + 1);
                keys.get(place).or(keys.first()).into_iter().for_each(|key| self.dock.reveal(key, &self.model));
            }
            Action::OpenTest(test) => Buffer::open_test(&test),
            Action::RerunSelected => self.rerun_selected(),
            Action::IgnoreSelected { reason } => self.ignore_selected(&reason),
            Action::AcceptSelected { reason } => {
                let selected = self.dock.selected().map(|key| Errand::Accept { id: key.id.clone(), reason });
                selected.into_iter().for_each(|errand| self.errands.add(errand));
            }
            Action::Saved { path } => self.saved_paths.extend(Preference::RunOnSave.is_on().then_some(path)),
            Action::FilesChanged => self.watcher.invalidate(),
            Action::PreferencesChanged => self.gutters.repaint(),
            Action::ThemeChanged => {
                self.look = Look::current();
                self.dock.restyle(&self.look);
                self.gutters.repaint();
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Run => self.obey(Command::RunScope(self.dock.scope())),
            Command::RunScope(Scope::Changed) => self.begin(Work::Changed),
            Command::RunScope(scope) => match paths_of(scope) {
                Ok(paths) => self.run(Selection::Paths(paths)),
                Err(cure) => self.refuse(cure),
            },
            Command::RunUndetected => self.run(Selection::Undetected),
            Command::Suggest => match paths_of(self.dock.scope()) {
                _ if self.dock.scope() == Scope::Changed => self.refuse("Choose another scope for suggestions."),
                Ok(paths) => self.begin(Work::Suggest(paths, model_settings::read())),
                Err(cure) => self.refuse(cure),
            },
            Command::Cancel => {
                self.saved_paths.clear();
                self.job.iter_mut().for_each(Job::cancel);
            }
            Command::NextSurvivor => self.go_to_survivor(true),
            Command::PreviousSurvivor => self.go_to_survivor(false),
            Command::OpenReport => self.errands.add(Errand::WriteReport),
        }
    }

    fn run(&mut self, selection: Selection) {
        self.begin(Work::Judge(selection));
    }

    fn begin(&mut self, work: Work) {
        self.dock.bring_to_front();
        if self.job.as_ref().is_some_and(|job| job.progress.is_some()) {
            return self.dock.notices.note("A run is under way. Wait for it, or cancel it.");
        }
        self.job = None;
        code::save_before_running();
        self.inbox.forget_saves();
        self.start(work);
    }

    fn start(&mut self, work: Work) {
        self.watcher.invalidate();
        self.job = Some(Job::start(self.host.clone(), self.project.root().to_owned(), work));
    }

    fn refuse(&mut self, cure: &str) {
        self.dock.notices.fail(cure);
        self.dock.bring_to_front();
    }

    fn follow_job(&mut self) {
        for _ in 0..UPDATES_PER_FRAME {
            let Some(update) = self.job.as_mut().and_then(Job::next_update) else { break };
            match update {
                Update::Started => self.dock.notices.clear(),
                Update::Note(note) => self.dock.notices.note(&note),
                Update::Planned(model) => self.replace_model(model),
                Update::Suite(suite) => self.model.suite = suite,
                Update::Judged(key, verdict) => self.model.record(&key, verdict),
            }
            self.dock.invalidate();
        }
        let Some(outcome) = self.job.as_mut().and_then(Job::outcome) else { return };
        self.job = None;
        match outcome {
            Ok(()) => {}
            Err(Error::Cancelled) => self.dock.notices.note("Cancelled. What was judged is kept."),
            Err(error) => self.dock.notices.fail(&error.to_string()),
        }
    }

    fn follow_errands(&mut self) {
        match self.errands.poll(&self.project) {
            Some(Ok(Done::Accepted)) => self.watcher.invalidate(),
            Some(Ok(Done::Report(path))) => {
                self.dock.notices.note(&format!("Wrote {}", path.display()));
                Os::singleton().shell_open(&*path.to_string_lossy());
            }
            Some(Err(error)) => self.refuse(&error.to_string()),
            None => {}
        }
    }

    fn replace_model(&mut self, model: Model) {
        self.watcher.discard(std::mem::replace(&mut self.model, model));
        self.dock.invalidate();
    }

    fn open_picked_row(&mut self) {
        let Some(Pick { path, line }) = self.dock.pick(&self.model) else { return };
        Buffer::open(&path, line);
        self.dock.focus_tree();
    }

    fn go_to_survivor(&mut self, is_forward: bool) {
        let (path, line) =
            Buffer::current().map(|buffer| (buffer.path.clone(), buffer.caret_line())).unwrap_or_default();
        if let Some(survivor) = self.model.survivor_beyond((&path, line), is_forward) {
            Buffer::open(survivor.path, survivor.place.line);
            self.dock.reveal(&survivor.key(), &self.model);
        }
    }

    fn rerun_selected(&mut self) {
        let Some(shown) = self.dock.selected().and_then(|key| self.model.find(key)) else { return };
        let mutant = &shown.entry.mutant;
        // An edit may have done away with the id.
        self.run(if shown.place.is_stale {
            Selection::Paths(vec![format!("{}:{}", shown.path, mutant.scope)])
        } else {
            Selection::Ids(vec![mutant.id.to_string()])
        });
    }

    fn ignore_selected(&mut self, reason: &str) {
        let Some(MutantKey { path, id }) = self.dock.selected().cloned() else { return };
        let Some(mut buffer) = Buffer::open(&path, None) else {
            return self.refuse("The script is not open in Godot. End its line with `# mutiny: ignore` yourself.");
        };
        if !self.model.scripts.get(&path).is_some_and(|script| buffer.ignore(&script.saved, &id, reason)) {
            self.refuse("That mutant's line was edited. Run it again first.");
        }
    }
}

fn listen(plugin: &Gd<EditorPlugin>, inbox: &Inbox) -> Connections {
    let saved = |arguments: &[&Variant]| Some(Action::Saved { path: code::script_path(&arguments[0].try_to().ok()?)? });
    let files = EditorInterface::singleton().get_resource_filesystem().expect("the editor has a file system");
    let mut connections = Connections::default();
    connections.add(plugin, "resource_saved", inbox.reading(saved));
    connections.add(&files, "filesystem_changed", inbox.posting(Action::FilesChanged));
    // Closing a script may throw away the edits that its results were placed in.
    connections.add(&code::script_editor(), "script_close", inbox.posting(Action::FilesChanged));
    connections.add(&preferences::settings(), "settings_changed", inbox.posting(Action::PreferencesChanged));
    connections
}

/// The paths as the command line would take them, or what the user must do first.
fn paths_of(scope: Scope) -> Result<Vec<String>, &'static str> {
    let buffer = || Buffer::current().ok_or("Open a script first, or choose another scope.");
    match scope {
        Scope::Project | Scope::Changed => Ok(Vec::new()),
        Scope::Script => Ok(vec![buffer()?.path]),
        Scope::Function => {
            let buffer = buffer()?;
            let function = buffer.function_at_caret().ok_or("Put the caret inside a function first.")?;
            Ok(vec![format!("{}:{function}", buffer.path)])
        }
        Scope::Files => Some(code::mutable(&EditorInterface::singleton().get_selected_paths()))
            .filter(|paths| !paths.is_empty())
            .ok_or("Select scripts or folders in the FileSystem dock first."),
    }
}
