//! The saved results, placed in the scripts as they are now. Holds nothing of Godot's.

use mutiny_engine::results::{Entry, Placement, Results, ScriptResults, Status, Suite, Tally, Verdict};
use mutiny_engine::{Accepted, Options, Project, Result, RunnerKind, Settings};
use mutiny_report::{Explainer, RankedGroup};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MutantKey {
    pub path: String,
    pub id: String,
}

#[derive(Default)]
pub struct Model {
    pub suite: Arc<Suite>,
    pub scripts: BTreeMap<String, ScriptModel>,
    /// `None` when the settings cannot be read, which a run reports.
    pub runner: Option<RunnerKind>,
}

pub struct ScriptModel {
    /// Shared with the thread that follows an edit.
    pub saved: Arc<ScriptResults>,
    /// The text that `placements` refer to.
    pub text: Arc<str>,
    /// Differs after every change to the script's results, and between loads.
    pub revision: u64,
    /// Names the list of entries, which only a new load changes.
    pub load: u64,
    pub explainer: Explainer,
    placements: Vec<Placement>,
    labels: Vec<Label>,
    functions: Vec<Function>,
}

/// Ranked apart from the others, so that a new verdict costs little.
struct Function {
    entries: Range<usize>,
    groups: OnceCell<Vec<RankedGroup>>,
}

struct Label {
    change: String,
    /// All that the text filter looks at, in lower case.
    searchable: String,
}

/// One mutant, as the dock and the gutter show it.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub path: &'a str,
    pub script: &'a ScriptModel,
    pub entry: &'a Entry,
    pub place: &'a Placement,
    pub status: Status,
    pub change: &'a str,
    pub searchable: &'a str,
}

impl Model {
    /// Slow: call it off the main thread.
    pub fn load(project: &Project) -> Result<Self> {
        let Results { suite, scripts } = Accepted::load(project)?.mark(Results::load(project)?);
        let scripts = scripts.into_iter().filter_map(|(path, saved)| {
            let text = std::fs::read_to_string(project.root().join(&path)).ok()?;
            let script = ScriptModel::new(&path, saved, text.into());
            Some((path, script))
        });
        let options = Options::resolve(project, Settings::default());
        let runner = options.and_then(|options| mutiny_engine::runner_of(project, &options)).ok();
        let model = Self { suite, scripts: scripts.collect(), runner };
        // So that the main thread need not rank them all.
        model.ranking();
        Ok(model)
    }

    /// The weightiest first.
    pub fn ranking(&self) -> Vec<&RankedGroup> {
        let mut groups = Vec::from_iter(self.scripts.iter().flat_map(|(path, script)| script.groups(path)));
        groups.sort_by_key(|group| -group.weight);
        groups
    }

    pub fn record(&mut self, key: &MutantKey, verdict: Verdict) {
        let Some(script) = self.scripts.get_mut(&key.path) else { return };
        let entries = &mut Arc::make_mut(&mut script.saved).entries;
        if let Some(place) = entries.iter().position(|entry| entry.mutant.id == key.id) {
            entries[place].verdict = verdict;
            let function = script.functions.partition_point(|function| function.entries.end <= place);
            script.functions[function].groups.take();
            script.revision = next_revision();
        }
    }

    pub fn mutants(&self) -> impl Iterator<Item = Shown<'_>> {
        self.scripts.iter().flat_map(|(path, script)| script.mutants(path))
    }

    pub fn find(&self, key: &MutantKey) -> Option<Shown<'_>> {
        let (path, script) = self.scripts.get_key_value(&key.path)?;
        script.mutants(path).find(|shown| shown.entry.mutant.id == key.id)
    }

    pub fn tally(&self) -> Tally {
        self.mutants().map(|shown| shown.status).collect()
    }

    /// An undetected mutant on the nearest line after (or before) this one, going round the project.
    pub fn survivor_beyond(&self, from: (&str, u32), is_forward: bool) -> Option<Shown<'_>> {
        let survivors = self.mutants().filter(|shown| shown.status.is_undetected());
        let placed = survivors.filter_map(|shown| Some(((shown.path, shown.place.line?), shown)));
        let nearest = if is_forward {
            placed.min_by_key(|(at, _)| (*at <= from, *at))
        } else {
            placed.min_by_key(|(at, _)| (*at >= from, std::cmp::Reverse(*at)))
        };
        nearest.map(|(_, shown)| shown)
    }
}

impl ScriptModel {
    fn new(path: &str, saved: ScriptResults, text: Arc<str>) -> Self {
        let label = |Entry { mutant, .. }: &Entry| {
            let change = mutiny_report::change_in_brief(mutant, &saved.source);
            let aside = mutant.ignored.as_deref().unwrap_or_default();
            let searchable =
                [path, &mutant.scope, &mutant.operator, &mutant.id, &change, aside].join(" ").to_lowercase();
            Label { change, searchable }
        };
        let labels = saved.entries.iter().map(label).collect();
        let (placements, load) = (saved.follow(path, &text), next_revision());
        let functions = saved.entries.chunk_by(|a, b| a.mutant.scope == b.mutant.scope).scan(0, |end, entries| {
            *end += entries.len();
            Some(Function { entries: *end - entries.len()..*end, groups: OnceCell::new() })
        });
        let (functions, explainer) = (functions.collect(), Explainer::new(&saved));
        Self { saved: Arc::new(saved), text, revision: load, load, explainer, placements, labels, functions }
    }

    fn groups<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a RankedGroup> {
        self.functions.iter().flat_map(move |Function { entries, groups }| {
            groups.get_or_init(|| self.explainer.rank_function(path, &self.saved.entries[entries.clone()]))
        })
    }

    pub fn place(&mut self, text: Arc<str>, placements: Vec<Placement>) {
        (self.text, self.placements, self.revision) = (text, placements, next_revision());
    }

    pub fn mutants<'a>(&'a self, path: &'a str) -> impl Iterator<Item = Shown<'a>> {
        self.saved.entries.iter().zip(&self.placements).zip(&self.labels).map(move |((entry, place), label)| Shown {
            path,
            script: self,
            entry,
            place,
            status: place.status(entry),
            change: &label.change,
            searchable: &label.searchable,
        })
    }
}

impl<'a> Shown<'a> {
    /// `None` unless it is undetected.
    pub fn group(&self) -> Option<&'a RankedGroup> {
        let mutant = &self.entry.mutant;
        self.script
            .groups(self.path)
            .find(|group| group.function == mutant.scope && group.ids.iter().any(|id| *id == mutant.id))
    }

    pub fn key(&self) -> MutantKey {
        MutantKey { path: self.path.into(), id: self.entry.mutant.id.to_string() }
    }

    /// Where it is, or where it was before its line was deleted.
    pub fn line(&self) -> u32 {
        self.place.line.unwrap_or(self.entry.mutant.location.start.line)
    }
}

fn next_revision() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(1);
    LATEST.fetch_add(1, Ordering::Relaxed)
}
