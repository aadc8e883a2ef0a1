//! Where a run's time went, from the engine's trace.

use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Default)]
struct Total {
    count: u32,
    seconds: f64,
    test_seconds: f64,
}

/// The largest cost first. Times are summed over the jobs.
pub fn print(trace: &Path) -> Result<()> {
    let mut totals: BTreeMap<String, Total> = BTreeMap::new();
    for line in fs_err::read_to_string(trace)?.lines() {
        let span: serde_json::Value = serde_json::from_str(line)?;
        let total = totals.entry(span["what"].as_str().unwrap_or_default().to_owned()).or_default();
        total.count += 1;
        total.seconds += span["seconds"].as_f64().unwrap_or_default();
        total.test_seconds += span["test_seconds"].as_f64().unwrap_or_default();
    }
    let observing = share_of_observing(&totals);
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|(_, one), (_, other)| other.seconds.total_cmp(&one.seconds));
    for (what, Total { count, seconds, test_seconds }) in totals {
        println!("    {what:<28} {count:>4} {seconds:>7.1} s, of which tests {test_seconds:>5.1} s");
    }
    println!("    Probes and watched values together cost {:.1}% of that.", 100.0 * observing);
    Ok(())
}

/// By how much longer the suite takes under probes, which is applied to the rehearsals too.
fn share_of_observing(totals: &BTreeMap<String, Total>) -> f64 {
    let tests = |what: &str| totals.get(what).map_or(0.0, |total| total.test_seconds);
    let added = (1.0 - tests("baseline") / tests("coverage")).max(0.0) * (tests("coverage") + tests("rehearsals"));
    added / totals.values().map(|total| total.seconds).sum::<f64>()
}
