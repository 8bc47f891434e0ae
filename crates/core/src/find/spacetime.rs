//! A question as the solver sees it: a variable for each cell in each generation.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    question::{Goal, Prefer, Question},
    solver::{Cellwork, Literal, Solver, Step, Table, Team, Variable},
    symmetric::{Orientation, Symmetric},
};
use crate::life::{Point, Rect, Rule, Topology};

/// A cell and its neighbours, in the order of a step's slots.
const SQUARE: Rect = Rect::new(-1, -1, 3, 3);
/// The ways in which those nine cells can be dead or alive. Each is a number with a bit for each.
const SQUARES: u16 = 1 << 9;

/// One generation. A cell that is not listed is dead.
type Layer = FxHashMap<Point, Variable>;

/// Makes a solver for `question`, and lists the cells of a find with their variables.
pub fn pose(question: &Question) -> (Solver, Vec<(Point, Variable)>) {
    let mut spacetime = Spacetime::new(question);
    let mut cellwork = Cellwork::default();
    for _ in 0..question.generations() {
        spacetime.add_open_layer(&mut cellwork);
    }
    spacetime.add_last_layer();
    for generation in 0..question.generations() as usize {
        cellwork.steps.extend(spacetime.steps_from(generation));
    }
    cellwork.sweep = spacetime.sweep();

    let table = Table::new(|square| lives(&question.rule, square, |offset| offset));
    let mut solver = Solver::new(table, cellwork, team_for(question), question.seed);
    for (cells, is_alive) in [(&question.alive, true), (&question.dead, false)] {
        for (cell, _) in cells.iter() {
            solver.require(&[spacetime.at(0, cell).is(is_alive)]);
        }
    }
    match question.goal {
        Goal::Cycle { period, shift, .. } => {
            spacetime.require_cells(&mut solver);
            spacetime.push_into_corner(&mut solver, period, shift);
            spacetime.require_no_shorter_period(&mut solver, period, shift);
        }
        Goal::Stable => spacetime.require_cells(&mut solver),
        Goal::Parent { .. } | Goal::Collision { .. } => {}
    }
    let places = spacetime.places(spacetime.region_of(0));
    (solver, places.into_iter().map(|cell| (cell, spacetime.at(0, cell))).collect())
}

fn team_for(question: &Question) -> Team {
    let needs_a_proof = question.prefer != Prefer::Any || !question.is_for_browsing();
    if needs_a_proof {
        Team::Provers
    } else if let Goal::Cycle { .. } = question.goal {
        Team::Mixed
    } else {
        Team::Finders
    }
}

/// Whether a pattern runs alike under `rule` when it is turned or reflected like this.
fn runs_alike(rule: &Rule, turn: Orientation) -> bool {
    (0..SQUARES).all(|square| {
        let as_it_is = lives(rule, square, |offset| offset);
        let turned = lives(rule, square, |offset| turn.apply(offset));
        as_it_is == turned
    })
}

/// Whether the middle cell of a square lives, once each cell's offset has been put through `moved`.
fn lives(rule: &Rule, square: u16, moved: impl Fn(Point) -> Point) -> bool {
    let state = |offset: Point| {
        let Point { x, y } = moved(offset) - SQUARE.top_left();
        (square >> (3 * y + x) & 1) as u8
    };
    rule.next_state(0, Point::ZERO, state) == 1
}

struct Spacetime<'a> {
    question: &'a Question,
    layers: Vec<Layer>,
    symmetric: Symmetric,
    /// Whether a pattern that starts with the symmetry keeps it, so that less needs working out.
    keeps_symmetry: bool,
}

impl<'a> Spacetime<'a> {
    fn new(question: &'a Question) -> Self {
        let symmetric = match question.goal {
            Goal::Cycle { symmetric, .. } => symmetric,
            _ => Symmetric::None,
        };
        let rule_has_it = symmetric.orientations().all(|turn| runs_alike(&question.rule, turn));
        let keeps_symmetry = question.topology == Topology::Open && rule_has_it;
        Self { question, layers: Vec::new(), symmetric, keeps_symmetry }
    }

    fn at(&self, generation: usize, place: Point) -> Variable {
        let cell = self.question.topology.resolve(place);
        cell.and_then(|cell| self.layers[generation].get(&cell).copied()).unwrap_or(Variable::DEAD)
    }

    fn is_loose(&self) -> bool {
        matches!(self.question.goal, Goal::Parent { is_loose: true, .. })
    }

