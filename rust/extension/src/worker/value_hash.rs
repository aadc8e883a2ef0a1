//! Hashes of Godot values by content, equal across processes, made without running any script.

use godot::classes::{ClassDb, Engine, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use mutiny_mutate::PROBE_MEMBER_PREFIX;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

/// Ends arrays that hold themselves, and keeps long chains off the stack.
const MAX_DEPTH: u32 = 48;
/// Large or costly to read, and not what tests change.
const OPAQUE_CLASSES: [&str; 9] =
    ["Script", "PackedScene", "Texture", "Image", "Mesh", "Font", "AudioStream", "Shader", "Theme"];

pub struct ValueHasher {
    tree: Gd<SceneTree>,
    visited: HashSet<InstanceId>,
    native_properties: HashMap<u32, Rc<[StringName]>>,
    /// By script.
    shapes: HashMap<InstanceId, Rc<Shape>>,
}

/// What all the instances of a script have in common.
struct Shape {
    is_tooling: bool,
    signals: Vec<StringName>,
    /// The variables that a test framework declares in a suite, which are its bookkeeping.
    inherited: HashSet<String>,
    /// The place and the name of each variable that counts, among all that an instance has.
    members: OnceCell<Vec<(usize, String)>>,
}

impl Shape {
    fn of(script: &Gd<Script>) -> Self {
        let name = |entry: VarDictionary| entry.at("name").to_string();
        let mut bases = std::iter::successors(script.get_base_script(), |base| base.get_base_script());
        let inherited = bases.find(is_tooling).map(|base| base.get_script_property_list()).unwrap_or_default();
        Self {
            is_tooling: is_tooling(script),
            signals: script
                .get_script_signal_list()
                .iter_shared()
                .map(|signal| StringName::from(&name(signal)))
                .collect(),
            inherited: inherited.iter_shared().map(name).collect(),
            members: OnceCell::new(),
        }
    }

    fn counts(&self, member: &str) -> bool {
        !(member.starts_with('@') || member.starts_with(PROBE_MEMBER_PREFIX) || self.inherited.contains(member))
    }
}

pub fn is_tooling(script: &Gd<Script>) -> bool {
    mutiny_engine::is_tooling(script.get_path().to_string().trim_start_matches("res://"))
}

pub fn has_usage(property: &VarDictionary, flag: PropertyUsageFlags) -> bool {
    property.at("usage").to::<i64>() as u64 & flag.ord() != 0
}

impl ValueHasher {
    pub fn new() -> Self {
        let tree = Engine::singleton().get_main_loop().expect("tests run in the main loop").cast();
        Self { tree, visited: HashSet::new(), native_properties: HashMap::new(), shapes: HashMap::new() }
    }

    pub fn tree(&self) -> Gd<SceneTree> {
        self.tree.clone()
    }

    pub fn root(&self) -> Gd<Node> {
        self.tree.get_root().expect("a running tree has a root").upcast()
    }

    /// An object counts once between two calls of this, where it is first met.
    pub fn forget_visits(&mut self) {
        self.visited.clear();
    }

    /// Keeps an object out of other values' hashes, because it is hashed apart or not at all.
    pub fn set_apart(&mut self, object: &Gd<Object>) {
        self.visited.insert(object.instance_id());
    }

    pub fn hash(&mut self, value: &Variant) -> u64 {
        self.fresh(|this, hash| this.value(value, hash, 0))
    }

    /// Each script variable apart.
    pub fn hash_members(&mut self, object: &Gd<Object>) -> Vec<(String, u64)> {
        let Some(shape) = self.shape(object) else { return Vec::new() };
        self.members(object, &shape).map(|(name, value)| (name.to_owned(), self.hash(&value))).collect()
    }

    /// All of a node but its script variables.
    pub fn hash_node_itself(&mut self, node: &Gd<Node>) -> u64 {
        let object = node.clone().upcast();
        let shape = self.shape(&object);
        self.fresh(|this, hash| this.native(&object, shape.as_deref(), hash, 0))
    }

    pub fn hash_children(&mut self, node: &Gd<Node>) -> u64 {
        self.fresh(|this, hash| this.children(node, hash, 0))
    }

    fn fresh(&mut self, write: impl FnOnce(&mut Self, &mut DefaultHasher)) -> u64 {
        let mut hash = DefaultHasher::new();
        write(self, &mut hash);
        hash.finish()
    }

    fn value(&mut self, value: &Variant, hash: &mut DefaultHasher, depth: u32) {
        let kind = value.get_type();
        kind.ord().hash(hash);
        match kind {
            _ if depth > MAX_DEPTH => {}
            // These hash by address.
            VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => value.booleanize().hash(hash),
            VariantType::ARRAY => {
                let array = value.to::<AnyArray>();
                array.len().hash(hash);
                array.iter_shared().for_each(|item| self.value(&item, hash, depth + 1));
            }
            VariantType::DICTIONARY => {
                let dictionary = value.to::<AnyDictionary>();
                dictionary.len().hash(hash);
                for (key, item) in dictionary.iter_shared() {
                    self.value(&key, hash, depth + 1);
                    self.value(&item, hash, depth + 1);
                }
            }
            VariantType::OBJECT => {
                // A null or freed object is false.
                if let Some(object) = value.booleanize().then(|| value.try_to::<Gd<Object>>().ok()).flatten() {
                    self.object(&object, hash, depth + 1);
                }
            }
            _ => value.hash_u32().hash(hash),
        }
    }

    fn object(&mut self, object: &Gd<Object>, hash: &mut DefaultHasher, depth: u32) {
        if !self.visited.insert(object.instance_id()) {
            return;
        }
        match self.shape(object) {
            None => self.native(object, None, hash, depth),
            Some(shape) if shape.is_tooling => {}
            Some(shape) => {
                self.native(object, Some(&shape), hash, depth);
                self.members(object, &shape).for_each(|(_, value)| self.value(&value, hash, depth));
            }
        }
    }

    fn native(&mut self, object: &Gd<Object>, shape: Option<&Shape>, hash: &mut DefaultHasher, depth: u32) {
        let class = object.get_class();
        let class_hash = class.hash_u32();
        class_hash.hash(hash);
        let properties = self.native_properties.entry(class_hash).or_insert_with(|| stored_properties(&class)).clone();
        for property in properties.iter() {
            self.value(&ClassDb::singleton().class_get_property(object, property), hash, depth);
        }
        for signal in shape.iter().flat_map(|shape| &shape.signals) {
            object.get_signal_connection_list(signal).len().hash(hash);
        }
        if let Ok(node) = object.clone().try_cast::<Node>() {
            (node.is_inside_tree(), node.is_processing(), node.is_physics_processing()).hash(hash);
            node.get_groups().len().hash(hash);
            self.children(&node, hash, depth);
        }
    }

    fn children(&mut self, node: &Gd<Node>, hash: &mut DefaultHasher, depth: u32) {
        node.get_children().iter_shared().for_each(|child| self.object(&child.upcast(), hash, depth + 1));
    }

    fn shape(&mut self, object: &Gd<Object>) -> Option<Rc<Shape>> {
        let script = object.get_script()?;
        Some(self.shapes.entry(script.instance_id()).or_insert_with(|| Rc::new(Shape::of(&script))).clone())
    }

    /// None for an instance of a script with no file, such as a double.
    fn members<'s>(
        &mut self,
        object: &Gd<Object>,
        shape: &'s Shape,
    ) -> impl Iterator<Item = (&'s str, Variant)> + use<'s> {
        let members =
            self.tree.call("members_of", &[object.to_variant()]).try_to::<VarDictionary>().unwrap_or_default();
        let counted = shape.members.get_or_init(|| {
            let names = members.keys_shared().map(|name| name.to_string());
            names.enumerate().filter(|(_, name)| shape.counts(name)).collect()
        });
        let values = members.values_array();
        counted.iter().filter_map(move |(place, name)| Some((name.as_str(), values.get(*place)?)))
    }
}

fn stored_properties(class: &GString) -> Rc<[StringName]> {
    let (classes, class) = (ClassDb::singleton(), StringName::from(class));
    if OPAQUE_CLASSES.iter().any(|opaque| classes.is_parent_class(&class, *opaque)) {
        return Rc::default();
    }
    let properties = classes.class_get_property_list(&class);
    let stored = properties.iter_shared().filter(|property| has_usage(property, PropertyUsageFlags::STORAGE));
    stored.map(|property| StringName::from(&property.at("name").to_string())).collect()
}
