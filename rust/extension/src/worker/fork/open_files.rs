//! Files that are open at a fork share their offset with every copy, and the engine replaces them
//! on disk between mutants. So each copy opens them again.

use rustix::fs::{Mode, OFlags, SeekFrom};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::path::PathBuf;

struct OpenFile {
    descriptor: RawFd,
    path: PathBuf,
    flags: OFlags,
    offset: u64,
}

pub struct OpenFiles(Vec<OpenFile>);

impl OpenFiles {
    pub fn list() -> io::Result<Self> {
        let mut files = Vec::new();
        for entry in std::fs::read_dir("/proc/self/fd")? {
            let entry = entry?;
            let descriptor = entry.file_name().to_str().and_then(|name| name.parse().ok());
            let path = std::fs::read_link(entry.path()).ok().filter(|path| path.is_absolute() && path.is_file());
            if let Some((descriptor, path)) = descriptor.zip(path) {
                // SAFETY: it was open a moment ago, and at worst the two calls below fail.
                let file = unsafe { BorrowedFd::borrow_raw(descriptor) };
                let (flags, offset) = (rustix::fs::fcntl_getfl(file)?, rustix::fs::tell(file)?);
                files.push(OpenFile { descriptor, path, flags, offset });
            }
        }
        Ok(Self(files))
    }

    pub fn reopen(&self) -> io::Result<()> {
        for file in &self.0 {
            let fresh = rustix::fs::open(&file.path, file.flags, Mode::empty())?;
            rustix::fs::seek(&fresh, SeekFrom::Start(file.offset))?;
            // SAFETY: the number stays open, on the same path and at the same offset.
            if unsafe { libc::dup3(fresh.as_raw_fd(), file.descriptor, libc::O_CLOEXEC) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    }
}
