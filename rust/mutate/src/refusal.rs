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

pub fn check_nesting(tokens: &[Token], lines: &LineIndex) -> Result<(), Refusal> {
    let too_deep = depths(tokens).find(|&(_, depth)| depth > MAX_NESTING);
    too_deep.map_or(Ok(()), |(token, _)| Err(Refusal::TooDeep { line: lines.line(token.span().start) }))
}

/// A level is an indented block, a block on its header's line, a bracket or a prefix operator.
fn depths<'t>(tokens: &'t [Token]) -> impl Iterator<Item = (&'t Token<'t>, usize)> {
    let mut indents = Vec::new();
    let mut inline_blocks = 0;
    let mut prefixes = 0;
    tokens.array_windows().map(move |[previous, token]| {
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
        (token, indents.len() + inline_blocks + usize::from(token.brackets) + prefixes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::lex;

    #[test]
    fn the_largest_script_has_8_mb() {
        assert!(decode(&vec![0; 8 * 1024 * 1024]).is_ok());
    }

    #[test]
    fn each_kind_of_level_counts_until_it_ends() {
        for (source, depth_at_end) in [
            ("a:\n\tb:\n\t\tif c: if d: return [[[[[- - -", 12),
            ("a:\n\tb:\n\t\tc\n\td", 1),
            ("a:\n\tb:\n\tc", 1),
            ("a:\nb", 0),
            ("a = [\n\tb", 1),
            ("if a: if b: c\nd", 0),
            ("[func(): return a, b", 1),
            ("a if b else {c: d", 1),
            ("- - a", 0),
        ] {
            assert_eq!(depths(&lex(source).tokens).last().unwrap().1, depth_at_end, "{source}");
        }
    }
}
