//! Divides one generation into the parts that repeat and the clusters that do not.

use rustc_hash::FxHashMap;

use super::{
    Catalogue, Part, REACH, fleet,
    islands::{Sets, islands},
};
use crate::life::{Cells, Error, Progress, Strip};

/// The longest period that is looked for in an island, without following the cells around it.
const GLANCE_PERIOD: u64 = 32;
/// The pairs of parts that are compared between looks at the clock.
const PAIRS_AT_A_TIME: usize = 1 << 14;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub time: i64,
    /// No two that keep pace with each other ever come near.
    pub parts: Vec<Part>,
    pub active: Vec<Active>,
}

/// A cluster that does not repeat.
#[derive(Clone, Debug)]
pub struct Active {
    pub cells: Cells,
    /// Those of its islands that would, if the others left them alone.
    pub parts: Vec<Part>,
}

impl Survey {
    /// Looks at each island by itself, and gives up once more than `most_active` do not repeat.
    pub async fn glance(
        cells: &Cells,
        time: i64,
        most_active: usize,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let mut survey = Self { time, ..Self::default() };
        for cells in islands(cells, REACH, progress).await? {
            match catalogue.part(&cells, time, GLANCE_PERIOD, progress).await? {
                Some(part) => survey.parts.push(part),
                None if survey.active.len() == most_active => return Ok(None),
                None => survey.active.push(Active { cells, parts: Vec::new() }),
            }
        }
        survey.join_neighbours(GLANCE_PERIOD, catalogue, progress).await?;
        Ok(Some(survey))
    }

    /// Follows the cells for `generations`, and looks at those that come near each other together.
    /// That finds objects whose phases fall into several islands, and those of longer periods.
    pub async fn follow(
        cells: &Cells,
        time: i64,
        generations: u64,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut survey = Self { time, ..Self::default() };
        let envelope = envelope(cells, generations, catalogue, progress).await?;
        for ground in islands(&envelope, REACH, progress).await? {
            let cluster = within(cells, &ground);
            match catalogue.part(&cluster, time, generations, progress).await? {
                Some(part) => survey.parts.push(part),
                None if cluster.is_empty() => {}
                None => {
                    let inner =
                        Self::glance(&cluster, time, usize::MAX, catalogue, progress).await?;
                    let parts = inner.map_or(Vec::new(), |inner| inner.parts);
                    survey.active.push(Active { cells: cluster, parts });
                }
            }
        }
        survey.join_neighbours(generations, catalogue, progress).await?;
        Ok(survey)
    }

    /// Whether the parts are all there is, and will stay apart for ever.
    pub async fn is_settled(&self, progress: &Progress) -> Result<bool, Error> {
        Ok(self.active.is_empty() && self.meeting(progress).await?.is_none())
    }

    /// A time at which two of the parts come near each other, if any do.
    pub async fn meeting(&self, progress: &Progress) -> Result<Option<i64>, Error> {
        let mut pairs = 0;
        for (index, ship) in self.parts.iter().enumerate() {
            if ship.motion().is_stationary() {
                continue;
            }
            pairs += self.parts.len();
            if pairs > PAIRS_AT_A_TIME {
                pairs = 0;
                progress.yield_if_due().await?;
            }
            let others = self.parts.iter().enumerate().filter(|&(at, other)| {
                (at < index || other.motion().is_stationary())
                    && !other.motion().keeps_pace_with(ship.motion())
            });
            if let Some(time) = { others }.find_map(|(_, other)| ship.meeting(other, self.time)) {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// Puts together the parts that keep pace and come near in some later phase.
    async fn join_neighbours(
        &mut self,
        longest_period: u64,
        catalogue: &mut Catalogue,
        progress: &Progress,
    ) -> Result<(), Error> {
        let (parts, time) = (&self.parts, self.time);
        // No phase of a part is further from this one than light goes in a period.
        let reach = |part: &Part| match part.motion() {
            motion if motion.is_stationary() => part.track().rect.grown(1),
            motion => part.bounds(time).grown(2 * motion.period as i64 + 1),
        };
        let mut order: Vec<_> = parts.iter().map(reach).zip(0..).collect();
        order.sort_unstable_by_key(|(rect, _)| rect.x);
        let mut sets = None;
        for (at, &(rect, a)) in order.iter().enumerate() {
            if at % 256 == 255 {
                progress.yield_if_due().await?;
            }
            for &(other, b) in order[at + 1..].iter().take_while(|(o, _)| o.x < rect.right()) {
                let (mine, theirs): (&Part, &Part) = (&parts[a], &parts[b]);
                if rect.intersection(other).is_some()
                    && mine.motion().keeps_pace_with(theirs.motion())
                    && mine.meeting(theirs, time).is_some()
                {
                    sets.get_or_insert_with(|| Sets::of(parts.len())).join(a, b);
                }
            }
        }
        let Some(mut sets) = sets else { return Ok(()) };
        let parts = std::mem::take(&mut self.parts);
        let mut is_changed = false;
        for group in sets.groups() {
            let members = group.iter().map(|&index| &parts[index]);
            if let [only] = group[..] {
                self.parts.push(parts[only].clone());
                continue;
            }
            let cells = fleet(members.clone(), time);
            match catalogue.part(&cells, time, longest_period, progress).await? {
                Some(part) => {
                    // If they affect each other, the whole may reach where none of them did.
                    let period = part.motion().period as i64;
                    is_changed |= !members.clone().all(|m| period % m.motion().period as i64 == 0)
                        || (time + 1..time + period).any(|t| {
                            let apart = members.clone().flat_map(|member| member.strips(t));
                            part.cells(t) != apart.collect()
                        });
                    self.parts.push(part);
                }
                None => self.active.push(Active { cells, parts: members.cloned().collect() }),
            }
        }
        if is_changed {
            Box::pin(self.join_neighbours(longest_period, catalogue, progress)).await?;
        }
        Ok(())
    }
}

impl Active {
    /// The cells that are in none of its parts.
    pub fn loose_cells(&self, time: i64) -> Cells {
        let taken = fleet(&self.parts, time);
        self.cells.iter().filter(|&(cell, _)| taken.state(cell) == 0).collect()
    }
}

/// Every cell that is not dead at some time in the next `generations`.
async fn envelope(
    cells: &Cells,
    generations: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Cells, Error> {
    let (mut probe, mut envelope) = (catalogue.probe(cells, progress)?, FxHashMap::default());
    // Keeps an explosion from costing more than the cells that it started from.
    let most = 8 * probe.population() + 1024;
    for _ in 0..=generations {
        for strip in probe.cells()?.strips() {
            *envelope.entry((strip.y, strip.x)).or_insert(0) |= strip.bits;
        }
        probe.advance(1).await?;
        if probe.population() > most {
            break;
        }
    }
    Ok(envelope.into_iter().map(|((y, x), bits)| Strip { y, x, state: 1, bits }).collect())
}

/// The cells that lie on `ground`.
fn within(cells: &Cells, ground: &Cells) -> Cells {
    let strips = cells.strips();
    let on = |ground: &Strip| {
        let ground = *ground;
        let from = strips.partition_point(|strip| (strip.y, strip.x) < (ground.y, ground.x));
        let here = strips[from..].iter().take_while(move |s| (s.y, s.x) == (ground.y, ground.x));
        here.map(move |strip| Strip { bits: strip.bits & ground.bits, ..*strip })
    };
    ground.strips().iter().flat_map(on).collect()
}
