//! Changes to a board, each a function from the old board to a new one.

use std::{error::Error, sync::Arc};

use super::{Document, Mode, Notes, Setup, Snapshot};
use crate::{
    lab::{comparison::Comparison, wanderers::Direction},
    life::{Cells, Coverage, Edges, Pattern, Point, Rect, Rule, Size, Strip, Topology, soup},
};

/// The room left round a preset when the board has to grow for it.
const MARGIN: i64 = 8;

#[derive(Clone, Debug)]
pub enum Edit {
    Reset,
    Clear,
    /// Replaces the cells and the rule, and keeps the board if they fit on it.
    Preset(Box<Pattern>),
    /// Replaces the cells by a soup that fills the board, or `size` of the open plane.
    Random {
        coverage: Coverage,
        seed: u64,
        size: Size,
    },
    SetRule(Rule),
    SetTopology(Topology),
    SetTurnChance(u8),
    /// Runs the board with both kinds of edges, or goes back to one.
    Compare(bool),
    Erase(Rect),
    Fill {
        region: Rect,
        coverage: Coverage,
        seed: u64,
    },
    /// Adds cells, after emptying the place that they came from.
    Stamp {
        cells: Cells,
        from: Option<Rect>,
    },
}

pub struct Edited {
    pub board: Document,
    pub warnings: Vec<String>,
}

impl Edit {
    /// Whether the old cells go altogether, which also stops the run.
    pub fn replaces_cells(&self) -> bool {
        matches!(self, Self::Clear | Self::Preset(_) | Self::Random { .. })
    }

    pub fn apply(self, board: &Document, mode: Mode) -> Result<Edited, Box<dyn Error>> {
        let mut warnings = Vec::new();
        let (rule, topology) = (board.snapshot.rule(), board.snapshot.topology());
        let board = match self {
            Self::Reset => Document {
                snapshot: board.setup.clone(),
                origin: board.setup.clone(),
                ..board.clone()
            },
            Self::Clear => {
                let empty =
                    replace(board, mode, Setup { rule, ..on(topology) }, Some(Pattern::default()))?;
                Document { notes: Arc::new(Notes::of_blank(mode)), ..empty }
            }
            Self::Preset(pattern) => {
                let topology = room_for(&pattern, topology, &mut warnings)?;
                replace(board, mode, on(topology), Some(*pattern))?
            }
            Self::Random { coverage, seed, size } => {
                let size = topology.size().or(Some(size));
                let setup =
                    Setup { rule, size, random: Some(coverage), seed: Some(seed), ..on(topology) };
                Document {
                    notes: Arc::new(Notes::of_soup(coverage, seed)),
                    ..replace(board, mode, setup, None)?
                }
            }
            Self::SetRule(_) if mode != Mode::Life => {
                return Err(super::SetupError::FixedRule(mode).into());
            }
            Self::SetRule(rule) => convert(board, Some(rule), topology, &mut warnings)?,
            Self::SetTopology(topology) => convert(board, None, topology, &mut warnings)?,
            Self::SetTurnChance(percent) => reconfigure(board, |snapshot| {
                let mut swarm = snapshot.swarm().ok_or("only wanderers turn")?.clone();
                swarm.state.turn_percent = percent.min(100);
                Ok(Snapshot::Wanderers(swarm))
            })?,
            Self::Compare(on) => compare(board, on, &mut warnings)?,
            Self::Erase(region) => redraw(board, mode, |snapshot| erase(snapshot, region))?,
            Self::Fill { region, .. } if region.area() > Size::MAX_AREA.into() => {
                return Err(
                    "the selection is too large to fill: the most is 16384x16384 cells".into()
                );
            }
            Self::Fill { region, coverage, seed } => redraw(board, mode, |snapshot| {
                erase(snapshot, region)?;
                let states = if mode == Mode::Wander { Direction::COUNT } else { 1 };
                snapshot.paint(soup(region, coverage, states, seed))
            })?,
            Self::Stamp { cells, from } => {
                let outside = cells.population() - cells.clipped(topology.extent()).population();
                warn_of_loss(outside.into(), "fell outside the board", &mut warnings);
                redraw(board, mode, |snapshot| {
                    from.map_or(Ok(()), |region| erase(snapshot, region))?;
                    snapshot.paint(cells.strips().iter().copied())
                })?
            }
        };
        Ok(Edited { board, warnings })
    }
}

/// The cells that an edit works on. In the puzzle that is always the start, never its spread.
pub fn canvas(board: &Document, mode: Mode) -> &Arc<Snapshot> {
    if mode == Mode::Infection { &board.setup } else { &board.snapshot }
}

fn on(topology: Topology) -> Setup {
    Setup { size: topology.size(), edges: Some(topology.edges()), ..Setup::default() }
}

