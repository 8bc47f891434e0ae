//! The bar above the board, which says what to do at each step.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life,
    model::{Edit, assignment::classwork::Words, challenge::Goal, draft::Draft},
};

use super::{
    par::SetPar,
    state::{Step, Writer},
};
use crate::{
    app::{
        camera::View,
        input::Tool,
        progress::PlayerProgress,
        screen::Screen,
        tools::BackToPencil,
        ui::{Panel, pen::Pen, theme, widgets},
    },
    play::{EditorRequest, Notice, Severity},
};

const MAX_FRAME_SIDE: i64 = 256;
const MAX_RINGED: u128 = 100;
/// A new challenge allows this many cells more than its example has.
const SPARE_CELLS: u64 = 3;
/// A new challenge allows at least this many cells.
const LEAST_BUDGET: u64 = 6;

const GIVEN: &str = "Draw the cells that every pupil starts with. The board may also stay empty.";
const FRAME: &str = "Drag the frame that pupils draw in. Any cells inside it are your example \
    solution, which they do not get.";
const RING: &str = "Drag over the squares to ring.";
const SOLVE: &str = "Solve it yourself, with as few cells as you can. That sets the par.";

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut writer: ResMut<Writer>,
    mut tool: ResMut<Tool>,
    progress: Res<PlayerProgress>,
) {
    let is_solving = Draft::is_on(panel.grid.document());
    let (number, words) = match writer.step {
        Some(Step::Given) => (1, GIVEN),
        Some(Step::Frame) => (2, FRAME),
        Some(Step::Ring(_)) => (3, RING),
        Some(Step::Goal) => return,
        None if is_solving => (4, SOLVE),
        None => return,
    };
    // A panel remembers its height, so each step has a panel of its own.
    let bar = egui::Panel::top(egui::Id::new(("writing a challenge", number)));
    bar.resizable(false).frame(theme::bar(12, 7)).show(root, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            let step = format!("Your challenge, step {number} of 4");
            ui.label(RichText::new(step).color(theme::WARNING));
            ui.label(words);
        });
        ui.horizontal_wrapped(|ui| {
            let typed = progress.classwork.typed.get();
            buttons(ui, &mut writer, typed, &mut panel, &mut tool);
        });
    });
}

fn buttons(ui: &mut Ui, writer: &mut Writer, typed: &Words, panel: &mut Panel, tool: &mut Tool) {
    let forward = |ui: &mut Ui, label, tip| widgets::button(ui, icon::ARROW_RIGHT, label, tip);
    let back = |ui: &mut Ui, label, tip| widgets::button(ui, icon::ARROW_LEFT, label, tip);
    match writer.step {
        Some(Step::Given) => {
            if widgets::button(ui, icon::X, "Stop writing", "The board stays as it is") {
                *writer = Writer::default();
            }
            if forward(ui, "Choose the frame", "The place where pupils draw") {
                writer.step = Some(Step::Frame);
                // The challenge is made of the start, so that is what the frame should be laid over.
                panel.send(Edit::Reset);
                *tool = Tool::Select;
            }
        }
        Some(Step::Frame) => {
            if back(ui, "Draw more", "Back to the given cells") {
                writer.step = Some(Step::Given);
                panel.commands.trigger(BackToPencil);
            }
            if forward(ui, "Choose the goal", "What pupils have to bring about") {
                take_frame(writer, typed, panel);
            }
        }
        Some(Step::Ring(goal)) => {
            *tool = Tool::Select;
            if back(ui, "Back to the goal", "Ring nothing new") {
                writer.step = Some(Step::Goal);
            }
            if forward(ui, "Ring these squares", "And go back to the goal") {
                take_ring(writer, goal, panel);
            }
        }
        Some(Step::Goal) | None => {
            if back(ui, "Change the goal", "Or the words, or the budget") {
                writer.change(panel.grid.document());
            }
            if forward(
                ui,
                "Set the par",
                "Judge what you have drawn, and look for anything smaller",
            ) {
                panel.commands.trigger(SetPar);
            }
        }
    }
}

/// A new draft begins with the words that were `typed` before, and that never reached a board.
fn take_frame(writer: &mut Writer, typed: &Words, panel: &mut Panel) {
    let is_small = |frame: &life::Rect| frame.width.max(frame.height) <= MAX_FRAME_SIDE;
    let Some(frame) = panel.editor.selection().filter(is_small) else {
        let why = format!("Drag a frame on the board first, up to {MAX_FRAME_SIDE} cells a side");
        panel.send(Notice::new(Severity::Info, why));
        return;
    };
    let example = panel.grid.document().start.cells(frame).map_or(0, |cells| cells.population());
    let budget = (example + SPARE_CELLS).max(LEAST_BUDGET).min(frame.area() as u64);
    let draft = writer.draft.get_or_insert_with(|| {
        let mut draft = Draft::new(frame, budget);
        draft.set_words(typed.clone());
        draft
    });
    draft.area = frame;
    writer.step = Some(Step::Goal);
    panel.send(EditorRequest::Select(None));
}

fn take_ring(writer: &mut Writer, goal: usize, panel: &mut Panel) {
    let Some(squares) = panel.editor.selection().filter(|it| it.area() <= MAX_RINGED) else {
        let why = format!("Select from 1 to {MAX_RINGED} squares first");
        panel.send(Notice::new(Severity::Info, why));
        return;
    };
    if let Some(Goal::Fills(_, cells) | Goal::Empties(_, cells) | Goal::Guards(_, cells)) =
        writer.draft.as_mut().and_then(|draft| draft.goals.get_mut(goal))
    {
        *cells = squares.points().collect();
    }
    writer.step = Some(Step::Goal);
    panel.send(EditorRequest::Select(None));
}

/// Shows the frame from when it is chosen until the board becomes a challenge, which shows its own.
pub(super) fn draw_frame(
    InMut(root): InMut<Ui>,
    writer: Res<Writer>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    if matches!(writer.step, Some(Step::Goal | Step::Ring(_)))
        && let Some(draft) = &writer.draft
    {
        let pen = Pen::new(root, &view, screen.palette);
        let line = (2.0, pen.highlight());
        pen.painter.rect_stroke(pen.rect(draft.area), 4, line, egui::StrokeKind::Outside);
    }
}
