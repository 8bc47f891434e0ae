//! Cells above the board, waiting to be placed.

use std::{error::Error, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    life,
    life::{Cells, Pattern, Point, Progress, Rect, Shape, Symmetry, Universe, Verdict, identify},
    model::{Challenge, Notes, Snapshot},
    wire,
};

/// How many generations cells are run for, to find the period that rewinding needs.
const LONGEST_PERIOD: u64 = 4096;
/// How many generations a stamp is run for, to see whether it is a spaceship.
const LONGEST_FLIGHT: u64 = 128;
/// A stamp with more cells than this cannot be aimed.
const MAX_AIMED: u64 = 1000;
/// The turns that go all the way round among hexagons. Among squares, four of them do.
const MOST_TURNS: usize = 6;

/// The cells in hand. Their coordinates count from the place that they are put down at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floating {
    #[serde(with = "wire::shared")]
    pub cells: Arc<Cells>,
    /// The rectangle round the cells.
    pub frame: Rect,
    /// The cell that the pointer holds.
    pub grip: Point,
    /// The generations by which the cells have been advanced, or rewound if it is negative.
    pub phase: i64,
    /// Whether the cells stay in hand when they have been put down, as a stamp does.
    pub repeats: bool,
    /// Which way the cells fly, if they are a spaceship that can be aimed.
    pub heading: Option<Point>,
    /// The earliest phase that is known. Every later one is worked out from it.
    earliest: KnownPhase,
    /// Where the cells still are on the board, if they are being moved.
    pub(super) lifted_from: Option<OldPlace>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct KnownPhase {
    phase: i64,
    #[serde(with = "wire::shared")]
    cells: Arc<Cells>,
    frame: Rect,
}

/// The place that cells are being moved away from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OldPlace {
    pub region: Rect,
    /// The cells that were there before these landed on them, and that come back when these leave.
    #[serde(with = "wire::shared")]
    pub covered: Arc<Cells>,
}

/// A small change to the cells in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adjustment {
    Transform(Symmetry),
    Nudge(Point),
    /// The cells go a generation on, by themselves.
    Advance,
    /// The cells go a generation back, by themselves.
    Rewind,
}

impl Floating {
    /// The cells in `region`, which becomes a frame that starts at (0, 0).
    pub(super) fn framed(cells: &Cells, region: Rect) -> Self {
        let offset = Point::ZERO - region.top_left();
        let cells = Arc::new(cells.translated(offset));
        let frame = region.translated(offset);
        Self {
            earliest: KnownPhase { phase: 0, cells: cells.clone(), frame },
            cells,
            frame,
            grip: frame.centre(),
            phase: 0,
            repeats: false,
            heading: None,
            lifted_from: None,
        }
    }

    /// A pattern from elsewhere, in the states that `board` has.
    pub fn pasted(pattern: &Pattern, board: &Snapshot) -> Result<Self, Box<dyn Error>> {
        let bounds = pattern.shape.bounds().ok_or("the pattern has no cells")?;
        Ok(Self::framed(&board.adopted(pattern)?, bounds))
    }

