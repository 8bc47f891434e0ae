//! The object that a region selects, taken away from everything else on the board.

use rustc_hash::FxHashSet;

use crate::life::{
    Cells, EngineOptions, Error, NEIGHBOURS, Point, Progress, Rect, Shape, Topology, Universe,
};

/// An object that sticks out of the region is followed for this many cells.
const MOST_OVERHANG: i64 = 64;

/// The cells in `region`, and those outside it that are joined to them by touching cells. So a
/// selection that cuts a corner off an object still has the whole object.
pub(super) fn cells_in(universe: &Universe, region: Rect) -> Result<Cells, Error> {
    let around = region.grown(MOST_OVERHANG).intersection(Rect::PLANE).unwrap_or(region);
    let nearby = universe.cells(around)?;
    let inside = nearby.clipped(region);

    // Only cells on the region's rim can touch a cell outside it.
    let mut to_visit = Vec::new();
    for side in region.sides() {
        to_visit.extend(inside.clipped(side).iter().map(|(cell, _)| cell));
    }
    let mut joined = FxHashSet::<Point>::default();
    while let Some(cell) = to_visit.pop() {
        for offset in NEIGHBOURS {
            let neighbour = cell + offset;
            let sticks_out = !region.contains(neighbour) && nearby.state(neighbour) != 0;
            if sticks_out && joined.insert(neighbour) {
                to_visit.push(neighbour);
            }
        }
    }
    let overhang: Cells = joined.into_iter().map(|cell| (cell, nearby.state(cell))).collect();
    Ok(inside.over(&overhang))
}

/// The places in which `cells` can be run by themselves, the best first.
///
/// On the open plane a spaceship can be followed for ever. But some objects need their board's
/// edges, so the board comes second.
pub(super) fn alone(
    cells: Cells,
    universe: &Universe,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Vec<Universe>, Error> {
    let shape = Shape::Cells(cells);
    let placed_on = |topology| {
        let mib = options.max_memory_mib;
        let mut alone = Universe::with_shape_under_cap(universe.rule(), topology, &shape, mib)?;
        alone.set_generation(universe.generation());
        Ok::<_, Error>(alone)
    };
    let next_cells = |universe: &Universe| {
        let mut next = universe.clone();
        next.advance(1, options, progress)?;
        next.cells(Rect::PLANE)
    };

    let on_board = placed_on(universe.topology())?;
    if universe.topology() != Topology::Open
        && let Ok(on_plane) = placed_on(Topology::Open)
        && next_cells(&on_plane)? == next_cells(&on_board)?
    {
        return Ok(vec![on_plane, on_board]);
    }
    Ok(vec![on_board])
}
