//! Asks Godot whether texts of a script compile. The autoloads start, in the sandbox, but no test runs.

use crate::layout::Layout;
use crate::lock::Lock;
use crate::rig::{Rig, Setup};
use crate::sandbox::Mirror;
use crate::workers::Worker;
use crate::{Cancel, Event, Phase, Request, Result};

/// Takes a script's path and a text of it, and gives Godot's reason for rejecting that, if it does.
pub type Compiler<'a> = dyn FnMut(&str, &str) -> Result<Option<String>> + 'a;

/// Holds the project while `work` goes on. `paths` are the scripts that it may ask about.
pub fn with_compiler<T>(
    request: &Request,
    paths: &[&str],
    cancel: &Cancel,
    events: &(dyn Fn(Event) + Sync),
    work: impl FnOnce(&mut Compiler) -> Result<T>,
) -> Result<T> {
    let lock = Lock::acquire(&request.project)?;
    let setup = Setup::choose(request, &Layout::find(&request.project, &request.options)?, paths)?;
    events(Event::Phase(Phase::Sandbox));
    let mut mirror = Mirror::refresh(request, &lock, cancel)?;
    mirror.bring_up_to_date(&setup.godot, cancel, events)?;
    let rig = Rig::new(request, setup, mirror, &[], cancel, events)?;
    let mut worker = Worker::new(&rig, 0)?;
    work(&mut |path, text| Ok(worker.rejection(path, text)?.map(|error| error.message)))
}
