//! The engine's functions that are easily confused or forgotten.

mod any_all;
mod clamp_abs;
mod duplicate;
mod front_back;
mod min_max;
mod prefix_suffix;
mod rounding;

pub const ALL: &[super::Operator] = &[
    min_max::OPERATOR,
    rounding::OPERATOR,
    clamp_abs::OPERATOR,
    any_all::OPERATOR,
    front_back::OPERATOR,
    prefix_suffix::OPERATOR,
    duplicate::OPERATOR,
];
