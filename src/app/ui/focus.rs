//! The keyboard's focus: the board as a stop for Tab, the ring that shows where the focus is, and
//! its way into and out of dialogs.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Id, Ui,
    accesskit::{self, ActionRequest, Role},
};

use super::theme;
use crate::{
    app::{
        actions::Action,
        board_area::{BoardArea, Focus},
    },
    play::Editor,
};

/// The name of the board's own widget.
const BOARD: &str = "the board";
const INSTRUCTIONS: &str = "The arrows move the cell cursor. Space draws, or hold it and move to \
    drag. Shift and the arrows select. Enter starts, and Shift and Space steps.";
const RING_WIDTH: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keeper>().add_observer(obey_action);
}

#[derive(Resource, Default)]
pub struct Keeper {
    /// Whether a key has been pressed since the pointer last was. Only then does the ring show.
    is_by_keys: bool,
    wants_board: bool,
    /// What had the focus at the end of the last frame.
    last: Option<Id>,
    /// The dialog that is open, and what had the focus before the first one opened.
    dialog: Option<(egui::LayerId, Option<Id>)>,
    /// A control that has just gained the focus, and may be scrolled out of sight.
    to_reveal: Option<Id>,
}

fn obey_action(action: On<Action>, mut keeper: ResMut<Keeper>) {
    if *action == Action::CellCursor {
        keeper.wants_board = true;
    }
}

pub fn of(ctx: &egui::Context) -> Focus {
    match ctx.memory(|memory| memory.focused()) {
        None => Focus::Nothing,
        Some(id) if id == Id::new(BOARD) => Focus::Board,
        Some(_) => Focus::Control,
    }
}

/// Runs before anything is laid out, so that the board is the first stop for Tab.
pub fn begin(
    InMut(root): InMut<Ui>,
    mut keeper: ResMut<Keeper>,
    area: Res<BoardArea>,
    editor: Res<Editor>,
) {
    let is_key = |event: &egui::Event| {
        matches!(event, egui::Event::Key { .. } | egui::Event::AccessKitActionRequest(_))
    };
    let is_pointed = root.input(|input| input.pointer.any_pressed());
    keeper.is_by_keys |= root.input(|input| input.events.iter().any(is_key));
    keeper.is_by_keys &= !is_pointed;
    if let Some(id) = keeper.to_reveal.take() {
        scroll_to(root, id);
    }

    let corner = |pixels: Vec2| egui::Pos2::from(pixels.to_array()) / root.ctx().zoom_factor();
    let place = egui::Rect::from_min_max(corner(area.rect.min), corner(area.rect.max));
    let board = root.interact(place, Id::new(BOARD), egui::Sense::focusable_noninteractive());
    root.ctx().accesskit_node_builder(board.id, |node| {
        // This role tells a screen reader to pass the arrow keys on.
        node.set_role(Role::Application);
        node.set_label("Cells");
        node.set_description(INSTRUCTIONS);
    });
    if keeper.wants_board {
        keeper.wants_board = false;
        board.request_focus();
    }
    if is_pointed {
        board.surrender_focus();
    }
    // Escape first drops whatever is in hand, and only then leaves the board.
    let escape = editor.holds_cells();
    let keys =
        egui::EventFilter { tab: false, horizontal_arrows: true, vertical_arrows: true, escape };
    root.memory_mut(|memory| memory.set_focus_lock_filter(board.id, keys));
}

/// egui scrolls a control into view if a screen reader asks for that, so the same request is made here.
fn scroll_to(ui: &Ui, control: Id) {
    let request = ActionRequest {
        action: accesskit::Action::ScrollIntoView,
        target_tree: accesskit::TreeId::ROOT,
        target_node: control.accesskit_id(),
        data: None,
    };
    ui.input_mut(|input| input.events.push(egui::Event::AccessKitActionRequest(request)));
}

/// Runs after everything is laid out.
pub fn finish(InMut(root): InMut<Ui>, mut keeper: ResMut<Keeper>) {
    let ctx = root.ctx();
    keeper.follow_dialogs(ctx);
    let focused = ctx.memory(|memory| memory.focused());
    let is_new = focused != keeper.last;
    keeper.last = focused;

    let Some(response) = focused.and_then(|id| ctx.read_response(id)) else { return };
    if !keeper.is_by_keys {
        return;
    }
    let is_cut_off = !response.interact_rect.expand(1.0).contains_rect(response.rect);
    if is_new && is_cut_off {
        keeper.to_reveal = focused;
        ctx.request_repaint();
    }
    if response.interact_rect.is_positive() {
        let side = match of(ctx) {
            Focus::Board => egui::StrokeKind::Inside,
            _ => egui::StrokeKind::Outside,
        };
        let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::new("focus")));
        painter.rect_stroke(response.interact_rect, 6, (RING_WIDTH, theme::FOCUS), side);
    }
}

impl Keeper {
    /// Takes the focus into a dialog that opens, and gives it back when the last one has closed.
    fn follow_dialogs(&mut self, ctx: &egui::Context) {
        let (dialog, focused) = ctx.memory(|memory| (memory.top_modal_layer(), memory.focused()));
        let earlier = self.dialog.map_or(self.last, |(_, earlier)| earlier);
        let has_changed = dialog != self.dialog.map(|(layer, _)| layer);
        self.dialog = dialog.map(|layer| (layer, earlier));
        let Some(earlier) = earlier else { return };
        if !has_changed || !self.is_by_keys {
            return;
        }
        match dialog {
            // A dialog with a search box has given that the focus already.
            Some(_) if focused.is_some_and(|id| id != earlier) => {}
            Some(layer) => {
                let first = ctx.data(|data| data.get_temp::<Id>(layer.id.with(FIRST_CONTROL)));
                if let Some(first) = first {
                    ctx.memory_mut(|memory| memory.request_focus(first));
                }
            }
            None => ctx.memory_mut(|memory| memory.request_focus(earlier)),
        }
    }
}

/// The name under which a dialog notes its first control, in egui's memory.
const FIRST_CONTROL: &str = "first control";

/// Tells screen readers that `ui` is a dialog, and says which control gets the focus as it opens.
pub fn mark_dialog(ui: &Ui, title: &str, first_control: Id) {
    ui.data_mut(|data| data.insert_temp(ui.layer_id().id.with(FIRST_CONTROL), first_control));
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_role(Role::Dialog);
        node.set_label(title);
        node.set_modal();
    });
}
