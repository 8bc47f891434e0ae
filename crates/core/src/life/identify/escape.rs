//! Patterns on the open plane that repeat once their escaping spaceships are left aside.
//!
//! The outermost ships are taken off, and the *core* that remains is run alone until it is back,
//! perhaps with new ships beside it. If no ship, present or future, ever comes near the core or
//! another ship, then the whole is the sum of these parts for ever.

use super::{
    Verdict,
    ship::{CLEARANCE, Ship},
};
use crate::life::{
    Cells, Error, Rect, Strip,
    objects::{islands::islands, probe::Probe},
};

/// Islands are found cell by cell, which on larger patterns costs more than running them.
const MAX_POPULATION: u128 = 100_000;
/// Ships are compared in pairs, so their number is limited.
const MAX_SHIPS: usize = 4096;
/// The short reach parts the ships of a dense stream; the long one keeps a loose ship whole.
const REACHES: [i64; 2] = [CLEARANCE, 4 * CLEARANCE];

/// A pattern's parts. Their times count from the generation `elapsed`.
pub struct Escape<'a> {
    elapsed: u64,
    core: Probe<'a>,
    period: u64,
    /// Everywhere that the core goes in a period.
    range: Rect,
    escaped: Vec<Ship>,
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
        if !(1..=MAX_SHIPS).contains(&escaped.len()) || !all_avoid(&escaped, now).await? {
            continue;
        }
        let core = now.alone(without(&cells, &fleet(&escaped, 0)))?;
        if core.population() == 0 && escaped.iter().all(|ship| ship.keeps_pace_with(&escaped[0])) {
            // The whole is one spaceship, whose period a longer window will hold.
            return Ok(None);
        }
        let Some((period, range, emitted)) = recurrence(&core, reach, longest_period).await? else {
            continue;
        };
        let escape = Escape { elapsed: now.elapsed(), core, period, range, escaped, emitted };
        if escape.streams_are_clear().await? && escape.core_is_clear().await? {
            return Ok(Some(escape));
        }
    }
    Ok(None)
}

/// The ships that have left everything else well behind.
async fn escaping_ships(cells: &Cells, reach: i64, now: &Probe<'_>) -> Result<Vec<Ship>, Error> {
    let mut islands = islands(cells, reach, now.progress()).await?;
    // The large ones soon stake out the core, and what is inside it need not be run.
    islands.sort_by_cached_key(|island| std::cmp::Reverse(island.population()));
    let (mut ships, mut core) = (Vec::new(), None::<Rect>);
    for (island, bounds) in islands.iter().filter_map(|island| Some((island, island.bounds()?))) {
        if core.is_some_and(|core| core.encloses(bounds)) {
            continue;
        }
        match Ship::of(island, now).await? {
            Some(ship) => ships.push(ship),
            None => core = Some(core.map_or(bounds, |core| core.union(bounds))),
        }
    }
    // The margin grows, so that it comes to hold the core's other phases and its inner streams.
    let margin = (now.elapsed() / 32) as i64;
    ships.retain(|ship| core.is_none_or(|core| ship.has_left(core.grown(margin), 0)));
    Ok(ships)
}

/// The period after which all of `core` is back, its range, and the ships that it has made.
async fn recurrence(
    core: &Probe<'_>,
    reach: i64,
    longest_period: u64,
) -> Result<Option<(u64, Rect, Vec<Ship>)>, Error> {
    let cells = core.cells()?;
    let Some(mut range) = cells.bounds() else {
        return Ok(Some((1, Rect::new(0, 0, 0, 0), Vec::new())));
    };
    let (mut later, mut missing) = (core.clone(), None);
    for period in 1..=longest_period {
        later.advance(1).await?;
        range = later.bounds().map_or(range, |bounds| range.union(bounds));
        // The cell that was missing last time usually still is.
        missing = missing
            .into_iter()
            .chain(cells.iter())
            .find(|&(cell, state)| later.state(cell) != state);
        if missing.is_none() {
            let extras = islands(&without(&later.cells()?, &cells), reach, core.progress()).await?;
            if let Some(ships) = as_ships(&extras, core).await? {
                return Ok(Some((period, range, ships)));
            }
        }
    }
    Ok(None)
}

