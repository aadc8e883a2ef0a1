//! Mutants that a model suggests, with a mock in the model's place.

use mutiny_tests::model::{MockModel, Reply};
use mutiny_tests::{Outcome, Project, Test, tests};
use serde_json::json;

const FILE: &str = "mutiny-suggestions.toml";
const KEY: &str = "key-that-must-stay-secret";
const TOTAL: &str = "src/sums.gd:total";

pub fn all() -> Vec<Test> {
    let groups = [
        tests![
            fit_variants_are_saved_and_judged_until_their_function_changes,
            a_dry_run_shows_what_is_sent_and_a_folder_keeps_to_its_budget,
            the_address_never_comes_from_the_project,
            passing_faults_are_tried_again,
            lasting_faults_are_named_and_what_was_saved_stays,
        ],
        #[cfg(target_os = "linux")]
        tests![ctrl_c_ends_the_wait_for_a_model],
    ];
    groups.into_iter().flatten().collect()
}

fn total(body: &str) -> String {
    format!("static func total(a: int, b: int) -> int:\n    {body}")
}

fn good() -> Reply {
    Reply::variants(&[&total("return maxi(a, b)")])
}

fn suggest(project: &Project, model: &MockModel, arguments: &str) -> Outcome {
    let mut command = project.launcher(&format!("suggest --model tiny {arguments}"));
    Outcome::of(command.env("MUTINY_MODEL_URL", model.url()).env("MUTINY_API_KEY", KEY)).never_mentions(KEY)
}

fn fit_variants_are_saved_and_judged_until_their_function_changes() {
    let project = Project::fixture("puppet");
    project.edit("test/test_puppet.gd", "== 5)", "== 5 and not OS.has_environment(\"MUTINY_API_KEY\"))");
    let variants = [
        "return maxi(a, b)",
        "if a < 0:\n        return b\n    return a + b",
        "return maxi(a,b)  # Again",
        "return a - b",
        "return a + b",
        "return a +",
        "return a + c",
        "return OS.get_process_id()",
        "return a\nstatic var b = 1",
    ];
    let model = MockModel::new([Reply::variants(&variants.map(total).each_ref().map(String::as_str))]);
    suggest(&project, &model, TOTAL).exits(0).prints(
        "asked for 20, got 9, kept 2, dropped 7 (1 went beyond the function's body; 1 did not parse; \
         1 did not compile; 1 changed nothing; 2 repeated another mutant; 1 could reach files",
    );
    assert!(model.requests()[0].contains(&format!("Bearer {KEY}")) && !project.read(FILE).contains(KEY));

    let judged = Outcome::of(project.launcher("run src/sums.gd --json -").env("MUTINY_API_KEY", KEY)).exits(0).json();
    let mutants = judged["files"]["src/sums.gd"]["mutants"].as_array().unwrap().iter();
    let suggested = mutants.filter(|mutant| mutant["mutatorName"] == "suggested").map(|mutant| &mutant["status"]);
    assert_eq!(Vec::from_iter(suggested), ["Survived", "Killed"]);

    project.mutiny("accept --all --reason known").exits(0);
    let accepted = project.edit("src/sums.gd", "class_name", "# Moved.\nclass_name").read("mutiny-accepted.toml");
    project.mutiny("accept --prune").exits(0);
    assert_eq!(project.read("mutiny-accepted.toml"), accepted);

    project.edit("src/sums.gd", "a + b", "b + a");
    project.mutiny("run --operators suggested").exits(0).says("2 suggestions for src/sums.gd:total are stale");
    project.mutiny("results --json -").exits(0).never_mentions("\"suggested\"");
    assert_eq!(model.requests().len(), 1);
}

fn a_dry_run_shows_what_is_sent_and_a_folder_keeps_to_its_budget() {
    let (project, model) = (Project::fixture("puppet"), MockModel::new([good(), good()]));
    project.write("src/a_first.gd", "extends Node\nfunc _ready():\n\tadd_child(Node.new())\n");
    let (before, arguments) = (project.snapshot(), "src --max-requests 2 --count 3");
    let shown = suggest(&project, &model, &format!("{arguments} --dry-run")).exits(0).says("the first in rank of 5");
    assert!(model.requests().is_empty() && !project.path(".godot/mutiny").exists());
    before.assert_unchanged();

    suggest(&project, &model, arguments).exits(0);
    let head = format!(
        "POST {}/chat/completions\nContent-Type: application/json\nAuthorization: Bearer (the key)",
        model.url()
    );
    let as_shown = |request: &String| format!("{head}\n\n{}\n\n", request.split_once("\r\n\r\n").unwrap().1);
    assert_eq!(model.requests().len(), 2);
    assert_eq!(shown.stdout, String::from_iter(model.requests().iter().map(as_shown)));
    shown.prints("Write 3 different mutants").never_mentions("_ready");
}

