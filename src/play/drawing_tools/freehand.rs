//! The plain pencil, which draws wherever the pointer goes.

use egui_phosphor::regular as icon;
use lifelab_core::life::Point;

use super::{Drag, DrawingTool, Paints, line};

pub const TOOL: DrawingTool = DrawingTool {
    name: "Freehand",
    icon: icon::PENCIL_SIMPLE,
    tip: "Drag to draw wherever the pointer goes",
    paints: Paints::WhileDragging,
    always_erases: false,
    cells,
};

/// A quick pointer skips cells, so each move is joined up with a line.
fn cells(drag: &Drag) -> Vec<Point> {
    line::between(drag.previous, drag.pointer)
}
