//! Wandering cells: each has a direction and moves one square that way per step.

mod conflicts;
#[cfg(test)]
mod tests;

use crate::life::{
    Cells, Contest, Error, Point, Random, Rect, Size, Strip, Symmetry, Topology, Viewport,
    WanderState,
};

/// One of the eight compass directions. As a cell state it is 1 to 8, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const COUNT: u8 = 8;
    const STEPS: [(i64, i64); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    const NAMES: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

    /// Any non-zero state stands for a direction.
    pub fn from_state(state: u8) -> Self {
        Self(state.wrapping_sub(1) % Self::COUNT)
    }

    /// The direction closest to a vector, with y downwards.
    pub fn nearest(dx: f64, dy: f64) -> Self {
        Self((dx.atan2(-dy) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as u8)
    }

    pub fn random(random: &mut Random) -> Self {
        Self(random.below(Self::COUNT.into()) as u8)
    }

    pub fn state(self) -> u8 {
        self.0 + 1
    }

    pub fn step(self) -> Point {
        let (x, y) = Self::STEPS[usize::from(self.0)];
        Point::new(x, y)
    }

    /// Radians clockwise from north.
    pub fn bearing(self) -> f32 {
        f32::from(self.0) * std::f32::consts::FRAC_PI_4
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }

    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let step = symmetry.apply(self.step());
        Self::nearest(step.x as f64, step.y as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanderer {
    pub at: Point,
    pub direction: Direction,
    /// The steps since it last turned.
    pub age: u8,
    /// Its last 16 steps, latest lowest: four bits for the state of a direction, or 0 for a wait.
    steps: u64,
}

impl Wanderer {
    /// The way that it moved in each of its last steps, latest first.
    pub fn past(self) -> impl Iterator<Item = Option<Direction>> {
        let states = (0..16).map(move |ago| (self.steps >> (4 * ago) & 15) as u8);
        states.map(|state| (state != 0).then(|| Direction::from_state(state)))
    }

    pub fn last_move(self) -> Option<Direction> {
        self.past().next().flatten()
    }
}

/// What a wanderer will do in the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    /// The square that it wants, or `None` at a wall.
    pub target: Option<Point>,
    pub moves: bool,
}

/// The wanderers on a board with dead or wrapping edges.
#[derive(Clone, Debug)]
pub struct Swarm {
    topology: Topology,
    /// In row-major order, which is also the order of the random draws.
    wanderers: Vec<Wanderer>,
    pub generation: u64,
    pub state: WanderState,
}

impl Swarm {
    /// Wanderers move one by one, so their boards are smaller than Life's.
    pub const MAX_AREA: u128 = 1 << 20;

    pub fn new(topology: Topology, state: WanderState) -> Result<Self, Error> {
        match topology.size().map(Size::rect) {
            None => Err(Error::Size("wanderers need a board with dead or wrapping edges".into())),
            Some(board) if board.area() > Self::MAX_AREA => Err(Error::Size(format!(
                "a board for wanderers can have at most {} cells (1024x1024)",
                Self::MAX_AREA
            ))),
            Some(_) => Ok(Self { topology, wanderers: Vec::new(), generation: 0, state }),
        }
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn wanderers(&self) -> &[Wanderer] {
        &self.wanderers
    }

    pub fn within(&self, region: Rect) -> impl Iterator<Item = &Wanderer> {
        let first = self.wanderers.partition_point(|wanderer| wanderer.at.y < region.y);
        (self.wanderers[first..].iter())
            .take_while(move |wanderer| wanderer.at.y < region.bottom())
            .filter(move |wanderer| region.contains(wanderer.at))
    }

    pub fn at(&self, cell: Point) -> Option<&Wanderer> {
        index_at(&self.wanderers, cell).map(|index| &self.wanderers[index])
    }

    /// The wanderers in `region`, with their directions as states.
    pub fn cells(&self, region: Rect) -> Cells {
        self.within(region).map(|wanderer| (wanderer.at, wanderer.direction.state())).collect()
    }

    /// Fills each pixel with 0 where its square is empty, and up to 255 where it is full.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        out.fill(0);
        let weight = 255u8.checked_shr(2 * viewport.scale).unwrap_or(0).max(1);
        for index in self.wanderers.iter().filter_map(|wanderer| viewport.index_of(wanderer.at)) {
            out[index] = out[index].saturating_add(weight);
        }
    }

    /// Places wanderers, whose directions are the strips' states. State 0 removes them.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) {
        let board = self.topology.extent();
        let mut squares: std::collections::BTreeMap<(i64, i64), Wanderer> =
            self.wanderers.iter().map(|&wanderer| (row_major(wanderer.at), wanderer)).collect();
        for strip in strips {
            for at in strip.clipped(board).points() {
                let direction = Direction::from_state(strip.state);
                match strip.state {
                    0 => squares.remove(&row_major(at)),
                    _ => {
                        squares.insert(row_major(at), Wanderer { at, direction, age: 0, steps: 0 })
                    }
                };
            }
        }
        self.wanderers = squares.into_values().collect();
    }

    /// What each wanderer will do. The draws come from the saved state, so this is certain.
    pub fn intents(&self) -> Vec<Intent> {
        self.intents_by(&mut Random::new(self.state.random))
    }

    fn intents_by(&self, random: &mut Random) -> Vec<Intent> {
        let ahead = |it: &Wanderer| self.topology.resolve(it.at + it.direction.step());
        let targets: Vec<Option<Point>> = self.wanderers.iter().map(ahead).collect();
        let moves = conflicts::settle(&self.wanderers, &targets, self.state.contest, random);
        targets.into_iter().zip(moves).map(|(target, moves)| Intent { target, moves }).collect()
    }

    /// Moves every wanderer at once.
    pub fn step(&mut self) {
        let mut random = Random::new(self.state.random);
        let intents = self.intents_by(&mut random);
        for (wanderer, Intent { target, moves }) in self.wanderers.iter_mut().zip(intents) {
            let facing = wanderer.direction;
            wanderer.steps = wanderer.steps << 4 | (u64::from(moves) * u64::from(facing.state()));
            match target {
                Some(target) if moves => wanderer.at = target,
                Some(_) => self.state.conflicts = self.state.conflicts.saturating_add(1),
                None => {}
            }
            let turn_percent = u64::from(self.state.turn_percent);
            if !moves || (turn_percent > 0 && random.below(100) < turn_percent) {
                wanderer.direction = Direction::random(&mut random);
            }
            let went_straight = moves && wanderer.direction == facing;
            wanderer.age = if went_straight { wanderer.age.saturating_add(1) } else { 0 };
        }
        self.wanderers.sort_by_key(|wanderer| row_major(wanderer.at));
        if self.state.contest == Contest::Merge {
            let before = self.wanderers.len();
            self.wanderers.dedup_by_key(|wanderer| wanderer.at);
            let merged = (before - self.wanderers.len()) as u64;
            self.state.conflicts = self.state.conflicts.saturating_add(merged);
        }
        self.state.random = random.word();
        self.generation += 1;
    }
}

/// Turns plain cells into wanderers that face random ways.
pub fn aim_at_random(cells: &Cells, seed: u64) -> Cells {
    let mut random = Random::new(seed);
    cells.iter().map(|(cell, _)| (cell, Direction::random(&mut random).state())).collect()
}

fn row_major(cell: Point) -> (i64, i64) {
    (cell.y, cell.x)
}

fn index_at(wanderers: &[Wanderer], cell: Point) -> Option<usize> {
    wanderers.binary_search_by_key(&row_major(cell), |wanderer| row_major(wanderer.at)).ok()
}
