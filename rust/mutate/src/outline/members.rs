//! A member's signature, and what its code is made of.

use super::effects::is_mutator;
use super::statements::{Statement, Step, free_words, head};
use super::{Call, one_line};
use crate::Scope;
use crate::syntax::expressions::{ASSIGNMENT, bracketed, items, looseness, outermost};
use crate::syntax::{Kind, Node, Token, TokenKind, is_word_char};
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    Function,
    Variable,
    Constant,
    Enum,
}

#[derive(Debug)]
pub struct Member {
    /// Its [`Scope::name`].
    pub name: String,
    pub kind: MemberKind,
    pub line: u32,
    pub is_static: bool,
    pub is_exported: bool,
    pub is_onready: bool,
    pub parameters: Vec<Parameter>,
    /// A variable's type, or the one that a function returns.
    pub declared_type: Option<String>,
    pub makeup: Makeup,
    /// All the names that it mentions, other than after a dot.
    pub words: BTreeSet<String>,
    pub(super) locals: BTreeSet<String>,
    pub(super) steps: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub declared_type: Option<String>,
    pub default: Option<String>,
}

/// How many of each thing a member's code holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Makeup {
    pub statements: usize,
    /// Conditions, loops, `match` arms and ternaries.
    pub branches: usize,
    /// Arithmetic, and comparisons of size.
    pub calculations: usize,
    /// Statements that change what is not its own, or call something for its effect.
    pub side_effects: usize,
    /// Uses of nodes, signals, input, files and the like.
    pub glue: usize,
    /// Uses of drawing, animation, sound and themes.
    pub presentation: usize,
    pub returns_value: bool,
    pub awaits: bool,
}

impl Member {
    /// `steps` are its own, the first of which has the index `first`.
    pub(super) fn read(declaration: Node, scope: Scope, first: usize, steps: &[Step]) -> Self {
        let head = head(declaration);
        let kind = match head.iter().map(|token| token.text).find(|word| *word != "static") {
            Some("var") => MemberKind::Variable,
            Some("const") => MemberKind::Constant,
            Some("enum") => MemberKind::Enum,
            _ => MemberKind::Function,
        };
        let parameters = if kind == MemberKind::Function { parameters(head) } else { Vec::new() };
        let declared = steps.iter().skip(1).filter_map(|step| match &step.statement {
            Statement::Declaration { name, .. } | Statement::For { variable: name, .. } => Some(name.clone()),
            _ => None,
        });
        let locals = declared.collect();
        Self {
            name: scope.name,
            kind,
            line: scope.first_line,
            is_static: declaration.first_token().text == "static",
            is_exported: declaration.annotations().iter().any(|token| token.text.starts_with("@export")),
            is_onready: declaration.annotations().iter().any(|token| token.text == "@onready"),
            parameters,
            declared_type: declaration.child(Kind::Type).map(|declared| one_line(declared.tokens())),
            makeup: Makeup::count(declaration.tokens(), steps, &locals),
            words: free_words(declaration.tokens()).map(String::from).collect(),
            locals,
            steps: first..first + steps.len(),
        }
    }

    /// Without its inner class.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().and_then(|name| name.split('#').next()).unwrap_or(&self.name)
    }

    /// The inner class that it belongs to.
    pub fn class(&self) -> Option<&str> {
        self.name.rsplit_once('.').map(|(class, _)| class)
    }

    pub fn has_local(&self, name: &str) -> bool {
        self.locals.contains(name)
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == name)
    }
}

fn parameters(head: &[Token]) -> Vec<Parameter> {
    let list = head.iter().position(|token| token.text == "(").and_then(|open| bracketed(head, open));
    let parameter = |tokens: &[Token]| {
        let equals = outermost(tokens).find(|&at| looseness(tokens, at) == Some(ASSIGNMENT));
        Parameter {
            name: tokens[0].text.into(),
            declared_type: tokens.get(2..equals.unwrap_or(tokens.len())).map(one_line).filter(|text| !text.is_empty()),
            default: equals.map(|at| one_line(&tokens[at + 1..])),
        }
    };
    items(list.unwrap_or_default()).filter(|tokens| tokens[0].text != "...").map(parameter).collect()
}

