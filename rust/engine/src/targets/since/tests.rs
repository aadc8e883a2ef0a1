use crate::scratch::Scratch;
use crate::{Event, Result, list};
use parking_lot::Mutex;
use std::process::Command;

const CODE: &str = "var a = true\nvar b = true\nvar c = true\nvar d = true\n";

/// Runs in the folder above the project, which is the repository's root.
fn git(game: &Scratch, arguments: &str) {
    let mut git = Command::new("git");
    git.current_dir(game.path("..")).args("-c user.name=test -c user.email= -c commit.gpgsign=false".split(' '));
    let output = git.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(game: &Scratch) {
    git(game, "add --all");
    git(game, "commit --message next");
}

fn committed_game() -> Scratch {
    let game = Scratch::with(&[("a.gd", CODE), ("src/é b.gd", "var e = false\n"), (".gitignore", "made.gd")]);
    git(&game, "init --initial-branch main");
    commit(&game);
    game
}

/// The places of the mutants, and then the notes.
fn since(game: &Scratch, reference: &str) -> Result<Vec<String>> {
    let mut request = game.request(&[]);
    (request.options.since, request.options.operators) = (Some(reference.into()), "constant".parse().unwrap());
    let notes = Mutex::new(Vec::new());
    let results = list(&request, &|event| {
        if let Event::Note(note) = event {
            notes.lock().push(note);
        }
    })?;
    let places = results.entries().map(|(path, entry)| format!("{path}:{}", entry.mutant.location.start.line));
    Ok(places.chain(notes.into_inner()).collect())
}

#[test]
fn counts_committed_uncommitted_and_untracked_lines_from_the_merge_base() {
    let game = committed_game();
    git(&game, "branch topic");
    game.write("a.gd", CODE.replace("var a", "var on_main"));
    commit(&game);
    git(&game, "switch topic");
    game.write("a.gd", CODE.replace("var b", "var committed"));
    commit(&game);
    game.write("src/é b.gd", "var e = false\nvar uncommitted = true");
    game.write("untracked.gd", "var f = true");
    assert_eq!(since(&game, "main").unwrap(), ["a.gd:2", "src/é b.gd:2", "untracked.gd:1"]);
    assert_eq!(since(&game, "HEAD").unwrap(), ["src/é b.gd:2", "untracked.gd:1"]);
}

#[test]
fn a_move_changes_no_line_whether_or_not_git_was_told() {
    let game = committed_game();
    game.write("../outside.gd", "var moved_in = true\n");
    commit(&game);
    fs_err::rename(game.path("../outside.gd"), game.path("inside.gd")).unwrap();
    fs_err::remove_file(game.path("a.gd")).unwrap();
    game.write("src/moved.gd", CODE.replace("var c", "var edited"));
    assert_eq!(since(&game, "HEAD").unwrap(), ["src/moved.gd:3"]);
    commit(&game);
    assert_eq!(since(&game, "HEAD~1").unwrap(), ["src/moved.gd:3"]);
}

#[test]
fn line_endings_a_bom_comments_and_deleted_lines_are_no_change() {
    let game = committed_game();
    game.write("src/é b.gd", "# Why\nvar e = false\n");
    game.write("a.gd", format!("\u{feff}{}", CODE.replace("var b = true\n", "").trim().replace('\n', "\r\n")));
    assert_eq!(
        since(&game, "HEAD").unwrap(),
        ["No line to mutate has changed since HEAD, so there is nothing to judge."]
    );
}

#[test]
fn an_ignored_script_is_left_out_with_a_note() {
    let game = committed_game();
    game.write("made.gd", CODE);
    assert!(since(&game, "HEAD").unwrap()[0].contains("no history of made.gd"));
}

#[test]
fn with_no_earlier_commit_every_line_is_new() {
    let game = Scratch::with(&[("a.gd", CODE)]);
    git(&game, "init");
    assert_eq!(since(&game, "HEAD").unwrap()[..4], ["a.gd:1", "a.gd:2", "a.gd:3", "a.gd:4"]);
    assert!(since(&committed_game(), &"0".repeat(40)).unwrap()[5].contains("every line counts"));
}

#[test]
fn a_reference_that_cannot_be_used_gets_its_cure() {
    let refusal = |game: &Scratch, reference| since(game, reference).unwrap_err().to_string();
    assert!(refusal(&Scratch::with(&[]), "main").contains("git repository"));
    let game = committed_game();
    for reference in ["mian", "--output=x", "main..main"] {
        assert!(refusal(&game, reference).contains("Check its spelling"), "{reference}");
    }
    game.write("a.gd", "");
    commit(&game);
    fs_err::copy(game.path("../.git/refs/heads/main"), game.path("../.git/shallow")).unwrap();
    assert!(refusal(&game, "HEAD~1").contains("fetch-depth: 0"));
}
