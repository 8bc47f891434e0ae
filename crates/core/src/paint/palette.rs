//! The palettes.

use serde::{Deserialize, Serialize};

/// An sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// A colour for lettering on top of this one.
    pub fn ink(self) -> Self {
        const DARK: Rgb = Rgb::hex(0x10141f);
        const WHITE: Rgb = Rgb::hex(0xffffff);
        const MID_BRIGHTNESS: u32 = 1250;

        // The eye is most sensitive to green, and least to blue.
        let [red, green, blue] = self.0.map(u32::from);
        let brightness = 3 * red + 6 * green + blue;
        if brightness > MID_BRIGHTNESS { DARK } else { WHITE }
    }

    /// The colour as RGBA.
    pub fn with_opacity(self, opacity: u8) -> [u8; 4] {
        let [red, green, blue] = self.0;
        [red, green, blue, opacity]
    }

    /// The colour `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
        Self(std::array::from_fn(|i| mix(self.0[i], other.0[i]).round() as u8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    #[default]
    Aurora,
    Ember,
    Rainbow,
    Classic,
    Ink,
}

/// The colours that define a palette, as 0xRRGGBB.
struct Swatches {
    background: u32,
    plain: u32,
    /// Evenly spaced colours, from the youngest cells to the oldest.
    ramp: &'static [u32],
}

impl Palette {
    pub const ALL: [Self; 5] = [Self::Aurora, Self::Ember, Self::Rainbow, Self::Classic, Self::Ink];

    /// Its name, which the command line takes in lower case, and a line about it.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Aurora => {
                ("Aurora", "Yellow through green to violet on dark blue; colour-blind safe")
            }
            Self::Ember => ("Ember", "White-hot through orange to crimson on black"),
            Self::Rainbow => ("Rainbow", "The whole spectrum on black"),
            Self::Classic => ("Classic", "Red on white"),
            Self::Ink => ("Ink", "Greys on white, for printing"),
        }
    }

    fn swatches(self) -> Swatches {
        match self {
            // Lightness falls all the way along, so the order shows without colour vision.
            Self::Aurora => Swatches {
                background: 0x10141f,
                plain: 0x5eead4,
                ramp: &[0xfff08a, 0x8be88f, 0x2cc7c0, 0x3b8ff0, 0x7a5ae6],
            },
            Self::Ember => Swatches {
                background: 0x150f10,
                plain: 0xffa53d,
                ramp: &[0xfff6d6, 0xffc247, 0xff7a2f, 0xe23b4e, 0xb03488],
            },
            Self::Rainbow => Swatches {
                background: 0x0e0e12,
                plain: 0xf2f2f7,
                ramp: &[0xff5d5d, 0xffb13d, 0xf1f05a, 0x4fdc7b, 0x3fb4ff, 0xb97aff],
            },
            Self::Classic => Swatches {
                background: 0xffffff,
                plain: 0xe00000,
                ramp: &[0xff2a2a, 0xc40000, 0x5e0008],
            },
            Self::Ink => Swatches {
                background: 0xffffff,
                plain: 0x14161c,
                ramp: &[0x8b919c, 0x5a606c, 0x0b0c10],
            },
        }
    }

    /// The colour of an empty cell.
    pub fn background(self) -> Rgb {
        Rgb::hex(self.swatches().background)
    }

    /// The colour of a live cell, where nothing else is shown about it.
    pub fn plain(self) -> Rgb {
        Rgb::hex(self.swatches().plain)
    }

    pub fn is_light(self) -> bool {
        let Rgb([_, green, _]) = self.background();
        green > u8::MAX / 2
    }

    /// The colour of lettering and outlines, which stands out from the background.
    pub fn foreground(self) -> Rgb {
        Rgb::hex(if self.is_light() { 0x1b1f2a } else { 0xe6eaf5 })
    }

    /// A rule's own colour, moved away from the background if it would be lost on that.
    pub fn legible(self, colour: Rgb) -> Rgb {
        const LEAST_DIFFERENCE: f32 = 70.0;
        let channels = colour.0.into_iter().zip(self.background().0);
        let difference = channels.map(|(own, behind)| own.abs_diff(behind)).max().unwrap_or(0);
        let shortfall = (LEAST_DIFFERENCE - f32::from(difference)).max(0.0);
        colour.towards(self.foreground(), shortfall / f32::from(u8::MAX))
    }

    pub fn grid_line(self) -> Rgb {
        let strength = if self.is_light() { 0.2 } else { 0.085 };
        self.background().towards(self.foreground(), strength)
    }

    /// The colour of a board's edge.
    pub fn edge(self) -> Rgb {
        self.background().towards(self.foreground(), 0.5)
    }

    /// The colour at `position`, from 0 to 1, along the palette's ramp.
    pub fn ramp(self, position: f32) -> Rgb {
        let stops = self.swatches().ramp;
        let along = position.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let below = (along as usize).min(stops.len() - 2);
        Rgb::hex(stops[below]).towards(Rgb::hex(stops[below + 1]), along - below as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_ramp_can_be_read_by_lightness_alone() {
        let luminance = |Rgb(rgb): Rgb| -> f32 {
            let weights = [0.2126, 0.7152, 0.0722];
            rgb.iter()
                .zip(weights)
                .map(|(&c, weight)| (f32::from(c) / 255.0).powf(2.2) * weight)
                .sum()
        };
        let palette = Palette::default();
        let ramp: Vec<f32> = (0..=8).map(|i| luminance(palette.ramp(i as f32 / 8.0))).collect();
        assert!(ramp.is_sorted_by(|a, b| a > b), "{ramp:?}");
        // WCAG asks for a contrast of 3 to 1 between a graphic and its background.
        let contrast = (ramp[8] + 0.05) / (luminance(palette.background()) + 0.05);
        assert!(contrast > 3.0);
    }
}
