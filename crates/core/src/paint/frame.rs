//! A viewport of a board, as shades.

use super::{
    Colouring, Scheme, Shade,
    scheme::{MOST_STRAIGHT, has_dying_cells},
};
use crate::{
    lab::wanderers::Swarm,
    life::{
        EngineOptions, LifeLike, MAX_AGE, NEIGHBOURS, Progress, Rect, Rule, Topology, Universe,
        Viewport,
    },
};

/// What a frame shows.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Cells(&'a Universe),
    Wanderers(&'a Swarm),
}

impl Subject<'_> {
    pub fn topology(self) -> Topology {
        match self {
            Self::Cells(universe) => universe.topology(),
            Self::Wanderers(swarm) => swarm.topology(),
        }
    }

    /// The word for one of the things that [`Self::population`] counts.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Cells(_) => "cell",
            Self::Wanderers(_) => "wanderer",
        }
    }

    pub fn population(self) -> u128 {
        match self {
            Self::Cells(universe) => universe.population(),
            Self::Wanderers(swarm) => swarm.wanderers().len() as u128,
        }
    }
}

/// The shades of a viewport. It keeps its buffers, so that capturing again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub viewport: Viewport,
    pub scheme: Scheme,
    /// One for each pixel of the viewport, row by row.
    pub shades: Vec<Shade>,
    /// Each cell's state. It is filled only at scale 0.
    states: Vec<u8>,
    /// Each pixel's level: 0 if it is empty, and otherwise a number whose meaning `scheme` gives.
    levels: Vec<u8>,
}

impl Frame {
    pub fn capture(&mut self, subject: Subject<'_>, viewport: Viewport, colouring: Colouring) {
        self.viewport = viewport;
        self.states.resize(viewport.pixels(), 0);
        self.levels.resize(viewport.pixels(), 0);
        self.scheme = match subject {
            Subject::Cells(universe) if viewport.scale == 0 => self.measure(universe, colouring),
            Subject::Cells(universe) => {
                universe.density(viewport, &mut self.levels);
                Scheme::Density
            }
            Subject::Wanderers(swarm) if viewport.scale == 0 => {
                self.measure_wanderers(swarm, colouring)
            }
            Subject::Wanderers(swarm) => {
                swarm.density(viewport, &mut self.levels);
                Scheme::Density
            }
        };
        self.shades.clear();
        self.shades.extend(self.levels.iter().map(|&level| Shade::alive(level)));
        if let Subject::Cells(universe) = subject
            && viewport.scale == 0
            && has_dying_cells(&universe.rule())
        {
            self.shade_dying(&universe.rule());
        }
    }

    /// Fills the frame, at scale 0, with the cells' states, and with a level for each live one.
    fn measure(&mut self, universe: &Universe, colouring: Colouring) -> Scheme {
        let rule = universe.rule();
        let life_like = rule.life_like_at(universe.generation());
        // Only a Life-like rule's neighbours are counted. Other rules show ages instead.
        let cannot_count = colouring == Colouring::Neighbours && life_like.is_none();
        let by_age = (colouring.shows_ages() || cannot_count) && universe.ages_known();
        let ages = if by_age { Some(&mut self.levels[..]) } else { None };
        universe.sample(self.viewport.region(), &mut self.states, ages);

        if rule.has_colours() {
            self.levels.copy_from_slice(&self.states);
            Scheme::States(rule)
        } else if by_age {
            self.ages_to_infection_steps(universe).unwrap_or(Scheme::Age)
        } else if colouring == Colouring::Neighbours
            && let Some(life_like) = life_like
        {
            let arrangements = self.arrangements(universe, life_like);
            self.set_levels_from_counts(|pixel| arrangements[pixel].count_ones() as u8);
            Scheme::Count { title: "Live neighbours", most: life_like.neighbourhood().size() as u8 }
        } else {
            self.set_levels_from_counts(|_| 0);
            Scheme::Plain
        }
    }

    /// Gives each live cell a level of one more than its count, since level 0 means empty.
    fn set_levels_from_counts(&mut self, count_at: impl Fn(usize) -> u8) {
        for (pixel, (level, &state)) in self.levels.iter_mut().zip(&self.states).enumerate() {
            *level = if state == 1 { 1 + count_at(pixel) } else { 0 };
        }
    }

    /// In the infection puzzle, replaces each age by the step at which the cell was infected. That
    /// follows from the age, because infected cells never recover.
    fn ages_to_infection_steps(&mut self, universe: &Universe) -> Option<Scheme> {
        if universe.rule() != Rule::INFECTION || universe.generation() >= MAX_AGE.into() {
            return None;
        }
        let now = universe.generation() as u8;
        for level in &mut self.levels {
            let age = *level;
            if age > 0 {
                let infected_at = now.saturating_sub(age - 1);
                *level = 1 + infected_at;
            }
        }
        Some(Scheme::infection(now))
    }

    fn measure_wanderers(&mut self, swarm: &Swarm, colouring: Colouring) -> Scheme {
        self.levels.fill(0);
        for wanderer in swarm.within(self.viewport.region()) {
            if let Some(index) = self.viewport.index_of(wanderer.at) {
                self.levels[index] = Shade::of_wanderer(wanderer, colouring).level().unwrap_or(1);
            }
        }
        match colouring {
            Colouring::Plain => Scheme::Plain,
            Colouring::Straight => {
                Scheme::Count { title: "Steps since the last turn", most: MOST_STRAIGHT }
            }
            _ => Scheme::Direction,
        }
    }

