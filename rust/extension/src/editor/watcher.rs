//! Loads the saved results, and again whenever they change, as after a run on the command line.

use super::model::Model;
use super::task::Task;
use mutiny_engine::results::Results;
use mutiny_engine::{Accepted, Project, Result};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(500);

/// When the file was written, and its length. `None` while there is no file.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    project: Project,
    /// `None` forces a load.
    loaded: Option<[Stamp; 2]>,
    next_look: Instant,
    loading: Task<Result<Model>>,
    is_overtaken: bool,
    dropping: Task<()>,
}

impl Watcher {
    pub fn new(project: Project) -> Self {
        let (loading, dropping) = (Task::idle(), Task::idle());
        Self { project, loaded: None, next_look: Instant::now(), loading, is_overtaken: false, dropping }
    }

    pub fn poll(&mut self) -> Option<Result<Model>> {
        if !self.loading.is_busy() && Instant::now() >= self.next_look {
            self.next_look = Instant::now() + INTERVAL;
            let files = [Results::path(&self.project), Accepted::path(&self.project)];
            let stamp = files.map(|file| file.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok());
            if self.loaded.replace(stamp) != Some(stamp) {
                let project = self.project.clone();
                (self.loading, self.is_overtaken) = (Task::start(move || Model::load(&project)), false);
            }
        }
        self.loading.take()?.ok().filter(|_| !self.is_overtaken)
    }

    /// Loads again, whatever the stamp says, and discards a load that is under way.
    pub fn invalidate(&mut self) {
        (self.loaded, self.is_overtaken) = (None, true);
    }

    /// Freeing a large model takes longer than a frame should.
    pub fn discard(&mut self, model: Model) {
        self.dropping = Task::start(move || drop(model));
    }
}
