//! What can be asked, and what is refused.

use serde::{Deserialize, Serialize};

use super::symmetric::Symmetric;
use crate::life::{Cells, Family, Point, Rect, Rule, Topology, Universe, number::with_commas};

/// How far a box reaches beyond its pattern, unless someone says otherwise.
pub const DEFAULT_MARGIN: u32 = 2;
/// The most cells that a question can leave open, in all its generations together.
pub const MOST_UNKNOWNS: u64 = 65_536;
/// The largest box in which the fewest or the most cells can be asked for.
pub const MOST_COUNTED: u64 = 4096;
/// The most generations back, and the longest period.
pub const MOST_GENERATIONS: u32 = 64;
/// The widest and tallest object that gliders can be asked to make.
pub const LARGEST_OBJECT: i64 = 56;

/// A description of a pattern that is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub goal: Goal,
    pub rule: Rule,
    pub topology: Topology,
    /// The box that a find must stay in. A loose parent must match here, and gliders ignore it.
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
    /// Cells that become exactly `target`. If `is_loose`, all outside the region is free.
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

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}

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

    /// How many generations a find takes to reach its goal. Gliders take as long as they take.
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

    /// Says at once why this cannot be searched for, if it cannot.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.count == 0 {
            return refuse("ask for one find or more");
        }
        if let Goal::Collision { target, gliders } = &self.goal {
            return self.check_collision(target, *gliders);
        }
        check_rule(&self.rule)?;
        if let Topology::Twisted(..) = self.topology {
            return refuse("a search needs the open plane, or edges that are dead or wrap plainly");
        }
        self.check_size()?;
        if let Goal::Cycle { shift, symmetric, .. } = self.goal {
            self.check_cycle(shift, symmetric)?;
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let generations = self.generations();
        if !(1..=MOST_GENERATIONS).contains(&generations) {
            return refuse(format!("a search spans from 1 to {MOST_GENERATIONS} generations"));
        }
        if self.region.width < 1 || self.region.height < 1 {
            return refuse("the box has no cells");
        }
        let room_to_work = Rect::PLANE.grown(-2 * i64::from(MOST_GENERATIONS));
        if !room_to_work.encloses(self.region) {
            return refuse("the box is too large, or too near the edge of the plane");
        }
        let reach = self.reach();
        let size = format!("{}x{}", reach.width, reach.height);
        let unknowns = reach.area().saturating_mul(generations.into());
        if unknowns > MOST_UNKNOWNS.into() {
            return refuse(format!(
                "the question is too large: its box of {size} has {} cells to work out over all \
                 generations, and the limit is {}",
                with_commas(unknowns),
                with_commas(MOST_UNKNOWNS),
            ));
        }
        if self.prefer != Prefer::Any && reach.area() > MOST_COUNTED.into() {
            return refuse(format!(
                "the question is too large: the fewest or most cells are sought in a box of up to \
                 {} cells, and this one is {size}",
                with_commas(MOST_COUNTED),
            ));
        }
        Ok(())
    }

    fn check_cycle(&self, shift: Point, symmetric: Symmetric) -> Result<(), Refusal> {
        let distance = shift.x.unsigned_abs().max(shift.y.unsigned_abs());
        if distance > self.generations().into() {
            return refuse("nothing moves faster than one cell a generation");
        }
        if symmetric.needs_a_square() && self.region.width != self.region.height {
            return refuse(format!("the symmetry {symmetric} needs a square box"));
        }
        if !symmetric.keeps(shift) {
            return refuse(format!("nothing with the symmetry {symmetric} can move by {shift}"));
        }
        Ok(())
    }

    fn check_collision(&self, target: &Cells, gliders: Option<u8>) -> Result<(), Refusal> {
        if self.rule != Rule::LIFE {
            return refuse(format!("gliders are collided under B3/S23 only, not {}", self.rule));
        }
        if self.topology != Topology::Open {
            return refuse("gliders come from afar, so they need the open plane");
        }
        if gliders.is_some_and(|gliders| !(2..=3).contains(&gliders)) {
            return refuse("a collision has two or three gliders");
        }
        let Some(bounds) = target.bounds() else {
            return refuse("there is no object to make: the pattern has no live cells");
        };
        if bounds.width.max(bounds.height) > LARGEST_OBJECT {
            let limit = format!("{LARGEST_OBJECT}x{LARGEST_OBJECT}");
            return refuse(format!("the object is too large: the limit is {limit}"));
        }
        Ok(())
    }
}

/// Says why patterns cannot be searched for under `rule`, if they cannot.
pub fn check_rule(rule: &Rule) -> Result<(), Refusal> {
    let births_from_nothing = match rule.family() {
        Family::Inverting(_) => true,
        Family::Larger(larger) => larger.background.is_alive(1),
        _ => false,
    };
    let is_triangular = matches!(rule.family(), Family::Larger(larger) if larger.is_triangular);
    if rule.states() != 2 {
        refuse(format!("a search needs a rule with two states, and {rule} has {}", rule.states()))
    } else if rule.range() != 1 || is_triangular {
        refuse(format!(
            "a search needs a rule that sees only the eight nearest cells, unlike {rule}"
        ))
    } else if births_from_nothing {
        refuse(format!(
            "a search needs empty space to stay empty, and under {rule} it is born (B0)"
        ))
    } else {
        Ok(())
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
