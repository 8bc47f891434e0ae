//! Changes to a board, each a function from the old document to a new one.

use std::{error::Error, sync::Arc};

use super::{Document, Mode, Notes, Setup, Snapshot, setup::SetupError};
use crate::{
    lab::{comparison::Comparison, wanderers::Direction},
    life::{
        Cells, Contest, Coverage, Pattern, Point, Rect, Rule, Size, Strip, Topology,
        number::counted, soup,
    },
};

/// The room left round a preset when the board has to grow for it.
const MARGIN: i64 = 8;
const FELL_OFF: &str = "fell outside the board";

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
    SetContest(Contest),
    SetNotes(Arc<Notes>),
    /// Goes back to the start, and turns this cell of it on or off.
    Switch(Point),
    /// Runs the board with both kinds of edges, or goes back to one.
    Compare(bool),
    Fill {
        region: Rect,
        coverage: Coverage,
        seed: u64,
    },
    /// Takes some cells away, and adds others.
    Stamp {
        erased: Cells,
        cells: Cells,
        /// Whether they come from the library or the clipboard.
        is_borrowed: bool,
    },
}

pub struct Edited {
    pub document: Document,
    pub warnings: Vec<String>,
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

impl Edit {
    /// Whether the old cells go altogether.
    pub fn replaces_cells(&self) -> bool {
        matches!(self, Self::Clear | Self::Preset(_) | Self::Random { .. })
    }

    pub fn stops_the_run(&self) -> bool {
        self.replaces_cells() || matches!(self, Self::Reset | Self::Switch(_))
    }

    /// In a challenge, only the player's own cells can be changed.
    pub fn apply(self, old: &Document) -> Result<Edited> {
        let Some(challenge) = &old.challenge else { return self.apply_freely(old) };
        let edit = match self {
            Self::Clear => {
                let (erased, cells) = (old.start.cells(challenge.area)?, Cells::default());
                Self::Stamp { erased, cells, is_borrowed: false }
            }
            Self::SetRule(_)
            | Self::SetTopology(_)
            | Self::SetTurnChance(_)
            | Self::SetContest(_)
            | Self::Compare(_) => {
                return Err("a challenge sets its own rules. Leave it to change them".into());
            }
            edit => edit,
        };
        let edited = edit.apply_freely(old)?;
        let [before, after] = [old, &edited.document].map(|it| it.start.cells(Rect::PLANE));
        match challenge.objection(&before?, &after?) {
            Some(objection) if edited.document.challenge.as_ref() == Some(challenge) => {
                Err(objection.into())
            }
            _ => Ok(edited),
        }
    }

