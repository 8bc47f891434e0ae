//! A viewport of a board, as shades.

use super::{Colouring, Scheme, Shade};
use crate::{
    lab::wanderers::Swarm,
    life::{MAX_AGE, Rule, Universe, Viewport},
};

/// What a frame shows.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Cells(&'a Universe),
    Wanderers(&'a Swarm),
}

/// Keeps its buffers, so that capturing again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub viewport: Viewport,
    pub scheme: Scheme,
    /// One for each pixel of the viewport, row by row.
    pub shades: Vec<Shade>,
    states: Vec<u8>,
    levels: Vec<u8>,
}

impl Frame {
    pub fn capture(&mut self, subject: Subject<'_>, viewport: Viewport, colouring: Colouring) {
        self.viewport = viewport;
        self.states.resize(viewport.pixels(), 0);
        self.levels.resize(viewport.pixels(), 0);
        self.scheme = match subject {
            Subject::Cells(universe) if viewport.scale == 0 => {
                self.measure_cells(universe, colouring)
            }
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
        if let (Subject::Cells(universe), 0) = (subject, viewport.scale) {
            self.shade_dying(universe.rule());
        }
    }

    fn measure_wanderers(&mut self, swarm: &Swarm, colouring: Colouring) -> Scheme {
        self.levels.fill(0);
        for wanderer in swarm.within(self.viewport.region()) {
            if let Some(index) = self.viewport.index_of(wanderer.at) {
                self.levels[index] = wanderer.direction.state();
            }
        }
        if colouring == Colouring::Plain { Scheme::Plain } else { Scheme::Direction }
    }

    /// Fills `states`, and `levels` for the live cells.
    fn measure_cells(&mut self, universe: &Universe, colouring: Colouring) -> Scheme {
        let region = self.viewport.region();
        let by_age = colouring == Colouring::Age && universe.ages_known();
        universe.sample(region, &mut self.states, by_age.then_some(&mut self.levels));
        match colouring {
            Colouring::Age if by_age => {
                self.ages_as_infection_steps(universe).unwrap_or(Scheme::Age)
            }
            Colouring::Neighbours => self.count_neighbours(universe),
            Colouring::Age | Colouring::Plain => {
                self.levels
                    .iter_mut()
                    .zip(&self.states)
                    .for_each(|(level, &state)| *level = (state == 1).into());
                Scheme::Plain
            }
        }
    }

    /// Infected cells never recover, so an age tells the step at which the cell was infected.
    fn ages_as_infection_steps(&mut self, universe: &Universe) -> Option<Scheme> {
        let step = u8::try_from(universe.generation()).ok();
        let step = step.filter(|&step| step < MAX_AGE && universe.rule() == Rule::INFECTION)?;
        for level in self.levels.iter_mut().filter(|age| **age > 0) {
            *level = 1 + step.saturating_sub(*level - 1);
        }
        // The diagonal of 8x8 takes 7 steps; up to there a cell keeps its colour as the run goes on.
        Some(Scheme::Infection { steps: step.max(7) })
    }

    fn count_neighbours(&mut self, universe: &Universe) -> Scheme {
        let (region, columns) = (self.viewport.region().grown(1), self.viewport.columns);
        let mut alive = vec![0; region.area() as usize];
        universe.sample(region, &mut alive, None);
        let (topology, padded) = (universe.topology(), Viewport::covering(region, 0));
        if let Some(size) = topology.size() {
            // Just outside a torus stand the cells of the opposite edge.
            for side in size
                .rect()
                .grown(1)
                .sides()
                .into_iter()
                .filter_map(|side| side.intersection(region))
            {
                for cell in side.points() {
                    if let (Some(index), Some(image)) =
                        (padded.index_of(cell), topology.resolve(cell))
                    {
                        alive[index] = universe.state(image);
                    }
                }
            }
        }
        alive.iter_mut().for_each(|state| *state = (*state == 1).into());

        let neighbourhood = universe.rule().neighbourhood();
        self.levels.fill(1);
        for (y, row) in self.levels.chunks_exact_mut(columns).enumerate() {
            for offset in neighbourhood.offsets() {
                let start = (y as i64 + 1 + offset.y) * region.width + 1 + offset.x;
                row.iter_mut()
                    .zip(&alive[start as usize..])
                    .for_each(|(level, alive)| *level += alive);
            }
        }
        self.levels
            .iter_mut()
            .zip(&self.states)
            .for_each(|(level, &state)| *level *= u8::from(state == 1));
        Scheme::Neighbours { most: neighbourhood.size() as u8 }
    }

    fn shade_dying(&mut self, rule: Rule) {
        let Some(dying_states) = rule.states().checked_sub(2).filter(|&count| count > 0) else {
            return;
        };
        for (shade, &state) in
            self.shades.iter_mut().zip(&self.states).filter(|&(_, &state)| state > 1)
        {
            *shade = Shade::dying((u16::from(state - 2) * 255 / dying_states) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cells, Shape, Size, Topology, Tuning, Watch};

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
        universe.advance(generations, Tuning::default(), &Watch::default()).unwrap();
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
