//! `assert`, and the messages of errors and warnings.

use super::statements::only_doing;
use super::{Filter, Finds};
use crate::syntax::Node;

pub const FILTER: Filter = Filter {
    name: "assertions",
    why: "this code only reports a programming error",
    finds: &[Finds::Code(|node, _| only_doing(node, &complains))],
};

pub fn complains(statement: Node) -> bool {
    let call = statement.as_call().filter(|call| !call.is_method());
    call.is_some_and(|call| matches!(call.name(), "assert" | "push_error" | "push_warning"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_asserts_and_messages_but_not_the_guard_around_them() {
        FILTER.check("func f():\n\t«assert(a > 1, 'b')»\n\t«if a < 0: push_warning('c')»\n\tg(1)");
        FILTER.check("func f():\n\tif a < 0:\n\t\t«push_error('b %d' % (a + 1))»\n\t\treturn");
        FILTER.check("func f():\n\t«if not _warned:\n\t\t_warned = true\n\t\tpush_error(a)»\n\ta.push_error(1)");
    }
}
