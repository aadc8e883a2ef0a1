//! The manual's entry for each operator, for those who have only the addon.

const MANUAL: &str = include_str!("../../../../docs/survivors.md");

/// On one line, with code between backticks.
pub fn reference(operator: &str) -> Option<String> {
    let mut lines = MANUAL.lines();
    lines.find(|line| line.strip_prefix("### ") == Some(operator))?;
    let entry = lines.take_while(|line| !line.starts_with('#')).filter(|line| !line.is_empty());
    Some(Vec::from_iter(entry).join(" "))
}
