//! Finds a loop: one period of a pattern, at whose end the picture is exactly as it began.

use super::{Error, MAX_FRAMES, advanced, framing::MARGIN, selected};
use crate::{
    library::Identity,
    life::{
        DEFAULT_LOOKAHEAD, EngineOptions, MAX_AGE, Motion, Point, Progress, Rect, Universe, Verdict,
    },
    model::Snapshot,
};

/// The cells that are shown of what a gun, a puffer or a rake sends out.
const WAKE: i64 = 7;
/// The generations that a glider takes to move one cell.
const GLIDER_PACE: u64 = 4;
/// How often the pattern is run on, each time twice as far, in the hope that its picture repeats.
const TRIES: u32 = 4;

pub(super) struct Loop {
    pub start: Snapshot,
    /// The cells in the first picture.
    pub region: Rect,
    pub motion: Motion,
    /// The pattern's name, if it has one, and its kind and period.
    pub caption: String,
}

/// Which cells the picture shows.
#[derive(Clone, Copy)]
enum Picture {
    /// All that the pattern covers.
    Whole,
    /// A selected object, in a picture that grows if a phase does not fit this region.
    Object(Rect),
    /// Exactly this part of a larger pattern.
    Crop(Rect),
}

impl Loop {
    /// The loop of the object that `selection` holds. If its cells are only a part of something,
    /// or nothing is selected, it is the loop of the whole board.
    pub async fn find(
        snapshot: Snapshot,
        selection: Option<Rect>,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let Some(universe) = snapshot.universe() else {
            return Err(refusal("wanderers move at random"));
        };
        let is_whole_board =
            selection.is_some_and(|region| region.encloses(universe.topology().extent()));
        let picture = match selection {
            Some(region) if !is_whole_board => {
                if let Some((object, identity)) =
                    selected_object(universe, region, options, progress).await?
                {
                    let picture = Picture::Object(region);
                    return Self::of(object, identity, picture, options, progress).await;
                }
                Picture::Crop(region)
            }
            _ => Picture::Whole,
        };
        let identity = identity_of(universe, progress).await?;
        Self::of(snapshot, identity, picture, options, progress).await
    }

    async fn of(
        snapshot: Snapshot,
        identity: Identity,
        picture: Picture,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let verdict = &identity.verdict;
        let Some((since, mut motion)) = verdict.since().zip(verdict.motion()) else {
            return Err(refusal(format!("its verdict is \"{verdict}\"")));
        };
        let board = snapshot.topology().size().map(|size| size.rect());
        if let Some(board) = board {
            motion = round_the_board(motion, board);
        }
        if motion.period > MAX_FRAMES {
            return Err(Error::LongPeriod(motion.period));
        }
        let wait = since - snapshot.generation();
        let start = advanced(snapshot, wait, options, progress).await?;

        let region = match (picture, board) {
            (Picture::Crop(region), _) | (Picture::Whole, Some(region)) => region,
            _ => {
                let covered = covered_in_a_period(&start, motion, options, progress).await?;
                let margin = if has_wake(verdict) { WAKE } else { MARGIN };
                let region = region_for(covered, margin, picture);
                region.intersection(start.topology().extent()).unwrap_or(region)
            }
        };
        let caption = match identity.name {
            Some(name) => format!("{name} · {verdict}"),
            None => verdict.to_string(),
        };
        Self { start, region, motion, caption }.run_until_seamless(options, progress).await
    }

    /// Runs on until the ages have stopped counting and any stream of gliders crosses the picture.
    async fn run_until_seamless(
        mut self,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let Motion { period, shift } = self.motion;
        let longest_side = self.region.width.max(self.region.height) as u64;
        let crossing = longest_side.saturating_mul(GLIDER_PACE).min(DEFAULT_LOOKAHEAD);
        let ageing = u64::from(MAX_AGE) + 1;
        let mut laps = crossing.max(ageing).div_ceil(period);

        self.start.track_ages();
        for _ in 0..TRIES {
            self.start = advanced(self.start, laps * period, options, progress).await?;
            let travelled = Point::new(shift.x * laps as i64, shift.y * laps as i64);
            self.region = self.region.translated(travelled);
            let lap_later = advanced(self.start.clone(), period, options, progress).await?;
            if self.looks_the_same(&lap_later)? {
                if self.start.cells(self.region)?.is_empty() {
                    return Err(refusal("no cells stay in the picture. Select one object"));
                }
                return Ok(self);
            }
            laps *= 2;
        }
        Err(refusal("the cells in the picture do not repeat. Select one object"))
    }

