//! A Godot project on disk: its settings, its scripts, and paths into it.

use crate::{Error, Result, paths};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

const PROJECT_FILE: &str = "project.godot";

/// A Godot project on disk. Only ever read, but for its data folder.
#[derive(Debug, Clone)]
pub struct Project {
    root: PathBuf,
    settings: Arc<HashMap<String, String>>,
}

impl Project {
    pub fn open(dir: &Path) -> Result<Self> {
        if !dir.join(PROJECT_FILE).is_file() {
            return Err(Error::Usage(format!(
                "{} is not a Godot project; name the folder that holds {PROJECT_FILE} with --project",
                dir.display()
            )));
        }
        let root = dunce::canonicalize(dir)?;
        let mut settings = HashMap::new();
        for file in [PROJECT_FILE, "override.cfg"].map(|name| root.join(name)).iter().filter(|file| file.is_file()) {
            settings.extend(one_line_settings(&String::from_utf8_lossy(&fs_err::read(file)?)));
        }
        Ok(Self { root, settings: Arc::new(settings) })
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `.godot`, or `godot` by a project setting.
    pub fn data_dir_name(&self) -> &'static str {
        match self.setting("application/config/use_hidden_project_data_directory") {
            Some("false") => "godot",
            _ => ".godot",
        }
    }

    /// `mutiny/` in the data folder: the lock, the saved results and, by default, the sandbox.
    pub fn state_dir(&self) -> PathBuf {
        self.root().join(self.data_dir_name()).join("mutiny")
    }

    /// From the root of its git repository: empty, or ending in a slash.
    pub fn folder_in_repository(&self) -> String {
        let top = self.root.ancestors().find(|folder| folder.join(".git").exists());
        let folder = top.and_then(|top| paths::below(top, &self.root)).filter(|folder| !folder.is_empty());
        folder.map(|folder| folder + "/").unwrap_or_default()
    }

    /// Tells the launchers where Godot is, for those who do not have it on their PATH.
    pub fn record_godot(&self, program: &Path) -> Result<()> {
        let (file, line) = (self.state_dir().join("godot-path"), format!("{}\n", program.display()));
        let is_recorded = fs_err::read_to_string(&file).is_ok_and(|old| old == line);
        if !is_recorded && !self.state_dir().is_symlink() {
            paths::replace_file(&file, line.as_bytes())?;
        }
        Ok(())
    }

    /// A one-line value of `project.godot` (or `override.cfg`) by its full name, such as
    /// `physics/common/physics_ticks_per_second`. A string comes without its quotes.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    /// Every `.gd` file that Godot would see, sorted, relative and with forward slashes.
    pub(crate) fn scripts(&self) -> Result<Vec<String>> {
        Ok(self.scripts_in(""))
    }

    /// The same for one folder, even one that Godot would skip.
    pub(crate) fn scripts_in(&self, folder: &str) -> Vec<String> {
        let walk = WalkDir::new(self.root.join(folder)).min_depth(1).follow_links(true).into_iter();
        let mut scripts: Vec<String> = walk
            .filter_entry(|entry| !self.is_skipped_by_godot(entry))
            // Godot cannot read through a broken link or a closed folder either.
            .flatten()
            .filter(|entry| entry.file_type().is_file() && entry.path().extension().is_some_and(|end| end == "gd"))
            .filter_map(|entry| paths::below(&self.root, entry.path()))
            .collect();
        scripts.sort();
        scripts
    }

    fn is_skipped_by_godot(&self, entry: &DirEntry) -> bool {
        let holds = |name| entry.path().join(name).exists();
        entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_type().is_dir()
                && (holds(".gdignore") || holds(PROJECT_FILE) || entry.path() == self.root.join(self.data_dir_name()))
    }

