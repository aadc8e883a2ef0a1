//! What each script extends in the end, from the scripts' headers.

use regex::bytes::Regex;
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Gut,
    GdUnit4,
    MainLoop,
    Other,
}

/// A line of the outermost class may begin with a BOM, annotations, and the other half of the header.
const LINE_START: &str = r"(?m)^\x{FEFF}?(?:@\w+(?:\(.*?\))?[ \t]+)*";
static EXTENDS: LazyLock<Regex> =
    LazyLock::new(|| header(r#"(?:class_name[ \t]+\w+[ \t;]+)?extends[ \t]*(?:["']([^"'\n]+)["']|[ \t](\w+))"#));
static CLASS_NAME: LazyLock<Regex> = LazyLock::new(|| header(r"(?:extends[ \t]+\S+[ \t;]+)?class_name[ \t]+(\w+)"));

fn header(pattern: &str) -> Regex {
    Regex::new(&format!("{LINE_START}{pattern}")).expect("the pattern is fixed")
}

#[derive(Default)]
pub struct Ancestry {
    /// A script's base: a class name, a `uid://` or a path.
    bases: HashMap<String, String>,
    /// The script behind a class name or a `uid://`.
    aliases: HashMap<String, String>,
}

impl Ancestry {
    /// A script that cannot be read extends nothing.
    pub fn read(root: &Path, scripts: &[String]) -> Self {
        let mut ancestry = Self::default();
        for path in scripts {
            ancestry.add(path, &std::fs::read(root.join(path)).unwrap_or_default());
        }
        if ancestry.bases.values().any(|base| base.starts_with("uid://")) {
            for path in scripts {
                if let Ok(uid) = std::fs::read_to_string(root.join(format!("{path}.uid"))) {
                    ancestry.aliases.insert(uid.trim().to_owned(), path.clone());
                }
            }
        }
        ancestry
    }

    fn add(&mut self, path: &str, source: &[u8]) {
        let text = |found: regex::bytes::Match| String::from_utf8_lossy(found.as_bytes()).into_owned();
        if let Some(name) = CLASS_NAME.captures(source).and_then(|found| found.get(1)) {
            self.aliases.insert(text(name), path.to_owned());
        }
        if let Some(found) = EXTENDS.captures(source) {
            let base = found.get(1).map(|file| resolve(path, &text(file))).or(found.get(2).map(text));
            self.bases.extend(base.map(|base| (path.to_owned(), base)));
        }
    }

    pub fn root(&self, path: &str) -> Root {
        let bases =
            std::iter::successors(self.bases.get(path), |base| self.bases.get(self.aliases.get(*base).unwrap_or(base)));
        // The bound ends a cycle.
        match bases.take(self.bases.len()).last().map(String::as_str) {
            Some("GutTest" | "addons/gut/test.gd") => Root::Gut,
            Some("GdUnitTestSuite" | "addons/gdUnit4/src/GdUnitTestSuite.gd") => Root::GdUnit4,
            Some("SceneTree" | "MainLoop") => Root::MainLoop,
            _ => Root::Other,
        }
    }
}

/// The project-relative path of a file that `script` names.
fn resolve(script: &str, named: &str) -> String {
    if named.starts_with("uid://") {
        return named.to_owned();
    }
    let joined = named.strip_prefix("res://").map_or_else(|| format!("{script}/../{named}"), str::to_owned);
    let mut parts = Vec::new();
    for part in joined.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_names_and_paths_to_the_framework() {
        let mut ancestry = Ancestry::default();
        for (path, source) in [
            ("t/base.gd", "\u{feff}@tool class_name Base extends 'res://addons/gut/test.gd'\r\n"),
            ("t/a/by_path.gd", "# extends Node\nextends \"../base.gd\"\n"),
            ("t/by_name.gd", "extends Base\n"),
            ("t/unit.gd", "class_name Unit\nextends GdUnitTestSuite\n"),
            ("inner.gd", "class Inner:\n\textends GutTest\n"),
            ("cycle.gd", "extends Cycle\nclass_name Cycle\n"),
        ] {
            ancestry.add(path, source.as_bytes());
        }
        assert_eq!(ancestry.root("t/a/by_path.gd"), Root::Gut);
        assert_eq!(ancestry.root("t/by_name.gd"), Root::Gut);
        assert_eq!(ancestry.root("t/unit.gd"), Root::GdUnit4);
        assert_eq!(ancestry.root("inner.gd"), Root::Other);
        assert_eq!(ancestry.root("cycle.gd"), Root::Other);
    }
}
