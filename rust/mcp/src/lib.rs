//! The server for coding agents: a thin face on the engine, which speaks MCP on stdio.

mod call;
mod failure;
mod progress;
mod replies;
mod runs;
mod server;
mod tools;

use mutiny_engine::{Cancel, Error, Host, Result, Settings};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use server::Server;
use std::path::PathBuf;
use std::time::Duration;

/// How often a [`Cancel`] and a run's progress are looked at.
const TICK: Duration = Duration::from_millis(100);
const INPUT_BUFFER: usize = 64 << 10;

/// What holds for every call that does not say otherwise.
pub struct Defaults {
    pub host: Host,
    /// It need not be a Godot project, if each call names one.
    pub project: PathBuf,
    /// Absolute. A `project_path` is relative to it.
    pub working_dir: PathBuf,
    pub settings: Settings,
}

/// Serves until stdin closes or `stop` is cancelled. Either ends the runs that are under way.
pub fn serve(defaults: Defaults, stop: &Cancel) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let outcome = runtime.block_on(listen(defaults, stop.clone()));
    // A read of stdin cannot be interrupted.
    runtime.shutdown_background();
    outcome
}

async fn listen(defaults: Defaults, stop: Cancel) -> Result<()> {
    // The library waits for calls to finish once its input ends, so they must hear of that first.
    let (closing, (input, mut feed)) = (Cancel::default(), tokio::io::duplex(INPUT_BUFFER));
    let server = Server::new(defaults, closing.clone());
    tokio::spawn(async move {
        let mut stdin = tokio::io::stdin();
        tokio::select! {
            _ = tokio::io::copy(&mut stdin, &mut feed) => {}
            () = cancelled(&stop) => {}
        }
        closing.cancel();
    });
    match server.serve((input, tokio::io::stdout())).await {
        Ok(service) => service.waiting().await.map(drop).map_err(|error| Error::Internal(error.to_string())),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(Error::Usage(format!("{error}; `mutiny mcp` is for an MCP client to start"))),
    }
}

async fn cancelled(cancel: &Cancel) {
    while cancel.check().is_ok() {
        tokio::time::sleep(TICK).await;
    }
}
