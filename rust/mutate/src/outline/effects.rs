//! Follows a statement to what a test can see of it.

use super::members::{is_report, root};
use super::{Call, Member, MemberKind, Outline, Site, Statement};

/// How many statements one search looks at.
const MAX_STEPS: usize = 200;

/// Something that a test can check.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect<'o> {
    /// The member returns a value.
    Returns,
    Sets(&'o str),
    Emits {
        signal: &'o str,
        arguments: usize,
    },
    Calls(&'o Call),
    /// It prints, or pushes an error.
    Reports(&'o Call),
}

impl Outline {
    /// The nearest effect that depends on the site's statement.
    pub fn effect(&self, site: &Site) -> Option<Effect<'_>> {
        Search { outline: self, seen: Vec::new() }.effect(site.step)
    }

    /// That of each statement of the accessor or function that holds the site.
    pub fn all_effects(&self, site: &Site) -> Vec<Effect<'_>> {
        let statements = self.children(self.accessor_step(site).unwrap_or(site.member.steps.start));
        statements.filter_map(|step| Search { outline: self, seen: Vec::new() }.effect(step)).collect()
    }

    pub fn is_in_lambda(&self, site: &Site) -> bool {
        self.lambda_holder(site.step).is_some()
    }

    /// The statement that holds the lambda that holds this one.
    fn lambda_holder(&self, index: usize) -> Option<usize> {
        self.ancestors(index).skip(1).find(|&step| self.is_in_head(index, step))
    }

    /// The first effect of the statements that a jump at the site passes over.
    pub fn effect_after(&self, site: &Site) -> Option<Effect<'_>> {
        Search { outline: self, seen: vec![site.step] }.after(site.step)
    }
}

struct Search<'o> {
    outline: &'o Outline,
    seen: Vec<usize>,
}

impl<'o> Search<'o> {
    fn effect(&mut self, index: usize) -> Option<Effect<'o>> {
        if self.seen.len() >= MAX_STEPS || self.seen.contains(&index) {
            return None;
        }
        self.seen.push(index);
        let outline = self.outline;
        let (step, member) = (&outline.steps[index], outline.member_at(index));
        let is_local = |code: &str| member.locals.contains(root(code)) || member.has_parameter(code);
        match &step.statement {
            Statement::Return { value } => match outline.lambda_holder(index) {
                Some(holder) => self.effect(holder),
                None if value.is_empty() => self.after(index),
                None => Some(Effect::Returns),
            },
            Statement::Declaration { name, .. } if step.parent.is_none() => Some(Effect::Sets(name)),
            Statement::Declaration { name, .. } => self.through_local(name, index),
            Statement::Assignment { target, .. } if is_local(target) => {
                let is_inside = target != root(target);
                self.through_local(root(target), index).or(is_inside.then_some(Effect::Sets(target)))
            }
            Statement::Assignment { target, .. } => Some(Effect::Sets(target)),
            Statement::Emission { signal, arguments } => Some(Effect::Emits { signal, arguments: arguments.len() }),
            Statement::Call(call) if is_report(call) => Some(Effect::Reports(call)),
            Statement::Call(call) if call.receiver.is_empty() => {
                self.inside(call, member).or(Some(Effect::Calls(call)))
            }
            Statement::Call(call) if is_mutator(&call.method) => {
                let is_own = member.locals.contains(root(&call.receiver));
                let later = is_own.then(|| self.through_local(root(&call.receiver), index));
                later.flatten().or(Some(Effect::Sets(&call.receiver)))
            }
            Statement::Call(call) => Some(Effect::Calls(call)),
            Statement::Break | Statement::Continue => {
                let is_loop = |step: &usize| outline.steps[*step].statement.is_loop();
                self.after(index).or_else(|| self.effect(outline.ancestors(index).find(is_loop)?))
            }
            _ => self.first_of(index + 1..step.end).or_else(|| self.after(index)),
        }
    }

    /// The first of the easiest kind to check.
    fn first_of(&mut self, steps: impl Iterator<Item = usize>) -> Option<Effect<'o>> {
        let (mut call, mut report) = (None, None);
        for step in steps.take(MAX_STEPS) {
            match self.effect(step) {
                Some(effect @ Effect::Reports(_)) => report = report.or(Some(effect)),
                Some(effect @ Effect::Calls(_)) => call = call.or(Some(effect)),
                Some(effect) => return Some(effect),
                None => {}
            }
        }
        call.or(report)
    }

    fn after(&mut self, index: usize) -> Option<Effect<'o>> {
        self.first_of(self.outline.steps[index].end..self.outline.member_at(index).steps.end)
    }

    /// In a loop, an earlier statement may be the next to read it.
    fn through_local(&mut self, name: &str, index: usize) -> Option<Effect<'o>> {
        let steps = self.outline.member_at(index).steps.clone();
        self.through(name, (index + 1..steps.end).chain(steps.start + 1..index))
    }

    fn through(&mut self, name: &str, steps: impl Iterator<Item = usize>) -> Option<Effect<'o>> {
        let outline = self.outline;
        self.first_of(steps.filter(|&step| outline.steps[step].words.iter().any(|word| word == name)))
    }

    /// What a function of the same class does to the object.
    fn inside(&mut self, call: &Call, caller: &Member) -> Option<Effect<'o>> {
        let is_called = |member: &&Member| member.short_name() == call.method && member.class() == caller.class();
        let called = self.outline.members.iter().find(is_called).filter(|it| it.kind == MemberKind::Function)?;
        let is_its_own = |code: &str| called.locals.contains(root(code)) || called.has_parameter(root(code));
        called.steps.clone().skip(1).take(MAX_STEPS).find_map(|step| match self.effect(step)? {
            // An index would be one of its own names.
            Effect::Sets(code) if !is_its_own(code) => code.split('[').next().map(Effect::Sets),
            effect @ Effect::Emits { signal, .. } if !is_its_own(signal) => Some(effect),
            _ => None,
        })
    }
}

/// It changes the array or dictionary that it is called on.
#[rustfmt::skip]
pub fn is_mutator(method: &str) -> bool {
    matches!(
        method,
        "append" | "append_array" | "push_back" | "push_front" | "pop_back" | "pop_front" | "pop_at" | "insert" | "erase"
            | "remove_at" | "clear" | "sort" | "sort_custom" | "reverse" | "shuffle" | "resize" | "fill" | "merge" | "assign"
    )
}
