//! The first wrong board of a printout beside the right one, with the reason for each cell.

use bevy_egui::egui::{self, Sense, StrokeKind, Ui, vec2};
use lifelab_core::{
    lab::{checker::Difference, fate},
    life::{Cells, Point, Rect},
    paint::{Mark, Palette},
};

use crate::app::ui::{theme, widgets};

/// Of a larger board, only this much is shown, round the first wrong cell.
const MOST_SHOWN: Rect = Rect::new(0, 0, 40, 24);
const MAX_CELL: f32 = 30.0;
const MAX_HEIGHT: f32 = 240.0;

pub fn show(ui: &mut Ui, wrong: &Difference) {
    let whole = wrong.size.rect().union(wrong.printed_size.rect());
    let cells = wrong.printed.iter().chain(wrong.expected.iter()).map(|(cell, _)| cell);
    let first = cells.filter(|&cell| wrong.differs_at(cell)).min_by_key(|cell| (cell.y, cell.x));
    let region = around(first.unwrap_or_default(), whole);

    let boards = [
        ("Your board", &wrong.printed, wrong.printed_size),
        ("The right board", &wrong.expected, wrong.size),
    ];
    let mut pointed = None;
    ui.columns(boards.len(), |columns| {
        for (ui, (name, cells, size)) in columns.iter_mut().zip(boards) {
            ui.weak(name);
            let shown = region.intersection(size.rect()).unwrap_or(region);
            pointed = pointed.or(board(ui, name, cells, shown, wrong));
        }
    });
    if region != whole {
        let (rows, columns) = (region.y..region.bottom(), region.x..region.right());
        widgets::note(
            ui,
            format!(
                "Rows {} to {}, and columns {} to {}.",
                rows.start,
                rows.end - 1,
                columns.start,
                columns.end - 1
            ),
        );
    }
    if let Some(cell) = pointed.or(first) {
        ui.colored_label(theme::WARNING, reason(wrong, cell));
        widgets::note(ui, "Point at any cell to see why it is so.");
    }
}

/// As much of `board` as is shown, with `cell` near its middle.
fn around(cell: Point, board: Rect) -> Rect {
    let (width, height) = (MOST_SHOWN.width.min(board.width), MOST_SHOWN.height.min(board.height));
    let x = (cell.x - width / 2).clamp(0, board.width - width);
    Rect::new(x, (cell.y - height / 2).clamp(0, board.height - height), width, height)
}

/// Returns the cell under the pointer.
fn board(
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
        ui.painter().rect_filled(square.shrink(0.5), side / 8.0, fill);
        if wrong.differs_at(cell) {
            let stroke = ((side / 9.0).max(1.0), theme::colour(Mark::Differs.colour()));
            ui.painter().rect_stroke(square.shrink(0.5), side / 8.0, stroke, StrokeKind::Inside);
        }
        if pointer.is_some_and(|pointer| square.contains(pointer)) {
            ui.painter().rect_stroke(square, side / 8.0, (1.0, theme::TEXT), StrokeKind::Middle);
            pointed = Some(cell);
        }
    }
    pointed
}

fn reason(wrong: &Difference, cell: Point) -> String {
    let word = |state: u8| if state == 0 { "dead" } else { "alive" };
    let why = match &wrong.before {
        _ if !wrong.size.rect().contains(cell) => "is not on the board".into(),
        Some(before) => {
            format!("was {}, with {}", word(before.state(cell)), fate::explain(before, cell).1)
        }
        None => format!("is {} at the start", word(wrong.expected.state(cell))),
    };
    let yours = match wrong.differs_at(cell) {
        true => format!("Your program has it {}.", word(wrong.printed.state(cell))),
        false => "Your program agrees.".into(),
    };
    format!("Row {}, column {} {why}. {yours}", cell.y, cell.x)
}
