//! The server for coding agents. The scenarios are in `tests/agent`, for the protocol's own client.

use mutiny_tests::{Outcome, Project, Test, processes, tests, wait_until};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

const SCENARIOS: [&str; 5] = ["whole_loop", "bad_arguments", "busy", "cancelling", "own_edits"];

static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| xtask::python::install("mcp", "2.4.1").unwrap().join("python"));

pub fn all() -> Vec<Test> {
    let mut all = tests![only_the_protocol_reaches_stdout_and_closing_stdin_ends_every_child];
    all.extend(SCENARIOS.map(|name| Test::new(format!("mcp::{name}"), move || play(name))));
    all
}

fn play(scenario: &str) {
    let project = Project::fixture("puppet");
    let server = project.launcher("mcp --timeout 600");
    let mut agent = Command::new(&*PYTHON);
    agent.arg(xtask::files::checkout().join("tests/agent/scenarios.py")).arg(scenario).arg(project.root());
    agent.arg(server.get_program()).args(server.get_args());
    agent.envs(server.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Outcome::of(&mut agent).exits(0);
    processes::assert_none_outlives(&project);
}

fn only_the_protocol_reaches_stdout_and_closing_stdin_ends_every_child() {
    let project = Project::fixture("puppet");
    project.write_outside("hold", "");
    project.edit("test/test_puppet.gd", "func test_turnstile() -> void:", "func test_turnstile() -> void:\n\tprint(1)");
    let mut server =
        project.launcher("mcp --timeout 600").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let hello =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "a", "version": "1" } });
    let run = json!({ "name": "run_mutations", "arguments": { "paths": ["src/turnstile.gd"] }, "_meta": { "progressToken": 7 } });
    let mut stdin = server.stdin.take().unwrap();
    for message in [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello }),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": run }),
    ] {
        writeln!(stdin, "{message}").unwrap();
    }
    wait_until("the test has a child", || {
        processes::of(&project).iter().any(|(_, line)| line.starts_with("sleep 987"))
    });
    drop(stdin);

    wait_until("the server has left", || server.try_wait().unwrap().is_some());
    assert!(server.wait().unwrap().success());
    processes::assert_none_outlives(&project);
    let mut stdout = String::new();
    server.stdout.unwrap().read_to_string(&mut stdout).unwrap();
    let messages = Vec::from_iter(stdout.lines().map(|line| serde_json::from_str::<Value>(line).expect(line)));
    assert!(messages.iter().all(|message| message["jsonrpc"] == "2.0"), "{stdout}");
    assert_eq!(messages[0]["result"]["serverInfo"]["name"], "mutiny");
    assert_eq!(messages[1]["params"]["progressToken"], 7);
    assert_eq!(messages.last().unwrap()["result"]["structuredContent"]["error"]["kind"], "cancelled");
}
