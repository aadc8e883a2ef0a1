//! What each statement does, and what must hold for it to run.

use super::expressions::{Call, as_call};
use super::{Outline, Site, one_line};
use crate::syntax::expressions::{ASSIGNMENT, looseness, outermost};
use crate::syntax::{Kind, Node, Token, TokenKind};
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// The first line of a function or an accessor.
    Signature,
    If {
        condition: String,
    },
    Elif {
        condition: String,
    },
    Else,
    While {
        condition: String,
    },
    For {
        variable: String,
        items: String,
    },
    Match {
        subject: String,
    },
    Arm {
        pattern: String,
    },
    /// Of a variable or a constant. The value may be empty.
    Declaration {
        name: String,
        value: String,
    },
    Assignment {
        target: String,
        operator: String,
        value: String,
    },
    Emission {
        signal: String,
        arguments: Vec<String>,
    },
    Call(Call),
    /// The value may be empty.
    Return {
        value: String,
    },
    Break,
    Continue,
    Other,
}

impl Statement {
    pub fn is_jump(&self) -> bool {
        matches!(self, Self::Return { .. } | Self::Break | Self::Continue)
    }

    pub(super) fn is_loop(&self) -> bool {
        matches!(self, Self::For { .. } | Self::While { .. })
    }
}

/// Something that must hold for a statement to run.
#[derive(Debug, Clone, PartialEq)]
pub enum Guard<'o> {
    Condition { code: &'o str, holds: bool },
    Matches { subject: &'o str, pattern: &'o str },
    NotEmpty { items: &'o str },
}

#[derive(Debug)]
pub struct Step {
    pub statement: Statement,
    pub code: String,
    pub span: Range<usize>,
    /// Without its block.
    pub head: Range<usize>,
    pub parent: Option<usize>,
    /// The index after the last step that it holds.
    pub end: usize,
    /// The names that it mentions, other than after a dot.
    pub words: Vec<String>,
}

/// Adds a member's own step, and those that it holds.
pub fn read(declaration: Node, steps: &mut Vec<Step>) {
    let mut open: Vec<usize> = Vec::new();
    let is_clause = |kind| matches!(kind, Kind::Elif | Kind::Else | Kind::MatchArm | Kind::Getter | Kind::Setter);
    for node in declaration.subtree().filter(|node| node.is_member() || node.is_statement() || is_clause(node.kind())) {
        let span = node.span();
        while open.pop_if(|step| steps[*step].span.end <= span.start).is_some() {}
        let head = head(node);
        steps.push(Step {
            statement: statement(node.kind(), head),
            code: one_line(head),
            head: span.start..head.last().map_or(span.start, |last| last.span().end),
            span,
            parent: open.last().copied(),
            end: 0,
            words: free_words(head).map(String::from).collect(),
        });
        open.push(steps.len() - 1);
        let end = steps.len();
        open.iter().for_each(|&step| steps[step].end = end);
    }
}

/// The tokens before its block and that block's colon.
pub fn head<'t>(node: Node<'t>) -> &'t [Token<'t>] {
    let block = node.children().find(|child| matches!(child.kind(), Kind::Block | Kind::MatchBody | Kind::Accessors));
    let Some(block) = block else { return node.tokens() };
    let head = &node.tokens()[..block.tokens_before().len() - node.tokens_before().len()];
    head.split_last().filter(|(colon, _)| colon.text == ":").map_or(head, |(_, rest)| rest)
}

pub fn free_words<'s>(tokens: &[Token<'s>]) -> impl Iterator<Item = &'s str> {
    let is_field = |at: usize| matches!(&tokens[..at], [.., owner, dot] if dot.text == "." && owner.text != "self");
    (0..tokens.len()).filter(move |&at| tokens[at].kind == TokenKind::Word && !is_field(at)).map(|at| tokens[at].text)
}

fn statement(kind: Kind, head: &[Token]) -> Statement {
    let head = &head[head.iter().take_while(|token| matches!(token.text, "static" | "await")).count()..];
    let Some((first, rest)) = head.split_first() else { return Statement::Other };
    let assignment = outermost(head).find(|&at| looseness(head, at) == Some(ASSIGNMENT));
    let after = |at: Option<usize>| at.map(|at| one_line(&head[at + 1..])).unwrap_or_default();
    let name = || rest.first().map_or("", |name| name.text).into();
    match (kind, first.text, assignment) {
        (Kind::Function | Kind::Getter | Kind::Setter, ..) => Statement::Signature,
        (Kind::MatchArm, ..) => Statement::Arm { pattern: one_line(head) },
        (Kind::Match, ..) => Statement::Match { subject: one_line(rest) },
        (_, "if", _) => Statement::If { condition: one_line(rest) },
        (_, "elif", _) => Statement::Elif { condition: one_line(rest) },
        (_, "else", _) => Statement::Else,
        (_, "while", _) => Statement::While { condition: one_line(rest) },
        (_, "for", _) => Statement::For { variable: name(), items: after(head.iter().position(|it| it.text == "in")) },
        (_, "var" | "const", _) => Statement::Declaration { name: name(), value: after(assignment) },
        (_, "return", _) => Statement::Return { value: one_line(rest) },
        (_, "break", _) => Statement::Break,
        (_, "continue", _) => Statement::Continue,
        (.., Some(at)) => Statement::Assignment {
            target: one_line(&head[..at]),
            operator: head[at].text.into(),
            value: after(Some(at)),
        },
        _ => as_call(head).map_or(Statement::Other, call_or_emission),
    }
}

