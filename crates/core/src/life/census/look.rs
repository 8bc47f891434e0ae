//! The objects in some region as things stand, whatever the rest of the board is doing.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Tally;
use crate::life::{
    Cells, Class, Error, Point, Progress, Rect, Species, Topology, Universe,
    objects::{Catalogue, Part, REACH, Survey, growth},
};

/// Objects that reach into the region are seen whole if they end within this many cells of it.
const MARGIN: i64 = 64;
/// The longest period that is recognised, among few cells and among many.
const LONG_PERIOD: u64 = 128;
const SHORT_PERIOD: u64 = 32;
const FEW_STRIPS: usize = 4096;
/// Telling a gun takes hundreds of generations, so it is tried only among so few active clusters.
const MOST_GUNS: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Sightings {
    pub objects: Vec<Sighting>,
    /// The cells of each cluster that are in no object.
    pub unresolved: Vec<Cells>,
}

/// An object, which can be followed for as long as nothing disturbs it.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub species: Arc<Species>,
    /// When it was seen.
    generation: u64,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    /// Its time 0 is when it was seen.
    Part(Part),
    Gun(Rect),
}

pub async fn look(
    universe: &Universe,
    region: Rect,
    progress: &Progress,
) -> Result<Sightings, Error> {
    look_with(universe, region, &mut Catalogue::new(&universe.rule())?, progress).await
}

pub(super) async fn look_with(
    universe: &Universe,
    region: Rect,
    catalogue: &mut Catalogue,
    progress: &Progress,
) -> Result<Sightings, Error> {
    let (topology, generation) = (universe.topology(), universe.generation());
    let Some(region) = region.intersection(topology.extent()) else {
        return Ok(Sightings::default());
    };
    let cells = surroundings(universe, region)?;
    let period = if cells.strips().len() <= FEW_STRIPS { LONG_PERIOD } else { SHORT_PERIOD };
    let survey = Survey::follow(&cells, 0, period, catalogue, progress).await?;

    // Where edges are joined, an object is seen again beyond each that it is near.
    let mut seen = FxHashSet::default();
    let mut is_new = |cells: &Cells| {
        let inside = cells.iter().map(|(cell, _)| cell).find(|&cell| region.contains(cell));
        let is_new = inside.is_some_and(|cell| !seen.contains(&cell));
        if is_new && topology != Topology::Open {
            seen.extend(cells.iter().filter_map(|(cell, _)| topology.resolve(cell)));
        }
        is_new
    };
    let (mut sightings, mut parts) = (Sightings::default(), survey.parts);
    for active in &survey.active {
        let gun = match survey.active.len() <= MOST_GUNS {
            true => growth::as_gun(active, 0, period, catalogue, progress).await?,
            false => None,
        };
        let is_gun = gun.is_some();
        let is_apart = |part: &&Part| !is_gun || !part.motion().is_stationary();
        parts.extend(active.parts.iter().filter(is_apart).cloned());
        match gun {
            Some((species, cells)) => {
                let body = cells.bounds().filter(|_| is_new(&cells)).map(Body::Gun);
                let species = Arc::new(species);
                sightings.objects.extend(body.map(|body| Sighting { species, generation, body }));
            }
            None => sightings.unresolved.extend(Some(active.loose_cells(0)).filter(&mut is_new)),
        }
    }
    for (index, part) in parts.iter().enumerate() {
        if index % 256 == 0 {
            progress.yield_if_due().await?;
        }
        part.for_objects(&mut |object, species| {
            if is_new(&object.cells(0)) {
                let (species, body) = (species.clone(), Body::Part(object.clone()));
                sightings.objects.push(Sighting { species, generation, body });
            }
        });
    }
    Ok(sightings)
}

/// The cells in and around `region`, with those that show through a board's joined edges.
fn surroundings(universe: &Universe, region: Rect) -> Result<Cells, Error> {
    let (topology, around) = (universe.topology(), region.grown(MARGIN));
    let cells = universe.cells(around.intersection(Rect::PLANE).unwrap_or(region))?;
    let board = topology.extent();
    if topology == Topology::Open || board.encloses(around) {
        return Ok(cells);
    }
    let beyond = (around.y..around.bottom()).flat_map(|y| {
        let crosses = (board.y..board.bottom()).contains(&y);
        let gap = if crosses { board.x..board.right() } else { around.x..around.x };
        (around.x..gap.start).chain(gap.end..around.right()).map(move |x| Point::new(x, y))
    });
    let beyond = beyond.filter_map(|cell| Some((cell, universe.state(topology.resolve(cell)?))));
    Ok(cells.iter().chain(beyond).collect())
}

impl Sightings {
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.objects.iter().for_each(|sighting| tally.add(&sighting.species));
        tally
    }
}

impl Sighting {
    /// Where it is at `generation`, if nothing has disturbed it.
    pub fn bounds(&self, generation: u64) -> Rect {
        match &self.body {
            Body::Part(part) => part.bounds(self.time(generation)),
            Body::Gun(bounds) => *bounds,
        }
    }

    /// Whether `universe` has its cells where they should be, and nothing touching them.
    pub fn is_in(&self, universe: &Universe) -> bool {
        let Body::Part(part) = &self.body else {
            return universe.cells(self.bounds(0)).is_ok_and(|cells| !cells.is_empty());
        };
        let (cells, topology) = (part.cells(self.time(universe.generation())), universe.topology());
        let state = |cell| topology.resolve(cell).map_or(0, |cell| universe.state(cell));
        let around = |(cell, _)| Rect::spanning(cell, cell).grown(REACH - 1).points();
        cells.iter().flat_map(around).all(|cell| state(cell) == cells.state(cell))
    }

    /// "Beehive, still life" or "Glider, heading south-east".
    pub fn words(&self) -> String {
        let Species { name, class, .. } = &*self.species;
        let kind = match (&self.body, name) {
            (Body::Part(part), _) if matches!(class, Class::Spaceship(_)) => {
                let heading = format!("heading {}", part.motion().heading());
                if name.is_some() { heading } else { format!("{}, {heading}", class.words()) }
            }
            _ => class.words(),
        };
        format!("{}, {kind}", self.species.title())
    }

    fn time(&self, generation: u64) -> i64 {
        (generation.wrapping_sub(self.generation) as i64).clamp(-1 << 40, 1 << 40)
    }
}
