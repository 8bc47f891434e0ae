//! What a colour means.

use super::{Colouring, Palette, Rgb};
use crate::{
    lab::wanderers::Wanderer,
    life::{MAX_AGE, Rule},
};

/// Wanderers that have gone straight for longer than this are coloured alike.
pub(super) const MOST_STRAIGHT: u8 = 16;

/// What a frame's colours really show, which also depends on the mode and the zoom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    #[default]
    Plain,
    Age,
    /// The level is one more than a count of at most `most`, which the legend calls `title`.
    Count {
        title: &'static str,
        most: u8,
    },
    /// The level is one more than the step at which the cell was infected, out of `steps`.
    Infection {
        steps: u8,
    },
    /// The level is a state, in the rule's own colour.
    States(Rule),
    /// The level is a wanderer's direction.
    Direction,
    /// The level grows with the share of the pixel that is populated.
    Density,
}

/// A pixel of a frame: empty, alive at a level from 1 to 255, dying, or part of a trail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shade(u16);

impl Shade {
    pub const EMPTY: Self = Self(0);
    pub const COUNT: usize = 1024;

    /// Level 0 is empty.
    pub fn alive(level: u8) -> Self {
        Self(level.into())
    }

    pub fn of_wanderer(wanderer: &Wanderer, colouring: Colouring) -> Self {
        match colouring {
            Colouring::Straight => Self::alive(1 + wanderer.age.min(MOST_STRAIGHT)),
            _ => Self::alive(wanderer.direction.state()),
        }
    }

    /// `progress` runs from 0, just after life, to 255.
    pub fn dying(progress: u8) -> Self {
        Self(256 + u16::from(progress))
    }

    /// Of a `state` above 1 in a Generations rule.
    pub fn dying_in(rule: &Rule, state: u8) -> Self {
        Self::dying((u16::from(state - 2) * 255 / (rule.states() - 2)) as u8)
    }

    /// An empty cell that was occupied lately. `strength` fades from 255.
    pub fn trail(strength: u8) -> Self {
        Self(512 + u16::from(strength))
    }

    pub fn is_trail(self) -> bool {
        self.0 >= 512
    }

    /// A live cell's level.
    pub fn level(self) -> Option<u8> {
        u8::try_from(self.0).ok().filter(|&level| level > 0)
    }

    /// The place of this shade in [`Scheme::colours`].
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

impl Scheme {
    /// The scale for an infection that spreads for this many steps.
    pub fn infection(steps: u8) -> Self {
        // The diagonal of 8x8 takes 7 steps; up to there a cell keeps its colour as the run goes on.
        Self::Infection { steps: steps.clamp(7, MAX_AGE - 1) }
    }

    /// The one function that colours cells.
    pub fn colour(&self, palette: Palette, shade: Shade) -> Rgb {
        let level = f32::from(shade.0 % 256);
        match (shade.0, self) {
            (0, _) => palette.background(),
            (512.., _) => palette.background().towards(palette.ramp(0.8), 0.36 * level / 255.0),
            (256.., _) => {
                // Fainter than any live cell, which on white means paler than a newborn one.
                let vivid = if palette.is_light() { palette.ramp(0.0) } else { palette.ramp(0.75) };
                vivid.towards(palette.background(), 0.4 + 0.45 * level / 255.0)
            }
            (state, Self::States(rule)) => {
                palette.legible(Rgb(rule.colour(state as u8).unwrap_or_default()))
            }
            (_, Self::Plain) => palette.plain(),
            // Logarithmic, because most of what happens to a cell happens while it is young.
            (_, Self::Age) => palette.ramp((level.ln() / f32::from(MAX_AGE).ln()).powf(0.75)),
            (_, Self::Count { most, .. } | Self::Infection { steps: most }) => {
                palette.ramp((level - 1.0) / f32::from(*most.max(&1)))
            }
            (_, Self::Direction) => palette.ramp((level - 1.0) / 7.0),
            // Ash fills a thirtieth of its space, and a lone glider far less, yet both must show.
            (_, Self::Density) => {
                let fullness = (level / 128.0).sqrt().min(1.0);
                let colour =
                    palette.ramp(if palette.is_light() { fullness } else { 0.8 - 0.8 * fullness });
                palette.background().towards(colour, 0.75 + 0.25 * fullness)
            }
        }
    }

    /// The colour of every shade, for colouring many pixels.
    pub fn colours(&self, palette: Palette) -> [Rgb; Shade::COUNT] {
        std::array::from_fn(|index| self.colour(palette, Shade(index as u16)))
    }

    /// What a shade means in figures, where it is a number.
    pub fn figure(&self, shade: Shade) -> Option<String> {
        match (self, shade.level()?) {
            (Self::Age, MAX_AGE) => Some(format!("{MAX_AGE}+")),
            (Self::Age, age) => Some(age.to_string()),
            (Self::Count { .. } | Self::Infection { .. }, level) => Some((level - 1).to_string()),
            (Self::Plain | Self::States(_) | Self::Direction | Self::Density, _) => None,
        }
    }

    /// A title, and labelled shades that explain the colours.
    pub fn legend(&self) -> (&'static str, Vec<(String, Shade)>) {
        let entry = |label: &str, level: u8| (label.to_owned(), Shade::alive(level));
        let numbered =
            |level: u8| entry(&self.figure(Shade::alive(level)).unwrap_or_default(), level);
        let up_to = |most: u8| {
            let stops = u16::from(most.clamp(1, 8));
            (0..=stops).map(|i| numbered(1 + (i * u16::from(most.max(1)) / stops) as u8)).collect()
        };
        match *self {
            Self::States(ref rule) => (
                "States",
                (1..=rule.top_state()).map(|state| entry(&rule.state_name(state), state)).collect(),
            ),
            Self::Plain => ("Every live cell alike", vec![entry("alive", 1)]),
            Self::Age => {
                ("Generations alive", [1, 2, 4, 8, 16, 32, 64, 128, MAX_AGE].map(numbered).into())
            }
            Self::Count { title, most } => (title, up_to(most)),
            Self::Infection { steps } => ("Infected at step", up_to(steps)),
            Self::Direction => {
                let points = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
                (
                    "Heading",
                    points.into_iter().zip(1..).map(|(name, level)| entry(name, level)).collect(),
                )
            }
            Self::Density => {
                let shares = [("sparse", 1), ("5%", 13), ("10%", 26), ("25%", 64), ("50%+", 128)];
                (
                    "Density, while zoomed out",
                    shares.map(|(label, level)| entry(label, level)).into(),
                )
            }
        }
    }
}
