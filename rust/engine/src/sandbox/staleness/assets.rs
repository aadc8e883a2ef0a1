//! Compares assets with what was imported from them.

use super::{Manifest, View, files, key_of, quoted_after};
use crate::{Cancel, Result};
use md5::{Digest, Md5};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// What Godot imports with no plugin.
const IMPORTED: [&str; 29] = [
    "blend", "bmp", "csv", "dae", "exr", "fbx", "fnt", "font", "glb", "glsl", "gltf", "hdr", "jpeg", "jpg", "mp3",
    "obj", "ogg", "otc", "otf", "pfb", "png", "svg", "tga", "ttc", "ttf", "wav", "webp", "woff", "woff2",
];
const HEAD: u64 = 32 << 10;

/// The assets that are new, moved or changed, or whose imported files are missing.
pub fn stale(view: &View, manifest: &mut Manifest, cancel: &Cancel) -> Result<Vec<String>> {
    let mut stale = Vec::new();
    for key in &view.files {
        cancel.check()?;
        let sidecar = format!("{key}.import");
        let is_fresh = if view.files.contains(&sidecar) {
            is_imported(view, key, &view.head(&sidecar, HEAD)?, manifest)?
        } else {
            !IMPORTED.contains(&files::extension(key).as_str())
        };
        stale.extend((!is_fresh).then(|| key.clone()));
    }
    Ok(stale)
}

fn is_imported(view: &View, key: &str, sidecar: &str, manifest: &mut Manifest) -> io::Result<bool> {
    // Godot does not try again where an import has failed.
    if matches!(quoted_after(sidecar, "\nimporter="), Some("keep" | "skip")) || sidecar.contains("\nvalid=false") {
        return Ok(true);
    }
    let products = sidecar.lines().find(|line| line.starts_with("dest_files=")).unwrap_or_default();
    let has_products = products.split('"').filter_map(key_of).all(|product| manifest.files.contains_key(product));

    let name = key.rsplit('/').next().unwrap_or(key);
    let sums = view.cache(&format!("imported/{name}-{}.md5", hex(&Md5::digest(format!("res://{key}")))));
    let (true, Some(sums), Some(record)) = (has_products, sums, manifest.files.get_mut(key)) else { return Ok(false) };
    if record.md5.is_none() {
        record.md5 = Some(md5_of(&view.dir.join(key))?);
    }
    Ok(quoted_after(&String::from_utf8_lossy(&sums), "source_md5=") == record.md5.as_deref())
}

fn md5_of(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(64 << 10, fs_err::File::open(path)?);
    let mut md5 = Md5::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        md5.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hex(&md5.finalize()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
