//! Turning a pattern and a few choices into a board. The command line, the window and the
//! exercises all start their boards here.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Mode, Notes, Snapshot};
use crate::{
    formats::printable,
    lab::wanderers::{self, Direction, Swarm},
    life::{
        self, Coverage, Edges, Pattern, Point, Random, Rect, Rule, Shape, Size, Strip, Topology,
        Universe, WanderState, fresh_seed, soup,
    },
    platform::memory,
};

/// Choices that outrank what a pattern says about itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub mode: Option<Mode>,
    pub rule: Option<Rule>,
    /// A topology outranks `edges`. With one, `size` says only how large a soup is.
    pub topology: Option<Topology>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    /// If there is no pattern, start from a soup with this share of its cells alive.
    pub random: Option<Coverage>,
    /// Spread the soup over all the rule's states, not only the live one.
    pub every_state: bool,
    pub seed: Option<u64>,
    /// Run History or Super as its plain rule, which is faster and has the same live cells. A
    /// pattern with boundary cells keeps its marks and its rule, since those change how it runs.
    pub fold_marks: bool,
}

/// A board ready to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub mode: Mode,
    pub snapshot: Snapshot,
    pub notes: Notes,
    /// The seed, if one played a part.
    pub seed: Option<u64>,
    pub warnings: Vec<String>,
}

