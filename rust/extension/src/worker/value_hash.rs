//! Hashes of Godot values by content, equal across processes, made without running any script.

use godot::classes::{ClassDb, Engine, Script};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use mutiny_mutate::PROBE_MEMBER_PREFIX;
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
    native_properties: HashMap<String, Rc<[StringName]>>,
    /// By script: the variables to leave out, or `None` for a script of the test tools.
    hidden_members: HashMap<InstanceId, Option<Rc<HashSet<String>>>>,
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
        Self { tree, visited: HashSet::new(), native_properties: HashMap::new(), hidden_members: HashMap::new() }
    }

    pub fn tree(&self) -> Gd<SceneTree> {
        self.tree.clone()
    }

    pub fn root(&self) -> Gd<Node> {
        self.tree.get_root().expect("a running tree has a root").upcast()
    }

    pub fn hash(&mut self, value: &Variant) -> u64 {
        self.fresh(None, |this, hash| this.value(value, hash, 0))
    }

    /// Each script variable apart.
    pub fn hash_members(&mut self, object: &Gd<Object>) -> impl Iterator<Item = (String, u64)> {
        let owner = Some(object.instance_id());
        let members = self.members(object).unwrap_or_default();
        members
            .into_iter()
            .map(move |(name, value)| (name, self.fresh(owner, |this, hash| this.value(&value, hash, 0))))
    }

    /// All of a node but its script variables.
    pub fn hash_node_itself(&mut self, node: &Gd<Node>) -> u64 {
        self.fresh(Some(node.instance_id()), |this, hash| this.native(&node.clone().upcast(), hash, 0))
    }

    pub fn hash_children(&mut self, node: &Gd<Node>) -> u64 {
        self.fresh(Some(node.instance_id()), |this, hash| this.children(node, hash, 0))
    }

    fn fresh(&mut self, owner: Option<InstanceId>, write: impl FnOnce(&mut Self, &mut DefaultHasher)) -> u64 {
        self.visited.clear();
        self.visited.extend(owner);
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
        if !self.visited.insert(object.instance_id()) || self.is_tool_object(object) {
            return;
        }
        self.native(object, hash, depth);
        for (_, value) in self.members(object).unwrap_or_default() {
            self.value(&value, hash, depth);
        }
    }

    fn native(&mut self, object: &Gd<Object>, hash: &mut DefaultHasher, depth: u32) {
        let class = object.get_class().to_string();
        class.hash(hash);
        for property in self.native_properties(class).iter() {
            self.value(&ClassDb::singleton().class_get_property(object, property), hash, depth);
        }
        let signals = object.get_script().map(|script| script.get_script_signal_list()).unwrap_or_default();
        for signal in signals.iter_shared() {
            object.get_signal_connection_list(&signal.at("name").to_string()).len().hash(hash);
        }
        if let Ok(node) = object.clone().try_cast::<Node>() {
            (node.is_inside_tree(), node.is_processing(), node.is_physics_processing()).hash(hash);
            node.get_groups().len().hash(hash);
            self.children(&node, hash, depth);
        }
    }

    fn children(&mut self, node: &Gd<Node>, hash: &mut DefaultHasher, depth: u32) {
        // The root holds the test tools, and is observed apart.
        if *node != self.root() {
            node.get_children().iter_shared().for_each(|child| self.object(&child.upcast(), hash, depth + 1));
        }
    }

    fn native_properties(&mut self, class: String) -> Rc<[StringName]> {
        let stored = |class: &String| {
            let classes = ClassDb::singleton();
            if OPAQUE_CLASSES.iter().any(|opaque| classes.is_parent_class(class, *opaque)) {
                return Rc::default();
            }
            let is_stored = |property: &VarDictionary| has_usage(property, PropertyUsageFlags::STORAGE);
            let properties = classes.class_get_property_list(class);
            let names = properties.iter_shared().filter(is_stored).map(|property| property.at("name").to_string());
            names.map(|name| StringName::from(&name)).collect()
        };
        self.native_properties.entry(class).or_insert_with_key(stored).clone()
    }

    fn is_tool_object(&mut self, object: &Gd<Object>) -> bool {
        object.get_script().is_some_and(|script| self.hidden_members(&script).is_none())
    }

    /// A suite's variables that its framework declares are bookkeeping.
    fn hidden_members(&mut self, script: &Gd<Script>) -> Option<Rc<HashSet<String>>> {
        let inherited = || {
            let mut bases = std::iter::successors(script.get_base_script(), |base| base.get_base_script());
            let declared = bases.find(is_tooling).map(|base| base.get_script_property_list()).unwrap_or_default();
            Rc::new(declared.iter_shared().map(|property| property.at("name").to_string()).collect())
        };
        self.hidden_members.entry(script.instance_id()).or_insert_with(|| (!is_tooling(script)).then(inherited)).clone()
    }

    fn members(&mut self, object: &Gd<Object>) -> Option<Vec<(String, Variant)>> {
        let hidden = self.hidden_members(&object.get_script()?)?;
        let members = self.tree.call("members_of", &[object.to_variant()]).try_to::<VarDictionary>().ok()?;
        let is_shown =
            |name: &str| !(name.starts_with('@') || name.starts_with(PROBE_MEMBER_PREFIX) || hidden.contains(name));
        Some(
            members
                .iter_shared()
                .map(|(name, value)| (name.to_string(), value))
                .filter(|(name, _)| is_shown(name))
                .collect(),
        )
    }
}
