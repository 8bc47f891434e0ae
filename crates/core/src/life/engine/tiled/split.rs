//! Cutting the plane into regions that run for hundreds of generations, a thread each.
//!
//! To share a pass, the threads must meet twice. That costs too much when only a few hundred tiles
//! are awake. But nothing travels more than one cell a generation. So each thread can step a copy
//! of its region alone, if the copy has a border as wide as the run is long. Errors from the copy's
//! edge never cross that border.
//!
//! ```text
//!   thread 1   <---- kept ----|- border ->
//!   thread 2       <- border -|---- kept ---->
//! ```

use std::ops::Range;

use super::{
    Tiled,
    directory::Id,
    place::{HEIGHT, MARGIN, Place, WIDTH},
    quads::members,
};
use crate::life::engine::{
    Pass,
    kernel::Kernel,
    monitor::{Monitor, has_passed},
    threads,
};

/// A split is considered when this many tiles are awake.
const AWAKE: Range<usize> = 16..2048;
/// The numbers of generations for which a split may run.
const LENGTHS: [u64; 6] = [128, 256, 512, 1024, 2048, 4096];

// Times are in steps of one quad through a pass, which take about 16 ns.

/// Copying a tile to a region and back: 0.5 ms was measured for 340.
const COPY_TIME: f64 = 90.0;
/// Starting the threads for a split.
const START_TIME: f64 = 6000.0;
/// The threads' meetings in a shared pass. Settling a 1024x1024 soup takes a fifth longer if it is
/// never split.
const MEETING_TIME: f64 = 700.0;
/// The part of a shared pass that one thread does alone.
const SERIAL_SHARE: f64 = 0.05;

/// Where to cut the plane, and for how many generations.
#[derive(Debug)]
pub struct Split {
    pub generations: u64,
    axis: Axis,
    /// The positions on the axis that each thread keeps. Together they cover it.
    regions: Vec<Range<i64>>,
}

/// One region on its way through a split.
#[derive(Clone, Default)]
struct Part {
    /// A copy of the region and its borders. `None` until the region's own thread has made it.
    tiles: Option<Tiled>,
    generations: u64,
    has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// A tile's row or column.
    fn position(self, place: Place) -> i64 {
        match self {
            Self::Rows => place.row,
            Self::Columns => place.column,
        }
    }

    /// The width of the border, in tiles. It has two margins more than the run needs, because the
    /// cells that wake the kept tiles at the end must be right too.
    fn border(self, generations: u64) -> i64 {
        let side = match self {
            Self::Rows => HEIGHT,
            Self::Columns => WIDTH,
        };
        (generations + 2 * MARGIN as u64).div_ceil(side as u64) as i64
    }
}

impl Tiled {
    /// The best split of at most `most` generations, if any is faster than taking passes.
    pub fn plan_split(&self, most: u64, threads: usize) -> Option<Split> {
        if threads < 2 || most < LENGTHS[0] {
            return None;
        }
        if self.near_edge || !AWAKE.contains(&self.awake_tiles) {
            return None;
        }
        // All these times are for one pass.
        let time_alone = self.vectors() as f64;
        let time_shared = time_alone * (1.0 / threads as f64 + SERIAL_SHARE) + MEETING_TIME;
        let mut best_time = time_alone.min(time_shared);
        let mut best = None;

        let setup_time = START_TIME + COPY_TIME * self.directory.tiles() as f64;
        for axis in [Axis::Rows, Axis::Columns] {
            let positions = self.awake_positions(axis);
            for generations in LENGTHS.into_iter().filter(|&length| length <= most) {
                let (load, regions) = balance(&positions, axis.border(generations), threads);
                let passes = generations as f64 / MARGIN as f64;
                let time = (load * self.quads_per_tile) as f64 + setup_time / passes;
                if time < best_time {
                    best_time = time;
                    best = Some(Split { generations, axis, regions });
                }
            }
        }
        best
    }

    /// The position on `axis` of every tile that is awake, in order.
    fn awake_positions(&self, axis: Axis) -> Vec<i64> {
        let mut positions = Vec::with_capacity(self.awake_tiles);
        for (first, &word) in (0..).step_by(64).zip(&self.awake) {
            for bit in members(word) {
                positions.push(axis.position(self.tile(first + bit as Id).place));
            }
        }
        positions.sort_unstable();
        positions
    }

