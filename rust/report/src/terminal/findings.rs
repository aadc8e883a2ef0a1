//! Lists of mutants: those that need a look, or all of them.

use super::{indented, place, status_name, style_of};
use crate::words::{BOM, change_in_words, counted, printable};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use mutiny_engine::results::{Entry, Results, ScriptResults, Status};
use mutiny_mutate::Mutant;

/// With more, it is hard to see which label belongs to which caret.
const CARETS_PER_LINE: usize = 4;

/// What no test reaches, then the survivors, then what could not be judged.
pub fn findings(results: &Results) -> String {
    let (mut unreached, mut survivors) = (String::new(), Vec::new());
    for (path, script) in &results.scripts {
        let functions = mutants_with(script, Status::NoCoverage);
        unreached.extend(functions.chunk_by(|a, b| a.scope == b.scope).map(|mutants| unreached_scope(path, mutants)));
        for line in mutants_with(script, Status::Survived).chunk_by(|a, b| line_of(a) == line_of(b)) {
            survivors.extend(line.chunks(CARETS_PER_LINE).map(|some| snippet(path, script, Status::Survived, some)));
        }
    }
    let paragraphs = [unreached].into_iter().chain(survivors).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph + "\n").chain([unjudged(results)]).collect()
}

pub(super) fn unjudged(results: &Results) -> String {
    let failures = results.entries().filter(|(_, entry)| entry.verdict.status == Status::RuntimeError);
    let text = String::from_iter(failures.map(|(path, entry)| {
        let reason = indented(entry.verdict.reason.as_deref().unwrap_or_default());
        format!("{}: {}\n{reason}", status_name(Status::RuntimeError), row(path, &results.scripts[path], entry))
    }));
    if text.is_empty() { text } else { text + "\n" }
}

/// Every mutant, one to a line.
pub fn listing(results: &Results) -> String {
    let rows = results.entries().map(|(path, entry)| {
        let note = entry.mutant.ignored.as_ref().map(|reason| format!(" (ignored: {})", printable(reason)));
        row(path, &results.scripts[path], entry) + &note.unwrap_or_default() + "\n"
    });
    rows.collect()
}

fn row(path: &str, script: &ScriptResults, Entry { mutant, .. }: &Entry) -> String {
    let (id, operator) = (printable(&mutant.id), printable(&mutant.operator));
    format!("{id}  {}  {operator}: {}", place(path, mutant), change_in_words(mutant, &script.source))
}

fn mutants_with(script: &ScriptResults, status: Status) -> Vec<&Mutant> {
    script.entries.iter().filter(|entry| entry.verdict.status == status).map(|entry| &*entry.mutant).collect()
}

fn line_of(mutant: &Mutant) -> u32 {
    mutant.location.start.line
}

fn unreached_scope(path: &str, mutants: &[&Mutant]) -> String {
    let (first, last) = (mutants[0], mutants[mutants.len() - 1]);
    let extent = if line_of(first) == line_of(last) { String::new() } else { format!(" up to line {}", line_of(last)) };
    format!(
        "{}: {} in {}, {}{extent}\n",
        status_name(Status::NoCoverage),
        place(path, first),
        printable(&first.scope),
        counted(mutants.len(), "mutant")
    )
}

/// One line of code, with a caret for each of these mutants on it.
pub(super) fn snippet(path: &str, script: &ScriptResults, status: Status, mutants: &[&Mutant]) -> String {
    let (source, first) = (&*script.source, mutants[0]);
    let before = source[..first.span.start].rsplit('\n').next().unwrap_or_default();
    let start = first.span.start - before.trim_start_matches(BOM).trim_start().len();
    let line = source[start..].lines().next().unwrap_or_default();
    // A change of several lines is marked on its first.
    let shown_offset = |offset: usize| printable(line.get(..offset.saturating_sub(start)).unwrap_or(line)).len();
    let carets = mutants.iter().map(|mutant| {
        let label = format!("{} [{}]", change_in_words(mutant, source), printable(&mutant.id));
        AnnotationKind::Primary.span(shown_offset(mutant.span.start)..shown_offset(mutant.span.end)).label(label)
    });
    let snippet = Snippet::source(printable(line)).line_start(line_of(first) as usize).annotations(carets);
    let title = format!("{} in {}", place(path, first), printable(&first.scope));
    let group = Level::ERROR.with_name(format!("{status:?}")).primary_title(title).element(snippet);
    Renderer::styled().error(style_of(status)).render(&[group]) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use crate::terminal::plain;

    const SOURCE: &str = "func f(a):\r\n\tif a == '\x1b' or a:\r\n\t\tg(a,\r\n\t\t\ta)\r\n";

    #[test]
    fn survivors_share_their_line() {
        let expected = "\
Survived: a.gd:2:7 in f
  |
2 | if a == '\\u{1b}' or a:
  |      ^^          ^^ `or` becomes `and` [m1]
  |      |
  |      `==` becomes `!=` [m0]

Survived: a.gd:3:3 in f
  |
3 | g(a,
  | ^^^^ `g(a,...` is removed [m2]

";
        assert_eq!(plain(&findings(&sample::results(SOURCE, Status::Survived))), expected);
    }

    #[test]
    fn unreached_code_takes_a_line_for_each_function() {
        let text = plain(&findings(&sample::results(SOURCE, Status::NoCoverage)));
        assert_eq!(text, "NoCoverage: a.gd:2:7 in f, 3 mutants up to line 3\n\n");
    }

    #[test]
    fn each_unreached_function_has_its_own_line() {
        let text = plain(&findings(&sample::results("var a = true\nvar b = 1", Status::NoCoverage)));
        assert_eq!(text, "NoCoverage: a.gd:1:9 in a, 1 mutant\nNoCoverage: a.gd:2:9 in b, 2 mutants\n\n");
    }

    #[test]
    fn a_listing_has_every_mutant_and_says_why_one_is_ignored() {
        let results = sample::results("var a = true\nvar b = false # mutiny: ignore by design", Status::Pending);
        let expected = "m0  a.gd:1:9  constant: `true` becomes `false`\n\
                        m1  a.gd:2:9  constant: `false` becomes `true` (ignored: by design)\n";
        assert_eq!(listing(&results), expected);
    }

    #[test]
    fn of_the_rest_only_runtime_errors_are_shown() {
        assert_eq!(findings(&sample::results(SOURCE, Status::Killed)), "");
        let text = plain(&findings(&sample::results("var a = true", Status::RuntimeError)));
        assert_eq!(text, "RuntimeError: m0  a.gd:1:9  constant: `true` becomes `false`\n\n");
    }
}
