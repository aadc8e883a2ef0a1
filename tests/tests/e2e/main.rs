//! End-to-end tests. Build the library first: `cargo xtask test tests` does both.

mod bad_input;
mod commands;
mod configuration;
mod corpus;
mod editor;
mod explanations;
mod fallbacks;
#[cfg(target_os = "linux")]
mod faults;
mod filters;
mod installation;
mod limits;
#[cfg(target_os = "linux")]
mod mcp;
mod pull_requests;
mod real_projects;
mod release;
mod reports;
mod reuse;
#[cfg(unix)]
mod sandbox;
mod savings;
mod spellings;
mod suggest;

fn main() -> std::process::ExitCode {
    // The slowest first, so that no core idles at the end.
    let groups = [
        #[cfg(target_os = "linux")]
        faults::all(),
        real_projects::all(),
        corpus::all(),
        editor::all(),
        explanations::all(),
        #[cfg(target_os = "linux")]
        mcp::all(),
        fallbacks::all(),
        #[cfg(unix)]
        sandbox::all(),
        savings::all(),
        installation::all(),
        release::all(),
        reports::all(),
        pull_requests::all(),
        reuse::all(),
        suggest::all(),
        commands::all(),
        configuration::all(),
        filters::all(),
        spellings::all(),
        limits::all(),
        bad_input::all(),
    ];
    mutiny_tests::run(groups.into_iter().flatten())
}
