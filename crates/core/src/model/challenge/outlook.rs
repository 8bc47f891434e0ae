//! What a player is shown of an attempt's future while they set it up: the next generation, and the
//! paths of gliders. It is enough to reason with, and does not say how the attempt ends.

use super::{
    Challenge, Goal,
    gliders::{Lane, Path, extend_paths, gliders_in},
    parts::Piece,
};
use crate::{
    life::{Cells, Engine, EngineOptions, Error, Point, Progress, Rect, Rule},
    model::Snapshot,
};

/// Gliders are followed for this many generations, unless a goal names a later one…
const USUAL_FLIGHT: u64 = 120;
/// …and never for more than this many.
const LONGEST_FLIGHT: u64 = 1000;
/// A board with more cells than this is not looked at.
const MAX_POPULATION: u128 = 2000;
/// In half cells. Shorter paths are of shapes that looked like a glider only for a moment.
const SHORTEST_PATH: i64 = 3;
/// An attempt is small, and is looked at in every generation.
pub(super) const OPTIONS: EngineOptions =
    EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 256 };

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The start.
    pub now: Cells,
    /// The generation after the start.
    pub next: Cells,
    pub paths: Vec<Path>,
}

impl Challenge {
    /// The outlook of `start`. It is empty unless the rule is Life.
    pub async fn outlook(&self, start: &Snapshot, progress: &Progress) -> Result<Outlook, Error> {
        if start.rule() != Some(Rule::LIFE) || start.population() > MAX_POPULATION {
            return Ok(Outlook::default());
        }
        let now = start.cells(Rect::PLANE)?;
        let mut later = start.clone();
        later.advance(1, OPTIONS, progress).await?;
        let next = later.cells(Rect::PLANE)?;

        let has_traffic = self.has_parts() || !gliders_in(&now).is_empty();
        let paths = if has_traffic { self.paths(start, progress).await? } else { Vec::new() };
        Ok(Outlook { now, next, paths })
    }

    async fn paths(&self, start: &Snapshot, progress: &Progress) -> Result<Vec<Path>, Error> {
        let deadline = self.goals.iter().filter_map(Goal::deadline).max().unwrap_or(0);
        let mut paths = Vec::new();
        let mut board = start.clone();
        for _ in 0..=deadline.clamp(USUAL_FLIGHT, LONGEST_FLIGHT) {
            if board.population() > MAX_POPULATION {
                break;
            }
            for glider in gliders_in(&board.cells(Rect::PLANE)?) {
                extend_paths(&mut paths, glider);
            }
            board.advance(1, OPTIONS, progress).await?;
        }
        paths.retain(|path| path.length >= SHORTEST_PATH);
        if self.has_parts() {
            self.leave_out_debris(&mut paths, start)?;
        }
        Ok(paths)
    }

    /// A crash may throw out gliders of its own, whose paths would look like progress. So the only
    /// paths that are kept are those from what is given, and those that leave a part by its exit.
    fn leave_out_debris(&self, paths: &mut Vec<Path>, start: &Snapshot) -> Result<(), Error> {
        let cells = start.cells(Rect::PLANE)?;
        let pieces = self.pieces(&self.drawn(start));
        let ways = pieces.iter().flat_map(Piece::ways);
        let mut lanes: Vec<Lane> = ways.filter_map(|way| way.exit).collect();
        lanes.extend(gliders_in(&cells).iter().map(|glider| glider.lane));
        let given = cells.outside(&cells.clipped(self.area)).bounds();

        paths.retain(|path| {
            let is_fired = given.is_some_and(|given| self.is_fired_from(given, path));
            is_fired || lanes.iter().any(|lane| lane.is_same_as(path.lane))
        });
        Ok(())
    }

    /// Whether `path` comes out of the `given` cells, which are outside the frame.
    fn is_fired_from(&self, given: Rect, path: &Path) -> bool {
        /// A gun's gliders come free within this many cells of it.
        const MUZZLE: i64 = 4;
        let first = path.lane.cell_after(0);
        let last = path.lane.cell_after(path.length);
        let begins_there = given.grown(MUZZLE).contains(first) && !self.area.contains(first);
        // Some guns pass gliders about within themselves.
        let never_leaves = given.contains(last) && !self.area.grown(MUZZLE).contains(last);
        begins_there && !never_leaves
    }
}

impl Outlook {
    /// The live neighbours that `cell` has at the start.
    pub fn neighbours(&self, cell: Point) -> usize {
        neighbours(&self.now, cell)
    }
}

/// How many of the eight squares round `cell` are among `cells`.
pub fn neighbours(cells: &Cells, cell: Point) -> usize {
    let around = Rect::spanning(cell, cell).grown(1).points();
    around.filter(|&other| other != cell && cells.state(other) != 0).count()
}