    /// Whether the picture of `lap_later` is that of the start, on both boards of a comparison.
    fn looks_the_same(&self, lap_later: &Snapshot) -> Result<bool, Error> {
        let shift = self.motion.shift;
        for (before, after) in universes(&self.start).zip(universes(lap_later)) {
            let expected = before.cells(self.region)?.translated(shift);
            if after.cells(self.region.translated(shift))? != expected {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn refusal(why: impl Into<String>) -> Error {
    Error::NoLoop(why.into())
}

fn universes(snapshot: &Snapshot) -> impl Iterator<Item = &Universe> {
    let twin = snapshot.comparison().map(|both| &both.twin);
    snapshot.universe().into_iter().chain(twin)
}

async fn identity_of(universe: &Universe, progress: &Progress) -> Result<Identity, Error> {
    let identity = Identity::of(universe, DEFAULT_LOOKAHEAD, progress).await?;
    // A cancelled search gives the verdict "Unknown", which must not be taken for an answer.
    progress.check()?;
    Ok(identity)
}

/// The cells that `region` selects, by themselves, and what they are. `None` if they do not repeat
/// without the rest of the board.
async fn selected_object(
    universe: &Universe,
    region: Rect,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Option<(Snapshot, Identity)>, Error> {
    let cells = selected::cells_in(universe, region)?;
    if cells.is_empty() {
        return Ok(None);
    }
    let is_everything = u128::from(cells.population()) == universe.population();
    let now = universe.generation();

    let mut moves_apart = false;
    for alone in selected::alone(cells, universe, options, progress)? {
        let identity = identity_of(&alone, progress).await?;
        let verdict = &identity.verdict;
        let holds_already = verdict.since() == Some(now);
        let is_in_pieces = matches!(verdict, Verdict::Settles { .. } | Verdict::Grows { .. });
        if holds_already && is_in_pieces {
            moves_apart = true;
            continue;
        }
        // Part of a pattern, run by itself, would turn into something that the board never shows.
        let is_the_real_run = is_everything && alone.topology() == universe.topology();
        if holds_already || has_wake(verdict) || is_the_real_run {
            return Ok(Some((Snapshot::Cells(alone), identity)));
        }
    }
    if moves_apart {
        return Err(refusal("the selected objects move apart. Select one of them"));
    }
    Ok(None)
}

fn has_wake(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Gun { .. } | Verdict::Puffer { .. } | Verdict::Rake { .. })
}

/// A spaceship on a torus is watched until it is back where it began.
fn round_the_board(Motion { period, shift }: Motion, board: Rect) -> Motion {
    let mut laps = 1;
    while shift.x * laps % board.width != 0 || shift.y * laps % board.height != 0 {
        laps += 1;
    }
    Motion { period: period * laps as u64, shift: Point::ZERO }
}

/// All that the pattern covers in a period, as seen by someone who travels with it.
async fn covered_in_a_period(
    start: &Snapshot,
    Motion { period, shift }: Motion,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Rect, Error> {
    let period = period as i64;
    let mut now = start.clone();
    let mut phases = Vec::new();
    for time in 0..period {
        let travelled = Point::new(shift.x * time / period, shift.y * time / period);
        if let Some(bounds) = now.bounds() {
            phases.push(bounds.translated(Point::ZERO - travelled));
        }
        now = advanced(now, 1, options, progress).await?;
    }
    let covered = phases.into_iter().reduce(Rect::union);
    let covered = covered.ok_or_else(|| refusal("no cells are left"))?;
    // The picture glides, so it may be up to a cell further on than the whole cells counted above.
    let gliding = Point::new(shift.x.signum(), shift.y.signum());
    Ok(covered.union(covered.translated(Point::ZERO - gliding)))
}

/// The selection if it holds every phase, and otherwise a region that does.
fn region_for(covered: Rect, margin: i64, picture: Picture) -> Rect {
    let with_margin = covered.grown(margin);
    match picture {
        Picture::Object(selection) if selection.encloses(covered) => selection,
        Picture::Object(selection) if selection.intersection(covered).is_some() => {
            with_margin.union(selection)
        }
        _ => with_margin,
    }
}
