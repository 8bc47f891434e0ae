//! The toolbars on the board: the tools and the camera.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{brush, states};
use crate::{
    app::{
        actions::Action,
        input::{PencilState, Tool},
        screen::Screen,
        ui::{Panel, arrangement::Arrangement, theme, widgets},
    },
    play::Request,
};

const TOOLS: [(Tool, &str, &str, &str); 4] = [
    (
        Tool::Draw,
        icon::PENCIL_SIMPLE,
        "Draw",
        "Drag to draw; start on a live cell to erase. Click again for lines, rectangles and symmetry",
    ),
    (Tool::Stamp, icon::STAMP, "Stamps", "Your favourite patterns. With any tool: 1 to 9"),
    (Tool::Select, icon::SELECTION, "Select", "Drag to select. With any tool: Shift + drag"),
    (Tool::Pan, icon::HAND, "Pan", "Drag to pan. With any tool: right drag"),
];
const CAMERA: [Action; 4] = [Action::ZoomIn, Action::ZoomOut, Action::Fit, Action::Follow];
/// Between a toolbar and the edge of the board's area.
pub const GAP: f32 = 8.0;
const PADDING: i8 = 3;
/// The seconds in which a second tap on a card's button may still come.
const DOUBLE_TAP: f64 = 0.5;

/// Says that a card lies over the sheet's toolbar, which must not take a tap that was meant for it.
pub fn cover(ui: &Ui) {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| data.insert_temp("tools covered".into(), now));
}

fn was_just_covered(ui: &Ui) -> bool {
    let now = ui.input(|input| input.time);
    let covered = ui.data(|data| data.get_temp::<f64>("tools covered".into()));
    covered.is_some_and(|then| now < then + DOUBLE_TAP)
}

/// The room that the toolbars take at each side of the board, and below it.
pub fn room(ctx: &egui::Context, arrangement: Arrangement) -> (f32, f32) {
    let thickness = ctx.global_style().spacing.interact_size.y + 2.0 * f32::from(PADDING) + GAP;
    match arrangement {
        // Fit's own margin makes up the rest.
        Arrangement::Sheet => (GAP, thickness - 2.0 * GAP),
        Arrangement::RaisedSheet => (GAP, 0.0),
        Arrangement::Side | Arrangement::Bare => (thickness + GAP, 0.0),
    }
}

pub fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut tool: ResMut<Tool>,
    mut pencil: ResMut<PencilState>,
    screen: Res<Screen>,
) {
    let (board, panel) = (root.available_rect_before_wrap().shrink(GAP), &mut panel);
    let buttons = |ui: &mut Ui, panel: &mut Panel, actions: &[Action]| {
        actions.iter().for_each(|&action| panel.icon_button(ui, action));
    };
    let mut tools = |ui: &mut Ui, panel: &mut Panel, count: usize| {
        for &(each, icon, name, tip) in &TOOLS[..count] {
            let icon = if each == Tool::Draw { brush::icon(panel.editor.brush()) } else { icon };
            let button = Button::new(widgets::large_icon(ui, icon)).selected(*tool == each);
            let button = widgets::named(widgets::sized(ui, widgets::height(ui), button), name);
            if each == Tool::Draw && *tool == each && panel.grid.snapshot().swarm().is_none() {
                brush::menu(&button, panel);
            }
            if button.on_hover_text(tip).clicked() {
                *tool = each;
                if panel.editor.floating().is_some_and(|floating| floating.repeats) {
                    panel.send(Request::Cancel);
                }
            }
        }
        if *tool == Tool::Select {
            buttons(ui, panel, &[Action::SelectAll, Action::Paste]);
        } else if states::picker(ui, &mut pencil, panel.grid.snapshot(), screen.palette) {
            *tool = Tool::Draw;
        }
        *tool
    };
    match Arrangement::of(root.ctx()) {
        Arrangement::RaisedSheet => {}
        // Two fingers pan and zoom, and the title with Undo in it is gone.
        Arrangement::Sheet => toolbar(root, "tools", Align2::CENTER_BOTTOM, board, |ui| {
            if was_just_covered(ui) {
                ui.disable();
            }
            ui.horizontal(|ui| {
                let is_selecting = tools(ui, panel, 3) == Tool::Select;
                let others = [Action::Undo, Action::Redo, Action::Fit, Action::Follow];
                buttons(ui, panel, &others[..if is_selecting { 3 } else { 4 }]);
            });
        }),
        arrangement => {
            if arrangement == Arrangement::Side {
                toolbar(root, "tools", Align2::LEFT_TOP, board, |ui| {
                    _ = tools(ui, panel, TOOLS.len())
                });
            }
            toolbar(root, "camera", Align2::RIGHT_BOTTOM, board, |ui| buttons(ui, panel, &CAMERA));
        }
    }
}

pub fn toolbar(
    root: &Ui,
    name: &str,
    corner: Align2,
    board: egui::Rect,
    body: impl FnOnce(&mut Ui),
) {
    let area = egui::Area::new(name.to_owned().into()).pivot(corner).fade_in(false);
    area.fixed_pos(corner.pos_in_rect(&board)).show(root.ctx(), |ui| {
        theme::floating().inner_margin(PADDING).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            body(ui);
        });
    });
}
