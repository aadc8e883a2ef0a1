//! The words of a name, in `snake_case`, `CamelCase` or capitals.

#[derive(Clone, Copy)]
pub struct Word<'n>(&'n [u8]);

impl Word<'_> {
    pub fn is(self, any_of: &[&str]) -> bool {
        any_of.iter().any(|other| self.0.eq_ignore_ascii_case(other.as_bytes()))
    }
}

pub fn words(name: &str) -> impl Iterator<Item = Word<'_>> {
    let humps = name.as_bytes().chunk_by(|letter, next| !(letter.is_ascii_lowercase() && next.is_ascii_uppercase()));
    humps.flat_map(|hump| hump.split(|&letter| letter == b'_')).filter(|word| !word.is_empty()).map(Word)
}

pub fn has_word(name: &str, any_of: &[&str]) -> bool {
    words(name).any(|word| word.is(any_of))
}

pub fn starts_with_word(name: &str, any_of: &[&str]) -> bool {
    words(name).next().is_some_and(|word| word.is(any_of))
}

pub fn ends_with_word(name: &str, any_of: &[&str]) -> bool {
    words(name).last().is_some_and(|word| word.is(any_of))
}
