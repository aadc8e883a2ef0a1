//! The file of mutants that a model suggested, which users review and commit. Every later Mutiny must read
//! this version. Readers pass over unknown keys, so additions need no new one.

use crate::{Error, Project, Result, paths, versioned_toml};
use mutiny_mutate::{Flaw, Mutant, Script, Suggestion};
use serde::Deserialize;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value, value};

pub const FILE: &str = "mutiny-suggestions.toml";
/// It holds the model's key, so no child inherits it.
pub const KEY_VARIABLE: &str = "MUTINY_API_KEY";
const VERSION: i64 = 1;
const LIST: &str = "suggestion";
const HEADING: &str = "# Bugs that a model suggested. `mutiny run` judges them, as the operator `suggested`.\n\
                       # Review them as you would code, delete any that you do not want, and commit the rest.\n";

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Saved {
    /// Relative to the project, with forward slashes.
    pub file: String,
    #[serde(flatten)]
    pub suggestion: Suggestion,
    /// The model's own words for the change.
    #[serde(default)]
    pub idea: String,
    #[serde(default)]
    pub model: String,
}

#[derive(Deserialize)]
struct Contents {
    #[serde(default)]
    suggestion: Vec<Saved>,
}

/// Empty when the project has no such file.
pub fn load(project: &Project) -> Result<Vec<Saved>> {
    Ok(read(project)?.1)
}

/// The suggested mutants that a script has now. A run reports a file that cannot be read.
pub(crate) fn mutants_of(project: &Project, path: &str, script: &Script) -> Vec<Mutant> {
    let own = load(project).unwrap_or_default().into_iter().filter(|saved| saved.file == path);
    own.filter_map(|saved| script.mutant_of(path, &saved.suggestion).ok()).collect()
}

/// Adds to the suggestions for one function, and drops those that were made for an older text of it.
/// The rest of the file stays as it is, comments included.
pub fn add(project: &Project, script: &Script, new: &[Saved]) -> Result<()> {
    let Some(Saved { file, suggestion: Suggestion { function, .. }, .. }) = new.first() else { return Ok(()) };
    let (mut document, old) = read(project)?;
    let list = document.entry(LIST).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut();
    let list = list.ok_or_else(|| unusable(format!("write each suggestion as a [[{LIST}]] table")))?;
    let mut is_superseded = old.iter().map(|old| {
        (&old.file, &old.suggestion.function) == (file, function)
            && script.mutant_of(file, &old.suggestion) == Err(Flaw::Stale)
    });
    list.retain(|_| is_superseded.next() == Some(false));
    list.extend(new.iter().map(table));
    paths::replace_file(&project.root().join(FILE), document.to_string().as_bytes())?;
    Ok(())
}

fn read(project: &Project) -> Result<(DocumentMut, Vec<Saved>)> {
    let path = project.root().join(FILE);
    let bytes = if path.exists() { fs_err::read(path)? } else { Vec::new() };
    let text = versioned_toml::text(&bytes, VERSION).map_err(unusable)?;
    let text = text.unwrap_or_else(|| format!("{HEADING}version = {VERSION}\n"));
    let document = text.parse::<DocumentMut>().map_err(unusable)?;
    let mut saved = versioned_toml::parse::<Contents>(&text).map_err(unusable)?.suggestion;
    for Saved { suggestion: Suggestion { old, new, .. }, .. } in &mut saved {
        (*old, *new) = (old.trim_end().into(), new.trim_end().into());
    }
    Ok((document, saved))
}

fn unusable(problem: impl std::fmt::Display) -> Error {
    Error::Usage(format!("{FILE}: {problem}"))
}

fn table(Saved { file, suggestion, idea, model }: &Saved) -> Table {
    let Suggestion { function, fingerprint, old, new } = suggestion;
    let words =
        [("file", file), ("function", function), ("fingerprint", fingerprint), ("model", model), ("idea", idea)];
    let mut table = Table::new();
    table.extend(words.into_iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, value(text))));
    table.extend([("old", as_code(old)), ("new", as_code(new))]);
    table
}

