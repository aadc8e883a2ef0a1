//! Empties a string, unless it is the name of something.

use super::{is_in_pattern, is_key};
use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node, TokenKind};

pub const OPERATOR: Operator = Operator { name: "string", kinds: &[Kind::Atom], edits };

/// These look up what their first argument names, so an empty one is only an error.
#[rustfmt::skip]
const TAKE_A_NAME: &[&str] = &[
    "preload", "load", "get_node", "get_node_or_null", "has_node", "NodePath", "call", "callv", "call_deferred", "connect",
    "disconnect", "is_connected", "emit_signal", "set_deferred", "Color",
];

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let (token, cursor) = (node.first_token(), node.cursor());
    if token.kind != TokenKind::String || token.text.starts_with('^') || token.is_empty_string() {
        return Vec::new();
    }
    let is_name = cursor.text(-1) == "(" && TAKE_A_NAME.contains(&cursor.text(-2));
    let is_idle = node.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Index | Kind::ExpressionStatement));
    if is_name || is_idle || is_key(node) || is_in_pattern(node) || node.is_followed_by(&["%", "["]) {
        return Vec::new();
    }
    let (prefix, quote) = (
        if token.text.starts_with('&') { "&" } else { "" },
        &token.text[token.text.floor_char_boundary(token.text.len() - 1)..],
    );
    vec![Edit::new(node.span(), [prefix, quote, quote].concat())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empties_each_spelling() {
        OPERATOR.check("g(\"a\", &'b')", &["g(\"\", &'b')", "g(\"a\", &'')"]);
        OPERATOR.check("x = r'a'", &["x = ''"]);
    }

    #[test]
    fn leaves_names_keys_patterns_and_templates() {
        OPERATOR.check("x = [preload('a'), ^'b', $'c', d['e'], {'f': 1}, '%d' % g, '']", &[]);
        OPERATOR.check("match a:\n\t\t'b', ['c']: pass", &[]);
        OPERATOR.check("'''A note.'''", &[]);
    }
}
