//! The keys of `.gutconfig.json` that choose test scripts. GUT itself applies the rest.

use super::{file_name, is_below};
use crate::{Error, Result};
use serde::Deserialize;
use std::path::Path;

/// GUT reads `null` as "the default".
#[derive(Default, Deserialize)]
pub struct GutConfig {
    dirs: Option<Vec<String>>,
    tests: Option<Vec<String>>,
    include_subdirs: Option<bool>,
    prefix: Option<String>,
    suffix: Option<String>,
    selected: Option<String>,
}

impl GutConfig {
    pub fn read(root: &Path) -> Result<Self> {
        let file = root.join(".gutconfig.json");
        if !file.exists() {
            return Ok(Self::default());
        }
        Self::parse(&fs_err::read_to_string(file)?)
    }

    fn parse(text: &str) -> Result<Self> {
        // Godot's JSON parser takes a BOM and trailing commas.
        json5::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| Error::Setup(format!(".gutconfig.json cannot be read: {error}. Mend it or remove it.")))
    }

    pub fn names_tests(&self) -> bool {
        self.dirs.iter().chain(&self.tests).flatten().next().is_some()
    }

    pub fn folders(&self) -> Vec<String> {
        self.dirs.iter().flatten().map(|folder| relative(folder).to_owned()).collect()
    }

    pub fn matches_name(&self, path: &str) -> bool {
        let name = file_name(path);
        name.starts_with(self.prefix.as_deref().unwrap_or("test_"))
            && name.ends_with(self.suffix.as_deref().unwrap_or(".gd"))
    }

    /// Those of the sorted `scripts` that GUT would run, in its order.
    pub fn configured(&self, scripts: &[&String]) -> Vec<String> {
        let is_in = |path: &str, folder: &str| match self.include_subdirs {
            Some(true) => is_below(path, folder),
            _ => Path::new(path).parent() == Some(Path::new(folder)),
        };
        let folders = self.folders();
        let found = folders
            .iter()
            .flat_map(|folder| scripts.iter().filter(move |path| is_in(path, folder) && self.matches_name(path)));
        let named = self.tests.iter().flatten().filter_map(|test| scripts.iter().find(|path| **path == relative(test)));
        let mut suites: Vec<String> = Vec::new();
        for path in found.chain(named) {
            if file_name(path).contains(self.selected.as_deref().unwrap_or("")) && !suites.contains(path) {
                suites.push((*path).clone());
            }
        }
        suites
    }
}

fn relative(path: &str) -> &str {
    path.trim_start_matches("res://").trim_start_matches("./").trim_matches('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chooses_scripts_as_gut_does() {
        let scripts = ["a/x_spec.gd", "a/deep/y_spec.gd", "a/helper.gd", "b/z_spec.gd", "one.gd"].map(String::from);
        let chosen = |json: &str| GutConfig::parse(json).unwrap().configured(&scripts.each_ref());
        let names = r#""prefix": "", "suffix": "_spec.gd", "selected": null"#;
        assert_eq!(
            chosen(&format!("\u{feff}{{\"dirs\": [\"res://b/\", \"a\",], \"tests\": [\"res://one.gd\"], {names},}}")),
            ["b/z_spec.gd", "a/x_spec.gd", "one.gd"]
        );
        assert_eq!(
            chosen(&format!(r#"{{"dirs": ["res://a"], "include_subdirs": true, {names}}}"#)),
            ["a/x_spec.gd", "a/deep/y_spec.gd"]
        );
    }
}
