//! A corpus project's `verdicts.txt`. `corpus/README.md` describes the format.

use crate::Verdicts;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct Expected {
    /// The addon of `$MUTINY_REAL` that the project needs.
    pub framework: Option<String>,
    /// Of `run`. Unless they choose operators, they end in those that ask for the classic mutants.
    pub arguments: String,
    pub exit_code: i32,
    /// The statuses that each mutant may get, joined by `|`.
    statuses: BTreeMap<String, String>,
}

impl Expected {
    /// The corpus projects that have such a file, sorted.
    pub fn projects() -> Vec<String> {
        let entries = fs_err::read_dir(xtask::files::checkout().join("corpus")).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| file(name).exists()).collect();
        names.sort();
        names
    }

    pub fn of(project: &str) -> Self {
        let mut expected = Self::default();
        let text = fs_err::read_to_string(file(project)).unwrap();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (key, value) = line.split_once(' ').unwrap();
            let value = value.trim().to_owned();
            match key {
                "framework:" => expected.framework = Some(value),
                "arguments:" => expected.arguments = value,
                "exit:" => expected.exit_code = value.parse().unwrap(),
                statuses => drop(expected.statuses.insert(value, statuses.to_owned())),
            }
        }
        if !expected.arguments.contains("--operators") {
            expected.arguments += " --operators classic --no-filters";
        }
        expected
    }

    #[track_caller]
    pub fn assert_met_by(&self, verdicts: &Verdicts) {
        let mut faults = Vec::new();
        for (name, wanted) in &self.statuses {
            let allows = |status: &str| wanted.split('|').any(|allowed| allowed == status);
            match verdicts.0.get(name) {
                Some(got) if allows(&got.status) => {}
                Some(got) => faults.push(format!("{name}\n    wanted {wanted}, got {} {:?}", got.status, got.reason)),
                // A mutant that cannot compile need not be made.
                None if allows("CompileError") => {}
                None => faults.push(format!("{name}\n    wanted {wanted}, but it was not made")),
            }
        }
        let unlisted = verdicts.0.iter().filter(|(name, _)| !self.statuses.contains_key(*name));
        faults.extend(unlisted.map(|(name, got)| format!("{name}\n    is not in verdicts.txt, got {}", got.status)));
        assert!(faults.is_empty(), "wrong verdicts:\n{}", faults.join("\n"));
    }
}

fn file(project: &str) -> PathBuf {
    xtask::files::checkout().join("corpus").join(project).join("verdicts.txt")
}
