//! A set of operators, and the names and groups that spell one.

use super::{ALL, FAMILIES, NOT_BY_DEFAULT};
use std::ops::BitOr;

/// A choice of operators. Parsed from a comma-separated list of names and groups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Operators {
    /// One for each place in [`ALL`].
    bits: u64,
}

/// `name` is empty when the list is.
#[derive(Debug, thiserror::Error)]
#[error("{}; choose from {}", complaint(name), known.join(", "))]
pub struct UnknownOperator {
    pub name: String,
    pub known: Vec<&'static str>,
}

fn complaint(name: &str) -> String {
    if name.is_empty() { "no operator is named".into() } else { format!("unknown operator `{name}`") }
}

impl UnknownOperator {
    fn new(name: &str) -> Self {
        let groups = ["default", "all"].into_iter().chain(FAMILIES.map(|(family, _)| family));
        Self { name: name.into(), known: groups.chain(Operators::all().names()).collect() }
    }
}

impl Operators {
    pub(crate) const NONE: Self = Self { bits: 0 };

    pub fn all() -> Self {
        Self::such_that(|_| true)
    }

    pub(crate) fn only(place: usize) -> Self {
        Self { bits: 1 << place }
    }

    /// By the name of an operator or of a group.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let chosen = match (word, FAMILIES.iter().find(|(family, _)| *family == word)) {
            ("all", _) => Self::all(),
            ("default", _) => Self::default(),
            (_, Some((_, members))) => Self::such_that(|name| members.iter().any(|member| member.name == name)),
            _ => Self::such_that(|name| name == word),
        };
        (chosen != Self::NONE).then_some(chosen)
    }

    fn such_that(is_chosen: impl Fn(&str) -> bool) -> Self {
        let places = (0..ALL.len()).filter(|&place| is_chosen(ALL[place].name));
        places.map(Self::only).fold(Self::NONE, Self::bitor)
    }

    pub fn contains(&self, operator: &str) -> bool {
        self.names().any(|name| name == operator)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let bits = self.bits;
        (0..ALL.len()).filter(move |place| bits >> place & 1 == 1).map(|place| ALL[place].name)
    }

    /// The name of the last operator that both sets have.
    pub(crate) fn last_shared(&self, other: &Self) -> Option<&'static str> {
        Some(ALL[(self.bits & other.bits).checked_ilog2()? as usize].name)
    }
}

impl BitOr for Operators {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits }
    }
}

impl Default for Operators {
    fn default() -> Self {
        Self::such_that(|name| !NOT_BY_DEFAULT.contains(&name))
    }
}

impl std::str::FromStr for Operators {
    type Err = UnknownOperator;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let mut chosen = Self::NONE;
        for word in list.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            chosen = chosen | Self::named(word).ok_or_else(|| UnknownOperator::new(word))?;
        }
        if chosen == Self::NONE { Err(UnknownOperator::new("")) } else { Ok(chosen) }
    }
}

/// The list that parses back to this choice.
impl std::fmt::Display for Operators {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&Vec::from_iter(self.names()).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(list: &str) -> Operators {
        list.parse().unwrap()
    }

    #[test]
    fn parses_names_and_groups() {
        assert_eq!(parse("logical-not, numeric,").to_string(), "numeric,logical-not");
        assert_eq!(["numeric", "modulo"].map(|name| parse("numeric").contains(name)), [true, false]);
        assert_eq!(parse("modulo,classic").names().count(), 9);
        assert_eq!(parse("classic,logic,values,calls,godot,suggested"), parse("all"));
    }

    #[test]
    fn the_default_has_classic_and_most_of_each_family() {
        assert_eq!(parse("default,classic"), Operators::default());
        assert_eq!(Operators::default().names().count() + NOT_BY_DEFAULT.len(), ALL.len());
        for (family, members) in FAMILIES {
            let chosen = members.iter().filter(|member| Operators::default().contains(member.name));
            assert!(2 * chosen.count() >= members.len(), "{family}");
        }
    }

    #[test]
    fn rejects_unknown_names_and_empty_lists() {
        let message = |list: &str| list.parse::<Operators>().unwrap_err().to_string();
        assert!(message("numeric,nope").starts_with("unknown operator `nope`; choose from default, all, classic, "));
        assert!(message(" , ").starts_with("no operator is named; choose from "));
    }
}
