//! Where a worker's children connect.

use crate::protocol::{self, Listener, Message, Stream};
use crate::{Error, Result};
use crossbeam_channel::Receiver;
use std::io::{self, BufReader};
use std::path::PathBuf;

/// A child that floods the engine waits for it.
const UNREAD_MESSAGES: usize = 256;

pub struct Switchboard {
    listener: Listener,
    /// In a temporary folder, since a socket's path must be short.
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

pub struct Line {
    pub orders: Stream,
    /// Disconnects when the child has ended.
    pub messages: Receiver<Message>,
}

impl Switchboard {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("mutiny-").tempdir()?;
        let path = folder.path().join("s");
        let listener = Listener::bind(&path).map_err(|error| {
            Error::Setup(format!("cannot make a socket at {}: {error}. Set TMPDIR to a short path", path.display()))
        })?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, path, _folder: folder })
    }

    /// The latest caller: any before it was a child that died unanswered.
    pub fn answer(&self) -> io::Result<Option<Line>> {
        let Some((orders, _)) = std::iter::from_fn(|| self.listener.accept().ok()).last() else { return Ok(None) };
        orders.set_nonblocking(false)?;
        // A thread, since on Windows a read that times out can lose data.
        let (mut reader, (sender, messages)) =
            (BufReader::new(orders.try_clone()?), crossbeam_channel::bounded(UNREAD_MESSAGES));
        std::thread::spawn(
            move || while protocol::receive(&mut reader).is_ok_and(|message| sender.send(message).is_ok()) {},
        );
        Ok(Some(Line { orders, messages }))
    }

    pub fn hang_up_on_all(&self) {
        while self.listener.accept().is_ok() {}
    }
}
