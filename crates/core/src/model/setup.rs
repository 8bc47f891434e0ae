//! Turning a pattern and a few choices into a board. The command line, the window and the
//! exercises all start their boards here.

use super::{Mode, Notes, Snapshot};
use crate::{
    lab::wanderers::{self, Direction, Swarm},
    life::{
        self, Coverage, Edges, Pattern, Point, Random, Rect, Rule, Shape, Size, Strip, Topology,
        Universe, WanderState, fresh_seed, soup,
    },
    platform::memory::DEFAULT_CAP_MIB,
};

/// Choices that outrank what a pattern says about itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub mode: Option<Mode>,
    pub rule: Option<Rule>,
    /// It outranks `edges`, and leaves `size` only to say how large a soup is.
    pub topology: Option<Topology>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    /// Start from a soup, where there is no pattern.
    pub random: Option<Coverage>,
    /// Spread the soup over all the rule's states, not only the live one.
    pub every_state: bool,
    pub seed: Option<u64>,
    /// A memory cap other than the usual one.
    pub max_memory_mib: Option<usize>,
}

/// A board ready to run.
#[derive(Clone, Debug)]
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
    pub fn name_after(&mut self, file: Option<&std::path::Path>) {
        let name = file
            .and_then(|path| path.file_prefix())
            .map(|name| crate::formats::printable(&name.to_string_lossy()));
        self.notes.name = self.notes.name.take().or(name);
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Limit(#[from] life::Error),
    #[error("dead or wrapping edges need a board size, such as --size 80x50")]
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
        let blank = pattern.is_none();
        let pattern = pattern.unwrap_or_default();
        let mode = self.mode.unwrap_or(if self.rule.is_some() && pattern.wander.is_none() {
            Mode::Life
        } else {
            Mode::of(&pattern)
        });
        let rule = match (mode, self.rule.clone()) {
            (Mode::Life, chosen) => chosen.or(pattern.rule.clone()).unwrap_or(Rule::LIFE),
            (Mode::Infection, chosen)
                if chosen.as_ref().is_none_or(|rule| *rule == Rule::INFECTION) =>
            {
                Rule::INFECTION
            }
            (Mode::Wander, None) => Rule::LIFE,
            (Mode::Infection | Mode::Wander, _) => return Err(SetupError::FixedRule(mode)),
        };
        let own_board = pattern.topology.filter(|&topology| topology != Topology::Open);
        let needs_size = mode != Mode::Life || self.random.is_some();
        let size = (self.topology.and_then(Topology::size).or(self.size))
            .or(own_board.and_then(Topology::size))
            .or(needs_size.then(|| mode.default_size()));
        let topology = self.topology_for(own_board, size)?;

        let Pattern { shape, generation, name, author, comments, wander, .. } = pattern;
        let mut warnings = Vec::new();
        let shape = match pattern.rule.filter(|old| old.has_marks() && !rule.has_marks()) {
            Some(old) => folded(shape, &old, &mut warnings)?,
            None => shape,
        };
        let cap_mib = self.max_memory_mib.unwrap_or(DEFAULT_CAP_MIB);
        let (mut shape, offset) = centre(shape, own_board, topology, cap_mib)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut snapshot = if mode == Mode::Wander {
            let fresh =
                WanderState { random: Random::new(seed).word(), ..wander.unwrap_or_default() };
            let mut swarm =
                Swarm::new(topology, wander.filter(|_| self.seed.is_none()).unwrap_or(fresh))?;
            let cells = shape.cells()?;
            let aimed = if wander.is_some() {
                cells.into_owned()
            } else {
                wanderers::aim_at_random(&cells, seed)
            };
            swarm.paint(aimed.strips().iter().copied());
            swarm.generation = generation;
            Snapshot::Wanderers(swarm)
        } else {
            if let (Shape::Cells(cells), Some(_)) = (&shape, wander) {
                shape = Shape::Cells(cells.with_states(|_| 1));
            }
            let mut universe =
                Universe::with_shape_under_cap(rule.clone(), topology, &shape, cap_mib)?;
            universe.set_generation(generation);
            if let dropped @ 1.. = shape.population() - universe.population() {
                warnings.push(format!("{dropped} cells in states that {rule} lacks were left out"));
            }
            Snapshot::Cells(universe)
        };

        match (self.random, size) {
            (Some(coverage), Some(size)) if blank => {
                let states = if self.every_state { rule.top_state() } else { 1 };
                let states = if mode == Mode::Wander { Direction::COUNT } else { states };
                snapshot.paint(soup(size.rect(), coverage, states, seed))?;
            }
            _ if blank && mode == Mode::Wander => {
                let direction = Direction::random(&mut Random::new(seed));
                snapshot.paint([Strip::single(topology.extent().centre(), direction.state())])?;
            }
            _ => {}
        }
        let seeded = (blank && self.random.is_some()) || (mode == Mode::Wander && wander.is_none());
        let mut notes = Notes::read(name, author, comments);
        notes.translate(offset);
        Ok(Start { mode, snapshot, notes, seed: seeded.then_some(seed), warnings })
    }

    fn topology_for(
        &self,
        own: Option<Topology>,
        size: Option<Size>,
    ) -> Result<Topology, SetupError> {
        let own = own.filter(|own| {
            self.size.is_none() && self.edges.is_none_or(|edges| edges == own.edges())
        });
        match (self.topology.or(own), self.edges, size) {
            (Some(topology), ..) => Ok(topology),
            (_, None | Some(Edges::Open), None) => Ok(Topology::Open),
            (.., None) => Err(SetupError::NoSize),
            (_, Some(Edges::Sphere), Some(size)) if size.width() != size.height() => {
                Err(SetupError::NotSquare(size))
            }
            (_, edges, Some(size)) => Ok(Topology::new(edges.unwrap_or(Edges::Dead), size)),
        }
    }
}

