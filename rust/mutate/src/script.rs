//! A script that has been read: the crate's one entry point.

use crate::ignore::IgnoreComments;
use crate::mentions::Mentions;
use crate::mutants::Origin;
use crate::position::LineIndex;
use crate::probes::{Alteration, Placement, Probes, Triggers, Watch};
use crate::syntax::{Tree, lex};
use crate::{Filters, IdleComment, Mutant, Operators, Refusal, Scope, Trigger, mutants, refusal, scopes};
use std::sync::{Arc, OnceLock};

/// A script that has been read. `Send + Sync`, and it keeps no syntax tree.
pub struct Script {
    source: Arc<str>,
    /// Shared with the results.
    mutants: Vec<Arc<Mutant>>,
    /// One for each mutant.
    origins: Vec<Origin>,
    idle_comments: Vec<IdleComment>,
    forbids_redundant_await: bool,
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
        Self::read(Some(path), bytes)
    }

    /// For a script that only takes probes.
    pub fn without_mutants(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::read(None, bytes)
    }

    fn read(path: Option<&str>, bytes: &[u8]) -> Result<Self, Refusal> {
        let source = refusal::decode(bytes)?;
        let (lexed, lines) = (lex(source), LineIndex::new(source));
        refusal::check_nesting(&lexed.tokens, &lines)?;
        let tree = Tree::parse(source, &lexed.tokens);
        let scopes = scopes::find(&tree, &lines);
        let placement = Placement::new(&tree);
        let comments = IgnoreComments::new(source, &lexed, &lines, &scopes);
        let (mutants, origins) =
            path.map(|path| mutants::find(path, &tree, &scopes, &lines, &comments)).unwrap_or_default();
        Ok(Self {
            source: source.into(),
            mutants,
            origins,
            idle_comments: comments.idle(),
            forbids_redundant_await: false,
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

    pub fn shared_source(&self) -> Arc<str> {
        self.source.clone()
    }

    /// The mutants of every operator, in source order. No filter applies before [`Self::present`].
    pub fn mutants(&self) -> &[Arc<Mutant>] {
        &self.mutants
    }

    /// Whether one of these operators makes the mutant at this place. Several can make the same.
    pub fn is_made_by(&self, place: usize, operators: &Operators) -> bool {
        self.origins[place].operators.last_shared(operators).is_some()
    }

    /// Names a mutant after the most telling of these operators, and lets these filters set it aside.
    pub fn present(&mut self, place: usize, operators: &Operators, filters: Filters) {
        self.origins[place].present(Arc::make_mut(&mut self.mutants[place]), operators, filters);
    }

    /// A mutant of this text, with the name and the filtering that an earlier run gave it.
    pub fn recall(&self, place: usize, earlier: &Mutant) -> Mutant {
        let mut mutant = Mutant::clone(&self.mutants[place]);
        let filters = if earlier.ignored.is_some() { Filters::default() } else { Filters::NONE };
        self.origins[place].present(&mut mutant, &Operators::named(&earlier.operator).unwrap_or_default(), filters);
        mutant
    }

    pub fn idle_comments(&self) -> &[IdleComment] {
        &self.idle_comments
    }

    /// Says that the project makes an error of awaiting a function that is no coroutine.
    pub fn forbid_redundant_await(&mut self) {
        self.forbids_redundant_await = true;
    }

    /// Takes in a given mutant. No filter applies to it, and only a suggested one heeds ignore comments.
    pub(crate) fn add(&mut self, mut mutant: Mutant) {
        let operators = Operators::named(&mutant.operator).unwrap_or(Operators::NONE);
        // Reading the comments takes the tree again.
        if self.source.contains("ignore") {
            let (lexed, lines) = (lex(&self.source), LineIndex::new(&self.source));
            let tree = Tree::parse(&self.source, &lexed.tokens);
            let comments = IgnoreComments::new(&self.source, &lexed, &lines, &scopes::find(&tree, &lines));
            mutant.ignored = comments.reason(mutant.location.start.line, &operators).map(String::from);
            let still_idle = comments.idle();
            self.idle_comments.retain(|comment| still_idle.contains(comment));
        }
        let anchor = mutant.span.start;
        let place = self.mutants.partition_point(|other| other.span.start <= anchor);
        self.origins.insert(place, Origin { operators, filters: Filters::NONE, anchor, ends_coroutine: false });
        self.mutants.insert(place, mutant.into());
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

    /// What must happen before this mutant can have any effect.
    pub fn trigger_of(&self, mutant: &Mutant) -> Trigger {
        let first = self.mutants.partition_point(|other| other.span.start < mutant.span.start);
        let same_start = self.mutants[first..].iter().take_while(|other| other.span.start == mutant.span.start);
        match same_start.zip(&self.origins[first..]).find(|(other, _)| other.id == mutant.id) {
            // The scripts that await the function stop compiling, which a reload would not show.
            Some((_, origin)) if origin.ends_coroutine && self.forbids_redundant_await => {
                let function = mutant.scope.rsplit('.').next().unwrap_or_default();
                Trigger::Names { names: vec![function.into()], is_static: true }
            }
            Some((_, origin)) => self.trigger_at(origin.anchor),
            None => self.trigger_at(mutant.span.start),
        }
    }

    /// The trigger of the code at this byte offset.
    pub fn trigger_at(&self, offset: usize) -> Trigger {
        self.triggers.get(self.triggers.id_at(offset))
    }

    /// The triggers of each place where `name` stands as a whole word in code or in a string,
    /// without repeats. A mention in a constant's own declaration gives that constant's trigger.
    pub fn mentions(&self, name: &str) -> Vec<Trigger> {
        let mentions = self.mentions.get_or_init(|| Mentions::new(&self.source, &self.triggers));
        mentions.of(name).map(|id| self.triggers.get(id)).collect()
    }

    /// The comparison that the probed text watches and this mutant alters, if it alters nothing else.
    pub fn watch_of(&self, mutant: &Mutant) -> Option<(&Watch, Alteration)> {
        self.probes.altered_by(&self.source, mutant).filter(|_| !mutant.is_given())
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
