//! A looping GIF. Each frame holds only the pixels that changed, with a palette of its own.

use std::{
    cmp::Reverse,
    io::{self, Write},
    ops::RangeInclusive,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::{canvas::Canvas, framing::Framing};

/// A palette has 256 entries, and one of them stands for "unchanged".
const MAX_COLOURS: usize = 255;
/// A GIF counts time in ticks of this many milliseconds.
const TICK_MS: u32 = 10;
/// Unless the user chooses a delay, an animation aims to last this many ticks.
const USUAL_LENGTH: u128 = 300;
/// The delays, in ticks, at which many frames still flow and a few can still be followed.
const USUAL_DELAYS: RangeInclusive<u128> = 6..=40;

/// A frame that is rested on lasts this many times as long as the others.
const REST: u16 = 4;

type Pixel = [u8; 3];

pub(super) struct Animation<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    delay_ticks: u16,
    rests_at_ends: bool,
    frames_to_come: u128,
    /// The pixels of the last frame that was added.
    shown: Vec<Pixel>,
}

impl<'a> Animation<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        canvas: &Canvas,
        frames: u128,
        framing: &Framing,
    ) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, canvas.width as u16, canvas.height as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        let delay_ticks = match framing.delay {
            Some(delay_ms) => ((delay_ms + TICK_MS / 2) / TICK_MS) as u16,
            None => {
                (USUAL_LENGTH / frames).clamp(*USUAL_DELAYS.start(), *USUAL_DELAYS.end()) as u16
            }
        };
        let rests_at_ends = framing.rests_at_ends;
        Ok(Self { encoder, delay_ticks, rests_at_ends, frames_to_come: frames, shown: Vec::new() })
    }

    pub fn add(&mut self, canvas: &Canvas) -> io::Result<()> {
        let mut counts = FxHashMap::<Pixel, usize>::default();
        for (_, colour) in self.changes(canvas) {
            *counts.entry(colour).or_default() += 1;
        }
        // The commonest colours get the palette, and each of the others takes the nearest of those.
        let mut colours: Vec<Pixel> = counts.keys().copied().collect();
        colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
        let palette = &colours[..colours.len().min(MAX_COLOURS)];
        let entries: FxHashMap<Pixel, u8> =
            colours.iter().map(|&colour| (colour, nearest(palette, colour))).collect();

        let unchanged = palette.len() as u8;
        let mut buffer = vec![unchanged; canvas.pixels.len()];
        for (index, colour) in self.changes(canvas) {
            buffer[index] = entries[&colour];
        }
        let never_shown = Pixel::default();
        self.frames_to_come = self.frames_to_come.saturating_sub(1);
        let is_an_end = self.shown.is_empty() || self.frames_to_come == 0;
        let slowness = if self.rests_at_ends && is_an_end { REST } else { 1 };
        let frame = Frame {
            width: canvas.width as u16,
            height: canvas.height as u16,
            delay: self.delay_ticks * slowness,
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged),
            palette: Some([palette.as_flattened(), &never_shown].concat()),
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.shown.clone_from(&canvas.pixels);
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    /// The index and the new colour of each pixel that differs from the last frame.
    fn changes(&self, canvas: &Canvas) -> impl Iterator<Item = (usize, Pixel)> {
        let pixels = canvas.pixels.iter().copied().enumerate();
        pixels.filter(|(index, colour)| self.shown.get(*index) != Some(colour))
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(to_io)?;
        Ok(())
    }
}

/// The entry of the palette that is most like `colour`.
fn nearest(palette: &[Pixel], colour: Pixel) -> u8 {
    let squared_distance = |entry: &usize| -> u32 {
        let channels = palette[*entry].into_iter().zip(colour);
        channels.map(|(theirs, ours)| u32::from(theirs.abs_diff(ours)).pow(2)).sum()
    };
    (0..palette.len()).min_by_key(squared_distance).unwrap_or(0) as u8
}

/// Keeps the kind of a failed write, by which the command line knows a closed pipe.
fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
