//! What a team's CI does: changed lines, accepted survivors, shards, and the Action.

use mutiny_tests::{Need, Outcome, Project, Test, tests};
use std::process::Command;
use xtask::{files, godot};

const OLD_CODE: &str = "\treturn not coins\n";
const NEW_CODE: &str = "\treturn not coins\n\n\nfunc is_rich() -> bool:\n\treturn coins > coins\n";

pub fn all() -> Vec<Test> {
    tests![
        only_a_new_survivor_fails_the_gate,
        three_shards_merged_give_the_whole_run,
        the_action_judges_a_pull_request needs Need::Linux,
        the_action_merges_shards needs Need::Linux,
        init_writes_options_that_a_run_takes,
    ]
}

fn only_a_new_survivor_fails_the_gate() {
    let project = Project::corpus("plain");
    let gate = || project.mutiny("run --operators classic --max-survivors 0");
    gate().exits(1);
    project.mutiny("accept --all").refuses(&["--reason"]);
    project.mutiny("accept --all --reason old").exits(0).prints("2 survivors");
    gate().exits(0).says("0 mutants to judge").prints("66.7%").never_mentions("coins >= price");

    project.edit("src/purse.gd", "\tcoins += amount", "\tif amount < 0:\n\t\treturn\n\tcoins += amount");
    gate().exits(1).prints("amount < 0").never_mentions("coins >= price").never_mentions("--prune");
    project.edit("src/purse.gd", "return not coins", "return coins == 0");
    project.mutiny("results").exits(0).says("--prune");
    project.mutiny("accept --prune").exits(0).prints("src/purse.gd");
    project.mutiny("results").exits(0).never_mentions("--prune");
}

fn three_shards_merged_give_the_whole_run() {
    let merger = Project::corpus("plain");
    for number in 1..=3 {
        let shard = Project::corpus("plain");
        let report = merger.path(&format!("{number}.json"));
        Outcome::of(shard.launcher(&format!("run --shard {number}/3 --json")).arg(report)).exits(0);
    }
    merger.mutiny("merge 1.json 3.json").refuses(&["2/3 is missing"]);
    merger.mutiny("merge 1.json 2.json 3.json --max-survivors 0").exits(1).prints("coins >= price");
    let merged = merger.verdicts("merge 3.json 1.json 2.json");
    merged.assert_complete();
    assert_eq!(merger.verdicts("results").statuses(), merged.statuses());
    let coverage = merger.mutiny("results --lcov -").prints("DA:").stdout;
    assert_eq!(merger.verdicts("run --fresh").statuses(), merged.statuses());
    assert_eq!(merger.mutiny("results --lcov -").stdout, coverage);
}

/// The Action's own script, as a runner starts it. Its files are in `outside`.
pub fn action(project: &Project, inputs: &[(&str, &str)]) -> Command {
    let mut command = Command::new("bash");
    command.arg(files::checkout().join("action/run.sh")).current_dir(project.root());
    godot::move_home(&mut command, &project.root().join("home")).env("GODOT", godot::find().unwrap());
    for (variable, file) in [("GITHUB_OUTPUT", "output"), ("GITHUB_STEP_SUMMARY", "summary")] {
        project.write_outside(file, "");
        command.env(variable, project.outside(file));
    }
    command.env("RUNNER_TEMP", project.outside("")).env("INPUT_PROJECT", "project");
    command.envs(inputs.iter().map(|(name, value)| (format!("INPUT_{name}"), value)));
    command
}

fn left_by_action(project: &Project, file: &str) -> String {
    fs_err::read_to_string(project.outside(file)).unwrap()
}

fn the_action_judges_a_pull_request() {
    let project = Project::corpus("plain");
    let base = project.commit();
    let judge = |since: &str, paths: &str| {
        let inputs = [("SINCE", since), ("PATHS", paths), ("RUNNER", "plain"), ("MAX_SURVIVORS", "0")];
        Outcome::of(&mut action(&project, &inputs))
    };
    judge(&base, "").exits(0).says("No line to mutate has changed");
    assert!(left_by_action(&project, "output").contains("score=\n"));

    project.edit("src/purse.gd", OLD_CODE, NEW_CODE).commit();
    judge(&base, "src/purse.gd src/fuse.gd").exits(1);
    let summary = left_by_action(&project, "summary");
    assert!(summary.contains("is_rich") && summary.contains("**Gap:**") && !summary.contains("can_pay"), "{summary}");
    assert!(left_by_action(&project, "output").contains("score=0.0\n"));
    assert!(left_by_action(&project, "mutiny/report.sarif").contains("\"project/src/purse.gd\""));

    judge("$(touch ran)", "").exits(2).says("`$(touch ran)`");
    judge(&base, "src/*; touch ran\n--fresh").exits(2).says("src/*; touch ran does not exist");
    assert!(!project.root().join("ran").exists());
}

fn the_action_merges_shards() {
    let project = Project::corpus("plain");
    for number in 1..=2 {
        Outcome::of(&mut action(&project, &[("SHARD", &format!("{number}/2"))])).exits(0);
        let report = format!("shard-{number}-of-2.json");
        project.write_outside(&format!("parts/{report}"), &left_by_action(&project, &format!("mutiny/{report}")));
    }
    Outcome::of(&mut action(&project, &[("MERGE", "outside/parts"), ("MIN_SCORE", "100")])).exits(1);
    assert!(left_by_action(&project, "summary").contains("can_pay"));
}

fn init_writes_options_that_a_run_takes() {
    let project = Project::corpus("plain");
    project.write(".gdmutant.toml", "exclude = ['*/fuse.gd']\nrequire-clean = true\n");
    project.mutiny("init").exits(0).prints("runner = \"plain\"").says("`require-clean`");
    assert_eq!(project.verdicts("run").files(), ["src/purse.gd"]);
    project.mutiny("init").refuses(&["already"]);
}
