//! What no one should have to test. A filter is a name, a reason, and the code or edits that it sets aside.

mod assertions;
mod debug_only;
mod defensive;
mod drawing;
mod equivalent;
mod inspector;
mod logging;
mod selection;
mod shortcuts;
mod statements;
mod tuning;
mod type_error;
mod words;

pub use selection::{Filters, UnknownFilter};

use crate::operators::{Edit, Facts};
use crate::syntax::expressions::outermost;
use crate::syntax::{Kind, Node};
use std::ops::Range;

struct Filter {
    name: &'static str,
    why: &'static str,
    finds: &'static [Finds],
}

enum Finds {
    /// The bytes in which every mutant goes. It is asked about each member, statement and `elif`.
    Code(for<'t> fn(Node<'t>, &Facts<'t>) -> Vec<Range<usize>>),
    /// Given the condition and the block of a lone `if`, the value that the condition may be forced to.
    Check(for<'t> fn(Node<'t>, Node<'t>, &Facts<'t>) -> Option<bool>),
    /// Whether this edit of this node goes.
    Edits(for<'t> fn(Node<'t>, &Edit, &Facts<'t>) -> bool),
}

/// Of two that match, the earlier gives the reason.
const ALL: &[Filter] = &[
    logging::FILTER,
    assertions::FILTER,
    debug_only::FILTER,
    inspector::FILTER,
    drawing::FILTER,
    type_error::FILTER,
    equivalent::FILTER,
    defensive::FILTER,
    shortcuts::FILTER,
    tuning::FILTER,
];

/// Follows a walk through one member, in source order.
#[derive(Default)]
pub struct Sieve {
    /// The code that is set aside and that the walk has not left behind, each with its filter.
    stretches: Vec<(Stretch, usize)>,
}

struct Stretch {
    span: Range<usize>,
    /// The one replacement that goes, if not all do.
    only: Option<&'static str>,
}

impl Sieve {
    pub fn enter<'t>(&mut self, node: Node<'t>, facts: &Facts<'t>) {
        if !(node.is_member() || node.is_statement() || node.kind() == Kind::Elif) {
            return;
        }
        self.stretches.retain(|(stretch, _)| node.span().start < stretch.span.end);
        for (place, filter) in ALL.iter().enumerate() {
            if !self.covers(place, &node.span(), None) {
                let found = filter.finds.iter().flat_map(|finds| finds.stretches(node, facts));
                self.stretches.extend(found.map(|stretch| (stretch, place)));
            }
        }
    }

    /// The filters that would set aside this edit of the node.
    pub fn matching<'t>(&self, node: Node<'t>, edit: &Edit, facts: &Facts<'t>) -> Filters {
        Filters::such_that(|place| {
            self.covers(place, &edit.span, Some(&edit.replacement))
                || ALL[place].finds.iter().any(|finds| matches!(finds, Finds::Edits(goes) if goes(node, edit, facts)))
        })
    }

    fn covers(&self, filter: usize, span: &Range<usize>, replacement: Option<&str>) -> bool {
        let holds = |stretch: &Stretch| stretch.span.start <= span.start && span.end <= stretch.span.end;
        let allows = |stretch: &Stretch| stretch.only.is_none() || stretch.only == replacement;
        self.stretches.iter().any(|(stretch, place)| *place == filter && holds(stretch) && allows(stretch))
    }
}

impl Finds {
    fn stretches<'t>(&self, node: Node<'t>, facts: &Facts<'t>) -> Vec<Stretch> {
        match self {
            Self::Code(find) => find(node, facts).into_iter().map(|span| Stretch { span, only: None }).collect(),
            Self::Check(outcome) => statements::lone_branch(node)
                .and_then(|(condition, block)| Some(forcing(condition, block, outcome(condition, block, facts)?)))
                .unwrap_or_default(),
            Self::Edits(_) => Vec::new(),
        }
    }
}

/// The edits that do no more than force the condition to this value.
fn forcing(condition: Node, block: Node, value: bool) -> Vec<Stretch> {
    let code = condition.tokens();
    let joins = outermost(code).filter(|&at| matches!(code[at].text, "and" | "or" | "&&" | "||"));
    let mut stretches = Vec::from_iter(joins.map(|at| Stretch { span: code[at].span(), only: None }));
    stretches.push(Stretch { span: condition.span(), only: Some(if value { "true" } else { "false" }) });
    stretches.extend((!value).then(|| Stretch { span: block.span(), only: Some("pass") }));
    stretches
}

#[cfg(test)]
impl Filter {
    /// Asserts that of the mutants of all operators, it sets aside those between `«` and `»`, and no others.
    #[track_caller]
    fn check(&self, marked: &str) {
        let mut source = String::new();
        let mut stretches = Vec::new();
        for (index, part) in marked.split(['«', '»']).enumerate() {
            stretches.extend((index % 2 == 1).then(|| source.len()..source.len() + part.len()));
            source += part;
        }
        let mutants = self.sifted(&source);
        let is_in =
            |span: &Range<usize>, stretch: &Range<usize>| stretch.start <= span.start && span.end <= stretch.end;
        assert!(stretches.iter().all(|stretch| mutants.iter().any(|mutant| is_in(&mutant.span, stretch))));
        for mutant in mutants {
            let is_marked = stretches.iter().any(|stretch| is_in(&mutant.span, stretch));
            assert_eq!(mutant.ignored.is_some(), is_marked, "{}", mutant.apply(&source));
        }
    }

    /// Asserts which mutants of a function's body it sets aside.
    #[track_caller]
    fn check_edits(&self, header: &str, body: &str, expected: &[&str]) {
        assert_eq!(self.set_aside(header, body), expected);
    }

    fn set_aside(&self, header: &str, body: &str) -> Vec<String> {
        let source = format!("{header}{body}");
        let aside = self.sifted(&source).into_iter().filter(|mutant| mutant.ignored.is_some());
        aside.map(|mutant| mutant.apply(&source).split_off(header.len())).collect()
    }

    fn sifted(&self, source: &str) -> Vec<crate::Mutant> {
        let mut script = crate::Script::parse("a.gd", source.as_bytes()).unwrap();
        assert_eq!(script.unread_lines(), [0; 0]);
        let (operators, filters) = (crate::Operators::all(), self.name.parse().unwrap());
        (0..script.mutants().len()).for_each(|place| script.present(place, &operators, filters));
        script.mutants().iter().map(|mutant| crate::Mutant::clone(mutant)).collect()
    }
}
