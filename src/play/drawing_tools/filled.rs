//! A solid rectangle, with opposite corners at the two ends of the drag.

use egui_phosphor::regular as icon;
use lifelab_core::life::{Point, Rect};

use super::{Drag, DrawingTool, Paints, rectangle};

/// A rectangle of more cells than this gets only its outline, as the preview shows. Listing them
/// all for each move of the pointer would stall the window.
const MAX_AREA: u128 = 2048 * 2048;

pub const TOOL: DrawingTool = DrawingTool {
    name: "Filled",
    icon: icon::SQUARE_HALF,
    tip: "Drag to draw a solid rectangle",
    paints: Paints::OnRelease,
    always_erases: false,
    cells,
};

fn cells(drag: &Drag) -> Vec<Point> {
    let region = Rect::spanning(drag.start, drag.pointer);
    if region.area() > MAX_AREA {
        return rectangle::cells(drag);
    }
    region.points().collect()
}
