//! The TOML files that users commit, each of which states the version of its format.

use serde::de::DeserializeOwned;

/// Without a BOM or CRLF. `None` when it is blank. An error is a clause about the file.
pub fn text(bytes: &[u8], version: i64) -> Result<Option<String>, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8; save it as UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if text.trim().is_empty() {
        return Ok(None);
    }
    match parse::<toml::Table>(&text)?.get("version").and_then(toml::Value::as_integer) {
        Some(stated) if stated == version => Ok(Some(text)),
        Some(stated) if stated > version => {
            Err(format!("it has format version {stated}, from a newer Mutiny; update the addon"))
        }
        _ => Err(format!("it must begin with `version = {version}`")),
    }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_file_is_none_and_a_wrong_version_names_its_cure() {
        let read = |file: &str| text(file.as_bytes(), 1);
        assert_eq!(read("\u{feff}\r\n"), Ok(None));
        assert_eq!(read("\u{feff}version = 1\r\n"), Ok(Some("version = 1\n".into())));
        assert_eq!(read("version = 2"), Err("it has format version 2, from a newer Mutiny; update the addon".into()));
        for file in ["version = 0", "version = '1'", "# Mine"] {
            assert_eq!(read(file), Err("it must begin with `version = 1`".into()));
        }
        assert_eq!(text(b"\xff\xfe", 1), Err("it is not UTF-8; save it as UTF-8".into()));
    }
}
