//! The toolbars on the board: the tools, and the camera's buttons.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::Document;

use super::{brush, states};
use crate::{
    app::{
        actions::Action,
        input::{PencilState, Tool},
        modes::Modes,
        screen::Screen,
        ui::{Panel, arrangement::Arrangement, toolbar, widgets},
    },
    play::Request,
};

const CAMERA: [Action; 4] = [Action::ZoomIn, Action::ZoomOut, Action::Fit, Action::Follow];

/// What the tools' buttons read and change.
#[derive(SystemParam)]
pub struct Toolbox<'w, 's> {
    panel: Panel<'w, 's>,
    tool: ResMut<'w, Tool>,
    pencil: ResMut<'w, PencilState>,
    modes: Res<'w, Modes>,
    screen: Res<'w, Screen>,
}

pub fn show(InMut(root): InMut<Ui>, mut toolbox: Toolbox) {
    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    let arrangement = Arrangement::of(root.ctx());
    if arrangement.is_puzzle() {
        if needs_tools(toolbox.panel.grid.document()) {
            toolbar::show(root, "puzzle tools", Align2::LEFT_TOP, board, |ui| {
                toolbox.tools(ui, &[Tool::Draw, Tool::Stamp, Tool::Select]);
            });
        }
        return;
    }
    if arrangement == Arrangement::Side {
        toolbar::show(root, "tools", Align2::LEFT_TOP, board, |ui| {
            toolbox.tools(ui, &[Tool::Draw, Tool::Stamp, Tool::Select, Tool::Pan]);
        });
    }
    if arrangement == Arrangement::Sheet {
        toolbar::show(root, "tools", Align2::CENTER_BOTTOM, board, |ui| {
            if toolbar::was_just_covered(ui) {
                ui.disable();
            }
            ui.horizontal(|ui| toolbox.row_for_a_phone(ui));
        });
    }
    if !arrangement.is_sheet() {
        toolbar::show(root, "camera", Align2::RIGHT_BOTTOM, board, |ui| {
            toolbox.panel.icon_buttons(ui, &CAMERA);
        });
    }
}

/// Whether the challenge on the board asks for so many cells that a pencil is not enough.
fn needs_tools(document: &Document) -> bool {
    const MOST_BY_PENCIL: u64 = 9;
    let Some(challenge) = &document.challenge else { return false };
    !challenge.has_parts() && challenge.par > MOST_BY_PENCIL
}

impl Toolbox<'_, '_> {
    /// Two fingers pan and zoom, so those need no buttons. Undo does, since the sheet has no title.
    fn row_for_a_phone(&mut self, ui: &mut Ui) {
        self.tools(ui, &[Tool::Draw, Tool::Stamp, Tool::Select]);
        self.panel.icon_buttons(ui, &[Action::Undo, Action::Redo, Action::Fit]);
        // The Select tool's two extra buttons leave no room for this one.
        if *self.tool != Tool::Select {
            self.panel.icon_button(ui, Action::Follow);
        }
    }

    /// A button for each of `tools`, and then the extras of the one that is in hand.
    fn tools(&mut self, ui: &mut Ui, tools: &[Tool]) {
        for &tool in tools {
            self.tool_button(ui, tool);
        }
        if *self.tool == Tool::Select {
            self.panel.icon_buttons(ui, &[Action::SelectAll, Action::Paste]);
            return;
        }
        let board = self.panel.grid.snapshot();
        let has_chosen_a_state = states::picker(ui, &mut self.pencil, board, self.screen.palette);
        if has_chosen_a_state {
            *self.tool = Tool::Draw;
        }
    }

    fn tool_button(&mut self, ui: &mut Ui, tool: Tool) {
        let has_brush = self.modes.of(&self.panel.grid).has_brush;
        let (symbol, name, tip) = match tool {
            Tool::Draw if has_brush => (
                self.panel.editor.brush().tool.icon,
                "Draw",
                "Drag to draw; start on a live cell to erase. Click again for more drawing tools, and symmetry",
            ),
            Tool::Draw => (icon::PENCIL_SIMPLE, "Draw", self.modes.of(&self.panel.grid).hint),
            Tool::Stamp => {
                (icon::STAMP, "Stamps", "Your favourite patterns. With any tool: 1 to 9")
            }
            Tool::Select => {
                (icon::SELECTION, "Select", "Drag to select. With any tool: Shift + drag")
            }
            Tool::Pan => (icon::HAND, "Pan", "Drag to pan. With any tool: right drag"),
        };
        let is_in_hand = *self.tool == tool;
        let button = Button::new(widgets::large_icon(ui, symbol)).selected(is_in_hand);
        let button = widgets::named(widgets::sized(ui, widgets::height(ui), button), name);
        if tool == Tool::Draw && is_in_hand && has_brush {
            brush::menu(&button, &mut self.panel);
        }
        if button.on_hover_text(tip).clicked() {
            *self.tool = tool;
            // A stamp would stay in hand for ever, and take the new tool's clicks.
            if self.panel.editor.floating().is_some_and(|floating| floating.repeats) {
                self.panel.send(Request::Cancel);
            }
        }
    }
}
