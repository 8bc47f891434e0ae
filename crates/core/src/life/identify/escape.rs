//! Patterns on the open plane that repeat once their escaping spaceships are left aside.
//!
//! The outermost ships are taken off, and the *core* that remains is run alone until it is back,
//! perhaps with new ships beside it. If no ship, present or future, ever comes near the core or
//! another ship, then the whole is the sum of these parts for ever.

use std::cmp::Reverse;

use super::{
    Verdict,
    ship::{CLEARANCE, Ship},
};
use crate::life::{
    Cells, Error, Progress, Rect,
    objects::{
        islands::islands,
        probe::{EXPLOSION_FACTOR, Probe},
    },
};

/// Islands are found cell by cell, which on larger patterns costs more than running them.
const MAX_POPULATION: u128 = 100_000;
/// Ships are compared in pairs, so their number is limited.
const MAX_SHIPS: usize = 4096;
/// The short reach tells the ships of a dense stream apart. The long one keeps a loose ship whole.
const REACHES: [i64; 2] = [CLEARANCE, 4 * CLEARANCE];
/// A ship has escaped once it is past a margin round the core. The margin grows by a cell in so
/// many generations, and thus comes to hold the core's other phases and its inner streams.
const GENERATIONS_PER_MARGIN_CELL: u64 = 32;

/// A pattern as a core and the ships that leave it. Their times count from the generation `elapsed`.
pub struct Escape<'a> {
    elapsed: u64,
    core: Probe<'a>,
    recurrence: Recurrence,
    escaped: Vec<Ship>,
}

/// How a core comes back.
struct Recurrence {
    period: u64,
    /// Everywhere that the core goes in a period.
    range: Rect,
    /// The ships that each period adds, with times counted from the end of that period.
    emitted: Vec<Ship>,
}

pub async fn find<'a>(now: &Probe<'a>, longest_period: u64) -> Result<Option<Escape<'a>>, Error> {
    if now.population() > MAX_POPULATION {
        return Ok(None);
    }
    let cells = now.cells()?;
    for reach in REACHES {
        let escaped = escaping_ships(&cells, reach, now).await?;
        if escaped.is_empty() || escaped.len() > MAX_SHIPS {
            continue;
        }
        if !all_avoid_each_other(&escaped, now.progress()).await? {
            continue;
        }
        let core = now.alone(cells.unlike(&cells_of(&escaped, 0)))?;
        if core.population() == 0 && escaped.iter().all(|ship| ship.keeps_pace_with(&escaped[0])) {
            // The whole is one spaceship, which will be found when it repeats.
            return Ok(None);
        }
        let Some(recurrence) = Recurrence::of(&core, reach, longest_period).await? else {
            continue;
        };
        let escape = Escape { elapsed: now.elapsed(), core, recurrence, escaped };
        if escape.streams_are_clear().await? && escape.core_is_clear().await? {
            return Ok(Some(escape));
        }
    }
    Ok(None)
}

/// The ships that have left everything else well behind.
async fn escaping_ships(cells: &Cells, reach: i64, now: &Probe<'_>) -> Result<Vec<Ship>, Error> {
    let mut islands = islands(cells, reach, now.progress()).await?;
    // The large ones soon mark out the core, and what is inside the core need not be run.
    islands.sort_by_cached_key(|island| Reverse(island.population()));
    let mut ships = Vec::new();
    let mut core: Option<Rect> = None;
    for island in &islands {
        let bounds = island.bounds().expect("an island has cells");
        if core.is_some_and(|core| core.encloses(bounds)) {
            continue;
        }
        match Ship::of(island, now).await? {
            Some(ship) => ships.push(ship),
            None => core = Some(core.map_or(bounds, |core| core.union(bounds))),
        }
    }
    if let Some(core) = core {
        let margin = (now.elapsed() / GENERATIONS_PER_MARGIN_CELL) as i64;
        ships.retain(|ship| ship.has_left(core.grown(margin), 0));
    }
    Ok(ships)
}

impl Recurrence {
    /// Runs `core` until all its cells are back, with nothing but new ships beside them.
    async fn of(core: &Probe<'_>, reach: i64, longest_period: u64) -> Result<Option<Self>, Error> {
        let cells = core.cells()?;
        let Some(mut range) = cells.bounds() else {
            return Ok(Some(Self { period: 1, range: Rect::new(0, 0, 0, 0), emitted: Vec::new() }));
        };
        let mut later = core.clone();
        let mut missing_cell = None;
        for period in 1..=longest_period {
            later.advance(1).await?;
            if later.population() > EXPLOSION_FACTOR * MAX_POPULATION {
                break;
            }
            if let Some(bounds) = later.bounds() {
                range = range.union(bounds);
            }
            // The cell that was missing last time usually still is, so it is tried first.
            let mut to_try = missing_cell.into_iter().chain(cells.iter());
            missing_cell = to_try.find(|&(cell, state)| later.state(cell) != state);
            if missing_cell.is_some() {
                continue;
            }
            let extras = islands(&later.cells()?.unlike(&cells), reach, core.progress()).await?;
            if let Some(emitted) = as_ships(&extras, core).await? {
                return Ok(Some(Self { period, range, emitted }));
            }
        }
        Ok(None)
    }
}

