//! A `fork` that keeps every thread. Physics, navigation and threaded loading wait on Godot's pool,
//! so a plain one hangs or crashes.
//!
//! Each other thread is parked in a signal handler, which leaves its registers on its own stack. The
//! copy then starts one thread on each of those stacks, whose first act is to return from the signal.
//! A parked thread may hold any lock, the allocator's too, so nothing here allocates.

use rustix::fs::{Mode, OFlags, RawDir};
use rustix::process::Pid;
use rustix::thread::futex;
use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::{Duration, Instant};

const MAX_THREADS: usize = 1024;
const PATIENCE: Duration = Duration::from_secs(10);

struct Parked {
    context: AtomicUsize,
    thread_pointer: AtomicUsize,
    tid_address: AtomicUsize,
}

static THREADS: [Parked; MAX_THREADS] = [const {
    Parked { context: AtomicUsize::new(0), thread_pointer: AtomicUsize::new(0), tid_address: AtomicUsize::new(0) }
}; MAX_THREADS];
static ARRIVED: AtomicUsize = AtomicUsize::new(0);
static PARKED: AtomicU32 = AtomicU32::new(0);
/// Threads stay parked until it changes.
static GATE: AtomicU32 = AtomicU32::new(0);

/// Gives the copy's id in the parent, and `None` in the copy. After an error the process must end.
pub fn fork() -> io::Result<Option<Pid>> {
    ARRIVED.store(0, SeqCst);
    PARKED.store(0, SeqCst);
    let forked = park_others().and_then(|()| {
        // SAFETY: every other thread is parked, and the copy gets them all back below. glibc's
        // wrapper would hand their stacks out for reuse.
        match unsafe { libc::syscall(libc::SYS_fork) } {
            ..0 => Err(io::Error::last_os_error()),
            pid => Ok(Pid::from_raw(pid as i32)),
        }
    });
    if let Ok(None) = forked {
        for thread in &THREADS[..ARRIVED.load(SeqCst)] {
            if !revive(thread) {
                super::super::link::leave();
            }
        }
    } else {
        GATE.fetch_add(1, SeqCst);
        futex::wake(&GATE, futex::Flags::PRIVATE, i32::MAX as u32)?;
    }
    forked
}

fn park_others() -> io::Result<()> {
    let signal = libc::SIGRTMAX() - 3;
    // SAFETY: all zeroes are a valid `sigaction`, and `park` is safe to run in a handler.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = park as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
    let (process, me) = (std::process::id(), rustix::thread::gettid().as_raw_pid());
    let (mut signalled, mut signalled_count) = ([0; MAX_THREADS], 0);
    let started = Instant::now();
    // Threads may start and end meanwhile, so only a listing made after all were parked counts.
    loop {
        let parked = PARKED.load(SeqCst);
        let mut others = 0;
        let folder = rustix::fs::open(c"/proc/self/task", OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut listing = RawDir::new(folder, &mut buffer);
        while let Some(entry) = listing.next() {
            let tid = entry?.file_name().to_str().ok().and_then(|name| name.parse::<i32>().ok());
            let Some(tid) = tid.filter(|&tid| tid != me) else { continue };
            others += 1;
            if !signalled[..signalled_count].contains(&tid) {
                *signalled.get_mut(signalled_count).ok_or(io::ErrorKind::QuotaExceeded)? = tid;
                signalled_count += 1;
                // SAFETY: the handler is installed, and a thread that has ended only makes it fail.
                unsafe { libc::syscall(libc::SYS_tgkill, process, tid, signal) };
            }
        }
        if parked == others {
            let is_known = |thread: &Parked| thread.tid_address.load(SeqCst) != 0;
            let all_known = THREADS[..others as usize].iter().all(is_known);
            return if all_known { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) };
        }
        if started.elapsed() > PATIENCE {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let pause = futex::Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
        let mut seen = parked;
        while seen < others
            && futex::wait(&PARKED, futex::Flags::PRIVATE, seen, Some(&pause)) != Err(rustix::io::Errno::TIMEDOUT)
        {
            seen = PARKED.load(SeqCst);
        }
    }
}

extern "C" fn park(_signal: c_int, _info: *mut libc::siginfo_t, context: *mut c_void) {
    let gate = GATE.load(SeqCst);
    let thread = &THREADS[ARRIVED.fetch_add(1, SeqCst)];
    let mut tid_address: usize = 0;
    // SAFETY: `prctl` writes one pointer to `tid_address`, and errno is put back as it was found.
    let thread_pointer = unsafe {
        let errno = *libc::__errno_location();
        libc::prctl(libc::PR_GET_TID_ADDRESS, &raw mut tid_address);
        *libc::__errno_location() = errno;
        libc::pthread_self() as usize
    };
    thread.context.store(context as usize, SeqCst);
    thread.thread_pointer.store(thread_pointer, SeqCst);
    thread.tid_address.store(tid_address, SeqCst);
    PARKED.fetch_add(1, SeqCst);
    let _ = futex::wake(&PARKED, futex::Flags::PRIVATE, 1);
    while GATE.load(SeqCst) == gate {
        let _ = futex::wait(&GATE, futex::Flags::PRIVATE, gate, None);
    }
}

/// Starts a thread where a parked one was when the signal came.
fn revive(thread: &Parked) -> bool {
    const FLAGS: c_int = libc::CLONE_VM
        | libc::CLONE_FS
        | libc::CLONE_FILES
        | libc::CLONE_SIGHAND
        | libc::CLONE_THREAD
        | libc::CLONE_SYSVSEM
        | libc::CLONE_SETTLS
        | libc::CLONE_CHILD_CLEARTID;
    let result: i64;
    // SAFETY: the new thread's stack pointer is at the signal frame that the kernel wrote, which is
    // what `rt_sigreturn` expects. It never comes back to this code, and nothing else uses that stack.
    unsafe {
        std::arch::asm!(
            "syscall",
            "test rax, rax",
            "jnz 2f",
            "mov eax, {sigreturn}",
            "syscall",
            "2:",
            sigreturn = const libc::SYS_rt_sigreturn,
            inlateout("rax") libc::SYS_clone => result,
            in("rdi") FLAGS as usize,
            in("rsi") thread.context.load(SeqCst),
            in("rdx") 0usize,
            in("r10") thread.tid_address.load(SeqCst),
            in("r8") thread.thread_pointer.load(SeqCst),
            out("rcx") _,
            out("r11") _,
            options(nostack),
        );
    }
    result > 0
}
