//! Runs a find with the ordinary engine, which knows nothing of how it was found.

use super::{
    question::{Goal, Question},
    symmetric::Orientation,
};
use crate::life::{Cells, EngineOptions, Point, Progress, Rect, Rule, Shape, Topology, Universe};

/// `cells`, and then each generation after them. It ends only if the engine runs out of memory.
pub fn history(
    cells: &Cells,
    rule: &Rule,
    topology: Topology,
) -> impl Iterator<Item = Cells> + use<> {
    let start = Shape::Cells(cells.clone());
    let mut universe = Universe::with_shape(rule.clone(), topology, &start).ok();
    let options = EngineOptions { threads: 1, ..EngineOptions::default() };
    let mut steps_to_take = 0;
    std::iter::from_fn(move || {
        let universe = universe.as_mut()?;
        universe.advance(steps_to_take, options, &Progress::default()).ok()?;
        steps_to_take = 1;
        universe.cells(Rect::PLANE).ok()
    })
}

/// Whether `history`, which runs from a find to its goal, is what the question asks for.
pub fn answers(question: &Question, history: &[Cells]) -> bool {
    let [first, .., last] = history else { return false };
    let on_board = |cells: &Cells, shift: Point| -> Cells {
        cells.iter().filter_map(|(cell, _)| question.topology.resolve(cell + shift)).collect()
    };
    let places = question.region.points();
    let in_box: Cells = places.filter_map(|place| question.topology.resolve(place)).collect();
    let on_the_way = &history[..history.len() - 1];
    let stays_in_box = on_the_way.iter().all(|cells| cells.outside(&in_box).is_empty());
    let reaches_goal = match &question.goal {
        Goal::Parent { target, is_loose: true, .. } => {
            let differences = last.outside(target).over(&target.outside(last));
            // Every difference has to lie outside the box.
            differences.outside(&in_box) == differences
        }
        Goal::Parent { target, .. } | Goal::Collision { target, .. } => {
            stays_in_box && last == target
        }
        Goal::Stable => stays_in_box && last == first,
        Goal::Cycle { shift, .. } => stays_in_box && *last == on_board(first, *shift),
    };
    let has_the_alive = on_board(&question.alive, Point::ZERO).outside(first).is_empty();
    let lacks_the_dead = first.outside(&question.dead) == *first;
    reaches_goal && has_the_alive && lacks_the_dead
}

/// A form of a pattern that is the same wherever it is, however it is turned or reflected, and
/// whichever of its `phases` comes first. Two finds with one identity are the same find.
pub fn identity(phases: &[Cells], topology: Topology) -> Cells {
    let orientations = phases.iter().flat_map(|phase| {
        Orientation::all().flat_map(move |orientation| placings(phase, orientation, topology))
    });
    let as_numbers = |cells: &Cells| -> Vec<_> {
        cells.strips().iter().map(|strip| (strip.y, strip.x, strip.bits)).collect()
    };
    orientations.min_by_key(as_numbers).unwrap_or_default()
}

/// The cells in an orientation, moved to the corner. A torus has no corner, so there each way of
/// cutting it open beside a live cell is a candidate.
fn placings(cells: &Cells, orientation: Orientation, topology: Topology) -> Vec<Cells> {
    let turned: Vec<Point> = cells.iter().map(|(cell, _)| orientation.apply(cell)).collect();
    let Topology::Torus(size) = topology else {
        return vec![Cells::from_iter(turned).normalised()];
    };
    if orientation.swaps_axes && size.width() != size.height() {
        return Vec::new();
    }
    let seen_from = |corner: &Point| -> Cells {
        turned.iter().filter_map(|&cell| topology.resolve(cell - *corner)).collect()
    };
    turned.iter().map(seen_from).collect()
}
