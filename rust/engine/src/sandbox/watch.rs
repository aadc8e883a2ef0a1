//! Tells at once that nothing in a tree has changed, through inotify. The kernel queues an event
//! before the call that caused it returns, so an empty queue is proof.

use super::files;
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::io::Errno;
use std::collections::HashMap;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::Path;

pub struct Watch {
    /// `None` once the user's limit on inotify is used up.
    inotify: Option<OwnedFd>,
    folders: HashMap<i32, String>,
    is_quiet: bool,
}

impl Watch {
    pub fn new() -> Self {
        let inotify = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
        Self { inotify, folders: HashMap::new(), is_quiet: false }
    }

    /// Takes the tree as it is now to be unchanged. `folders` are all those below `root`.
    pub fn restart<'a>(&mut self, root: &Path, folders: impl Iterator<Item = &'a str>) {
        let Some(inotify) = &self.inotify else { return };
        let flags = WatchFlags::ALL_EVENTS - WatchFlags::ACCESS - WatchFlags::OPEN - WatchFlags::CLOSE_NOWRITE;
        let watch =
            |folder: &str| Some((inotify::add_watch(inotify, root.join(folder), flags).ok()?, folder.to_owned()));
        match [""].into_iter().chain(folders).map(watch).collect() {
            Some(folders) => self.folders = folders,
            None => self.inotify = None,
        }
        self.is_quiet = self.drain(|_| true).is_some();
    }

    /// Whether nothing has happened since the restart, but to the files that are expected to change.
    pub fn is_quiet(&mut self, is_expected: impl Fn(&str) -> bool) -> bool {
        self.is_quiet = self.is_quiet && self.drain(is_expected) == Some(true);
        self.is_quiet
    }

    pub fn disturb(&mut self) {
        self.is_quiet = false;
    }

    /// Empties the queue, and says whether all in it was expected. `None` if it cannot be read.
    fn drain(&self, is_expected: impl Fn(&str) -> bool) -> Option<bool> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut events = inotify::Reader::new(self.inotify.as_ref()?, &mut buffer);
        let mut all_expected = true;
        loop {
            let event = match events.next() {
                Err(Errno::AGAIN) => return Some(all_expected),
                event => event.ok()?,
            };
            // An overflow of the queue has neither a folder nor a name.
            let place = self.folders.get(&event.wd()).zip(event.file_name());
            all_expected &=
                place.is_some_and(|(folder, name)| is_expected(&files::join(folder, &name.to_string_lossy())));
        }
    }
}
