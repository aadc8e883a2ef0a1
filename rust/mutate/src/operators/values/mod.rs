//! Values replaced by empty or neighbouring ones.

mod collection;
mod enum_member;
mod mentions;
mod places;
mod return_value;
mod string;

pub use mentions::Mentions;
pub use places::{is_in_pattern, is_key};

pub const ALL: &[super::Operator] =
    &[return_value::OPERATOR, string::OPERATOR, collection::OPERATOR, enum_member::OPERATOR];
