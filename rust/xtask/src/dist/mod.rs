//! The zip that users install.

mod licences;

use crate::addon::{self, Profile};
use crate::files;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// From the checkout's root, and the same below the addon's.
const MANUAL: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE", "docs"];

/// With no `libraries`, it makes a release build for this platform.
pub fn run(libraries: Option<&Path>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    if libraries.is_none() {
        addon::build(Profile::Release)?;
        let built = addon::library_in(files::checkout())?;
        let platform = built.parent().context("the library has no folder")?;
        files::copy_tree(platform, &scratch.path().join(platform.file_name().context("the folder has no name")?))?;
    }
    let zip = pack(libraries.unwrap_or(scratch.path()), &files::target_dir()?)?;
    println!("{}", zip.display());
    Ok(())
}

/// Leaves one zip in `target/dist`. `libraries` is laid out as the addon's `bin` folder is.
pub fn pack(libraries: &Path, target: &Path) -> Result<PathBuf> {
    let mut contents = BTreeMap::new();
    let (present, absent): (Vec<_>, Vec<_>) =
        addon::libraries(files::checkout())?.into_iter().partition(|library| libraries.join(library).is_file());
    ensure!(!present.is_empty(), "{} holds no library; it needs one of {}", libraries.display(), absent.join(", "));
    if !absent.is_empty() {
        eprintln!("The zip lacks {}.", absent.join(", "));
    }
    for library in present {
        contents.insert(format!("bin/{library}"), fs_err::read(libraries.join(&library))?);
    }
    let source = files::checkout().join(addon::DIR);
    let is_built = |path: &Path| path.is_dir() && path.parent() == Some(&source.join("bin"));
    add_files(&mut contents, &source, &source, &|path| !is_built(path) && !path.ends_with(".godot"))?;
    for name in MANUAL {
        add_files(&mut contents, files::checkout(), &files::checkout().join(name), &|_| true)?;
    }
    contents.insert("THIRD-PARTY-LICENSES.txt".into(), licences::text(target)?.into_bytes());

    let folder = target.join("dist");
    if folder.exists() {
        fs_err::remove_dir_all(&folder)?;
    }
    fs_err::create_dir_all(&folder)?;
    let path = folder.join(concat!("mutiny-", env!("CARGO_PKG_VERSION"), ".zip"));
    let mut zip = zip::ZipWriter::new(fs_err::File::create(&path)?);
    for (name, bytes) in contents {
        let mode = if name == "mutiny" { 0o755 } else { 0o644 };
        zip.start_file(format!("{}/{name}", addon::DIR), SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(path)
}

/// The files at or below `start`, named from `root`.
fn add_files(
    contents: &mut BTreeMap<String, Vec<u8>>,
    root: &Path,
    start: &Path,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<()> {
    for entry in WalkDir::new(start).into_iter().filter_entry(|entry| is_wanted(entry.path())) {
        let path = entry?.into_path();
        if path.is_file() {
            contents.insert(path.strip_prefix(root)?.to_string_lossy().replace('\\', "/"), fs_err::read(&path)?);
        }
    }
    Ok(())
}
