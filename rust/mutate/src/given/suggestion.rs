//! From a model's variant of a function to a small edit that can be saved, and from that to a mutant.

use super::code_lines::{CodeLine, code_lines, spelling};
use super::function::Function;
use super::{SUGGESTED, powers, with_line_endings_of};
use crate::position::LineIndex;
use crate::syntax::{Token, lex};
use crate::{Mutant, Scope, Script, ids};

/// Some whole lines of a function, and what takes their place.
#[derive(Debug, Clone, PartialEq, Eq, serde::Deserialize)]
pub struct Suggestion {
    /// A [`Scope::name`].
    pub function: String,
    /// The [`Scope::fingerprint`] that it was made for.
    pub fingerprint: String,
    /// Occurs once in the function, comments aside.
    pub old: String,
    pub new: String,
}

/// Why a variant or a suggestion is not fit to be judged.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Flaw {
    #[error("its function has changed")]
    Stale,
    #[error("it changes more than the function's body")]
    LeavesFunction,
    #[error("it does not parse")]
    DoesNotParse,
    #[error("it is the same as the original")]
    Unchanged,
    #[error("it is the same as another mutant")]
    Duplicate,
    #[error("it makes new use of `{0}`, which could reach files, processes, the network or other code")]
    NewPower(String),
}

impl Script {
    /// The scopes that can have suggestions, in source order.
    pub fn function_names(&self) -> Vec<String> {
        let (tokens, lines) = (lex(self.source()).tokens, LineIndex::new(self.source()));
        let functions = self.scopes().iter().filter_map(|scope| Function::of(scope, self.source(), &tokens, &lines));
        functions.map(|function| function.scope.name.clone()).collect()
    }

    /// A function as a model is shown it. `None` for a scope that cannot have suggestions.
    pub fn function_text(&self, name: &str) -> Option<String> {
        Some(Function::find(self, &lex(self.source()).tokens, name)?.text())
    }

    /// Checks an untrusted text of a whole function, and gives the lines in which it differs.
    pub fn vet(&self, path: &str, name: &str, variant: &str) -> Result<Suggestion, Flaw> {
        if variant.contains(|character: char| character.is_control() && !matches!(character, '\t' | '\r' | '\n')) {
            return Err(Flaw::DoesNotParse);
        }
        let tokens = lex(self.source()).tokens;
        let function = Function::find(self, &tokens, name).ok_or(Flaw::Stale)?;
        let variant = function.indent_alike(variant).ok_or(Flaw::LeavesFunction)?;
        let suggestion = Suggestion::between(&function, &lex(&variant).tokens, &variant).ok_or(Flaw::Unchanged)?;
        let mutated = self.mutant_of(path, &suggestion)?.apply(self.source());
        if !Self::parse(path, mutated.as_bytes()).is_ok_and(|it| it.unread_lines().len() <= self.unread_lines().len()) {
            return Err(Flaw::DoesNotParse);
        }
        let own = spelling(&lex(&mutated).tokens);
        let is_same = |other: &std::sync::Arc<Mutant>| {
            other.scope == name && spelling(&lex(&other.apply(self.source())).tokens) == own
        };
        if self.mutants().iter().any(is_same) { Err(Flaw::Duplicate) } else { Ok(suggestion) }
    }

    /// The mutant that a suggestion stands for in this text of the script.
    pub fn mutant_of(&self, path: &str, suggestion: &Suggestion) -> Result<Mutant, Flaw> {
        let (source, lexed) = (self.source(), lex(self.source()));
        let function = Function::find(self, &lexed.tokens, &suggestion.function);
        let function = function.filter(|it| it.scope.fingerprint == suggestion.fingerprint).ok_or(Flaw::Stale)?;
        let (lines, old_tokens) = (function.lines(), lex(&suggestion.old).tokens);
        let old = only_run(&lines, &code_lines(&old_tokens)).ok_or(Flaw::Stale)?;
        let span = old[0].span().start..old[old.len() - 1].span().end;
        let mutated = crate::replaced(source, &span, &with_line_endings_of(source, &suggestion.new));

        let mutated_tokens = lex(&mutated).tokens;
        let variant = function.as_in(&mutated_tokens).ok_or(Flaw::LeavesFunction)?;
        if spelling(variant) == spelling(function.tokens()) {
            return Err(Flaw::Unchanged);
        }
        if let Some(word) = powers::new_power(&lexed.tokens, function.tokens(), variant) {
            return Err(Flaw::NewPower(word.into()));
        }
        let code = spelling(variant).to_hex();
        let identity = [path, &suggestion.function, &code].map(|text| (None, text));
        let mutant = self.given(ids::spelled(ids::digest(identity.into_iter())), SUGGESTED, &mutated);
        Ok(Mutant { scope: suggestion.function.as_str().into(), ..mutant })
    }

    /// Makes a suggestion one of the script's mutants.
    pub fn adopt(&mut self, path: &str, suggestion: &Suggestion) -> Result<(), Flaw> {
        let mutant = self.mutant_of(path, suggestion)?;
        if self.mutants().iter().any(|other| other.id == mutant.id) {
            return Err(Flaw::Duplicate);
        }
        self.add(mutant);
        Ok(())
    }

    /// The way back from a suggested mutant of this script, so that another text of it can adopt it.
    pub fn suggestion_of(&self, mutant: &Mutant) -> Option<Suggestion> {
        let mutated = mutant.apply(self.source());
        let (before, after) = (lex(self.source()).tokens, lex(&mutated).tokens);
        let function = Function::find(self, &before, &mutant.scope)?;
        Suggestion::between(&function, function.as_in(&after)?, &mutated)
    }
}

impl Suggestion {
    /// `None` if no line differs. `variant` are tokens of `text`.
    fn between(function: &Function, variant: &[Token], text: &str) -> Option<Self> {
        let (old, new) = (function.lines(), code_lines(variant));
        if old == new {
            return None;
        }
        let mut head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let mut tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        while head + tail >= new.len() || only_run(&old, &old[head..old.len() - tail]).is_none() {
            if head > 0 { head -= 1 } else { tail = tail.checked_sub(1)? }
        }
        let between = |lines: &[CodeLine], source: &str| {
            let lines = lines[head..lines.len() - tail].iter().map(|line| source[line.span()].replace('\r', ""));
            Vec::from_iter(lines).join("\n")
        };
        let Scope { name, fingerprint, .. } = function.scope.clone();
        Some(Self { function: name, fingerprint, old: between(&old, function.source), new: between(&new, text) })
    }
}

/// The one run of `lines` that equals `wanted`.
fn only_run<'a, 't>(lines: &'a [CodeLine<'t>], wanted: &[CodeLine<'t>]) -> Option<&'a [CodeLine<'t>]> {
    let mut runs = lines.windows(wanted.len().max(1)).filter(|run| *run == wanted);
    runs.next().filter(|_| runs.next().is_none())
}
