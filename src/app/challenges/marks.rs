//! What a challenge draws on the board: where to draw, its targets, a solution, and what went wrong.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Stroke, StrokeKind, Ui};
use lifelab_core::{
    lab::wanderers::Direction,
    life::{self, Cells, Point},
    model::{Challenge, Document, challenge::Judgement},
};

use super::{Attempt, elapsed, hints::Help};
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
    if is_drawing && document.start.swarm().is_none() {
        given_cells(&pen, challenge, document);
    }
    if is_drawing && challenge.has_parts() {
        // From afar, a large part's cells would look like rubble.
        for piece in challenge.pieces(&challenge.drawn(&document.start)) {
            pen.painter.rect_filled(pen.rect(piece.bounds()), 2, ink.gamma_multiply(0.08));
        }
    }
    for goal in &challenge.goals {
        for &target in goal.targets() {
            ring(&pen, target, goal.keeps_empty());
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

/// Greys the cells that are not the player's. The lesson has too little on its board to need that.
fn given_cells(pen: &Pen, challenge: &Challenge, document: &Document) {
    if challenge.is_guided || document.start.population() > MOST_GREYED {
        return;
    }
    let Ok(visible) = document.start.cells(pen.view.drawn()) else { return };
    for (cell, _) in visible.outside(&challenge.drawn(&document.start)).iter() {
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
        pen.painter.circle_stroke(
            place.center(),
            place.size().length() / 2.0 + 14.0,
            (2.0, theme::ERROR),
        );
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

/// A ring round a cell, which stays visible from afar. It has a bar across it, like a
/// road sign, if the cell must be empty.
fn ring(pen: &Pen, target: Point, must_be_empty: bool) {
    let square = pen.cell(target);
    let radius = (0.42 * square.width()).max(8.0);
    let stroke = Stroke::new(2.5, theme::WARNING);
    pen.painter.circle_stroke(square.center(), radius, stroke);
    if must_be_empty {
        let half_bar = radius * egui::vec2(1.0, -1.0).normalized();
        pen.painter.line_segment([square.center() - half_bar, square.center() + half_bar], stroke);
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