fn the_address_never_comes_from_the_project() {
    let (project, model) = (Project::fixture("puppet"), MockModel::new([]));
    let suggest = || Outcome::of(project.launcher("suggest src").env_remove("MUTINY_MODEL_URL"));
    suggest().refuses(&["no model's address", "--model-url"]);
    project.write("mutiny.toml", format!("model-url = '{}'", model.url()));
    suggest().refuses(&["mutiny.toml", "model-url"]);
    assert!(model.requests().is_empty());
}

fn passing_faults_are_tried_again() {
    let project = Project::fixture("puppet");
    let cut_off = format!("```\n{}\n```\n```\n{}", total("return b"), total("return a"));
    for (replies, words) in [
        (
            vec![Reply::error(429, "Retry-After: 0\r\n", json!({ "message": "Slow down" })), good()],
            "429 (Slow down). Trying again in 0 s",
        ),
        (vec![Reply::http(503, "", ""), good()], "answered 503. Trying again in 1 s"),
        (vec![Reply::SILENCE, good()], "did not answer in time"),
        (vec![Reply(good().0[..100].into()), good()], "broke off its reply"),
        (vec![Reply::chat("", "stop"), Reply::chat("Which game?", "stop"), good()], "a reply with no code"),
        (vec![Reply::chat(&cut_off, "length")], "was cut off"),
    ] {
        let model = MockModel::new(replies.clone());
        suggest(&project, &model, &format!("{TOTAL} --request-timeout 3")).exits(0).says(words).prints("got 1,");
        assert_eq!(model.requests().len(), replies.len(), "{words}");
    }
}

fn lasting_faults_are_named_and_what_was_saved_stays() {
    let (project, elsewhere) = (Project::fixture("puppet"), MockModel::new([]));
    let wrong_key = Reply::error(401, "", json!({ "message": format!("Incorrect key: {KEY}") }));
    let model = MockModel::new([good(), wrong_key]);
    project.write("src/pair.gd", format!("{}\n{}\n", total("return a + b"), "func idle():\n    pass"));
    suggest(&project, &model, "src/pair.gd").exits(2).says("refused the key").says("What was saved stays");
    let saved = project.read(FILE);
    assert!(saved.contains("maxi(a, b)"));

    for (replies, words) in [
        (vec![Reply::http(500, "Retry-After: 0\r\n", "Oops"); 3], "answered 500 (Oops), on try 3"),
        (vec![Reply::error(429, "", json!({ "code": "insufficient_quota" }))], "credit"),
        (vec![Reply::http(429, "Retry-After: 7200\r\n", "")], "a wait of 7200 s"),
        (vec![Reply::http(307, &format!("Location: {}\r\n", elsewhere.url()), "")], "redirects"),
        (vec![Reply::http(200, "", "<html>")], "no chat completion"),
        (vec![Reply::chat("", "stop"); 3], "an empty reply"),
        (vec![Reply::chat("```\nstatic func total(", "length")], "cut off before a whole variant"),
        (vec![Reply::chat(&"a".repeat(5 << 20), "stop")], "over 4 MB"),
    ] {
        let model = MockModel::new(replies.clone());
        suggest(&project, &model, TOTAL).refuses(&[words]);
        assert_eq!((model.requests().len(), &project.read(FILE)), (replies.len(), &saved), "{words}");
    }
    assert!(elsewhere.requests().is_empty());
}

#[cfg(target_os = "linux")]
fn ctrl_c_ends_the_wait_for_a_model() {
    let (project, model) = (Project::fixture("puppet"), MockModel::new([Reply::SILENCE]));
    let waiting = project.start(&format!("suggest {TOTAL} --model-url {}", model.url()));
    mutiny_tests::wait_until("the model is asked", || !model.requests().is_empty());
    mutiny_tests::processes::interrupt(&waiting);
    waiting.finish().exits(130);
    mutiny_tests::processes::assert_none_outlives(&project);
}
