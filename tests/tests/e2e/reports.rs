//! Each report, read by the program that it is for. `tests/web` holds the schemas and drives the browser.

use mutiny_tests::{Need, Outcome, Project, Test, tests};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use xtask::{files, npm};

const HOSTILE: &str = "</script><img src=x onerror=alert(1)>";

static NODE_MODULES: LazyLock<PathBuf> = LazyLock::new(|| {
    npm::install(&files::checkout().join("tests/web"), &Path::new(env!("CARGO_TARGET_TMPDIR")).join("web"), &[])
        .unwrap()
});

pub fn all() -> Vec<Test> {
    tests![
        the_page_works_offline_in_a_browser needs Need::Program("chromium"),
        json_and_sarif_follow_their_schemas,
        genhtml_reads_the_line_coverage needs Need::Program("genhtml"),
        a_bare_flag_picks_a_name_and_a_script_is_never_overwritten,
    ]
}

fn node(project: &Project, script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(files::checkout().join("tests/web").join(script));
    command.env("NODE_PATH", &*NODE_MODULES).current_dir(project.dir());
    command
}

fn hostile_project() -> Project {
    let project = Project::corpus("plain");
    project.edit("src/purse.gd", "return coins >= price", &format!("return coins >= price  # {HOSTILE}"));
    project.write("src/é #1.gd", format!("\u{feff}func f(a):\r\n\treturn ['😀', a > '{HOSTILE}']\r\n"));
    project
}

fn the_page_works_offline_in_a_browser() {
    let project = hostile_project();
    project.mutiny("run --operators classic --html --json").exits(0);
    Outcome::of(node(&project, "browse.js").arg(which::which("chromium").unwrap()).arg(HOSTILE)).exits(0);
}

fn json_and_sarif_follow_their_schemas() {
    let project = hostile_project();
    project.mutiny("run --shard 1/1 --json shard.json").exits(0);
    project.mutiny("list --json listed.json").exits(0);
    project.mutiny("results --json --sarif").exits(0);
    let reports = ["shard.json", "listed.json", "mutiny-report.json", "mutiny-report.sarif"];
    Outcome::of(node(&project, "validate.js").args(reports)).exits(0);
    project.edit("mutiny-report.sarif", "\"warning\"", "\"odd\"");
    Outcome::of(node(&project, "validate.js").args(reports)).exits(1).says("level");
}

fn genhtml_reads_the_line_coverage() {
    let project = Project::corpus("plain");
    let lcov = project.mutiny("run src/purse.gd --lcov -").exits(0).prints("DA:7,1\n").prints("DA:15,0\n").stdout;
    project.mutiny("results --lcov").exits(0);
    assert_eq!(project.read("mutiny-report.lcov"), lcov);
    let mut genhtml = Command::new("genhtml");
    genhtml.arg(project.path("mutiny-report.lcov")).arg("--output-directory").arg(project.outside("coverage"));
    Outcome::of(&mut genhtml).exits(0).prints("(2 of 3 lines)");
}

fn a_bare_flag_picks_a_name_and_a_script_is_never_overwritten() {
    let project = Project::corpus("plain");
    let before = project.snapshot();
    for format in ["json", "html", "markdown", "sarif", "lcov"] {
        project.mutiny(&format!("run --{format} src/purse.gd")).refuses(&["a script"]);
    }
    project.mutiny("run --html src").refuses(&["a folder"]);
    project.mutiny("run --html res://src").refuses(&["res:"]);
    before.assert_unchanged();

    project.mutiny("run --html --markdown").exits(0).says("mutiny-report.html").says("mutiny-report.md");
    project.mutiny("run --markdown -").exits(0).says("0 mutants to judge").prints("## ");
}
