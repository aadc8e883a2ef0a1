//! The syntax tree, as one flat list in source order, so that no walk needs recursion.

use super::expressions::{Call, Cursor};
use super::tokens::{Token, TokenKind};
use std::ops::Range;

/// Operands are grouped by the grammar's precedence, which is not Godot's: `not a == b` reads as
/// `(not a) == b`. For an operand's extent, ask [`Node::infix`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Class,
    ClassBody,
    Function,
    Lambda,
    Getter,
    Setter,
    Variable,
    Accessors,
    Constant,
    Enum,
    Enumerator,
    Signal,
    Parameters,
    Type,
    Block,
    If,
    Elif,
    Else,
    While,
    For,
    /// `break` or `continue`.
    Jump,
    Match,
    MatchBody,
    MatchArm,
    Binding,
    Guard,
    Return,
    ExpressionStatement,
    Assignment,
    CompoundAssignment,
    Binary,
    Unary,
    Ternary,
    Await,
    Call,
    Attribute,
    MethodCall,
    Index,
    Parenthesized,
    Array,
    Dictionary,
    Pair,
    Boolean,
    Number,
    /// A name, a string or a node path.
    Atom,
    /// A whole member that the grammar rejects.
    Unread,
    Other,
}

pub struct Tree<'s> {
    source: &'s str,
    tokens: &'s [Token<'s>],
    entries: Vec<Entry>,
    /// Ranges of tokens, in order.
    unread: Vec<Range<usize>>,
}

struct Entry {
    kind: Kind,
    tokens: Range<u32>,
    parent: Option<u32>,
    /// The index after its last descendant.
    end: u32,
}

impl<'s> Tree<'s> {
    pub(super) fn new(source: &'s str, tokens: &'s [Token<'s>]) -> Self {
        Self { source, tokens, entries: Vec::new(), unread: Vec::new() }
    }

    pub(super) fn push(&mut self, kind: Kind, tokens: Range<usize>, parent: Option<u32>) -> u32 {
        let index = self.entries.len() as u32;
        self.entries.push(Entry { kind, tokens: tokens.start as u32..tokens.end as u32, parent, end: index + 1 });
        index
    }

    /// Says that all of a node's descendants have been pushed.
    pub(super) fn close(&mut self, index: u32) {
        self.entries[index as usize].end = self.entries.len() as u32;
    }

    pub(super) fn mark_unread(&mut self, tokens: Range<usize>) {
        self.unread.push(tokens);
    }

    pub fn source(&self) -> &'s str {
        self.source
    }

    /// Every node, each before its descendants.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.entries.len()).map(|index| Node { tree: self, index })
    }

    pub fn unread_spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.unread.iter().map(|range| self.tokens[range.start].span().start..self.tokens[range.end - 1].span().end)
    }
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    /// Its place in [`Tree::nodes`].
    pub index: usize,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index as usize))
    }

    /// The nearest one, itself included, that `fits`.
    pub fn ancestor(self, fits: impl Fn(Self) -> bool) -> Option<Self> {
        std::iter::successors(Some(self), |node| node.parent()).find(|&node| fits(node))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.entry().end as usize).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().end as usize))
    }

    /// The children of its parent that follow it.
    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        let end = self.parent().map_or(self.tree.entries.len(), |parent| parent.entry().end as usize);
        let next = move |node: &Self| Some(node.entry().end as usize).filter(|&at| at < end).map(|at| node.at(at));
        std::iter::successors(next(&self), next)
    }

    pub fn child(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Itself and its descendants.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end as usize).map(move |index| self.at(index))
    }

    /// Never empty.
    pub fn tokens(self) -> &'t [Token<'t>] {
        &self.tree.tokens[self.entry().tokens.start as usize..self.entry().tokens.end as usize]
    }

    pub fn first_token(self) -> &'t Token<'t> {
        &self.tokens()[0]
    }

    pub fn last_token(self) -> &'t Token<'t> {
        &self.tree.tokens[self.entry().tokens.end as usize - 1]
    }

    /// At its first token.
    pub fn cursor(self) -> Cursor<'t> {
        Cursor::new(self.tree.tokens, self.entry().tokens.start as usize).expect("a node has tokens")
    }

    /// At the token after its first child: the operator of a binary node or an assignment.
    pub fn infix(self) -> Option<Cursor<'t>> {
        Cursor::new(self.tree.tokens, self.children().next()?.entry().tokens.end as usize)
    }

    /// The call that a statement consists of, perhaps awaited.
    pub fn as_call(self) -> Option<Call<'t>> {
        let code = &self.tokens()[usize::from(self.first_token().text == "await")..];
        Call::ending(code).filter(|_| self.kind() == Kind::ExpressionStatement)
    }

    /// Of an enum.
    pub fn enumerators(self) -> impl Iterator<Item = Self> {
        self.subtree().filter(|node| node.kind() == Kind::Enumerator)
    }

    pub fn tokens_before(self) -> &'t [Token<'t>] {
        &self.tree.tokens[..self.entry().tokens.start as usize]
    }

    pub fn next_token(self) -> Option<&'t Token<'t>> {
        self.tree.tokens.get(self.entry().tokens.end as usize)
    }

    pub fn is_followed_by(self, texts: &[&str]) -> bool {
        self.next_token().is_some_and(|next| texts.contains(&next.text))
    }

    pub fn span(self) -> Range<usize> {
        self.first_token().span().start..self.last_token().span().end
    }

    /// It starts on a line that the grammar rejects. The blocks below that line may still be read.
    pub fn is_unread(self) -> bool {
        let first = self.entry().tokens.start as usize;
        let unread = &self.tree.unread;
        unread.get(unread.partition_point(|range| range.end <= first)).is_some_and(|range| range.contains(&first))
    }

    pub fn is_member(self) -> bool {
        self.parent().is_none_or(|parent| parent.kind() == Kind::ClassBody)
    }

    pub fn is_statement(self) -> bool {
        self.parent().is_some_and(|parent| parent.kind() == Kind::Block)
    }

    pub fn is_callable(self) -> bool {
        matches!(self.kind(), Kind::Function | Kind::Lambda | Kind::Getter | Kind::Setter)
    }

    /// The name that a declaration declares. A nameless enum goes by its first member.
    pub fn name(self) -> Option<&'t str> {
        let after_keyword = self.tokens().iter().skip_while(|token| token.text == "static").skip(1);
        after_keyword.take(2).find(|token| token.kind == TokenKind::Word).map(|token| token.text)
    }

    /// The tokens of the annotations that apply to it. They are not among its own.
    pub fn annotations(self) -> &'t [Token<'t>] {
        let before = self.tokens_before();
        let mut start = before.len();
        for (index, token) in before.iter().enumerate().rev().take_while(|(_, token)| token.in_annotation) {
            if token.kind == TokenKind::Annotation {
                if stands_alone(token.text) || token.starts_line && token.indent != self.first_token().indent {
                    break;
                }
                start = index;
            }
        }
        &before[start..]
    }

    /// Its first token, counting its annotations.
    pub fn leading_token(self) -> &'t Token<'t> {
        self.annotations().first().unwrap_or(self.first_token())
    }
}

/// These apply to the script or to a stretch of it, not to what follows them.
fn stands_alone(annotation: &str) -> bool {
    matches!(annotation, "@tool" | "@icon" | "@static_unload" | "@warning_ignore_start" | "@warning_ignore_restore")
        || matches!(annotation, "@export_category" | "@export_group" | "@export_subgroup")
}
