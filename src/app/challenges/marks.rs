//! What a challenge draws on the board: where to draw, its targets, a solution, and what went wrong.

use bevy::prelude::*;
use bevy_egui::egui::{self, Stroke, StrokeKind, Ui};
use lifelab_core::lab::wanderers::Direction;

use super::{Attempt, elapsed};
use crate::{
    app::{
        camera::View,
        screen::Screen,
        ui::{pen::Pen, theme},
    },
    play::Grid,
};

const MOST_CULPRITS: usize = 400;

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    (grid, attempt): (Res<Grid>, Res<Attempt>),
    (view, screen): (Res<View>, Res<Screen>),
) {
    let document = grid.document();
    let Some(challenge) = &document.challenge else { return };
    let (pen, is_drawing) = (Pen::new(root, &view, screen.palette), elapsed(document) == 0);
    let ink = if screen.palette.is_light() { pen.highlight() } else { theme::ACCENT };
    let [fill, line] =
        if is_drawing { [0.07, 1.0] } else { [0.0, 0.3] }.map(|it| ink.gamma_multiply(it));
    pen.painter.rect(pen.rect(challenge.area), 4, fill, (2.0, line), StrokeKind::Outside);

    for &target in challenge.goals.iter().flat_map(|goal| goal.targets()) {
        let square = pen.cell(target);
        pen.painter.circle_stroke(
            square.center(),
            (0.58 * square.width()).max(6.0),
            (2.5, theme::WARNING),
        );
    }
    let shown = match attempt.hints.1 {
        _ if !is_drawing => 0,
        hints if hints > 2 || challenge.is_guided => usize::MAX,
        2 => challenge.solution.population().div_ceil(2) as usize,
        _ => 0,
    };
    for (cell, state) in challenge.solution.iter().take(shown) {
        let square = pen.cell(cell);
        if document.start.swarm().is_some() {
            let way = egui::Vec2::angled(
                Direction::from_state(state).bearing() - std::f32::consts::FRAC_PI_2,
            );
            pen.painter.arrow(
                square.center() - way * square.width() * 0.3,
                way * square.width() * 0.6,
                (2.0, ink.gamma_multiply(0.7)),
            );
        } else {
            // On a cell that is there already, the mark has to be dark.
            let is_drawn = document.start.state(cell) != 0;
            let ink = if is_drawn { theme::WELL } else { ink };
            let inner = square.shrink(if is_drawn { 0.32 } else { 0.16 } * square.width());
            let (corner, fill) = (0.2 * inner.width(), ink.gamma_multiply(0.3));
            if !(is_drawn && challenge.is_guided) {
                pen.painter.rect(inner, corner, fill, (2.0, ink), StrokeKind::Inside);
            }
        }
    }
    if let Some(Ok(judgement)) = attempt.ending(document)
        && let Some(failure) =
            judgement.failure.as_ref().filter(|_| elapsed(document) == judgement.shows_at)
    {
        for (cell, _) in failure.culprits.iter().take(MOST_CULPRITS) {
            pen.outline(cell, Stroke::new(2.5, theme::ERROR));
        }
    }
}