    /// The cells that matter in a generation. For a loose parent they widen into the past.
    fn region_of(&self, generation: usize) -> Rect {
        let to_go = i64::from(self.question.generations()) - generation as i64;
        self.question.region.grown(if self.is_loose() { to_go } else { 0 })
    }

    /// The board's cells that `region` stands for, each one once, from one end to the other.
    fn places(&self, region: Rect) -> Vec<Point> {
        let topology = self.question.topology;
        let mut cells: Vec<_> = region.points().filter_map(|it| topology.resolve(it)).collect();
        let is_wide = self.sweeps_sideways();
        cells.sort_unstable_by_key(|&Point { x, y }| if is_wide { (x, y) } else { (y, x) });
        cells.dedup();
        cells
    }

    /// Whether the sweep goes a column at a time, and not a row. It takes the shorter of the two,
    /// because a bad guess then meets its contradiction sooner. A mirror halves one of them.
    fn sweeps_sideways(&self) -> bool {
        let Rect { width, height, .. } = self.question.region;
        let shift = self.question.shift();
        match self.symmetric {
            Symmetric::LeftRight => width > 2 * height,
            Symmetric::TopBottom => 2 * width > height,
            _ if width == height => shift.x.abs() > shift.y.abs(),
            _ => width > height,
        }
    }

    /// A place in the box, counted from the corner that a ship heads for. The search begins there,
    /// because a ship's front says more about the rest of it than its tail does.
    fn seen_from_the_front(&self, place: Point) -> Point {
        let shift = self.question.shift();
        let turn = Orientation { swaps_axes: false, flips_x: shift.x > 0, flips_y: shift.y > 0 };
        turn.apply_within(self.question.region, place)
    }

    /// The one cell that stands for all the mirror images of `cell`.
    fn representative(&self, cell: Point) -> Point {
        let region = self.question.region;
        let images = self.symmetric.orientations().map(|turn| turn.apply_within(region, cell));
        images.min_by_key(|image| (image.y, image.x)).unwrap_or(cell)
    }

    /// Adds a generation whose cells are unknown.
    fn add_open_layer(&mut self, cellwork: &mut Cellwork) {
        let generation = self.layers.len();
        let is_symmetric = generation == 0 || self.keeps_symmetry;
        let mut shared = Layer::default();
        let mut layer = Layer::default();
        for cell in self.places(self.region_of(generation)) {
            let key = if is_symmetric { self.representative(cell) } else { cell };
            let variable = *shared.entry(key).or_insert_with(|| cellwork.add_variable());
            layer.insert(cell, variable);
        }
        self.layers.push(layer);
    }

    /// Adds the generation that the others lead to, which has no variables of its own.
    fn add_last_layer(&mut self) {
        let topology = self.question.topology;
        let layer = match &self.question.goal {
            Goal::Parent { target, .. } | Goal::Collision { target, .. } => {
                target.iter().map(|(cell, _)| (cell, Variable::ALIVE)).collect()
            }
            Goal::Stable => self.layers[0].clone(),
            Goal::Cycle { shift, .. } => {
                // A cell that would land beyond a wall keeps that place, where nothing can live.
                let moved = |cell: Point| topology.resolve(cell + *shift).unwrap_or(cell + *shift);
                self.layers[0].iter().map(|(&cell, &variable)| (moved(cell), variable)).collect()
            }
        };
        self.layers.push(layer);
    }

    /// A step for each cell whose state after `generation` matters.
    fn steps_from(&self, generation: usize) -> Vec<Step> {
        let next = &self.layers[generation + 1];
        let mut cells = if self.is_loose() {
            self.places(self.region_of(generation + 1))
        } else {
            let mut cells = self.places(self.question.region.grown(1));
            cells.extend(next.keys());
            cells
        };
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        if self.keeps_symmetry {
            cells.retain(|&cell| self.representative(cell) == cell);
        }

        let step_of = |cell: Point| {
            let mut step: Step = [Variable::DEAD; _];
            if self.question.topology.extent().contains(cell) {
                for (slot, offset) in SQUARE.points().enumerate() {
                    step[slot] = self.at(generation, cell + offset);
                }
            }
            step[step.len() - 1] = next.get(&cell).copied().unwrap_or(Variable::DEAD);
            step
        };
        cells.into_iter().map(step_of).collect()
    }

