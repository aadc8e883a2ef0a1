//! Small pieces of English.

use crate::words::shortened;
use mutiny_mutate::outline::{Call, Clause, clauses, root};

/// Between backticks, printable, and cut short when it is long.
pub fn code(text: impl AsRef<str>) -> String {
    format!("`{}`", shortened(text.as_ref().trim(), 90).replace('`', "'"))
}

/// Such as `bag.add()`.
pub fn callee(call: &Call) -> String {
    code(format!("{}{}{}()", call.receiver, if call.receiver.is_empty() { "" } else { "." }, call.method))
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// Such as "`a` is true and `b <= c`".
pub fn is(condition: &str, truth: bool) -> String {
    let phrases = clauses(condition, truth).into_iter().map(|clause| match clause {
        Clause::Comparison(comparison) => code(comparison),
        Clause::Is(value, truth) => format!("{} is {truth}", code(value)),
    });
    Vec::from_iter(phrases).join(" and ")
}

/// Such as "`a` is more than `b`". What varies goes first.
pub fn exceeds(larger: &str, smaller: &str) -> String {
    if is_fixed(larger) {
        format!("{} is less than {}", code(smaller), code(larger))
    } else {
        format!("{} is more than {}", code(larger), code(smaller))
    }
}

pub fn equals(left: &str, right: &str) -> String {
    let (varying, fixed) = if is_fixed(left) { (right, left) } else { (left, right) };
    format!("{} is exactly {}", code(varying), code(fixed))
}

/// A literal, or a constant by the look of its name.
pub fn is_fixed(text: &str) -> bool {
    let name = text.rsplit('.').next().unwrap_or(text);
    let is_path = text.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | '.'));
    is_literal(text) || is_path && name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

fn is_literal(text: &str) -> bool {
    let is_string = |quote| matches!(Vec::from_iter(text.split(quote))[..], ["" | "&" | "^", _, ""]);
    number(text).is_some()
        || ['"', '\''].into_iter().any(is_string)
        || matches!(text, "true" | "false" | "null" | "[]" | "{}")
}

pub fn is_jump(statement: &str) -> bool {
    matches!(root(statement), "return" | "continue" | "break")
}

pub fn number(text: &str) -> Option<f64> {
    let text = text.trim_matches([' ', '(', ')']);
    // Rust also reads `inf` and `nan`, which are names here.
    text.trim_start_matches(['-', '+', '.']).chars().next().filter(char::is_ascii_digit)?;
    let text = text.replace('_', "").to_lowercase();
    let whole = |prefix, radix| i64::from_str_radix(text.strip_prefix(prefix)?, radix).ok().map(|whole| whole as f64);
    whole("0x", 16).or(whole("0b", 2)).or(text.parse().ok())
}
