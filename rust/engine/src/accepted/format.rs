//! `mutiny-accepted.toml`. Every later Mutiny must read this version: see `version-1.toml`.
//!
//! One sorted line for each survivor, and no line numbers, so that branches seldom conflict.

use super::{Acceptance, Accepted};
use crate::versioned_toml;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Component, Path};
use toml_edit::{Decor, DocumentMut, Item, Table};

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

/// `text` with the comments that the `old` file has above or beside the same lines, and at its end.
pub fn with_comments_of(old: &[u8], text: String) -> String {
    let old = versioned_toml::text(old, VERSION).ok().flatten().and_then(|old| old.parse::<DocumentMut>().ok());
    let (Some(old), Ok(mut new)) = (old, text.parse::<DocumentMut>()) else { return text };
    copy_comments(old.as_table(), new.as_table_mut());
    new.set_trailing(old.trailing().clone());
    new.to_string()
}

fn copy_comments(old: &Table, new: &mut Table) {
    let copy = |old: &Decor, new: &mut Decor| {
        if [old.prefix(), old.suffix()].into_iter().filter_map(|part| part?.as_str()).any(|part| part.contains('#')) {
            new.clone_from(old);
        }
    };
    copy(old.decor(), new.decor_mut());
    for (mut key, item) in new.iter_mut() {
        let Some((old_key, old_item)) = old.get_key_value(key.get()) else { continue };
        copy(old_key.leaf_decor(), key.leaf_decor_mut());
        match (old_item, item) {
            (Item::Table(old), Item::Table(new)) => copy_comments(old, new),
            (Item::Value(old), Item::Value(new)) => copy(old.decor(), new.decor_mut()),
            _ => {}
        }
    }
}

/// On one line, whatever it holds. JSON escapes as TOML does, but for one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
