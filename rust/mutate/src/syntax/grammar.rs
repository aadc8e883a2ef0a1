//! Runs tree-sitter, on one member at a time: that bounds its memory and the reach of an error.

use super::skeleton::Skeleton;
use super::tokens::{Token, TokenKind};
use super::tree::{Kind, Tree};
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use tree_sitter::{Language, ParseOptions, ParseState, Parser};

/// Each attempt leaves out one more line. A member that needs more is skipped whole.
const MAX_ATTEMPTS: usize = 10;
/// Error recovery is slow on garbage. Tree-sitter reports progress every hundred steps.
const MAX_REPORTS_AFTER_ERROR: usize = 500;

static LANGUAGE: LazyLock<Language> = LazyLock::new(|| tree_sitter_gdscript::LANGUAGE.into());
static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    (0..LANGUAGE.node_kind_count() as u16).map(|id| kind_named(LANGUAGE.node_kind_for_id(id).unwrap_or(""))).collect()
});

fn kind_named(name: &str) -> Kind {
    match name {
        "class_definition" => Kind::Class,
        "class_body" => Kind::ClassBody,
        "function_definition" => Kind::Function,
        "lambda" => Kind::Lambda,
        "get_body" => Kind::Getter,
        "set_body" => Kind::Setter,
        "variable_statement" => Kind::Variable,
        "setget" => Kind::Accessors,
        "const_statement" => Kind::Constant,
        "enum_definition" => Kind::Enum,
        "enumerator" => Kind::Enumerator,
        "signal_statement" => Kind::Signal,
        "parameters" => Kind::Parameters,
        "type" => Kind::Type,
        "body" => Kind::Block,
        "if_statement" => Kind::If,
        "elif_clause" => Kind::Elif,
        "else_clause" => Kind::Else,
        "while_statement" => Kind::While,
        "for_statement" => Kind::For,
        "break_statement" | "continue_statement" => Kind::Jump,
        "match_statement" => Kind::Match,
        "match_body" => Kind::MatchBody,
        "pattern_section" => Kind::MatchArm,
        "pattern_binding" => Kind::Binding,
        "pattern_guard" => Kind::Guard,
        "return_statement" => Kind::Return,
        "expression_statement" => Kind::ExpressionStatement,
        "assignment" => Kind::Assignment,
        "augmented_assignment" => Kind::CompoundAssignment,
        "binary_operator" => Kind::Binary,
        "unary_operator" => Kind::Unary,
        "conditional_expression" => Kind::Ternary,
        "await_expression" => Kind::Await,
        "call" => Kind::Call,
        "attribute" => Kind::Attribute,
        "attribute_call" => Kind::MethodCall,
        "subscript_arguments" => Kind::Index,
        "parenthesized_expression" => Kind::Parenthesized,
        "array" => Kind::Array,
        "dictionary" => Kind::Dictionary,
        "pair" => Kind::Pair,
        "true" | "false" => Kind::Boolean,
        "identifier" => Kind::Atom,
        _ => Kind::Other,
    }
}

impl<'s> Tree<'s> {
    pub fn parse(source: &'s str, tokens: &'s [Token<'s>]) -> Self {
        let mut tree = Tree::new(source, tokens);
        let mut parser = Parser::new();
        parser.set_language(&LANGUAGE).expect("the grammar suits this version of tree-sitter");
        let mut offset = 0;
        let mut annotations_only = true;
        let members = tokens.chunk_by(|token, next| {
            annotations_only &= token.in_annotation;
            let ends_member = next.starts_logical_line() && next.indent == 0 && !annotations_only;
            annotations_only |= ends_member;
            !ends_member
        });
        for member in members {
            if read_member(&mut parser, member, offset, &mut tree).is_none() {
                let annotations = member.iter().take_while(|token| token.in_annotation).count();
                tree.push(Kind::Unread, offset + annotations..offset + member.len(), None);
                tree.mark_unread(offset..offset + member.len());
            }
            offset += member.len();
        }
        tree
    }
}

/// `offset` is the place of the member's first token in the script.
fn read_member(parser: &mut Parser, member: &[Token], offset: usize, tree: &mut Tree) -> Option<()> {
    let mut unread: Vec<Range<usize>> = Vec::new();
    for _ in 0..MAX_ATTEMPTS {
        let skeleton = Skeleton::new(member, &unread);
        let parsed = parse(parser, &skeleton.text)?;
        if !parsed.root_node().has_error() {
            copy_nodes(&parsed, &skeleton, member, offset, tree);
            unread.sort_by_key(|line| line.start);
            unread.iter().for_each(|line| tree.mark_unread(offset + line.start..offset + line.end));
            return Some(());
        }
        let before_error = skeleton.tokens_in(0..end_of_first_error(parsed.root_node()))?;
        let mut line = logical_line(member, before_error.end - 1);
        // Leaving this line out did not help, so the fault is above it.
        if unread.pop_if(|last| *last == line).is_some() {
            line = logical_line(member, line.start.checked_sub(1)?);
        }
        let first = &member[line.start];
        // Of all members, only a function has a placeholder that keeps its block in place.
        if first.indent == 0 && first.text != "func" || unread.contains(&line) {
            return None;
        }
        unread.push(line);
    }
    None
}

fn parse(parser: &mut Parser, text: &str) -> Option<tree_sitter::Tree> {
    let mut allowed_reports = 0..MAX_REPORTS_AFTER_ERROR;
    let mut progress = |state: &ParseState| {
        let gives_up = state.has_error() && allowed_reports.next().is_none();
        if gives_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut read = |offset, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.reset();
    parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)))
}

/// An error node can start far above the fault, but it ends near it.
fn end_of_first_error(mut node: tree_sitter::Node) -> usize {
    while let Some(child) = node.children(&mut node.walk()).find(|child| child.has_error()) {
        node = child;
    }
    node.end_byte()
}

fn logical_line(tokens: &[Token], index: usize) -> Range<usize> {
    let start = tokens[..=index].iter().rposition(Token::starts_logical_line).unwrap_or(0);
    let length = tokens[index + 1..].iter().take_while(|token| !token.starts_logical_line()).count();
    start..index + 1 + length
}

/// Without recursion: a long `a + b + c` is as deep as it is long.
fn copy_nodes(parsed: &tree_sitter::Tree, skeleton: &Skeleton, member: &[Token], offset: usize, tree: &mut Tree) {
    let mut cursor = parsed.walk();
    let mut ancestors = Vec::new();
    if !cursor.goto_first_child() {
        return;
    }
    loop {
        let node = cursor.node();
        if node.is_named()
            && let Some(tokens) = skeleton.tokens_in(node.byte_range())
        {
            let kind = match KINDS[usize::from(node.kind_id())] {
                Kind::Atom if member[tokens.start].kind == TokenKind::Number => Kind::Number,
                kind => kind,
            };
            let index = tree.push(kind, offset + tokens.start..offset + tokens.end, ancestors.last().copied());
            if cursor.goto_first_child() {
                ancestors.push(index);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            let Some(parent) = ancestors.pop() else { return };
            tree.close(parent);
            cursor.goto_parent();
        }
    }
}
