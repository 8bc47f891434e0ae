//! What a colour means.

use super::{Colouring, Palette, Rgb};
use crate::{
    lab::wanderers::{Direction, Wanderer},
    life::{MAX_AGE, Rule},
};

/// Wanderers that have gone straight for longer than this are coloured alike.
pub(super) const MOST_STRAIGHT: u8 = 16;
/// The steps in which the diagonal fills an 8x8 board. An infection's scale is never shorter, so
/// that on small boards a cell keeps its colour as the run goes on.
const LEAST_INFECTION_STEPS: u8 = 7;
/// The density level of a pixel that is half full. Fuller pixels are coloured alike.
const HALF_FULL: u8 = 128;
/// The legend of a count divides it into at most this many steps.
const MOST_LEGEND_STEPS: u8 = 8;

/// A title, and labelled shades that explain the colours.
pub type Legend = (&'static str, Vec<(String, Shade)>);

/// What a frame's colours really show, which also depends on the mode and the zoom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    #[default]
    Plain,
    /// The level is the number of generations that the cell has been alive.
    Age,
    /// The level is one more than a count of at most `most`, which the legend calls `title`.
    Count { title: &'static str, most: u8 },
    /// The level is one more than the step at which the cell was infected, out of `steps`.
    Infection { steps: u8 },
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
    /// A power of two above every shade, which lets the compiler drop the check on an index.
    pub const COUNT: usize = 1024;
    /// Live shades come first. The dying ones and the trails follow, 256 of each.
    const FIRST_DYING: u16 = 256;
    const FIRST_TRAIL: u16 = 512;

    /// The shade of a live cell. Level 0 gives [`Self::EMPTY`].
    pub fn alive(level: u8) -> Self {
        Self(level.into())
    }

    pub fn of_wanderer(wanderer: &Wanderer, colouring: Colouring) -> Self {
        match colouring {
            Colouring::Straight => Self::alive(1 + wanderer.age.min(MOST_STRAIGHT)),
            _ => Self::alive(wanderer.direction.state()),
        }
    }

    /// The shade of a dying cell. `progress` runs from 0, just after life, to 255.
    pub fn dying(progress: u8) -> Self {
        Self(Self::FIRST_DYING + u16::from(progress))
    }

    /// The shade of a `state` above 1 in a Generations rule.
    pub fn dying_in(rule: &Rule, state: u8) -> Self {
        // States 0 and 1 are dead and alive.
        let dying_states = rule.states() - 2;
        let steps_since_life = u16::from(state - 2);
        Self::dying((steps_since_life * u16::from(u8::MAX) / dying_states) as u8)
    }

    /// An empty cell that was occupied lately. `strength` fades from 255.
    pub fn trail(strength: u8) -> Self {
        Self(Self::FIRST_TRAIL + u16::from(strength))
    }

    pub fn is_trail(self) -> bool {
        self.0 >= Self::FIRST_TRAIL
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
        Self::Infection { steps: steps.clamp(LEAST_INFECTION_STEPS, MAX_AGE - 1) }
    }

    /// The one function that colours cells.
    pub fn colour(&self, palette: Palette, shade: Shade) -> Rgb {
        let level = shade.0 as u8;
        match shade.0 {
            0 => palette.background(),
            Shade::FIRST_TRAIL.. => trail_colour(palette, level),
            Shade::FIRST_DYING.. => dying_colour(palette, level),
            _ => self.live_colour(palette, level),
        }
    }

    fn live_colour(&self, palette: Palette, level: u8) -> Rgb {
        // For a level that is one more than a count.
        let along_ramp = |most: u8| palette.ramp(f32::from(level - 1) / f32::from(most.max(1)));
        match self {
            Self::Plain => palette.plain(),
            Self::Age => age_colour(palette, level),
            Self::Count { most, .. } => along_ramp(*most),
            Self::Infection { steps } => along_ramp(*steps),
            Self::States(rule) => palette.legible(Rgb(rule.colour(level).unwrap_or_default())),
            Self::Direction => along_ramp(Direction::COUNT - 1),
            Self::Density => density_colour(palette, level),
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

    /// The legend for a board that runs `rule`. Wanderers have no rule.
    pub fn legend_under(&self, rule: Option<&Rule>) -> Legend {
        let (title, mut entries) = self.legend();
        if *self != Self::Density && rule.is_some_and(has_dying_cells) {
            entries.push(("dying".into(), Shade::dying(0)));
        }
        (title, entries)
    }

    /// The legend of the live cells.
    fn legend(&self) -> Legend {
        let entry = |label: &str, level: u8| (label.to_owned(), Shade::alive(level));
        match *self {
            Self::Plain => ("Every live cell alike", vec![entry("alive", 1)]),
            Self::Age => {
                let ages = [1, 2, 4, 8, 16, 32, 64, 128, MAX_AGE];
                ("Generations alive", ages.map(|age| self.numbered(age)).into())
            }
            Self::Count { title, most } => (title, self.counts_up_to(most)),
            Self::Infection { steps } => ("Infected at step", self.counts_up_to(steps)),
            Self::States(ref rule) => {
                let states = 1..=rule.top_state();
                ("States", states.map(|state| entry(&rule.state_name(state), state)).collect())
            }
            Self::Direction => {
                let names = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
                let entries = (1..).zip(names).map(|(level, name)| entry(name, level));
                ("Heading", entries.collect())
            }
            Self::Density => {
                let shares =
                    [("sparse", 1), ("5%", 13), ("10%", 26), ("25%", 64), ("50%+", HALF_FULL)];
                let entries = shares.map(|(label, level)| entry(label, level));
                ("Density, while zoomed out", entries.into())
            }
        }
    }

    /// The legend's entry for a level that stands for a number.
    fn numbered(&self, level: u8) -> (String, Shade) {
        let shade = Shade::alive(level);
        (self.figure(shade).unwrap_or_default(), shade)
    }

    /// The legend's entries for evenly spaced counts from 0 to `most`.
    fn counts_up_to(&self, most: u8) -> Vec<(String, Shade)> {
        let most = u16::from(most.max(1));
        let steps = most.min(MOST_LEGEND_STEPS.into());
        let counts = (0..=steps).map(|step| (step * most / steps) as u8);
        counts.map(|count| self.numbered(1 + count)).collect()
    }
}

/// Whether the rule's states above 1 are stages of dying, as in the Generations rules.
pub(super) fn has_dying_cells(rule: &Rule) -> bool {
    rule.states() > 2 && !rule.has_colours()
}

/// The scale is logarithmic, because most of what happens to a cell happens while it is young.
fn age_colour(palette: Palette, age: u8) -> Rgb {
    /// Spreads the first few ages still further apart.
    const BIAS_TO_YOUTH: f32 = 0.75;

    let position = f32::from(age).ln() / f32::from(MAX_AGE).ln();
    palette.ramp(position.powf(BIAS_TO_YOUTH))
}

/// A dying cell is fainter than any live one, which on white means paler than a newborn one.
fn dying_colour(palette: Palette, progress: u8) -> Rgb {
    const FADED_AT_FIRST: f32 = 0.4;
    const FURTHER_FADING: f32 = 0.45;

    let vivid = if palette.is_light() { palette.ramp(0.0) } else { palette.ramp(0.75) };
    vivid.towards(palette.background(), FADED_AT_FIRST + FURTHER_FADING * share(progress))
}

fn trail_colour(palette: Palette, strength: u8) -> Rgb {
    const STRONGEST_GLOW: f32 = 0.36;

    let glow = palette.ramp(0.8);
    palette.background().towards(glow, STRONGEST_GLOW * share(strength))
}

/// Ash fills a thirtieth of its space, and a lone glider far less, yet both must show.
fn density_colour(palette: Palette, level: u8) -> Rgb {
    const FAINTEST: f32 = 0.75;
    /// The very end of a dark palette's ramp is too dim for single pixels.
    const DIMMEST_POSITION: f32 = 0.8;

    let fullness = (f32::from(level) / f32::from(HALF_FULL)).sqrt().min(1.0);
    // Every ramp gets darker as it goes, and fuller pixels should stand out more.
    let position = if palette.is_light() { fullness } else { DIMMEST_POSITION * (1.0 - fullness) };
    palette.background().towards(palette.ramp(position), FAINTEST + (1.0 - FAINTEST) * fullness)
}

/// A byte as a share from 0 to 1.
fn share(byte: u8) -> f32 {
    f32::from(byte) / f32::from(u8::MAX)
}
