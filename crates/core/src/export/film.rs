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
    /// At the first picture, or just far enough before it for its ages to be exact.
    snapshot: Snapshot,
    gaps: Vec<u64>,
    options: EngineOptions,
    progress: &'a Progress,
    /// The board, or all that the pattern covers in any picture.
    pub region: Rect,
    /// The region travels like this.
    pub follows: Option<Motion>,
    pub last_generation: u64,
}

impl<'a> Film<'a> {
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
        let first = gaps.first_mut().ok_or(Error::NoPictures)?;
        let lead = first.saturating_sub(MAX_AGE.into());
        snapshot = advanced(snapshot, lead, options, progress).await?;
        *first -= lead;

        let region = match region.or(snapshot.topology().size().map(|size| size.rect())) {
            Some(region) => region,
            None => {
                let mut rehearsal = snapshot.clone();
                let mut covered = Vec::new();
                for &gap in &gaps {
                    rehearsal = advanced(rehearsal, gap, options, progress).await?;
                    covered.extend(rehearsal.bounds());
                }
                let covered = covered.into_iter().reduce(Rect::union).or(snapshot.bounds());
                covered.unwrap_or(Rect::new(0, 0, 1, 1)).grown(MARGIN)
            }
        };
        Ok(Self { snapshot, gaps, options, progress, region, follows: None, last_generation })
    }

    pub fn is_hexagonal(&self) -> bool {
        self.snapshot.is_hexagonal()
    }

    /// Two in a comparison, and otherwise one.
    pub fn boards(&self) -> usize {
        self.snapshot.subjects().count()
    }

    /// The last step of the film at which an infection spreads, as far as ages can tell steps.
    async fn last_infection(&self) -> Result<Option<u8>, Error> {
        if self.snapshot.rule() != Some(Rule::INFECTION) {
            return Ok(None);
        }
        let (mut rehearsal, mut last) = (self.snapshot.clone(), None);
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

    /// Runs the film, and hands each picture to `develop`.
    pub async fn shoot(
        mut self,
        viewport: Viewport,
        colouring: Colouring,
        mut develop: impl FnMut(Shot) -> io::Result<()>,
    ) -> Result<(), Error> {
        let needs_ages =
            matches!(colouring, Colouring::Age | Colouring::Straight) && viewport.scale == 0;
        if needs_ages {
            let mib = self.options.max_memory_mib;
            if self
                .snapshot
                .universe()
                .is_some_and(|cells| cells.bytes_with_ages() > life::bytes_in(mib))
            {
                return Err(life::Error::Memory { mib }.into());
            }
            self.snapshot.track_ages();
        }
        let last_infection = if needs_ages { self.last_infection().await? } else { None };
        let mut frames = vec![Frame::default(); self.boards()];
        let is_smooth = viewport.scale == 0 && !self.is_hexagonal();
        for (time, gap) in (0..).zip(self.gaps) {
            self.progress.yield_if_due().await?;
            // A hashed jump loses the ages, and stepping through the end of the gap restores them.
            let stepped = if needs_ages { gap.min(MAX_AGE.into()) } else { 0 };
            let stepping = EngineOptions { engine: Engine::Step, ..self.options };
            for (generations, options) in [(gap - stepped, self.options), (stepped, stepping)] {
                if generations > 0 {
                    self.snapshot =
                        advanced(self.snapshot, generations, options, self.progress).await?;
                }
            }
            let (mut viewport, mut scroll) = (viewport, None);
            if let Some(Motion { period, shift }) = self.follows {
                let [x, y] = [shift.x, shift.y].map(|way| (way * time) as f64 / period as f64);
                let whole = |way: f64| (way.floor() as i64) >> viewport.scale << viewport.scale;
                viewport.origin = viewport.origin + Point::new(whole(x), whole(y));
                if is_smooth {
                    (viewport.columns, viewport.rows) = (viewport.columns + 1, viewport.rows + 1);
                    scroll = Some([x, y].map(|way| way - way.floor()));
                }
            }
            for (frame, subject) in frames.iter_mut().zip(self.snapshot.subjects()) {
                frame.capture(subject, viewport, colouring);
                if let (Scheme::Infection { .. }, Some(step)) = (&frame.scheme, last_infection) {
                    // One scale for all the pictures, so that a cell keeps its colour.
                    frame.scheme = Scheme::infection(step);
                }
            }
            develop(Shot { snapshot: &self.snapshot, frames: &frames, scroll })?;
        }
        Ok(())
    }
}
