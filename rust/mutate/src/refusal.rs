//! The limits past which a script is not read. They are checked before any tree is built.

use crate::position::LineIndex;
use crate::syntax::Token;

pub const MAX_BYTES: usize = 8 << 20;
pub const MAX_NESTING: usize = 500;

/// Why a script gets no mutants at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("line {line} is not UTF-8; save the script as UTF-8")]
    NotUtf8 { line: u32 },
    #[error("it has {bytes} bytes, and the limit is {} MB; split or exclude it", MAX_BYTES >> 20)]
    TooLarge { bytes: usize },
    #[error("line {line} is nested deeper than {MAX_NESTING} levels; flatten it or exclude the script")]
    TooDeep { line: u32 },
}

pub fn decode(bytes: &[u8]) -> Result<&str, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(Refusal::TooLarge { bytes: bytes.len() });
    }
    str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count() as u32;
        Refusal::NotUtf8 { line }
    })
}

/// A level is an indented block, a block on its header's line, a bracket or a prefix operator.
pub fn check_nesting(tokens: &[Token], lines: &LineIndex) -> Result<(), Refusal> {
    let mut indents = Vec::new();
    let mut inline_blocks = 0;
    let mut prefixes = 0;
    for (previous, token) in tokens.iter().zip(tokens.iter().skip(1)) {
        if token.starts_line {
            indents.truncate(indents.partition_point(|&indent| indent <= token.indent));
            if previous.text == ":" && indents.last().copied().unwrap_or(0) < token.indent {
                indents.push(token.indent);
            }
        }
        if token.starts_line || token.text == "," {
            inline_blocks = 0;
        } else if previous.text == ":" && matches!(token.text, "if" | "for" | "while" | "match" | "class" | "return") {
            inline_blocks += 1;
        }
        prefixes = if matches!(token.text, "-" | "+" | "~" | "!" | "not" | "await") { prefixes + 1 } else { 0 };
        if indents.len() + inline_blocks + usize::from(token.brackets) + prefixes > MAX_NESTING {
            return Err(Refusal::TooDeep { line: lines.line(token.span().start) });
        }
    }
    Ok(())
}
