//! The licences of the crates and npm packages that are built into the library.

use crate::{files, npm, shell};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const LIBRARY: &str = "mutiny-extension";
const PLATFORMS: [&str; 3] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const HEADING: &str = "Mutiny's library holds these packages, unchanged. Each has its source at the address beside it, \
                       and in its registry.\nThe licence texts that they come with follow the list. For a package that \
                       comes with none, see its source and https://spdx.org/licenses/.\n\n";

struct Package {
    title: String,
    licence: String,
    address: String,
    folder: PathBuf,
}

pub fn text(target: &Path) -> Result<String> {
    let mut packages = crates()?;
    packages.extend(npm_packages(target)?);
    packages.sort_by(|a, b| a.title.cmp(&b.title));
    let mut text = HEADING.to_owned();
    let mut users = BTreeMap::<String, BTreeSet<&str>>::new();
    for Package { title, licence, address, folder } in &packages {
        text += &format!("{title} ({licence}) {address}\n");
        // Some keep the licence of bundled code beside that code.
        for entry in WalkDir::new(folder).max_depth(3) {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let is_licence = ["licen", "copying", "notice", "unlicense"].iter().any(|start| name.starts_with(start));
            if is_licence && entry.file_type().is_file() && !name.ends_with(".rs") && !name.ends_with(".js") {
                let words = String::from_utf8_lossy(&fs_err::read(entry.path())?).replace('\r', "");
                users.entry(words.trim().to_owned()).or_default().insert(title);
            }
        }
    }
    for (words, titles) in users {
        text += &format!("\n{:=<80}\n{}\n\n{words}\n", "", Vec::from_iter(titles).join(", "));
    }
    Ok(text)
}

fn crates() -> Result<Vec<Package>> {
    let mut command = shell::cargo(&["metadata", "--locked", "--format-version", "1"]);
    command.args(PLATFORMS.map(|platform| format!("--filter-platform={platform}")));
    let metadata: Value = serde_json::from_str(&shell::read(&mut command)?)?;
    let nodes = BTreeMap::from_iter(items(&metadata["resolve"]["nodes"]).map(|node| (word(&node["id"]), node)));
    let library = items(&metadata["packages"]).find(|package| package["name"] == LIBRARY).context("no library")?;
    let (mut used, mut due) = (BTreeSet::new(), vec![word(&library["id"])]);
    while let Some(id) = due.pop() {
        let is_linked = |dependency: &&Value| items(&dependency["dep_kinds"]).any(|kind| kind["kind"].is_null());
        let dependencies = items(&nodes[id]["deps"]).filter(is_linked).map(|dependency| word(&dependency["pkg"]));
        due.extend(dependencies.filter(|id| used.insert(*id)));
    }
    let is_third_party = |package: &&Value| used.contains(word(&package["id"])) && !package["source"].is_null();
    let packages = items(&metadata["packages"]).filter(is_third_party);
    packages.map(|package| described(package, Path::new(word(&package["manifest_path"])))).collect()
}

fn npm_packages(target: &Path) -> Result<Vec<Package>> {
    let (pinned, installed) = (files::checkout().join("rust/report/viewer"), target.join("viewer-licences"));
    npm::install(&pinned, &installed, &["--include=dev"])?;
    let read = |path: &Path| -> Result<Value> { Ok(serde_json::from_slice(&fs_err::read(path)?)?) };
    let lock = read(&pinned.join("package-lock.json"))?;
    let folders = lock["packages"].as_object().context("the lock has no packages")?.keys();
    let manifests =
        folders.filter(|folder| !folder.is_empty()).map(|folder| installed.join(folder).join("package.json"));
    manifests.map(|manifest| described(&read(&manifest)?, &manifest)).collect()
}

/// Cargo and npm use the same names.
fn described(package: &Value, manifest: &Path) -> Result<Package> {
    let title = format!("{} {}", word(&package["name"]), word(&package["version"]));
    let licence = package["license"].as_str().with_context(|| format!("{title} names no licence"))?.to_owned();
    let address = word(package["repository"].get("url").unwrap_or(&package["repository"])).to_owned();
    Ok(Package { title, licence, address, folder: manifest.with_file_name("") })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
