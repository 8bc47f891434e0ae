//! Dots and numbers on single squares, which tell of the next generation or the next steps.

use bevy_egui::egui::{self, Align2, Color32, FontId};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::wanderers::Swarm,
    life::{Cells, Point},
    model::challenge::Outlook,
};

use crate::app::ui::{pen::Pen, theme};

/// The radius of the dot that marks a birth, and the height of a number, as shares of a cell.
const DOT_SHARE: f32 = 0.11;
const NUMBER_SHARE: f32 = 0.42;
/// Numbers are left out of cells narrower than this many points.
const SMALLEST_WITH_NUMBER: f32 = 20.0;

pub fn dots(pen: &Pen, outlook: &Outlook, cells: &Cells) {
    for (cell, _) in cells.iter() {
        let square = pen.cell(cell);
        let ink = if outlook.now.state(cell) == 0 { pen.highlight() } else { theme::WELL };
        pen.painter.circle_filled(square.center(), (DOT_SHARE * square.width()).max(1.5), ink);
    }
}

/// Puts the number of neighbours on a red disc, in each of `cells`.
pub fn wrong(pen: &Pen, outlook: &Outlook, cells: &Cells) {
    for (cell, _) in cells.iter() {
        let square = pen.cell(cell);
        pen.painter.circle_filled(square.center(), 0.27 * square.width(), theme::ERROR);
        write(pen, cell, outlook.neighbours(cell), theme::WELL);
    }
}

/// Ticks each square of `picture` that will be alive, counts the neighbours of the others, and marks
/// the strays.
pub fn against_picture(pen: &Pen, outlook: &Outlook, picture: &[Point]) {
    for &cell in picture {
        let is_alive = outlook.now.state(cell) != 0;
        let ink = if is_alive { theme::WELL } else { theme::WARNING };
        if outlook.next.state(cell) == 0 {
            write(pen, cell, outlook.neighbours(cell), ink);
        } else {
            write(pen, cell, icon::CHECK, ink);
        }
    }
    let strays = outlook.next.outside(&picture.iter().copied().collect());
    wrong(pen, outlook, &strays);
}

fn write(pen: &Pen, cell: Point, text: impl ToString, ink: Color32) {
    let square = pen.cell(cell);
    if square.width() >= SMALLEST_WITH_NUMBER {
        // Each size of type is drawn afresh, so there are only a few.
        let size = (NUMBER_SHARE * square.width() / 2.0).round().min(20.0) * 2.0;
        let font = FontId::proportional(size);
        pen.painter.text(square.center(), Align2::CENTER_CENTER, text, font, ink);
    }
}

/// Numbers the squares that each wanderer would reach by going straight on.
pub fn steps(pen: &Pen, swarm: &Swarm, count: u64) {
    let ink = pen.highlight().gamma_multiply(0.85);
    for wanderer in swarm.within(pen.view.drawn()) {
        let way = wanderer.direction.step();
        let mut cell = wanderer.at;
        for step in 1..=count {
            let Some(next) = swarm.topology().resolve(cell + way) else { break };
            cell = next;
            // The number is on the side that the wanderer comes from, so that two can share a square.
            let square = pen.cell(cell);
            let place =
                square.center() - 0.27 * square.width() * egui::vec2(way.x as f32, way.y as f32);
            pen.painter.text(place, Align2::CENTER_CENTER, step, FontId::proportional(15.0), ink);
        }
    }
}
