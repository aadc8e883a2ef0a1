//! Branches that run only in a debug build or in the editor, and the checks that lead to them.

use super::statements::only_doing;
use super::words::{has_word, words};
use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::expressions::{Call, Code, loosest, span_of, terms, unwrapped};
use crate::syntax::{Kind, Node};
use std::ops::Range;

pub const FILTER: Filter = Filter {
    name: "debug-only",
    why: "this code is only for debugging, or for the editor",
    finds: &[Finds::Code(stretches), Finds::Code(debugging_aids)],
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
        return loosest(term).is_none() && term.last().is_some_and(|flag| is_debug_flag(term[0].text, flag.text));
    };
    match (call.name.text(-2), call.name()) {
        ("OS", "is_debug_build" | "is_stdout_verbose") | ("Engine", "is_editor_hint") => true,
        ("EngineDebugger", "is_active") => true,
        ("OS", "has_feature") => matches!(call.name.text(2).trim_matches(['"', '\'']), "debug" | "editor"),
        (owner, name) => is_debug_flag(owner, name),
    }
}

/// Such as `DEBUG`, `_debug_enabled`, `is_debug` or `DebugFlags.enabled`.
fn is_debug_flag(owner: &str, name: &str) -> bool {
    let fillers = ["debug", "is", "enable", "enabled", "mode", "on", "show", "draw", "log", "logs", "logging", "build"];
    (has_word(name, &["debug"]) || has_word(owner, &["debug"])) && words(name).all(|word| word.is(&fillers))
}

/// The functions that are named for debugging, their calls, and the calls to a class that is.
fn debugging_aids(node: Node, _: &Facts) -> Vec<Range<usize>> {
    let is_aid = |name: &str| has_word(name, &["debug", "debugger"]);
    if node.kind() == Kind::Function && node.name().is_some_and(is_aid) {
        return vec![node.span()];
    }
    only_doing(node, &|statement| {
        let start = statement.first_token().text;
        statement
            .as_call()
            .is_some_and(|call| is_aid(call.name()) || start.starts_with(char::is_uppercase) && is_aid(start))
    })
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
        FILTER.check("func f():\n\tif a: g(1)\n\telif «not DEBUG»: return\n\telse: «g(2)»\n\tg(3)");
    }

    #[test]
    fn sets_aside_what_belongs_to_a_debugging_class() {
        FILTER.check("func f():\n\tif «DebugFlags.enabled: g(1)»\n\tif «DebugLog.is_on(): g(2)»\n\tg(3)");
        FILTER.check("func f():\n\t«if can_send(): GameDebugger.send(1)»\n\t«DebugDraw.line(1)»\n\tg(2)");
        FILTER.check("func f():\n\t«_debug_check(1)»\n\tg(2)\n«func get_debugger_data(): return 1»");
    }

    #[test]
    fn leaves_a_branch_that_they_may() {
        FILTER.check("func f():\n\tif Engine.is_editor_hint() or a > 1: g(1)\n\tif OS.has_feature('web'): g(2)");
        FILTER.check("func f():\n\tif «not _debug» and a > 1: g(1)\n\telse: g(2)\n\tif debug_target: g(3)");
        FILTER.check("func f():\n\tif Music.enabled: g(1)\n\tif DebugMenu.is_open(): g(2)\n\tif a == DEBUG: g(3)");
        FILTER.check("func f():\n\tdebug_items.append(1)\n\tShop.open(1)\nvar debug_count = 1");
    }
}