    /// The order of the first guesses. A parent is worked out backwards, a generation at a time.
    /// A cycle has no end to start from, so all its generations grow together across the box.
    fn sweep(&self) -> Vec<Variable> {
        let generations = 0..self.question.generations() as usize;
        let mut cells = Vec::new();
        if let Goal::Cycle { .. } = self.question.goal {
            for place in self.places(self.question.region) {
                let place = self.seen_from_the_front(place);
                cells.extend(generations.clone().map(|generation| self.at(generation, place)));
            }
        } else {
            for generation in generations.rev() {
                let places = self.places(self.region_of(generation));
                cells.extend(places.into_iter().map(|place| self.at(generation, place)));
            }
        }
        // Mirror images share a variable, which keeps its first place.
        let mut seen = BTreeSet::new();
        let mut sweep = Vec::new();
        for cell in cells {
            let is_new = seen.insert(cell);
            if is_new {
                sweep.push(cell);
            }
        }
        sweep
    }

    /// The statements that each cell of `region` is alive, in each of the first `generations`.
    /// The region is seen from the front.
    fn each_alive(&self, region: Rect, generations: usize) -> Vec<Literal> {
        let mut literals = Vec::new();
        for generation in 0..generations {
            for place in region.points() {
                literals.push(self.at(generation, self.seen_from_the_front(place)).is(true));
            }
        }
        literals
    }

    /// Rules out the empty pattern.
    fn require_cells(&self, solver: &mut Solver) {
        solver.require(&self.each_alive(self.question.region, 1));
    }

    /// A cycle that can slide about in its box would be found once in each place. So it is made to
    /// touch the top and the left of the box, as seen from the front.
    fn push_into_corner(&self, solver: &mut Solver, period: u32, shift: Point) {
        let Question { region, topology, alive, dead, .. } = self.question;
        let is_anchored = !alive.is_empty() || !dead.is_empty() || *topology != Topology::Open;
        if is_anchored {
            return;
        }
        let [top, _, left, _] = region.sides();
        let mut sides = [(top, Point::new(0, 1)), (left, Point::new(1, 0))];
        if self.sweeps_sideways() {
            // The side that the sweep starts from comes first.
            sides.reverse();
        }
        // One of a find's phases is enough, and one of its mirror images. Each of those choices can
        // be used to narrow down one side, and no more.
        let mut may_choose_phase = shift == Point::ZERO && self.question.prefer == Prefer::Any;
        let mut may_choose_image = self.symmetric == Symmetric::None;
        for (mut side, slide) in sides {
            let can_slide = self.symmetric.keeps(slide);
            if !can_slide {
                continue;
            }
            let mirror =
                Orientation { swaps_axes: false, flips_x: slide.x == 0, flips_y: slide.y == 0 };
            if may_choose_image
                && mirror.apply(shift) == shift
                && runs_alike(&self.question.rule, mirror)
            {
                // The find or its mirror image touches the first half of this side.
                side = Rect { width: (side.width + 1) / 2, height: (side.height + 1) / 2, ..side };
                may_choose_image = false;
            }
            let phases = if may_choose_phase && self.keeps_symmetry { 1 } else { period };
            may_choose_phase = false;
            solver.require(&self.each_alive(side, phases as usize));
        }
    }

    /// If a pattern returned sooner, it would return after some fraction of the period, having
    /// moved by the same fraction of the shift.
    fn require_no_shorter_period(&self, solver: &mut Solver, period: u32, shift: Point) {
        let period = i64::from(period);
        let is_prime = |n: &i64| (2..*n).all(|divisor| n % divisor != 0);
        let divides_all = |n: &i64| [period, shift.x, shift.y].iter().all(|it| it % n == 0);
        // A shorter period divides one of the longest fractions, so only those need ruling out.
        for parts in (2..=period).filter(is_prime).filter(divides_all) {
            let sooner = (period / parts) as usize;
            let moved = Point::new(shift.x / parts, shift.y / parts);
            let region = self.question.region;
            let cells = region.union(region.translated(Point::ZERO - moved)).points();
            let mut pairs: Vec<_> =
                cells.map(|cell| (self.at(0, cell), self.at(sooner, cell + moved))).collect();
            pairs.sort_unstable();
            pairs.dedup();

            // Each pair gets a variable that can hold only if its two cells differ.
            let mut differences = Vec::new();
            for (before, after) in pairs {
                let differs = solver.add_variable();
                solver.require(&[differs.is(false), before.is(true), after.is(true)]);
                solver.require(&[differs.is(false), before.is(false), after.is(false)]);
                differences.push(differs.is(true));
            }
            solver.require(&differences);
        }
    }
}
