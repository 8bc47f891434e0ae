//! The tools, and what can be done with a selection.

use bevy_egui::egui::{self, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Panel, widgets};
use crate::app::{actions::Action, input::Tool};

const TURNS: [Action; 4] = [Action::TurnLeft, Action::TurnRight, Action::FlipX, Action::FlipY];

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let tools = [
        (
            Tool::Draw,
            format!("{} Draw", icon::PENCIL_SIMPLE),
            "Drag to draw; start on a live cell to erase",
        ),
        (
            Tool::Select,
            format!("{} Select", icon::SELECTION),
            "Drag to select. With any tool: Shift + drag",
        ),
        (Tool::Pan, format!("{} Pan", icon::HAND), "Drag to pan. With any tool: right drag"),
    ];
    if let Some(tool) = widgets::choice(ui, *panel.tool, &tools) {
        *panel.tool = tool;
    }
    panel.buttons(ui, &[Action::SelectAll, Action::Cut, Action::Copy, Action::Paste]);
    panel.buttons(ui, &TURNS);
    panel.buttons(ui, &[Action::Erase, Action::Fill, Action::Undo, Action::Redo]);
}

/// The same buttons over the board, for as long as there is something to use them on.
pub(super) fn toolbar(ctx: &egui::Context, canvas: egui::Rect, panel: &mut Panel) {
    let (region, extras): (_, &[Action]) =
        match (panel.grid.floating(), panel.grid.session().selection) {
            _ if panel.pointer.is_dragging() => return,
            (Some(floating), _) => (floating.frame, &[]),
            (None, Some(selection)) => {
                (selection, &[Action::Cut, Action::Copy, Action::Erase, Action::Fill])
            }
            (None, None) => return,
        };
    let area = egui::Area::new("toolbar".into())
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, 8.0));
    area.show(ctx, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.weak(format!(
                    " {} x {} ",
                    widgets::count(region.width as u128),
                    widgets::count(region.height as u128)
                ));
                extras
                    .iter()
                    .chain(&TURNS)
                    .chain(&[Action::Cancel])
                    .for_each(|&action| panel.icon_button(ui, action));
            });
        });
    });
}