    /// The same cells as a stamp, which stays in hand and can be aimed if it flies.
    pub async fn into_stamp(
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

    /// The same cells after `adjustment`, and perhaps a warning about them.
    pub async fn adjusted(
        &self,
        adjustment: Adjustment,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<(Self, Option<String>), Box<dyn Error>> {
        match adjustment {
            Adjustment::Transform(symmetry) => Ok((self.transformed(symmetry, board), None)),
            Adjustment::Nudge(offset) => Ok((self.nudged(offset), None)),
            Adjustment::Advance => self.phased(1, board, progress).await,
            Adjustment::Rewind => self.phased(-1, board, progress).await,
        }
    }

    /// The place on the board that the cells are being moved away from, if this is a move.
    pub fn old_place(&self) -> Option<Rect> {
        self.lifted_from.as_ref().map(|place| place.region)
    }

    /// The same cells, moved by `offset`. The grip stays where it is.
    pub(super) fn nudged(&self, offset: Point) -> Self {
        let cells = Arc::new(self.cells.translated(offset));
        // Cells that are at their earliest phase are kept, and sent to a worker, only once.
        let earliest_cells = if Arc::ptr_eq(&self.cells, &self.earliest.cells) {
            cells.clone()
        } else {
            Arc::new(self.earliest.cells.translated(offset))
        };
        let earliest = KnownPhase {
            phase: self.earliest.phase,
            cells: earliest_cells,
            frame: self.earliest.frame.translated(offset),
        };
        Self { cells, frame: self.frame.translated(offset), earliest, ..self.clone() }
    }

    /// The same cells turned or flipped, in a frame that starts at (0, 0).
    fn transformed(&self, symmetry: Symmetry, board: &Snapshot) -> Self {
        let is_hexagonal = board.is_hexagonal();
        let cells = board.transformed(&self.cells, symmetry);
        let region = match cells.bounds() {
            // Among hexagons a frame does not turn into a frame, so it shrinks to the cells.
            Some(bounds) if is_hexagonal => bounds,
            _ => {
                let last_cell = Point::new(self.frame.right() - 1, self.frame.bottom() - 1);
                Rect::spanning(symmetry.apply(self.frame.top_left()), symmetry.apply(last_cell))
            }
        };
        let mut turned = Self::framed(&cells, region);
        turned.phase = self.phase;
        turned.earliest.phase = self.phase;
        turned.repeats = self.repeats;
        turned.heading = self.heading.map(|way| symmetry.apply_on(is_hexagonal, way));
        turned.lifted_from = self.lifted_from.clone();
        turned
    }

    /// Turns a spaceship so that it flies as nearly along `way` as it can.
    pub fn aim(&mut self, way: Point, board: &Snapshot) {
        let Some(mut best_heading) = self.heading else { return };
        let mut turned = self.clone();
        for _ in 1..MOST_TURNS {
            turned = turned.transformed(Symmetry::Clockwise, board);
            if let Some(heading) = turned.heading
                && alignment(heading, way) > alignment(best_heading, way)
            {
                best_heading = heading;
                *self = turned.clone();
            }
        }
    }

    /// The same cells, `steps` later or earlier by themselves, and perhaps a warning about them.
    async fn phased(
        &self,
        steps: i64,
        board: &Snapshot,
        progress: &Progress,
    ) -> Result<(Self, Option<String>), Box<dyn Error>> {
        let mut alone = board
            .alone(&self.earliest.cells)?
            .ok_or("wanderers move at random, so they have no phase")?;
        // Under a flashing background, only every other generation fits the board.
        let generations_a_step = if alone.rule().alternates() { 2 } else { 1 };
        let phase = self.phase + steps * generations_a_step;

        let way = match u64::try_from(phase - self.earliest.phase) {
            Ok(generations) => WayToPhase { generations, shift: Point::ZERO, warning: None },
            Err(_) => way_back(&alone, self.earliest.phase - phase, progress).await?,
        };
        alone.advance_in_slices(way.generations, Default::default(), progress).await?;
        let cells = Arc::new(alone.cells(Rect::PLANE)?.translated(way.shift));

        // Back at the earliest phase, the cells get the frame that they had then.
        let frame = match cells.bounds() {
            Some(bounds) if phase != self.earliest.phase => bounds,
            _ => self.earliest.frame,
        };
        let mut phased = Self { cells: cells.clone(), frame, phase, ..self.clone() };
        if phase < self.earliest.phase {
            phased.earliest = KnownPhase { phase, cells, frame };
        }
        Ok((phased, way.warning))
    }

    /// The cells as a pattern under the rule of `board`, with `notes`.
    pub(super) fn to_pattern(&self, board: &Snapshot, notes: &Notes) -> Pattern {
        // A challenge's terms are left out, because they are about places on its own board.
        let comments = notes.comments.iter().filter(|line| Challenge::split(line).is_none());
        Pattern {
            shape: Shape::Cells(Cells::clone(&self.cells)),
            rule: board.rule(),
            wander: board.swarm().map(|swarm| swarm.state),
            name: notes.name.clone(),
            author: notes.author.clone(),
            comments: comments.cloned().collect(),
            ..Pattern::default()
        }
    }
}

/// How alike two directions are: 1 if they are the same, and -1 if they are opposite.
fn alignment(one: Point, other: Point) -> f64 {
    let angle = |way: Point| (way.y as f64).atan2(way.x as f64);
    (angle(one) - angle(other)).cos()
}

/// A phase is reached by running forward for some generations, and then moving the cells.
struct WayToPhase {
    generations: u64,
    shift: Point,
    warning: Option<String>,
}

/// The way to what `alone` was, `generations` ago.
///
/// Life cannot be run backwards. But cells that repeat come round to that phase again, so they are
/// run forward to it, and moved back by as far as they fly in one period.
async fn way_back(
    alone: &Universe,
    generations: i64,
    progress: &Progress,
) -> Result<WayToPhase, Box<dyn Error>> {
    let verdict = identify(alone, LONGEST_PERIOD, progress).await?;
    let repeats_already = match verdict {
        Verdict::Gun { .. } => true,
        Verdict::Settles { .. } | Verdict::Grows { .. } => false,
        _ => verdict.since() == Some(alone.generation()),
    };
    let motion = match verdict.motion() {
        Some(motion) if repeats_already => motion,
        _ => {
            let reason = "these cells do not repeat, so they have no one past. \
                They go back only as far as they were advanced";
            return Err(reason.into());
        }
    };
    // One period is usually enough, but two generations back is two periods of a still life.
    let periods = (generations as u64).div_ceil(motion.period);
    let forward = periods * motion.period - generations as u64;
    let flown = Point::new(motion.shift.x * periods as i64, motion.shift.y * periods as i64);

    let leaves_output =
        matches!(verdict, Verdict::Gun { .. } | Verdict::Puffer { .. } | Verdict::Rake { .. });
    let warning = leaves_output.then(|| {
        format!("it went {forward} generations forward to that phase, so it has made a little more")
    });
    Ok(WayToPhase { generations: forward, shift: Point::ZERO - flown, warning })
}
