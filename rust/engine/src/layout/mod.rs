//! Which test framework a project uses, and where its tests are. Reads files and runs nothing.

mod ancestry;
mod gut_config;
mod listing_order;

use crate::{Options, Project, Result, RunnerKind};
use ancestry::{Ancestry, Root};
use gut_config::GutConfig;
use listing_order::in_listing_order;
use std::collections::BTreeSet;

pub const GUT_DIR: &str = "addons/gut";
pub const GDUNIT4_DIR: &str = "addons/gdUnit4";
pub const MUTINY_DIR: &str = "addons/mutiny";

pub struct Layout {
    pub runner: RunnerKind,
    /// The runner's test scripts, in the order that it runs them.
    suites: Vec<String>,
    /// Nobody said where the tests are.
    is_guessed: bool,
    /// Suites of any runner, with their base classes and helpers.
    test_code: BTreeSet<String>,
}

impl Layout {
    /// A project with no tests has a layout too, with no suites.
    pub fn find(project: &Project, options: &Options) -> Result<Self> {
        let scripts: Vec<String> = project.scripts()?.into_iter().filter(|path| !is_tooling(path)).collect();
        let ancestry = Ancestry::read(project.root(), &scripts);
        let rooted_in = |root: Root| -> Vec<&String> {
            scripts.iter().filter(|path| ancestry.root(path) == root && is_wanted(path, &options.tests)).collect()
        };
        let (gut, gdunit4) = (rooted_in(Root::Gut), rooted_in(Root::GdUnit4));
        let plain: Vec<&String> = scripts.iter().filter(|path| is_plain_suite(path, &ancestry, options)).collect();

        // The project's own tests outvote those that came with its addons.
        let votes = |suites: &[&String]| (suites.iter().filter(|path| addon_of(path).is_none()).count(), suites.len());
        let runner = options.runner.unwrap_or_else(|| {
            [(RunnerKind::GdUnit4, &gdunit4), (RunnerKind::Gut, &gut)]
                .into_iter()
                .filter(|(_, suites)| votes(suites).0 > 0 || (plain.is_empty() && !suites.is_empty()))
                .max_by_key(|(_, suites)| votes(suites))
                .map_or(RunnerKind::Plain, |(runner, _)| runner)
        });

        let mut folders = options.tests.clone();
        let mut is_guessed = folders.is_empty();
        let suites = match runner {
            RunnerKind::Gut => {
                let config = GutConfig::read(project.root())?;
                if is_guessed && config.names_tests() {
                    is_guessed = false;
                    folders = config.folders();
                    config.configured(&gut)
                } else {
                    narrowed(gut, |path| config.matches_name(path))
                }
            }
            RunnerKind::GdUnit4 => {
                let folder = project.setting("gdunit4/settings/test/test_lookup_folder").filter(|_| is_guessed);
                let folder =
                    folder.map(|folder| format!("/{}/", folder.trim_start_matches("res://").trim_matches('/')));
                let is_inside = |path: &str| folder.as_ref().is_none_or(|folder| format!("/{path}").contains(folder));
                in_listing_order(project.root(), narrowed(gdunit4, is_inside))
            }
            RunnerKind::Plain => narrowed(plain, |_| true),
            RunnerKind::Command => Vec::new(),
        };

        // Tests may also sit beside the code, so only a folder named for them holds nothing else.
        folders.retain(|folder| ["test", "spec"].iter().any(|word| folder.to_lowercase().contains(word)));
        let is_test_code = |path: &&String| match ancestry.root(path) {
            Root::Gut | Root::GdUnit4 => true,
            Root::MainLoop if file_name(path).to_lowercase().contains("test") => true,
            _ => is_in_test_folder(path) || folders.iter().any(|folder| is_below(path, folder)),
        };
        let test_code = scripts.iter().filter(is_test_code).chain(&suites).cloned().collect();
        Ok(Self { runner, suites, is_guessed, test_code })
    }

    pub fn is_test(&self, path: &str) -> bool {
        self.test_code.contains(path)
    }

    /// The outermost folders that hold the project's suites.
    pub fn suite_folders(&self) -> Vec<String> {
        outermost_folders(&self.suites_for([]))
    }

    /// The suites to run when these scripts are mutated. Left to guess, it leaves out the tests
    /// that came with other people's addons.
    pub fn suites_for<'a>(&self, mutated: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let addons: BTreeSet<&str> = mutated.into_iter().filter_map(addon_of).collect();
        narrowed(self.suites.iter().collect(), |path| {
            !self.is_guessed || addon_of(path).is_none_or(|addon| addons.contains(addon))
        })
    }
}

/// The runner that a run would use.
pub fn runner_of(project: &Project, options: &Options) -> Result<RunnerKind> {
    Ok(Layout::find(project, options)?.runner)
}

/// Whether a script belongs to a test framework or to Mutiny.
pub fn is_tooling(path: &str) -> bool {
    [GUT_DIR, GDUNIT4_DIR, MUTINY_DIR].iter().any(|folder| is_below(path, folder))
}

/// The folders of these scripts, less those that are inside another.
pub fn outermost_folders(scripts: &[String]) -> Vec<String> {
    let folders: BTreeSet<&str> =
        scripts.iter().map(|script| script.rsplit_once('/').map_or(".", |(folder, _)| folder)).collect();
    let is_outermost = |folder: &&str| !folders.iter().any(|other| folder.starts_with(&format!("{other}/")));
    folders.iter().copied().filter(is_outermost).map(String::from).collect()
}

/// Those that pass the filter, or all when none does.
fn narrowed(paths: Vec<&String>, keep: impl Fn(&str) -> bool) -> Vec<String> {
    let any = paths.iter().any(|path| keep(path));
    paths.into_iter().filter(|path| !any || keep(path)).cloned().collect()
}

fn is_wanted(path: &str, folders: &[String]) -> bool {
    folders.is_empty() || folders.iter().any(|folder| is_below(path, folder))
}

fn is_plain_suite(path: &str, ancestry: &Ancestry, options: &Options) -> bool {
    let is_placed = match options.tests.as_slice() {
        [] => is_below(path, "test") || is_below(path, "tests"),
        folders => is_wanted(path, folders),
    };
    is_placed && file_name(path).starts_with("test_") && ancestry.root(path) == Root::Other
}

fn is_in_test_folder(path: &str) -> bool {
    path.rsplit('/').skip(1).any(|folder| folder.eq_ignore_ascii_case("test") || folder.eq_ignore_ascii_case("tests"))
}

fn is_below(path: &str, folder: &str) -> bool {
    std::path::Path::new(path).starts_with(folder)
}

fn addon_of(path: &str) -> Option<&str> {
    path.strip_prefix("addons/")?.split('/').next()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
