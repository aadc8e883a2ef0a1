//! Printing and logging.

use super::statements::{function_named, only_calling};
use super::{Filter, Finds};
use crate::syntax::expressions::Call;

pub const FILTER: Filter = Filter {
    name: "logging",
    why: "this code only prints or logs",
    finds: Finds::Code(|node, _| match function_named(node, &["_to_string"]) {
        Some(function) => vec![function],
        None => only_calling(node, logs),
    }),
};

#[rustfmt::skip]
const PRINTS: &[&str] = &[
    "print", "prints", "printt", "printerr", "printraw", "print_rich", "print_debug", "print_verbose", "print_stack",
    "print_tree", "print_tree_pretty", "print_orphan_nodes",
];
const LEVELS: &[&str] = &["trace", "verbose", "debug", "info", "warn", "warning", "error", "fatal"];

fn logs(call: Call) -> bool {
    let words = Vec::from_iter(call.name().trim_start_matches('_').split('_'));
    match words[..] {
        ["log"] | ["debug", "log" | "print"] => true,
        ["log", level, ..] => LEVELS.contains(&level),
        [level] if LEVELS.contains(&level) => call.is_method() && is_logger(call.name.text(-2)),
        _ => PRINTS.contains(&call.name()) || call.name() == "logf" && is_logger(call.name.text(-2)),
    }
}

fn is_logger(name: &str) -> bool {
    let last_word = name.rsplit('_').next().unwrap_or_default();
    ["Log", "Logger", "Logging"].iter().any(|word| name.ends_with(word) || last_word.eq_ignore_ascii_case(word))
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
    }

    #[test]
    fn sets_aside_a_branch_that_only_logs() {
        FILTER
            .check("func f():\n\t«if a.size() > 1:\n\t\tvar b = 1\n\t\tprint(b)\n\telse: for c in 2: print(c)»\n\tg()");
        FILTER.check("func f():\n\tif a > 1: g()\n\t«elif a < 1: print(a)»");
    }

    #[test]
    fn leaves_whatever_does_more() {
        FILTER.check("func f():\n\tif a > 1:\n\t\t«print(a)»\n\t\treturn\n\tif save(1) != OK: «print(a)»");
        FILTER.check("func f():\n\tdialog.error(1)\n\tbattle_log.append(1)\n\tlog_in(1)\n\tx = log(1)");
    }
}
