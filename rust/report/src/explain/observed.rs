//! What the run saw, in words.

use super::phrases::{code, listed};
use crate::printable;
use mutiny_engine::results::{Observed, Operand};

/// Such as "`health` was 3, 10 and 25 here, never 0." `None` when there is no value to show.
pub fn seen(observed: &Observed, lacking: Option<&str>) -> Option<String> {
    let mut clauses = Vec::from_iter(observed.operands.iter().filter(|it| !it.values.is_empty()).map(values_of));
    *clauses.first_mut()? += " here";
    let never = match lacking.filter(|_| !observed.changes_value) {
        None => String::new(),
        Some(value) if clauses.len() == 1 => format!(", never {}", printable(value)),
        Some(_) => ", but the two were never equal".into(),
    };
    Some(format!("{}{never}.", clauses.join(", and ")))
}

fn values_of(Operand { code: operand, values, has_more }: &Operand) -> String {
    let mut values = Vec::from_iter(values.iter().map(|value| printable(value)));
    values.extend(has_more.then(|| "others".into()));
    format!("{} was {}{}", code(operand), if values.len() == 1 { "always " } else { "" }, listed(&values))
}
