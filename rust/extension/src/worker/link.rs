//! The child's end of its channel to the engine. Only the main thread uses it.

use mutiny_engine::protocol::{self, LAUNCH_VARIABLE, Launch, Message, Order, STDERR_MARK, Stream};
use parking_lot::Mutex;
use std::io::{self, BufReader, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub static LAUNCH: LazyLock<Launch> = LazyLock::new(|| {
    or_leave(std::env::var(LAUNCH_VARIABLE).map_err(io::Error::other).and_then(|json| Ok(serde_json::from_str(&json)?)))
});
static CHANNEL: LazyLock<Mutex<BufReader<Stream>>> = LazyLock::new(|| Mutex::new(connect()));
static ERRORS_ON_STDERR: AtomicBool = AtomicBool::new(false);

fn connect() -> BufReader<Stream> {
    BufReader::new(or_leave(Stream::connect(&LAUNCH.socket)))
}

/// Without its engine a child has nothing to do.
fn or_leave<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("Mutiny's worker has lost its engine: {error}");
        leave()
    })
}

/// Skips Godot's shutdown, which is slow and would run more of the project's code.
pub fn leave() -> ! {
    // SAFETY: `_exit` touches none of the process's state.
    unsafe { libc::_exit(0) }
}

pub fn start(errors_on_stderr: bool) {
    ERRORS_ON_STDERR.store(errors_on_stderr, Ordering::Relaxed);
    send(&Message::Started { pid: std::process::id(), errors_on_stderr });
}

pub fn send(message: &Message) {
    if ERRORS_ON_STDERR.load(Ordering::Relaxed) {
        // One write, so that no other thread's output lands inside it.
        or_leave(io::stderr().write_all(format!("\n{STDERR_MARK} {}\n", std::process::id()).as_bytes()));
    }
    or_leave(protocol::send(CHANNEL.lock().get_ref(), message));
}

pub fn fail(reason: String) -> ! {
    send(&Message::Fault(reason));
    leave()
}

pub fn receive() -> Order {
    or_leave(protocol::receive(&mut CHANNEL.lock()))
}

/// Returns in both processes, each with a channel of its own.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub fn fork() {
    use super::fork::Side;
    // In this order the engine finds the connection waiting, and hears the parent before the copy.
    let for_copy = connect();
    send(&Message::Forking);
    let side = super::fork::fork();
    if !matches!(side, Ok(Side::Parent)) {
        *CHANNEL.lock() = for_copy;
    }
    match side {
        Ok(Side::Parent) => {}
        Ok(Side::Copy) => start(ERRORS_ON_STDERR.load(Ordering::Relaxed)),
        Err(error) => {
            send(&Message::CannotFork(error.to_string()));
            leave()
        }
    }
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
pub fn fork() {
    fail("only Linux on x86-64 can fork".to_owned())
}
