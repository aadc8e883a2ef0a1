//! Moves a number one up and one down in its last written digit, keeping its base and format.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "numeric", kinds: &[Kind::Number], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let literal = Literal::new(node.first_token().text);
    // What follows would take the number without its sign, or read as if it did.
    let binds_tightly = node.is_followed_by(&["**", "."]);
    let negation = node.parent().filter(|parent| is_negated_number(*parent) && !binds_tightly);
    let negative = |magnitude: String| if binds_tightly { format!("(-{magnitude})") } else { format!("-{magnitude}") };
    let values = match (negation, literal.smaller()) {
        (None, Some(smaller)) => [literal.larger(), smaller],
        (Some(_), Some(smaller)) if Literal::new(&smaller).is_zero() => [smaller, negative(literal.larger())],
        (Some(_), Some(smaller)) => [negative(smaller), negative(literal.larger())],
        (_, None) => [literal.larger(), negative(literal.larger())],
    };
    values.map(|replacement| Edit::new(negation.unwrap_or(node).span(), replacement)).into()
}

fn is_negated_number(node: Node) -> bool {
    node.kind() == Kind::Unary
        && matches!(node.tokens(), [sign, number] if sign.text == "-" && sign.span().end == number.span().start)
}

/// Counts on the written digits, so that no number is too long and no float is rounded.
struct Literal<'s> {
    prefix: &'s str,
    radix: u32,
    /// With any point and underscores.
    digits: &'s str,
    exponent: &'s str,
}

impl<'s> Literal<'s> {
    fn new(text: &'s str) -> Self {
        let (radix, start, end) = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, 2, text.len()),
            [b'0', b'b' | b'B', ..] => (2, 2, text.len()),
            _ => (10, 0, text.find(['e', 'E']).unwrap_or(text.len())),
        };
        Self { prefix: &text[..start], radix, digits: &text[start..end], exponent: &text[end..] }
    }

    fn is_zero(&self) -> bool {
        self.digits.chars().all(|digit| matches!(digit, '0' | '.' | '_'))
    }

    fn larger(&self) -> String {
        let (digits, carried) = self.add_to_last_digit(1, self.radix - 1);
        [self.prefix, if carried { "1" } else { "" }, &digits, self.exponent].concat()
    }

    /// Zero has none.
    fn smaller(&self) -> Option<String> {
        let (digits, borrowed) = self.add_to_last_digit(self.radix - 1, 0);
        let has_new_padding = self.radix == 10 && self.digits.starts_with('1') && digits.starts_with('0');
        let unpadded = digits[digits.len().min(1)..].trim_start_matches('_');
        let digits = if has_new_padding && unpadded.starts_with('9') { unpadded } else { &digits };
        (!borrowed).then(|| [self.prefix, digits, self.exponent].concat())
    }

    /// Adds `step` modulo the radix, moving left past each digit that equals `wraps`. Also says
    /// whether it ran out of digits.
    fn add_to_last_digit(&self, step: u32, wraps: u32) -> (String, bool) {
        let is_lowercase = self.digits.contains(char::is_lowercase);
        let mut digits: Vec<char> = self.digits.chars().collect();
        let mut carries = true;
        for digit in digits.iter_mut().rev() {
            if carries && let Some(value) = digit.to_digit(self.radix) {
                let next = char::from_digit((value + step) % self.radix, self.radix).unwrap_or(*digit);
                *digit = if is_lowercase { next } else { next.to_ascii_uppercase() };
                carries = value == wraps;
            }
        }
        (String::from_iter(digits), carries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_the_last_digit_in_every_format() {
        for [number, up, down] in [
            ["0", "1", "-1"],
            ["1", "2", "0"],
            ["10", "11", "9"],
            ["20", "21", "19"],
            ["191", "192", "190"],
            ["99", "100", "98"],
            ["010", "011", "009"],
            ["1_000", "1_001", "999"],
            ["0xFF", "0x100", "0xFE"],
            ["0x1e", "0x1f", "0x1d"],
            ["0x10", "0x11", "0x0F"],
            ["0b10", "0b11", "0b01"],
            ["0.0", "0.1", "-0.1"],
            ["1.0", "1.1", "0.9"],
            ["10.00", "10.01", "9.99"],
            ["1.", "2.", "0."],
            [".9", "1.0", ".8"],
            ["1.5e-3", "1.6e-3", "1.4e-3"],
            ["-1", "0", "-2"],
            ["-0.5", "-0.4", "-0.6"],
            ["-0.0", "0.1", "-0.1"],
        ] {
            OPERATOR.check(&format!("x = {number}"), &[&format!("x = {up}"), &format!("x = {down}")]);
        }
    }

    #[test]
    fn a_sign_neither_fuses_nor_changes_the_grouping() {
        OPERATOR.check("x = a - 0", &["x = a - 1", "x = a - -1"]);
        OPERATOR.check("x = a-0", &["x = a-1", "x = a- -1"]);
        OPERATOR.check("x = a -1", &["x = a -2", "x = a -0"]);
        OPERATOR.check("return-1", &["return 0", "return-2"]);
        OPERATOR.check("x = 0 ** a", &["x = 1 ** a", "x = (-1) ** a"]);
        OPERATOR.check("x = 0 .f()", &["x = 1 .f()", "x = (-1) .f()"]);
        OPERATOR.check("x = ~1", &["x = ~2", "x = ~0"]);
    }

    #[test]
    fn leaves_names_strings_paths_and_annotations() {
        OPERATOR.check("@warning_ignore(NAMES[0])\n\tvar a1: Vector2 = f('1', $Slot1) # 1", &[]);
    }
}
