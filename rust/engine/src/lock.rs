//! One run at a time in a project.

use crate::{Error, Project, Result, paths};
use fs_err::{File, OpenOptions};
use std::fs::TryLockError;
use std::io;
use std::path::PathBuf;

/// The right to write a project's sandbox and saved results. Released on drop and on death.
pub struct Lock {
    file: File,
    /// Names the holder. It is a file of its own because Windows lets nobody read a locked one.
    holder: PathBuf,
}

impl Lock {
    /// Makes the state folder. Fails at once with [`crate::Error::Busy`], naming the holder.
    pub fn acquire(project: &Project) -> Result<Self> {
        let folder = project.state_dir();
        let (path, holder) = (folder.join("lock"), folder.join("lock-holder"));
        if let Some(link) = [&folder, &path].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::Setup(format!(
                "{} is a link, and Mutiny does not write through one; remove it",
                link.display()
            )));
        }
        fs_err::create_dir_all(&folder).map_err(unwritable)?;
        let file = OpenOptions::new().create(true).append(true).read(true).open(&path).map_err(unwritable)?;
        match file.file().try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(cause)) => {
                return Err(Error::Setup(format!(
                    "cannot lock {}: {cause}; keep the project on a disk that supports locks",
                    path.display()
                )));
            }
            Err(TryLockError::WouldBlock) => {
                let id = fs_err::read_to_string(&holder).ok().and_then(|text| text.parse::<u32>().ok());
                let who = id.map_or("just starting".into(), |id| format!("process {id}"));
                return Err(Error::Busy(format!("another run ({who}) holds this project; wait for it, or stop it")));
            }
        }
        let lock = Self { file, holder };
        // Only a courtesy: a full disk must not stop `clean`.
        _ = paths::replace_file(&lock.holder, std::process::id().to_string().as_bytes());
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs_err::remove_file(&self.holder);
        // Closing is not enough while a child that was just forked shares the file.
        _ = self.file.file().unlock();
    }
}

fn unwritable(cause: io::Error) -> Error {
    Error::Setup(format!("{cause}; Mutiny keeps its results in the project's data folder, so make that writable"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn admits_one_holder_and_names_it() {
        let scratch = Scratch::with(&[]);
        let first = Lock::acquire(&scratch.project).unwrap();
        let Err(Error::Busy(message)) = Lock::acquire(&scratch.project) else { panic!("two holders") };
        assert!(message.contains(&format!("process {}", std::process::id())), "{message}");
        drop(first);
        assert!(Lock::acquire(&scratch.project).is_ok());
    }

    #[test]
    fn is_not_blocked_by_a_dead_holder() {
        let scratch = Scratch::with(&[(".godot/mutiny/lock", ""), (".godot/mutiny/lock-holder", "1")]);
        assert!(Lock::acquire(&scratch.project).is_ok());
    }
}
