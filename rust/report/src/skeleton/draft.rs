//! A first draft of a test's code: make the object, call the function, check the effect.

use super::framework::Framework;
use crate::explain::{Opening, Plan};
use mutiny_mutate::outline::{Effect, Member, MemberKind, Outline, Parameter, root};

const OBJECT: &str = "subject";
const NAMES_IN_USE: [&str; 5] = [OBJECT, "result", "expected", "emissions", "name"];

pub fn lines(path: &str, plan: &Plan, framework: &Framework) -> Vec<String> {
    let (case, opening) = (&plan.case, plan.case.opening());
    let Some(member) = case.member() else { return Vec::new() };
    let outline = case.outline;
    let script = outline
        .class_name
        .clone()
        .unwrap_or_else(|| format!("preload({})", serde_json::json!(format!("res://{path}"))));
    let class = member.class().map_or(script.clone(), |inner| format!("{script}.{inner}"));
    let needs_object = !(member.is_static || opening == Opening::Read && case.is_declaration());
    let owner = if needs_object { OBJECT } else { &class };
    let mut lines = Vec::new();
    let is_in_tree = needs_object && (opening == Opening::AddToTree || is_node(outline, member));
    if needs_object {
        let constructor = outline.member(&member.class().map_or("_init".into(), |inner| format!("{inner}._init")));
        let values = required(constructor).map(|parameter| empty_value(parameter.declared_type.as_deref()));
        let new = format!("{class}.new({})", Vec::from_iter(values).join(", "));
        let is_counted = member.class().is_none()
            && outline.base.as_deref().is_none_or(|base| matches!(base, "RefCounted" | "Resource"));
        let made = framework.freeing.filter(|_| !is_counted).map_or(new.clone(), |freeing| freeing.replace("{}", &new));
        let declared_type = if outline.class_name.is_some() { &class } else { "Variant" };
        lines.push(format!("var {OBJECT}: {declared_type} = {made}"));
    }
    // Where `_ready` is what runs, the test must listen first.
    lines.extend((is_in_tree && opening != Opening::AddToTree).then(|| format!("add_child({OBJECT})")));
    let parameters = Vec::from_iter(required(Some(member)).filter(|_| opening == Opening::Call));
    for parameter in &parameters {
        let declared_type = parameter.declared_type.as_deref();
        let (name, spelled) = (local_name(&parameter.name), qualified(declared_type, outline, &script));
        lines.push(format!("var {name}: {spelled} = {}", empty_value_in(declared_type, outline, &spelled)));
    }
    let field = of(owner, member.short_name());
    let reached = |code| reached(code, owner, member, outline);
    let actual = match (&case.effect, opening) {
        (Some(Effect::Returns), Opening::Call) => Some("result".into()),
        (Some(Effect::Sets(target)), _) => reached(target),
        (Some(Effect::Emits { signal, arguments }), _) => reached(signal).map(|signal| {
            lines.extend(listening(&signal, *arguments));
            "emissions".into()
        }),
        (_, Opening::Read) => Some(field.clone()),
        _ => None,
    };
    match opening {
        Opening::Call => {
            let arguments = Vec::from_iter(parameters.iter().map(|parameter| local_name(&parameter.name)));
            let call = format!("{}{field}({})", if member.makeup.awaits { "await " } else { "" }, arguments.join(", "));
            lines.push(match case.effect {
                Some(Effect::Returns) => {
                    format!("var result: {} = {call}", qualified(member.declared_type.as_deref(), outline, &script))
                }
                _ => call,
            });
        }
        Opening::Set => lines.push(format!("{field} = {}", empty_value(member.declared_type.as_deref()))),
        Opening::AddToTree => lines.push(format!("add_child({OBJECT})")),
        Opening::New | Opening::Read => {}
    }
    let expected = plan.answer().map_or("expected".into(), |answer| answer.to_string());
    lines.push(framework.assert_equal(actual.as_deref().unwrap_or("actual"), &expected));
    lines.extend((is_in_tree && framework.freeing.is_none()).then(|| format!("{OBJECT}.free()")));
    lines
}

