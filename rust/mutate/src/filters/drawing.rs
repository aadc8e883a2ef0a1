//! Drawing code, which a test without a window cannot see.

use super::statements::{calls, function_named, only_doing};
use super::{Filter, Finds};
use crate::operators::Facts;
use crate::syntax::expressions::{Call, Code, bracketed, span_of};
use crate::syntax::{Kind, Node, Token, TokenKind};
use std::ops::Range;

pub const FILTER: Filter =
    Filter { name: "drawing", why: "this code only changes how things look", finds: &[Finds::Code(stretches)] };

const FUNCTIONS: &[&str] = &["_draw", "_forward_canvas_draw_over_viewport", "_forward_3d_draw_over_viewport"];
/// What follows `draw_` in the engine's own methods. A card game's `draw_hand` is no drawing.
#[rustfmt::skip]
const SHAPES: &[&str] = &[
    "arc", "char", "circle", "colored_polygon", "dashed_line", "ellipse", "line", "mesh", "multiline", "multimesh",
    "polygon", "polyline", "primitive", "rect", "set_transform", "string", "style_box", "texture",
];

#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "modulate", "self_modulate", "z_index", "z_as_relative", "y_sort_enabled", "show_behind_parent", "texture_filter",
    "texture_repeat", "material_override", "default_color", "light_energy", "custom_minimum_size", "pivot_offset",
    "clip_contents", "expand_mode", "stretch_mode", "autowrap_mode", "horizontal_alignment", "vertical_alignment",
    "size_flags_horizontal", "size_flags_vertical", "anchor_left", "anchor_top", "anchor_right", "anchor_bottom",
    "offset_left", "offset_top", "offset_right", "offset_bottom",
];
#[rustfmt::skip]
const CLASSES: &[&str] = &[
    "CPUParticles2D", "CPUParticles3D", "GPUParticles2D", "GPUParticles3D", "ParticleProcessMaterial", "ShaderMaterial",
    "CanvasItemMaterial", "StandardMaterial3D", "Gradient", "GradientTexture1D", "GradientTexture2D", "CurveTexture",
    "StyleBoxFlat", "StyleBoxTexture", "LabelSettings", "Theme", "Environment",
];

fn stretches<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Range<usize>> {
    match function_named(node, FUNCTIONS) {
        Some(function) => vec![function],
        None => {
            only_doing(node, &|statement| changes_looks(statement, facts)).into_iter().chain(colours(node)).collect()
        }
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

fn changes_looks<'t>(statement: Node<'t>, facts: &Facts<'t>) -> bool {
    let code = statement.tokens();
    let is_decoration = || facts.declarations.type_of(&code[..1]).is_some_and(|owner| CLASSES.contains(&owner.name));
    let assignment = statement.child(Kind::Assignment).or(statement.child(Kind::CompoundAssignment));
    let target = assignment.and_then(|assignment| assignment.children().next());
    // A script's own variable may have such a name, and mean more by it.
    let is_property = |name: &Token| PROPERTIES.contains(&name.text) && facts.declarations.of(name).is_none();
    statement.as_call().is_some_and(draws)
        || target.is_some_and(|target| target.tokens().iter().any(is_property))
        || statement.cursor().text(1) == "." && is_decoration()
        || statement.as_call().is_some() && statement.first_token().text != "await" && calls(code).any(fades)
}

fn fades(call: Call) -> bool {
    let is_property = |path: &Token| path.text.split(['"', '\'', ':']).any(|part| PROPERTIES.contains(&part));
    call.name() == "tween_property" && matches!(call.arguments().nth(1), Some([path]) if is_property(path))
}

fn draws(call: Call) -> bool {
    let name = call.name();
    let is_shape = |rest: &str| {
        SHAPES.iter().filter_map(|shape| rest.strip_prefix(shape)).any(|end| end.is_empty() || end.starts_with('_'))
    };
    name.strip_prefix("draw_").is_some_and(is_shape)
        || matches!(name, "queue_redraw" | "update_overlays" | "set_shader_parameter" | "set_anchors_preset")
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
        FILTER.check("func f():\n\t«draw_line(1)»\n\t«add_theme_color_override(1)»\n\tg(1)");
        FILTER.check("func f():\n\t«RenderingServer.canvas_item_add_rect(1)»\n\tRenderingServer.free_rid(1)");
    }

    #[test]
    fn sets_aside_the_numbers_of_a_colour() {
        FILTER.check("const A = [Color(«1, 0.5, 0»), 1]\nvar b = Color(c * 2, 0, 0)");
        FILTER.check("func f():\n\tif a == Color(1, 0, 0): g(Color())\n\tmatch Color(1, 0, 0):\n\t\ta: g()");
    }

    #[test]
    fn sets_aside_properties_that_only_change_looks() {
        FILTER.check(
            "func f():\n\t«if a < 1: bar.modulate.a -= 1»\n\t«z_index = 1»\n\tx = z_index + 1\n\tvisible = true",
        );
        FILTER.check("var z_index\nfunc f(): z_index = 1");
    }

    #[test]
    fn sets_aside_what_is_done_to_a_decoration() {
        FILTER.check("func f(a: Gradient, b: Timer):\n\t«a.add_point(1)»\n\t«a.b = 1»\n\ta = g(1)\n\tb.start(1)");
    }

    #[test]
    fn sets_aside_a_fade_but_not_a_move_or_a_wait() {
        FILTER.check("func f():\n\t«t.tween_property(a, 'modulate:a', 1, 2).set_ease(b)»\n\tg(a, 'modulate')");
        FILTER.check("func f():\n\tt.tween_property(a, 'position', 1, 2)\n\tx = t.tween_property(a, 'modulate', 1, 2)");
        FILTER.check("func f():\n\tawait t.tween_property(a, 'modulate', 1, 2).done()");
    }

    #[test]
    fn leaves_the_drawing_of_cards() {
        FILTER.check("func f():\n\tdeck.draw(1)\n\tdraw_card(1)\n\tdraw_character(1)");
    }
}
