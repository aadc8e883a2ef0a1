//! Branches that run only in a debug build or in the editor, and the checks that lead to them.

use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::expressions::{Call, Code, loosest, span_of, terms, unwrapped};
use crate::syntax::{Kind, Node};
use std::ops::Range;

pub const FILTER: Filter = Filter {
    name: "debug-only",
    why: "this code is only for debugging, or for the editor",
    finds: Finds::Code(stretches),
};

fn stretches(node: Node, _: &Facts) -> Vec<Range<usize>> {
    let (Kind::If | Kind::Elif, Some(condition), Some(block)) =
        (node.kind(), node.children().next(), node.child(Kind::Block))
    else {
        return Vec::new();
    };
    let [all_of, any_of] = [["and", "&&"], ["or", "||"]].map(|joins| terms(condition.tokens(), &joins));
    if all_of.iter().any(|term| is_check(term)) {
        let branch = condition.span().start..block.span().end;
        return vec![branch];
    }
    let checks = all_of.iter().chain(&any_of).filter(|term| is_check(term) || is_negated_check(term));
    let mut stretches = Vec::from_iter(checks.map(|term| span_of(term)));
    if any_of.iter().any(|term| is_negated_check(term)) {
        // In the game this branch is always taken, so nothing that it skips runs there.
        let leaves = node.kind() == Kind::If && block.children().last().is_some_and(|last| last.kind() == Kind::Return);
        let skipped = if leaves || node.kind() == Kind::Elif { node.parent().unwrap_or(node) } else { node };
        stretches.extend([condition.span(), block.span().end..skipped.span().end]);
    }
    stretches
}

fn is_negated_check(term: Code) -> bool {
    matches!(term, [not, check @ ..] if matches!(not.text, "not" | "!") && is_check(unwrapped(check)))
}

fn is_check(term: Code) -> bool {
    let Some(call) = Call::ending(term) else {
        return term.last().is_some_and(|flag| is_debug_flag(flag.text)) && loosest(term).is_none();
    };
    match (call.name.text(-2), call.name()) {
        ("OS", "is_debug_build" | "is_stdout_verbose") | ("Engine", "is_editor_hint") => true,
        ("EngineDebugger", "is_active") => true,
        ("OS", "has_feature") => matches!(call.name.text(2).trim_matches(['"', '\'']), "debug" | "editor"),
        (_, name) => is_debug_flag(name),
    }
}

/// Such as `DEBUG`, `_debug_enabled` or `is_debug`.
fn is_debug_flag(name: &str) -> bool {
    let is_one_of = |word: &str, words: &[&str]| words.iter().any(|other| word.eq_ignore_ascii_case(other));
    let words = || name.split('_').filter(|word| !word.is_empty());
    let fillers = ["debug", "is", "enable", "enabled", "mode", "on", "show", "draw", "log", "logs", "logging", "build"];
    words().any(|word| is_one_of(word, &["debug"])) && words().all(|word| is_one_of(word, &fillers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_the_branch_that_players_never_run() {
        FILTER.check("func f():\n\tif «a > 1 and OS.is_debug_build(): g(1)»\n\telse: g(2)");
        FILTER.check("func f():\n\tif a: g(1)\n\telif «Game.DEBUG_MODE: g(2)»\n\tif «OS.has_feature('editor'): g()»");
        FILTER.check("func f():\n\tif «not Engine.is_editor_hint()»: g(1)\n\telse: «g(2)»\n\tg(3)");
        FILTER.check("func f():\n\tif «not Engine.is_editor_hint()»: return\n\t«g(1)»\nfunc g(a): h()");
    }

    #[test]
    fn leaves_a_branch_that_they_may() {
        FILTER.check("func f():\n\tif Engine.is_editor_hint() or a > 1: g(1)\n\tif OS.has_feature('web'): g(2)");
        FILTER.check("func f():\n\tif «not _debug» and a > 1: g(1)\n\telse: g(2)\n\tif debug_target: g(3)");
    }
}
