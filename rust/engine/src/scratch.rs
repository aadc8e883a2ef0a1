//! Throwaway projects for unit tests.

use crate::{Host, Options, Project, Request, Selection};
use std::path::PathBuf;
use tempfile::TempDir;

pub struct Scratch {
    pub project: Project,
    /// Holds the project, and leaves room for files outside it.
    _parent: TempDir,
}

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let parent = TempDir::new().unwrap();
        let root = parent.path().join("game");
        for (path, text) in [("project.godot", "")].iter().chain(files) {
            fs_err::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs_err::write(root.join(path), text).unwrap();
        }
        Self { project: Project::open(&root).unwrap(), _parent: parent }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.project.root().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        fs_err::write(self.path(relative), content).unwrap();
    }

    pub fn request(&self, paths: &[&str]) -> Request {
        Request {
            host: Host { addon_dir: self.path("addons/mutiny"), godot: "godot".into(), standby: Default::default() },
            project: self.project.clone(),
            selection: Selection::Paths(paths.iter().map(|&path| path.into()).collect()),
            options: Options::default(),
        }
    }
}