/// The name that code such as `self.a.b[0]` starts with.
pub fn root(code: &str) -> &str {
    code.strip_prefix("self.").unwrap_or(code).split(|character| !is_word_char(character)).next().unwrap_or_default()
}

impl Makeup {
    fn count(tokens: &[Token], steps: &[Step], locals: &BTreeSet<String>) -> Self {
        let count = |is_counted: fn(&Token) -> bool| tokens.iter().filter(|token| is_counted(token)).count();
        let count_steps =
            |is_counted: &dyn Fn(&Statement) -> bool| steps.iter().filter(|step| is_counted(&step.statement)).count();
        let is_calculation = |three: &&[Token]| {
            let is_text = three.iter().any(|token| token.kind == TokenKind::String);
            let is_sign = three[0].kind == TokenKind::Symbol && !three[0].closes_bracket() || three[0].text == "return";
            let operator = three[1].text.trim_end_matches('=');
            !is_text
                && !is_sign
                && matches!(operator, "+" | "-" | "*" | "/" | "%" | "**" | "<" | ">" | "<<" | ">>" | "&" | "|")
        };
        Self {
            statements: steps.len() - 1,
            branches: count(|token| matches!(token.text, "if" | "elif" | "while" | "for"))
                + count_steps(&|statement| matches!(statement, Statement::Arm { .. })),
            calculations: tokens.windows(3).filter(is_calculation).count() + count(is_mathematical),
            side_effects: count_steps(&|statement| match statement {
                Statement::Assignment { target, .. } => !locals.contains(root(target)),
                Statement::Call(call) if is_report(call) => false,
                Statement::Call(call) => !(locals.contains(root(&call.receiver)) && is_mutator(&call.method)),
                statement => matches!(statement, Statement::Emission { .. }),
            }),
            glue: count(is_glue),
            presentation: count(is_presentation),
            returns_value: count_steps(&|it| matches!(it, Statement::Return { value } if !value.is_empty())) > 0,
            awaits: count(|token| token.text == "await") > 0,
        }
    }
}

/// It tells the developer something, and changes nothing.
pub(super) fn is_report(Call { receiver, method, .. }: &Call) -> bool {
    let is_global = method.starts_with("print") || matches!(method.as_str(), "push_error" | "push_warning" | "assert");
    receiver.is_empty() && is_global
        || receiver.contains("Debug")
        || receiver.ends_with("Log")
        || receiver.ends_with("Logger")
}

fn is_mathematical(token: &Token) -> bool {
    let untyped = token.text.strip_suffix(['i', 'f']).unwrap_or(token.text);
    matches!(untyped, "min" | "max" | "clamp" | "abs" | "floor" | "ceil" | "round" | "lerp" | "pow" | "sqrt" | "posmod")
}

#[rustfmt::skip]
fn is_glue(token: &Token) -> bool {
    token.kind == TokenKind::NodePath || matches!(
        token.text,
        "get_node" | "get_node_or_null" | "get_tree" | "get_viewport" | "get_parent" | "add_child" | "remove_child"
            | "queue_free" | "instantiate" | "connect" | "disconnect" | "call_deferred" | "set_process"
            | "set_physics_process" | "Input" | "OS" | "Engine" | "DisplayServer" | "EditorInterface" | "EngineDebugger"
            | "FileAccess" | "DirAccess" | "ResourceLoader" | "ResourceSaver" | "ProjectSettings" | "await"
    )
}

#[rustfmt::skip]
fn is_presentation(token: &Token) -> bool {
    let is_call = ["draw_", "tween_", "add_theme_", "get_theme_"].iter().any(|prefix| token.text.starts_with(prefix));
    is_call || matches!(
        token.text,
        "_draw" | "queue_redraw" | "create_tween" | "RenderingServer" | "AudioServer" | "Color" | "modulate"
            | "self_modulate" | "set_shader_parameter" | "custom_minimum_size" | "tooltip_text" | "volume_db"
    )
}
