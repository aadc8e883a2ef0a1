//! `--exclude` globs, read as `.gitignore` reads them.

use crate::{Error, Result, paths};
use globset::{GlobBuilder, GlobSet};
use std::path::Path;

pub struct Exclude(GlobSet);

impl Exclude {
    pub fn new(patterns: &[String]) -> Result<Self> {
        let globs = patterns.iter().map(|typed| GlobBuilder::new(&from_root(typed)).literal_separator(true).build());
        let set = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        set.map(Self).map_err(|error| Error::Usage(format!("`exclude`: {error}")))
    }

    /// Whether a glob matches the script or one of its folders.
    pub fn matches(&self, script: &str) -> bool {
        Path::new(script).ancestors().any(|path| self.0.is_match(path))
    }
}

/// A bare name matches at any depth; a path starts at the project.
fn from_root(typed: &str) -> String {
    let glob = paths::untyped(typed);
    let glob = glob.trim_end_matches('/');
    if glob.contains('/') || typed.starts_with("res://") {
        glob.trim_start_matches("./").trim_start_matches('/').to_owned()
    } else {
        format!("**/{glob}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_names_at_any_depth_and_paths_from_the_root() {
        let matches = |glob: &str| Exclude::new(&[glob.into()]).unwrap().matches("src/gen/table.gd");
        for glob in ["table.gd", "t*.gd", "gen", "gen/", "src/gen", "res://src", "./src/*", "**/gen/**", "src\\gen"] {
            assert!(matches(glob), "{glob}");
        }
        for glob in ["table", "res://gen", "gen/table.gd", "src/*.gd"] {
            assert!(!matches(glob), "{glob}");
        }
        assert!(Exclude::new(&["[a".into()]).is_err());
    }
}
