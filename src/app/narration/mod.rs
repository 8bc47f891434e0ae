//! The board for those who do not use a pointer, or do not see it: the cell cursor's mark, and the
//! words that a screen reader hears.

#[cfg(test)]
mod tests;
mod words;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, StrokeKind, Ui};

use super::{
    camera::View,
    input::CellCursor,
    layout::Layout,
    screen::Screen,
    ui::{AddUi, Panel, Slot, pen::Pen, speech, theme},
};
use crate::play::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Slot::OnCells, narrate).add_ui(Slot::OverBoard, draw_cursor);
}

fn narrate(InMut(root): InMut<Ui>, panel: Panel, cursor: Res<CellCursor>, notices: Res<Notices>) {
    let ctx = root.ctx();
    let document = panel.grid.document();
    speech::tell(ctx, "task", words::task(document));
    if let Some(notice) = notices.latest() {
        speech::tell(ctx, "notice", &notice.text);
    }
    // Nobody could follow the figures of a run, so they wait until it pauses.
    if panel.playback.is_running() {
        speech::tell(ctx, "run", "Running.");
        return;
    }
    speech::tell(ctx, "run", words::figures(&document.current));
    if let Some(selection) = panel.editor.selection() {
        speech::tell(ctx, "selection", words::selection(&document.current, selection));
    }
    if let Some(floating) = panel.editor.floating() {
        speech::tell(ctx, "in hand", words::in_hand(&document.current, floating));
    }
    if let Some(cell) = cursor.cell() {
        let (board, cell) = Layout::of(&document.current).locate(cell);
        speech::tell(ctx, "cell", words::cell(document, board, cell));
    }
}

/// A bright line with a dark one round it, so that it shows on any cell and in any palette.
fn draw_cursor(
    InMut(root): InMut<Ui>,
    cursor: Res<CellCursor>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let Some(cell) = cursor.cell() else { return };
    let pen = Pen::new(root, &view, screen.palette);
    let square = pen.cell(cell);
    pen.painter.rect_stroke(square, 3, (5.0, Color32::BLACK), StrokeKind::Outside);
    pen.painter.rect_stroke(square.expand(1.0), 3, (3.0, theme::FOCUS), StrokeKind::Outside);
}
