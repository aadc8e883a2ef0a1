//! Shows results, and writes the reports that were asked for.

use crate::{accept, output};
use mutiny_engine::results::Results;
use mutiny_engine::{Destination, Options, Result};
use mutiny_report::{Subject, terminal};

/// `findings` lays out what is undetected and not accepted.
pub fn report(subject: &Subject, options: &Options, findings: fn(&Results) -> String) -> Result<()> {
    let Subject { project, results, accepted, .. } = subject;
    let mut closing = terminal::set_aside(&results.suite) + &terminal::summary(&results.tally());
    if let count @ 1.. = accepted.count_in(results) {
        closing += &format!("Accepted, and not shown: {count} of the undetected\n");
    }
    if options.reports_to_stdout() {
        output::aside(&closing);
    } else {
        output::result(&(findings(&accepted.left_out_of(results)) + &closing))?;
    }
    accept::note_outdated(&accepted.outdated(project, results));
    write_reports(subject, options)
}

pub fn write_reports(subject: &Subject, options: &Options) -> Result<()> {
    for (format, destination) in &options.reports {
        let text = subject.render(*format);
        match destination {
            Destination::Stdout => output::data(&text)?,
            Destination::File(path) => {
                mutiny_engine::replace_file(path, text.as_bytes())?;
                output::note(&format!("Wrote {}", path.display()));
            }
        }
    }
    Ok(())
}
