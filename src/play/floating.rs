//! Cells above the board, waiting to be placed.

use std::{error::Error, sync::Arc};

use lifelab_core::{
    life,
    life::{Cells, Pattern, Point, Progress, Rect, Shape, Symmetry, Verdict, identify},
    model::{Challenge, Notes, Snapshot},
};

/// How far ahead cells are run to find their period, for rewinding and for aiming.
const LONGEST_PERIOD: u64 = 4096;
const LONGEST_FLIGHT: u64 = 128;
const MAX_AIMED: u64 = 1000;

/// Its coordinates count from the place that it is put down at.
#[derive(Clone, Debug)]
pub struct Floating {
    pub cells: Arc<Cells>,
    /// The rectangle round them.
    pub frame: Rect,
    /// The cell that the pointer holds.
    pub grip: Point,
    /// The generations by which it has been advanced.
    pub phase: i64,
    /// Whether it stays in hand when it has been put down.
    pub repeats: bool,
    /// Which way it flies, if it is a spaceship to be aimed.
    pub heading: Option<Point>,
    /// The earliest phase that is known, with its cells and frame.
    earliest: (i64, Arc<Cells>, Rect),
    /// The selection that it is being moved from, and what it covered there.
    pub(super) from: Option<(Rect, Arc<Cells>)>,
}

impl Floating {
    /// The cells in `region`, which becomes a frame that starts at (0, 0).
    pub(super) fn framed(cells: &Cells, region: Rect) -> Self {
        let offset = Point::ZERO - region.top_left();
        let (cells, frame) = (Arc::new(cells.translated(offset)), region.translated(offset));
        let (earliest, grip) = ((0, cells.clone(), frame), frame.centre());
        Self { cells, frame, grip, phase: 0, repeats: false, heading: None, earliest, from: None }
    }

    /// A pattern from elsewhere, in the states that `board` has.
    pub(super) fn pasted(pattern: &Pattern, board: &Snapshot) -> Result<Self, Box<dyn Error>> {
        let bounds = pattern.shape.bounds().ok_or("the pattern has no cells")?;
        Ok(Self::framed(&board.adopted(pattern)?, bounds))
    }

    /// One that repeats, and that can be aimed if it flies.
    pub(super) async fn into_stamp(
        self,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<Self, life::Error> {
        let mut heading = None;
        if self.cells.population() <= MAX_AIMED
            && let Some(alone) = board.alone(&self.cells)?
            && let Verdict::Spaceship { dx, dy, .. } =
                identify(&alone, LONGEST_FLIGHT, progress).await?
        {
            heading = Some(Point::new(dx, dy));
        }
        Ok(Self { repeats: true, heading, ..self })
    }

    /// The same cells, moved away from the grip.
    pub(super) fn nudged(&self, offset: Point) -> Self {
        let (phase, cells, frame) = &self.earliest;
        Self {
            cells: Arc::new(self.cells.translated(offset)),
            frame: self.frame.translated(offset),
            earliest: (*phase, Arc::new(cells.translated(offset)), frame.translated(offset)),
            ..self.clone()
        }
    }

    /// Turned or flipped, in a frame that starts at (0, 0).
    pub(super) fn transformed(&self, symmetry: Symmetry, board: &Snapshot) -> Self {
        let cells = board.transformed(&self.cells, symmetry);
        let far_corner = Point::new(self.frame.right() - 1, self.frame.bottom() - 1);
        let [near, far] = [self.frame.top_left(), far_corner].map(|corner| symmetry.apply(corner));
        // Among hexagons a frame does not turn into a frame, so it shrinks to the cells.
        let region = cells.bounds().filter(|_| board.is_hexagonal());
        let turned = Self::framed(&cells, region.unwrap_or(Rect::spanning(near, far)));
        let Self { phase, repeats, .. } = *self;
        let heading = self.heading.map(|way| symmetry.apply_on(board.is_hexagonal(), way));
        let earliest = (phase, turned.cells.clone(), turned.frame);
        Self { phase, repeats, heading, earliest, from: self.from.clone(), ..turned }
    }

    /// Turned so that it flies as nearly along `way` as it can.
    pub(super) fn aimed(&self, way: Point, board: &Snapshot) -> Self {
        let turn = |floating: &Self| Some(floating.transformed(Symmetry::Clockwise, board));
        let turns = std::iter::successors(Some(self.clone()), turn).take(6);
        let miss = |floating: &Self| {
            let heading = floating.heading.unwrap_or(way);
            let angle = |Point { x, y }: Point| (y as f64).atan2(x as f64);
            -(angle(heading) - angle(way)).cos()
        };
        turns.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_else(|| self.clone())
    }

    /// A generation later or earlier, by itself. With it comes a warning, if there is one.
    pub(super) async fn phased(
        &self,
        is_forward: bool,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<(Self, Option<String>), Box<dyn Error>> {
        let (first, cells, frame) = &self.earliest;
        let mut alone =
            board.alone(cells)?.ok_or("wanderers move at random, so they have no phase")?;
        // Under a flashing background, only every other generation fits the board.
        let step = if alone.rule().alternates() { 2 } else { 1 };
        let phase = self.phase + if is_forward { step } else { -step };
        let (mut distance, mut back, mut warning) = (phase - first, Point::ZERO, None);
        if distance < 0 {
            let verdict = identify(&alone, LONGEST_PERIOD, progress).await?;
            let motion = match verdict {
                Verdict::Gun { .. } => verdict.motion(),
                Verdict::Settles { .. } | Verdict::Grows { .. } => None,
                _ => verdict.motion().filter(|_| verdict.since() == Some(alone.generation())),
            };
            let motion = motion.ok_or(
                "these cells do not repeat, so they have no one past. They go back only as far as they were advanced",
            )?;
            (distance, back) = (distance + motion.period as i64, back - motion.shift);
            warning = matches!(verdict, Verdict::Gun { .. } | Verdict::Puffer { .. } | Verdict::Rake { .. })
                .then(|| format!("it went {distance} generations forward to that phase, so it has made a little more"));
        }
        alone.advance_in_slices(distance as u64, Default::default(), progress).await?;
        let cells = Arc::new(alone.cells(Rect::PLANE)?.translated(back));
        let frame = cells.bounds().filter(|_| phase != *first).unwrap_or(*frame);
        let earliest =
            if phase < *first { (phase, cells.clone(), frame) } else { self.earliest.clone() };
        Ok((Self { cells, frame, phase, earliest, ..self.clone() }, warning))
    }

    /// The cells under the rule of `board`, with `notes`.
    pub(super) fn to_pattern(&self, board: &Snapshot, notes: &Notes) -> Pattern {
        Pattern {
            shape: Shape::Cells(Cells::clone(&self.cells)),
            rule: board.rule(),
            wander: board.swarm().map(|swarm| swarm.state),
            name: notes.name.clone(),
            author: notes.author.clone(),
            // A challenge's terms are about places on its own board.
            comments: notes
                .comments
                .iter()
                .filter(|it| Challenge::split(it).is_none())
                .cloned()
                .collect(),
            ..Pattern::default()
        }
    }
}
