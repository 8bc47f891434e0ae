//! Cutting the plane into regions that run for hundreds of generations, a thread each.
//!
//! Sharing a pass costs two meetings of the threads, which is too much when there are only a few
//! hundred tiles awake. But nothing travels more than a cell a generation, so a copy of a region
//! with a border as wide as the run is long stays right inside without hearing from the others.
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

/// The numbers of waking tiles for which a split is considered, and the lengths of run.
const AWAKE: Range<usize> = 16..2048;
const LENGTHS: [u64; 6] = [128, 256, 512, 1024, 2048, 4096];

// Times are in steps of one quad through a pass, which take about 16 ns.

/// Copying a tile to a region and back: 0.5 ms was measured for 340.
const COPY_TIME: f64 = 90.0;
/// Starting the threads for a split.
const START_TIME: f64 = 6000.0;
/// What a shared pass spends on meeting, and the part of it that one thread does alone.
/// Settling a 1024x1024 soup takes a fifth longer if it is never split.
const MEETING_TIME: f64 = 700.0;
const SERIAL_SHARE: f64 = 0.05;

/// Where to cut, and for how long.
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
    /// With its borders. The region's own thread copies them.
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
    fn position(self, place: Place) -> i64 {
        match self {
            Self::Rows => place.row,
            Self::Columns => place.column,
        }
    }

    /// The border in tiles. What wakes the kept tiles at the end must be right as well.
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
        if threads < 2 || most < LENGTHS[0] || !AWAKE.contains(&self.awake_tiles) || self.near_edge
        {
            return None;
        }
        let alone = self.vectors() as f64;
        let shared = alone * (1.0 / threads as f64 + SERIAL_SHARE) + MEETING_TIME;
        let mut best = (alone.min(shared), None);
        let copying = START_TIME + COPY_TIME * self.directory.tiles() as f64;
        for axis in [Axis::Rows, Axis::Columns] {
            let ids = (0..).step_by(64).zip(&self.awake);
            let ids =
                ids.flat_map(|(first, &word)| members(word).map(move |bit| first + bit as Id));
            let mut positions: Vec<i64> =
                ids.map(|id| axis.position(self.tile(id).place)).collect();
            positions.sort_unstable();
            for generations in LENGTHS.into_iter().filter(|&length| length <= most) {
                let (load, regions) = balance(&positions, axis.border(generations), threads);
                let time = (load * self.quads_per_tile) as f64
                    + copying * MARGIN as f64 / generations as f64;
                if time < best.0 {
                    best = (time, Some(Split { generations, axis, regions }));
                }
            }
        }
        best.1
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
                    let mut tiles = self.blank();
                    tiles.adopt(
                        self,
                        axis,
                        start.saturating_sub(border)..end.saturating_add(border),
                    );
                    tiles
                });
                while part.generations < generations {
                    part.has_failed = monitor.check().is_err()
                        || tiles.working_bytes() >= part_bytes
                        || tiles.near_edge
                        || tiles.pass(kernel, pass).is_err();
                    part.generations += MARGIN as u64;
                    if part.has_failed || has_passed(deadline) {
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

    /// An empty plane at the same time.
    fn blank(&self) -> Self {
        Self { clock: self.clock, keeps_ages: self.keeps_ages, ..Self::new(self.decay_planes) }
    }

    /// Copies in the tiles of a region in which this plane has none. Neighbours get nearby ids.
    fn adopt(&mut self, source: &Self, axis: Axis, region: Range<i64>) {
        let tiles = source.directory.iter();
        let mut tiles: Vec<_> =
            tiles.filter(|&(place, _)| region.contains(&axis.position(place))).collect();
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

/// Cuts an axis into at most `parts` regions so that the most `positions` in any one, with its
/// borders, is as small as can be. Gives that number too.
fn balance(positions: &[i64], border: i64, parts: usize) -> (usize, Vec<Range<i64>>) {
    let cut_for = |load: usize| {
        let (mut regions, mut start) = (Vec::new(), i64::MIN);
        for _ in 0..parts {
            let first = positions.partition_point(|&at| at < start.saturating_sub(border));
            let end = positions.get(first + load).map_or(i64::MAX, |at| (at - border).max(start));
            regions.push(start..end);
            if end == i64::MAX {
                return Some(regions);
            }
            start = end;
        }
        None
    };
    let loads: Vec<usize> = (0..positions.len()).collect();
    let load = loads.partition_point(|&load| cut_for(load).is_none());
    (load, cut_for(load).expect("one region can hold every position"))
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::life::{Coverage, Progress, Rect, engine::planes::Ink, job::finish, soup};

    #[test]
    fn cuts_through_live_cells_change_nothing() {
        // Brian's Brain sends signals at the speed of light, and so needs the whole border.
        for (rule, axis) in [("B3/S23", Axis::Rows), ("/2/3", Axis::Rows), ("/2/3", Axis::Columns)]
        {
            let kernel = Kernel::new(
                rule.parse::<crate::life::Rule>().unwrap().life_like().unwrap(),
                Level::new(),
            );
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
                (0..passes).for_each(|_| assert_eq!(plane.pass(&kernel, pass), Ok(8)));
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
