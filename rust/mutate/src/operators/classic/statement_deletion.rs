//! Replaces a call, an assignment or a `return` with `pass`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator =
    Operator { name: "statement-deletion", kinds: &[Kind::Return, Kind::ExpressionStatement], edits };

fn edits(node: Node, facts: &Facts) -> Vec<Edit> {
    let is_deletable = match node.kind() {
        Kind::Return => !facts.required_returns.contains(node),
        _ => node.children().next().is_some_and(is_call_or_assignment),
    };
    Vec::from_iter(is_deletable.then(|| Edit::new(node.span(), "pass")))
}

fn is_call_or_assignment(expression: Node) -> bool {
    match expression.kind() {
        Kind::Assignment | Kind::CompoundAssignment | Kind::Call => true,
        Kind::Attribute | Kind::Await => expression.last_token().text == ")",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deletes_calls_assignments_and_returns() {
        for statement in ["f()", "a.b().c()", "await f()", "super()", "a[0] = b", "a %= b", "return", "return a"] {
            OPERATOR.check(statement, &["pass"]);
        }
    }

    #[test]
    fn deletes_exactly_one_whole_statement() {
        OPERATOR.check("f(a, # first\n\t\tb) # why", &["pass # why"]);
        OPERATOR.check("if a: f(); g()", &["if a: pass; g()", "if a: f(); pass"]);
        OPERATOR.check("f(func(): g(), a)", &["pass", "f(func(): pass, a)"]);
        OPERATOR.check("a = func():\n\t\tbreakpoint\n\n\tvar b", &["pass\n\n\tvar b"]);
    }

    #[test]
    fn leaves_declarations_and_other_statements() {
        OPERATOR.check("var a = f()\n\tawait done\n\t'''note'''\n\tpass", &[]);
    }
}
