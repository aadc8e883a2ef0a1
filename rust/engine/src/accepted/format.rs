//! `mutiny-accepted.toml`. Every later Mutiny must read this version: see `version-1.toml`.
//!
//! One sorted line for each survivor, and no line numbers, so that branches seldom conflict.

use super::{Acceptance, Accepted};
use crate::versioned_toml;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Component, Path};

const VERSION: i64 = 1;
const HEADING: &str = "# Survivors that --max-survivors does not count. `mutiny accept` writes this file; commit it.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u64,
    #[serde(default)]
    survivors: BTreeMap<String, BTreeMap<String, Acceptance>>,
}

pub fn read(bytes: &[u8]) -> Result<Accepted, String> {
    let Some(text) = versioned_toml::text(bytes, VERSION)? else { return Ok(Accepted::default()) };
    let File { survivors, .. } = versioned_toml::parse(&text)?;
    let is_inside = |path: &&String| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    match survivors.keys().find(|path| !is_inside(path) || !path.ends_with(".gd")) {
        Some(path) => Err(format!("{path} is not the path of a script in the project")),
        None => Ok(Accepted { scripts: survivors }),
    }
}

pub fn write(accepted: &Accepted) -> String {
    let mut text = format!("{HEADING}\nversion = {VERSION}\n");
    for (path, listed) in accepted.scripts.iter().filter(|(_, listed)| !listed.is_empty()) {
        text += &format!("\n[survivors.{}]\n", quoted(path));
        for (id, Acceptance { scope, from, to, reason }) in listed {
            let [id, scope, from, to, reason] = [id, scope, from, to, reason].map(|text| quoted(text));
            text += &format!("{id} = {{ in = {scope}, from = {from}, to = {to}, reason = {reason} }}\n");
        }
    }
    text
}

/// On one line, whatever it holds. JSON escapes as TOML does, but for one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
