//! Finds the variants in what a model wrote. They are still untrusted afterwards.

use mutiny_report::printable;

const FENCE: &str = "```";
const LONGEST_IDEA: usize = 200;

#[derive(Debug, PartialEq)]
pub struct Variant {
    pub code: String,
    /// The comment above it.
    pub idea: String,
}

/// `function` is a scope's name. Talk around the code is passed over, and so is a variant that was cut off.
pub fn variants(reply: &str, function: &str, is_cut_off: bool) -> Vec<Variant> {
    let name = function.rsplit('.').next().unwrap_or(function);
    let answer = reply.rsplit_once("</think>").map_or(reply, |(_, answer)| answer);
    let lines = Vec::from_iter(answer.lines());
    let pieces = Vec::from_iter(lines.split(|line| line.trim_start().starts_with(FENCE)));
    let mut variants = Vec::new();
    for (place, piece) in pieces.iter().enumerate() {
        let is_code = place % 2 == 1 || pieces.len() == 1;
        let heading =
            place.checked_sub(1).and_then(|before| pieces[before].iter().rfind(|line| !line.trim().is_empty()));
        let mut found = if is_code { in_block(piece, name, heading.copied()) } else { Vec::new() };
        if is_cut_off && place == pieces.len() - 1 {
            found.pop();
        }
        variants.extend(found);
    }
    variants
}

/// A block may hold several variants. Whatever follows one goes with it, and so spoils it.
fn in_block(lines: &[&str], name: &str, heading: Option<&str>) -> Vec<Variant> {
    let declared = |line: &str| {
        let rest = line.trim_start().trim_start_matches("static ").strip_prefix("func ")?;
        Some(rest.split('(').next()?.trim() == name)
    };
    let mut starts = Vec::from_iter((0..lines.len()).filter(|&place| declared(lines[place]) == Some(true)));
    if starts.is_empty() {
        // It was renamed, and is counted as dropped.
        starts.extend(lines.iter().position(|line| declared(line).is_some()));
    }
    let variant = |(&start, end): (&usize, usize)| {
        let comment = lines[..start].iter().rfind(|line| !line.trim().is_empty()).copied();
        let idea = comment.filter(|line| line.trim_start().starts_with('#')).or(heading).unwrap_or_default();
        let idea = printable(idea.trim_matches(['#', '*', ' ', '\t'])).chars().take(LONGEST_IDEA).collect();
        Variant { code: lines[start..end].join("\n"), idea }
    };
    starts.iter().zip(starts.iter().copied().skip(1).chain([lines.len()])).map(variant).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The idea and the last word of each variant of `f`.
    fn found(reply: &str, is_cut_off: bool) -> Vec<String> {
        let brief = |it: &Variant| format!("{}: {}", it.idea, it.code.lines().nth(1).unwrap_or_default().trim());
        variants(reply, "Inner.f", is_cut_off).iter().map(brief).collect()
    }

    #[test]
    fn talk_and_thinking_are_passed_over() {
        let reply = "<think>```\nfunc f():\n\tmaybe\n```</think>Sure!\r\n```gdscript\r\n# One\x1b\r\nfunc f():\r\n\ta\r\n```\r\n\
                     **Two**\n\n  ```\n  static func f ():\n    b\n  ```\n```sh\nls\n```\nfunc f() is done.";
        assert_eq!(found(reply, false), ["One\\u{1b}: a", "Two: b"]);
        assert!(found("I cannot help with that.", false).is_empty());
    }

    #[test]
    fn a_block_may_hold_several_and_need_no_fence() {
        let block = "# One\nfunc f():\n\ta\n\n# Two\nfunc f():\n\tb\n";
        assert_eq!(found(block, false), ["One: a", "Two: b"]);
        assert_eq!(found(&format!("```\n{block}```"), false), ["One: a", "Two: b"]);
    }

    #[test]
    fn only_the_unfinished_variant_of_a_cut_off_reply_is_lost() {
        let whole = "```\nfunc f():\n\ta\n```\n";
        assert_eq!(found(&format!("{whole}```\nfunc f():\n\tb"), true), [": a"]);
        assert_eq!(found(&format!("{whole}And th"), true), [": a"]);
    }
}
