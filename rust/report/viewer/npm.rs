//! Installs pinned npm packages outside the checkout's sources. The build script and xtask share this file.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Installs what `package_dir` pins, into `into`, unless that is there already. Returns `node_modules`.
pub fn install(package_dir: &Path, into: &Path, options: &[&str]) -> io::Result<PathBuf> {
    let (lock, installed) = (std::fs::read(package_dir.join("package-lock.json"))?, into.join("installed.json"));
    if std::fs::read(&installed).ok().as_ref() != Some(&lock) {
        std::fs::create_dir_all(into)?;
        for file in ["package.json", "package-lock.json"] {
            std::fs::copy(package_dir.join(file), into.join(file))?;
        }
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.current_dir(into).args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]);
        let output = npm.args(options).output().map_err(|cause| {
            io::Error::other(format!("cannot start npm ({cause}); install Node.js, which it comes with"))
        })?;
        if !output.status.success() {
            return Err(io::Error::other(format!("`npm ci` failed:\n{}", String::from_utf8_lossy(&output.stderr))));
        }
        std::fs::write(installed, lock)?;
    }
    Ok(into.join("node_modules"))
}
