//! Swaps a ternary's arms.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::{is_same, loosest};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "ternary", kinds: &[Kind::Ternary], edits };

/// In tokens. Each link of a long chain would copy the rest of it.
const MAX_LENGTH: usize = 300;

fn edits(node: Node, facts: &Facts) -> Vec<Edit> {
    let [yes, _, no] = Vec::from_iter(node.children())[..] else { return Vec::new() };
    if node.tokens().len() > MAX_LENGTH || is_same(yes.tokens(), no.tokens()) {
        return Vec::new();
    }
    // The grammar misplaces the edges of these.
    let ends_in_cast = loosest(no.tokens()).is_some_and(|at| no.tokens()[at].text == "as");
    if ends_in_cast || no.first_token().text == "func" {
        return Vec::new();
    }
    let [yes_text, middle, no_text] =
        [yes.span(), yes.span().end..no.span().start, no.span()].map(|span| &facts.source[span]);
    let space = |is_there: bool| if is_there { "" } else { " " };
    let [before, after] = [middle.starts_with(char::is_whitespace), middle.ends_with(char::is_whitespace)].map(space);
    let (open, close) = if no.kind() == Kind::Ternary { ("(", ")") } else { ("", "") };
    vec![Edit::new(node.span(), [open, no_text, close, before, middle, after, yes_text].concat())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_the_arms() {
        OPERATOR.check("x = a + 1 if b else -c", &["x = -c if b else a + 1"]);
        OPERATOR.check("x = (a)if b else(c)", &["x = (c) if b else (a)"]);
        OPERATOR.check(
            "x = a if b else c if d else e",
            &["x = (c if d else e) if b else a", "x = a if b else e if d else c"],
        );
        OPERATOR.check("x = await a if b else c", &["x = c if b else await a"]);
    }

    #[test]
    fn leaves_equal_arms_and_casts() {
        OPERATOR.check("x = [a if b else a, a if b else c as int]", &[]);
        OPERATOR.check("x = [a if b else func(): pass]", &[]);
    }

    #[test]
    fn leaves_a_very_long_one() {
        let longest = format!("-a{}", ".a".repeat((MAX_LENGTH - 6) / 2));
        OPERATOR.check(&format!("x = {longest} if b else c"), &[&format!("x = c if b else {longest}")]);
        OPERATOR.check(&format!("x = {longest} if b else -c"), &[]);
    }
}
