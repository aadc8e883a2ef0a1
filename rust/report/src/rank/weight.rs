//! Points, each with its reason.

#[derive(Clone, Default)]
pub struct Weight(Vec<(i32, String)>);

impl Weight {
    /// An empty reason is not shown.
    pub fn add(&mut self, points: i32, reason: impl Into<String>) {
        self.0.push((points, reason.into()));
    }

    pub fn add_if(&mut self, holds: bool, points: i32, reason: &str) {
        if holds {
            self.add(points, reason);
        }
    }

    /// A function's weight, as part of that of a mutant in it.
    pub fn inherited(self) -> Self {
        let halved = self.0.into_iter().map(|(points, reason)| (points / 2, reason));
        let (merits, faults): (Vec<_>, Vec<_>) = halved.partition(|(points, _)| points.is_positive());
        let words = Vec::from_iter(merits.iter().map(|(_, reason)| reason.as_str())).join(", ");
        let mut weight = Self(faults);
        let points = merits.iter().map(|(points, _)| points).sum();
        weight.add_if(!merits.is_empty(), points, &format!("its function holds logic ({words})"));
        weight
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(points, _)| points).sum()
    }

    /// What raises it most comes first, and what lowers it last.
    pub fn reasons(mut self) -> Vec<String> {
        self.0.retain(|(_, reason)| !reason.is_empty());
        self.0.sort_by_key(|(points, _)| -points);
        let first_against = self.0.iter().position(|(points, _)| *points < 0).filter(|&place| place > 0);
        let reasons = self.0.into_iter().enumerate();
        reasons
            .map(|(place, (_, reason))| if Some(place) == first_against { format!("but {reason}") } else { reason })
            .collect()
    }
}