    fn apply_freely(self, old: &Document) -> Result<Edited> {
        let mut warnings = Vec::new();
        let (rule, topology) = (old.current.rule(), old.current.topology());
        let document = match self {
            Self::Reset => {
                Document { current: old.start.clone(), origin: old.start.clone(), ..old.clone() }
            }
            Self::Clear => {
                let empty = Setup { rule, ..on(topology) };
                let notes = Notes::of_blank(old.mode);
                let new =
                    replace(old, empty, Some(Pattern::default()), Some(notes), &mut warnings)?;
                Document { is_own: true, ..new }
            }
            Self::Preset(pattern) => {
                let topology = room_for(&pattern, board_after(old), &mut warnings)?;
                replace(old, on(topology), Some(*pattern), None, &mut warnings)?
            }
            Self::Random { coverage, seed, size } => {
                let topology = board_after(old);
                let (size, random) = (topology.size().or(Some(size)), Some(coverage));
                let soup = Setup { rule, size, random, seed: Some(seed), ..on(topology) };
                let notes = Some(Notes::of_soup(coverage, seed));
                Document { is_own: true, ..replace(old, soup, None, notes, &mut warnings)? }
            }
            Self::SetRule(_) if old.mode != Mode::Life => {
                return Err(SetupError::FixedRule(old.mode).into());
            }
            Self::SetRule(rule) => convert(old, Some(rule), topology, &mut warnings)?,
            Self::SetTopology(topology) => convert(old, None, topology, &mut warnings)?,
            Self::SetTurnChance(percent) => reconfigure(old, |snapshot| {
                let mut swarm = snapshot.swarm().ok_or("only wanderers turn")?.clone();
                swarm.state.turn_percent = percent.min(100);
                Ok(Snapshot::Wanderers(swarm))
            })?,
            Self::SetContest(contest) => reconfigure(old, |snapshot| {
                let mut swarm = snapshot.swarm().ok_or("only wanderers contest squares")?.clone();
                swarm.state.contest = contest;
                Ok(Snapshot::Wanderers(swarm))
            })?,
            Self::SetNotes(notes) => {
                // Ending an exercise only takes words away.
                let adds_words = notes.exercise.is_some()
                    || !notes.comments.is_empty()
                    || notes.views != old.notes.views
                    || (&notes.name, &notes.author) != (&old.notes.name, &old.notes.author);
                Document {
                    challenge: notes.challenge(),
                    notes,
                    unsaved: old.unsaved || adds_words,
                    ..old.clone()
                }
            }
            Self::Compare(on) => compare(old, on, &mut warnings)?,
            Self::Switch(cell) => {
                let mut start = Snapshot::clone(&old.start);
                start.paint([Strip::single(cell, (start.state(cell) == 0).into())])?;
                Document { unsaved: old.unsaved, ..old.redrawn(Arc::new(start)) }
            }
            Self::Fill { region, .. } if region.area() > Size::MAX_AREA.into() => {
                return Err(
                    "the selection is too large to fill: the most is 16384x16384 cells".into()
                );
            }
            Self::Fill { region, coverage, seed } => redraw(old, |snapshot| {
                erase(snapshot, &snapshot.cells(region)?)?;
                let states = if snapshot.swarm().is_some() { Direction::COUNT } else { 1 };
                Ok(snapshot.paint(soup(region, coverage, states, seed))?)
            })?,
            Self::Stamp { erased, cells, is_borrowed } => {
                let outside = cells.population() - cells.clipped(topology.extent()).population();
                warnings.extend(loss(outside.into(), 0, FELL_OFF));
                let new = redraw(old, |snapshot| {
                    erase(snapshot, &erased)?;
                    Ok(snapshot.paint(cells.strips().iter().copied())?)
                })?;
                Document { is_own: new.is_own && !is_borrowed, ..new }
            }
        };
        Ok(Edited { document, warnings })
    }
}

fn on(topology: Topology) -> Setup {
    Setup { topology: Some(topology), ..Setup::default() }
}

/// Whether other cells in place of these mean the end of an exercise, and of the board that it set.
fn ends_exercise(old: &Document) -> bool {
    old.notes.exercise.is_some_and(|exercise| !exercise.outlasts_presets)
}

/// The board that a preset or a soup goes on.
fn board_after(old: &Document) -> Topology {
    if ends_exercise(old) {
        Document::blank(old.mode).current.topology()
    } else {
        old.current.topology()
    }
}

/// A new board from `setup`, which keeps the old one's comparison and its wanderers' ways.
fn replace(
    old: &Document,
    setup: Setup,
    pattern: Option<Pattern>,
    notes: Option<Notes>,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let mut start = Setup { mode: Some(old.mode), ..setup }.build(pattern)?;
    warnings.append(&mut start.warnings);
    start.notes = notes.unwrap_or(start.notes);
    if ends_exercise(old) {
        return Ok(start.into());
    }
    start.notes.exercise = start.notes.exercise.or(old.notes.exercise);
    match (&mut start.snapshot, &*old.current) {
        (Snapshot::Wanderers(new), Snapshot::Wanderers(old)) => {
            (new.state.turn_percent, new.state.contest) =
                (old.state.turn_percent, old.state.contest)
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
fn room_for(pattern: &Pattern, current: Topology, warnings: &mut Vec<String>) -> Result<Topology> {
    if let Some(own) = pattern.topology.filter(|&own| own != Topology::Open) {
        return Ok(own);
    }
    if pattern.rule.as_ref().is_some_and(|rule| current.check_for(rule).is_err()) {
        return Ok(Topology::Open);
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
    Ok(if grown == size { current } else { current.resized(grown) })
}

/// Changes how the board runs. The start changes with it, so that Reset keeps the new setting.
fn reconfigure(old: &Document, change: impl Fn(&Snapshot) -> Result<Snapshot>) -> Result<Document> {
    let current = Arc::new(change(&old.current)?);
    let start = if old.is_at_start() { current.clone() } else { Arc::new(change(&old.start)?) };
    Ok(Document { origin: current.clone(), current, start, ..old.clone() })
}

fn convert(
    old: &Document,
    rule: Option<Rule>,
    topology: Topology,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let offset =
        if topology == Topology::Open { Point::ZERO } else { offset_onto(topology.extent(), old) };
    let mut new =
        reconfigure(old, |snapshot| Ok(snapshot.converted(rule.clone(), topology, offset)?))?;
    if offset != Point::ZERO {
        Arc::make_mut(&mut new.notes).translate(offset);
    }
    let shown = old.current.population() - new.current.population();
    let hidden =
        if old.is_at_start() { 0 } else { old.start.population() - new.start.population() };
    let how = if rule.is_some() { "had states that this rule lacks" } else { FELL_OFF };
    warnings.extend(loss(shown, hidden, how));
    Ok(new)
}

/// The cells on show together with the start's.
fn all_bounds(document: &Document) -> Option<Rect> {
    document.current.bounds().into_iter().chain(document.start.bounds()).reduce(Rect::union)
}

/// How far the cells move to lie on `board`. The ones on show come first, and the start's are kept
/// as well where there is room.
fn offset_onto(board: Rect, document: &Document) -> Point {
    let Some(all) = all_bounds(document) else { return Point::ZERO };
    let shown = document.current.bounds().unwrap_or(all);
    // A board cut from the open plane goes round the cells. On one that shrinks, they move up and
    // left only as far as saves them.
    let is_cut_out = document.current.topology().size().is_none()
        && document.current.topology().extent() != board;
    let along = |side: i64, all: (i64, i64), shown: (i64, i64)| {
        let (first, length) = if all.1 <= side { all } else { shown };
        if side == Rect::PLANE.width {
            0
        } else if is_cut_out {
            (side - length) / 2 - first
        } else {
            -(first + length - side).clamp(0, first.max(0))
        }
    };
    Point::new(
        along(board.width, (all.x, all.width), (shown.x, shown.width)),
        along(board.height, (all.y, all.height), (shown.y, shown.height)),
    )
}

/// Both boards start from the generation on show; one on the open plane gets a board first.
fn compare(old: &Document, on: bool, warnings: &mut Vec<String>) -> Result<Document> {
    let mut document = old.clone();
    if on && old.current.topology().size().is_none() {
        let bounds = all_bounds(old).unwrap_or(Rect::new(0, 0, 0, 0)).grown(MARGIN);
        let size = Size::new(bounds.width as u64, bounds.height as u64)
            .map_err(|_| Comparison::TOO_LARGE)?;
        document = convert(old, None, Topology::Torus(size), warnings)?;
    }
    reconfigure(&document, |snapshot| {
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

fn redraw(old: &Document, paint: impl FnOnce(&mut Snapshot) -> Result<()>) -> Result<Document> {
    let mut snapshot = Snapshot::clone(old.editable());
    paint(&mut snapshot)?;
    Ok(old.redrawn(Arc::new(snapshot)))
}

fn erase(snapshot: &mut Snapshot, cells: &Cells) -> Result<()> {
    Ok(snapshot.paint(cells.strips().iter().map(|&strip| Strip { state: 0, ..strip }))?)
}

/// Reports the cells lost from the generation on show, and from a start that is not on show.
fn loss(shown: u128, of_start: u128, how: &str) -> Option<String> {
    let of_the_start = || format!("{} of the start", counted(of_start, "cell"));
    let lost = match (shown, of_start) {
        (0, 0) => return None,
        (_, 0) => counted(shown, "cell"),
        (0, _) => of_the_start(),
        _ => format!("{} on show and {}", counted(shown, "cell"), of_the_start()),
    };
    let them = if shown + of_start == 1 { "it" } else { "them" };
    Some(format!("{lost} {how}. Undo brings {them} back"))
}