    /// The pixels that come alive (`true`) or stop being alive in the next generation of the
    /// universe that was captured, at scale 0.
    pub fn coming_changes(&self, universe: &Universe) -> impl Iterator<Item = (usize, bool)> {
        let rule = universe.rule();
        // In a rule with marks, the odd states are the live ones.
        let has_marks = rule.has_marks();
        let is_alive = move |state: u8| if has_marks { state % 2 == 1 } else { state == 1 };
        let cells = self.states.iter().zip(self.next_states(universe)).enumerate();
        cells.filter_map(move |(index, (&now, next))| {
            let changes = is_alive(now) != is_alive(next);
            changes.then_some((index, is_alive(next)))
        })
    }

    /// Each pixel's state in the next generation, or its present one if that cannot be worked out.
    fn next_states(&self, universe: &Universe) -> Vec<u8> {
        let rule = universe.rule();
        let region = self.viewport.region();
        let mut states = self.states.clone();
        if let Some(life_like) = rule.life_like_at(universe.generation()) {
            let arrangements = self.arrangements(universe, life_like);
            for (state, arrangement) in states.iter_mut().zip(arrangements) {
                *state = life_like.next(*state, arrangement);
            }
        } else if let Ok(mut patch) = universe.surroundings(region)
            && patch.advance(1, EngineOptions::default(), &Progress::default()).is_ok()
        {
            patch.sample(region, &mut states, None);
        }
        states
    }

    /// The pixels at which `other` differs from the universe that was captured, at scale 0.
    pub fn differences(&self, other: &Universe) -> impl Iterator<Item = usize> {
        let mut states = vec![0; self.states.len()];
        other.sample(self.viewport.region(), &mut states, None);
        (0..states.len()).filter(move |&index| states[index] != self.states[index])
    }

    /// Each pixel's arrangement of live neighbours: a bit for each of [`NEIGHBOURS`].
    fn arrangements(&self, universe: &Universe, rule: &LifeLike) -> Vec<u8> {
        let padded = self.viewport.region().grown(1);
        let states = states_across_edges(universe, padded);
        let counted = rule.neighbourhood().mask();
        let mut arrangements = vec![0; self.viewport.pixels()];
        // The viewport begins at row 1 and column 1 of the padded region.
        for (y, row) in (1..).zip(arrangements.chunks_exact_mut(self.viewport.columns)) {
            for (index, offset) in NEIGHBOURS.into_iter().enumerate() {
                let bit = counted & (1 << index);
                let first_neighbour = (y + offset.y) * padded.width + 1 + offset.x;
                let neighbours = &states[first_neighbour as usize..];
                for (arrangement, &state) in row.iter_mut().zip(neighbours) {
                    *arrangement |= if state == 1 { bit } else { 0 };
                }
            }
        }
        arrangements
    }

    fn shade_dying(&mut self, rule: &Rule) {
        for (shade, &state) in self.shades.iter_mut().zip(&self.states) {
            if state > 1 {
                *shade = Shade::dying_in(rule, state);
            }
        }
    }
}

/// The states in `region`, row by row. Just outside a joined edge stand the cells across it.
fn states_across_edges(universe: &Universe, region: Rect) -> Vec<u8> {
    let topology = universe.topology();
    let raster = Viewport::covering(region, 0);
    let mut states = vec![0; raster.pixels()];
    universe.sample(region, &mut states, None);
    for side in topology.extent().grown(1).sides() {
        let Some(rim) = side.intersection(region) else { continue };
        for cell in rim.points() {
            if let Some(index) = raster.index_of(cell)
                && let Some(across) = topology.resolve(cell)
            {
                states[index] = universe.state(across);
            }
        }
    }
    states
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cells, EngineOptions, Progress, Shape, Size, Topology};

    fn levels(
        picture: &str,
        rule: Rule,
        topology: Topology,
        generations: u64,
        colouring: Colouring,
    ) -> Vec<usize> {
        let mut universe =
            Universe::with_shape(rule, topology, &Shape::Cells(Cells::drawn(picture))).unwrap();
        universe.track_ages();
        universe.advance(generations, EngineOptions::default(), &Progress::default()).unwrap();
        let mut frame = Frame::default();
        frame.capture(
            Subject::Cells(&universe),
            Viewport::covering(topology.extent(), 0),
            colouring,
        );
        frame.shades.iter().map(|shade| shade.index()).collect()
    }

    const WALLED: Topology = Topology::Walled(Size::fixed(3, 3));

    #[test]
    fn a_blinkers_middle_cell_grows_old() {
        assert_eq!(
            levels(".../ooo", Rule::LIFE, WALLED, 4, Colouring::Age),
            [0, 0, 0, 1, 5, 1, 0, 0, 0]
        );
    }

    #[test]
    fn neighbours_are_counted_across_a_wrapping_edge() {
        let count =
            |topology| levels("o../.../..o", Rule::LIFE, topology, 0, Colouring::Neighbours)[0] - 1;
        assert_eq!([count(WALLED), count(Topology::Torus(Size::fixed(3, 3)))], [0, 1]);
    }

    #[test]
    fn infected_cells_show_the_step_at_which_they_caught_it() {
        assert_eq!(
            levels("o../.o./..o", Rule::INFECTION, WALLED, 5, Colouring::Age),
            [1, 2, 3, 2, 1, 2, 3, 2, 1]
        );
    }

    #[test]
    fn dying_cells_have_their_own_shade() {
        assert_eq!(
            levels("o", Rule::BRIANS_BRAIN, WALLED, 1, Colouring::Age)[0],
            Shade::dying(0).index()
        );
    }
}
