//! The objects in some region as things stand, whatever the rest of the board is doing.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::life::{
    Cells, Class, Error, Point, Progress, Rect, Shape, Species, Topology, Universe,
    job::Sliced,
    objects::{Catalogue, Part, REACH, Survey, growth, marks},
};
use crate::wire;

/// Objects that reach into the region are seen whole if they end within this many cells of it.
const MARGIN: i64 = 64;
/// The longest period that is recognised among at most [`FEW_STRIPS`] of cells.
const LONG_PERIOD: u64 = 128;
const FEW_STRIPS: usize = 4096;
/// The longest period that is recognised among more cells than that.
const SHORT_PERIOD: u64 = 32;
/// Telling a gun takes hundreds of generations, so it is tried only among so few active clusters.
const MOST_GUNS: usize = 16;
/// How many parts are listed between two looks at the clock.
const PARTS_BETWEEN_YIELDS: usize = 256;
/// An object is followed for at most this many generations, so that its place cannot overflow.
const LONGEST_FOLLOWED: i64 = 1 << 40;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sightings {
    pub objects: Vec<Sighting>,
    /// The cells of each cluster that are in no object.
    pub unresolved: Vec<Cells>,
}

/// An object, which can be followed for as long as nothing disturbs it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sighting {
    #[serde(with = "wire::shared")]
    pub species: Arc<Species>,
    /// The generation at which it was seen.
    generation: u64,
    body: Body,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Body {
    /// The part's times count from the generation at which it was seen.
    Part(Part),
    /// A gun stays within these bounds.
    Gun(Rect),
}

/// The objects that reach into `region`. Under History and Super they are made of the live cells.
pub fn look<'a>(
    universe: &'a Universe,
    region: Rect,
    progress: &'a Progress,
) -> Sliced<'a, Result<Sightings, Error>> {
    Box::pin(sightings_in(universe, region, progress))
}

async fn sightings_in(
    universe: &Universe,
    region: Rect,
    progress: &Progress,
) -> Result<Sightings, Error> {
    let Some(region) = region.intersection(universe.topology().extent()) else {
        return Ok(Sightings::default());
    };
    let shape = Shape::Cells(surroundings(universe, region)?);
    let (shape, rule) = marks::without_trails(shape, &universe.rule())?;
    let cells = shape.cells()?;
    let catalogue = &mut Catalogue::new(&rule)?;
    let period = if cells.strips().len() <= FEW_STRIPS { LONG_PERIOD } else { SHORT_PERIOD };
    let survey = Survey::follow(&cells, 0, period, catalogue, progress).await?;

    let generation = universe.generation();
    let mut seen = Seen { region, topology: universe.topology(), cells: FxHashSet::default() };
    let mut sightings = Sightings::default();
    let mut parts = survey.parts;
    for active in &survey.active {
        let mut gun = None;
        if survey.active.len() <= MOST_GUNS {
            gun = growth::as_gun(active, 0, period, catalogue, progress).await?;
        }
        if let Some(gun) = gun {
            // What stands still in the cluster belongs to the gun.
            parts.extend(active.parts.iter().filter(|part| part.is_spaceship()).cloned());
            if seen.insert(&gun.body) {
                let species = Arc::new(gun.species);
                let body = Body::Gun(gun.body.bounds().expect("a gun has cells"));
                sightings.objects.push(Sighting { species, generation, body });
            }
        } else {
            parts.extend(active.parts.iter().cloned());
            let loose_cells = active.loose_cells(0);
            if seen.insert(&loose_cells) {
                sightings.unresolved.push(loose_cells);
            }
        }
    }
    for some_parts in parts.chunks(PARTS_BETWEEN_YIELDS) {
        progress.yield_if_due().await?;
        for part in some_parts {
            part.for_objects(&mut |object, species| {
                if seen.insert(&object.cells(0)) {
                    let body = Body::Part(object.clone());
                    sightings.objects.push(Sighting { species: species.clone(), generation, body });
                }
            });
        }
    }
    Ok(sightings)
}

/// Makes sure that an object is listed once. Where edges are joined, it shows again beyond each
/// edge that it is near.
struct Seen {
    region: Rect,
    topology: Topology,
    /// The board's cells that are in the objects listed so far.
    cells: FxHashSet<Point>,
}

impl Seen {
    /// Notes an object. Says whether it reaches into the region and was not seen before.
    fn insert(&mut self, object: &Cells) -> bool {
        let places = || object.iter().map(|(cell, _)| cell);
        let Some(inside) = places().find(|&cell| self.region.contains(cell)) else { return false };
        if self.cells.contains(&inside) {
            return false;
        }
        if self.topology != Topology::Open {
            self.cells.extend(places().filter_map(|cell| self.topology.resolve(cell)));
        }
        true
    }
}

/// The cells in and around `region`, with those that show through a board's joined edges.
fn surroundings(universe: &Universe, region: Rect) -> Result<Cells, Error> {
    let topology = universe.topology();
    let around = region.grown(MARGIN);
    let cells = universe.cells(around.intersection(Rect::PLANE).unwrap_or(region))?;
    let board = topology.extent();
    if topology == Topology::Open || board.encloses(around) {
        return Ok(cells);
    }
    let mut beyond = Vec::new();
    for y in around.y..around.bottom() {
        let crosses_board = (board.y..board.bottom()).contains(&y);
        let on_board = if crosses_board { board.x..board.right() } else { around.x..around.x };
        for x in (around.x..on_board.start).chain(on_board.end..around.right()) {
            let cell = Point::new(x, y);
            match state_through_edges(universe, cell) {
                0 => {}
                state => beyond.push((cell, state)),
            }
        }
    }
    Ok(cells.over(&beyond.into_iter().collect()))
}

/// The state of a cell, which may lie beyond a joined edge.
fn state_through_edges(universe: &Universe, cell: Point) -> u8 {
    universe.topology().resolve(cell).map_or(0, |cell| universe.state(cell))
}

impl Sightings {
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for sighting in &self.objects {
            tally.add(&sighting.species);
        }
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
        let part = match &self.body {
            Body::Part(part) => part,
            Body::Gun(bounds) => {
                return universe.cells(*bounds).is_ok_and(|cells| !cells.is_empty());
            }
        };
        let cells = part.cells(self.time(universe.generation()));
        let has_marks = universe.rule().has_marks();
        let unmarked = |state: u8| if has_marks { marks::folded(state) } else { state };
        let is_as_expected =
            |cell| unmarked(state_through_edges(universe, cell)) == unmarked(cells.state(cell));
        let with_neighbours = |(cell, _)| Rect::spanning(cell, cell).grown(REACH - 1).points();
        cells.iter().flat_map(with_neighbours).all(is_as_expected)
    }

    /// The object in words, such as "Beehive, still life" or "Glider, heading south-east".
    pub fn words(&self) -> String {
        let title = self.species.title();
        let class = self.species.class;
        match &self.body {
            Body::Part(part) if matches!(class, Class::Spaceship(_)) => {
                let heading = part.motion().heading();
                if self.species.name.is_some() {
                    format!("{title}, heading {heading}")
                } else {
                    format!("{title}, {}, heading {heading}", class.words())
                }
            }
            _ => format!("{title}, {}", class.words()),
        }
    }

    /// The generations from the sighting to `generation`, which may be earlier.
    fn time(&self, generation: u64) -> i64 {
        let time = generation.wrapping_sub(self.generation) as i64;
        time.clamp(-LONGEST_FOLLOWED, LONGEST_FOLLOWED)
    }
}
