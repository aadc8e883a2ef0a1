//! Drawing code, which a test without a window cannot see.

use super::statements::{function_named, only_calling};
use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::expressions::{Call, Code, bracketed, span_of};
use crate::syntax::{Kind, Node, TokenKind};
use std::ops::Range;

pub const FILTER: Filter =
    Filter { name: "drawing", why: "this code only changes how things look", finds: Finds::Code(stretches) };

const FUNCTIONS: &[&str] = &["_draw", "_forward_canvas_draw_over_viewport", "_forward_3d_draw_over_viewport"];
/// What follows `draw_` in the engine's own methods. A card game's `draw_hand` is no drawing.
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "arc", "char", "circle", "colored_polygon", "dashed_line", "ellipse", "line", "mesh", "multiline", "multimesh",
    "polygon", "polyline", "primitive", "rect", "set_transform", "string", "style_box", "texture",
];

fn stretches(node: Node, _: &Facts) -> Vec<Range<usize>> {
    match function_named(node, FUNCTIONS) {
        Some(function) => vec![function],
        None => only_calling(node, draws).into_iter().chain(colours(node)).collect(),
    }
}

/// The arguments of each colour that a simple statement spells out in numbers.
fn colours(node: Node) -> impl Iterator<Item = Range<usize>> {
    let code = if node.child(Kind::Block).is_some() || node.kind() == Kind::Match { &[] } else { node.tokens() };
    let is_literal =
        |inside: &Code| !inside.is_empty() && inside.iter().all(|it| it.kind == TokenKind::Number || it.text == ",");
    let constructors = (0..code.len()).filter(|&at| matches!(code[at].text, "Color" | "Color8"));
    constructors.filter_map(move |at| bracketed(code, at + 1).filter(is_literal)).map(span_of)
}

fn draws(call: Call) -> bool {
    let name = call.name();
    let is_shape = |rest: &str| {
        SHAPES.iter().filter_map(|shape| rest.strip_prefix(shape)).any(|end| end.is_empty() || end.starts_with('_'))
    };
    name.strip_prefix("draw_").is_some_and(is_shape)
        || matches!(name, "queue_redraw" | "update_overlays")
        || name.starts_with("add_theme_")
        || call.name.text(-2) == "RenderingServer" && name.starts_with("canvas_item_add_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_what_only_draws() {
        FILTER.check("«func _draw():\n\tg(1)»\nfunc f():\n\tg(1)\n\t«queue_redraw()»");
        FILTER.check("«func grid(step = 8):\n\tvar a = step * 2\n\tfor b in a: draw_texture_rect(c, b + 1)»");
    }

    #[test]
    fn sets_aside_the_numbers_of_a_colour() {
        FILTER.check("const A = [Color(«1, 0.5, 0»), 1]\nvar b = Color(c * 2, 0, 0)");
    }

    #[test]
    fn leaves_the_drawing_of_cards() {
        FILTER.check("func f():\n\tdeck.draw(1)\n\tdraw_card(1)\n\tdraw_character(1)");
    }
}
