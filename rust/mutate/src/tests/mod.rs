//! Tests of the public interface. Each operator's own tests are beside it.

mod given;
mod ignoring;
mod origins;
mod probes;
mod properties;
mod reading;
mod scopes;
mod triggers;
mod very_large;

use crate::Script;

fn parse(source: &str) -> Script {
    Script::parse("src/a.gd", source.as_bytes()).unwrap()
}

/// The same text with LF and with CRLF, each with and without a BOM.
fn encodings(source: &str) -> [String; 4] {
    let lf = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let crlf = lf.replace('\n', "\r\n");
    [format!("\u{feff}{lf}"), format!("\u{feff}{crlf}"), lf, crlf]
}

fn mutated_lines(script: &Script) -> Vec<u32> {
    let mut lines: Vec<_> = script.mutants().iter().map(|mutant| mutant.location.start.line).collect();
    lines.dedup();
    lines
}
