//! A first draft of a test's code: make the object, call the function, check the effect.

use super::framework::Framework;
use crate::explain::{Opening, Plan};
use mutiny_mutate::outline::{Effect, Member, Outline, Parameter, Statement, root};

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
    let is_node = is_node(outline, member);
    if needs_object {
        let constructor = outline.member(&member.class().map_or("_init".into(), |inner| format!("{inner}._init")));
        let values = required(constructor).map(|parameter| empty_value(parameter.declared_type.as_deref()));
        let new = format!("{class}.new({})", Vec::from_iter(values).join(", "));
        let is_counted = member.class().is_none()
            && outline.base.as_deref().is_none_or(|base| matches!(base, "RefCounted" | "Resource"));
        let made = framework.freeing.filter(|_| !is_counted).map_or(new.clone(), |freeing| freeing.replace("{}", &new));
        let declared_type = if outline.class_name.is_some() { &class } else { "Variant" };
        lines.push(format!("var {OBJECT}: {declared_type} = {made}"));
        lines.extend((is_node || opening == Opening::AddToTree).then(|| format!("add_child({OBJECT})")));
    }
    if let Some(Effect::Emits { signal, arguments }) = &case.effect {
        let names = Vec::from_iter((1..=*arguments).map(|place| format!("a{place}")));
        let parameters = Vec::from_iter(names.iter().map(|name| format!("{name}: Variant"))).join(", ");
        let emitter = if signal.starts_with(char::is_uppercase) { signal.to_string() } else { of(owner, signal) };
        lines.push("var emissions: Array = []".into());
        lines.push(format!("{emitter}.connect(func({parameters}) -> void: emissions.append([{}]))", names.join(", ")));
    }
    let field = of(owner, member.short_name());
    match opening {
        Opening::Call => {
            let arguments = Vec::from_iter(required(Some(member)).map(local_name));
            for (parameter, name) in required(Some(member)).zip(&arguments) {
                let declared_type = parameter.declared_type.as_deref();
                let spelled = qualified(declared_type, outline, &script);
                lines.push(format!("var {name}: {spelled} = {}", empty_value_in(declared_type, outline, &spelled)));
            }
            let call = format!("{}{field}({})", if member.makeup.awaits { "await " } else { "" }, arguments.join(", "));
            lines.push(match case.effect {
                Some(Effect::Returns) => {
                    format!("var result: {} = {call}", qualified(member.declared_type.as_deref(), outline, &script))
                }
                _ => call,
            });
        }
        Opening::Set => lines.push(format!("{field} = {}", empty_value(member.declared_type.as_deref()))),
        Opening::New | Opening::AddToTree | Opening::Read => {}
    }
    let actual = match &case.effect {
        Some(Effect::Returns) if opening == Opening::Call => "result".into(),
        Some(Effect::Sets(target)) if member.has_parameter(root(target)) => target.to_string(),
        Some(Effect::Sets(target)) if !member.has_local(root(target)) => of(owner, target),
        Some(Effect::Emits { .. }) => "emissions".into(),
        _ if opening == Opening::Read => field,
        _ => "actual".into(),
    };
    let answer =
        plan.statement_truth().filter(|_| matches!(case.statement(), Statement::Return { .. }) && !case.is_in_lambda());
    lines.push(framework.assert_equal(&actual, &answer.map_or("expected".into(), |answer| answer.to_string())));
    lines.extend((needs_object && is_node && framework.freeing.is_none()).then(|| format!("{OBJECT}.free()")));
    lines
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

fn local_name(parameter: &Parameter) -> String {
    let prefix = if NAMES_IN_USE.contains(&parameter.name.as_str()) { "its_" } else { "" };
    format!("{prefix}{}", parameter.name)
}

/// A type as code outside the script spells it.
fn qualified(declared_type: Option<&str>, outline: &Outline, script: &str) -> String {
    let Some(declared_type) = declared_type else { return "Variant".into() };
    let element = root(declared_type.rsplit(['[', ' ']).next().unwrap_or_default());
    let is_own = outline.members.iter().any(|member| member.name == element || member.class() == Some(element));
    match (is_own, &outline.class_name) {
        (false, _) => declared_type.into(),
        (true, Some(_)) => declared_type.replace(element, &format!("{script}.{element}")),
        (true, None) => "Variant".into(),
    }
}

fn empty_value_in(declared_type: Option<&str>, outline: &Outline, spelled: &str) -> String {
    let own = declared_type.and_then(|name| outline.member(name));
    match own.filter(|member| member.kind == mutiny_mutate::outline::MemberKind::Enum) {
        Some(_) if spelled == "Variant" => "0".into(),
        Some(_) => format!("{spelled}.values()[0]"),
        None => empty_value(declared_type),
    }
}

fn empty_value(declared_type: Option<&str>) -> String {
    let built_in = ["Vector", "Packed", "Rect2", "Transform", "Color", "Basis", "Quaternion", "Callable", "NodePath"];
    match declared_type.map(root).unwrap_or_default() {
        "int" => "0".into(),
        "float" => "0.0".into(),
        "bool" => "false".into(),
        "String" | "StringName" => "\"\"".into(),
        "Array" => "[]".into(),
        "Dictionary" => "{}".into(),
        "PackedScene" => "null".into(),
        name if built_in.iter().any(|start| name.starts_with(start)) => format!("{name}()"),
        _ => "null".into(),
    }
}
