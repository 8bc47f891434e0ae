//! A viewport of a board, as shades.

use super::{Colouring, Scheme, Shade, scheme::MOST_STRAIGHT};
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
        if let (Subject::Cells(universe), 0) = (subject, viewport.scale)
            && !universe.rule().has_colours()
        {
            self.shade_dying(universe.rule());
        }
    }

    /// Fills the frame, at scale 0, with the cells' states, and with a level for each live one.
    fn measure(&mut self, universe: &Universe, colouring: Colouring) -> Scheme {
        let rule = universe.rule();
        let nearest = rule.life_like_at(universe.generation());
        // Only the nearest neighbours are counted.
        let by_age = (matches!(colouring, Colouring::Age | Colouring::Straight)
            || (colouring == Colouring::Neighbours && nearest.is_none()))
            && universe.ages_known();
        let ages = by_age.then_some(&mut self.levels[..]);
        universe.sample(self.viewport.region(), &mut self.states, ages);
        match (colouring, nearest) {
            _ if rule.has_colours() => {
                self.levels.copy_from_slice(&self.states);
                Scheme::States(rule)
            }
            _ if by_age => infection_steps(universe, self).unwrap_or(Scheme::Age),
            (Colouring::Neighbours, Some(nearest)) => {
                let arrangements = self.arrangements(universe, nearest);
                count(self, |pixel| arrangements[pixel].count_ones() as u8);
                Scheme::Count {
                    title: "Live neighbours",
                    most: nearest.neighbourhood().size() as u8,
                }
            }
            _ => {
                count(self, |_| 0);
                Scheme::Plain
            }
        }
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
        let (rule, region) = (universe.rule(), self.viewport.region());
        let mut next = self.states.clone();
        if let Some(nearest) = rule.life_like_at(universe.generation()) {
            let cells = next.iter_mut().zip(self.arrangements(universe, nearest));
            cells.for_each(|(state, arrangement)| *state = nearest.next(*state, arrangement));
        } else if let Ok(mut patch) = universe.surroundings(region)
            && patch.advance(1, EngineOptions::default(), &Progress::default()).is_ok()
        {
            patch.sample(region, &mut next, None);
        }
        let is_alive = move |state: u8| if rule.has_marks() { state % 2 == 1 } else { state == 1 };
        let cells = self.states.iter().zip(next).enumerate();
        cells.filter_map(move |(index, (&now, next))| {
            (is_alive(now) != is_alive(next)).then_some((index, is_alive(next)))
        })
    }

    /// The pixels at which `other` differs from the universe that was captured, at scale 0.
    pub fn differences(&self, other: &Universe) -> impl Iterator<Item = usize> {
        let mut states = vec![0; self.states.len()];
        other.sample(self.viewport.region(), &mut states, None);
        (0..states.len()).filter(move |&index| states[index] != self.states[index])
    }

    /// Each pixel's arrangement of live neighbours.
    fn arrangements(&self, universe: &Universe, rule: &LifeLike) -> Vec<u8> {
        let region = self.viewport.region().grown(1);
        let (topology, padded) = (universe.topology(), Viewport::covering(region, 0));
        let mut states = vec![0; padded.pixels()];
        universe.sample(region, &mut states, None);
        // Just outside a joined edge stand the cells across it.
        let rim = topology.extent().grown(1).sides().into_iter();
        for cell in rim.filter_map(|side| side.intersection(region)).flat_map(Rect::points) {
            if let (Some(index), Some(image)) = (padded.index_of(cell), topology.resolve(cell)) {
                states[index] = universe.state(image);
            }
        }

        let counted = rule.neighbourhood().mask();
        let mut arrangements = vec![0; self.viewport.pixels()];
        for (y, row) in (1..).zip(arrangements.chunks_exact_mut(self.viewport.columns)) {
            for (index, offset) in NEIGHBOURS.into_iter().enumerate() {
                let (bit, start) =
                    (counted & 1 << index, (y + offset.y) * region.width + 1 + offset.x);
                for (arrangement, &state) in row.iter_mut().zip(&states[start as usize..]) {
                    *arrangement |= if state == 1 { bit } else { 0 };
                }
            }
        }
        arrangements
    }

    fn shade_dying(&mut self, rule: Rule) {
        if rule.states() == 2 {
            return;
        }
        for (shade, &state) in
            self.shades.iter_mut().zip(&self.states).filter(|&(_, &state)| state > 1)
        {
            *shade = Shade::dying_in(&rule, state);
        }
    }
}

/// Gives each live cell the level that stands for its count.
fn count(frame: &mut Frame, count_at: impl Fn(usize) -> u8) {
    for (pixel, (level, &state)) in frame.levels.iter_mut().zip(&frame.states).enumerate() {
        *level = if state == 1 { 1 + count_at(pixel) } else { 0 };
    }
}

/// Infected cells never recover, so an age tells the step at which the cell was infected.
fn infection_steps(universe: &Universe, frame: &mut Frame) -> Option<Scheme> {
    let step = u8::try_from(universe.generation()).ok();
    let step = step.filter(|&step| step < MAX_AGE && universe.rule() == Rule::INFECTION)?;
    for level in frame.levels.iter_mut().filter(|age| **age > 0) {
        *level = 1 + step.saturating_sub(*level - 1);
    }
    Some(Scheme::infection(step))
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