impl Start {
    /// Gives a pattern without a name that of its file.
    pub fn name_after(&mut self, file: Option<&Path>) {
        if self.notes.name.is_none() {
            let stem = file.and_then(Path::file_prefix);
            self.notes.name = stem.map(|stem| printable(&stem.to_string_lossy()));
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Limit(#[from] life::Error),
    #[error("dead or wrapping edges need a board size")]
    NoSize,
    #[error("the pattern is {}x{} and does not fit a board of {board}", pattern.width, pattern.height)]
    DoesNotFit { pattern: Rect, board: String },
    #[error("{} mode has a rule of its own, so it takes no other", .0.label())]
    FixedRule(Mode),
    #[error("a sphere is square, so it cannot be {0}")]
    NotSquare(Size),
}

impl Setup {
    /// Lays `pattern` on its board. Without a pattern the board is a soup, or else empty but for
    /// the single cell that wanderers begin with.
    pub fn build(self, pattern: Option<Pattern>) -> Result<Start, SetupError> {
        let is_blank = pattern.is_none();
        let mut pattern = pattern.unwrap_or_default();
        let mode = self.mode_for(&pattern);
        let rule = self.rule_for(mode, &pattern)?;
        let own_board = pattern.topology.filter(|&topology| topology != Topology::Open);
        let size = self.size_for(mode, own_board);
        let topology = self.topology_for(own_board, size)?;

        let mut warnings = Vec::new();
        let mut shape = std::mem::take(&mut pattern.shape);
        let marked_rule = pattern.rule.iter().chain(&self.rule).find(|rule| rule.has_marks());
        if let Some(marked_rule) = marked_rule
            && !rule.has_marks()
        {
            shape = folded(shape, marked_rule, &mut warnings)?;
        }
        let offset = offset_to_centre(&shape, &rule, own_board, topology)?;
        let shape = moved(shape, offset)?;

        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut snapshot = if mode == Mode::Wander {
            Snapshot::Wanderers(self.swarm(&shape, &pattern, topology, seed)?)
        } else {
            Snapshot::Cells(universe(shape, &pattern, &rule, topology, &mut warnings)?)
        };
        let mut uses_seed = mode == Mode::Wander && pattern.wander.is_none();
        if is_blank && let Some((coverage, size)) = self.random.zip(size) {
            let states = self.states_in_soup(mode, &rule);
            snapshot.paint(soup(size.rect(), coverage, states, seed))?;
            uses_seed = true;
        } else if is_blank && mode == Mode::Wander {
            let direction = Direction::random(&mut Random::new(seed));
            snapshot.paint([Strip::single(topology.extent().centre(), direction.state())])?;
        }

        let mut notes = Notes::read(pattern.name, pattern.author, pattern.comments);
        notes.translate(offset);
        Ok(Start { mode, snapshot, notes, seed: uses_seed.then_some(seed), warnings })
    }

    fn mode_for(&self, pattern: &Pattern) -> Mode {
        match self.mode {
            Some(mode) => mode,
            None if self.rule.is_some() && pattern.wander.is_none() => Mode::Life,
            None => Mode::of(pattern),
        }
    }

    fn rule_for(&self, mode: Mode, pattern: &Pattern) -> Result<Rule, SetupError> {
        let rule = match (mode, &self.rule) {
            (Mode::Life, Some(chosen)) => chosen.clone(),
            (Mode::Life, None) => pattern.rule.clone().unwrap_or(Rule::LIFE),
            (Mode::Infection, None) => Rule::INFECTION,
            (Mode::Infection, Some(chosen)) if *chosen == Rule::INFECTION => Rule::INFECTION,
            (Mode::Wander, None) => Rule::LIFE,
            (Mode::Infection | Mode::Wander, Some(_)) => return Err(SetupError::FixedRule(mode)),
        };
        if self.fold_marks && rule.has_marks() && pattern.shape.boundary_cells()? == 0 {
            return Ok(rule.unmarked().clone());
        }
        Ok(rule)
    }

    /// The size of the board, or of a soup on the open plane.
    fn size_for(&self, mode: Mode, own_board: Option<Topology>) -> Option<Size> {
        let chosen = self.topology.and_then(Topology::size).or(self.size);
        let known = chosen.or(own_board.and_then(Topology::size));
        let needs_size = mode != Mode::Life || self.random.is_some();
        if known.is_none() && needs_size { Some(mode.default_size()) } else { known }
    }

    fn topology_for(
        &self,
        own_board: Option<Topology>,
        size: Option<Size>,
    ) -> Result<Topology, SetupError> {
        if let Some(chosen) = self.topology {
            return Ok(chosen);
        }
        if let Some(own_board) = own_board
            && self.size.is_none()
            && self.edges.is_none_or(|edges| edges == own_board.edges())
        {
            return Ok(own_board);
        }
        match (self.edges, size) {
            (None | Some(Edges::Open), None) => Ok(Topology::Open),
            (Some(_), None) => Err(SetupError::NoSize),
            (Some(Edges::Sphere), Some(size)) if size.width() != size.height() => {
                Err(SetupError::NotSquare(size))
            }
            (edges, Some(size)) => Ok(Topology::new(edges.unwrap_or(Edges::Dead), size)),
        }
    }

    /// How many states, from 1 up, the cells of a soup are spread over.
    fn states_in_soup(&self, mode: Mode, rule: &Rule) -> u8 {
        if mode == Mode::Wander {
            Direction::COUNT
        } else if self.every_state {
            rule.top_state()
        } else {
            1
        }
    }

    /// The wanderers of `pattern`, whose cells are `shape`. Saved wanderers go on as they would
    /// have, unless a seed was chosen.
    fn swarm(
        &self,
        shape: &Shape,
        pattern: &Pattern,
        topology: Topology,
        seed: u64,
    ) -> Result<Swarm, SetupError> {
        let state = match pattern.wander {
            Some(saved) if self.seed.is_none() => saved,
            saved => WanderState { random: Random::new(seed).word(), ..saved.unwrap_or_default() },
        };
        let mut swarm = Swarm::new(topology, state)?;
        let mut cells = shape.cells()?.into_owned();
        if pattern.wander.is_none() {
            cells = wanderers::aim_at_random(&cells, seed);
        }
        swarm.paint(cells.strips().iter().copied());
        swarm.generation = pattern.generation;
        Ok(swarm)
    }
}

/// The universe of `pattern`, whose cells are `shape`.
fn universe(
    mut shape: Shape,
    pattern: &Pattern,
    rule: &Rule,
    topology: Topology,
    warnings: &mut Vec<String>,
) -> Result<Universe, life::Error> {
    if pattern.wander.is_some() {
        // The states of wanderers are their directions. Under a rule they are all just alive.
        shape = shape.with_states(|_| 1)?;
    }
    let mut universe =
        Universe::with_shape_under_cap(rule.clone(), topology, &shape, memory::cap_mib())?;
    universe.set_generation(pattern.generation);
    let dropped = shape.population() - universe.population();
    if dropped > 0 {
        warnings.push(format!("{dropped} cells in states that {rule} lacks were left out"));
    }
    Ok(universe)
}

/// The live cells of a pattern whose `rule` has marks.
fn folded(shape: Shape, rule: &Rule, warnings: &mut Vec<String>) -> Result<Shape, life::Error> {
    if shape.boundary_cells()? > 0 {
        warnings.push(format!(
            "the boundary cells (state 6) were left out, because the chosen rule has none; under \
             {rule} they kill their neighbours"
        ));
    }
    shape.live_cells()
}

/// How far to move a shape from the board that it came on, to centre it on another.
fn offset_to_centre(
    shape: &Shape,
    rule: &Rule,
    from: Option<Topology>,
    to: Topology,
) -> Result<Point, SetupError> {
    let Some(bounds) = shape.bounds() else { return Ok(Point::ZERO) };
    if to == Topology::Open || from == Some(to) {
        return Ok(Point::ZERO);
    }
    let board = to.extent();
    let old_board = from.map(Topology::extent);
    // With or without their marks, the live cells should land in the same place.
    let live_bounds = if rule.has_marks() { shape.live_cells()?.bounds() } else { None };
    // The first of these that leaves room for every cell is what is centred.
    for frame in [old_board, live_bounds, Some(bounds)].into_iter().flatten() {
        if frame.width <= board.width && frame.height <= board.height {
            let offset = frame.offset_to_centre(board);
            if board.encloses(bounds.translated(offset)) {
                return Ok(offset);
            }
        }
    }
    let board = match to.size() {
        Some(size) => size.to_string(),
        None => to.suffix().trim_start_matches(':').into(),
    };
    Err(SetupError::DoesNotFit { pattern: bounds, board })
}

fn moved(shape: Shape, offset: Point) -> Result<Shape, life::Error> {
    if offset == Point::ZERO {
        return Ok(shape);
    }
    let cells = match shape {
        Shape::Cells(cells) => cells,
        Shape::Tree(tree) => tree.cells_under_cap(Rect::PLANE, memory::cap_mib())?,
    };
    Ok(Shape::Cells(cells.translated(offset)))
}

/// What the command line asks the window to open on.
#[derive(Debug, Default)]
pub struct Launch {
    pub mode: Option<Mode>,
    /// Without a start, a file or a link, the window picks up where the user left off.
    pub start: Option<Start>,
    /// The file that the start came from. Without a start, the window opens the file itself.
    pub file: Option<PathBuf>,
    /// A link to open in place of a start.
    pub link: Option<String>,
    /// The start's coverage, if it is a soup.
    pub soup: Option<Coverage>,
}
