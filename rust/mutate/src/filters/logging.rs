//! Printing and logging.

use super::statements::{assignment, calls, function_named, is_once_flag, only_doing};
use super::words::{ends_with_word, starts_with_word, words};
use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::expressions::Call;
use crate::syntax::{Kind, Node};
use std::ops::Range;

pub const FILTER: Filter =
    Filter { name: "logging", why: "this code only prints or logs", finds: &[Finds::Code(stretches)] };

#[rustfmt::skip]
const PRINTS: &[&str] = &[
    "print", "prints", "printt", "printerr", "printraw", "print_rich", "print_debug", "print_verbose", "print_stack",
    "print_tree", "print_tree_pretty", "print_orphan_nodes",
];
const LEVELS: &[&str] = &["trace", "verbose", "debug", "info", "warn", "warning", "error", "fatal"];

fn stretches<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Range<usize>> {
    if function_named(node, &["_to_string"]).is_some() || is_log_function(node) || sets_a_switch(node) {
        return vec![node.span()];
    }
    only_doing(node, &|statement| logs(statement, facts))
}

pub fn logs(statement: Node, facts: &Facts) -> bool {
    statement.as_call().is_some_and(|call| {
        is_log_call(call) || !call.is_method() && facts.declarations.of(call.name.token()).is_some_and(is_log_function)
    })
}

fn is_log_call(call: Call) -> bool {
    let words = Vec::from_iter(call.name().trim_start_matches('_').split('_'));
    let is_of = |owners: &[&str]| call.is_method() && ends_with_word(call.name.text(-2), owners);
    match words[..] {
        ["log"] | ["debug", "log" | "print"] => true,
        ["log", level, ..] => LEVELS.contains(&level),
        [level] if LEVELS.contains(&level) || level == "logf" => is_of(&["log", "logger", "logging"]),
        ["call"] => is_of(&["logger"]),
        _ => PRINTS.contains(&call.name()),
    }
}

/// It is named for logging, does log, and returns nothing.
fn is_log_function(node: Node) -> bool {
    let name = node.name().filter(|_| node.kind() == Kind::Function).unwrap_or_default();
    let is_login = words(name).count() == 2 && ends_with_word(name, &["in", "out", "on", "off"]);
    let returns_a_value = |part: Node| part.kind() == Kind::Return && part.children().next().is_some();
    starts_with_word(name, &["log"])
        && !is_login
        && node.child(Kind::Block).is_some_and(|body| calls(body.tokens()).any(is_log_call))
        && !node.subtree().any(returns_a_value)
}

/// Declares or sets a flag such as `LOG_HITS_ENABLED` or `_warned_of_lag`.
fn sets_a_switch(node: Node) -> bool {
    let name = match (node.kind(), assignment(node)) {
        (Kind::Variable | Kind::Constant, _) => node.name().unwrap_or_default(),
        (_, Some(([target], _))) => target.text,
        _ => return false,
    };
    matches!(node.last_token().text, "true" | "false")
        && (is_once_flag(name)
            || starts_with_word(name, &["log", "logging", "verbose"]) && ends_with_word(name, &["enabled"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_prints_and_the_calls_of_loggers() {
        FILTER.check(
            "func f():\n\t«print('a', b + 1)»\n\t«GameLog.warn(1)»\n\t«_logger.info(1)»\n\t«_log_debug(1)»\n\tg(1)",
        );
        FILTER.check("«func _to_string():\n\treturn 'a'»");
        FILTER.check("func f():\n\t«Game.log(1)»\n\t«debug_print(1)»\n\tg(1)");
    }

    #[test]
    fn sets_aside_a_branch_that_only_logs() {
        FILTER
            .check("func f():\n\t«if a.size() > 1:\n\t\tvar b = 1\n\t\tprint(b)\n\telse: for c in 2: print(c)»\n\tg()");
        FILTER.check("func f():\n\tif a > 1: g()\n\t«elif a < 1: print(a)»");
    }

    #[test]
    fn sets_aside_a_logger_that_is_asked_first() {
        FILTER.check("func f():\n\t«if Log.enabled(): Log.logf(1)»\n\t«if _logger.is_valid(): _logger.call(1)»\n\tg()");
        FILTER.check("func f():\n\ton_hit.call(1)\n\ta.logf(1)\n\tLog.clear(1)\n\tx = Log\n\twarn(1)");
    }

    #[test]
    fn sets_aside_a_function_for_logging_and_the_calls_of_it() {
        FILTER.check("func f():\n\t«_log_hit(1)»\n\ta._log_hit(1)\n«func _log_hit(a):\n\tif g(): return\n\tprint(a)»");
        FILTER.check("«func log_fade_out():\n\tg()\n\tprint(a)»");
    }

    #[test]
    fn leaves_a_function_that_only_sounds_like_one() {
        FILTER.check("func f(): log_in()\nfunc log_in():\n\tg()\n\t«print(a)»\nfunc log_quest(): quests.append(1)");
        FILTER.check("func log_size():\n\t«print(a)»\n\treturn 1");
    }

    #[test]
    fn sets_aside_the_switches_of_messages() {
        FILTER
            .check("«const LOG_HITS_ENABLED = false»\n«var _warned_of_lag = false»\nfunc f():\n\t«_lag_logged = true»");
        FILTER.check("var warned = true\nvar _logged_in = true\nvar _warned_guards = 1\nvar log_lit = true");
        FILTER.check("var music_enabled = true");
    }

    #[test]
    fn leaves_whatever_does_more() {
        FILTER.check("func f():\n\tif a > 1:\n\t\t«print(a)»\n\t\treturn\n\tif save(1) != OK: «print(a)»");
        FILTER.check("func f():\n\tdialog.error(1)\n\tbattle_log.append(1)\n\tlog_in(1)\n\tx = log(1)");
    }
}
