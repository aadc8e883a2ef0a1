//! The types of the commonest functions and properties of the engine.

use super::Type;

#[rustfmt::skip]
pub fn function(name: &str) -> Option<Type<'_>> {
    Some(Type::named(match name {
        "str" | "tr" | "char" | "var_to_str" | "error_string" | "type_string" => "String",
        "len" | "absi" | "mini" | "maxi" | "clampi" | "floori" | "ceili" | "roundi" | "signi" | "wrapi" | "posmod"
            | "randi" | "randi_range" | "typeof" | "hash" => "int",
        "absf" | "minf" | "maxf" | "clampf" | "floorf" | "ceilf" | "roundf" | "signf" | "wrapf" | "lerpf" | "fmod"
            | "randf" | "randf_range" | "sin" | "cos" | "tan" | "atan2" | "sqrt" | "pow" | "deg_to_rad" => "float",
        "is_instance_valid" | "is_equal_approx" | "is_zero_approx" => "bool",
        "range" => return Some(Type { name: "Array", element: Some("int") }),
        _ => return Some(Type::named(name)).filter(|constructed| constructed.is_builtin()),
    }))
}

#[rustfmt::skip]
pub fn method<'t>(owner: Option<Type<'t>>, name: &str) -> Option<Type<'t>> {
    Some(Type::named(match name {
        // Only strings have these, so they tell the type of a chain whose start is unknown.
        "to_lower" | "to_upper" | "capitalize" | "strip_edges" | "substr" | "path_join" | "get_base_dir"
            | "get_basename" | "get_extension" | "trim_prefix" | "trim_suffix" | "pad_zeros" | "to_string" => "String",
        _ if !owner?.is_builtin() => return None,
        "size" | "length" | "find" | "count" if !owner?.is_vector() => "int",
        "length" | "length_squared" | "dot" | "angle" | "distance_to" | "distance_squared_to" => "float",
        "is_empty" | "has" | "contains" | "begins_with" | "ends_with" => "bool",
        "join" | "format" | "replace" | "repeat" | "left" | "right" | "get_file" => "String",
        "split" => "PackedStringArray",
        "keys" | "values" | "map" | "filter" => "Array",
        "duplicate" | "slice" | "normalized" | "rotated" | "abs" | "lerp" | "orthogonal" | "inverse"
            | "affine_inverse" | "direction_to" => return owner,
        _ => return None,
    }))
}

pub fn property<'t>(owner: Type<'t>, name: &str) -> Option<Type<'t>> {
    Some(Type::named(match (owner.name, name) {
        (_, "x" | "y" | "z" | "w") if owner.is_vector() && owner.name.ends_with('i') => "int",
        (_, "x" | "y" | "z" | "w") if owner.is_vector() => "float",
        ("Rect2", "position" | "size" | "end") | ("Transform2D", "origin" | "x" | "y") => "Vector2",
        ("Rect2i", "position" | "size" | "end") => "Vector2i",
        ("Transform3D", "origin") | ("Basis", "x" | "y" | "z") => "Vector3",
        ("Transform3D", "basis") => "Basis",
        _ => return None,
    }))
}

pub fn element(owner: Type<'_>) -> Option<Type<'_>> {
    Some(Type::named(match owner.name {
        "String" | "PackedStringArray" => "String",
        "PackedByteArray" | "PackedInt32Array" | "PackedInt64Array" => "int",
        "PackedFloat32Array" | "PackedFloat64Array" => "float",
        "PackedVector2Array" => "Vector2",
        "PackedVector3Array" => "Vector3",
        _ => owner.element?,
    }))
}
