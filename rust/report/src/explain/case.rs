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

/// One side of an operation, and the rest of it.
pub struct Side<'c> {
    pub own: &'c str,
    pub operator: &'c str,
    /// Empty with a prefix operator.
    pub other: &'c str,
    pub is_left: bool,
}

impl<'c> Side<'c> {
    /// The side that holds the change.
    pub fn of(layer: &'c Layer) -> Option<Self> {
        let Layer::Operation(Operation { left, operator, right, part }) = layer else { return None };
        let is_left = *part == Part::Left;
        let (own, other) = if is_left { (left, right) } else { (right, left) };
        Some(Self { own, operator, other, is_left })
    }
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

    /// The operation or assignment whose operator changes: its left side, that operator, and its right side.
    pub fn operation(&self) -> Option<[&str; 3]> {
        match (self.layers().first(), self.statement()) {
            (Some(Layer::Operation(Operation { left, operator, right, part: Part::Middle })), _)
            | (None, Statement::Assignment { target: left, operator, value: right }) => Some([left, operator, right]),
            _ => None,
        }
    }

    /// Where the changed code is one side of an operation, or an item of an array that is.
    pub fn side(&self) -> Option<Side<'_>> {
        Side::of(self.around().first()?)
    }

    /// What the changed name belongs to, such as `Vector2` for the `UP` of `Vector2.UP`.
    pub fn owner(&self) -> Option<&str> {
        let Layer::Field { owner, name } = self.layers().first()? else { return None };
        (name == self.original).then_some(owner)
    }

    /// The changed code before and after, with its owner.
    pub fn in_full(&self) -> [String; 2] {
        [self.original, self.replacement]
            .map(|text| self.owner().map_or(text.into(), |owner| format!("{owner}.{text}")))
    }

    /// The expressions of which the changed code is only a part, innermost first.
    pub fn around(&self) -> &[Layer] {
        let is_own = match self.layers().first() {
            Some(Layer::Operation(Operation { part: Part::Middle, .. }))
            | Some(Layer::Call { argument: None, .. } | Layer::Field { .. }) => true,
            Some(Layer::Choice { part: Part::Middle, condition, .. }) => !condition.contains(self.original),
            _ => false,
        };
        &self.layers()[usize::from(is_own)..]
    }

    /// The call whose name or argument changes.
    pub fn call(&self) -> Option<&Call> {
        let Layer::Call { call, .. } = self.layers().first()? else { return None };
        Some(call)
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
                format!("whatever reads {} would get the wrong value", code(target))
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
    pub fn both_forms(&self) -> [String; 2] {
        let forms = self.in_full();
        let [before, after] = match (self.operation(), self.side()) {
            (Some([left, operator, right]), _) if operator == self.original => {
                [format!("{left} "), format!(" {right}")]
            }
            (_, Some(Side { own, operator, other, is_left })) if own == forms[0] && !other.is_empty() => {
                match is_left {
                    true => [String::new(), format!(" {operator} {other}")],
                    false => [format!("{other} {operator} "), String::new()],
                }
            }
            _ => Default::default(),
        };
        forms.map(|form| code(format!("{before}{form}{after}")))
    }
}
