//! `assert`, and the messages of errors and warnings.

use super::statements::only_calling;
use super::{Filter, Finds};

pub const FILTER: Filter = Filter {
    name: "assertions",
    why: "this code only reports a programming error",
    finds: Finds::Code(|node, _| {
        only_calling(node, |call| !call.is_method() && matches!(call.name(), "assert" | "push_error" | "push_warning"))
    }),
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_asserts_and_messages_but_not_the_guard_around_them() {
        FILTER.check("func f():\n\t«assert(a > 1, 'b')»\n\t«if a < 0: push_warning('c')»\n\tg(1)");
        FILTER.check("func f():\n\tif a < 0:\n\t\t«push_error('b %d' % (a + 1))»\n\t\treturn");
    }
}
