//! The nine that gdmutant has too. Their mutants and ids never change.

mod arithmetic;
mod boolean;
mod comparison;
mod compound_assign;
mod constant;
mod logical_not;
mod modulo;
mod numeric;
mod statement_deletion;

pub const ALL: &[super::Operator] = &[
    comparison::OPERATOR,
    boolean::OPERATOR,
    arithmetic::OPERATOR,
    modulo::OPERATOR,
    compound_assign::OPERATOR,
    constant::OPERATOR,
    numeric::OPERATOR,
    logical_not::OPERATOR,
    statement_deletion::OPERATOR,
];
