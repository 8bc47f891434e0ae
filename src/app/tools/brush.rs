//! The pencil's menu: its figure and its symmetry.

use bevy_egui::egui::{self, Response};
use egui_phosphor::regular as icon;
use lifelab_core::life::{Rect, Size};

use crate::{
    app::ui::{Panel, widgets},
    play::{Brush, EditorRequest, Figure, Mirror},
};

const FIGURES: [(Figure, &str, &str); 4] = [
    (Figure::Freehand, "Freehand", "Follow the pointer"),
    (Figure::Line, "Line", "A straight line"),
    (Figure::Rectangle, "Rectangle", "The outline of a rectangle"),
    (Figure::Filled, "Filled", "A solid rectangle"),
];
const MIRRORS: [(Mirror, &str, &str); 5] = [
    (Mirror::None, "None", "Draw once"),
    (Mirror::LeftRight, "Across", "Mirror left and right"),
    (Mirror::TopBottom, "Down", "Mirror top and bottom"),
    (Mirror::Both, "Both", "Mirror both ways"),
    (Mirror::Turns, "Turns", "Repeat all round the middle"),
];

pub fn icon(brush: Brush) -> &'static str {
    match brush.figure {
        Figure::Freehand => icon::PENCIL_SIMPLE,
        Figure::Line => icon::LINE_SEGMENT,
        Figure::Rectangle => icon::RECTANGLE,
        Figure::Filled => icon::SQUARE_HALF,
    }
}

/// Opens when `button` is clicked.
pub fn menu(button: &Response, panel: &mut Panel) {
    let popup = egui::Popup::from_toggle_button_response(button);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(300.0);
        let brush = panel.editor.brush();
        widgets::note(ui, "Draw");
        if let Some(figure) = widgets::choice(ui, brush.figure, &FIGURES) {
            panel.send(EditorRequest::SetBrush(Brush { figure, ..brush }));
            ui.close();
        }
        widgets::note(ui, "Symmetry, about the middle of the selection, the board or the view");
        if let Some(mirror) = widgets::choice(ui, brush.mirror, &MIRRORS) {
            let middle = panel.view.visible().centre();
            let board = panel.grid.snapshot().topology().size().map(Size::rect);
            let centre =
                panel.editor.selection().or(board).or(Some(Rect::spanning(middle, middle)));
            panel.send(EditorRequest::SetBrush(Brush { mirror, centre, ..brush }));
            ui.close();
        }
    });
}