    /// The plane after a split, stepped without ages. `None` if the work is cancelled, or a region
    /// needs more than `part_bytes` or nears the edge of the plane.
    pub async fn run_split(
        &self,
        split: &Split,
        kernel: &Kernel,
        threads: usize,
        part_bytes: usize,
        monitor: Monitor<'_>,
    ) -> Option<Self> {
        let Split { generations, axis, ref regions } = *split;
        let border = axis.border(generations);
        let pass = Pass { generations: MARGIN, threads: 1, ageing: false, counting: false };
        let mut parts = vec![Part::default(); regions.len()];
        while parts.iter().any(|part| part.generations < generations) {
            monitor.yield_if_due().await.ok()?;
            let deadline = monitor.progress.deadline();
            let step = |index: usize, part: &mut Part| {
                let Range { start, end } = regions[index];
                let tiles = part.tiles.get_or_insert_with(|| {
                    let with_borders = start.saturating_sub(border)..end.saturating_add(border);
                    let mut tiles = self.blank();
                    tiles.adopt(self, axis, with_borders);
                    tiles
                });
                while part.generations < generations {
                    let may_go_on = monitor.check().is_ok()
                        && tiles.working_bytes() < part_bytes
                        && !tiles.near_edge;
                    if !may_go_on || tiles.pass(kernel, pass).is_err() {
                        part.has_failed = true;
                        break;
                    }
                    part.generations += MARGIN as u64;
                    if has_passed(deadline) {
                        break;
                    }
                }
            };
            threads::within(threads, |threads| threads::for_each(threads, &mut parts, step));
            if parts.iter().any(|part| part.has_failed) {
                return None;
            }
        }
        let mut whole = parts[0].tiles.as_ref()?.blank();
        for (part, region) in parts.into_iter().zip(regions) {
            whole.adopt(&part.tiles?, axis, region.clone());
        }
        Some(whole)
    }

    /// An empty plane whose clock reads the same as this one's.
    fn blank(&self) -> Self {
        Self { clock: self.clock, keeps_ages: self.keeps_ages, ..Self::new(self.decay_planes) }
    }

    /// Copies in the tiles that `source` has in `region`. This plane must have none there.
    fn adopt(&mut self, source: &Self, axis: Axis, region: Range<i64>) {
        let is_inside = |&(place, _): &(Place, Id)| region.contains(&axis.position(place));
        let mut tiles: Vec<_> = source.directory.iter().filter(is_inside).collect();
        // In this order, neighbours get nearby ids.
        tiles.sort_unstable();
        for (place, from) in tiles {
            let id = self.create(place);
            self.tile_mut(id).clone_from(source.tile(from));
            self.occupied[id as usize] = source.occupied[from as usize];
            if source.waking[from as usize] != 0 {
                self.mark_waking(id, source.waking[from as usize]);
            }
        }
    }
}

/// Cuts an axis into at most `parts` regions, and gives the highest load with them.
///
/// A region's *load* is the number of the sorted `positions` in it and in its borders. The cuts
/// make the highest load as low as it can be.
fn balance(positions: &[i64], border: i64, parts: usize) -> (usize, Vec<Range<i64>>) {
    // Makes each region as wide as `load` allows. `None` if they do not cover the axis.
    let cut_for = |load: usize| {
        let mut regions = Vec::new();
        let mut start = i64::MIN;
        for _ in 0..parts {
            let first = positions.partition_point(|&at| at < start.saturating_sub(border));
            let Some(one_too_many) = positions.get(first + load) else {
                regions.push(start..i64::MAX);
                return Some(regions);
            };
            let end = (one_too_many - border).max(start);
            regions.push(start..end);
            start = end;
        }
        None
    };
    // A binary search finds the lowest load that works.
    let loads: Vec<usize> = (0..positions.len()).collect();
    let load = loads.partition_point(|&load| cut_for(load).is_none());
    (load, cut_for(load).expect("one region can hold every position"))
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::life::{Coverage, Progress, Rect, Rule, engine::planes::Ink, job::finish, soup};

    #[test]
    fn cuts_through_live_cells_change_nothing() {
        // Brian's Brain sends signals at the speed of light, and so needs the whole border.
        for (rule, axis) in [("B3/S23", Axis::Rows), ("/2/3", Axis::Rows), ("/2/3", Axis::Columns)]
        {
            let rule: Rule = rule.parse().unwrap();
            let kernel = Kernel::new(rule.life_like().unwrap(), Level::new());
            let mut whole = Tiled::new(kernel.decay_planes());
            for strip in soup(Rect::new(-400, -500, 800, 1000), Coverage::new(0.2), 1, 8) {
                whole.paint(strip, Ink { state: 1, age: 1 });
            }
            let regions = vec![i64::MIN..-1, -1..1, 1..i64::MAX];
            let plan = Split { generations: 128, axis, regions };
            let progress = Progress::default();
            let run =
                |bytes| finish(whole.run_split(&plan, &kernel, 2, bytes, Monitor::new(&progress)));
            assert!(run(0).is_none());
            let mut split = run(usize::MAX).unwrap();

            // Two more passes show whether the right tiles were left awake.
            let pass = Pass { generations: MARGIN, threads: 1, ageing: false, counting: false };
            for (plane, passes) in [(&mut whole, 18), (&mut split, 2)] {
                for _ in 0..passes {
                    assert_eq!(plane.pass(&kernel, pass), Ok(8));
                }
            }
            assert!(whole.strips(Rect::PLANE).eq(split.strips(Rect::PLANE)), "{rule} {axis:?}");
        }
    }

    #[test]
    fn a_cut_goes_in_the_gap_that_evens_the_load() {
        let positions = [0, 0, 1, 2, 50, 51, 52];
        assert_eq!(balance(&positions, 3, 2), (4, vec![i64::MIN..47, 47..i64::MAX]));
        assert_eq!(balance(&positions, 60, 2).0, 7);
    }
}
