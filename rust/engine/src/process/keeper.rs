//! The keeper: a small process between Mutiny and each command, which clears up after it.
//!
//! It waits until the command exits or its lifeline to Mutiny ends, kills all that is left below
//! it, and sends the command's status up the lifeline. The kernel ends the lifeline when Mutiny
//! dies, so this works after `kill -9` too.
//!
//! A keeper is a fork of a threaded process, so everything here is async-signal-safe.

use super::{system, unix};
use libc::{c_int, pid_t};
use std::os::fd::RawFd;
use std::{io, mem, ptr};

/// The keeper's only descriptor.
const LIFELINE: RawFd = 0;

/// Forks. The parent stays behind as the keeper, and only the child returns.
///
/// # Safety
/// The caller must be a new fork, whose descriptors and signal handlers nothing else relies on.
pub unsafe fn split_off(lifeline: RawFd) -> io::Result<()> {
    // Outside the terminal's session, a Ctrl-C cannot be mistaken for a test's crash.
    rustix::process::setsid()?;
    system::become_keeper()?;
    // SAFETY: the caller gives up the process, and each pointer is to a live local or null.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = wake as extern "C" fn(c_int) as libc::sighandler_t;
        libc::sigaction(libc::SIGCHLD, &action, ptr::null_mut());
        libc::sigprocmask(libc::SIG_SETMASK, &signal_set(libc::sigfillset), ptr::null_mut());
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::setpgid(0, 0);
                libc::sigprocmask(libc::SIG_SETMASK, &signal_set(libc::sigemptyset), ptr::null_mut());
                Ok(())
            }
            command => {
                libc::dup2(lifeline, LIFELINE);
                // A copy of the project's lock or of another lifeline would keep it alive.
                close_from(LIFELINE + 1);
                let status = keep(command).to_ne_bytes();
                libc::write(LIFELINE, status.as_ptr().cast(), status.len());
                libc::_exit(0)
            }
        }
    }
}

/// Returns the command's status, once nothing is left below the keeper.
fn keep(command: pid_t) -> c_int {
    let status = wait_for_exit(command);
    unix::kill(command as u32);
    let status = status.or_else(|| reap(command, 0).map(|(_, status)| status));
    // Each death hands the next generation to the keeper.
    while system::kill_own_children() {
        reap(-1, 0);
        while reap(-1, libc::WNOHANG).is_some() {}
    }
    status.unwrap_or(libc::SIGKILL)
}

/// `None` if the lifeline ends first. Meanwhile reaps the orphans that die.
fn wait_for_exit(command: pid_t) -> Option<c_int> {
    loop {
        while let Some((pid, status)) = reap(-1, libc::WNOHANG) {
            if pid == command {
                return Some(status);
            }
        }
        if let Wakening::LifelineEnded = sleep() {
            return None;
        }
    }
}

enum Wakening {
    ChildDied,
    LifelineEnded,
}

/// `SIGCHLD` is unblocked only in here, so none is lost between reaping and sleeping.
fn sleep() -> Wakening {
    let mut blocked = signal_set(libc::sigfillset);
    // SAFETY: a zeroed `fd_set` is empty, and each pointer is to a live local or null.
    let ready = unsafe {
        let mut readable: libc::fd_set = mem::zeroed();
        libc::FD_SET(LIFELINE, &mut readable);
        libc::sigdelset(&mut blocked, libc::SIGCHLD);
        libc::pselect(LIFELINE + 1, &mut readable, ptr::null_mut(), ptr::null_mut(), ptr::null(), &blocked)
    };
    if ready > 0 { Wakening::LifelineEnded } else { Wakening::ChildDied }
}

/// Only a signal that has a handler interrupts [`sleep`].
extern "C" fn wake(_signal: c_int) {}

fn reap(pid: pid_t, options: c_int) -> Option<(pid_t, c_int)> {
    let mut status = 0;
    // SAFETY: `status` is a live local.
    let reaped = unsafe { libc::waitpid(pid, &mut status, options) };
    (reaped > 0).then_some((reaped, status))
}

fn signal_set(fill: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) -> libc::sigset_t {
    // SAFETY: a `sigset_t` is plain bits, and `fill` writes only to it.
    unsafe {
        let mut set = mem::zeroed();
        fill(&mut set);
        set
    }
}

/// # Safety
/// Nothing may use the closed descriptors afterwards.
unsafe fn close_from(first: RawFd) {
    // The limit can be in the billions, while descriptors are handed out from the bottom.
    const MOST_DESCRIPTORS: c_int = 1 << 16;
    // SAFETY: the caller gives the descriptors up.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, c_int::MAX, 0) == 0 {
            return;
        }
        for descriptor in first..libc::getdtablesize().min(MOST_DESCRIPTORS) {
            libc::close(descriptor);
        }
    }
}
