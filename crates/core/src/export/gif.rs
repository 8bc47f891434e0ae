//! A looping GIF. Each frame holds only the pixels that changed, with a palette of its own.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;

/// A palette has 256 entries, and one of them stands for "unchanged".
const COLOURS: usize = 255;

pub(super) struct Animation<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    /// In hundredths of a second.
    delay: u16,
    shown: Vec<[u8; 3]>,
}

impl<'a> Animation<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        canvas: &Canvas,
        frames: u128,
        milliseconds: Option<u32>,
    ) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, canvas.width as u16, canvas.height as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        // A few frames are shown slowly enough to follow, and many quickly enough to flow.
        let delay =
            milliseconds.map_or((300 / frames).clamp(6, 40) as u16, |it| ((it + 5) / 10) as u16);
        Ok(Self { encoder, delay, shown: Vec::new() })
    }

    pub fn add(&mut self, canvas: &Canvas) -> io::Result<()> {
        let changes = || {
            let pixels = canvas.pixels.iter().enumerate();
            pixels.filter(|&(index, pixel)| self.shown.get(index) != Some(pixel))
        };
        let mut counts: FxHashMap<[u8; 3], usize> = FxHashMap::default();
        changes().for_each(|(_, &pixel)| *counts.entry(pixel).or_default() += 1);
        let mut colours: Vec<[u8; 3]> = counts.keys().copied().collect();
        colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
        let palette = &colours[..colours.len().min(COLOURS)];
        let indices: FxHashMap<[u8; 3], u8> =
            colours.iter().map(|&colour| (colour, nearest(palette, colour))).collect();

        let unchanged = palette.len() as u8;
        let mut buffer = vec![unchanged; canvas.pixels.len()];
        changes().for_each(|(index, pixel)| buffer[index] = indices[pixel]);
        let frame = Frame {
            width: canvas.width as u16,
            height: canvas.height as u16,
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(unchanged),
            palette: Some([palette.as_flattened(), &[0; 3]].concat()),
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.shown.clone_from(&canvas.pixels);
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(to_io)
    }
}

fn nearest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: &[u8; 3]| -> u32 {
        other.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..=u8::MAX)
        .zip(palette)
        .min_by_key(|(_, other)| distance(other))
        .map_or(0, |(index, _)| index)
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
