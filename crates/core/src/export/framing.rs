//! What the user has chosen about a picture, and the seamless loop.

use std::ops::RangeInclusive;

use super::{Error, advanced};
use crate::{
    life::{
        DEFAULT_LOOKAHEAD, EngineOptions, MAX_AGE, Motion, Point, Progress, Rect, Verdict, identify,
    },
    model::Snapshot,
};

/// Empty cells shown round a pattern on the open plane.
pub(super) const MARGIN: i64 = 2;
/// How much of what an engine sends out is shown, in cells.
const WAKE: i64 = 7;
/// How often a loop's picture is run on for as long again, in the hope that it then repeats.
const TRIES: u32 = 4;

/// What is left out is chosen to suit the pattern.
#[derive(Clone, Debug, Default)]
pub struct Framing {
    pub region: Option<Rect>,
    /// In pixels.
    pub cell: Option<u32>,
    /// Between a GIF's frames, in milliseconds.
    pub delay: Option<u32>,
    /// In place of the generation and the legend. If it is empty there is only the picture.
    pub caption: Option<String>,
    /// Whether a GIF is one period, in which the picture travels with a spaceship.
    pub is_loop: bool,
}

impl Framing {
    pub const CELLS: RangeInclusive<u32> = 1..=64;
    /// Browsers slow anything quicker down to 100.
    pub const DELAYS: RangeInclusive<u32> = 20..=10_000;
}

/// One period, at whose end the picture is exactly as it began.
pub(super) struct Loop {
    pub start: Snapshot,
    pub region: Rect,
    pub motion: Motion,
    pub verdict: Verdict,
}

impl Loop {
    pub async fn find(
        snapshot: Snapshot,
        chosen: Option<Rect>,
        options: EngineOptions,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let refusal = |why: &str| Error::NoLoop(why.into());
        let universe = snapshot.universe().ok_or(refusal("wanderers move at random"))?;
        let verdict = identify(universe, DEFAULT_LOOKAHEAD, progress).await?;
        progress.check()?;
        let (Some(since), Some(mut motion)) = (verdict.since(), verdict.motion()) else {
            return Err(refusal(&format!("its verdict is \"{verdict}\"")));
        };
        let board = snapshot.topology().size().map(|size| size.rect());
        if let Some(board) = board {
            motion = round_the_board(motion, board);
        }
        super::check_frames(motion.period)?;
        let lead = since - snapshot.generation();
        let mut start = advanced(snapshot, lead, options, progress).await?;
        let mut region = match chosen.or(board) {
            Some(region) => region,
            None => home(&start, motion, &verdict, options, progress).await?,
        };

        // Ages must have stopped counting, and a stream of gliders must have crossed the picture.
        let crossing = (4 * region.width.max(region.height) as u64).min(DEFAULT_LOOKAHEAD);
        let laps = crossing.max(u64::from(MAX_AGE) + 1).div_ceil(motion.period);
        start.track_ages();
        for laps in (0..TRIES).map(|round| laps << round) {
            start = advanced(start, laps * motion.period, options, progress).await?;
            let Point { x, y } = motion.shift;
            region = region.translated(Point::new(x * laps as i64, y * laps as i64));
            let later = advanced(start.clone(), motion.period, options, progress).await?;
            if later.cells(region.translated(motion.shift))?
                == start.cells(region)?.translated(motion.shift)
            {
                return Ok(Self { start, region, motion, verdict });
            }
        }
        Err(refusal("the cells in the picture do not repeat. Choose a smaller region"))
    }
}

/// A spaceship on a torus is watched until it is back.
fn round_the_board(Motion { period, shift }: Motion, board: Rect) -> Motion {
    let is_back =
        |laps: &i64| shift.x * laps % board.width == 0 && shift.y * laps % board.height == 0;
    Motion { period: period * (1..).find(is_back).unwrap_or(1) as u64, shift: Point::ZERO }
}

/// All that the pattern covers in a period, as seen by one who travels with it.
async fn home(
    start: &Snapshot,
    Motion { period, shift }: Motion,
    verdict: &Verdict,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Rect, Error> {
    let (mut now, mut covered) = (start.clone(), Vec::new());
    for time in 0..period as i64 {
        let back = Point::new(-shift.x * time / period as i64, -shift.y * time / period as i64);
        covered.extend(now.bounds().map(|bounds| bounds.translated(back)));
        now = advanced(now, 1, options, progress).await?;
    }
    let covered = covered.into_iter().reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
    let has_wake =
        matches!(verdict, Verdict::Gun { .. } | Verdict::Puffer { .. } | Verdict::Rake { .. });
    Ok(covered.grown(if has_wake { WAKE } else { MARGIN }))
}
