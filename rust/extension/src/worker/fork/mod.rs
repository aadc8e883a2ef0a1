//! Copies a running Godot, with its threads and without sharing its files.

mod heap;
mod open_files;
mod threads;

use open_files::OpenFiles;
use parking_lot::Mutex;
use rustix::process::{Pid, WaitOptions, waitpid};
use std::io;

/// What a process learns at its first fork and keeps for the next ones. It does nothing between them.
struct Parent {
    files: OpenFiles,
    copies: Vec<Pid>,
}

static PARENT: Mutex<Option<Parent>> = Mutex::new(None);

pub enum Side {
    Parent,
    Copy,
}

pub fn fork() -> io::Result<Side> {
    let mut parent = match PARENT.lock().take() {
        Some(parent) => parent,
        None => {
            refuse_shared_memory()?;
            Parent { files: OpenFiles::list()?, copies: Vec::new() }
        }
    };
    parent.copies.retain(|&copy| matches!(waitpid(Some(copy), WaitOptions::NOHANG), Ok(None)));
    heap::plug_gaps();
    let Some(copy) = threads::fork()? else {
        rustix::process::setpgid(None, None)?;
        parent.files.reopen()?;
        return Ok(Side::Copy);
    };
    parent.copies.push(copy);
    *PARENT.lock() = Some(parent);
    Ok(Side::Parent)
}

/// Through such memory one copy would change the next. The .NET runtime keeps its code in it.
fn refuse_shared_memory() -> io::Result<()> {
    let maps = std::fs::read("/proc/self/maps")?;
    let is_shared = |line: &&str| matches!(line.split(' ').nth(1), Some("rw-s" | "rwxs" | "r-xs"));
    match String::from_utf8_lossy(&maps).lines().find(is_shared) {
        Some(line) => {
            let name = line.splitn(6, ' ').last().unwrap_or_default().trim();
            Err(io::Error::other(format!("Godot uses shared memory ({name})")))
        }
        None => Ok(()),
    }
}