/// `None` unless every island is a ship.
async fn as_ships(islands: &[Cells], probe: &Probe<'_>) -> Result<Option<Vec<Ship>>, Error> {
    let mut ships = Vec::new();
    for island in islands {
        let Some(ship) = Ship::of(island, probe).await? else { return Ok(None) };
        ships.push(ship);
    }
    Ok(Some(ships))
}

async fn all_avoid(ships: &[Ship], probe: &Probe<'_>) -> Result<bool, Error> {
    for (index, ship) in ships.iter().enumerate() {
        probe.progress().yield_if_due().await?;
        if !ships[..index].iter().all(|other| ship.avoids(0, other)) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Escape<'_> {
    /// `start` is the pattern as it was given, at the generation `origin`.
    pub async fn verdict(&self, start: &Probe<'_>, origin: u64) -> Result<Verdict, Error> {
        let first =
            start.first_where(self.elapsed, async |probe| self.describes(probe).await).await?;
        let (since, period) = (origin + first.elapsed(), self.period);
        Ok(if self.emitted.is_empty() {
            Verdict::Settles { since, population: first.population() as u64, period }
        } else {
            Verdict::Gun { since, period }
        })
    }

    /// Whether no new ship meets one of its own period or of any earlier one.
    async fn streams_are_clear(&self) -> Result<bool, Error> {
        let period = self.period as i64;
        for older in self.escaped.iter().chain(&self.emitted) {
            self.core.progress().yield_if_due().await?;
            if !self.emitted.iter().all(|newer| older.avoids_stream(period, newer, period)) {
                return Ok(false);
            }
        }
        all_avoid(&self.emitted, &self.core).await
    }

    /// Whether every ship gets out of the core's range without coming near its cells.
    async fn core_is_clear(&self) -> Result<bool, Error> {
        let period = self.period as i64;
        let mut near = Vec::new();
        for ship in self.escaped.iter().chain(&self.emitted) {
            // A ship beside a corner of the range is out well before the core's age doubles.
            let mut times = (0..=self.elapsed as i64 + period).step_by(self.period as usize);
            match times.find(|&time| ship.has_left(self.range, time)) {
                _ if self.core.population() == 0 => {}
                Some(0) => {}
                Some(gone) => near.push((ship, gone)),
                None => return Ok(false),
            }
        }
        let mut core = self.core.clone();
        for phase in 0..period {
            for &(ship, gone) in &near {
                for time in (phase..gone).step_by(self.period as usize) {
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
        let (time, period) = (earlier.elapsed() as i64 - self.elapsed as i64, self.period as i64);
        let phase = time.rem_euclid(period);
        let (cells, core) = (earlier.cells()?, self.core.after(phase as u64).await?.cells()?);
        let escaped = fleet(&self.escaped, time);
        if !without(&without(&cells, &core), &escaped).is_empty() {
            return Ok(false);
        }
        if self.emitted.is_empty() {
            return Ok(cells.population() == core.population() + escaped.population());
        }
        // A young gun lacks only the ships that it has yet to fire.
        let mut unfired = without(&core, &cells);
        for ship in &self.emitted {
            let times = (1..).map(|periods| phase - periods * period);
            for time in
                times.take_while(|&time| self.range.intersection(ship.bounds(time)).is_some())
            {
                unfired = without(&unfired, &ship.cells(time));
            }
        }
        Ok(unfired.is_empty())
    }
}

fn fleet(ships: &[Ship], time: i64) -> Cells {
    ships.iter().flat_map(|ship| ship.cells(time).strips().to_vec()).collect()
}

fn without(cells: &Cells, others: &Cells) -> Cells {
    let (others, key) = (others.strips(), |strip: &Strip| (strip.y, strip.x, strip.state));
    let taken =
        |strip| others.binary_search_by_key(&key(strip), key).map_or(0, |at| others[at].bits);
    cells
        .strips()
        .iter()
        .map(|strip| Strip { bits: strip.bits & !taken(strip), ..*strip })
        .collect()
}
