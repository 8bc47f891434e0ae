//! The pencil's menu, in which the drawing tool and the mirrors are chosen.

use bevy_egui::egui::{self, Response, Ui};
use lifelab_core::life::Rect;

use crate::{
    app::ui::{Panel, widgets},
    play::{Brush, DrawingTool, EditorRequest, Mirror},
};

const WIDTH: f32 = 300.0;
const MOST_TOOLS_IN_A_ROW: usize = 4;
const MIRRORS: [(Mirror, &str, &str); 5] = [
    (Mirror::None, "None", "Draw once"),
    (Mirror::LeftRight, "Across", "Mirror left and right"),
    (Mirror::TopBottom, "Down", "Mirror top and bottom"),
    (Mirror::Both, "Both", "Mirror both ways"),
    (Mirror::Turns, "Turns", "Repeat all round the middle"),
];

/// The menu, which a click on `button` opens and closes.
pub fn menu(button: &Response, panel: &mut Panel) {
    let popup = egui::Popup::from_toggle_button_response(button);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        let brush = panel.editor.brush();
        widgets::note(ui, "Draw");
        if let Some(tool) = choose_tool(ui, brush.tool) {
            panel.send(EditorRequest::SetBrush(Brush { tool, ..brush }));
            ui.close();
        }
        widgets::note(ui, "Symmetry, about the middle of the selection, the board or the view");
        if let Some(mirror) = widgets::choice(ui, brush.mirror, &MIRRORS) {
            let centre = Some(centre_of_mirrors(panel));
            panel.send(EditorRequest::SetBrush(Brush::new(brush.tool, mirror, centre)));
            ui.close();
        }
    });
}

/// Shows all the drawing tools, in rows of about the same length. Returns the one that was clicked.
fn choose_tool(ui: &mut Ui, current: DrawingTool) -> Option<DrawingTool> {
    let options: Vec<_> =
        DrawingTool::ALL.iter().map(|&tool| (tool, tool.name, tool.tip)).collect();
    let rows = options.len().div_ceil(MOST_TOOLS_IN_A_ROW);
    let mut chosen = None;
    for row in options.chunks(options.len().div_ceil(rows)) {
        if let Some(tool) = widgets::choice(ui, current, row) {
            chosen = Some(tool);
        }
    }
    chosen
}

/// The selection, or else the board, or else the cell in the middle of the view.
fn centre_of_mirrors(panel: &Panel) -> Rect {
    if let Some(selection) = panel.editor.selection() {
        return selection;
    }
    if let Some(size) = panel.grid.snapshot().topology().size() {
        return size.rect();
    }
    let middle = panel.view.visible().centre();
    Rect::spanning(middle, middle)
}
