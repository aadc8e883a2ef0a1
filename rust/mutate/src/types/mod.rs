//! What a script's own declarations say about its names and expressions. Other scripts are not read.

mod builtin;
mod declarations;
mod inference;

pub use declarations::Declarations;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Type<'t> {
    /// As it is written, such as `int` or `Item.Kind`, less any `[...]`.
    pub name: &'t str,
    /// What indexing it gives.
    element: Option<&'t str>,
}

impl<'t> Type<'t> {
    pub fn named(name: &'t str) -> Self {
        Self { name, element: None }
    }

    pub fn is_number(self) -> bool {
        matches!(self.name, "int" | "float")
    }

    pub fn is_text(self) -> bool {
        matches!(self.name, "String" | "StringName")
    }

    pub fn is_array(self) -> bool {
        self.name == "Array" || self.name.starts_with("Packed") && self.name.ends_with("Array")
    }

    pub fn is_vector(self) -> bool {
        matches!(self.name, "Vector2" | "Vector2i" | "Vector3" | "Vector3i" | "Vector4" | "Vector4i")
    }

    pub fn is_transform(self) -> bool {
        matches!(self.name, "Transform2D" | "Transform3D" | "Basis" | "Quaternion" | "Projection")
    }

    /// Whether it is one of Variant's own types, and so neither an object nor an enum.
    pub fn is_builtin(self) -> bool {
        self.is_number()
            || self.is_text()
            || self.is_array()
            || self.is_vector()
            || self.is_transform()
            || matches!(self.name, "bool" | "Dictionary" | "Color" | "Rect2" | "Rect2i" | "AABB" | "Plane")
            || matches!(self.name, "NodePath" | "RID" | "Callable" | "Signal")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_variants_own_types_from_classes() {
        for name in ["int", "StringName", "Array", "PackedByteArray", "Vector3i", "Basis", "Color", "Signal"] {
            assert!(Type::named(name).is_builtin(), "{name}");
        }
        for name in ["Node", "PackedScene", "ItemArray"] {
            assert!(!Type::named(name).is_builtin(), "{name}");
        }
    }
}
