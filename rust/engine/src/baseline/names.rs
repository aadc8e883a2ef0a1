//! Follows constants, enums and statics, which take no probe, to the code that mentions them.

use crate::rig::Rig;
use compact_str::CompactString;
use mutiny_mutate::Trigger;
use regex::Regex;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

/// Code that calls this can read any constant.
const READS_ALL_CONSTANTS: &str = "get_script_constant_map";

/// Where words stand in the project.
#[derive(Default)]
pub struct WordIndex {
    /// Places in the rig's sources.
    scripts: HashMap<CompactString, Vec<u32>>,
    /// The text of scenes and resources that hold built-in scripts, which take no probes.
    built_in: String,
}

impl WordIndex {
    pub fn build(rig: &Rig) -> Self {
        static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+").expect("the pattern is fixed"));
        let mut index = Self::default();
        for (place, (_, text)) in rig.sources.iter().enumerate() {
            for word in WORD.find_iter(text).map(|word| word.as_str()).collect::<BTreeSet<_>>() {
                index.scripts.entry(word.into()).or_default().push(place as u32);
            }
        }
        index.built_in = rig.mirror.text_resources().filter(|text| text.contains("script/source = ")).collect();
        index
    }
}

/// All the code that the value of some names can reach first.
#[derive(Default)]
pub struct Uses {
    /// With `None` for a script that cannot be read. A [`Trigger::Names`] here is spent.
    pub triggers: Vec<(usize, Option<Trigger>)>,
    pub is_in_built_in_script: bool,
    /// A static variable is made from it.
    pub is_static: bool,
}

/// `mentions` gives the triggers of a name in a script, or `None` if the script cannot be read.
pub fn uses(
    index: &WordIndex,
    names: &[String],
    mut mentions: impl FnMut(usize, &str) -> Option<Vec<Trigger>>,
) -> Uses {
    let mut uses = Uses::default();
    let mut pending: Vec<String> = names.iter().cloned().chain([READS_ALL_CONSTANTS.to_owned()]).collect();
    let mut seen: BTreeSet<String> = pending.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        uses.is_in_built_in_script |= index.built_in.contains(&name);
        for script in index.scripts.get(name.as_str()).into_iter().flatten().map(|&place| place as usize) {
            let Some(triggers) = mentions(script, &name) else {
                uses.triggers.push((script, None));
                continue;
            };
            for trigger in triggers {
                if let Trigger::Names { names, is_static } = trigger {
                    uses.is_static |= is_static;
                    pending.extend(names.into_iter().filter(|name| seen.insert(name.clone())));
                    // Its script inlines the value, whether or not anything then reads it.
                    uses.triggers.push((script, Some(Trigger::Names { names: Vec::new(), is_static })));
                } else {
                    uses.triggers.push((script, Some(trigger)));
                }
            }
        }
    }
    uses
}