    /// An existing file or folder as the user typed it, made relative with forward slashes.
    /// The project itself is the empty path.
    pub fn locate(&self, typed: &str) -> Result<String> {
        let full = paths::without_dots(&self.root.join(paths::untyped(typed)));
        // An absolute path may reach the project through a link.
        let is_root = |folder: &&Path| dunce::canonicalize(folder).is_ok_and(|real| real == self.root);
        let root = full.ancestors().filter(is_root).last();
        let Some(path) = root.and_then(|root| paths::below(root, &full)) else {
            return Err(Error::Usage(format!(
                "{typed} is outside the project {}; name a path inside it, or another project with --project",
                self.root.display()
            )));
        };
        let Ok(real) = dunce::canonicalize(&full) else {
            return Err(Error::Usage(format!(
                "{typed} does not exist; paths are relative to the project, {}",
                self.root.display()
            )));
        };
        // Where the file system ignores case, one script must still have one name.
        Ok(paths::below(&self.root, &real).filter(|real| real.eq_ignore_ascii_case(&path)).unwrap_or(path))
    }
}

fn one_line_settings(text: &str) -> Vec<(String, String)> {
    let mut settings = Vec::new();
    let mut prefix = String::new();
    let mut is_in_string = false;
    for line in text.trim_start_matches('\u{feff}').lines() {
        let starts_in_string = is_in_string;
        let line = before_comment(line, &mut is_in_string).trim();
        if starts_in_string || is_in_string {
            continue;
        }
        if let Some(section) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            prefix = format!("{section}/");
        } else if let Some((key, value)) = line.split_once('=') {
            settings.push((format!("{prefix}{}", unquoted(key)), unquoted(value)));
        }
    }
    settings
}

fn before_comment<'a>(line: &'a str, is_in_string: &mut bool) -> &'a str {
    let mut characters = line.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '"' => *is_in_string = !*is_in_string,
            ';' if !*is_in_string => return &line[..at],
            _ => {}
        }
    }
    line
}

/// Godot escapes a string as JSON does.
fn unquoted(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.trim().trim_matches('"').to_owned())
}

#[cfg(test)]
mod tests {
    use crate::scratch::Scratch;

    #[test]
    fn reads_one_line_settings() {
        let text = "\u{feff}; a=b\r\nconfig_version=5\r\n[application]\r\nconfig/name=\"A \\\"b\\\"; c\" ; why\r\n\
                    config/description=\"x\n[physics]\ny=1\"\nrate = 30\nsize=1";
        let scratch = Scratch::with(&[("project.godot", text), ("override.cfg", "[application]\nsize=2")]);
        assert_eq!(scratch.project.setting("config_version"), Some("5"));
        assert_eq!(scratch.project.setting("application/config/name"), Some("A \"b\"; c"));
        assert_eq!(scratch.project.setting("application/rate"), Some("30"));
        assert_eq!(scratch.project.setting("application/size"), Some("2"));
        assert_eq!(scratch.project.setting("physics/y"), None);
    }

    #[test]
    fn sees_the_scripts_that_godot_sees() {
        let scratch = Scratch::with(&[
            ("project.godot", "[application]\nconfig/use_hidden_project_data_directory=false"),
            ("b.gd", ""),
            ("a/c.gd", ""),
            ("a/c.tscn", ""),
            (".hidden/d.gd", ""),
            ("godot/e.gd", ""),
            ("ignored/.gdignore", ""),
            ("ignored/f.gd", ""),
            ("other/project.godot", ""),
            ("other/g.gd", ""),
        ]);
        assert_eq!(scratch.project.scripts().unwrap(), ["a/c.gd", "b.gd"]);
        assert_eq!(scratch.project.scripts_in("ignored"), ["ignored/f.gd"]);
    }

    #[test]
    fn locates_a_path_however_it_is_spelled() {
        let scratch = Scratch::with(&[("src/ai/a.gd", "")]);
        let absolute = scratch.path("src/ai").display().to_string();
        for typed in ["src/ai", "./src/ai/", "res://src/ai", "src\\ai\\", "src/../src//ai", &absolute] {
            assert_eq!(scratch.project.locate(typed).unwrap(), "src/ai", "{typed}");
        }
        assert_eq!(scratch.project.locate("res://").unwrap(), "");
        assert!(scratch.project.locate("..").unwrap_err().to_string().contains("outside the project"));
        assert!(scratch.project.locate("lib").unwrap_err().to_string().contains("does not exist"));
    }
}