/// Keeps the arguments of each emission.
fn listening(signal: &str, arguments: usize) -> [String; 2] {
    let names = Vec::from_iter((1..=arguments).map(|place| format!("a{place}")));
    let parameters = Vec::from_iter(names.iter().map(|name| format!("{name}: Variant"))).join(", ");
    let connection = format!("{signal}.connect(func({parameters}) -> void: emissions.append([{}]))", names.join(", "));
    ["var emissions: Array = []".into(), connection]
}

/// A variable or a signal of the member's code, as a test spells it. `None` for a local, and for a `$Path`.
fn reached(code: &str, owner: &str, member: &Member, outline: &Outline) -> Option<String> {
    match root(code) {
        "" => None,
        _ if code.starts_with("self.") => Some(of(owner, code)),
        name if member.has_local(name) => None,
        name if member.has_parameter(name) => Some(code.replacen(name, &local_name(name), 1)),
        // An autoload, or another class.
        name if name.starts_with(char::is_uppercase) && outline.member(name).is_none() => Some(code.into()),
        _ => Some(of(owner, code)),
    }
}

fn of(owner: &str, code: &str) -> String {
    format!("{owner}.{}", code.strip_prefix("self.").unwrap_or(code))
}

/// By the name of its base, since nothing is loaded.
fn is_node(outline: &Outline, member: &Member) -> bool {
    let ends =
        ["Node", "Node2D", "Node3D", "Body2D", "Body3D", "Area2D", "Area3D", "Control", "Container", "CanvasLayer"];
    member.class().is_none() && outline.base.as_ref().is_some_and(|base| ends.iter().any(|end| base.ends_with(end)))
}

fn required(function: Option<&Member>) -> impl Iterator<Item = &Parameter> {
    function.into_iter().flat_map(|function| &function.parameters).filter(|parameter| parameter.default.is_none())
}

fn local_name(parameter: &str) -> String {
    format!("{}{parameter}", if NAMES_IN_USE.contains(&parameter) { "its_" } else { "" })
}

/// A type as code outside the script spells it.
fn qualified(declared_type: Option<&str>, outline: &Outline, script: &str) -> String {
    let is_own = |part: &str| outline.members.iter().any(|member| root(&member.name) == root(part));
    let parts = declared_type.unwrap_or("Variant").split_inclusive(['[', ',', ' ']);
    if outline.class_name.is_none() && parts.clone().any(is_own) {
        return "Variant".into();
    }
    parts.map(|part| if is_own(part) { format!("{script}.{part}") } else { part.into() }).collect()
}

fn empty_value_in(declared_type: Option<&str>, outline: &Outline, spelled: &str) -> String {
    let own = declared_type.and_then(|name| outline.member(name));
    match own.filter(|member| member.kind == MemberKind::Enum) {
        Some(_) if spelled == "Variant" => "0".into(),
        Some(_) => format!("{spelled}.values()[0]"),
        None => empty_value(declared_type),
    }
}

fn empty_value(declared_type: Option<&str>) -> String {
    const BUILT_IN: &str = "Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i Rect2 Rect2i Transform2D Transform3D \
                            Plane Quaternion AABB Basis Projection Color NodePath RID Callable Signal";
    let is_built_in = |name: &str| {
        BUILT_IN.split(' ').any(|known| known == name) || name.starts_with("Packed") && name.ends_with("Array")
    };
    match declared_type.map(root).unwrap_or_default() {
        "int" => "0".into(),
        "float" => "0.0".into(),
        "bool" => "false".into(),
        "String" | "StringName" => "\"\"".into(),
        "Array" => "[]".into(),
        "Dictionary" => "{}".into(),
        name if is_built_in(name) => format!("{name}()"),
        _ => "null".into(),
    }
}
