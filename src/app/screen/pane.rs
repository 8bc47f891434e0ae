//! The visible part of one board: its shades, what they were a moment ago, and marks on them.

use lifelab_core::{
    life::{Cells, Point, Viewport},
    paint::{Frame, Mark, Shade, Subject},
};

/// With each new picture, a trail keeps this many 256ths of its strength.
const TRAIL_FADE: u16 = 220;
/// A trail weaker than this, out of 255, is not shown.
const FAINTEST_TRAIL: u8 = 16;
/// The envelope is shown as a trail of this strength.
const ENVELOPE_STRENGTH: u8 = 150;

/// A *pixel* here is one entry of the frame. It stands for one cell, or for a square of cells when
/// the view is far out.
#[derive(Default)]
pub struct Pane {
    /// What to add to the board's coordinates to get the view's.
    pub offset: Point,
    pub frame: Frame,
    /// The shades to animate from. This is empty if there is no animation.
    pub before: Vec<Shade>,
    /// Each mark, with the index of its pixel.
    pub marks: Vec<(usize, Mark)>,
    /// The strength of the trail at each pixel, or empty while trails are off.
    trails: Vec<u8>,
}

impl Pane {
    /// The top-left cell of the pixel with this index, in the view's coordinates.
    pub fn cell(&self, index: usize) -> Point {
        let Viewport { origin, columns, scale, .. } = self.frame.viewport;
        let column = (index % columns) as i64;
        let row = (index / columns) as i64;
        origin + self.offset + Point::new(column << scale, row << scale)
    }

    /// Keeps the shades on show as the ones to animate from, ahead of a capture.
    pub fn begin_animation(&mut self) {
        self.before.clone_from(&self.frame.shades);
    }

    pub fn end_animation(&mut self) {
        self.before.clear();
    }

    /// Carries what is remembered of each pixel over to `viewport`, ahead of a capture.
    pub fn move_to(&mut self, viewport: Viewport) {
        reproject(&mut self.before, self.frame.viewport, viewport);
        reproject(&mut self.trails, self.frame.viewport, viewport);
    }

    pub fn forget_trails(&mut self) {
        self.trails.clear();
    }

    /// Shades the empty pixels that were occupied lately. With `fade`, older trails grow weaker.
    pub fn add_trails(&mut self, fade: bool) {
        self.trails.resize(self.frame.shades.len(), 0);
        for (shade, strength) in self.frame.shades.iter_mut().zip(&mut self.trails) {
            if *shade != Shade::EMPTY {
                *strength = u8::MAX;
                continue;
            }
            if fade {
                *strength = (u16::from(*strength) * TRAIL_FADE / 256) as u8;
            }
            if *strength >= FAINTEST_TRAIL {
                *shade = Shade::trail(*strength);
            }
        }
    }

    /// Shades the empty pixels that have any of `cells`.
    pub fn add_envelope(&mut self, cells: &Cells) {
        let viewport = self.frame.viewport;
        for (cell, _) in cells.clipped(viewport.region()).iter() {
            if let Some(index) = viewport.index_of(cell)
                && self.frame.shades[index] == Shade::EMPTY
            {
                self.frame.shades[index] = Shade::trail(ENVELOPE_STRENGTH);
            }
        }
    }

    /// Marks the cells that will be born or die in the next generation.
    pub fn mark_next_generation(&mut self, subject: Subject<'_>) {
        let Subject::Cells(universe) = subject else { return };
        for (index, is_born) in self.frame.coming_changes(universe) {
            self.marks.push((index, if is_born { Mark::Birth } else { Mark::Death }));
        }
    }

    /// Marks the cells that differ from those of the `other` board of a comparison.
    pub fn mark_differences(&mut self, other: Subject<'_>) {
        let Subject::Cells(other) = other else { return };
        for index in self.frame.differences(other) {
            self.marks.push((index, Mark::Differs));
        }
    }

    /// The sprites that it would take to show this pane.
    pub fn sprites_needed(&self) -> usize {
        let cells = self.frame.shades.iter().filter(|&&shade| shade != Shade::EMPTY).count();
        cells + self.marks.len()
    }
}

/// Moves a value for each pixel from one viewport to another. Pixels that are new get the default.
/// If the two share no pixel, or differ in scale, the list is emptied.
fn reproject<T: Copy + Default>(pixels: &mut Vec<T>, from: Viewport, to: Viewport) {
    if from == to || pixels.is_empty() {
        return;
    }
    let old = std::mem::take(pixels);
    if from.scale != to.scale {
        return;
    }
    let Some(shared) = from.region().intersection(to.region()) else { return };
    pixels.resize(to.pixels(), T::default());
    let Some(old_corner) = from.index_of(shared.top_left()) else { return };
    let Some(new_corner) = to.index_of(shared.top_left()) else { return };
    let columns = (shared.width >> to.scale) as usize;
    let rows = (shared.height >> to.scale) as usize;
    for row in 0..rows {
        let old_start = old_corner + row * from.columns;
        let new_start = new_corner + row * to.columns;
        pixels[new_start..new_start + columns]
            .copy_from_slice(&old[old_start..old_start + columns]);
    }
}
