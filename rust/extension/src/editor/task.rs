//! Work that is too slow for the editor's main thread.

use std::thread::{self, JoinHandle};

/// Dropping it waits for the work, so that no thread outlives the plugin.
pub struct Task<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }
}

impl<T> Task<T> {
    pub fn idle() -> Self {
        Self(None)
    }

    /// True until its outcome is taken.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// The outcome, once, when the work is done. An error is a panic.
    pub fn take(&mut self) -> Option<thread::Result<T>> {
        self.0.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}
