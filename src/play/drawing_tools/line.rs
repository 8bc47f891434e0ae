//! A straight line, from where the drag started to the pointer.

use egui_phosphor::regular as icon;
use lifelab_core::life::Point;

use super::{Drag, DrawingTool, Paints};

pub const TOOL: DrawingTool = DrawingTool {
    name: "Line",
    icon: icon::LINE_SEGMENT,
    tip: "Drag to draw a straight line",
    paints: Paints::OnRelease,
    always_erases: false,
    cells,
};

fn cells(drag: &Drag) -> Vec<Point> {
    between(drag.start, drag.pointer)
}

/// The cells of the straight line from one cell to another. Each touches the one before.
pub fn between(from: Point, to: Point) -> Vec<Point> {
    let way = to - from;
    let steps = way.x.abs().max(way.y.abs());
    let mut cells = vec![from];
    for step in 1..=steps {
        let part_of = |distance: i64| (distance as f64 * step as f64 / steps as f64).round() as i64;
        cells.push(from + Point::new(part_of(way.x), part_of(way.y)));
    }
    cells
}
