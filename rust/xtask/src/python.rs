//! Pinned packages from PyPI, each in an environment of its own under `target/`.

use crate::{files, shell};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;

/// Returns the folder that holds the package's programs, and a `python` that can import it.
pub fn install(package: &str, version: &str) -> Result<PathBuf> {
    let venv = files::target_dir()?.join(format!("{package}-{version}"));
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let (programs, receipt) = (venv.join(programs), venv.join("installed"));
    if !receipt.exists() {
        shell::read(Command::new(python).args(["-m", "venv"]).arg(&venv)).with_context(|| {
            format!("{package} needs Python 3 with its venv module (on Debian: apt-get install python3-venv)")
        })?;
        shell::read(Command::new(programs.join("pip")).arg("install").arg(format!("{package}=={version}")))?;
        fs_err::write(receipt, "")?;
    }
    Ok(programs)
}
