//! The outline of a rectangle, with opposite corners at the two ends of the drag.

use egui_phosphor::regular as icon;
use lifelab_core::life::{Point, Rect};

use super::{Drag, DrawingTool, Paints};

pub const TOOL: DrawingTool = DrawingTool {
    name: "Rectangle",
    icon: icon::RECTANGLE,
    tip: "Drag to draw the outline of a rectangle",
    paints: Paints::OnRelease,
    always_erases: false,
    cells,
};

pub fn cells(drag: &Drag) -> Vec<Point> {
    let rectangle = Rect::spanning(drag.start, drag.pointer);
    rectangle.sides().into_iter().flat_map(Rect::points).collect()
}
