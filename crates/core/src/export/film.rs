//! The generations to be pictured, all seen through one window so that motion shows.

use std::io;

use super::{Error, Schedule, advanced, framing::MARGIN};
use crate::{
    life::{self, Engine, EngineOptions, MAX_AGE, Motion, Point, Progress, Rect, Rule, Viewport},
    model::Snapshot,
    paint::{Colouring, Frame, Scheme},
};

/// One picture.
pub(super) struct Shot<'a> {
    pub snapshot: &'a Snapshot,
    /// One for each board.
    pub frames: &'a [Frame],
    /// In a film that follows a spaceship, the frames have a spare row and column, and the picture
    /// begins these fractions of a cell into them.
    pub scroll: Option<[f64; 2]>,
}

pub(super) struct Film<'a> {
    /// The board at the first picture, or just far enough before it for its ages to be exact.
    snapshot: Snapshot,
    /// The generations to advance before each picture.
    gaps: Vec<u64>,
    last_generation: u64,
    options: EngineOptions,
    progress: &'a Progress,
    /// The cells in the first picture.
    pub region: Rect,
    /// The motion of the spaceship that the region travels with.
    pub follows: Option<Motion>,
}

impl<'a> Film<'a> {
    /// Without a `region`, the film shows the board, or all that the pattern covers in any picture.
    pub async fn new(
        mut snapshot: Snapshot,
        schedule: Schedule,
        region: Option<Rect>,
        options: EngineOptions,
        progress: &'a Progress,
    ) -> Result<Self, Error> {
        let last_generation =
            snapshot.generation().checked_add(schedule.end()).ok_or(life::Error::Generations)?;
        let mut gaps: Vec<u64> = schedule.gaps().collect();
        let first_gap = gaps.first_mut().ok_or(Error::NoPictures)?;
        let head_start = first_gap.saturating_sub(MAX_AGE.into());
        snapshot = advanced(snapshot, head_start, options, progress).await?;
        *first_gap -= head_start;

        let board = snapshot.topology().size().map(|size| size.rect());
        let region = match region.or(board) {
            Some(region) => region,
            None => covered(&snapshot, &gaps, options, progress).await?.grown(MARGIN),
        };
        Ok(Self { snapshot, gaps, last_generation, options, progress, region, follows: None })
    }

    pub fn is_hexagonal(&self) -> bool {
        self.snapshot.is_hexagonal()
    }

    /// The number of boards in a picture: two in a comparison, and otherwise one.
    pub fn boards(&self) -> usize {
        self.snapshot.subjects().count()
    }

    /// Runs the film, and hands each picture to `develop`.
    pub async fn shoot(
        mut self,
        viewport: Viewport,
        colouring: Colouring,
        mut develop: impl FnMut(Shot) -> io::Result<()>,
    ) -> Result<(), Error> {
        let needs_ages = colouring.shows_ages() && viewport.scale == 0;
        let mut last_infection = None;
        if needs_ages {
            self.track_ages()?;
            last_infection = self.last_infection().await?;
        }
        let mut frames = vec![Frame::default(); self.boards()];
        for time in 0..self.gaps.len() {
            self.progress.yield_if_due().await?;
            // A hashed jump loses the ages, and stepping through the end of the gap restores them.
            let gap = self.gaps[time];
            let stepped = if needs_ages { gap.min(MAX_AGE.into()) } else { 0 };
            let stepping = EngineOptions { engine: Engine::Step, ..self.options };
            for (generations, options) in [(gap - stepped, self.options), (stepped, stepping)] {
                if generations > 0 {
                    self.snapshot =
                        advanced(self.snapshot, generations, options, self.progress).await?;
                }
            }

            let (viewport, scroll) = self.aim(viewport, time as i64);
            for (frame, subject) in frames.iter_mut().zip(self.snapshot.subjects()) {
                frame.capture(subject, viewport, colouring);
                if let Some(step) = last_infection
                    && matches!(frame.scheme, Scheme::Infection { .. })
                {
                    // All the pictures share one scale, so that a cell keeps its colour.
                    frame.scheme = Scheme::infection(step);
                }
            }
            develop(Shot { snapshot: &self.snapshot, frames: &frames, scroll })?;
        }
        Ok(())
    }

    fn track_ages(&mut self) -> Result<(), Error> {
        let mib = self.options.max_memory_mib;
        if let Some(universe) = self.snapshot.universe()
            && universe.bytes_with_ages() > life::bytes_in(mib)
        {
            return Err(life::Error::Memory { mib }.into());
        }
        self.snapshot.track_ages();
        Ok(())
    }

    /// The last step of the film at which an infection spreads, as far as ages can tell steps.
    async fn last_infection(&self) -> Result<Option<u8>, Error> {
        if self.snapshot.rule() != Some(Rule::INFECTION) {
            return Ok(None);
        }
        let mut rehearsal = self.snapshot.clone();
        let mut last = None;
        while rehearsal.generation() < self.last_generation.min(MAX_AGE.into()) {
            let before = rehearsal.population();
            rehearsal = advanced(rehearsal, 1, self.options, self.progress).await?;
            if rehearsal.population() == before {
                break;
            }
            last = Some(rehearsal.generation() as u8);
        }
        Ok(last)
    }

    /// Where the first picture's viewport has got to after `time` generations, and its
    /// [`Shot::scroll`].
    fn aim(&self, mut viewport: Viewport, time: i64) -> (Viewport, Option<[f64; 2]>) {
        let Some(Motion { period, shift }) = self.follows else { return (viewport, None) };
        let travelled = [shift.x, shift.y].map(|shift| (shift * time) as f64 / period as f64);
        let scale = viewport.scale;
        let [x, y] = travelled.map(|cells| {
            let whole_pixels = (cells.floor() as i64) >> scale;
            whole_pixels << scale
        });
        viewport.origin = viewport.origin + Point::new(x, y);

        let can_glide = scale == 0 && !self.is_hexagonal();
        if !can_glide {
            return (viewport, None);
        }
        viewport.columns += 1;
        viewport.rows += 1;
        (viewport, Some(travelled.map(|cells| cells - cells.floor())))
    }
}

/// All that the pattern covers in any of the pictures.
async fn covered(
    start: &Snapshot,
    gaps: &[u64],
    options: EngineOptions,
    progress: &Progress,
) -> Result<Rect, Error> {
    let mut rehearsal = start.clone();
    let mut pictures = Vec::new();
    for &gap in gaps {
        rehearsal = advanced(rehearsal, gap, options, progress).await?;
        pictures.extend(rehearsal.bounds());
    }
    let covered = pictures.into_iter().reduce(Rect::union);
    // A pattern that has died is shown as the empty place where it was.
    Ok(covered.or(start.bounds()).unwrap_or(Rect::new(0, 0, 1, 1)))
}
