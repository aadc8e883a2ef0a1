//! Which of the project's scripts can bring which others into play, read from their text. It errs on
//! the side of too many.

use crate::layout::file_name;
use crate::rig::Rig;
use indexmap::IndexSet;
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// What these name is in play in every run.
const CONFIGURATION: [&str; 3] = ["project.godot", "override.cfg", ".gutconfig.json"];
const SETTINGS_THAT_LOAD_NOTHING: [&str; 3] = ["run/main_scene=", "config/icon=", "enabled="];

/// What a text can load beside the scripts that it names.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Opening {
    Nothing,
    /// Through a scene, a resource or a computed path: all but the suites that stand alone.
    Game,
    /// It looks for scripts by their ending.
    Everything,
}

struct Node {
    named: Vec<usize>,
    /// Those that it, or an inner class of it, may extend.
    bases: Vec<usize>,
    opening: Opening,
}

/// Scripts are places in the rig's sources.
pub struct Links {
    scripts: Vec<Node>,
    configuration: Node,
    /// A suite that only its path leads to, and no scene or resource holds.
    stands_alone: Vec<bool>,
}

/// The scripts by their class names, file names and uids. A test tool's file stands for none.
type Names<'a> = HashMap<&'a str, Vec<usize>>;

impl Links {
    pub fn of(rig: &Rig) -> Self {
        let read = |path: &str| std::fs::read_to_string(rig.mirror.project_dir().join(path)).unwrap_or_default();
        let uids = Vec::from_iter(rig.sources.iter().map(|(path, _)| read(&format!("{path}.uid"))));
        let configuration = CONFIGURATION.map(read).join("\n");
        let loads = |line: &&str| !SETTINGS_THAT_LOAD_NOTHING.iter().any(|setting| line.starts_with(setting));
        let configuration = Vec::from_iter(configuration.lines().filter(loads)).join("\n");
        let mut in_resources = HashSet::new();
        for text in rig.mirror.text_resources() {
            in_resources.extend(pieces(&text).filter(|piece| piece.ends_with(".gd")).map(str::to_owned));
        }
        let is_loose_suite = |path: &String| rig.setup.suites.contains(path) && !in_resources.contains(file_name(path));
        Self::new(&rig.sources, &uids, &rig.tooling, &configuration, is_loose_suite)
    }

    fn new(
        sources: &[(String, String)],
        uids: &[String],
        tooling: &[String],
        configuration: &str,
        is_loose_suite: impl Fn(&String) -> bool,
    ) -> Self {
        static CLASS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"class_name\s+(\w+)").expect("the pattern is fixed"));
        let mut names: Names = tooling.iter().map(|path| (file_name(path), Vec::new())).collect();
        let mut stands_alone = Vec::new();
        for (place, ((path, text), uid)) in sources.iter().zip(uids).enumerate() {
            let classes = Vec::from_iter(CLASS.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())));
            stands_alone.push(classes.is_empty() && is_loose_suite(path));
            for name in classes.into_iter().chain([file_name(path)]).chain(uid.trim().strip_prefix("uid://")) {
                names.entry(name).or_default().push(place);
            }
        }
        let scripts = sources.iter().map(|(_, text)| Node::read(text, &names)).collect();
        // GUT's configuration holds the ending of its tests' names.
        let configuration = Node::read(configuration, &names);
        let opening = if configuration.opening == Opening::Everything { Opening::Game } else { configuration.opening };
        Self { scripts, configuration: Node { opening, ..configuration }, stands_alone }
    }

    /// For each script, whether it can come into play in a run of these.
    pub fn in_play(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_in_play = vec![false; self.scripts.len()];
        let mut pending = Vec::from_iter(starts.into_iter().chain(self.configuration.named.iter().copied()));
        let mut opening = self.configuration.opening;
        while let Some(script) = pending.pop() {
            if !std::mem::replace(&mut is_in_play[script], true) {
                let node = &self.scripts[script];
                pending.extend(&node.named);
                if node.opening > opening {
                    opening = node.opening;
                    // What they name comes with them.
                    pending.extend(
                        self.opened_by(opening)
                            .flat_map(|script| &self.scripts[script].named)
                            .filter(|&&named| self.stands_alone[named]),
                    );
                }
            }
        }
        self.opened_by(opening).for_each(|script| is_in_play[script] = true);
        is_in_play
    }

    fn opened_by(&self, opening: Opening) -> impl Iterator<Item = usize> {
        let is_opened = move |&script: &usize| match opening {
            Opening::Nothing => false,
            Opening::Game => !self.stands_alone[script],
            Opening::Everything => true,
        };
        (0..self.scripts.len()).filter(is_opened)
    }

    /// These scripts and all that extend them, each after its bases.
    pub fn with_heirs(&self, scripts: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut family = IndexSet::<usize>::from_iter(scripts);
        let mut next = 0;
        while let Some(&base) = family.get_index(next) {
            family.extend((0..self.scripts.len()).filter(|&heir| self.scripts[heir].bases.contains(&base)));
            next += 1;
        }
        let mut family = Vec::from_iter(family);
        family.sort_by_cached_key(|&script| self.ancestor_count(script));
        family
    }

    fn ancestor_count(&self, script: usize) -> usize {
        let mut line = IndexSet::from([script]);
        let mut next = 0;
        while let Some(&heir) = line.get_index(next) {
            line.extend(&self.scripts[heir].bases);
            next += 1;
        }
        line.len()
    }
}

