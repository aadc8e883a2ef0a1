//! Files as people really save and name them.

use mutiny_tests::{Expected, Need, Outcome, Project, Test, tests};

/// Godot's own command line would turn `%20` into a space.
const FOLDER: &str = "größe [100%20] (α)";

pub fn all() -> Vec<Test> {
    tests![
        awkward_syntax_is_judged_under_an_awkward_path,
        guts_configuration_may_come_from_notepad needs Need::Real("gut".to_owned()),
    ]
}

/// With a BOM, CRLF, spaces and no final newline.
fn from_notepad(text: &str) -> String {
    format!(
        "\u{feff}{}",
        Vec::from_iter(text.trim_start_matches('\u{feff}').lines()).join("\r\n").replace('\t', "    ")
    )
}

fn awkward_syntax_is_judged_under_an_awkward_path() {
    let project = Project::corpus("plain");
    let fixtures = fs_err::read_dir(xtask::files::checkout().join("rust/mutate/tests/fixtures")).unwrap();
    let names = fixtures.map(|entry| entry.unwrap()).filter(|entry| entry.path().extension() == Some("gd".as_ref()));
    let copy = |entry: fs_err::DirEntry| {
        let path = format!("{FOLDER}/{}", entry.file_name().display());
        project.write(&path, from_notepad(&fs_err::read_to_string(entry.path()).unwrap()));
        path
    };
    let paths = Vec::from_iter(names.map(copy));
    project.write(&format!("{FOLDER}/a [b]%.gd"), from_notepad("static func f(a):\n\treturn a > 1\n"));
    let test = format!("func test_f():\n\tassert(not load('res://{FOLDER}/a [b]%.gd').f(1))\n");
    project.write(&format!("tests/{FOLDER}/test_é.gd"), from_notepad(&test));
    project.write("mutiny.toml", from_notepad("# Ours\noperators = [\n\t'comparison',\n]\n"));

    let verdicts = Outcome::of(project.launcher("run --json -").arg(FOLDER)).exits(0).verdicts();
    assert_eq!(verdicts.status("a [b]%.gd"), "Killed");
    for path in paths {
        let is_own = |name: &str| name.starts_with(&path) && name.contains("{> => >=} 1");
        let statuses = verdicts.statuses().into_iter().filter(|(name, _)| is_own(name)).map(|(_, status)| status);
        assert_eq!(Vec::from_iter(statuses), ["NoCoverage"], "{path}");
    }
}

fn guts_configuration_may_come_from_notepad() {
    let (project, expected) = (Project::corpus("gut"), Expected::of("gut"));
    project.write(".gutconfig.json", from_notepad(&project.read(".gutconfig.json")));
    expected.assert_met_by(&project.verdicts(&format!("run {}", expected.arguments)));
}
