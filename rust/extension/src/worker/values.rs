//! What the watched comparisons have been given, from any thread.

use godot::prelude::*;
use mutiny_engine::protocol::Compared;
use mutiny_mutate::Relation;
use parking_lot::Mutex;
use std::collections::BTreeMap;

/// Past this a double cannot tell one integer from the next.
const LARGEST_NUMBER: f64 = (1u64 << 53) as f64;

static SEEN: Mutex<BTreeMap<u32, Compared>> = Mutex::new(BTreeMap::new());

pub fn compare(watch: u32, left: &Variant, relation: u8, right: &Variant) -> bool {
    if let (Some(one), Some(other)) = (number(left), number(right)) {
        SEEN.lock().entry(watch).or_default().add([one, other]);
        return Relation(relation).holds(one.partial_cmp(&other).expect("they are finite"));
    }
    let result = left.evaluate(right, VariantOperator::from_ord(relation.into()));
    let mut seen = SEEN.lock();
    let seen = seen.entry(watch).or_default();
    (seen.has_others, seen.has_failed) = (true, seen.has_failed || result.is_none());
    result.is_some_and(|result| result.booleanize())
}

fn number(value: &Variant) -> Option<f64> {
    let number = match value.get_type() {
        VariantType::INT => value.to::<i64>() as f64,
        VariantType::FLOAT => value.to(),
        _ => return None,
    };
    (number.abs() < LARGEST_NUMBER).then_some(number)
}

pub fn take() -> BTreeMap<u32, Compared> {
    std::mem::take(&mut SEEN.lock())
}
