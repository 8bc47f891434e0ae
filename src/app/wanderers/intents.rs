//! Where the wanderers have been, where each will go, and who will get a square that several want.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui::{self, Stroke, Ui};
use lifelab_core::{
    lab::wanderers::{Direction, Intent, Swarm, Wanderer},
    life::{Contest, Point},
    paint::{Mark, Shade},
};

use crate::{
    app::{
        camera::View,
        input::Pointing,
        screen::{Screen, Transition},
        settings::Settings,
        ui::{hint_bar, pen::Pen, theme},
    },
    play::Grid,
};

/// A larger crowd's next step is not worked out in every frame.
const MOST_FORESEEN: usize = 5000;

pub(super) fn draw(
    InMut(root): InMut<Ui>,
    grid: Res<Grid>,
    (view, screen, transition): (Res<View>, Res<Screen>, Res<Transition>),
    settings: Res<Settings>,
) {
    let Some(swarm) = grid.snapshot().swarm().filter(|_| screen.as_sprites) else { return };
    let pen = Pen::new(root, &view, screen.palette);
    if settings.trails {
        for wanderer in swarm.within(view.visible()) {
            let ink = screen.colour(Shade::of_wanderer(wanderer, settings.style.colouring));
            trail(&pen, swarm, wanderer, transition.progress(), theme::colour(ink));
        }
    }
    let (mut claims, visible) = (HashMap::<Point, u8>::default(), view.visible());
    for (_, Intent { target, moves }) in foreseen(swarm) {
        let Some(target) = target.filter(|&target| visible.contains(target)) else { continue };
        *claims.entry(target).or_default() += 1;
        if settings.preview && moves {
            let square = pen.cell(target);
            let ink = theme::colour(Mark::Birth.colour());
            pen.painter.circle_filled(square.center(), 0.13 * square.width(), ink);
        }
    }
    for (&square, _) in claims.iter().filter(|&(_, &rivals)| rivals > 1) {
        pen.outline(square, Stroke::new(1.5, theme::colour(Mark::Differs.colour())));
    }
}

fn foreseen(swarm: &Swarm) -> impl Iterator<Item = (&Wanderer, Intent)> {
    let is_few = swarm.wanderers().len() <= MOST_FORESEEN;
    swarm.wanderers().iter().zip(if is_few { swarm.intents() } else { Vec::new() })
}

/// A line back through its last squares, which thins and fades. It ends at a joined edge.
fn trail(pen: &Pen, swarm: &Swarm, wanderer: &Wanderer, progress: f32, ink: egui::Color32) {
    let (mut cell, board) = (wanderer.at, swarm.topology().extent());
    for (ago, way) in (0u8..).zip(wanderer.past()) {
        let earlier = cell - way.map(Direction::step).unwrap_or_default();
        if !board.contains(earlier) {
            return;
        }
        let (from, to) = (pen.cell(earlier).center(), pen.cell(cell).center());
        // The line stops short of the arrow, which is still gliding along it.
        let to = if ago == 0 { from.lerp(to, (progress - 0.2).max(0.0)) } else { to };
        let strength = 1.0 - (f32::from(ago) + progress) / 16.0;
        let width = pen.cell(cell).width() * (0.05 + 0.1 * strength);
        pen.painter.line_segment([from, to], (width, ink.gamma_multiply(0.6 * strength)));
        cell = earlier;
    }
}

pub(super) fn explain_cell(InMut(ui): InMut<Ui>, grid: Res<Grid>, pointing: Pointing) {
    let (Some(swarm), Some((_, cell))) = (grid.snapshot().swarm(), pointing.cell()) else { return };
    let intents: Vec<_> = foreseen(swarm).collect();
    let rivals: Vec<_> = intents.iter().filter(|(_, it)| it.target == Some(cell)).collect();
    let own = intents.iter().find(|(wanderer, _)| wanderer.at == cell).map(|&(_, intent)| intent);
    let fate = match (swarm.at(cell), own) {
        _ if rivals.len() > 1 => {
            let winner = rivals.iter().find(|(_, intent)| intent.moves).map(|it| it.0.direction);
            format!("{} want this square: {}", rivals.len(), outcome(swarm.state.contest, winner))
        }
        (Some(wanderer), own) => format!(
            "Heading {}{}",
            wanderer.direction.name(),
            match own {
                Some(Intent { target: None, .. }) => ", into the wall: it will wait and turn",
                Some(Intent { moves: false, .. }) =>
                    ", but it cannot have that square: it will wait and turn",
                _ => "",
            }
        ),
        (None, _) => super::INFO.hint.into(),
    };
    let condition = swarm.at(cell).map_or("empty", |_| "a wanderer");
    hint_bar::describe(ui, swarm.topology(), cell, condition, &fate);
}

fn outcome(contest: Contest, winner: Option<Direction>) -> String {
    match (contest, winner.map(Direction::name)) {
        (Contest::Merge, _) => "they will merge into one".into(),
        (Contest::Wait, None) => "nobody gets it, since rivals all wait".into(),
        (_, None) => "nobody gets it, since it stays occupied".into(),
        (Contest::Lot, Some(way)) => format!("the one heading {way} gets it, by lot"),
        (Contest::First, Some(way)) => format!("the one heading {way} is first in reading order"),
        (Contest::Wait, Some(way)) => format!("the one heading {way} keeps it for its ring"),
    }
}
