//! Results go to stdout, and all else to stderr. Colours reach only a terminal.

use mutiny_report::printable;
use std::io::{self, ErrorKind, Write};

/// Text from `mutiny_report`.
pub fn result(text: &str) -> io::Result<()> {
    write(anstream::stdout(), text)
}

/// Exactly these bytes.
pub fn data(text: &str) -> io::Result<()> {
    write(io::stdout(), text)
}

/// Text from `mutiny_report`, when stdout is taken.
pub fn aside(text: &str) {
    // There is nowhere left to report a failure of stderr.
    _ = write(anstream::stderr(), text);
}

/// A message that may quote the user's own text.
pub fn note(message: &str) {
    aside(&message.lines().map(|line| printable(line) + "\n").collect::<String>());
}

fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
