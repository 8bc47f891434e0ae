//! What the Find dialog's picture shows: the question until there is a find, and then the find.

use bevy_egui::egui::{self, Color32, Ui};
use lifelab_core::{
    find::{Find, Goal, Question},
    life::{Cells, Point, Rect, number::counted},
};

use super::{film::Film, searching::Searching, stage::Stage};
use crate::app::ui::theme;

/// The cells that are shown round the target of a collision, until its gliders are known.
const ROOM_FOR_GLIDERS: i64 = 8;
const CELLS_OF_A_GLIDER: u64 = 5;

/// Paints the picture at `place`. The stage that it returns knows which cell is where.
pub fn draw(ui: &Ui, place: egui::Rect, search: &Searching, film: Option<&Film>) -> Stage {
    let question = search.question();
    let scene = scene(question, film);
    let stage = Stage::new(ui.painter(), place, scene.grown(1), question);
    stage.show_box(scene);

    if let Some(film) = film {
        play(ui, &stage, question, film);
    } else {
        if search.is_working() && !theme::is_calm(ui.ctx()) {
            stage.fill(&search.findings.glimpse, theme::HOVERED);
        }
        stage.fill(users_cells(question), theme::SELECTED);
    }
    if let Goal::Cycle { .. } = question.goal {
        stage.outline(&question.alive, Color32::WHITE);
        stage.cross_out(&question.dead);
    }
    stage
}

/// The region in which a find can lie or run.
fn scene(question: &Question, film: Option<&Film>) -> Rect {
    let Goal::Collision { .. } = question.goal else { return question.reach() };
    film.and_then(|film| film.bounds).unwrap_or(question.region.grown(ROOM_FOR_GLIDERS))
}

/// The cells that a find has to become, or to include.
fn users_cells(question: &Question) -> &Cells {
    match &question.goal {
        Goal::Parent { target, .. } | Goal::Collision { target, .. } => target,
        Goal::Stable | Goal::Cycle { .. } => &question.alive,
    }
}

/// What the search has added is yellow, and turns green as it becomes the user's pattern.
fn play(ui: &Ui, stage: &Stage, question: &Question, film: &Film) {
    let users_cells = users_cells(question);
    if !matches!(question.goal, Goal::Cycle { .. }) {
        stage.outline(users_cells, theme::SELECTED);
    }
    let ink = |cell: Point, share: f32| match question.goal {
        Goal::Stable if users_cells.state(cell) == 0 => theme::WARNING,
        Goal::Stable | Goal::Cycle { .. } => theme::ACCENT,
        _ => theme::WARNING.lerp_to_gamma(theme::ACCENT, share),
    };
    let generation = stage.play(film, ui.input(|input| input.time), ink);
    stage.caption(&caption(question, &film.find, generation));
    if question.goal != Goal::Stable {
        ui.request_repaint();
    }
}

fn caption(question: &Question, find: &Find, generation: usize) -> String {
    let population = find.cells.population();
    let to_go = u64::from(find.generations).saturating_sub(generation as u64);
    let cells = counted(population, "cell");
    match question.goal {
        Goal::Stable => {
            format!("{} added", counted(population - question.alive.population(), "cell"))
        }
        Goal::Cycle { .. } => cells,
        _ if to_go == 0 => "Your pattern".into(),
        Goal::Parent { .. } if generation == 0 => {
            format!("{} before: {cells}", counted(to_go, "generation"))
        }
        Goal::Parent { .. } => format!("{} before", counted(to_go, "generation")),
        Goal::Collision { .. } => format!("{} gliders", population / CELLS_OF_A_GLIDER),
    }
}
