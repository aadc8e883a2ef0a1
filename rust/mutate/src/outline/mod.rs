//! What a script's code means, as far as explanations and ranking need to know.

mod clauses;
mod effects;
mod expressions;
mod members;
mod statements;
#[cfg(test)]
mod tests;

pub use clauses::{Clause, clauses};
pub use effects::Effect;
pub use expressions::{Call, Layer, Operation, Part};
pub use members::{Makeup, Member, MemberKind, Parameter, root};
pub use statements::{Guard, Statement};

use crate::position::LineIndex;
use crate::syntax::{Token, Tree, lex};
use crate::{refusal, scopes};
use statements::Step;
use std::ops::Range;
use std::sync::Arc;

/// In bytes. Of a longer statement, such as a table of data, only the one line is taken apart.
const MAX_EXPRESSION: usize = 2000;

/// A script's members and statements. `Send + Sync`, and it keeps no syntax tree.
#[derive(Debug, Default)]
pub struct Outline {
    pub class_name: Option<String>,
    /// What follows `extends`.
    pub base: Option<String>,
    /// In source order.
    pub members: Vec<Member>,
    source: Arc<str>,
    /// Each before those that it holds.
    steps: Vec<Step>,
}

/// A place in a script, and the code around it.
#[derive(Debug)]
pub struct Site<'o> {
    pub member: &'o Member,
    pub statement: &'o Statement,
    /// The statement on one line, without its block.
    pub code: &'o str,
    /// Where the statement starts, in bytes.
    pub offset: usize,
    /// The expressions that hold the place, innermost first.
    pub layers: Vec<Layer>,
    step: usize,
}

impl Outline {
    /// Empty for a script that [`crate::Script::parse`] refuses.
    pub fn read(source: Arc<str>) -> Self {
        let (tokens, lines) = (lex(&source).tokens, LineIndex::new(&source));
        if refusal::decode(source.as_bytes()).is_err() || refusal::check_nesting(&tokens, &lines).is_err() {
            return Self::default();
        }
        let tree = Tree::parse(&source, &tokens);
        let (mut members, mut steps) = (Vec::new(), Vec::new());
        for (declaration, scope) in scopes::find(&tree, &lines) {
            let first = steps.len();
            statements::read(declaration, &mut steps);
            members.push(Member::read(declaration, scope, first, &steps[first..]));
        }
        let after = |keyword: &str| {
            let is_header = |token: &Token| token.text == keyword && token.indent == 0;
            let mut lines = tokens.chunk_by(|_, next| !next.starts_line).filter(|line| line[0].text != "class");
            let words = lines.find_map(|line| Some(&line[line.iter().position(is_header)? + 1..]))?;
            words.split(|token| matches!(token.text, "extends" | "class_name" | ";")).next().map(one_line)
        };
        Self { class_name: after("class_name"), base: after("extends"), members, steps, source: source.clone() }
    }

    /// By its [`crate::Scope::name`].
    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }

    /// The other members of its class that mention it.
    pub fn users_of<'o>(&'o self, used: &'o Member) -> impl Iterator<Item = &'o Member> {
        let is_user = |member: &&Member| member.name != used.name && member.words.contains(used.short_name());
        self.members.iter().filter(|member| member.class() == used.class()).filter(is_user)
    }

    /// `None` outside of all members.
    pub fn site(&self, span: &Range<usize>) -> Option<Site<'_>> {
        let last = self.steps.partition_point(|step| step.span.start <= span.start).checked_sub(1)?;
        let step = self.ancestors(last).find(|&step| span.start < self.steps[step].span.end)?;
        let Step { statement, code, span: whole, .. } = &self.steps[step];
        let layers = self.layers(step, span);
        Some(Site { member: self.member_at(step), statement, code, offset: whole.start, layers, step })
    }

    /// Where a function of its class first mentions it. A public function is preferred.
    pub fn first_use(&self, used: &Member) -> Option<Site<'_>> {
        let functions = self.users_of(used).filter(|user| user.kind == MemberKind::Function);
        let user = functions.min_by_key(|user| user.short_name().starts_with('_'))?;
        let name = used.short_name();
        let step = self.steps[user.steps.clone()].iter().find(|step| step.words.iter().any(|word| word == name))?;
        let tokens = lex(&self.source[step.head.clone()]).tokens;
        let word = tokens.iter().find(|token| token.text == name)?.span();
        self.site(&(step.head.start + word.start..step.head.start + word.end))
    }

    fn layers(&self, step: usize, span: &Range<usize>) -> Vec<Layer> {
        let mut around = self.steps[step].head.clone();
        if around.len() > MAX_EXPRESSION {
            let start = self.source.floor_char_boundary(span.start.saturating_sub(MAX_EXPRESSION));
            let end = self.source.floor_char_boundary(span.start + MAX_EXPRESSION);
            match (self.source[start..span.start].rfind('\n'), self.source[span.start..end].find('\n')) {
                (Some(before), Some(after)) => around = start + before..span.start + after,
                _ => return Vec::new(),
            }
        }
        let within = span.start.saturating_sub(around.start)..span.end.saturating_sub(around.start);
        expressions::layers(&lex(&self.source[around]).tokens, &within)
    }

    fn member_at(&self, step: usize) -> &Member {
        &self.members[self.members.partition_point(|member| member.steps.end <= step)]
    }

    /// Itself first.
    fn ancestors(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(step), |&step| self.steps[step].parent)
    }
}

/// The tokens as they are spaced in the source, less its comments and line breaks.
fn one_line(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut previous: Option<&Token> = None;
    for token in tokens {
        let hugs_bracket = |previous: &Token| matches!(previous.text, "(" | "[" | "{") || token.closes_bracket();
        let is_apart = |previous: &Token| previous.span().end < token.span().start;
        if previous.is_some_and(|previous| is_apart(previous) && !(token.starts_line && hugs_bracket(previous))) {
            text.push(' ');
        }
        text += token.text;
        previous = Some(token);
    }
    text
}
