//! Compares the UID cache with the UIDs that files claim.

use super::{View, files, key_of, quoted_after};
use std::collections::{HashMap, HashSet};
use std::io;

const HEAD: u64 = 1024;
/// A Godot ignores the `.uid` of a language that it lacks, such as C#, but has always had these.
const BUILT_IN: [&str; 3] = ["gd", "gdshader", "gdshaderinc"];

/// The files that `uid://` paths would not lead to.
pub fn stale(view: &View) -> io::Result<Vec<String>> {
    let cache = view.cache("uid_cache.bin").unwrap_or_default();
    let cached: HashMap<_, _> = entries(&cache).collect();
    let known: HashSet<_> = cached.values().copied().map(files::extension).chain(BUILT_IN.map(String::from)).collect();
    let is_read = |key: &&String| key.strip_suffix(".uid").is_none_or(|owner| known.contains(&files::extension(owner)));
    let mut claims = HashMap::new();
    for key in view.files.iter().filter(is_read) {
        claims.extend(claim(view, key)?.filter(|(owner, _)| view.files.contains(*owner)));
    }
    // Of two files that claim one UID, the cache can hold only one.
    let is_cached = |uid| cached.get(uid).and_then(|path| claims.get(key_of(path)?)) == Some(uid);
    Ok(claims.iter().filter(|(_, uid)| !is_cached(*uid)).map(|(key, _)| key.to_string()).collect())
}

/// The file to which `key` gives a UID, and that UID.
fn claim<'a>(view: &View, key: &'a str) -> io::Result<Option<(&'a str, u64)>> {
    let (owner, uid) = match (files::extension(key).as_str(), key.rsplit_once('.')) {
        ("uid", Some((owner, _))) => (owner, parse(view.head(key, HEAD)?.trim())),
        ("import", Some((owner, _))) => (owner, quoted_after(&view.head(key, HEAD)?, "\nuid=").and_then(parse)),
        ("tscn" | "tres", _) => {
            (key, view.head(key, HEAD)?.lines().next().and_then(|tag| parse(quoted_after(tag, " uid=")?)))
        }
        _ => (key, None),
    };
    Ok(uid.map(|uid| (owner, uid)))
}

/// Godot's base 34: `a` to `y`, then `0` to `8`.
fn parse(text: &str) -> Option<u64> {
    let uid = text.strip_prefix("uid://")?.bytes().try_fold(0u64, |uid, byte| {
        let digit = match byte {
            b'a'..=b'z' => byte - b'a',
            b'0'..=b'9' => byte - b'0' + 25,
            _ => return None,
        };
        Some(uid.wrapping_mul(34).wrapping_add(digit.into()))
    })?;
    Some(uid & (u64::MAX >> 1))
}

/// After a count, each entry is a UID, a length and a path. A later one replaces an earlier one.
fn entries(cache: &[u8]) -> impl Iterator<Item = (u64, &str)> {
    let mut rest = cache.get(4..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (uid, tail) = rest.split_first_chunk()?;
        let (length, tail) = tail.split_first_chunk()?;
        let (path, tail) = tail.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = tail;
        Some((u64::from_le_bytes(*uid), str::from_utf8(path).ok()?))
    })
}