/// The ship that each island is, or `None` if one of them is no ship.
async fn as_ships(islands: &[Cells], probe: &Probe<'_>) -> Result<Option<Vec<Ship>>, Error> {
    let mut ships = Vec::new();
    for island in islands {
        let Some(ship) = Ship::of(island, probe).await? else { return Ok(None) };
        ships.push(ship);
    }
    Ok(Some(ships))
}

async fn all_avoid_each_other(ships: &[Ship], progress: &Progress) -> Result<bool, Error> {
    for (index, ship) in ships.iter().enumerate() {
        progress.yield_if_due().await?;
        if !ships[..index].iter().all(|other| ship.avoids(0, other)) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Escape<'_> {
    /// The verdict on the pattern that began as `start`, at the generation `origin`.
    pub async fn verdict(&self, start: &Probe<'_>, origin: u64) -> Result<Verdict, Error> {
        let holds = async |earlier: &Probe<'_>| self.describes(earlier).await;
        let first = start.first_where(self.elapsed, holds).await?;
        let since = origin + first.elapsed();
        let period = self.recurrence.period;
        Ok(if self.recurrence.emitted.is_empty() {
            Verdict::Settles { since, population: first.population() as u64, period }
        } else {
            Verdict::Gun { since, period }
        })
    }

    fn all_ships(&self) -> impl Iterator<Item = &Ship> {
        self.escaped.iter().chain(&self.recurrence.emitted)
    }

    /// Whether no new ship meets one of its own period or of any earlier one.
    async fn streams_are_clear(&self) -> Result<bool, Error> {
        let period = self.recurrence.period as i64;
        let emitted = &self.recurrence.emitted;
        for older in self.all_ships() {
            self.core.progress().yield_if_due().await?;
            if !emitted.iter().all(|newer| older.avoids_stream(newer, period)) {
                return Ok(false);
            }
        }
        all_avoid_each_other(emitted, self.core.progress()).await
    }

    /// Whether every ship gets out of the core's range without coming near its cells.
    async fn core_is_clear(&self) -> Result<bool, Error> {
        if self.core.population() == 0 {
            return Ok(true);
        }
        let Recurrence { period, range, .. } = self.recurrence;
        // A ship beside a corner of the range is out well before the core's age doubles.
        let latest = (self.elapsed + period) as i64;
        let mut leaving = Vec::new();
        for ship in self.all_ships() {
            let mut times = (0..=latest).step_by(period as usize);
            match times.find(|&time| ship.has_left(range, time)) {
                Some(0) => {}
                Some(gone_at) => leaving.push((ship, gone_at)),
                None => return Ok(false),
            }
        }
        let mut core = self.core.clone();
        for phase in 0..period as i64 {
            for &(ship, gone_at) in &leaving {
                for time in (phase..gone_at).step_by(period as usize) {
                    if !core.cells_in(ship.bounds(time).grown(CLEARANCE))?.is_empty() {
                        return Ok(false);
                    }
                }
            }
            core.advance(1).await?;
        }
        Ok(true)
    }

    /// Whether an earlier generation is already these parts, run backwards.
    async fn describes(&self, earlier: &Probe<'_>) -> Result<bool, Error> {
        let Recurrence { period, range, ref emitted } = self.recurrence;
        let period = period as i64;
        let time = earlier.elapsed() as i64 - self.elapsed as i64;
        let phase = time.rem_euclid(period);
        let cells = earlier.cells()?;
        let core = self.core.after(phase as u64).await?.cells()?;
        let escaped = cells_of(&self.escaped, time);
        if !cells.unlike(&core).unlike(&escaped).is_empty() {
            return Ok(false);
        }
        if emitted.is_empty() {
            return Ok(cells.population() == core.population() + escaped.population());
        }
        // A young gun lacks only the ships that it has yet to fire.
        let mut lacking = core.unlike(&cells);
        for ship in emitted {
            let mut ship_time = phase - period;
            while range.intersection(ship.bounds(ship_time)).is_some() {
                lacking = lacking.unlike(&ship.cells(ship_time));
                ship_time -= period;
            }
        }
        Ok(lacking.is_empty())
    }
}

/// The cells of all the ships at `time`.
fn cells_of(ships: &[Ship], time: i64) -> Cells {
    ships.iter().flat_map(|ship| ship.cells(time).strips().to_vec()).collect()
}
