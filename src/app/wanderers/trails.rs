//! A line behind each wanderer, through the squares where it has been.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke, Ui};
use lifelab_core::{
    lab::wanderers::{Direction, Wanderer},
    life::{self, Point},
    paint::Shade,
};

use crate::{
    app::{
        camera::View,
        screen::{Screen, Transition},
        settings::Settings,
        ui::{pen::Pen, theme},
    },
    play::Grid,
};

/// The width of a trail at its wanderer and at its far end, as a share of a square's.
const THICKEST: f32 = 0.15;
const THINNEST: f32 = 0.05;
/// How opaque a trail is at its wanderer. It fades to nothing.
const OPACITY: f32 = 0.6;
/// A trail ends this share of a step behind the middle of the arrow.
const GAP_BEHIND_ARROW: f32 = 0.2;

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    view: Res<View>,
    screen: Res<Screen>,
    transition: Res<Transition>,
    settings: Res<Settings>,
) {
    // Far out, wanderers leave the same glow as other cells.
    if !settings.trails || !screen.as_sprites {
        return;
    }
    let Some(swarm) = grid.snapshot().swarm() else { return };
    let pen = Pen::new(root, &view, screen.palette);
    let board = swarm.topology().extent();
    for wanderer in swarm.within(view.drawn()) {
        let shade = Shade::of_wanderer(wanderer, settings.style.colouring);
        let ink = theme::colour(screen.colour(shade));
        draw_trail(&pen, wanderer, board, transition.progress(), ink);
    }
}

/// Goes back along the wanderer's steps, and draws a thinner and fainter piece of line for each.
/// `progress` says how far it has glided through the latest one, from 0 to 1.
fn draw_trail(pen: &Pen, wanderer: &Wanderer, board: life::Rect, progress: f32, ink: Color32) {
    let mut cell = wanderer.at;
    for (steps_ago, way) in wanderer.past().enumerate() {
        let earlier = cell - way.map_or(Point::ZERO, Direction::step);
        // The trail ends where the wanderer came in across a wrapping edge.
        if !board.contains(earlier) {
            return;
        }
        let from = pen.cell(earlier).center();
        let mut to = pen.cell(cell).center();
        if steps_ago == 0 {
            to = from.lerp(to, (progress - GAP_BEHIND_ARROW).max(0.0));
        }
        let age = (steps_ago as f32 + progress) / Wanderer::REMEMBERED_STEPS as f32;
        let width = pen.cell(cell).width() * THICKEST.lerp(THINNEST, age);
        let faded = ink.gamma_multiply(OPACITY * (1.0 - age));
        pen.painter.line_segment([from, to], Stroke::new(width, faded));
        cell = earlier;
    }
}
