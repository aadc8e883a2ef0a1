//! Uses the next member of an enum instead, or for the last, the one before.

use super::{is_in_pattern, is_key};
use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "enum-member", kinds: &[Kind::Atom], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let name = node.first_token().text;
    let members = members_around(node, facts).unwrap_or_default();
    let place = members.iter().position(|member| *member == name).filter(|_| !is_key(node) && !is_in_pattern(node));
    let neighbour = place.and_then(|place| members.get(place + 1).or(members[..place].last()));
    Vec::from_iter(neighbour.map(|&neighbour| Edit::new(node.span(), neighbour)))
}

fn members_around<'t>(node: Node<'t>, facts: &Facts<'t>) -> Option<Vec<&'t str>> {
    let cursor = node.cursor();
    let declaration = if cursor.text(-1) != "." {
        facts
            .declarations
            .of(cursor.token())
            .filter(|declared| declared.kind() == Kind::Enumerator)?
            .ancestor(|holder| holder.kind() == Kind::Enum)?
    } else if cursor.text(-3) == "." {
        return Some(facts.mentions.members_of([cursor.text(-4), cursor.text(-2)]));
    } else {
        facts.declarations.of(cursor.step(-2)?.token()).filter(|declared| declared.kind() == Kind::Enum)?
    };
    let is_a_use = !declaration.span().contains(&node.span().start);
    is_a_use.then(|| declaration.enumerators().map(|member| member.first_token().text).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_a_neighbour() {
        OPERATOR.check_after("enum E { C, A, B }\nvar a = ", "[E.C, E.B]", &["[E.A, E.B]", "[E.C, E.A]"]);
        OPERATOR.check_after("enum { A, B = A + 2 }\nvar a = ", "A", &["B"]);
        OPERATOR.check("g(Item.Kind.B, Item.Kind.A)", &["g(Item.Kind.A, Item.Kind.A)", "g(Item.Kind.B, Item.Kind.B)"]);
    }

    #[test]
    fn leaves_keys_patterns_and_other_constants() {
        OPERATOR.check_after(
            "enum E { A, B }\nenum F { A }\nfunc f():\n\t",
            "match {E.A: F.A}:\n\t\tE.B: g(E.keys(), Item.A, Item.B)",
            &[],
        );
        for pair in [
            "item.Kind.A, item.Kind.B",
            "Item.kind.A, Item.kind.B",
            "Item.KIND.A, Item.KIND.B",
            "Item.Kind.a, Item.Kind.b",
            "Item.Kind.Ab, Item.Kind.Cd",
            "Item.Kind.A, Item.Kind + B",
        ] {
            OPERATOR.check(&format!("g({pair})"), &[]);
        }
    }
}
