//! The first wrong board of a printout beside the right one, with the reason for each cell.

use bevy_egui::egui::{self, Sense, StrokeKind, Ui, vec2};
use lifelab_core::{
    lab::{checker::Difference, fate},
    life::{Cells, Point, Rect},
    paint::{Mark, Palette},
};

use crate::app::ui::{theme, widgets};

/// Of a larger board, only this much is shown, round the first wrong cell.
const MAX_COLUMNS: i64 = 40;
const MAX_ROWS: i64 = 24;
/// The largest side of a cell and the largest height of a board, in points.
const MAX_CELL: f32 = 30.0;
const MAX_HEIGHT: f32 = 240.0;
/// The space round each cell, in points.
const CELL_MARGIN: f32 = 0.5;
/// A cell's corner radius, and the outline of a wrong one, as shares of its side.
const ROUNDING: f32 = 1.0 / 8.0;
const OUTLINE: f32 = 1.0 / 9.0;

pub fn show(ui: &mut Ui, wrong: &Difference) {
    let region = wrong.excerpt(MAX_COLUMNS, MAX_ROWS);
    let boards = [
        ("Your board", &wrong.printed, wrong.printed_size),
        ("The right board", &wrong.expected, wrong.size),
    ];
    let mut pointed = None;
    ui.columns(boards.len(), |columns| {
        for (ui, (name, cells, size)) in columns.iter_mut().zip(boards) {
            ui.weak(name);
            let shown = region.intersection(size.rect()).unwrap_or(region);
            pointed = pointed.or(draw_board(ui, name, cells, shown, wrong));
        }
    });
    if region != wrong.whole() {
        let rows = format!("Rows {} to {}", region.y, region.bottom() - 1);
        let columns = format!("columns {} to {}", region.x, region.right() - 1);
        widgets::note(ui, format!("{rows}, and {columns}."));
    }
    if let Some(cell) = pointed.or_else(|| wrong.first_cell()) {
        ui.colored_label(theme::WARNING, reason(wrong, cell));
        widgets::note(ui, "Point at any cell to see why it is so.");
    }
}

/// Draws one of the two boards, and returns the cell under the pointer.
fn draw_board(
    ui: &mut Ui,
    name: &str,
    cells: &Cells,
    region: Rect,
    wrong: &Difference,
) -> Option<Point> {
    let count = vec2(region.width as f32, region.height as f32);
    let side = (vec2(ui.available_width(), MAX_HEIGHT) / count).min_elem().min(MAX_CELL).floor();
    let (place, response) = ui.allocate_exact_size(count * side, Sense::click());
    let pointer = widgets::named(response, name).hover_pos();
    let radius = side * ROUNDING;
    let mut pointed = None;
    for cell in region.points() {
        let Point { x, y } = cell - region.top_left();
        let square = egui::Rect::from_min_size(
            place.min + vec2(x as f32, y as f32) * side,
            vec2(side, side),
        );
        let fill = if cells.state(cell) == 0 {
            theme::WELL
        } else {
            theme::colour(Palette::Aurora.plain())
        };
        ui.painter().rect_filled(square.shrink(CELL_MARGIN), radius, fill);
        if wrong.differs_at(cell) {
            let stroke = ((side * OUTLINE).max(1.0), theme::colour(Mark::Differs.colour()));
            ui.painter().rect_stroke(
                square.shrink(CELL_MARGIN),
                radius,
                stroke,
                StrokeKind::Inside,
            );
        }
        if pointer.is_some_and(|pointer| square.contains(pointer)) {
            ui.painter().rect_stroke(square, radius, (1.0, theme::TEXT), StrokeKind::Middle);
            pointed = Some(cell);
        }
    }
    pointed
}

/// Why the cell is as it is on the right board, and what the program made of it.
fn reason(wrong: &Difference, cell: Point) -> String {
    let word = |state: u8| if state == 0 { "dead" } else { "alive" };
    let why = match &wrong.before {
        _ if !wrong.size.rect().contains(cell) => "is not on the board".into(),
        Some(before) => {
            let (_, fate) = fate::explain(before, cell);
            format!("was {}, with {fate}", word(before.state(cell)))
        }
        None => format!("is {} at the start", word(wrong.expected.state(cell))),
    };
    let yours = match wrong.differs_at(cell) {
        true => format!("Your program has it {}.", word(wrong.printed.state(cell))),
        false => "Your program agrees.".into(),
    };
    format!("Row {}, column {} {why}. {yours}", cell.y, cell.x)
}
