//! Code that only saves work. Only the changes that make it do the work anyway are set aside.

use super::statements::{assignment, lone_branch};
use super::words::{has_word, starts_with_word};
use super::{Filter, Finds};
use crate::operators::{Edit, Facts};
use crate::syntax::expressions::{Call, Code, is_same};
use crate::syntax::{Kind, Node};

pub const FILTER: Filter = Filter {
    name: "shortcuts",
    why: "this change only does work that could have been saved",
    finds: &[Finds::Check(slow_outcome), Finds::Edits(forgets_a_result)],
};

fn slow_outcome(condition: Node, block: Node, _: &Facts) -> Option<bool> {
    let (check, code) = (condition.parent()?, condition.tokens());
    if matches!(code, [flag] if is_dirty_flag(flag.text)) {
        return Some(true);
    }
    let skips_the_rest = matches!(block.tokens(), [only] if only.text == "return") && is_outermost(check);
    (reads_a_cache(check) || skips_the_rest && (skips_no_change(code, check) || skips_no_loop(code, check)))
        .then_some(false)
}

fn is_outermost(statement: Node) -> bool {
    statement.parent().and_then(Node::parent).is_some_and(Node::is_callable)
}

fn is_dirty_flag(name: &str) -> bool {
    name.starts_with('_') && has_word(name, &["dirty"])
}

fn is_cache(name: &str) -> bool {
    has_word(name, &["cache", "memo"])
}

/// `if cache.has(key): return cache[key]`
fn reads_a_cache(check: Node) -> bool {
    lone_branch(check).is_some_and(|(condition, block)| {
        let cache = condition.first_token().text;
        Call::ending(condition.tokens()).is_some_and(|call| call.name() == "has")
            && is_cache(cache)
            && (block.cursor().text(0), block.cursor().text(1)) == ("return", cache)
    })
}

/// `if a == b: return`, before `a = b` and calls that only bring things up to date.
fn skips_no_change(condition: Code, check: Node) -> bool {
    let [left, equals, right] = condition else { return false };
    let mut rest = check.later_siblings();
    let Some(([target], [value])) = rest.next().and_then(assignment) else { return false };
    let refreshes = |call: Call| starts_with_word(call.name(), &["update", "refresh", "sync", "redraw", "queue"]);
    equals.text == "=="
        && [(left.text, right.text), (right.text, left.text)].contains(&(target.text, value.text))
        && rest.all(|statement| statement.as_call().is_some_and(refreshes))
}

/// `if a.is_empty(): return`, before nothing but loops over `a`.
fn skips_no_loop(condition: Code, check: Node) -> bool {
    let items = Call::ending(condition).filter(|call| call.name() == "is_empty").and_then(Call::receiver);
    items.is_some_and(|items| {
        let goes_through = |part: Node| part.is_followed_by(&[":"]) && is_same(part.tokens(), items);
        check.later_siblings().all(|statement| statement.kind() == Kind::For && statement.children().any(goes_through))
    })
}

/// Leaves a dirty flag set, or stores nothing in a cache that the function has looked in.
fn forgets_a_result(node: Node, _: &Edit, _: &Facts) -> bool {
    let statement = if node.kind() == Kind::Boolean { node.parent().and_then(Node::parent) } else { Some(node) };
    match statement.and_then(assignment) {
        Some(([flag], [value])) => is_dirty_flag(flag.text) && value.text == "false",
        Some(([cache, _, ..], _)) if is_followed_by_a_fresh_return(node, cache.text) => {
            let body = node.ancestor(is_outermost).and_then(Node::parent);
            let is_its_read = |check: Node| reads_a_cache(check) && check.cursor().text(1) == cache.text;
            body.is_some_and(|body| body.children().any(is_its_read))
        }
        _ => false,
    }
}

fn is_followed_by_a_fresh_return(store: Node, cache: &str) -> bool {
    let next = store.later_siblings().next();
    next.is_some_and(|next| next.kind() == Kind::Return && next.cursor().text(1) != cache)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "func f():\n\t";

    /// Of a guard, and what follows it.
    #[track_caller]
    fn is_shortcut(guard: &str, rest: &str) -> bool {
        FILTER.set_aside(HEADER, &format!("{guard}\n\t{rest}")).iter().any(|body| body.contains("if false"))
    }

    #[test]
    fn sets_aside_a_dirty_flag_that_stays_set() {
        FILTER.check_edits(HEADER, "if _is_dirty: g()", &["if true: g()"]);
        FILTER.check_edits(HEADER, "_dirty = false", &["pass", "_dirty = true"]);
        FILTER.check_edits(HEADER, "_dirty = true\n\tdirty = false\n\t_open = false\n\tif dirty: g()", &[]);
    }

    #[test]
    fn sets_aside_a_cache_that_is_not_used() {
        let with = |condition: &str, hit: &str, store: &str| format!("if {condition}: {hit}\n\t{store}\n\treturn b");
        let (condition, hit, store) = ("cache.has(a)", "return cache[a]", "cache[a] = true");
        let expected = [with("false", hit, store), with(condition, "pass", store), with(condition, hit, "pass")];
        assert_eq!(FILTER.set_aside(HEADER, &with(condition, hit, store)), expected);
        for (condition, hit) in [
            ("rooms.has(a)", "return rooms[a]"),
            ("cache.is_empty()", hit),
            (condition, "return b"),
            (condition, "g()"),
        ] {
            FILTER.check_edits(HEADER, &with(condition, hit, store), &[]);
        }
        for rest in ["memo[a] = b\n\treturn b", "cache[a] = b\n\treturn cache[a]", "cache[a] = b\n\tg()"] {
            assert_eq!(FILTER.set_aside(HEADER, &format!("if {condition}: {hit}\n\t{rest}")).len(), 2, "{rest}");
        }
    }

    #[test]
    fn sets_aside_the_check_for_an_unchanged_value() {
        assert!(is_shortcut("if a == b: return", "a = b\n\t_update_bar()"));
        assert!(is_shortcut("if b == a: return", "a = b"));
        assert!(!is_shortcut("if a == b: return", "a = b\n\tchanged.emit()"));
        assert!(!is_shortcut("if a == b: return", "a = c"));
        assert!(!is_shortcut("if a > b: return", "a = b"));
        assert!(!is_shortcut("if a == b: g", "a = b"));
        assert!(!is_shortcut("if c:\n\t\tif a == b: return", "\ta = b\n\tg()"));
    }

    #[test]
    fn sets_aside_the_check_before_an_empty_loop() {
        assert!(is_shortcut("if a.b.is_empty(): return", "for c in a.b: g(c)"));
        assert!(!is_shortcut("if a.is_empty(): return", "for c in a: g(c)\n\tg()"));
        assert!(!is_shortcut("if a.is_empty(): return", "for a in b: g(c)"));
        assert!(!is_shortcut("if a.is_empty(): return", "while a: g(c)"));
        assert!(!is_shortcut("if a.is_read_only(): return", "for c in a: g(c)"));
    }
}
