//! One undetected mutant, and the code around it.

use super::phrases::{callee, code};
use mutiny_engine::results::Entry;
use mutiny_mutate::outline::{Call, Effect, Layer, Member, MemberKind, Operation, Outline, Part, Site, Statement};

pub struct Case<'a> {
    pub outline: &'a Outline,
    pub source: &'a str,
    pub entry: &'a Entry,
    pub original: &'a str,
    pub replacement: &'a str,
    /// Where the change takes effect: for a constant, where a function uses it.
    pub site: Option<Site<'a>>,
    /// The constant that holds the mutant.
    pub constant: Option<&'a Member>,
    pub effect: Option<Effect<'a>>,
}

/// The first thing that a test does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Opening {
    Call,
    New,
    AddToTree,
    Set,
    Read,
}

impl<'a> Case<'a> {
    pub fn new(outline: &'a Outline, source: &'a str, entry: &'a Entry) -> Self {
        let mutant = &entry.mutant;
        let mut site = outline.site(&mutant.span);
        let constant = site.as_ref().map(|site| site.member).filter(|member| member.kind == MemberKind::Constant);
        // An entry of a table is easier to check in the table.
        if let Some(declared) = site.take_if(|site| constant.is_some() && !site.code.ends_with([']', '}'])) {
            site = Some(match outline.first_use(declared.member) {
                Some(mut used) => {
                    used.layers.splice(..0, declared.layers);
                    used
                }
                None => declared,
            });
        }
        let effect = site.as_ref().and_then(|site| outline.effect(site));
        let (original, replacement) = (source[mutant.span.clone()].trim(), mutant.replacement.trim());
        Self { outline, source, entry, original, replacement, site, constant, effect }
    }

    pub fn member(&self) -> Option<&'a Member> {
        self.site.as_ref().map(|site| site.member)
    }

    pub fn statement(&self) -> &'a Statement {
        self.site.as_ref().map_or(&Statement::Other, |site| site.statement)
    }

    /// The statement's code, without its block.
    pub fn line(&self) -> &'a str {
        self.site.as_ref().map_or(self.original, |site| site.code)
    }

    pub fn block(&self) -> Vec<&'a str> {
        self.site.as_ref().map(|site| self.outline.block(site)).unwrap_or_default()
    }

    pub fn layers(&self) -> &[Layer] {
        self.site.as_ref().map_or(&[], |site| &site.layers)
    }

    /// The operation whose operator changes.
    pub fn operation(&self) -> Option<&Operation> {
        match self.layers().first()? {
            Layer::Operation(operation) if operation.part == Part::Middle => Some(operation),
            _ => None,
        }
    }

    /// The expressions of which the changed code is only a part, innermost first.
    pub fn around(&self) -> &[Layer] {
        let is_own = match self.layers().first() {
            Some(Layer::Operation(Operation { part, .. })) => *part == Part::Middle,
            Some(Layer::Choice { part, condition, .. }) => *part == Part::Middle && !condition.contains(self.original),
            Some(Layer::Call { argument, .. }) => argument.is_none(),
            Some(Layer::Field { .. }) => true,
            _ => false,
        };
        &self.layers()[usize::from(is_own)..]
    }

    /// The innermost call of a method that the changed code names, or else that holds it.
    pub fn call(&self) -> Option<&Call> {
        let calls = || {
            self.layers().iter().filter_map(|layer| match layer {
                Layer::Call { call, .. } => Some(call),
                _ => None,
            })
        };
        calls().find(|call| self.original.contains(&call.method)).or(calls().next())
    }

    /// The member, as a test would name it.
    pub fn subject(&self) -> String {
        match self.member() {
            Some(member) if member.kind == MemberKind::Function => code(format!("{}()", member.name)),
            _ => code(&self.entry.mutant.scope),
        }
    }

    pub fn opening(&self) -> Opening {
        let (Some(member), Some(site)) = (self.member(), &self.site) else { return Opening::Call };
        match (member.kind, member.short_name()) {
            (MemberKind::Function, "_init") => Opening::New,
            (MemberKind::Function, "_ready" | "_enter_tree") => Opening::AddToTree,
            (MemberKind::Function, _) => Opening::Call,
            (MemberKind::Variable, _) => match self.outline.accessor(site) {
                Some(header) if header.starts_with("set") => Opening::Set,
                None if member.is_onready => Opening::AddToTree,
                None if !member.is_static => Opening::New,
                _ => Opening::Read,
            },
            _ => Opening::Read,
        }
    }

    /// What a test should look at, to follow "check".
    pub fn visible(&self, effect: Option<&Effect>) -> String {
        match effect {
            Some(Effect::Returns) => "what it returns".into(),
            Some(Effect::Sets(target)) if self.is_declaration() => format!("the value of {}", code(target)),
            Some(Effect::Sets(target)) => format!("{} afterwards", code(target)),
            Some(Effect::Emits { signal, arguments: 0 }) => format!("whether {} is emitted", code(signal)),
            Some(Effect::Emits { signal, .. }) => format!("whether {} is emitted, and with what", code(signal)),
            Some(Effect::Calls(call)) if call.receiver.is_empty() => format!("the effect of {}", callee(call)),
            Some(Effect::Calls(call)) => {
                format!("what {} does to {}", code(format!("{}()", call.method)), code(&call.receiver))
            }
            Some(Effect::Reports(call)) => format!("what {} reports", callee(call)),
            None if self.is_declaration() => "its value".into(),
            None => "what it does".into(),
        }
    }

    /// What would go wrong, as a clause.
    pub fn consequence(&self) -> String {
        match &self.effect {
            Some(Effect::Returns) => format!("{} would return the wrong result", self.subject()),
            Some(Effect::Sets(target)) if self.is_declaration() => {
                format!("whatever reads {} would be off", code(target))
            }
            Some(Effect::Sets(target)) => format!("{} would end up wrong", code(target)),
            Some(Effect::Emits { signal, .. }) => format!("whatever listens to {} would be misled", code(signal)),
            Some(Effect::Calls(call)) => format!("{} would be called wrongly, or not at all", callee(call)),
            Some(Effect::Reports(call)) => format!("the message of {} would be wrong or missing", callee(call)),
            None => format!("{} would behave differently", self.subject()),
        }
    }

    /// It is in the first value of a member, and in no function or accessor.
    pub fn is_declaration(&self) -> bool {
        self.site
            .as_ref()
            .is_some_and(|site| site.member.kind != MemberKind::Function && self.outline.accessor(site).is_none())
    }

    pub fn is_in_lambda(&self) -> bool {
        self.site.as_ref().is_some_and(|site| self.outline.is_in_lambda(site))
    }

    /// The changed expression before and after, between backticks.
    pub fn both_forms(&self) -> (String, String) {
        let (old, new) = (self.original, self.replacement);
        let joined = |left: &str, operator: &str, right: &str| code([left, operator, right].join(" "));
        match (self.operation(), self.around().first()) {
            (Some(Operation { left, operator, right, .. }), _) if operator == old => {
                (joined(left, old, right), joined(left, new, right))
            }
            (_, Some(Layer::Operation(Operation { left, operator, right, part }))) if !left.is_empty() => match part {
                Part::Right if right == old => (joined(left, operator, old), joined(left, operator, new)),
                Part::Left if left == old => (joined(old, operator, right), joined(new, operator, right)),
                _ => (code(old), code(new)),
            },
            _ => (code(old), code(new)),
        }
    }
}
