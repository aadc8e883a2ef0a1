//! A run of the engine, on a thread of its own.

use super::model::{Model, MutantKey};
use super::task::Task;
use crossbeam_channel::{Receiver, Sender};
use mutiny_engine::results::{Status, Suite, Verdict};
use mutiny_engine::{Cancel, Error, Event, Host, Options, Phase, Project, Request, Result, Selection, Settings};
use mutiny_suggest::ModelSettings;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Fewer verdicts than this say little about the pace.
const SAMPLE_FOR_ESTIMATE: usize = 5;

pub enum Work {
    Judge(Selection),
    /// The lines that changed since the last commit.
    Changed,
    /// Whatever the saving of these scripts calls for, which may be nothing.
    AfterSave(Vec<String>),
    /// Ask a model about these paths, and judge nothing.
    Suggest(Vec<String>, ModelSettings),
}

pub enum Update {
    /// The engine was called.
    Started,
    Note(String),
    Planned(Model),
    Suite(Arc<Suite>),
    Judged(MutantKey, Verdict),
}

enum Message {
    Update(Update),
    Phase(Phase),
    /// How many mutants the run will judge.
    Total(usize),
    OneMoreDone,
}

/// Dropping it cancels the run, and waits until its children are gone.
pub struct Job {
    cancel: Cancel,
    messages: Receiver<Message>,
    task: Task<Result<()>>,
    /// `None` until there turns out to be something to run.
    pub progress: Option<Progress>,
}

#[derive(Default)]
pub struct Progress {
    pub phase: Option<Phase>,
    pub total: usize,
    pub is_cancelling: bool,
    done: usize,
    judging_since: Option<Instant>,
}

impl Job {
    pub fn start(host: Host, root: PathBuf, work: Work) -> Self {
        let (cancel, (sender, messages)) = (Cancel::default(), crossbeam_channel::unbounded());
        let its_cancel = cancel.clone();
        let task = Task::start(move || run(&host, &root, work, &its_cancel, &sender));
        Self { cancel, messages, task, progress: None }
    }

    pub fn cancel(&mut self) {
        self.cancel.cancel();
        self.progress.get_or_insert_default().is_cancelling = true;
    }

    pub fn next_update(&mut self) -> Option<Update> {
        loop {
            let message = self.messages.try_recv().ok()?;
            let progress = self.progress.get_or_insert_default();
            match message {
                Message::Phase(phase) => {
                    progress.phase = Some(phase);
                    progress.judging_since = (phase == Phase::Judge).then(Instant::now);
                }
                Message::Total(total) => (progress.total, progress.done) = (total, 0),
                Message::OneMoreDone => progress.done += 1,
                Message::Update(update) => return Some(update),
            }
        }
    }

    /// How it ended, once every update has been taken.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        let crashed = |_| Err(Error::Internal("Mutiny crashed; the Output panel has the details".into()));
        self.messages.is_empty().then(|| self.task.take())?.map(|outcome| outcome.unwrap_or_else(crashed))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Progress {
    pub fn done(&self) -> usize {
        self.done
    }

    pub fn time_left(&self) -> Option<Duration> {
        let spent = self.judging_since.filter(|_| self.done() >= SAMPLE_FOR_ESTIMATE)?.elapsed();
        Some(spent.mul_f64((self.total - self.done) as f64 / self.done() as f64))
    }
}

fn run(host: &Host, root: &Path, work: Work, cancel: &Cancel, sender: &Sender<Message>) -> Result<()> {
    let project = Project::open(root)?;
    let since = matches!(work, Work::Changed).then(|| "HEAD".to_owned());
    // The scope wins over `mutiny.toml`, as a flag would.
    let options = Options { since, shard: None, ..Options::resolve(&project, Settings::default())? };
    let selections = match work {
        Work::Judge(selection) => vec![selection],
        Work::Changed => vec![Selection::Paths(Vec::new())],
        Work::Suggest(paths, model) => {
            let request = Request { host: host.clone(), project, selection: Selection::Paths(paths), options };
            return suggest(&request, &model, cancel, sender);
        }
        Work::AfterSave(paths) => mutiny_engine::after_save(&project, &options, &paths)?,
    };
    let send = |message| _ = sender.send(message);
    let relay = |event| match event {
        Event::Phase(phase) => send(Message::Phase(phase)),
        Event::Note(note) => send(Message::Update(Update::Note(note))),
        Event::Suite(suite) => send(Message::Update(Update::Suite(suite))),
        Event::Judged { path, id, verdict, was } => {
            if was == Status::Pending {
                send(Message::OneMoreDone);
            }
            send(Message::Update(Update::Judged(MutantKey { path, id }, verdict)));
        }
        Event::Planned(tally) => {
            if options.since.is_none() && tally.total() == 0 {
                send(Message::Update(Update::Note("That code has no mutants.".into())));
            }
            send(Message::Total(tally.count(Status::Pending)));
            // Planning also moves the mutants that are no part of this run.
            send(Message::Update(
                Model::load(&project).map_or_else(|error| Update::Note(error.to_string()), Update::Planned),
            ));
        }
    };
    for selection in selections {
        send(Message::Update(Update::Started));
        let request = Request { host: host.clone(), project: project.clone(), selection, options: options.clone() };
        mutiny_engine::run(&request, cancel, &relay)?;
    }
    Ok(())
}

fn suggest(request: &Request, model: &ModelSettings, cancel: &Cancel, sender: &Sender<Message>) -> Result<()> {
    let relay = |event| match event {
        Event::Phase(phase) => _ = sender.send(Message::Phase(phase)),
        Event::Note(note) => _ = sender.send(Message::Update(Update::Note(note))),
        _ => {}
    };
    _ = sender.send(Message::Update(Update::Started));
    mutiny_suggest::suggest(request, model, cancel, &relay)?.saved().into_iter().map(Event::Note).for_each(relay);
    Ok(())
}
