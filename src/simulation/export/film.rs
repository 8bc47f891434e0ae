//! The generations to be pictured, all seen through one window so that motion shows.

use std::io;

use super::{Error, Schedule, advanced};
use crate::{
    life::{self, Engine, MAX_AGE, Rect, Rule, Topology, Tuning, Viewport, Watch},
    paint::{Colouring, Frame, Scheme},
    simulation::World,
};

/// Empty cells shown round a pattern on the open plane.
const MARGIN: i64 = 2;

pub(super) struct Film<'a> {
    /// At the first picture, or just far enough before it for its ages to be exact.
    world: World,
    gaps: Vec<u64>,
    tuning: Tuning,
    watch: &'a Watch,
    /// The board, or all that the pattern covers in any picture.
    pub region: Rect,
    pub last_generation: u64,
}

impl<'a> Film<'a> {
    pub fn new(
        mut world: World,
        schedule: Schedule,
        tuning: Tuning,
        watch: &'a Watch,
    ) -> Result<Self, Error> {
        let last_generation =
            world.generation().checked_add(schedule.end()).ok_or(life::Error::Generations)?;
        let mut gaps: Vec<u64> = schedule.gaps().collect();
        let first = gaps.first_mut().ok_or(Error::NoPictures)?;
        let lead = first.saturating_sub(MAX_AGE.into());
        world = advanced(world, lead, tuning, watch)?;
        *first -= lead;

        let region = match world.topology().size() {
            Some(size) => size.rect(),
            None => {
                let mut rehearsal = world.clone();
                let mut covered = Vec::new();
                for &gap in &gaps {
                    rehearsal = advanced(rehearsal, gap, tuning, watch)?;
                    covered.extend(rehearsal.bounds());
                }
                let covered = covered.into_iter().reduce(Rect::union).or(world.bounds());
                covered.unwrap_or(Rect::new(0, 0, 1, 1)).grown(MARGIN)
            }
        };
        Ok(Self { world, gaps, tuning, watch, region, last_generation })
    }

    pub fn topology(&self) -> Topology {
        self.world.topology()
    }

    /// The last step of the film at which an infection spreads, as far as ages can tell steps.
    fn last_infection(&self) -> Result<Option<u8>, Error> {
        if self.world.rule() != Some(Rule::INFECTION) {
            return Ok(None);
        }
        let (mut rehearsal, mut last) = (self.world.clone(), None);
        while rehearsal.generation() < self.last_generation.min(MAX_AGE.into()) {
            let before = rehearsal.population();
            rehearsal = advanced(rehearsal, 1, self.tuning, self.watch)?;
            if rehearsal.population() == before {
                break;
            }
            last = Some(rehearsal.generation() as u8);
        }
        Ok(last)
    }

    /// Runs the world, and hands each picture to `develop`.
    pub fn shoot(
        mut self,
        viewport: Viewport,
        colouring: Colouring,
        mut develop: impl FnMut(&World, &Frame) -> io::Result<()>,
    ) -> Result<(), Error> {
        let needs_ages = colouring == Colouring::Age && viewport.scale == 0;
        if needs_ages {
            self.world.track_ages();
        }
        let last_infection = if needs_ages { self.last_infection()? } else { None };
        let mut frame = Frame::default();
        for gap in self.gaps {
            self.watch.check()?;
            // A hashed jump loses the ages, and stepping through the end of the gap restores them.
            let stepped = if needs_ages { gap.min(MAX_AGE.into()) } else { 0 };
            let stepping = Tuning { engine: Engine::Step, ..self.tuning };
            for (generations, tuning) in [(gap - stepped, self.tuning), (stepped, stepping)] {
                if generations > 0 {
                    self.world = advanced(self.world, generations, tuning, self.watch)?;
                }
            }
            frame.capture(self.world.subject(), viewport, colouring);
            if let (Scheme::Infection { .. }, Some(step)) = (frame.scheme, last_infection) {
                // One scale for all the pictures, so that a cell keeps its colour.
                frame.scheme = Scheme::infection(step);
            }
            develop(&self.world, &frame)?;
        }
        Ok(())
    }
}
