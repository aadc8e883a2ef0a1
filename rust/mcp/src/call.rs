//! What a tool works with: its project, the saved results, and the engine.

use crate::Defaults;
use crate::progress::Progress;
use crate::runs::Runs;
use mutiny_engine::results::Results;
use mutiny_engine::{Accepted, Cancel, Error, Options, Project, Request, Result, Selection, Settings};
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Call {
    pub defaults: Arc<Defaults>,
    pub runs: Arc<Runs>,
    pub cancel: Cancel,
    pub progress: Arc<Mutex<Progress>>,
    pub project_path: Option<PathBuf>,
}

impl Call {
    pub fn project(&self) -> Result<Project> {
        let named = self.project_path.as_ref().map(|path| self.defaults.working_dir.join(path));
        let dir = named.as_ref().unwrap_or(&self.defaults.project);
        Project::open(dir).map_err(|error| match error {
            Error::Usage(_) => Error::Usage(format!(
                "{} is not a Godot project; give the folder that holds project.godot as `project_path`",
                dir.display()
            )),
            error => error,
        })
    }

    /// What `settings` leaves open comes from the server's flags, and then from `mutiny.toml`.
    pub fn options(&self, project: &Project, settings: Settings) -> Result<Options> {
        Options::resolve(project, settings.or(self.defaults.settings.clone()))
    }

    /// Gives the results of the selection alone, and the run's notes.
    pub fn run(&self, selection: Selection, settings: Settings) -> Result<(Results, Vec<String>)> {
        let project = self.project()?;
        let options = self.options(&project, settings)?;
        let accepted = Accepted::load(&project)?;
        let request = Request { host: self.defaults.host.clone(), project, selection, options };
        let _turn = self.runs.take_turn(&request.project, &self.cancel)?;
        let results = mutiny_engine::run(&request, &self.cancel, &|event| self.progress.lock().record(event))?;
        Ok((accepted.mark(results), std::mem::take(&mut self.progress.lock().notes)))
    }

    pub fn clean(&self) -> Result<Vec<PathBuf>> {
        let project = self.project()?;
        let options = self.options(&project, Settings::default())?;
        let _turn = self.runs.take_turn(&project, &self.cancel)?;
        mutiny_engine::clean(&project, &options)
    }
}
