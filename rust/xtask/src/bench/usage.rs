//! What processes and folders hold. Linux only.

use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub const MB: f64 = (1 << 20) as f64;

/// In bytes.
#[derive(Default, Clone, Copy)]
pub struct Memory {
    /// What it has written, with a page that forks share split among them.
    pub own: u64,
    /// Godot's program and libraries, which every Godot shares.
    pub mapped: u64,
    /// All of it, shared or not. The measure for the controller, whose keepers are forks of it.
    pub resident: u64,
}

impl Memory {
    /// Nothing for a process that has just ended.
    pub fn of(process: u32) -> Self {
        let text = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap_or_default();
        let field = |name: &str| {
            let kilobytes =
                text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok());
            1024 * kilobytes.unwrap_or(0u64)
        };
        Self { own: field("Pss_Anon:"), mapped: field("Rss:") - field("Anonymous:"), resident: field("Rss:") }
    }

    /// Of all the child Godots that work on a project.
    pub fn of_workers(project: &Path) -> Self {
        let is_worker = |folder: &PathBuf| {
            std::fs::read_link(folder.join("cwd")).is_ok_and(|cwd| cwd.starts_with(project))
                && std::fs::read_to_string(folder.join("cmdline")).is_ok_and(|line| line.contains("worker.gd"))
        };
        let folders = std::fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
        let workers = folders.filter(is_worker).filter_map(|folder| folder.file_name()?.to_str()?.parse().ok());
        workers.map(Self::of).fold(Self::default(), |all, one| Self {
            own: all.own + one.own,
            mapped: all.mapped.max(one.mapped),
            resident: all.resident + one.resident,
        })
    }

    pub fn total(self) -> u64 {
        self.own + self.mapped
    }
}

pub fn open_files(process: u32) -> usize {
    std::fs::read_dir(format!("/proc/{process}/fd")).map_or(0, Iterator::count)
}

/// The bytes of its files, of which hard links are counted once.
pub fn disk(folder: &Path) -> u64 {
    let mut seen = HashSet::new();
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
    #[cfg(unix)]
    let identity = |file: &std::fs::Metadata, _| std::os::unix::fs::MetadataExt::ino(file);
    #[cfg(not(unix))]
    let identity = |_: &std::fs::Metadata, place| place;
    files
        .zip(0u64..)
        .filter(|(file, place)| file.is_file() && seen.insert(identity(file, *place)))
        .map(|(file, _)| file.len())
        .sum()
}

/// Runs the command, and calls `sample` after each pause until it ends.
pub fn watch(command: &mut Command, pause: Duration, mut sample: impl FnMut(&mut Child)) -> Result<ExitStatus> {
    ensure!(cfg!(target_os = "linux"), "this part reads /proc, so it needs Linux");
    let mut child = command.spawn()?;
    loop {
        std::thread::sleep(pause);
        match child.try_wait()? {
            Some(status) => return Ok(status),
            None => sample(&mut child),
        }
    }
}