impl Node {
    fn read(text: &str, names: &Names) -> Self {
        static OPENS_GAME: LazyLock<Regex> = LazyLock::new(|| {
            let computed_load = r#"(?-u:\b)load(_threaded_request)?\s*\(\s*([^"'\s]|["'][^"']*["']\s*[^\s,)]|$)"#;
            Regex::new(&format!(r#"{computed_load}|\.t?(scn|res)["']|DirAccess|change_scene|scene_runner"#))
                .expect("the pattern is fixed")
        });
        let mut node = Self { named: Vec::new(), bases: Vec::new(), opening: Opening::Nothing };
        for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
            let first = node.named.len();
            node.named.extend(words(line).chain(pieces(line)).filter_map(|name| names.get(name)).flatten());
            if words(line).any(|word| word == "extends") {
                node.bases.extend(&node.named[first..]);
            }
            let is_quoted = line.contains(['"', '\'']);
            let is_pattern = |piece: &str| (piece == "gd" || piece.ends_with(".gd")) && !names.contains_key(piece);
            let is_other_uid = |rest: &str| words(rest).next().is_none_or(|uid| !names.contains_key(uid));
            if is_quoted && pieces(line).any(is_pattern) {
                node.opening = Opening::Everything;
            } else if node.opening == Opening::Nothing
                && (OPENS_GAME.is_match(line) || line.split("uid://").skip(1).any(is_other_uid))
            {
                node.opening = Opening::Game;
            }
        }
        node.named.sort_unstable();
        node.named.dedup();
        node
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// Among these are the file names that the text's strings end in.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'', '/', '\\'])
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPTS: [(&str, &str); 5] = [
        ("base.gd", "class_name Base"),
        ("my heir.gd", "extends Base\n# Lone"),
        ("lone.gd", "class_name Lone"),
        ("test_other.gd", ""),
        ("test_own.gd", ""),
    ];

    fn links(own_test: &str, configuration: &str) -> Links {
        let mut sources = SCRIPTS.map(|(path, text)| (path.to_owned(), text.to_owned()));
        sources[4].1 = own_test.to_owned();
        let uids = ["", "", "uid://l0ne\n", "", ""].map(str::to_owned);
        Links::new(&sources, &uids, &["addons/gut/test.gd".to_owned()], configuration, |path| path.starts_with("test_"))
    }

    /// A digit for each of the other scripts that is in play.
    fn in_play(own_test: &str, configuration: &str) -> String {
        let in_play = links(own_test, configuration).in_play([4]);
        (0..4).filter(|&script| in_play[script]).map(|script| script.to_string()).collect()
    }

    #[test]
    fn a_script_brings_in_what_it_names_or_could_load() {
        for (test, expected) in [
            ("extends 'res://addons/gut/test.gd'", ""),
            ("load('res://my heir.gd').new()", "01"),
            ("Lone.new()", "2"),
            ("preload('uid://l0ne')", "2"),
            ("preload('uid://scene')", "012"),
            ("preload('res://level.tscn')", "012"),
            ("load(path)", "012"),
            ("load(\n\tpath)", "012"),
            ("load('res://' + name)", "012"),
            ("load('res://%s.gd' % name)", "0123"),
            ("file.get_extension() == 'gd'", "0123"),
        ] {
            assert_eq!(in_play(test, ""), expected, "{test}");
        }
        assert_eq!(in_play("", "Game=\"*res://lone.gd\""), "2");
    }

    #[test]
    fn heirs_follow_their_bases() {
        assert_eq!(links("class Fake extends 'my heir.gd': pass", "").with_heirs([4, 0]), [0, 1, 4]);
    }
}
