//! A script that has been read: the crate's one entry point.

use crate::ignore::IgnoreComments;
use crate::mentions::Mentions;
use crate::position::LineIndex;
use crate::probes::{Placement, Probes, Triggers};
use crate::syntax::{Tree, lex};
use crate::{Mutant, Refusal, Scope, Trigger, mutants, refusal, scopes};
use std::sync::OnceLock;

/// A script that has been read. `Send + Sync`, and it keeps no syntax tree.
pub struct Script {
    source: String,
    mutants: Vec<Mutant>,
    scopes: Vec<Scope>,
    unread_lines: Vec<u32>,
    probes: Probes,
    triggers: Triggers,
    /// Built on first use, because listing never needs it.
    mentions: OnceLock<Mentions>,
}

impl Script {
    /// `path` is relative to the project, with forward slashes, and only goes into ids.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        let source = refusal::decode(bytes)?;
        let (lexed, lines) = (lex(source), LineIndex::new(source));
        refusal::check_nesting(&lexed.tokens, &lines)?;
        let tree = Tree::parse(source, &lexed.tokens);
        let scopes = scopes::find(&tree, &lines);
        let placement = Placement::new(&tree);
        Ok(Self {
            source: source.into(),
            mutants: mutants::find(path, &tree, &scopes, &lines, &IgnoreComments::new(source, &lexed, &lines)),
            scopes: scopes.into_iter().map(|(_, scope)| scope).collect(),
            unread_lines: tree
                .unread_spans()
                .flat_map(|span| lines.line(span.start)..=lines.line(span.end - 1))
                .collect(),
            triggers: Triggers::new(&tree, &placement),
            probes: placement.into_probes(),
            mentions: OnceLock::new(),
        })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The mutants of every operator, in source order.
    pub fn mutants(&self) -> &[Mutant] {
        &self.mutants
    }

    /// In source order.
    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    /// The scope that holds this line, counting a member's annotations as part of it.
    pub fn scope_at(&self, line: u32) -> Option<&Scope> {
        let first_not_above = self.scopes.partition_point(|scope| scope.last_line < line);
        self.scopes.get(first_not_above).filter(|scope| scope.first_line <= line)
    }

    /// The lines that could not be read, and so have no mutants.
    pub fn unread_lines(&self) -> &[u32] {
        &self.unread_lines
    }

    /// The trigger of the code at this byte offset, such as a mutant's `span.start`.
    pub fn trigger_at(&self, offset: usize) -> Trigger {
        self.triggers.get(self.triggers.id_at(offset))
    }

    /// The triggers of each place where `name` stands as a whole word in code or in a string,
    /// without repeats. A mention in a constant's own declaration gives that constant's trigger.
    pub fn mentions(&self, name: &str) -> Vec<Trigger> {
        let mentions = self.mentions.get_or_init(|| Mentions::new(&self.source, &self.triggers));
        mentions.of(name).iter().map(|&id| self.triggers.get(id)).collect()
    }

    pub fn probe_count(&self) -> u32 {
        self.probes.count()
    }

    /// Each line that holds a probe, ascending, with its first one.
    pub fn probed_lines(&self) -> Vec<(u32, u32)> {
        let lines = LineIndex::new(&self.source);
        let mut probed = Vec::from_iter(self.probes.places().map(|(offset, probe)| (lines.line(offset), probe)));
        probed.dedup_by_key(|(line, _)| *line);
        probed
    }

    /// The source with its probes, numbered from `first_probe`. Every line keeps its number.
    pub fn probed(&self, first_probe: u32) -> String {
        self.probes.insert_into(&self.source, first_probe)
    }
}
