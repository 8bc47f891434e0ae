//! The edits that keep the cells and change how they run: the rule, the edges, a comparison, and
//! the wanderers' ways.

use std::sync::Arc;

use super::{Result, replace::MARGIN};
use crate::{
    lab::comparison::Comparison,
    life::{Point, Rect, Rule, Size, Topology, WanderState, number::counted},
    model::{Document, Mode, Snapshot, setup::SetupError},
};

pub(super) const FELL_OFF: &str = "fell outside the board";

pub(super) fn set_rule(old: &Document, rule: Rule, warnings: &mut Vec<String>) -> Result<Document> {
    if old.mode != Mode::Life {
        return Err(SetupError::FixedRule(old.mode).into());
    }
    let new = convert(old, Some(rule), old.current.topology())?;
    warnings.extend(lost_between(old, &new, "had states that this rule lacks"));
    Ok(new)
}

pub(super) fn set_topology(
    old: &Document,
    topology: Topology,
    warnings: &mut Vec<String>,
) -> Result<Document> {
    let new = convert(old, None, topology)?;
    warnings.extend(lost_between(old, &new, FELL_OFF));
    Ok(new)
}

/// Changes how the wanderers turn, or how they settle their conflicts.
pub(super) fn set_ways(old: &Document, change: impl Fn(&mut WanderState)) -> Result<Document> {
    reconfigure(old, |snapshot| {
        let swarm = snapshot.swarm().ok_or("only wanderers turn, and contest squares")?;
        let mut swarm = swarm.clone();
        change(&mut swarm.state);
        Ok(Snapshot::Wanderers(swarm))
    })
}

/// Both boards go on from the generation on show. Cells on the open plane get a board first.
pub(super) fn compare(old: &Document, is_on: bool, warnings: &mut Vec<String>) -> Result<Document> {
    let mut document = old.clone();
    if is_on && old.current.topology().size().is_none() {
        let bounds = all_bounds(old).unwrap_or(Rect::new(0, 0, 0, 0)).grown(MARGIN);
        let size = Size::new(bounds.width as u64, bounds.height as u64);
        let size = size.map_err(|_| Comparison::TOO_LARGE)?;
        document = set_topology(old, Topology::Torus(size), warnings)?;
    }
    reconfigure(&document, |snapshot| {
        let universe = snapshot.universe();
        let universe =
            universe.ok_or("wanderers move at random, so their edges cannot be compared")?;
        if is_on {
            Ok(Snapshot::Comparison(Box::new(Comparison::new(universe.clone())?)))
        } else {
            Ok(Snapshot::Cells(universe.clone()))
        }
    })
}

/// Changes the generation on show and the start alike, so that Reset keeps the new setting.
fn reconfigure(old: &Document, change: impl Fn(&Snapshot) -> Result<Snapshot>) -> Result<Document> {
    let current = Arc::new(change(&old.current)?);
    let start = if old.is_at_start() { current.clone() } else { Arc::new(change(&old.start)?) };
    Ok(Document { origin: current.clone(), current, start, ..old.clone() })
}

/// The same cells on another board, and under another rule if one is given.
fn convert(old: &Document, rule: Option<Rule>, topology: Topology) -> Result<Document> {
    let offset = offset_onto(topology, old);
    let mut new = reconfigure(old, |snapshot| {
        let mut converted = snapshot.converted(rule.clone(), topology, offset)?;
        // A rule with its own colours keeps no ages, so the next rule must start counting them.
        converted.track_ages();
        Ok(converted)
    })?;
    if offset != Point::ZERO {
        Arc::make_mut(&mut new.notes).translate(offset);
    }
    Ok(new)
}

/// The bounds of the cells on show together with the start's.
fn all_bounds(document: &Document) -> Option<Rect> {
    let both = [document.current.bounds(), document.start.bounds()];
    both.into_iter().flatten().reduce(Rect::union)
}

/// A stretch of rows or of columns.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    length: i64,
}

/// How far the cells move to lie on the new board. The cells on show come first, and the start's
/// are kept as well where there is room.
fn offset_onto(topology: Topology, document: &Document) -> Point {
    let Some(all) = all_bounds(document) else { return Point::ZERO };
    let shown = document.current.bounds().unwrap_or(all);
    let board = topology.extent();
    let old_topology = document.current.topology();
    let is_cut_from_the_plane = old_topology.size().is_none() && old_topology.extent() != board;

    let shift = |side: i64, all: Span, shown: Span| {
        let Span { first, length } = if all.length <= side { all } else { shown };
        let is_endless = side == Rect::PLANE.width;
        if is_endless {
            0
        } else if is_cut_from_the_plane {
            // The new board goes round the cells.
            (side - length) / 2 - first
        } else {
            // On a board that shrinks, the cells move up or left only as far as saves them.
            let overhang = first + length - side;
            -overhang.clamp(0, first.max(0))
        }
    };
    let columns = |rect: Rect| Span { first: rect.x, length: rect.width };
    let rows = |rect: Rect| Span { first: rect.y, length: rect.height };
    Point::new(
        shift(board.width, columns(all), columns(shown)),
        shift(board.height, rows(all), rows(shown)),
    )
}

/// A warning about the cells that `new` has fewer than `old`, if there are any.
fn lost_between(old: &Document, new: &Document, how: &str) -> Option<String> {
    let shown = old.current.population() - new.current.population();
    let of_start = old.start.population() - new.start.population();
    let of_start = if old.is_at_start() { 0 } else { of_start };
    describe_loss(shown, of_start, old.current.subject().noun(), how)
}

/// A warning about cells lost from the generation on show, and from a start that is not on show.
pub(super) fn describe_loss(shown: u128, of_start: u128, noun: &str, how: &str) -> Option<String> {
    let of_the_start = format!("{} of the start", counted(of_start, noun));
    let lost = match (shown, of_start) {
        (0, 0) => return None,
        (_, 0) => counted(shown, noun),
        (0, _) => of_the_start,
        _ => format!("{} on show and {of_the_start}", counted(shown, noun)),
    };
    let them = if shown + of_start == 1 { "it" } else { "them" };
    Some(format!("{lost} {how}. Undo brings {them} back"))
}
