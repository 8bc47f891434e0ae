//! The figures by which LifeWiki describes something that repeats.

use serde::Serialize;

use super::Verdict;
use crate::life::{
    Cells, Error, Progress, Universe,
    number::with_commas,
    objects::{LocalRule, probe::Probe},
};

/// A period of more cells than this, in all its generations, is not measured.
const MAX_CELLS: u128 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
}

impl Profile {
    /// Of the oscillator or spaceship that `verdict` says `universe` becomes.
    pub async fn of(
        universe: &Universe,
        verdict: &Verdict,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let (Verdict::Oscillator { since, period, .. } | Verdict::Spaceship { since, period, .. }) =
            *verdict
        else {
            return Ok(None);
        };
        let mut probe = Probe::copy_of(universe, progress)?;
        probe.advance(since - universe.generation()).await?;
        if probe.population() * u128::from(period) > MAX_CELLS {
            return Ok(None);
        }
        let (mut now, images) = (probe.cells()?, images(&probe)?);
        let (first, mut rotor, mut changes) = (now.clone(), Cells::default(), 0);
        let (mut modulus, mut populations) = (period, Vec::new());
        for generation in 1..=period {
            probe.advance(1).await?;
            let next = probe.cells()?;
            let changed = next.unlike(&now).over(&now.unlike(&next));
            changes += changed.population();
            if matches!(verdict, Verdict::Oscillator { .. }) {
                rotor = changed.over(&rotor);
            }
            if generation < modulus
                && next.population() == first.population()
                && images.contains(&probe.unrolled()?.normalised())
            {
                modulus = generation;
            }
            populations.push(next.population());
            now = next;
        }
        let ever = rotor.over(&first).population();
        Ok(Some(Self {
            heat: changes as f64 / period as f64,
            volatility: (!rotor.is_empty()).then(|| rotor.population() as f64 / ever as f64),
            modulus,
            min_population: populations.iter().copied().min().unwrap_or(0),
            max_population: populations.iter().copied().max().unwrap_or(0),
        }))
    }

    /// Each figure's name, and its value as it is read.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let rounded = |figure: f64| ((figure * 100.0).round() / 100.0).to_string();
        let population = match (self.min_population, self.max_population) {
            (least, most) if least == most => with_commas(least),
            (least, most) => format!("{} to {}", with_commas(least), with_commas(most)),
        };
        let mut figures = vec![("population", population), ("heat", rounded(self.heat))];
        figures.extend(self.volatility.map(|volatility| ("volatility", rounded(volatility))));
        figures.push(("mod", with_commas(self.modulus)));
        figures
    }
}

/// The pattern in each orientation that its rule cannot tell from this one.
fn images(probe: &Probe) -> Result<Vec<Cells>, Error> {
    let (cells, rule) = (probe.unrolled()?, probe.rule());
    Ok(match LocalRule::of(&rule) {
        Ok(local) => local.orientations.iter().map(|turn| turn.of(&cells)).collect(),
        Err(_) if rule.is_isotropic() => cells.orientations().collect(),
        Err(_) => vec![cells.normalised()],
    })
}
