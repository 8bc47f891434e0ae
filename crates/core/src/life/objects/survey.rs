//! Divides one generation into the parts that repeat and the clusters that do not.

use rustc_hash::FxHashMap;

use super::{
    Catalogue, Part, REACH, cells_of, islands::Batches, probe::EXPLOSION_FACTOR, sets::Sets,
};
use crate::life::{Cells, Error, Progress, Rect, Strip};

/// The longest period that is looked for in an island, without following the cells around it.
const GLANCE_PERIOD: u64 = 32;
/// How many pairs of parts are compared between two looks at the clock.
const PAIRS_BETWEEN_YIELDS: usize = 1 << 14;
/// Neighbouring parts are looked for within bands of this many rows.
const BAND_HEIGHT: i64 = 256;
/// Cells that are being followed may always grow by this many without counting as an explosion.
const GROWTH_ALLOWANCE: u128 = 1024;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub time: i64,
    /// No two of these that keep pace with each other ever come near.
    pub parts: Vec<Part>,
    pub active: Vec<Active>,
}

/// A cluster that does not repeat.
#[derive(Clone, Debug)]
pub struct Active {
    pub cells: Cells,
    /// Its islands that would repeat if the others left them alone.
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
        let mut batches = Batches::of(cells, REACH);
        while let Some(islands) = batches.next(progress).await? {
            for cells in islands {
                match catalogue.part(&cells, time, GLANCE_PERIOD, progress).await? {
                    Some(part) => survey.parts.push(part),
                    None if survey.active.len() == most_active => return Ok(None),
                    None => survey.active.push(Active { cells, parts: Vec::new() }),
                }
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
        let mut batches = Batches::of(&envelope, REACH);
        while let Some(grounds) = batches.next(progress).await? {
            for ground in grounds {
                let cluster = within(cells, &ground);
                if let Some(part) = catalogue.part(&cluster, time, generations, progress).await? {
                    survey.parts.push(part);
                } else if !cluster.is_empty() {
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
        let keep_pace = |a: &Part, b: &Part| a.motion().keeps_pace_with(b.motion());
        if self.parts.iter().all(|part| keep_pace(part, &self.parts[0])) {
            return Ok(None);
        }
        let mut pairs = 0;
        for (index, ship) in self.parts.iter().enumerate() {
            if !ship.is_spaceship() {
                continue;
            }
            pairs += self.parts.len();
            if pairs > PAIRS_BETWEEN_YIELDS {
                pairs = 0;
                progress.yield_if_due().await?;
            }
            for (other_index, other) in self.parts.iter().enumerate() {
                let has_its_own_turn = other.is_spaceship() && other_index >= index;
                if has_its_own_turn || keep_pace(ship, other) {
                    continue;
                }
                if let Some(time) = ship.meeting(other, self.time) {
                    return Ok(Some(time));
                }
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
        while let Some(mut sets) = self.neighbours(progress).await? {
            let parts = std::mem::take(&mut self.parts);
            let mut may_have_new_neighbours = false;
            for group in sets.groups() {
                if let [only] = group[..] {
                    self.parts.push(parts[only].clone());
                    continue;
                }
                let members: Vec<Part> = group.iter().map(|&index| parts[index].clone()).collect();
                let cells = cells_of(&members, self.time);
                match catalogue.part(&cells, self.time, longest_period, progress).await? {
                    Some(whole) => {
                        // If they affect each other, the whole may reach where none of them did.
                        may_have_new_neighbours |= !is_sum_of(&whole, &members, self.time);
                        self.parts.push(whole);
                    }
                    None => self.active.push(Active { cells, parts: members }),
                }
            }
            if !may_have_new_neighbours {
                break;
            }
        }
        Ok(())
    }

    /// The parts, in sets that keep pace and come near each other. `None` if each is by itself.
    async fn neighbours(&self, progress: &Progress) -> Result<Option<Sets>, Error> {
        // Parts are apart now, and they stay so if none of them ever changes.
        let is_still = |part: &Part| part.motion().period == 1 && !part.is_spaceship();
        if self.parts.iter().all(is_still) {
            return Ok(None);
        }
        let mut territories = Vec::with_capacity(self.parts.len());
        for (index, part) in self.parts.iter().enumerate() {
            let rect = territory(part, self.time);
            for band in band_of(rect.y)..=band_of(rect.bottom() - 1) {
                territories.push(Territory { band, rect, part: index });
            }
        }
        territories.sort_unstable_by_key(|territory| (territory.band, territory.rect.x));

        let mut sets = None;
        let mut pairs = 0;
        for (index, mine) in territories.iter().enumerate() {
            let is_in_reach =
                |other: &&Territory| other.band == mine.band && other.rect.x < mine.rect.right();
            for theirs in territories[index + 1..].iter().take_while(is_in_reach) {
                pairs += 1;
                if mine.rect.intersection(theirs.rect).is_some()
                    && self.are_neighbours(mine.part, theirs.part)
                {
                    let sets = sets.get_or_insert_with(|| Sets::of(self.parts.len()));
                    sets.join(mine.part, theirs.part);
                }
            }
            if pairs > PAIRS_BETWEEN_YIELDS {
                pairs = 0;
                progress.yield_if_due().await?;
            }
        }
        Ok(sets)
    }

    fn are_neighbours(&self, a: usize, b: usize) -> bool {
        let a = &self.parts[a];
        let b = &self.parts[b];
        a.motion().keeps_pace_with(b.motion()) && a.meeting(b, self.time).is_some()
    }
}

/// Where a part may meet a neighbour, listed once for each band of rows that it reaches into.
struct Territory {
    band: i64,
    rect: Rect,
    /// The part's index in the survey.
    part: usize,
}

/// The band that a row is in. Row 0 is in the middle of one, so that a small soup needs no other.
fn band_of(row: i64) -> i64 {
    (row + BAND_HEIGHT / 2).div_euclid(BAND_HEIGHT)
}

/// A rectangle that overlaps the territory of every part that keeps pace with this one and meets it.
fn territory(part: &Part, time: i64) -> Rect {
    if part.is_spaceship() {
        // No phase of a part is further from this one than light goes in a period.
        part.bounds(time).grown(2 * part.motion().period as i64 + 1)
    } else {
        part.track().rect.grown(1)
    }
}

/// Whether the members run together, as `whole`, just as each does by itself.
fn is_sum_of(whole: &Part, members: &[Part], time: i64) -> bool {
    let period = whole.motion().period;
    let all_are_back = members.iter().all(|member| period.is_multiple_of(member.motion().period));
    let mut later_times = time + 1..time + period as i64;
    all_are_back && later_times.all(|later| whole.cells(later) == cells_of(members, later))
}

impl Active {
    /// The cells that are in none of its parts.
    pub fn loose_cells(&self, time: i64) -> Cells {
        self.cells.outside(&cells_of(&self.parts, time))
    }
}

/// Every cell that is not dead at some time in the next `generations`.
async fn envelope(
    cells: &Cells,
    generations: u64,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Cells, Error> {
    let mut probe = catalogue.probe(cells, progress)?;
    let mut envelope = FxHashMap::default();
    // An explosion must not cost much more than the cells that it started from.
    let most_cells = EXPLOSION_FACTOR * probe.population() + GROWTH_ALLOWANCE;
    for _ in 0..=generations {
        for strip in probe.cells()?.strips() {
            *envelope.entry((strip.y, strip.x)).or_insert(0) |= strip.bits;
        }
        probe.advance(1).await?;
        if probe.population() > most_cells {
            break;
        }
    }
    Ok(envelope.into_iter().map(|((y, x), bits)| Strip { y, x, state: 1, bits }).collect())
}

/// The cells that lie on `ground`. It takes time for the ground, however many cells there are.
fn within(cells: &Cells, ground: &Cells) -> Cells {
    let place = |strip: &Strip| (strip.y, strip.x);
    let strips = cells.strips();
    let mut found = Vec::new();
    for patch in ground.strips() {
        let first = strips.partition_point(|strip| place(strip) < place(patch));
        let here = strips[first..].iter().take_while(|strip| place(strip) == place(patch));
        found.extend(here.map(|strip| Strip { bits: strip.bits & patch.bits, ..*strip }));
    }
    found.into_iter().collect()
}
