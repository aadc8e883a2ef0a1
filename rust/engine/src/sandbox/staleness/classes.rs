//! Compares the class cache with the `class_name`s that scripts declare.

use super::{View, files, key_of, quoted_after};
use regex::Regex;
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::LazyLock;

const CACHE: &str = "global_script_class_cache.cfg";
const LONGEST_HEADER: u64 = 64 << 10;
/// Scripts may extend each other in a circle.
const LONGEST_CHAIN: usize = 64;

/// A comment, a long string, an annotation, or a string or word with any `.Inner` after it.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"#[^\n]*|(?s:""".*?""")|@[a-z_]+(?: *\([^)]*\))?|(?:"[^"\n]*"|'[^'\n]*'|[^ \t\r\n#;"'@\\\u{feff}])[^ \t\r\n#;:"'@\\]*"#)
        .expect("the pattern is valid")
});

#[derive(Debug, Default, PartialEq)]
struct Header {
    name: Option<String>,
    extends: Option<String>,
}

/// The scripts whose class is new, moved, re-based or gone.
pub fn stale(view: &View) -> io::Result<Vec<String>> {
    let Some(cache) = view.cache(CACHE) else { return Ok(vec![CACHE.to_owned()]) };
    let headers = view.with_extension("gd").map(|key| Ok((key.as_str(), header(&view.head(key, LONGEST_HEADER)?))));
    let headers: HashMap<_, _> = headers.collect::<io::Result<_>>()?;

    let mut stale = Vec::new();
    let mut cached_names = HashSet::new();
    let cache = String::from_utf8_lossy(&cache);
    for entry in cache.split("\n}") {
        let field = |name| quoted_after(entry, name);
        let Some(key) = field("\"path\":").and_then(key_of) else { continue };
        let name = field("\"class\":");
        let is_right = match headers.get(key) {
            Some(header) => {
                header.name.as_deref() == name
                    && base_of(key, &headers).is_none_or(|base| Some(base) == field("\"base\":"))
            }
            None => view.files.contains(key),
        };
        cached_names.insert(name);
        stale.extend((!is_right).then(|| key.to_owned()));
    }
    let uncached =
        headers.iter().filter(|(_, header)| header.name.is_some() && !cached_names.contains(&header.name.as_deref()));
    stale.extend(uncached.map(|(key, _)| key.to_string()));
    Ok(stale)
}

fn header(script: &str) -> Header {
    let mut header = Header::default();
    let mut tokens = TOKEN.find_iter(script).map(|token| token.as_str());
    while let Some(token) = tokens.next() {
        match token {
            "class_name" => header.name = tokens.next().map(str::to_owned),
            "extends" => header.extends = tokens.next().map(str::to_owned),
            _ if token.starts_with(['#', '@', '"', '\'']) => {}
            _ => break,
        }
    }
    header
}

/// The first name up the chain of `extends`, as Godot caches it. `None` where only Godot can tell.
fn base_of<'a>(key: &str, headers: &'a HashMap<&str, Header>) -> Option<&'a str> {
    let mut key = key.to_owned();
    for _ in 0..LONGEST_CHAIN {
        let Some(extends) = &headers.get(key.as_str())?.extends else { return Some("RefCounted") };
        let Some(quoted) = extends.strip_prefix(['"', '\'']) else {
            return (!extends.contains('.')).then_some(extends);
        };
        let path = quoted.strip_suffix(['"', '\''])?;
        let beside = || files::join(files::parents(&key).next_back().unwrap_or(""), path);
        key = key_of(path).map_or_else(beside, str::to_owned);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_way_to_write_a_header() {
        for (script, name, extends) in [
            ("class_name A extends B\n", Some("A"), Some("B")),
            ("\u{feff}@tool\r\nextends B # why\r\nclass_name A\r\n", Some("A"), Some("B")),
            ("@icon(\"res://a b.svg\") @abstract class_name Ünï; extends B.C", Some("Ünï"), Some("B.C")),
            ("\"\"\"\nclass_name No\n\"\"\"\n# class_name No\nextends \"a b.gd\".C", None, Some("\"a b.gd\".C")),
            ("const TEXT = \"\"\"\nclass_name No\n\"\"\"", None, None),
            ("class Inner extends Node:\n\tpass", None, None),
        ] {
            let expected = Header { name: name.map(str::to_owned), extends: extends.map(str::to_owned) };
            assert_eq!(header(script), expected, "{script}");
        }
    }
}
