//! A throwaway copy of a project, with the addon installed and a `user://` of its own.

use crate::{Expected, Outcome, Running, Snapshot, Verdicts, harness};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, OnceLock};
use tempfile::TempDir;
use xtask::{addon, files, godot, real};

static GODOT: LazyLock<PathBuf> = LazyLock::new(|| godot::find().unwrap());

/// An import takes seconds, so each source is imported once and copied from there.
static IMPORTED: Mutex<BTreeMap<PathBuf, Arc<OnceLock<Project>>>> = Mutex::new(BTreeMap::new());

/// Three folders side by side: `project`, `home` (with the player's real `user://`), and `outside`.
pub struct Project {
    root: TempDir,
}

impl Project {
    /// An imported project of `corpus/`, with the framework that it needs.
    pub fn corpus(name: &str) -> Self {
        Self::imported(&format!("corpus/{name}"), Expected::of(name).framework.as_deref())
    }

    /// An imported project of `tests/projects/`. Its `root.txt` tells its scripts where `outside` is.
    pub fn fixture(name: &str) -> Self {
        let project = Self::imported(&format!("tests/projects/{name}"), None);
        project.write("root.txt", project.root.path().to_str().unwrap());
        project
    }

    /// A project of `$MUTINY_REAL`, as it is there.
    pub fn real(name: &str) -> Self {
        Self::copy_of(&real::dir().join(name), &[".git", ".godot/mutiny", addon::DIR])
    }

    /// `dir` is relative to the repository.
    pub fn never_imported(dir: &str) -> Self {
        Self::copy_of(&files::checkout().join(dir), &[".godot", addon::DIR])
    }

    fn imported(dir: &str, framework: Option<&str>) -> Self {
        let template = IMPORTED.lock().entry(dir.into()).or_default().clone();
        let template = template.get_or_init(|| {
            let project = Self::never_imported(dir);
            if let Some(name) = framework {
                files::copy_tree(&real::dir().join(name), &project.path("addons").join(name)).unwrap();
            }
            project.godot("--import").exits(0);
            project
        });
        Self::copy_of(&template.dir(), &[])
    }

    fn copy_of(source: &Path, left_out: &[&str]) -> Self {
        let project = Self { root: tempfile::tempdir_in(harness::scratch()).unwrap() };
        files::copy_tree_without(source, &project.dir(), left_out).unwrap();
        if !project.path(addon::DIR).exists() {
            addon::install(&project.dir()).unwrap();
        }
        fs_err::create_dir(project.outside("")).unwrap();
        for name in ["slot.save", "logs/godot.log"] {
            write(&project.user_dir().join(name), "the player's own");
        }
        project
    }

    /// The folder that holds the three.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn dir(&self) -> PathBuf {
        self.root().join("project")
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.dir().join(relative)
    }

    /// A place that is neither in the project nor in `user://`.
    pub fn outside(&self, relative: &str) -> PathBuf {
        self.root().join("outside").join(relative)
    }

    /// What `user://` is when the player starts the game.
    pub fn user_dir(&self) -> PathBuf {
        let settings = self.read("project.godot");
        let name = settings.lines().find_map(|line| line.strip_prefix("config/name=")).unwrap();
        self.root().join("home/data/godot/app_userdata").join(name.trim_matches('"'))
    }

    pub fn read(&self, relative: &str) -> String {
        fs_err::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        write(&self.path(relative), content);
        self
    }

    pub fn write_outside(&self, relative: &str, content: &str) -> &Self {
        write(&self.outside(relative), content);
        self
    }

    #[track_caller]
    pub fn edit(&self, relative: &str, old: &str, new: &str) -> &Self {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} does not hold {old:?}");
        self.write(relative, text.replace(old, new))
    }

    pub fn remove(&self, relative: &str) -> &Self {
        let path = self.path(relative);
        if path.is_dir() { fs_err::remove_dir_all(path) } else { fs_err::remove_file(path) }.unwrap();
        self
    }

    /// Commits the project to a repository at the root, and returns the commit.
    pub fn commit(&self) -> String {
        write(&self.root().join(".gitignore"), "/home\n/outside\n.godot\naddons/mutiny\n");
        let git = |arguments: &str| {
            let settings = "-c user.name=test -c user.email= -c commit.gpgsign=false -c core.autocrlf=false";
            let words = settings.split(' ').chain(arguments.split(' '));
            Outcome::of(Command::new("git").current_dir(self.root()).args(words)).exits(0).stdout
        };
        ["init", "add --all", "commit --message next"].into_iter().for_each(|arguments| drop(git(arguments)));
        git("rev-parse HEAD").trim().into()
    }

    /// Returns a PATH on which this shell script stands in for `program`.
    pub fn stand_in(&self, program: &str, script: &str) -> std::ffi::OsString {
        let file = self.outside("bin").join(program);
        write(&file, format!("#!/bin/sh\n{script}\n"));
        #[cfg(unix)]
        fs_err::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let usual = std::env::var_os("PATH").unwrap_or_default();
        std::env::join_paths([self.outside("bin")].into_iter().chain(std::env::split_paths(&usual))).unwrap()
    }

    /// The launcher, for a test that must change more than its arguments. These are split at spaces.
    pub fn launcher(&self, arguments: &str) -> Command {
        let mut command = addon::launcher(&self.dir(), &GODOT);
        godot::move_home(&mut command, &self.root().join("home")).args(arguments.split_whitespace());
        command
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running::start(&mut self.launcher(arguments))
    }

    pub fn mutiny(&self, arguments: &str) -> Outcome {
        self.start(arguments).finish()
    }

    /// Godot itself, with no window, on this project.
    pub fn godot(&self, arguments: &str) -> Outcome {
        let mut command = godot::headless(&GODOT, &self.dir(), &self.root().join("home"));
        Outcome::of(command.args(arguments.split_whitespace()))
    }

    /// The verdicts that a command, which must exit 0, reports.
    #[track_caller]
    pub fn verdicts(&self, arguments: &str) -> Verdicts {
        self.mutiny(&format!("{arguments} --json -")).exits(0).verdicts()
    }

    /// Everything that Mutiny must leave alone: all but the project's data folder.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.root(), &["project/.godot"])
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs_err::create_dir_all(path.parent().unwrap()).unwrap();
    fs_err::write(path, content).unwrap();
}
