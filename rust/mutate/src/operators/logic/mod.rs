//! Branches, loops, and the operators that `classic` leaves alone.

mod bitwise;
mod comparison_reversal;
mod condition;
mod loop_control;
mod match_arm;
mod membership;
mod power;
mod ternary;
mod type_test;
mod unary_minus;

pub const ALL: &[super::Operator] = &[
    condition::OPERATOR,
    comparison_reversal::OPERATOR,
    membership::OPERATOR,
    type_test::OPERATOR,
    ternary::OPERATOR,
    loop_control::OPERATOR,
    match_arm::OPERATOR,
    bitwise::OPERATOR,
    power::OPERATOR,
    unary_minus::OPERATOR,
];
