//! Reads GDScript as Godot does: text to tokens, tokens to a skeleton, the skeleton to a tree.

pub mod expressions;
mod grammar;
mod skeleton;
mod tokens;
mod tree;

pub use tokens::{Lexed, Token, TokenKind, is_word_char, lex};
pub use tree::{Kind, Node, Tree};
