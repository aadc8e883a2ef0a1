//! Finds the `return`s without which Godot rejects a function: "Not all code paths return a value".

use crate::syntax::{Kind, Node, Tree};

pub struct RequiredReturns {
    /// For each node, whether its function's only way of returning on all paths goes through it.
    required: Vec<bool>,
}

impl RequiredReturns {
    pub fn new(tree: &Tree) -> Self {
        let mut returns = vec![false; tree.nodes().len()];
        for node in tree.nodes().rev() {
            returns[node.index] = always_returns(node, &returns);
        }
        let mut required = vec![false; returns.len()];
        for node in tree.nodes() {
            if required[node.index] || node.is_callable() && must_return_value(node) {
                let returning: Vec<_> = node.children().filter(|child| returns[child.index]).collect();
                // A block needs any one of its statements; a branching statement needs every branch.
                if node.kind() != Kind::Block || returning.len() == 1 {
                    returning.iter().for_each(|child| required[child.index] = true);
                }
            }
        }
        Self { required }
    }

    /// Whether the function must return by way of this statement or match arm.
    pub fn contains(&self, node: Node) -> bool {
        self.required[node.index]
    }
}

/// Godot's rule, in which loops never count. `returns` holds the answers for the node's children.
fn always_returns(node: Node, returns: &[bool]) -> bool {
    let child_returns = |child: Node| returns[child.index];
    match node.kind() {
        Kind::Return => true,
        Kind::Block | Kind::Elif | Kind::Else | Kind::Match | Kind::MatchArm => node.children().any(child_returns),
        Kind::If => node.child(Kind::Else).is_some() && node.children().skip(1).all(child_returns),
        Kind::MatchBody => node.children().any(matches_anything) && node.children().all(child_returns),
        _ => false,
    }
}

pub fn matches_anything(arm: Node) -> bool {
    arm.child(Kind::Guard).is_none()
        && arm.children().any(|pattern| pattern.kind() == Kind::Binding || pattern.first_token().text == "_")
}

fn must_return_value(callable: Node) -> bool {
    let variable = || callable.parent()?.parent();
    let declaration = if callable.kind() == Kind::Getter { variable() } else { Some(callable) };
    declaration.and_then(|node| node.child(Kind::Type)).is_some_and(|declared| declared.first_token().text != "void")
}

#[cfg(test)]
mod tests {
    use crate::Script;

    fn deleted(source: &str) -> Vec<&str> {
        let script = Script::parse("a.gd", source.as_bytes()).unwrap();
        let deletions = script.mutants().iter().filter(|mutant| mutant.replacement == "pass");
        deletions.map(|mutant| &source[mutant.span.clone()]).collect()
    }

    #[test]
    fn a_typed_function_keeps_the_returns_that_it_needs() {
        assert_eq!(deleted("func f() -> int:\n\tif a: return a\n\treturn b"), ["return a"]);
        assert_eq!(deleted("func f() -> int:\n\tif a: return a\n\telif b: return b\n\telse: return c"), [""; 0]);
        assert_eq!(deleted("func f() -> int:\n\tmatch a:\n\t\tA: return a\n\t\t_: return b"), [""; 0]);
        assert_eq!(deleted("func f() -> int:\n\tmatch a:\n\t\tA: return a\n\treturn b"), ["return a"]);
        assert_eq!(deleted("var a: int:\n\tget: return b\nvar c = func() -> int: return d"), [""; 0]);
        assert_eq!(deleted("func f() -> int:\n\tmatch a:\n\t\tvar b: return b"), [""; 0]);
    }

    #[test]
    fn other_returns_can_go() {
        assert_eq!(deleted("func f(a: int): return a\nfunc g() -> void: return"), ["return a", "return"]);
        assert_eq!(deleted("func f() -> int:\n\tif a: return a\n\telse: return b\n\treturn c").len(), 3);
        assert_eq!(deleted("func f() -> Callable:\n\treturn func(): return a"), ["return a"]);
    }
}