/// A new board from `setup`, which keeps the old one's comparison and chance of turning.
fn replace(
    old: &Document,
    mode: Mode,
    setup: Setup,
    pattern: Option<Pattern>,
) -> Result<Document, Box<dyn Error>> {
    let mut start = Setup { mode: Some(mode), ..setup }.build(pattern)?;
    match (&mut start.snapshot, &*old.snapshot) {
        (Snapshot::Wanderers(new), Snapshot::Wanderers(old)) => {
            new.state.turn_percent = old.state.turn_percent
        }
        (Snapshot::Cells(new), Snapshot::Comparison(_)) => {
            if let Ok(both) = Comparison::new(new.clone()) {
                start.snapshot = Snapshot::Comparison(Box::new(both));
            }
        }
        _ => {}
    }
    Ok(start.into())
}

/// The board for a preset: its own if it names one, else the current one, grown if need be.
fn room_for(
    pattern: &Pattern,
    current: Topology,
    warnings: &mut Vec<String>,
) -> Result<Topology, Box<dyn Error>> {
    if let Some(own) = pattern.topology.filter(|own| own.size().is_some()) {
        return Ok(own);
    }
    let (Some(size), Some(bounds)) = (current.size(), pattern.shape.bounds()) else {
        return Ok(current);
    };
    let side = |has: i64, needs: i64| (if needs > has { needs + 2 * MARGIN } else { has }) as u64;
    let grown =
        Size::new(side(size.rect().width, bounds.width), side(size.rect().height, bounds.height))?;
    if grown != size {
        warnings.push(format!("the board grew to {grown} to hold the pattern"));
    }
    Ok(Topology::new(current.edges(), grown))
}

/// Changes how the board runs. The setup changes with it, so that Reset keeps the new setting.
fn reconfigure(
    board: &Document,
    change: impl Fn(&Snapshot) -> Result<Snapshot, Box<dyn Error>>,
) -> Result<Document, Box<dyn Error>> {
    let snapshot = Arc::new(change(&board.snapshot)?);
    let setup =
        if board.is_at_setup() { snapshot.clone() } else { Arc::new(change(&board.setup)?) };
    Ok(Document { origin: snapshot.clone(), snapshot, setup, ..board.clone() })
}

fn convert(
    board: &Document,
    rule: Option<Rule>,
    topology: Topology,
    warnings: &mut Vec<String>,
) -> Result<Document, Box<dyn Error>> {
    // A board cut from the open plane goes round the pattern. On one that shrinks, the cells move up
    // and left only as far as saves them.
    let offset = match (board.snapshot.topology().edges(), topology.size(), board.setup.bounds()) {
        (Edges::Open, Some(size), Some(bounds)) => bounds.offset_to_centre(size.rect()),
        (_, Some(size), Some(bounds)) => {
            let overhang = Point::new(
                bounds.right() - size.rect().width,
                bounds.bottom() - size.rect().height,
            );
            Point::new(-overhang.x.clamp(0, bounds.x), -overhang.y.clamp(0, bounds.y))
        }
        _ => Point::ZERO,
    };
    let converted = reconfigure(board, |snapshot| Ok(snapshot.converted(rule, topology, offset)?))?;
    let how =
        if rule.is_some() { "had states that this rule lacks" } else { "fell outside the board" };
    warn_of_loss(board.snapshot.population() - converted.snapshot.population(), how, warnings);
    Ok(converted)
}

/// Both boards start from the generation on show; one on the open plane gets a board first.
fn compare(
    board: &Document,
    on: bool,
    warnings: &mut Vec<String>,
) -> Result<Document, Box<dyn Error>> {
    let mut board = board.clone();
    if on && board.snapshot.topology() == Topology::Open {
        let bounds = board.setup.bounds().unwrap_or(Rect::new(0, 0, 0, 0)).grown(MARGIN);
        let size = Size::new(bounds.width as u64, bounds.height as u64)
            .map_err(|_| Comparison::TOO_LARGE)?;
        board = convert(&board, None, Topology::Torus(size), warnings)?;
    }
    reconfigure(&board, |snapshot| {
        let universe = snapshot
            .universe()
            .ok_or("wanderers move at random, so their edges cannot be compared")?;
        Ok(if on {
            Snapshot::Comparison(Box::new(Comparison::new(universe.clone())?))
        } else {
            Snapshot::Cells(universe.clone())
        })
    })
}

fn redraw(
    board: &Document,
    mode: Mode,
    paint: impl FnOnce(&mut Snapshot) -> Result<(), crate::life::Error>,
) -> Result<Document, Box<dyn Error>> {
    let mut snapshot = Snapshot::clone(canvas(board, mode));
    paint(&mut snapshot)?;
    Ok(board.redrawn(Arc::new(snapshot)))
}

fn erase(snapshot: &mut Snapshot, region: Rect) -> Result<(), crate::life::Error> {
    let cells = snapshot.cells(region)?;
    snapshot.paint(cells.strips().iter().map(|&strip| Strip { state: 0, ..strip }))
}

fn warn_of_loss(cells: u128, how: &str, warnings: &mut Vec<String>) {
    match cells {
        0 => {}
        1 => warnings.push(format!("1 cell {how}. Undo brings it back")),
        _ => warnings.push(format!("{cells} cells {how}. Undo brings them back")),
    }
}
