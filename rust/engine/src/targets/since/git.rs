//! Asks git about history. No command here writes, or runs a hook or a filter of the repository.

use crate::{Error, Result};
use std::collections::{BTreeMap, HashSet};
use std::io::{BufRead, Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

const DEEPEN: &str = "This clone is shallow: run `git fetch --unshallow`, or in CI set `fetch-depth: 0` \
                      (GitHub) or `GIT_DEPTH: 0` (GitLab)";

/// Paths in and out are relative to the project, wherever that is in its repository.
pub struct Git<'a> {
    project: &'a Path,
    /// From the project up to the repository's root.
    top: String,
}

impl<'a> Git<'a> {
    pub fn open(project: &'a Path) -> Result<Self> {
        let git = Self { project, top: String::new() };
        let up = git.read(&["rev-parse", "--show-cdup"], Stdio::null())?;
        Ok(Self { top: format!("{}.", String::from_utf8_lossy(&up).trim()), ..git })
    }

    /// The last commit that `reference` and HEAD share. `None` before the first commit.
    pub fn merge_base(&self, reference: &str) -> Result<Option<String>> {
        let commit = |name| self.ask(&["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]);
        let is_shallow = self.ask(&["rev-parse", "--is-shallow-repository"])?.as_deref() == Some("true");
        let refuse = |problem: String, cure| {
            Error::Usage(format!("--since: {problem}. {}", if is_shallow { DEEPEN } else { cure }))
        };
        let Some(other) = commit(reference)? else {
            if reference == "HEAD" {
                return Ok(None);
            }
            let cure = "Check its spelling, or `git fetch` it; a remote's branch is named like origin/main";
            return Err(refuse(format!("git knows no commit `{reference}`"), cure));
        };
        let unrelated = || refuse(format!("`{reference}` shares no history with HEAD"), "Name one that does");
        self.ask(&["merge-base", &other, "HEAD"])?.map(Some).ok_or_else(unrelated)
    }

    /// The project's files, committed or not, less those that git ignores and those of submodules.
    pub fn working_files(&self) -> Result<HashSet<String>> {
        let listing = self.read(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"], Stdio::null())?;
        Ok(String::from_utf8_lossy(&listing).split_terminator('\0').map(String::from).collect())
    }

    /// The text of each script of the repository at `commit` whose path is wanted.
    pub fn scripts_at(&self, commit: &str, is_wanted: impl Fn(&str) -> bool) -> Result<BTreeMap<String, String>> {
        let tree = self.read(&["ls-tree", "-r", "-z", commit, "--", &self.top], Stdio::null())?;
        let (mut paths, mut objects) = (Vec::new(), tempfile::tempfile()?);
        for (facts, path) in String::from_utf8_lossy(&tree).split('\0').filter_map(|row| row.split_once('\t')) {
            if let Some((_, object)) = facts.split_once(" blob ").filter(|_| path.ends_with(".gd") && is_wanted(path)) {
                writeln!(objects, "{object}")?;
                paths.push(path.to_owned());
            }
        }
        objects.rewind()?;
        let batch = self.read(&["cat-file", "--batch=%(objectsize)"], objects.into())?;
        let mut rest = batch.as_slice();
        let mut next_text = || {
            let mut size = String::new();
            rest.read_line(&mut size).ok()?;
            let (text, after) = rest.split_at_checked(size.trim().parse().ok()?)?;
            rest = after.get(1..)?;
            Some(String::from_utf8_lossy(text).into_owned())
        };
        let missing = |path: &str| Error::Setup(format!("--since: git lacks {path} as of {commit}; `git fetch` it"));
        paths.into_iter().map(|path| next_text().ok_or_else(|| missing(&path)).map(|text| (path, text))).collect()
    }

    /// One line, or `None` when git says no.
    fn ask(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.run(arguments, Stdio::null())?;
        Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    }

    fn read(&self, arguments: &[&str], input: Stdio) -> Result<Vec<u8>> {
        let output = self.run(arguments, input)?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::Setup(format!(
                "--since needs the project in a git repository. Git says: {}",
                said.trim()
            )));
        }
        Ok(output.stdout)
    }

    fn run(&self, arguments: &[&str], input: Stdio) -> Result<Output> {
        let mut git = Command::new("git");
        git.current_dir(self.project).args(["-c", "core.fsmonitor="]).args(arguments).stdin(input);
        // A git hook sets these for the repository's root, which need not be the project.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut git,
            windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
        );
        git.output().map_err(|cause| Error::Setup(format!("--since cannot start git ({cause}); put it on the PATH")))
    }
}
