//! What only tells the editor how to show a node. Annotations, such as `@export_range`, have no mutants at all.

use super::statements::{function_named, only_doing};
use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::Node;
use std::ops::Range;

pub const FILTER: Filter =
    Filter { name: "inspector", why: "this code only gives hints to the editor", finds: &[Finds::Code(stretches)] };

const FUNCTIONS: &[&str] = &[
    "_get_configuration_warnings",
    "_get_property_list",
    "_validate_property",
    "_property_can_revert",
    "_property_get_revert",
];
const CALLS: &[&str] = &["update_configuration_warnings", "notify_property_list_changed", "update_gizmos"];

fn stretches(node: Node, _: &Facts) -> Vec<Range<usize>> {
    match function_named(node, FUNCTIONS) {
        Some(function) => vec![function],
        None => only_doing(node, &|statement| statement.as_call().is_some_and(|call| CALLS.contains(&call.name()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_hints_and_the_calls_that_refresh_them() {
        FILTER.check("«func _validate_property(a):\n\tif a.name == 'b': a.usage = 0»\nfunc f(): g(1)");
        FILTER.check("var a = 1:\n\tset(b):\n\t\ta = b\n\t\t«update_configuration_warnings()»");
    }
}
