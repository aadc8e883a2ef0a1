//! Drops an arm of a `match`, by giving it a guard that never holds.

use crate::operators::{Edit, Facts, Operator};
use crate::returns::matches_anything;
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "match-arm", kinds: &[Kind::MatchBody], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let arms = Vec::from_iter(node.children().filter(|arm| !arm.is_unread()));
    let fallback = arms.iter().rposition(|&arm| matches_anything(arm));
    let does_something = |arm: &Node| {
        arm.child(Kind::Block).is_some_and(|block| block.last_token().text != "pass" || block.tokens().len() > 1)
    };
    let matters = |place: usize| {
        // Without the arm that takes the rest, not all paths would return a value.
        let is_required = fallback == Some(place) && facts.required_returns.contains(arms[place]);
        let taken_instead = fallback.map_or(place, |last| last.max(place));
        !is_required && (does_something(&arms[place]) || does_something(&arms[taken_instead]))
    };
    (0..arms.len()).filter(|&place| matters(place)).filter_map(|place| dropped(arms[place], facts)).collect()
}

fn dropped(arm: Node, facts: &Facts) -> Option<Edit> {
    if let Some(guard) = arm.child(Kind::Guard) {
        let condition = guard.children().next().filter(|condition| condition.first_token().text != "false")?;
        return Some(Edit::new(condition.span(), "false"));
    }
    let patterns = arm.span().start..arm.children().take_while(|part| part.kind() != Kind::Block).last()?.span().end;
    let edit = Edit::new(patterns.clone(), format!("{} when false", &facts.source[patterns]));
    // Only a test that takes this arm can miss it. A constant has no probe of its own.
    let first = arm.child(Kind::Block)?.children().next().filter(|first| first.kind() != Kind::Constant);
    Some(edit.anchored_to(first.unwrap_or(arm)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_each_arm() {
        OPERATOR.check_after(
            "func f():\n\tmatch a:\n\t\t",
            "1, 2: g()\n\t\t_: h()",
            &["1, 2 when false: g()\n\t\t_: h()", "1, 2: g()\n\t\t_ when false: h()"],
        );
        OPERATOR.check("match a:\n\t\tvar b when b: g()", &["match a:\n\t\tvar b when false: g()"]);
        OPERATOR.check("match a:\n\t\t1: g(); pass", &["match a:\n\t\t1 when false: g(); pass"]);
    }

    #[test]
    fn leaves_an_arm_that_does_nothing() {
        OPERATOR.check("match a:\n\t\t1: pass\n\t\t_: pass", &[]);
        OPERATOR.check("match a:\n\t\t1: pass\n\t\t2: g()", &["match a:\n\t\t1: pass\n\t\t2 when false: g()"]);
    }

    #[test]
    fn keeps_the_arm_that_a_typed_function_needs() {
        OPERATOR.check_after(
            "func f() -> int:\n\tmatch a:\n\t\t",
            "1: return b\n\t\t_: return c",
            &["1 when false: return b\n\t\t_: return c"],
        );
    }

    #[test]
    fn drops_an_arm_that_only_keeps_a_value_from_the_last() {
        OPERATOR.check_after(
            "func f():\n\tmatch a:\n\t\t",
            "1: pass\n\t\t_: g()",
            &["1 when false: pass\n\t\t_: g()", "1: pass\n\t\t_ when false: g()"],
        );
    }
}
