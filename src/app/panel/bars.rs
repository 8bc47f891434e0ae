//! The bars above and below the board: what the pattern is, and what the cell under the pointer is.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Panel, theme};
use crate::{
    app::input::Tool,
    lab::fate,
    life::Point,
    paint::Subject,
    simulation::{Mode, Notes},
};

/// Some files carry a whole essay; more than this is laid out only on request.
const BRIEF_CHARACTERS: usize = 420;
const MAX_CHARACTERS: usize = 20_000;
/// Smaller cells than this many pixels cannot be pointed at.
const MIN_POINTING_ZOOM: f64 = 2.0;

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let notes = &panel.grid.board().notes;
    if **notes != Notes::default() {
        egui::Panel::top("caption")
            .resizable(false)
            .frame(theme::bar(16, 8))
            .show(ui, |ui| caption(ui, notes));
    }
    egui::Panel::bottom("hint").resizable(false).exact_size(28.0).frame(theme::bar(16, 0)).show(
        ui,
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.horizontal_centered(|ui| match pointed_at(panel) {
                Some((cell, fate)) => {
                    drop((ui.label(RichText::new(fate).color(theme::ACCENT)), ui.label(cell)))
                }
                None => drop(ui.weak(hint(panel))),
            });
        },
    );
}

fn caption(ui: &mut Ui, notes: &Notes) {
    let id = ui.id().with(&notes.name);
    let mut expanded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let separator = if expanded { '\n' } else { ' ' };
    let all = notes.comments.iter().flat_map(|line| line.chars().chain([separator]));
    let text: String = all.take(if expanded { MAX_CHARACTERS } else { BRIEF_CHARACTERS }).collect();
    let is_cut = !expanded && text.chars().count() == BRIEF_CHARACTERS;
    let text = if is_cut {
        format!("{}…", text.rsplit_once(' ').map_or(&*text, |(words, _)| words))
    } else {
        text
    };
    let room = ui.ctx().content_rect().height();

    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 18.0;
    let mut job = egui::text::LayoutJob::simple(
        text.trim().into(),
        egui::FontId::proportional(13.5),
        theme::MUTED,
        ui.available_width(),
    );
    job.wrap.max_rows = if expanded { usize::MAX } else { (room as usize / 125).clamp(1, 4) };
    let comments = ui.painter().layout_job(job);
    ui.horizontal(|ui| {
        if expanded || comments.elided || is_cut {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                expanded ^= ui
                    .small_button(if expanded { "Less" } else { "More" })
                    .on_hover_text("The pattern's notes")
                    .clicked();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    title(ui, notes)
                });
            });
        } else {
            title(ui, notes);
        }
    });
    if !text.trim().is_empty() {
        let height = comments.size().y.min(room / 2.5);
        egui::ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| ui.label(comments));
    }
    ui.data_mut(|data| data.insert_temp(id, expanded));
}

fn title(ui: &mut Ui, notes: &Notes) {
    ui.add(
        egui::Label::new(RichText::new(notes.name.as_deref().unwrap_or("Untitled")).size(16.0))
            .truncate(),
    );
    if let Some(author) = &notes.author {
        ui.add(egui::Label::new(RichText::new(author).small().weak()).truncate());
    }
}

/// The cell under the pointer: where and what it is, and its fate.
fn pointed_at(panel: &Panel) -> Option<(String, String)> {
    let world = panel.grid.world();
    let busy = panel.grid.floating().is_some() || panel.view.zoom() < MIN_POINTING_ZOOM;
    let (subject, cell) = panel
        .pointer
        .target(&panel.canvas, &panel.view, world)
        .filter(|&(_, cell)| !busy && world.topology().extent().contains(cell))?;
    let Point { x, y } = cell;
    let (condition, fate) = match subject {
        Subject::Cells(universe) => fate::explain(universe, cell),
        Subject::Wanderers(swarm) => match swarm.at(cell) {
            Some(wanderer) => {
                ("a wanderer".into(), format!("Heading {}", wanderer.direction.name()))
            }
            None => ("empty".into(), "Click to add a wanderer, or drag to aim it".into()),
        },
    };
    Some((format!("·  row {y}, column {x}  ·  {condition}"), fate))
}

fn hint(panel: &Panel) -> String {
    let primary = match (*panel.tool, panel.grid.mode()) {
        _ if panel.grid.floating().is_some() => {
            return "Click to place it  ·  < and > turn it  ·  X and Y flip it  ·  Escape cancels"
                .into();
        }
        _ if panel.grid.session().selection.is_some() => "Drag the selection to move it",
        (Tool::Select, _) => "Drag to select",
        (Tool::Pan, _) => {
            return "Drag to pan  ·  F1 for help  ·  scroll to zoom".into();
        }
        (Tool::Draw, Mode::Life) => "Drag to draw",
        (Tool::Draw, Mode::Infection) => "Click to infect a cell",
        (Tool::Draw, Mode::Wander) => "Click to add a wanderer, drag to aim it",
    };
    format!("{primary}  ·  F1 for help  ·  right-drag to pan  ·  scroll to zoom")
}
