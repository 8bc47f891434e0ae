//! What the user can ask colours to show. The panel, `--colour`, the legend and exported pictures
//! all follow from a variant here and its arm in [`Colouring::measure`].

use serde::{Deserialize, Serialize};

use super::{Frame, Scheme};
use crate::life::{MAX_AGE, Rule, Universe};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    #[default]
    Age,
    Neighbours,
    Plain,
}

impl Colouring {
    pub const ALL: [Self; 3] = [Self::Age, Self::Neighbours, Self::Plain];

    /// Its name, which the command line takes in lower case, and a line about it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Age => ("Age", "The number of generations that a cell has stayed alive"),
            Self::Neighbours => ("Neighbours", "The number of live neighbours"),
            Self::Plain => ("Plain", "One colour"),
        }
    }

    /// Fills a frame of scale 0 with the cells' states, and with a level for each live one.
    pub(super) fn measure(self, universe: &Universe, frame: &mut Frame) -> Scheme {
        let by_age = self == Self::Age && universe.ages_known();
        let ages = by_age.then_some(&mut frame.levels[..]);
        universe.sample(frame.viewport.region(), &mut frame.states, ages);
        match self {
            Self::Age if by_age => infection_steps(universe, frame).unwrap_or(Scheme::Age),
            Self::Age | Self::Plain => {
                count(frame, |_| 0);
                Scheme::Plain
            }
            Self::Neighbours => {
                let arrangements = frame.arrangements(universe);
                count(frame, |pixel| arrangements[pixel].count_ones() as u8);
                let most = universe.rule().neighbourhood().size() as u8;
                Scheme::Count { title: "Live neighbours", most }
            }
        }
    }
}

/// Gives each live cell the level that stands for its count.
fn count(frame: &mut Frame, count_at: impl Fn(usize) -> u8) {
    for (pixel, (level, &state)) in frame.levels.iter_mut().zip(&frame.states).enumerate() {
        *level = if state == 1 { 1 + count_at(pixel) } else { 0 };
    }
}

/// Infected cells never recover, so an age tells the step at which the cell was infected.
fn infection_steps(universe: &Universe, frame: &mut Frame) -> Option<Scheme> {
    let step = u8::try_from(universe.generation()).ok();
    let step = step.filter(|&step| step < MAX_AGE && universe.rule() == Rule::INFECTION)?;
    for level in frame.levels.iter_mut().filter(|age| **age > 0) {
        *level = 1 + step.saturating_sub(*level - 1);
    }
    Some(Scheme::infection(step))
}
