//! Reads a `.gdmutant.toml` as the keys of a `mutiny.toml`.

use crate::options::config_file;
use crate::{Error, Options, Project, Result};
use toml::{Table, Value};

const NAME: &str = ".gdmutant.toml";

pub fn carry_over(project: &Project, note: &dyn Fn(String)) -> Result<Table> {
    let path = project.root().join(NAME);
    if !path.is_file() {
        return Ok(Table::new());
    }
    let theirs: Table = toml::from_str(&fs_err::read_to_string(path)?)
        .map_err(|error| Error::Usage(format!("{NAME}: {}", error.to_string().trim_end())))?;
    let has_framework = theirs.get("runner").and_then(Value::as_str).is_some_and(|runner| runner != "command");
    let mut ours = Table::new();
    // The keys are sorted, so `command` is there by the time that its runner is checked.
    for (key, value) in theirs {
        let extended = match key.as_str() {
            "command" if has_framework => Err("it goes only with the command runner".into()),
            "exclude" => with(project, &ours, &key, translated(value)),
            "command" | "godot" | "runner" | "tests" | "timeout" => with(project, &ours, &key, value),
            "project" => Err("the project is the folder that holds mutiny.toml".into()),
            "require-clean" => Err("Mutiny never edits your scripts, so it needs no clean work tree".into()),
            _ => Err("Mutiny does not know it".into()),
        };
        match extended {
            Ok(extended) => ours = extended,
            Err(why) => note(format!("Did not carry over `{key}` from {NAME}: {why}.")),
        }
    }
    Ok(ours)
}

/// The keys and one more, if a run would take them.
fn with(project: &Project, keys: &Table, key: &str, value: Value) -> Result<Table, String> {
    let mut keys = keys.clone();
    keys.insert(key.into(), value);
    let settings = config_file::parse(keys.to_string().as_bytes());
    let settings = settings.map_err(|problem| problem.trim_end().lines().last().unwrap_or_default().to_owned())?;
    Options::resolve(project, settings).map(|_| keys).map_err(|error| error.to_string())
}

/// gdmutant's `*` crosses folders, as only `**` does here.
fn translated(globs: Value) -> Value {
    match globs {
        Value::Array(globs) => globs.into_iter().map(translated).collect::<Vec<_>>().into(),
        Value::String(glob) if glob.contains('/') => {
            let names = glob.split('/').map(|name| match name {
                "*" | "**" => "**".into(),
                _ if name.starts_with('*') => format!("**/{name}"),
                _ => name.to_owned(),
            });
            Vec::from_iter(names).join("/").into()
        }
        other => other,
    }
}