fn call_or_emission(mut call: Call) -> Statement {
    match call.method.as_str() {
        "emit" => Statement::Emission { signal: call.receiver, arguments: call.arguments },
        "emit_signal" if !call.arguments.is_empty() => {
            let signal = call.arguments.remove(0).trim_matches(['&', '"', '\'']).into();
            Statement::Emission { signal, arguments: call.arguments }
        }
        _ => Statement::Call(call),
    }
}

impl Outline {
    /// What the blocks around a site ask for, outermost first.
    pub fn guards(&self, site: &Site) -> Vec<Guard<'_>> {
        let mut guards = Vec::new();
        let mut inner = None;
        for step in self.ancestors(site.step) {
            let is_passed_by = inner.is_some_and(|inner| self.is_later_branch(inner));
            match &self.steps[step].statement {
                _ if inner.is_none_or(|inner| self.is_in_head(inner, step)) => {}
                Statement::If { condition: code }
                | Statement::Elif { condition: code }
                | Statement::While { condition: code } => {
                    let earlier = self.children(step).filter(|&child| Some(child) < inner);
                    let passed = earlier.filter_map(|child| match &self.steps[child].statement {
                        Statement::Elif { condition: code } => Some(Guard::Condition { code, holds: false }),
                        _ => None,
                    });
                    guards.extend(Vec::from_iter(passed).into_iter().rev());
                    guards.push(Guard::Condition { code, holds: !is_passed_by });
                }
                Statement::For { items, .. } => guards.push(Guard::NotEmpty { items }),
                Statement::Arm { pattern } => {
                    guards.extend(self.subject_of(step).map(|subject| Guard::Matches { subject, pattern }));
                }
                _ => {}
            }
            inner = Some(step);
        }
        guards.reverse();
        guards
    }

    /// The condition of the nearest `if` above a site, in its block, that jumps past it.
    pub fn last_exit(&self, site: &Site) -> Option<&str> {
        let earlier = self.children(self.steps[site.step].parent?).take_while(|&step| step < site.step);
        let exits = earlier.filter_map(|step| match (&self.steps[step].statement, self.children(step).last()?) {
            (Statement::If { condition }, last) if self.steps[last].statement.is_jump() => Some(condition.as_str()),
            _ => None,
        });
        exits.last()
    }

    /// What the `match` around a site looks at.
    pub fn subject(&self, site: &Site) -> Option<&str> {
        self.subject_of(site.step)
    }

    fn subject_of(&self, step: usize) -> Option<&str> {
        self.ancestors(step).find_map(|step| match &self.steps[step].statement {
            Statement::Match { subject } => Some(subject.as_str()),
            _ => None,
        })
    }

    /// The first line of the getter or setter that holds a site.
    pub fn accessor(&self, site: &Site) -> Option<&str> {
        self.accessor_step(site).map(|step| self.steps[step].code.as_str())
    }

    pub(super) fn accessor_step(&self, site: &Site) -> Option<usize> {
        let is_accessor = |step: &Step| step.statement == Statement::Signature && step.parent.is_some();
        self.ancestors(site.step).find(|&step| is_accessor(&self.steps[step]))
    }

    /// Whether the site declares a variable that a later `=` may set.
    pub fn is_reassigned(&self, site: &Site) -> bool {
        let Statement::Declaration { name, .. } = site.statement else { return false };
        self.steps[site.step..site.member.steps.end].iter().any(|step| {
            matches!(&step.statement, Statement::Assignment { target, operator, .. } if target == name && operator == "=")
        })
    }

    /// The loop around a site, as its first line.
    pub fn loop_around(&self, site: &Site) -> Option<&Statement> {
        let mut around = self.ancestors(site.step).map(|step| &self.steps[step].statement);
        around.find(|statement| statement.is_loop())
    }

    /// The code of each statement in the site's own block.
    pub fn block(&self, site: &Site) -> Vec<&str> {
        let own = self.children(site.step).filter(|&child| !self.is_later_branch(child));
        own.filter(|&child| !self.is_in_head(child, site.step)).map(|child| self.steps[child].code.as_str()).collect()
    }

    pub(super) fn children(&self, step: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.steps[step].end).then_some(child);
        std::iter::successors(within(step + 1), move |&child| within(self.steps[child].end))
    }

    /// As the statements of a lambda are.
    pub(super) fn is_in_head(&self, step: usize, of: usize) -> bool {
        self.steps[of].head.contains(&self.steps[step].span.start)
    }

    fn is_later_branch(&self, step: usize) -> bool {
        matches!(self.steps[step].statement, Statement::Elif { .. } | Statement::Else)
    }
}
