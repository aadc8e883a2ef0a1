//! What outlives a test, and so could carry a mutant's effect to a test that never reaches it.

use super::loaded_script;
use super::value_hash::{ValueHasher, has_usage, is_tooling};
use godot::classes::{Engine, GDScript, Input, InputMap, Script, TranslationServer};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use mutiny_engine::protocol::SUITE_STATE_PREFIX;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A script or an inner class that holds values of its own.
struct Holder {
    name: String,
    script: Gd<GDScript>,
    /// Static variables, and constants that are resources.
    members: Vec<StringName>,
}

pub struct StateHistory {
    not_yet_loaded: Vec<String>,
    holders: Vec<Holder>,
    hasher: ValueHasher,
    /// Each key's latest hash, and a hash of when it changed to what.
    history: BTreeMap<String, (u64, DefaultHasher)>,
    records: u32,
}

impl StateHistory {
    pub fn new(scripts: Vec<String>) -> Self {
        Self {
            not_yet_loaded: scripts,
            holders: Vec::new(),
            hasher: ValueHasher::new(),
            history: BTreeMap::new(),
            records: 0,
        }
    }

    pub fn into_hashes(self) -> BTreeMap<String, u64> {
        self.history.into_iter().map(|(key, (_, changes))| (key, changes.finish())).collect()
    }

    /// Changes nothing that a test could see, and raises no error.
    pub fn record(&mut self, suite: Option<InstanceId>) {
        let mut engine = Engine::singleton();
        let was_printing = engine.is_printing_error_messages();
        engine.set_print_error_messages(false);
        let now = self.snapshot(suite.and_then(|suite| Gd::try_from_instance_id(suite).ok()));
        engine.set_print_error_messages(was_printing);

        self.records += 1;
        for (key, hash) in now {
            let (latest, changes) = self.history.entry(key).or_default();
            if std::mem::replace(latest, hash) != hash {
                (self.records, hash).hash(changes);
            }
        }
    }

    fn snapshot(&mut self, suite: Option<Gd<Object>>) -> Vec<(String, u64)> {
        let holders = &mut self.holders;
        self.not_yet_loaded
            .retain(|path| loaded_script(path).map(|script| add_holder(holders, path, script)).is_none());

        let hasher = &mut self.hasher;
        let tree = hasher.tree();
        let mut state = vec![("engine".to_owned(), engine_hash(&tree))];
        let root = hasher.root();
        let nodes: Vec<Gd<Node>> = root.get_children().iter_shared().collect();
        hasher.forget_visits();
        for object in nodes.iter().chain([&root]).map(|node| node.clone().upcast()).chain(suite.clone()) {
            hasher.set_apart(&object);
        }
        let mut strays = DefaultHasher::new();
        for node in nodes {
            let object = node.clone().upcast::<Object>();
            if Some(&object) == suite.as_ref() || node.get_script().is_some_and(|script| is_test_code(&script)) {
                continue;
            }
            // An autoload's variables get keys of their own, so that one holding a time hides no other.
            let name = node.get_name().to_string();
            let members = hasher.hash_members(&object);
            if name.starts_with('@') {
                members.hash(&mut strays);
            } else {
                state.extend(members.into_iter().map(|(member, hash)| (format!("{name}.{member}"), hash)));
            }
            hasher.hash_node_itself(&node).hash(&mut strays);
        }
        state.push(("tree".to_owned(), strays.finish()));
        for holder in &self.holders {
            for member in &holder.members {
                state.push((format!("{}.{member}", holder.name), hasher.hash(&holder.script.get(member))));
            }
        }
        if let Some(suite) = suite {
            let members = hasher.hash_members(&suite).into_iter();
            state.extend(members.map(|(member, hash)| (format!("{SUITE_STATE_PREFIX}{member}"), hash)));
            if let Ok(node) = suite.try_cast::<Node>() {
                state.push((format!("{SUITE_STATE_PREFIX}children"), hasher.hash_children(&node)));
            }
        }
        state
    }
}

/// Mutiny's adapter, or a framework's suite that is waiting to be freed.
fn is_test_code(script: &Gd<Script>) -> bool {
    std::iter::successors(Some(script.clone()), |script| script.get_base_script()).any(|script| is_tooling(&script))
}

fn add_holder(holders: &mut Vec<Holder>, name: &str, script: Gd<GDScript>) {
    // Listed at once, so that inner classes which name each other end the search.
    let place = holders.len();
    holders.push(Holder { name: name.to_owned(), script: script.clone(), members: Vec::new() });
    let is_variable = |property: &VarDictionary| has_usage(property, PropertyUsageFlags::SCRIPT_VARIABLE);
    let properties = script.get_property_list();
    let mut members: Vec<StringName> = properties
        .iter_shared()
        .filter(is_variable)
        .map(|property| property.at("name").to_string())
        .filter(|member| !script.has_method(&format!("@{member}_getter")))
        .map(|member| StringName::from(&member))
        .collect();
    for (constant, value) in script.get_script_constant_map().iter_shared() {
        match value.try_to::<Gd<GDScript>>() {
            Ok(inner) if inner.get_path().is_empty() && holders.iter().all(|holder| holder.script != inner) => {
                add_holder(holders, &format!("{name}.{constant}"), inner);
            }
            Err(_) if value.get_type() == VariantType::OBJECT => members.push(constant.to()),
            _ => {}
        }
    }
    holders[place].members = members;
}

fn engine_hash(tree: &Gd<SceneTree>) -> u64 {
    let (engine, input) = (Engine::singleton(), Input::singleton());
    let mut hash = DefaultHasher::new();
    (engine.get_time_scale().to_bits(), engine.get_physics_ticks_per_second(), tree.is_paused()).hash(&mut hash);
    TranslationServer::singleton().get_locale().hash_u32().hash(&mut hash);
    InputMap::singleton().get_actions().len().hash(&mut hash);
    (input.is_anything_pressed(), input.get_mouse_mode().ord()).hash(&mut hash);
    hash.finish()
}
