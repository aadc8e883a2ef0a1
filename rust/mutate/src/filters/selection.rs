//! A set of filters, and the names that spell one.

use super::ALL;

/// A choice of filters, by default all. Parsed from a comma-separated list of names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Filters {
    /// One for each place in [`ALL`].
    bits: u16,
}

#[derive(Debug, thiserror::Error)]
#[error("unknown filter `{0}`; choose from {names}", names = Vec::from_iter(ALL.iter().map(|it| it.name)).join(", "))]
pub struct UnknownFilter(String);

impl Filters {
    pub const NONE: Self = Self { bits: 0 };

    pub(super) fn such_that(is_chosen: impl Fn(usize) -> bool) -> Self {
        Self { bits: (0..ALL.len()).filter(|&place| is_chosen(place)).map(|place| 1 << place).sum() }
    }

    /// The name and the reason of the first filter that both sets have.
    pub(crate) fn reason(self, other: Self) -> Option<String> {
        let filter = ALL.get((self.bits & other.bits).trailing_zeros() as usize)?;
        Some(format!("The {} filter sets it aside: {}.", filter.name, filter.why))
    }
}

impl Default for Filters {
    fn default() -> Self {
        Self::such_that(|_| true)
    }
}

impl std::str::FromStr for Filters {
    type Err = UnknownFilter;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let words = Vec::from_iter(list.split(',').map(str::trim).filter(|word| !word.is_empty()));
        match words.iter().find(|word| ALL.iter().all(|filter| filter.name != **word)) {
            Some(unknown) => Err(UnknownFilter(unknown.to_string())),
            None => Ok(Self::such_that(|place| words.contains(&ALL[place].name))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_names_and_rejects_others() {
        assert_eq!(" , ".parse::<Filters>().unwrap(), Filters::NONE);
        let message = "tuning, nope".parse::<Filters>().unwrap_err().to_string();
        assert!(message.starts_with("unknown filter `nope`; choose from logging, "), "{message}");
    }
}
