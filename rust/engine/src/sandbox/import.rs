//! Runs Godot's import in the mirror, and takes what it made into the manifest.

use super::manifest::{Manifest, Record};
use super::quarters::Quarters;
use super::stock::Stock;
use super::{files, settings, staleness, sync};
use crate::{Cancel, Error, Result, process};
use crossbeam_channel::RecvTimeoutError;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(25);
/// Godot prints a line for each asset, so this long a silence is a hang, as in a `@tool` script.
const LONGEST_SILENCE: Duration = Duration::from_secs(15 * 60);
const TAIL_LINES: usize = 20;
const LONGEST_LINE: u64 = 1000;

struct Attempt {
    /// `None` if it hung.
    status: Option<ExitStatus>,
    tail: String,
}

/// Godot may abort at exit with its work done, and may exit 0 without curing a fault. So an import
/// has worked if it scanned the project and exited well, left no fault, or twice left the same.
pub fn import(stock: &Stock, quarters: &Quarters, godot: &Path, cancel: &Cancel) -> Result<()> {
    let mut earlier_faults = None;
    loop {
        let attempt = run_godot(stock, quarters, godot, cancel)?;
        let has_scanned = has_scanned(stock);
        // After a crash any file may be half written, but then a fault names it.
        let mut manifest = sync::sync(&stock.dir, &stock.sources, &with_products(stock)?, cancel)?;
        staleness::find_faults(stock, &mut manifest, cancel)?;

        let Some(status) = attempt.status.filter(|_| has_scanned) else { return Err(attempt.failure()) };
        if status.success() || manifest.faults.is_empty() || earlier_faults.as_ref() == Some(&manifest.faults) {
            manifest.incurable = manifest.faults.clone();
            return Ok(stock.update(manifest)?);
        }
        if earlier_faults.replace(manifest.faults).is_some() {
            return Err(attempt.failure());
        }
    }
}

impl Attempt {
    fn failure(&self) -> Error {
        let ending = self.status.map_or_else(|| "it hung".to_owned(), |status| status.to_string());
        Error::Setup(format!(
            "Godot could not import the project ({ending}). Open the project in the editor once, fix what it reports, \
             and run again. Godot's last output:\n{}",
            self.tail
        ))
    }
}

fn run_godot(stock: &Stock, quarters: &Quarters, godot: &Path, cancel: &Cancel) -> Result<Attempt> {
    // The next sync sees that these files differ from their records, and copies them again.
    for path in stock.sources.settings_files.iter().filter(|key| stock.sources.files.contains_key(*key)) {
        let path = stock.dir.join(path);
        files::replace(&path, &settings::without_editor_plugins(&fs_err::read(&path)?))?;
    }
    let mut command = quarters.command(godot);
    command.inner.args(["--headless", "--import"]);
    command.max_memory = command.max_memory.max(process::available_memory());
    command.max_file_size = u64::MAX;
    let (mut child, output) =
        command.spawn().map_err(|error| Error::Setup(format!("{error}. Name Godot with --godot.")))?;

    let lines = lines_of(output);
    let mut tail = VecDeque::new();
    let mut last_heard = Instant::now();
    let mut status = None;
    while status.is_none() && last_heard.elapsed() < LONGEST_SILENCE {
        cancel.check()?;
        match lines.recv_timeout(POLL) {
            Ok(line) => {
                last_heard = Instant::now();
                tail.push_back(line);
                tail.drain(..tail.len().saturating_sub(TAIL_LINES));
            }
            Err(RecvTimeoutError::Timeout) => status = child.wait_for(Duration::ZERO)?,
            Err(RecvTimeoutError::Disconnected) => status = child.wait_for(POLL)?,
        }
    }
    Ok(Attempt { status, tail: String::from_iter(tail).trim_end().to_owned() })
}

fn lines_of(output: io::PipeReader) -> crossbeam_channel::Receiver<String> {
    let (sender, lines) = crossbeam_channel::bounded(TAIL_LINES);
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        let mut line = Vec::new();
        while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    lines
}

/// The editor saves this cache after a scan. No sync keeps it, so it is from this attempt.
fn has_scanned(stock: &Stock) -> bool {
    let listing = std::fs::read_dir(stock.dir.join(stock.sources.data_dir).join("editor"));
    listing
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| entry.file_name().to_string_lossy().starts_with("filesystem_cache"))
}

/// The manifest, plus the files that the import made or rewrote. Scripts and settings stay the user's.
fn with_products(stock: &Stock) -> io::Result<Manifest> {
    let mut manifest = Manifest::clone(&stock.manifest());
    files::walk(&stock.dir, |entry| {
        let is_needed = stock.sources.is_needed(&entry.key);
        let old = manifest.files.get(&entry.key);
        let is_users = files::extension(&entry.key) == "gd" || stock.sources.settings_files.contains(&entry.key);
        if is_needed && entry.kind.is_file() && !is_users && !old.is_some_and(|old| sync::is_intact(&entry.path, old)) {
            let (origin, is_private) = old.map_or((None, false), |old| (old.origin, old.is_private));
            manifest.files.insert(entry.key.clone(), Record { origin, is_private, ..sync::describe(&entry.path)? });
        }
        Ok(is_needed)
    })?;
    Ok(manifest)
}
