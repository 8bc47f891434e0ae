//! What a challenge draws on the board: where to draw, its targets, a solution, and what went wrong.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Stroke, StrokeKind, Ui};
use lifelab_core::{
    lab::wanderers::Direction,
    life::{self, Cells, Point},
    model::{
        Challenge, Document,
        challenge::{Goal, Judgement},
    },
};

use super::{Attempt, drawing::Drawing, elapsed, hints::Help};
use crate::{
    app::{
        camera::View,
        screen::Screen,
        ui::{pen::Pen, theme},
    },
    play::Grid,
};

/// More outlines than this would say nothing more, and would slow the frame.
const MOST_CULPRITS: usize = 400;
const MOST_GREYED: u128 = 2000;
/// In pixels a cell.
const SMALLEST_CLEAR_OUTLINE: f32 = 14.0;
pub(super) const GIVEN: Color32 = Color32::from_rgb(0x7c, 0x86, 0xa3);

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    attempt: Res<Attempt>,
    drawing: Res<Drawing>,
    help: Res<Help>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let pen = Pen::new(root, &view, screen.palette);
    let ink = if screen.palette.is_light() { pen.highlight() } else { theme::ACCENT };
    let is_drawing = elapsed(document) == 0;

    frame(&pen, challenge.area, ink, is_drawing);
    if is_drawing {
        // The lesson has too little on its board to need grey, and wanderers are no squares.
        if !challenge.is_guided && document.start.swarm().is_none() {
            given_cells(&pen, document, &drawing.cells);
        }
        // From afar, a large part's cells would look like rubble.
        for piece in &drawing.pieces {
            pen.painter.rect_filled(pen.rect(piece.bounds()), 2, ink.gamma_multiply(0.08));
        }
    }
    for goal in &challenge.goals {
        for &target in goal.targets() {
            let square = pen.cell(target);
            // A ring stays visible from afar.
            let radius = (0.42 * square.width()).max(8.0);
            ring(&pen.painter, square.center(), radius, 2.5, goal);
        }
    }
    if let Some((_, cells)) = challenge.picture() {
        picture(&pen, cells);
    }
    if is_drawing {
        solution(&pen, challenge, document, &help.cells_shown(challenge), ink);
    }
    if let Some(Ok(Judgement { failure: Some(failure), shows_at, .. })) = attempt.ending(document)
        && elapsed(document) == *shows_at
    {
        culprits(&pen, &failure.culprits);
    }
}

/// Greys the cells that are not the player's.
fn given_cells(pen: &Pen, document: &Document, drawn: &Cells) {
    if document.start.population() > MOST_GREYED {
        return;
    }
    let Ok(visible) = document.start.cells(pen.view.drawn()) else { return };
    for (cell, _) in visible.outside(drawn).iter() {
        let square = pen.cell(cell);
        pen.painter.rect_filled(square.shrink(0.015 * square.width()), 0.1 * square.width(), GIVEN);
    }
}

/// The squares that must be alive, and no others.
fn picture(pen: &Pen, cells: &[Point]) {
    for &cell in cells {
        let square = pen.cell(cell);
        let tint = theme::WARNING.gamma_multiply(0.14);
        pen.painter.rect_filled(square.shrink(1.0), 0.16 * square.width(), tint);
        pen.outline(cell, Stroke::new((0.06 * square.width()).clamp(1.5, 3.5), theme::WARNING));
    }
}

/// Outlines the cells to blame. From afar, where an outline is a speck, one circle points at them.
fn culprits(pen: &Pen, cells: &Cells) {
    for (cell, _) in cells.iter().take(MOST_CULPRITS) {
        pen.outline(cell, Stroke::new((0.1 * pen.zoom()).clamp(1.5, 5.0), theme::ERROR));
    }
    if let Some(bounds) = cells.bounds()
        && pen.zoom() < SMALLEST_CLEAR_OUTLINE
    {
        let place = pen.rect(bounds);
        let radius = place.size().length() / 2.0 + 14.0;
        pen.painter.circle_stroke(place.center(), radius, (2.0, theme::ERROR));
    }
}

/// The area that the player draws in. It fades while the attempt runs.
fn frame(pen: &Pen, area: life::Rect, ink: Color32, is_drawing: bool) {
    let fill = if is_drawing { ink.gamma_multiply(0.07) } else { Color32::TRANSPARENT };
    let line = if is_drawing { ink } else { ink.gamma_multiply(0.3) };
    pen.painter.rect(pen.rect(area), 4, fill, (2.0, line), StrokeKind::Outside);

    // The board's own lines are too faint to count squares by.
    if !is_drawing || pen.zoom() < SMALLEST_CLEAR_OUTLINE {
        return;
    }
    let place = pen.rect(area);
    let stroke = Stroke::new(1.0, ink.gamma_multiply(0.1));
    for x in area.x + 1..area.right() {
        pen.painter.vline(pen.point(Point::new(x, area.y)).x, place.y_range(), stroke);
    }
    for y in area.y + 1..area.bottom() {
        pen.painter.hline(place.x_range(), pen.point(Point::new(area.x, y)).y, stroke);
    }
}

/// A ring round a goal's target. It has a bar across it, like a road sign, if the cell must be empty.
pub(super) fn ring(
    painter: &egui::Painter,
    middle: egui::Pos2,
    radius: f32,
    width: f32,
    goal: &Goal,
) {
    let stroke = Stroke::new(width, theme::WARNING);
    painter.circle_stroke(middle, radius, stroke);
    if goal.keeps_empty() {
        let half_bar = radius * egui::vec2(1.0, -1.0).normalized();
        painter.line_segment([middle - half_bar, middle + half_bar], stroke);
    }
}

/// Marks the cells of the solution that are `shown`.
fn solution(pen: &Pen, challenge: &Challenge, document: &Document, shown: &Cells, ink: Color32) {
    for (cell, state) in shown.iter() {
        let square = pen.cell(cell);
        let is_drawn = document.start.state(cell) != 0;
        if document.start.swarm().is_some() {
            arrow(pen, square, Direction::from_state(state), ink);
        } else if !is_drawn {
            small_square(pen, square.shrink(0.16 * square.width()), ink);
        } else if !challenge.is_guided {
            // On a cell that is there already, the mark has to be dark.
            small_square(pen, square.shrink(0.32 * square.width()), theme::WELL);
        }
    }
}

fn small_square(pen: &Pen, place: egui::Rect, ink: Color32) {
    let corner = 0.2 * place.width();
    pen.painter.rect(place, corner, ink.gamma_multiply(0.3), (2.0, ink), StrokeKind::Inside);
}

fn arrow(pen: &Pen, square: egui::Rect, direction: Direction, ink: Color32) {
    // A bearing is measured from north, and egui's angles from east.
    let way = egui::Vec2::angled(direction.bearing() - FRAC_PI_2);
    let shaft = way * 0.6 * square.width();
    pen.painter.arrow(square.center() - shaft / 2.0, shaft, (2.0, ink.gamma_multiply(0.7)));
}
