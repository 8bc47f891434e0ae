//! The visible part of one board: its shades, what they were a moment ago, and marks on them.

use lifelab_core::{
    life::{Cells, Point, Viewport},
    paint::{Frame, Mark, Shade, Subject},
};

/// A trail keeps this share, out of 256, of its strength with each new picture.
const TRAIL_FADE: u16 = 220;
const FAINTEST_TRAIL: u8 = 16;
const ENVELOPE: u8 = 150;

#[derive(Default)]
pub struct Pane {
    /// From the board's coordinates to the view's.
    pub offset: Point,
    pub frame: Frame,
    /// The shades of the previous generation on show, or none where no animation follows.
    pub before: Vec<Shade>,
    /// By index into the frame.
    pub marks: Vec<(usize, Mark)>,
    /// The strength of the trail at each pixel, or none while trails are off.
    trails: Vec<u8>,
}

impl Pane {
    /// Each pixel's top-left cell, in the view's coordinates.
    pub fn cell(&self, index: usize) -> Point {
        let Viewport { origin, columns, scale, .. } = self.frame.viewport;
        origin
            + self.offset
            + Point::new(((index % columns) as i64) << scale, ((index / columns) as i64) << scale)
    }

    /// Carries what is remembered over to `viewport`, ahead of a capture. With `animate`, the
    /// shades on show become the ones to animate from.
    pub fn remember(&mut self, viewport: Viewport, animate: Option<bool>) {
        match animate {
            Some(true) => self.before.clone_from(&self.frame.shades),
            Some(false) => self.before.clear(),
            None => {}
        }
        reproject(&mut self.before, self.frame.viewport, viewport);
        reproject(&mut self.trails, self.frame.viewport, viewport);
    }

    pub fn forget_trails(&mut self) {
        self.trails.clear();
    }

    /// Shades the empty pixels that were occupied lately.
    pub fn add_trails(&mut self, fade: bool) {
        self.trails.resize(self.frame.shades.len(), 0);
        for (shade, strength) in self.frame.shades.iter_mut().zip(&mut self.trails) {
            if *shade != Shade::EMPTY {
                *strength = u8::MAX;
                continue;
            }
            if fade {
                *strength = ((u16::from(*strength) * TRAIL_FADE) >> 8) as u8;
            }
            if *strength >= FAINTEST_TRAIL {
                *shade = Shade::trail(*strength);
            }
        }
    }

    /// Shades the empty pixels that have any of `cells`.
    pub fn add_envelope(&mut self, cells: &Cells) {
        let viewport = self.frame.viewport;
        for cell in cells.clipped(viewport.region()).strips().iter().flat_map(|it| it.points()) {
            let shade = viewport.index_of(cell).map(|index| &mut self.frame.shades[index]);
            shade
                .into_iter()
                .filter(|it| **it == Shade::EMPTY)
                .for_each(|it| *it = Shade::trail(ENVELOPE));
        }
    }

    pub fn mark_next_generation(&mut self, subject: Subject<'_>) {
        if let Subject::Cells(universe) = subject {
            let changes = self.frame.coming_changes(universe);
            self.marks.extend(
                changes.map(|(index, born)| (index, if born { Mark::Birth } else { Mark::Death })),
            );
        }
    }

    pub fn mark_differences(&mut self, other: Subject<'_>) {
        if let Subject::Cells(other) = other {
            self.marks.extend(self.frame.differences(other).map(|index| (index, Mark::Differs)));
        }
    }
}

/// Moves a raster from one viewport to another. A change of scale empties it.
fn reproject<T: Copy + Default>(raster: &mut Vec<T>, from: Viewport, to: Viewport) {
    if from == to || raster.is_empty() {
        return;
    }
    let old = std::mem::take(raster);
    let Some(shared) = from.region().intersection(to.region()).filter(|_| from.scale == to.scale)
    else {
        return;
    };
    raster.resize(to.pixels(), T::default());
    let (Some(source), Some(target)) =
        (from.index_of(shared.top_left()), to.index_of(shared.top_left()))
    else {
        return;
    };
    let columns = (shared.width >> to.scale) as usize;
    for row in 0..(shared.height >> to.scale) as usize {
        raster[target + row * to.columns..][..columns]
            .copy_from_slice(&old[source + row * from.columns..][..columns]);
    }
}
