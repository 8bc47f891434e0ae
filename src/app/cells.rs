//! What the modes whose cells follow a rule have in common. Each adds these systems in its own state.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::fate,
    life::{
        Progress, Verdict,
        job::finish,
        name_of,
        number::{counted, with_commas},
    },
    model::{Document, Edit},
    paint::Subject,
};

use super::{
    exercises::active::ActiveExercise,
    input::{Pencil, PencilState, Pointing},
    phase::Phase,
    settings::Settings,
    ui::{Panel, hint_bar, status, theme, widgets},
};
use crate::play::{
    Editor, EditorRequest, Grid, Identification, Notices, Playback, Request, stepping,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Identification>().add_systems(PreUpdate, identify.after(Phase::Apply));
}

pub fn identify(
    grid: Res<Grid>,
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut playback: ResMut<Playback>,
    mut identification: ResMut<Identification>,
) {
    if !editor.is_drawing() {
        identification.update(grid.session(), playback.is_running());
    }
    let ends = |it: &&Verdict| settings.pause_when_settled || matches!(it, Verdict::Dies { .. });
    playback.set_pause_at(identification.verdict().filter(ends).and_then(Verdict::since));
}

/// Steps the generations that this tick has earned.
pub fn evolve(
    time: Res<Time>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut notices: ResMut<Notices>,
) {
    // Judged by size, not by the clock, so that the same requests always take the same path.
    let step_time = |subject| {
        if let Subject::Cells(universe) = subject { universe.step_time() } else { Duration::ZERO }
    };
    let cost = grid.snapshot().subjects().map(step_time).sum();
    let due = playback.generations_due(time.delta(), cost, grid.session());
    if due == 0 {
        return;
    }
    let mut limit = None;
    grid.session_mut().advance(|snapshot| {
        snapshot.track_ages();
        let result =
            finish(snapshot.advance_counting(due, stepping(snapshot), &Progress::default()));
        result.unwrap_or_else(|error| {
            limit = Some(error);
            None
        })
    });
    if let Some(limit) = limit {
        playback.fail(limit, grid.session_mut(), &mut notices);
    }
}

/// The pencil draws lines of cells.
pub fn draw(
    pencil: On<Pencil>,
    state: Res<PencilState>,
    grid: Res<Grid>,
    mut requests: MessageWriter<Request>,
) {
    requests.write(Request::Editor(match *pencil {
        Pencil::Down(cell) => EditorRequest::BeginStroke(cell, state.on(grid.snapshot())),
        Pencil::Moved { to, .. } => EditorRequest::ExtendStroke(to),
    }));
}

/// Says what the cell under the pointer is, and its fate.
pub fn explain_cell(InMut(ui): InMut<Ui>, pointing: Pointing) {
    if let Some((Subject::Cells(universe), cell)) = pointing.cell() {
        let (condition, fate) = fate::explain(universe, cell);
        hint_bar::describe(ui, universe.topology(), cell, &condition, &fate);
    }
}

pub fn compare_button(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let is_comparing = panel.grid.snapshot().comparison().is_some();
    let label = if is_comparing { "Back to one board" } else { "Compare wrapping and dead edges" };
    let tip = "Run this board both ways, side by side, and mark the cells that differ";
    if widgets::wide_button(ui, icon::COLUMNS, label, tip) {
        panel.send(Edit::Compare(!is_comparing));
    }
}

/// The generation, the population, and what the pattern is doing.
pub fn show_status(
    InMut(ui): InMut<Ui>,
    panel: Panel,
    identification: Res<Identification>,
    mut exercise: ResMut<ActiveExercise>,
) {
    status::figures(ui, &status::usual_figures(&panel));
    let document = panel.grid.document();
    if document.challenge.is_some() {
        let words =
            if document.is_at_start() { "Draw inside the frame, then press Start" } else { "" };
        status::sentence(ui, words, theme::MUTED);
    } else if exercise.hides_answers() && document.current.comparison().is_none() {
        let tip = "Show what this pattern does. Try to work it out first";
        if status::question(ui, "What does it do?", icon::EYE, "Reveal", tip) {
            exercise.reveal();
        }
    } else {
        let (words, colour) = verdict(document, &identification);
        status::sentence(ui, &words, colour);
    }
}

fn verdict(document: &Document, identification: &Identification) -> (String, Color32) {
    if let Some(both) = document.current.comparison() {
        return match both.first_difference {
            Some(generation) => (
                format!("They first differ at generation {}", with_commas(generation)),
                theme::WARNING,
            ),
            None => ("No difference so far".into(), theme::ACCENT),
        };
    }
    let Some(verdict) = identification.verdict() else {
        return ("Looking ahead…".into(), theme::MUTED);
    };
    let (is_late, origin) = (identification.came_late(document), document.origin.generation());
    let words = match (verdict, verdict.since()) {
        _ if document.origin.population() == 0 => {
            return ("Empty: draw some cells".into(), theme::MUTED);
        }
        (Verdict::Unknown { after: 0 }, _) => {
            return ("Too large to look ahead".into(), theme::MUTED);
        }
        (Verdict::Unknown { after }, _) => {
            let words = format!("No repeat found in {}", counted(*after, "generation"));
            return (words, theme::MUTED);
        }
        (Verdict::Settles { .. }, Some(since)) if since == origin => {
            "Some parts repeat in place, and others fly away".into()
        }
        (Verdict::Dies { .. }, _) if is_late => "Died out".into(),
        (Verdict::Settles { .. }, _) if is_late => "Settled, apart from escaping spaceships".into(),
        (Verdict::Settles { .. }, _) => format!("{verdict}, some of them flying away"),
        (Verdict::Dies { .. }, Some(since)) if document.current.generation() >= since => {
            format!("Died out at generation {}", with_commas(since))
        }
        (Verdict::Dies { .. }, _) => verdict.to_string(),
        (_, Some(since)) if since > origin && !is_late => {
            format!(
                "From generation {}: {}",
                with_commas(since),
                verdict.to_string().to_lowercase()
            )
        }
        _ => verdict.to_string(),
    };
    // What does not fit the two lines is left to `lifelab identify`.
    let (code, rule) = (verdict.apgcode(), document.current.rule());
    let name = code.zip(rule).and_then(|(code, rule)| name_of(code, &rule));
    match name.or(code).filter(|name| words.len() + name.len() <= 66) {
        Some(name) => (format!("{words} ({name})"), theme::ACCENT),
        None => (words, theme::ACCENT),
    }
}
