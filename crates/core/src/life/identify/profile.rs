//! The figures by which LifeWiki describes something that repeats.

use serde::Serialize;

use super::{
    Subject, Verdict,
    cell_periods::{CellPeriods, Changes},
};
use crate::life::{
    Cells, Error, Progress, Rule, Universe,
    job::Sliced,
    number::with_commas,
    objects::{marks, probe::Probe},
};

/// A pattern is not measured if the generations of one period have more cells than this together.
const MAX_CELLS: u128 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Profile {
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Of the cells that an oscillator ever has, the share that change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volatility: Option<f64>,
    /// The generations until it is back, perhaps turned or reflected.
    #[serde(rename = "mod")]
    pub modulus: u64,
    pub min_population: u64,
    pub max_population: u64,
    /// Only an oscillator has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_periods: Option<CellPeriods>,
}

impl Profile {
    /// Measures the oscillator or spaceship that `verdict` says `universe` becomes.
    pub fn of<'a>(
        universe: &'a Universe,
        verdict: &'a Verdict,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<Option<Self>, Error>> {
        Box::pin(Self::measure(universe, verdict, Subject::LiveCells, progress))
    }

    /// Like [`Self::of`], for a verdict of `identify_with_marks`.
    pub fn with_marks<'a>(
        universe: &'a Universe,
        verdict: &'a Verdict,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<Option<Self>, Error>> {
        Box::pin(Self::measure(universe, verdict, Subject::EveryState, progress))
    }

    async fn measure(
        universe: &Universe,
        verdict: &Verdict,
        subject: Subject,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let (Verdict::Oscillator { since, period, .. } | Verdict::Spaceship { since, period, .. }) =
            *verdict
        else {
            return Ok(None);
        };
        let mut probe = Probe::copy_of(&subject.of(universe)?, progress)?;
        probe.advance(since - universe.generation()).await?;
        if probe.population() * u128::from(period) > MAX_CELLS {
            return Ok(None);
        }
        let has_boundaries = subject == Subject::LiveCells && probe.rule().has_marks();
        let counted =
            |cells: Cells| if has_boundaries { cells.with_states(marks::folded) } else { cells };

        let first = counted(probe.cells()?);
        let images = images(&counted(probe.unrolled()?), &probe.rule(), subject);
        let mut now = first.clone();
        // The rotor is the cells of an oscillator that change.
        let mut rotor = Cells::default();
        let mut rotor_changes = Changes::default();
        let mut changes = 0;
        let mut modulus = period;
        let mut min_population = first.population();
        let mut max_population = first.population();
        for generation in 1..=period {
            probe.advance(1).await?;
            let next = counted(probe.cells()?);
            let changed = next.unlike(&now).over(&now.unlike(&next));
            changes += changed.population();
            if matches!(verdict, Verdict::Oscillator { .. }) {
                rotor = changed.over(&rotor);
                rotor_changes.add(generation, &changed, &next);
            }
            if generation < modulus
                && next.population() == first.population()
                && images.contains(&counted(probe.unrolled()?).normalised())
            {
                modulus = generation;
            }
            min_population = min_population.min(next.population());
            max_population = max_population.max(next.population());
            now = next;
        }
        let ever_alive = rotor.over(&first).population();
        let mut cell_periods = None;
        if !rotor.is_empty() {
            cell_periods = rotor_changes.into_periods(period, first.outside(&rotor));
        }
        Ok(Some(Self {
            heat: changes as f64 / period as f64,
            volatility: (!rotor.is_empty()).then(|| rotor.population() as f64 / ever_alive as f64),
            modulus,
            min_population,
            max_population,
            cell_periods,
        }))
    }

    /// Each figure's name, and its value in words.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let to_two_places = |figure: f64| ((figure * 100.0).round() / 100.0).to_string();
        let mut population = with_commas(self.min_population);
        if self.max_population != self.min_population {
            population += &format!(" to {}", with_commas(self.max_population));
        }
        let mut figures = vec![("population", population), ("heat", to_two_places(self.heat))];
        if let Some(volatility) = self.volatility {
            figures.push(("volatility", to_two_places(volatility)));
        }
        figures.push(("mod", with_commas(self.modulus)));
        figures
    }
}

/// The cells in each orientation that their rule cannot tell from this one.
fn images(cells: &Cells, rule: &Rule, subject: Subject) -> Vec<Cells> {
    match subject.local_rule(rule) {
        Some(local) => local.orientations.iter().map(|turn| turn.of(cells)).collect(),
        None if rule.is_isotropic() => cells.orientations().collect(),
        None => vec![cells.normalised()],
    }
}
