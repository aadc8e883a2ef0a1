//! A small project in a temporary folder, with `sh` in place of Godot.

mod cell;
mod import;
mod mirror;

use super::*;
use crate::lock::Lock;
use crate::{Cancel, Host, Options, Project, Request, Selection, process};
use std::collections::BTreeMap;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

const PROJECT: &str = r#"
    mkdir -p addon/bin/linux game && cd addon && echo 'extends Node' > host.gd && echo elf > bin/linux/libmutiny.so
    cd ../game && mkdir -p src/deep empty .godot/imported
    echo config_version=5 > project.godot
    echo 'var a' > src/a.gd && echo 'var b' > src/deep/b.gd && echo '{}' > data.json
    echo true > tool.sh && chmod 555 tool.sh
    yes | head -c 100000 > big.bin && echo texture > .godot/imported/x.ctex
    echo 'list=[]' > .godot/global_script_class_cache.cfg
    find .. -exec touch -t 202001010000 {} +
"#;

struct Fixture {
    dir: tempfile::TempDir,
    options: Options,
}

impl Fixture {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        sh(dir.path(), PROJECT);
        Self { dir, options: Options::default() }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.dir.path().join(path)
    }

    fn project(&self) -> Project {
        Project::open(&self.path("game")).unwrap()
    }

    /// What the user does in their project.
    fn edit(&self, line: &str) {
        sh(&self.path("game"), line);
    }

    fn mirror(&self) -> Mirror {
        let request = Request {
            host: Host { addon_dir: self.path("addon"), godot: PathBuf::new(), standby: Default::default() },
            project: self.project(),
            selection: Selection::Paths(Vec::new()),
            options: self.options.clone(),
        };
        Mirror::refresh(&request, &Lock::acquire(&request.project).unwrap(), &Cancel::default()).unwrap()
    }
}

fn sh(dir: &Path, line: &str) {
    assert!(
        std::process::Command::new("sh").args(["-ec", line]).current_dir(dir).status().unwrap().success(),
        "{line}"
    );
}

fn cell_of(mirror: &Mirror, index: usize) -> Cell {
    mirror.cell(index, &Cancel::default()).unwrap()
}

/// What a test does in its cell. Returns the output.
fn run(cell: &Cell, line: &str) -> String {
    let (mut child, mut pipe) = process::shell_command(|shell| cell.command(shell), line).spawn().unwrap();
    let mut output = String::new();
    pipe.read_to_string(&mut output).unwrap();
    child.wait_for(Duration::MAX).unwrap();
    output
}

fn text(path: PathBuf) -> String {
    fs_err::read_to_string(path).unwrap()
}

fn inode(path: PathBuf) -> u64 {
    fs_err::metadata(path).unwrap().ino()
}

/// The kind, the owner's permissions and the content of all below `dir`.
fn snapshot(dir: &Path) -> BTreeMap<String, (u32, files::Hash)> {
    let describe = |entry: walkdir::DirEntry| {
        let content = if entry.file_type().is_file() { files::hash_file(entry.path()).unwrap() } else { 0 };
        let key = entry.path().strip_prefix(dir).unwrap().to_string_lossy().into_owned();
        (key, (entry.metadata().unwrap().permissions().mode() & !0o077, content))
    };
    walkdir::WalkDir::new(dir).into_iter().map(Result::unwrap).map(describe).collect()
}
