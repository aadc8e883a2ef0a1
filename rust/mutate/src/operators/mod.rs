//! What to mutate. An operator is a name and a function from a node to its edits.

mod calls;
mod classic;
mod godot;
mod logic;
mod selection;
mod values;

pub use selection::{Operators, UnknownOperator};
pub use values::is_key;

use crate::returns::RequiredReturns;
use crate::syntax::expressions::Call;
use crate::syntax::{Kind, Node, Tree};
use crate::types::Declarations;
use std::ops::Range;
use std::sync::LazyLock;

pub struct Operator {
    pub name: &'static str,
    /// The nodes that it is offered.
    pub kinds: &'static [Kind],
    pub edits: for<'t> fn(Node<'t>, &Facts<'t>) -> Vec<Edit>,
}

const FAMILIES: [(&str, &[Operator]); 5] = [
    ("classic", classic::ALL),
    ("logic", logic::ALL),
    ("values", values::ALL),
    ("calls", calls::ALL),
    ("godot", godot::ALL),
];
/// `docs/operators.md` gives the reason for each.
const NOT_BY_DEFAULT: &[&str] = &["comparison-reversal", "string"];

/// Of two that make the same edit, the earlier gives the mutant its id, and the later its name.
pub static ALL: LazyLock<Vec<&Operator>> =
    LazyLock::new(|| FAMILIES.iter().flat_map(|(_, members)| *members).chain([&SUGGESTED]).collect());

/// Its mutants come from a file, and not from the tree.
const SUGGESTED: Operator = Operator { name: crate::SUGGESTED, kinds: &[], edits: |_, _| Vec::new() };

/// The places in [`ALL`] of the operators for this kind of node.
pub fn for_kind(kind: Kind) -> &'static [usize] {
    static BY_KIND: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
        let mut table = vec![Vec::new(); Kind::Other as usize + 1];
        for (place, operator) in ALL.iter().enumerate() {
            operator.kinds.iter().for_each(|&kind| table[kind as usize].push(place));
        }
        table
    });
    &BY_KIND[kind as usize]
}

/// What operators and filters know of the whole script.
pub struct Facts<'t> {
    pub source: &'t str,
    pub declarations: Declarations<'t>,
    required_returns: RequiredReturns,
    mentions: values::Mentions<'t>,
}

impl<'t> Facts<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        Self {
            source: tree.source(),
            declarations: Declarations::new(tree),
            required_returns: RequiredReturns::new(tree),
            mentions: values::Mentions::new(tree),
        }
    }

    /// The call that a name begins, unless it is of a function that the script declares.
    pub fn engine_call(&self, name: Node<'t>) -> Option<Call<'t>> {
        let is_own = || self.declarations.of(name.first_token()).is_some_and(|it| it.kind() == Kind::Function);
        Call::at(name.cursor()).filter(|call| call.is_method() || !is_own())
    }
}

pub struct Edit {
    pub span: Range<usize>,
    pub replacement: String,
    /// The byte whose trigger comes before any effect of the edit.
    pub anchor: usize,
}

impl Edit {
    fn new(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { anchor: span.start, span, replacement: replacement.into() }
    }

    fn anchored_to(self, node: Node) -> Self {
        Self { anchor: node.span().start, ..self }
    }

    /// Drops a node's first token, and a single space after it.
    fn drop_prefix(node: Node) -> Self {
        let (prefix, operand) = (node.first_token().span(), &node.tokens()[1]);
        let is_one_space_apart = operand.span().start == prefix.end + 1 && !operand.starts_line;
        Self::new(prefix.start..prefix.end + usize::from(is_one_space_apart), "")
    }
}

/// Words, each of which is changed to the other.
type Pairs = &'static [(&'static str, &'static str)];

fn partner(word: &str, pairs: Pairs) -> Option<&'static str> {
    pairs.iter().find_map(|&(a, b)| (word == a).then_some(b).or((word == b).then_some(a)))
}

/// One edit for each row of the table that matches the node's infix operator.
fn swap_operator(node: Node, table: &[(&str, &str)]) -> Vec<Edit> {
    let Some(operator) = node.infix().map(|infix| infix.token()) else { return Vec::new() };
    let rows = table.iter().filter(|(from, _)| *from == operator.text);
    rows.map(|&(_, to)| Edit::new(operator.span(), to)).collect()
}

/// Calls the partner of a function or method of the engine, if the call `fits`.
fn swap_call<'t>(name: Node<'t>, facts: &Facts<'t>, pairs: Pairs, fits: fn(Call) -> bool) -> Vec<Edit> {
    let other = partner(name.first_token().text, pairs).filter(|_| facts.engine_call(name).is_some_and(fits));
    Vec::from_iter(other.map(|other| Edit::new(name.span(), other)))
}

/// Replaces a statement with `pass`, if it is a call that `fits`.
fn drop_call(statement: Node, fits: fn(Call) -> bool) -> Vec<Edit> {
    Vec::from_iter(statement.as_call().filter(|&call| fits(call)).map(|_| Edit::new(statement.span(), "pass")))
}

/// Asserts what an operator makes of a function's body. Members may follow the body.
#[cfg(test)]
impl Operator {
    #[track_caller]
    fn check(&self, body: &str, expected: &[&str]) {
        self.check_after("func f():\n\t", body, expected);
    }

    #[track_caller]
    fn check_after(&self, header: &str, body: &str, expected: &[&str]) {
        let script = crate::Script::parse("a.gd", format!("{header}{body}").as_bytes()).unwrap();
        assert_eq!(script.unread_lines(), [0; 0]);
        let alone = self.name.parse().unwrap();
        let own = script.mutants().iter().enumerate().filter(|(place, _)| script.is_made_by(*place, &alone));
        let bodies: Vec<_> = own.map(|(_, mutant)| mutant.apply(script.source()).split_off(header.len())).collect();
        assert_eq!(bodies, expected);
    }
}
