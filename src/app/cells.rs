//! What the modes whose cells follow a rule have in common. Each of them adds the public systems
//! here, to run in its own state.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::{comparison::Comparison, fate},
    life::{
        Verdict, name_of,
        number::{counted, with_commas},
    },
    model::{Document, Edit},
    paint::Subject,
};

use super::{
    exercises::active::ActiveExercise,
    input::{Pencil, PencilState, Pointing},
    modes::Stepper,
    phase::Phase,
    settings::Settings,
    ui::{Panel, hint_bar, status, theme, widgets},
};
use crate::play::{Asker, Editor, EditorRequest, Grid, Identification, Playback, Request, Stop};

/// The characters that the status has room for on its two lines, besides a pair of brackets.
const MAX_VERDICT_LENGTH: usize = 66;
/// A tooltip shows this much of an apgcode.
const MAX_CODE_LENGTH: usize = 300;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Identification>()
        .add_systems(PreUpdate, (identify, stop_at_the_end).chain().in_set(Phase::Watch));
}

/// Looks ahead to see what the pattern does. A stroke is left to finish first.
fn identify(
    grid: Res<Grid>,
    editor: Res<Editor>,
    playback: Res<Playback>,
    mut identification: ResMut<Identification>,
) {
    if !editor.is_drawing() {
        identification.update(grid.session(), playback.is_running());
    }
}

/// Asks the run to pause where the pattern dies, or where it settles if the user wants that.
fn stop_at_the_end(
    grid: Res<Grid>,
    settings: Res<Settings>,
    identification: Res<Identification>,
    mut playback: ResMut<Playback>,
) {
    let end = match identification.verdict() {
        // A challenge decides for itself where its run ends.
        _ if grid.document().challenge.is_some() => None,
        Some(verdict @ Verdict::Dies { .. }) => verdict.since(),
        Some(verdict) if settings.pause_when_settled => verdict.since(),
        _ => None,
    };
    playback.set_stop(Asker::Identification, end.map(Stop::quiet));
}

/// Steps the generations that this tick has earned.
pub fn evolve(time: Res<Time>, mut stepper: Stepper) {
    stepper.advance_by(time.delta());
}

/// Makes the pencil draw with the brush.
pub fn draw(
    pencil: On<Pencil>,
    state: Res<PencilState>,
    grid: Res<Grid>,
    mut requests: MessageWriter<Request>,
) {
    let request = match *pencil {
        Pencil::Down(cell) => EditorRequest::BeginStroke(cell, state.on(grid.snapshot())),
        Pencil::Moved { to, .. } => EditorRequest::ExtendStroke(to),
    };
    requests.write(request.into());
}

/// Says what the cell under the pointer is, and what will become of it.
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

/// Shows the generation, the population, and what the pattern is doing.
pub fn show_status(
    InMut(ui): InMut<Ui>,
    panel: Panel,
    identification: Res<Identification>,
    mut exercise: ResMut<ActiveExercise>,
) {
    status::counters(ui, &panel);
    let document = panel.grid.document();
    if let Some(comparison) = document.current.comparison() {
        let (words, colour) = describe_comparison(comparison);
        status::sentence(ui, &words, colour);
    } else if document.assigned().is_some() {
        // What the pattern does may be the very answer that the teacher has asked for.
        status::sentence(ui, "Work it out, and answer above the board", theme::MUTED);
    } else if exercise.hides_answers() {
        let tip = "Show what this pattern does. Try to work it out first";
        if status::question(ui, "What does it do?", icon::EYE, "Reveal", tip) {
            exercise.reveal();
        }
    } else {
        let (words, colour) = describe_future(document, &identification);
        let sentence = ui.scope(|ui| status::sentence(ui, &words, colour));
        if let Some(verdict) = identification.verdict()
            && let Some(apgcode) = verdict.apgcode()
        {
            let tip = format!("{verdict}\nIts apgcode is {apgcode:.MAX_CODE_LENGTH$}");
            sentence.response.on_hover_text(tip);
        }
    }
}

fn describe_comparison(comparison: &Comparison) -> (String, Color32) {
    match comparison.first_difference {
        Some(generation) => {
            (format!("They first differ at generation {}", with_commas(generation)), theme::WARNING)
        }
        None => ("No difference so far".into(), theme::ACCENT),
    }
}

/// What the look ahead has found, in a bright colour, or why it has found nothing, in a pale one.
fn describe_future(document: &Document, identification: &Identification) -> (String, Color32) {
    let no_verdict = match identification.verdict() {
        None => "Looking ahead…".into(),
        Some(_) if document.origin.population() == 0 => "Empty: draw some cells".into(),
        Some(Verdict::Unknown { after: 0 }) => "Too large to look ahead".into(),
        Some(Verdict::Unknown { after }) => {
            format!("No repeat found in {}", counted(*after, "generation"))
        }
        Some(verdict) => {
            let came_late = identification.came_late(document);
            if let Some(group) = identification.group()
                && let words = describe_group(group, verdict, document, came_late)
                && words.len() <= MAX_VERDICT_LENGTH
            {
                return (words, theme::ACCENT);
            }
            let words = describe_verdict(verdict, document, came_late);
            return (with_name(words, verdict, document), theme::ACCENT);
        }
    };
    (no_verdict, theme::MUTED)
}

/// If the verdict `came_late`, it may have held since before the generation that it names. Then
/// that generation is left out.
fn describe_verdict(verdict: &Verdict, document: &Document, came_late: bool) -> String {
    let origin = document.origin.generation();
    match (verdict, verdict.since()) {
        (Verdict::Settles { .. }, Some(since)) if since == origin => {
            "Some parts repeat in place, and others fly away".into()
        }
        (Verdict::Settles { .. }, _) if came_late => {
            "Settled, apart from escaping spaceships".into()
        }
        (Verdict::Settles { .. }, _) => format!("{verdict}, some of them flying away"),

        (Verdict::Dies { .. }, _) if came_late => "Died out".into(),
        (Verdict::Dies { .. }, Some(since)) if document.current.generation() >= since => {
            format!("Died out at generation {}", with_commas(since))
        }
        (Verdict::Dies { .. }, _) => verdict.to_string(),

        (_, Some(since)) if since > origin && !came_late => {
            let what = verdict.to_string().to_lowercase();
            format!("From generation {}: {what}", with_commas(since))
        }
        _ => verdict.to_string(),
    }
}

/// Such as "From generation 6, a traffic light: four blinkers".
fn describe_group(group: &str, verdict: &Verdict, document: &Document, came_late: bool) -> String {
    match verdict.since() {
        Some(since) if since > document.origin.generation() && !came_late => {
            format!("From generation {}, {group}", with_commas(since))
        }
        _ => format!("It is {group}"),
    }
}

/// Adds the object's name, if it has one and there is room.
fn with_name(words: String, verdict: &Verdict, document: &Document) -> String {
    let Some(code) = verdict.apgcode() else { return words };
    let rule = document.current.rule();
    let Some(name) = rule.and_then(|rule| name_of(code, &rule)) else { return words };
    if words.len() + name.len() > MAX_VERDICT_LENGTH { words } else { format!("{words} ({name})") }
}