/// On lines of its own and with no escapes, where TOML allows that.
fn as_code(code: &str) -> Item {
    let verbatim = format!("'''\n{code}\n'''").parse::<Value>().ok();
    verbatim.filter(|_| !code.contains("'''")).map_or_else(|| value(code), Item::Value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;
    use crate::{Event, list};
    use parking_lot::Mutex;

    const SOURCE: &str = "func buy(coins, price):\n\tif coins < price:\n\t\treturn coins\n\treturn coins - price\n";
    const VERSION_1: &str = include_str!("suggestions-version-1.toml");

    /// The changed texts of `shop.gd` that the suggestions make, and the notes.
    fn listed(scratch: &Scratch) -> (Vec<String>, Vec<String>) {
        let (mut request, notes) = (scratch.request(&[]), Mutex::new(Vec::new()));
        request.options.operators = "suggested".parse().unwrap();
        let keep_note = |event| notes.lock().extend(if let Event::Note(note) = event { Some(note) } else { None });
        let results = list(&request, &keep_note).unwrap();
        let texts = results.entries().map(|(path, entry)| entry.mutant.apply(&results.scripts[path].source));
        (texts.collect(), notes.into_inner())
    }

    fn suggest(scratch: &Scratch, source: &str, variant: &str) {
        let script = Script::parse("shop.gd", source.as_bytes()).unwrap();
        let suggestion = script.vet("shop.gd", "buy", variant).unwrap();
        let saved = Saved { file: "shop.gd".into(), suggestion, idea: "Gives \"credit\"".into(), model: "m".into() };
        add(&scratch.project, &script, &[saved]).unwrap();
    }

    #[test]
    fn version_1_is_written_and_read_however_it_was_saved_since() {
        let (scratch, variant) = (Scratch::with(&[("shop.gd", SOURCE)]), SOURCE.replace("< price", "< 0"));
        suggest(&scratch, SOURCE, &variant);
        assert_eq!(fs_err::read_to_string(scratch.path(FILE)).unwrap(), VERSION_1.replace("\r\n", "\n"));
        for text in [VERSION_1.into(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
            scratch.write(FILE, text);
            assert_eq!(listed(&scratch), (vec![variant.clone()], vec![]));
        }
    }

    #[test]
    fn a_saved_suggested_mutant_is_followed_through_edits() {
        let scratch = Scratch::with(&[("shop.gd", SOURCE), (FILE, VERSION_1)]);
        let saved = list(&scratch.request(&[]), &|_| {}).unwrap().scripts.remove("shop.gd").unwrap();
        let place = saved.entries.iter().position(|entry| entry.mutant.is_given()).unwrap();
        let follow = |text: &str| saved.follow("shop.gd", text).swap_remove(place);
        let moved = follow(&format!("var a\n{SOURCE}"));
        assert_eq!((moved.line, moved.is_stale), (Some(3), false));
        assert!(follow(&SOURCE.replace("- price", "- 1")).is_stale);
    }

    #[test]
    fn an_edited_function_makes_its_suggestions_stale_until_new_ones_replace_them() {
        let edited = SOURCE.replace("- price", "- price - 1");
        let scratch = Scratch::with(&[("shop.gd", &edited), (FILE, &format!("# Mine\n{VERSION_1}"))]);
        let (texts, notes) = listed(&scratch);
        assert!(texts.is_empty() && notes[0].contains("1 suggestion for shop.gd:buy is stale"), "{notes:?}");

        let variant = edited.replace("return coins\n", "return len('''a''')\n");
        suggest(&scratch, &edited, &variant);
        assert_eq!(listed(&scratch), (vec![variant], vec![]));
        assert!(fs_err::read_to_string(scratch.path(FILE)).unwrap().starts_with("# Mine\n"));
    }

    #[test]
    fn a_suggestion_is_vetted_again_when_it_is_read() {
        let scratch = Scratch::with(&[("shop.gd", SOURCE), (FILE, &VERSION_1.replace("< 0", "< OS.kill(0)"))]);
        let (texts, notes) = listed(&scratch);
        assert!(texts.is_empty() && notes[0].contains("`OS`"), "{notes:?}");
    }

    #[test]
    fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
        for (text, cause) in [
            ("version = 2", "newer Mutiny"),
            ("[[suggestion]]", "version = 1"),
            ("version = 1\n[[suggestion]]\nfile = 'a.gd'", "missing field"),
            ("version = 1\n<<<<<<< HEAD", "line 2"),
        ] {
            let message = load(&Scratch::with(&[(FILE, text)]).project).unwrap_err().to_string();
            assert!(message.starts_with(FILE) && message.contains(cause), "{message}");
        }
    }
}
