//! Checks the manual's command reference against `--help`.

use crate::arguments::Arguments;
use clap::{Arg, CommandFactory};
use std::collections::BTreeSet;

const MANUAL: &str = include_str!("../../../docs/cli.md");

/// The rows of the table under a heading, each with the word that it starts with.
fn rows(heading: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let section = MANUAL.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.lines().filter_map(|line| Some((line.strip_prefix("| `")?.split([' ', '`']).next()?, line)))
}

#[test]
fn the_manual_has_each_command_with_its_own_options_and_no_other() {
    let grammar = Arguments::command();
    let names = grammar.get_subcommands().map(clap::Command::get_name);
    assert_eq!(BTreeSet::from_iter(rows("Commands").map(|(name, _)| name)), names.collect());
    for (name, row) in rows("Commands") {
        for option in grammar.find_subcommand(name).unwrap().get_arguments().filter_map(Arg::get_long) {
            assert!(row.contains(&format!("--{option}")), "the row of `{name}` lacks --{option}");
        }
    }
}

#[test]
fn the_manual_has_each_option_and_no_other() {
    let grammar = Arguments::command();
    let options = grammar.get_arguments().filter_map(Arg::get_long).map(|name| format!("--{name}"));
    assert_eq!(BTreeSet::from_iter(rows("Options").map(|(name, _)| name.to_owned())), options.collect());
}
