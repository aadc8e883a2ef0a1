//! Writes a project's first `mutiny.toml`.

mod gdmutant;
#[cfg(test)]
mod tests;

use super::config_file::NAME;
use crate::layout::Layout;
use crate::{Error, Options, Request, Result, Settings, paths};
use clap::ValueEnum;
use toml::{Table, Value};

const HEADING: &str =
    "# Mutiny's options for this project. Each flag of `mutiny --help` is a key here, and a flag wins.\n";

/// Returns the text that it wrote. `note` hears of what could not be carried over or found.
pub fn init(Request { project, options, .. }: &Request, note: &dyn Fn(String)) -> Result<String> {
    let path = project.root().join(NAME);
    if path.symlink_metadata().is_ok() {
        return Err(Error::Usage(format!("the project has a {NAME} already; edit it, or remove it first")));
    }
    let mut keys = gdmutant::carry_over(project, note)?;
    let carried: Settings = keys.clone().try_into().expect("each key was checked");
    let flags = Settings {
        runner: options.runner,
        command: options.command.clone(),
        tests: options.tests.clone(),
        ..Settings::default()
    };
    let options = Options::resolve(project, flags.or(carried))?;
    let layout = Layout::find(project, &options)?;
    let folders = layout.suite_folders();

    keys.remove("command");
    keys.extend(options.command.map(|command| ("command".into(), command.into())));
    if !options.tests.is_empty() {
        keys.insert("tests".into(), options.tests.into());
    }
    if options.runner.is_some() || !folders.is_empty() {
        let runner = layout.runner.to_possible_value().expect("each runner has a name");
        keys.insert("runner".into(), runner.get_name().into());
    } else {
        note("Found no tests yet. `mutiny doctor` says where it looks.".into());
    }
    let text = format!("{HEADING}{keys}{}", examples(&keys, folders));
    paths::replace_file(&path, text.as_bytes())?;
    Ok(text)
}

/// The test folders stay a comment: naming them would hide the next one, and overrule `.gutconfig.json`.
fn examples(keys: &Table, folders: Vec<String>) -> String {
    let folders = if folders.is_empty() { vec!["test".to_owned()] } else { folders };
    let examples = [
        ("tests", Value::from(folders), "found without this"),
        ("exclude", vec!["*_generated.gd"].into(), "scripts and folders to leave out"),
        ("max-survivors", 0.into(), "exit 1 for a survivor that `mutiny accept` has not recorded"),
    ];
    let unset = examples.into_iter().filter(|(key, ..)| !keys.contains_key(*key));
    "\n".to_owned() + &String::from_iter(unset.map(|(key, value, hint)| format!("# {key} = {value}  # {hint}\n")))
}
