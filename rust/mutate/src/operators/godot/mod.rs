//! The faults that Godot games have: signals, time, the tree and space.

mod awaiting;
mod axis;
mod deferred;
mod delta;
mod direction;
mod instance_valid;
mod normalized;
mod position;
mod queue_free;
mod setter;
mod signal_connect;
mod signal_emit;
mod super_call;

pub const ALL: &[super::Operator] = &[
    signal_emit::OPERATOR,
    signal_connect::OPERATOR,
    awaiting::OPERATOR,
    super_call::OPERATOR,
    queue_free::OPERATOR,
    deferred::OPERATOR,
    delta::OPERATOR,
    normalized::OPERATOR,
    axis::OPERATOR,
    direction::OPERATOR,
    position::OPERATOR,
    instance_valid::OPERATOR,
    setter::OPERATOR,
];
