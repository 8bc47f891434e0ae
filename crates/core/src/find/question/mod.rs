//! What can be asked.

mod limits;

use serde::{Deserialize, Serialize};

use self::limits::refuse;
pub use self::limits::{MOST_COUNTED, MOST_GENERATIONS, MOST_UNKNOWNS, check_rule};
use super::symmetric::Symmetric;
use crate::life::{Cells, Point, Rect, Rule, Topology, Universe, number::with_commas};

/// How far a box reaches beyond its pattern, unless someone says otherwise.
pub const DEFAULT_MARGIN: u32 = 2;

/// A description of a pattern that is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub goal: Goal,
    pub rule: Rule,
    pub topology: Topology,
    /// The box that a find must stay in. For a loose parent it is the cells that have to match,
    /// and a collision has no box.
    pub region: Rect,
    /// Cells that a find must have.
    pub alive: Cells,
    /// Cells that a find must not have.
    pub dead: Cells,
    pub prefer: Prefer,
    /// How many finds are wanted.
    pub count: usize,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Cells that become exactly `target`. If `is_loose`, only the region has to match.
    Parent { target: Cells, generations: u32, is_loose: bool },
    /// A still life.
    Stable,
    /// An oscillator or a spaceship that first returns after `period` generations.
    Cycle { period: u32, shift: Point, symmetric: Symmetric },
    /// Gliders that leave `target`. Without a number of them, two are tried and then three.
    Collision { target: Cells, gliders: Option<u8> },
}

/// Which finds are better than others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prefer {
    #[default]
    Any,
    Fewest,
    Most,
}

/// Why a question is not taken on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Question {
    /// Asks for any one find, under Life on the open plane.
    pub fn new(goal: Goal, region: Rect) -> Self {
        Self {
            goal,
            rule: Rule::LIFE,
            topology: Topology::Open,
            region,
            alive: Cells::default(),
            dead: Cells::default(),
            prefer: Prefer::Any,
            count: 1,
            seed: 0,
        }
    }

    /// Asks for cells that stay in `region` until they become `target`, `generations` later.
    pub fn parent(target: Cells, generations: u32, region: Rect) -> Self {
        Self::new(Goal::Parent { target, generations, is_loose: false }, region)
    }

    /// Asks what came before all the cells of `universe`, in a box with this `margin`. Without a
    /// margin the question is loose: only the cells' bounds have to match.
    pub fn parent_of(
        universe: &Universe,
        generations: u32,
        margin: Option<u32>,
    ) -> Result<Self, Refusal> {
        let target = cells_of(universe)?;
        let region = match margin {
            Some(margin) => box_round(&target, margin, universe.topology())?,
            None => box_round(&target, 0, Topology::Open)?,
        };
        let goal = Goal::Parent { target, generations, is_loose: margin.is_none() };
        Ok(Self::new(goal, region).like(universe))
    }

    /// Asks for a still life that holds all the cells of `universe`.
    pub fn stable_with(universe: &Universe, margin: u32) -> Result<Self, Refusal> {
        let alive = cells_of(universe)?;
        let region = box_round(&alive, margin, universe.topology())?;
        Ok(Self { alive, ..Self::new(Goal::Stable, region) }.like(universe))
    }

    /// Asks for gliders that leave just the cells of `universe`.
    pub fn collision_for(universe: &Universe, gliders: Option<u8>) -> Result<Self, Refusal> {
        let goal = Goal::Collision { target: cells_of(universe)?, gliders };
        Ok(Self::new(goal, Rect::PLANE).like(universe))
    }

    /// The same question, under the rule and with the edges of `universe`.
    pub fn like(self, universe: &Universe) -> Self {
        Self { rule: universe.rule(), topology: universe.topology(), ..self }
    }

    /// Asks for an oscillator or a spaceship in `region`, with the symmetry of that name.
    pub fn cycle(region: Rect, period: u32, shift: Point, symmetry: &str) -> Result<Self, Refusal> {
        let (symmetric, region) = Symmetric::read(symmetry, region, shift).map_err(Refusal)?;
        Ok(Self::new(Goal::Cycle { period, shift, symmetric }, region))
    }

    /// The cells that a find has to turn into, if it has to.
    pub fn target(&self) -> Option<&Cells> {
        match &self.goal {
            Goal::Parent { target, .. } | Goal::Collision { target, .. } => Some(target),
            Goal::Stable | Goal::Cycle { .. } => None,
        }
    }

    /// How many generations a find takes to reach its goal. It means nothing for a collision.
    pub fn generations(&self) -> u32 {
        match self.goal {
            Goal::Parent { generations, .. } => generations,
            Goal::Cycle { period, .. } => period,
            Goal::Stable | Goal::Collision { .. } => 1,
        }
    }

    /// How far a find moves before it returns.
    pub fn shift(&self) -> Point {
        if let Goal::Cycle { shift, .. } = self.goal { shift } else { Point::ZERO }
    }

    /// Whether so few finds are wanted that someone will look at each. They should differ widely.
    pub fn is_for_browsing(&self) -> bool {
        const FEW: usize = 100;
        self.count <= FEW
    }

    /// Where a find's cells can be. It may reach over the edge of a board.
    pub fn reach(&self) -> Rect {
        match self.goal {
            Goal::Parent { is_loose: true, generations, .. } => {
                self.region.grown(generations.into())
            }
            _ => self.region,
        }
    }
}

/// The cells of a pattern that a question is about. One that is far too large is not even listed.
fn cells_of(universe: &Universe) -> Result<Cells, Refusal> {
    check_rule(&universe.rule())?;
    if universe.population() > MOST_UNKNOWNS.into() {
        let limit = with_commas(MOST_UNKNOWNS);
        return refuse(format!("the question is too large: the pattern has over {limit} cells"));
    }
    universe.cells(Rect::PLANE).map_err(|error| Refusal(error.to_string()))
}

/// The box for a question about `cells`: the whole board, or else their bounds and a margin.
fn box_round(cells: &Cells, margin: u32, topology: Topology) -> Result<Rect, Refusal> {
    if let Some(size) = topology.size() {
        return Ok(size.rect());
    }
    match cells.bounds() {
        Some(bounds) => Ok(bounds.grown(margin.into())),
        None => refuse("the pattern has no live cells, so there is no box to search in"),
    }
}