/// The live cells of a pattern whose `rule` has marks.
fn folded(shape: Shape, rule: &Rule, warnings: &mut Vec<String>) -> Result<Shape, life::Error> {
    if shape.with_states(|state| (state == Rule::BOUNDARY).into())?.population() > 0 {
        warnings.push(format!(
            "boundary cells (state 6) were dropped; they kill their neighbours under {rule}, so the pattern may run differently (--keep-marks keeps them)"
        ));
    }
    shape.with_states(|state| state % 2)
}

/// Centres a shape on a board, together with the board that it came on if there is room for that,
/// and says how far it moved.
fn centre(
    shape: Shape,
    from: Option<Topology>,
    to: Topology,
    cap_mib: usize,
) -> Result<(Shape, Point), SetupError> {
    let Some(bounds) = shape.bounds().filter(|_| to != Topology::Open && from != Some(to)) else {
        return Ok((shape, Point::ZERO));
    };
    let board = to.extent();
    let fits = |frame: &Rect| frame.width <= board.width && frame.height <= board.height;
    let frame = from.map(Topology::extent).into_iter().chain([bounds]).find(fits);
    let name = to.size().map_or(to.suffix()[1..].into(), |size| size.to_string());
    let offset = frame
        .ok_or(SetupError::DoesNotFit { pattern: bounds, board: name })?
        .offset_to_centre(board);
    if offset == Point::ZERO {
        return Ok((shape, offset));
    }
    let cells = match shape {
        Shape::Cells(cells) => cells,
        Shape::Tree(tree) => tree.cells_under_cap(Rect::PLANE, cap_mib)?,
    };
    Ok((Shape::Cells(cells.translated(offset)), offset))
}

/// What the command line asks the window to open on.
#[derive(Debug, Default)]
pub struct Launch {
    pub mode: Option<Mode>,
    /// Without one, the window picks up where the user left off.
    pub start: Option<Start>,
    pub file: Option<std::path::PathBuf>,
    /// A link to open instead.
    pub link: Option<String>,
    /// The start's coverage, if it is a soup.
    pub soup: Option<Coverage>,
}
