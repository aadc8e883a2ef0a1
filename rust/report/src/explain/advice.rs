//! What each operator has to say about one of its mutants.

use super::case::Case;
use super::{calls, godot, logic, values};
use crate::change_in_words;

#[derive(Default)]
pub struct Advice {
    /// A sentence that holds whether or not the tests' values made the change matter.
    pub gap: String,
    /// What could ship, as the subject of a sentence.
    pub fault: String,
    /// What would go wrong, where the operator knows better than the statement does.
    pub consequence: Option<String>,
    /// What must hold for the change to matter.
    pub needs: Vec<String>,
    /// What most tests would meet anyway.
    pub hints: Vec<String>,
    /// What follows "check".
    pub check: Option<String>,
    /// The value of the unchanged condition once the needs hold.
    pub truth: Option<bool>,
    /// How many of the expressions around the change are part of that condition.
    pub reach: usize,
    /// The value at a boundary that the tests lack if the change never mattered, to follow "never".
    pub lacking: Option<String>,
    /// Why no test may be able to notice it, as a clause.
    pub doubt: Option<String>,
}

type Adviser = fn(&Case) -> Option<Advice>;

/// Each operator, with the points that ranking gives to its mutants.
pub const OPERATORS: &[(&str, Adviser, i32)] = &[
    ("comparison", logic::comparison, 14),
    ("boolean", logic::boolean, 14),
    ("arithmetic", values::arithmetic, 14),
    ("modulo", values::modulo, 14),
    ("compound-assign", values::compound_assign, 14),
    ("constant", values::constant, 8),
    ("numeric", values::numeric, 4),
    ("logical-not", logic::negation, 14),
    ("statement-deletion", values::deletion, 10),
    ("condition", logic::forced, 12),
    ("comparison-reversal", logic::reversal, 14),
    ("membership", logic::membership, 12),
    ("type-test", logic::type_test, 8),
    ("ternary", logic::ternary, 12),
    ("loop-control", logic::loop_control, 10),
    ("match-arm", logic::match_arm, 12),
    ("bitwise", values::bitwise, 12),
    ("power", values::power, 12),
    ("unary-minus", values::unary_minus, 12),
    ("return-value", values::return_value, 12),
    ("string", values::emptied, 0),
    ("collection", values::emptied, 4),
    ("enum-member", values::enum_member, 10),
    ("min-max", calls::min_max, 14),
    ("rounding", calls::rounding, 10),
    ("clamp-abs", calls::clamp_abs, 12),
    ("any-all", calls::any_all, 12),
    ("front-back", calls::front_back, 12),
    ("prefix-suffix", calls::prefix_suffix, 10),
    ("duplicate", calls::duplicate, 6),
    ("signal-emit", godot::signal_emit, 14),
    ("signal-connect", godot::signal_connect, 12),
    ("await", godot::awaiting, 10),
    ("super", godot::super_call, 10),
    ("queue-free", godot::queue_free, 10),
    ("deferred", godot::deferred, 4),
    ("delta", godot::delta, 14),
    ("normalized", godot::normalized, 12),
    ("axis", godot::axis, 12),
    ("direction", godot::direction, 12),
    ("position", godot::position, 10),
    ("instance-valid", godot::instance_valid, 8),
    ("setter", godot::setter, 12),
    ("suggested", suggested, 16),
];

impl Advice {
    pub fn new(gap: impl Into<String>, fault: impl Into<String>) -> Self {
        Self { gap: gap.into(), fault: fault.into(), ..Self::default() }
    }

    /// With the gap that suits any changed expression.
    pub fn telling_apart(case: &Case, fault: impl Into<String>) -> Self {
        let [old, new] = case.both_forms();
        Self::new(format!("No test tells {old} from {new}."), fault)
    }

    /// The operator's own, or else what holds for any change.
    pub fn on(case: &Case) -> Self {
        let row = OPERATORS.iter().find(|(name, ..)| *name == case.entry.mutant.operator);
        row.and_then(|(_, adviser, _)| adviser(case)).unwrap_or_else(|| general(case))
    }

    pub fn need(mut self, need: impl Into<String>) -> Self {
        self.needs.push(need.into());
        self
    }

    pub fn hint(mut self, hint: impl IntoIterator<Item = String>) -> Self {
        self.hints.extend(hint);
        self
    }

    pub fn check(self, check: impl Into<String>) -> Self {
        Self { check: Some(check.into()), ..self }
    }

    pub fn consequence(self, consequence: impl Into<String>) -> Self {
        Self { consequence: Some(consequence.into()), ..self }
    }

    pub fn reach(self, reach: usize) -> Self {
        Self { reach, ..self }
    }

    pub fn truth(self, truth: bool) -> Self {
        Self { truth: Some(truth), ..self }
    }
}

fn general(case: &Case) -> Advice {
    let change = change_in_words(&case.entry.mutant, case.source);
    let fault = format!("A slip on line {}", case.entry.mutant.location.start.line);
    Advice::new(format!("The tests of {} still pass when {change}.", case.subject()), fault)
}

/// A free edit: only the diff says where it matters.
fn suggested(case: &Case) -> Option<Advice> {
    let need = match case.replacement {
        "" | "pass" => format!("{} has an effect", super::phrases::code(case.original)),
        _ => format!("{} disagree", case.both_forms().join(" and ")),
    };
    Some(Advice { fault: format!("This edit of {}", case.subject()), ..general(case) }.need(need))
}
