//! The command line: a thin face on the engine.

mod accept;
mod arguments;
mod commands;
mod exit;
mod output;
mod progress;
mod rank;
#[cfg(test)]
mod reference;
mod reporting;
mod suggest;

use arguments::{Arguments, Command};
use exit::Exit;
use mutiny_engine::{Cancel, Host, Options, Project, Request, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// What the user typed, and where.
pub struct Invocation {
    /// The command and what follows it.
    pub arguments: Vec<OsString>,
    /// Absolute. Paths on disk are relative to it.
    pub working_dir: PathBuf,
    /// The project when `--project` names none.
    pub default_project: PathBuf,
}

/// Carries out a command, and returns the exit code.
pub fn main(host: Host, invocation: Invocation) -> i32 {
    let exit = match Arguments::read(&invocation.arguments) {
        Ok(arguments) => execute(host, arguments, invocation).unwrap_or_else(|error| Exit::after(&error)),
        Err(message) => {
            _ = message.print();
            if message.use_stderr() { Exit::Problem } else { Exit::Done }
        }
    };
    exit as i32
}

fn execute(host: Host, mut arguments: Arguments, invocation: Invocation) -> Result<Exit> {
    let cancel = cancel_on_signals()?;
    let Invocation { working_dir, default_project, .. } = invocation;
    let project = arguments.project.map_or(default_project, |dir| working_dir.join(dir));
    let settings = arguments.settings.relative_to(&working_dir);
    if matches!(arguments.command, Command::Mcp) {
        mutiny_mcp::serve(mutiny_mcp::Defaults { host, project, working_dir, settings }, &cancel)?;
        return cancel.check().map(|()| Exit::Done);
    }
    let project = Project::open(&project)?;
    let options = Options::resolve(&project, settings)?;
    let request = Request { host, project, selection: arguments.command.selection(), options };
    if let Command::Merge { files } = &mut arguments.command {
        files.iter_mut().for_each(|file| *file = working_dir.join(&file));
    }
    let exit = commands::execute(&arguments.command, &request, &cancel);
    cancel.check().and(exit)
}

/// The first signal cancels, and a second leaves at once.
fn cancel_on_signals() -> Result<Cancel> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, flag.clone())?;
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag.into())
}
