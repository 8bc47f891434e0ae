//! Most of a large circuit is empty space. A zoom that would end there is drawn to the nearest cells.

use bevy::prelude::*;
use lifelab_core::{
    life::{Point, Rect},
    model::Snapshot,
};

use crate::{app::camera::View, play::Grid};

/// A view that is wider than this many cells is left alone: it has cells in it, and many to list.
const WIDEST: i64 = 1024;
/// The search for a cell gives up at a square of this side.
const WIDEST_SEARCH: i64 = 4 * WIDEST;
/// A cell counts as in sight within this share of the view's shorter side from its middle.
const SIGHT_SHARE: f64 = 0.4;

pub(super) fn zoom_towards_cells(
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut last_zoom: Local<f64>,
) {
    let goal = view.goal();
    let has_zoomed_in = goal.zoom() > *last_zoom;
    *last_zoom = goal.zoom();
    if !has_zoomed_in || grid.document().notes.console.display.is_none() {
        return;
    }
    let sight = sight_on_arrival(&view);
    if sight.width > WIDEST {
        return;
    }
    if let Some(cell) = nearest_cell(grid.snapshot(), sight)
        && !sight.contains(cell)
    {
        view.centre_on(cell);
    }
}

/// The middle of what will be on show when the view has come to rest.
fn sight_on_arrival(view: &View) -> Rect {
    let now = view.visible();
    let shorter_side = now.width.min(now.height) as f64 * view.zoom() / view.goal().zoom();
    let middle = view.goal().cell();
    Rect::spanning(middle, middle).grown((SIGHT_SHARE * shorter_side) as i64)
}

/// The live cell that is nearest to the middle of `sight`, unless none is near.
fn nearest_cell(board: &Snapshot, sight: Rect) -> Option<Point> {
    let middle = sight.centre();
    let distance = |cell: &Point| (cell.x - middle.x).abs().max((cell.y - middle.y).abs());
    let mut region = sight;
    while region.width <= WIDEST_SEARCH {
        let cells = board.cells(region).ok()?;
        if let Some(nearest) = cells.iter().map(|(cell, _)| cell).min_by_key(distance) {
            return Some(nearest);
        }
        region = region.grown(region.width / 2 + 1);
    }
    None
}
