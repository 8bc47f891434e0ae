//! What a challenge draws on the board: where to draw, its targets, a solution, and what went wrong.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Stroke, StrokeKind, Ui};
use lifelab_core::{
    lab::wanderers::Direction,
    life::{self, Point},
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
    for target in challenge.targets() {
        ring(&pen, target);
    }
    if is_drawing {
        solution(&pen, challenge, document, help.cells_shown(challenge), ink);
    }
    if let Some(Ok(Judgement { failure: Some(failure), shows_at, .. })) = attempt.ending(document)
        && elapsed(document) == *shows_at
    {
        for (cell, _) in failure.culprits.iter().take(MOST_CULPRITS) {
            pen.outline(cell, Stroke::new(2.5, theme::ERROR));
        }
    }
}

/// The area that the player draws in. It fades while the attempt runs.
fn frame(pen: &Pen, area: life::Rect, ink: Color32, is_drawing: bool) {
    let fill = if is_drawing { ink.gamma_multiply(0.07) } else { Color32::TRANSPARENT };
    let line = if is_drawing { ink } else { ink.gamma_multiply(0.3) };
    pen.painter.rect(pen.rect(area), 4, fill, (2.0, line), StrokeKind::Outside);
}

/// A ring a little wider than its cell, which stays visible from afar.
fn ring(pen: &Pen, target: Point) {
    let square = pen.cell(target);
    let radius = (0.58 * square.width()).max(6.0);
    pen.painter.circle_stroke(square.center(), radius, (2.5, theme::WARNING));
}

/// Marks the first `count` cells of the solution.
fn solution(pen: &Pen, challenge: &Challenge, document: &Document, count: usize, ink: Color32) {
    for (cell, state) in challenge.solution.iter().take(count) {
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
