use super::*;
use crate::scratch::Scratch;
use parking_lot::Mutex;

const CODE: &str = "func hit(a):\n\tprint(a > 1)\nclass Inner:\n\tfunc heal(a):\n\t\tprint(not a)\n";

fn game() -> Scratch {
    let scripts = [
        "main.gd",
        "src/a.gd",
        "src/tests/test_a.gd",
        "addons/own/b.gd",
        "addons/gut/gut.gd",
        "addons/mutiny/cli.gd",
        "script_templates/Node/c.gd",
    ];
    Scratch::with(&scripts.map(|path| (path, CODE)))
}

fn listed(request: &Request) -> Results {
    list(request, &|_| {}).unwrap()
}

#[test]
fn folders_leave_out_what_is_not_the_games_own_code() {
    let game = game();
    let paths = |typed| Vec::from_iter(listed(&game.request(typed)).scripts.into_keys());
    assert_eq!(paths(&[]), ["main.gd", "src/a.gd"]);
    assert_eq!(paths(&["."]), ["main.gd", "src/a.gd"]);
    assert_eq!(paths(&["src", "res://src/a.gd"]), ["src/a.gd"]);
    assert_eq!(paths(&["addons"]), ["addons/own/b.gd"]);
    assert_eq!(paths(&["addons/gut", "src/tests/test_a.gd"]), ["addons/gut/gut.gd", "src/tests/test_a.gd"]);
}

#[test]
fn exclusion_spares_a_named_script() {
    let game = game();
    let mut request = game.request(&[".", "main.gd"]);
    request.options.exclude = vec!["*.gd".into()];
    assert_eq!(Vec::from_iter(listed(&request).scripts.into_keys()), ["main.gd"]);
}

#[test]
fn functions_and_operators_narrow_the_mutants() {
    let game = game();
    let mut request = game.request(&["res://main.gd:heal"]);
    assert!(listed(&request).entries().all(|(_, entry)| entry.mutant.scope == "Inner.heal"));
    request.options.operators = "logical-not,comparison".parse().unwrap();
    assert_eq!(listed(&request).tally().total(), 1);
}

#[test]
fn a_bad_path_is_refused_with_the_cure() {
    let game = game();
    for (typed, expected) in [
        ("main.gd:hti", "did you mean `hit`?"),
        ("nope.gd:hit", "nope.gd does not exist"),
        ("project.godot", "not a GDScript file"),
        ("addons/mutiny/cli.gd", "part of Mutiny"),
        ("", "empty"),
    ] {
        let Err(Error::Usage(message)) = list(&game.request(&[typed]), &|_| {}) else { panic!("took {typed}") };
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_refused_script_is_an_error_only_when_named() {
    let game = game();
    game.write("src/latin.gd", b"# \xe9\n");
    let events = Mutex::new(Vec::new());
    let results = list(&game.request(&["src"]), &|event| events.lock().push(event)).unwrap();
    assert_eq!(results.scripts.len(), 1);
    assert!(matches!(&events.lock()[..], [Event::Note(note)] if note.contains("src/latin.gd")));
    assert!(matches!(list(&game.request(&["src", "src/latin.gd"]), &|_| {}), Err(Error::Usage(_))));
}

#[test]
fn ids_choose_saved_mutants_that_still_exist() {
    let game = game();
    let saved = listed(&game.request(&[]));
    let id = &saved.scripts["main.gd"].entries[1].mutant.id;
    let chosen = |id: &str| {
        let request = Request { selection: Selection::Ids(vec![id.into()]), ..game.request(&[]) };
        find(&request, &saved, &|_| false, &|_| {}).map(|targets| targets[0].chosen.clone())
    };
    assert_eq!(chosen(id).unwrap(), [1]);
    assert!(chosen("nope").unwrap_err().to_string().contains("`nope`"));
    game.write("main.gd", "");
    assert!(chosen(id).unwrap_err().to_string().contains("is gone"));
}
