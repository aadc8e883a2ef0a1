//! The three folders that a child lives in, and the command that keeps it there.

use super::files;
use crate::process::Command;
use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;

pub const PROJECT: &str = "project";
const HOME: &str = "home";
const TMP: &str = "tmp";
pub const FOLDERS: [&str; 3] = [PROJECT, HOME, TMP];

const DEFAULT_MAX_MEMORY: u64 = 8 << 30;
const DEFAULT_MAX_FILE_SIZE: u64 = 1 << 30;

pub struct Quarters {
    pub root: PathBuf,
    pub project: PathBuf,
    pub home: PathBuf,
}

impl Quarters {
    pub fn make(root: PathBuf) -> io::Result<Self> {
        files::ensure_folder(&root)?;
        FOLDERS.iter().try_for_each(|name| files::ensure_folder(&root.join(name)))?;
        Ok(Self { project: root.join(PROJECT), home: root.join(HOME), root })
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut inner = std::process::Command::new(program);
        let places: [(&[&str], PathBuf); 7] = [
            (&["PWD"], self.project.clone()),
            (&["HOME", "USERPROFILE"], self.home.clone()),
            (&["XDG_DATA_HOME", "APPDATA"], self.home.join("data")),
            (&["XDG_CACHE_HOME", "LOCALAPPDATA"], self.home.join("cache")),
            (&["XDG_CONFIG_HOME"], self.home.join("config")),
            (&["XDG_STATE_HOME"], self.home.join("state")),
            (&["TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR"], self.root.join(TMP)),
        ];
        for (variables, place) in &places {
            inner.envs(variables.iter().map(|variable| (variable, place)));
        }
        inner.current_dir(&self.project);
        Command {
            inner,
            writable: self.root.clone(),
            max_memory: DEFAULT_MAX_MEMORY,
            max_file_size: DEFAULT_MAX_FILE_SIZE,
        }
    }
}
