//! Short work on the saved results, off the main thread.

use super::task::Task;
use mutiny_engine::results::Results;
use mutiny_engine::{Accepted, Error, Format, Project, Result};
use mutiny_report::Subject;
use std::collections::VecDeque;
use std::path::PathBuf;

pub enum Errand {
    Accept { id: String, reason: String },
    WriteReport,
}

pub enum Done {
    Accepted,
    Report(PathBuf),
}

/// One at a time, so that no two write one file.
pub struct Errands {
    waiting: VecDeque<Errand>,
    task: Task<Result<Done>>,
}

impl Errands {
    pub fn new() -> Self {
        Self { waiting: VecDeque::new(), task: Task::idle() }
    }

    pub fn add(&mut self, errand: Errand) {
        self.waiting.push_back(errand);
    }

    pub fn poll(&mut self, project: &Project) -> Option<Result<Done>> {
        if !self.task.is_busy() {
            let (errand, project) = (self.waiting.pop_front()?, project.clone());
            self.task = Task::start(move || run(errand, &project));
        }
        self.task.take()?.ok()
    }
}

fn run(errand: Errand, project: &Project) -> Result<Done> {
    match errand {
        Errand::Accept { id, reason } => Accepted::add(project, &[id], &reason).map(|_| Done::Accepted),
        Errand::WriteReport => {
            let (results, accepted) = (Results::load(project)?, Accepted::load(project)?);
            if results.scripts.is_empty() {
                return Err(Error::Usage("There is nothing to report yet. Press Run first.".into()));
            }
            let path = project.state_dir().join(Format::Html.default_file());
            let page = Subject::new(project, &results, &accepted).render(Format::Html);
            mutiny_engine::replace_file(&path, page.as_bytes())?;
            Ok(Done::Report(path))
        }
    }
}
