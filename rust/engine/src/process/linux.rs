//! Linux: Landlock confines a command, and `/proc` finds all that it started.

use super::unix;
use landlock::{ABI, AccessFs, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope};
use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Resource, Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::{fs, io};

const HARMLESS_DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Made before the fork, which may not allocate, and entered after it.
pub struct Confinement {
    /// `None` where the kernel has no Landlock.
    ruleset: Option<OwnedFd>,
    max_memory: u64,
}

impl Confinement {
    pub fn new(writable: &Path, max_memory: u64) -> io::Result<Self> {
        let writable = fs_err::File::open(writable)?.into_file();
        Ok(Self { ruleset: ruleset(writable).map_err(io::Error::other)?, max_memory })
    }

    /// Async-signal-safe.
    pub fn enter(&self) -> io::Result<()> {
        unix::lower_limit(Resource::Data, self.max_memory)?;
        set_parent_process_death_signal(Some(Signal::KILL))?;
        // If the machine does run out of memory, the kernel picks a test and not the editor.
        let _ = open(c"/proc/self/oom_score_adj", OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())
            .and_then(|score| rustix::io::write(score, b"1000"));
        rustix::thread::set_no_new_privs(true)?;
        let Some(ruleset) = &self.ruleset else { return Ok(()) };
        // SAFETY: the call takes an open descriptor and no pointer.
        match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

/// The crate leaves out the rights that this kernel does not know.
fn ruleset(writable: fs::File) -> Result<Option<OwnedFd>, RulesetError> {
    let writes = AccessFs::from_write(ABI::V3);
    let ruleset = Ruleset::default()
        .handle_access(writes)?
        .scope(Scope::Signal)?
        .create()?
        .add_rule(PathBeneath::new(writable, writes))?
        .add_rules(landlock::path_beneath_rules(HARMLESS_DEVICES, writes))?;
    Ok(ruleset.into())
}

pub fn has_landlock() -> bool {
    Confinement::new(Path::new("/"), 0).is_ok_and(|confinement| confinement.ruleset.is_some())
}

pub fn protection() -> &'static str {
    if has_landlock() {
        "Landlock stops them from writing or removing files anywhere else, and their memory and file sizes are capped. \
         They can still read your files, change permissions and use the network."
    } else {
        "Their memory and file sizes are capped. This kernel has no Landlock (Linux 5.13 or later, where enabled), \
         so nothing stops code that writes to an absolute path."
    }
}

/// Async-signal-safe.
pub fn become_keeper() -> io::Result<()> {
    // Under Godot's name, a `killall godot` would take the keepers too.
    rustix::thread::set_name(c"mutiny-keeper")?;
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Kills a batch of this thread's children, and says whether there were any. Async-signal-safe.
pub fn kill_own_children() -> bool {
    let mut list = [0; 4096];
    let length = open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty())
        .and_then(|file| rustix::io::read(file, &mut list))
        .unwrap_or(0);
    pids_in(&list[..length]).for_each(unix::kill);
    length > 0
}

/// A process and its descendants.
pub fn tree(root: u32) -> Vec<u32> {
    super::meter::descend(root, |parent| {
        let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
        let lists = threads.filter_map(|thread| fs::read(thread.path().join("children")).ok());
        lists.flat_map(|list| pids_in(&list).collect::<Vec<_>>()).collect()
    })
}

/// A space follows each number. Without one it was cut short, and would name another process.
fn pids_in(list: &[u8]) -> impl Iterator<Item = u32> {
    list.split_inclusive(|&byte| byte == b' ')
        .filter_map(|word| str::from_utf8(word.strip_suffix(b" ")?).ok()?.parse().ok())
}
