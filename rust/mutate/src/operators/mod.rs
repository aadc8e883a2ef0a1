//! What to mutate. An operator is a name and a function from a node to its edits.

mod arithmetic;
mod boolean;
mod comparison;
mod compound_assign;
mod constant;
mod logical_not;
mod modulo;
mod numeric;
mod statement_deletion;

use crate::syntax::{Kind, Node};
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

pub struct Operator {
    pub name: &'static str,
    pub edits: fn(Node) -> Vec<Edit>,
}

pub struct Edit {
    pub span: Range<usize>,
    pub replacement: String,
}

const CLASSIC: &[Operator] = &[
    comparison::OPERATOR,
    boolean::OPERATOR,
    arithmetic::OPERATOR,
    modulo::OPERATOR,
    compound_assign::OPERATOR,
    constant::OPERATOR,
    numeric::OPERATOR,
    logical_not::OPERATOR,
    statement_deletion::OPERATOR,
];
const DEFAULT: &[Operator] = CLASSIC;
pub const ALL: &[Operator] = CLASSIC;
const GROUPS: &[(&str, &[Operator])] = &[("classic", CLASSIC), ("default", DEFAULT), ("all", ALL)];

/// One edit for each row of the table that matches the node's infix operator.
fn swap_operator(node: Node, kind: Kind, table: &[(&str, &str)]) -> Vec<Edit> {
    if node.kind() != kind {
        return Vec::new();
    }
    let Some(operator) = node.children().next().and_then(Node::next_token) else { return Vec::new() };
    let rows = table.iter().filter(|(from, _)| *from == operator.text);
    rows.map(|&(_, to)| Edit { span: operator.span(), replacement: to.into() }).collect()
}

/// A choice of operators. Parsed from a comma-separated list of names and groups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Operators {
    names: BTreeSet<&'static str>,
}

/// `name` is empty when the list is.
#[derive(Debug, thiserror::Error)]
#[error("{}; choose from {}", complaint(name), known.join(", "))]
pub struct UnknownOperator {
    pub name: String,
    pub known: Vec<&'static str>,
}

fn complaint(name: &str) -> String {
    if name.is_empty() { "no operator is named".into() } else { format!("unknown operator `{name}`") }
}

impl UnknownOperator {
    fn new(name: &str) -> Self {
        Self { name: name.into(), known: GROUPS.iter().map(|(group, _)| *group).chain(names(ALL)).collect() }
    }
}

fn names(operators: &[Operator]) -> impl Iterator<Item = &'static str> {
    operators.iter().map(|operator| operator.name)
}

impl Operators {
    pub fn contains(&self, operator: &str) -> bool {
        self.names.contains(operator)
    }
}

impl Default for Operators {
    fn default() -> Self {
        Self { names: names(DEFAULT).collect() }
    }
}

impl std::str::FromStr for Operators {
    type Err = UnknownOperator;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let mut chosen = BTreeSet::new();
        for word in list.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            if let Some((_, members)) = GROUPS.iter().find(|(group, _)| *group == word) {
                chosen.extend(names(members));
            } else {
                chosen.insert(names(ALL).find(|name| *name == word).ok_or_else(|| UnknownOperator::new(word))?);
            }
        }
        if chosen.is_empty() { Err(UnknownOperator::new("")) } else { Ok(Self { names: chosen }) }
    }
}

/// The list that parses back to this choice.
impl fmt::Display for Operators {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.names.iter().copied()).join(","))
    }
}

#[cfg(test)]
impl Operator {
    /// Asserts what this operator makes of a function's body.
    #[track_caller]
    fn check(&self, body: &str, expected: &[&str]) {
        const HEADER: &str = "func f():\n\t";
        let script = crate::Script::parse("a.gd", format!("{HEADER}{body}").as_bytes()).unwrap();
        assert_eq!(script.unread_lines(), [0; 0]);
        let own = script.mutants().iter().filter(|mutant| mutant.operator == self.name);
        let bodies: Vec<_> = own.map(|mutant| mutant.apply(script.source()).split_off(HEADER.len())).collect();
        assert_eq!(bodies, expected);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_names_and_groups() {
        let chosen: Operators = "numeric, logical-not,".parse().unwrap();
        assert!(chosen.contains("logical-not") && !chosen.contains("boolean"));
        assert_eq!(chosen.to_string(), "logical-not,numeric");
        for list in ["classic", "default", "all", "modulo,classic"] {
            assert_eq!(list.parse::<Operators>().unwrap(), Operators::default());
        }
    }

    #[test]
    fn rejects_unknown_names_and_empty_lists() {
        let message = |list: &str| list.parse::<Operators>().unwrap_err().to_string();
        assert!(message("numeric,nope").starts_with("unknown operator `nope`; choose from classic, default, all, "));
        assert!(message(" , ").starts_with("no operator is named; choose from "));
    }
}
