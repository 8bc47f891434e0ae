//! The dialog for pictures, animations and tables.

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    export::{Export, ExportKind, Framing},
    life::EngineOptions,
};

use super::ui::{AddUi, Panel, Slot, file_dialog::FileDialog, widgets};
use crate::{
    app::{actions::Action, exercises::active::ActiveExercise, settings::Settings},
    play::Editor,
};

const KINDS: [(ExportKind, &str, &str); 4] = [
    (ExportKind::Png, "Picture", "This generation, as a PNG"),
    (ExportKind::Strip, "Strip", "Labelled generations side by side, as a PNG for a report"),
    (ExportKind::Gif, "GIF", "A looping animation"),
    (ExportKind::Csv, "CSV", "The population of each generation, for a spreadsheet"),
];

const REGIONS: [(Region, &str, &str); 3] = [
    (Region::Everything, "Everything", "The board, or all that the pattern covers"),
    (Region::View, "The view", "What is on show"),
    (Region::Selection, "Selection", "The selected cells"),
];
const CAPTIONS: [(Caption, &str, &str); 3] = [
    (Caption::Usual, "Usual", "The generation, the population and the legend"),
    (Caption::Own, "My own", "Words of your choosing"),
    (Caption::None, "None", "Only the picture"),
];

const DIALOG_WIDTH: f32 = 400.0;
const MAX_GENERATIONS: u64 = 1_000_000_000;
/// The values that the user begins from, after unticking Automatic.
const FIRST_CELL_PIXELS: u32 = 8;
const FIRST_DELAY_MS: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_observer(open).add_ui(Slot::Dialog, show);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Everything,
    View,
    Selection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Caption {
    Usual,
    Own,
    None,
}

#[derive(Resource)]
struct Form {
    is_open: bool,
    kind: ExportKind,
    generations: u64,
    every: u64,
    region: Region,
    caption: Caption,
    /// The user's own caption.
    words: String,
    framing: Framing,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            is_open: false,
            kind: ExportKind::Png,
            generations: 0,
            every: 1,
            region: Region::Everything,
            caption: Caption::Usual,
            words: String::new(),
            framing: Framing::default(),
        }
    }
}

fn open(action: On<Action>, mut form: ResMut<Form>, editor: Res<Editor>) {
    if *action == Action::Export {
        form.is_open = true;
        form.region =
            if editor.selection().is_some() { Region::Selection } else { Region::Everything };
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut form: ResMut<Form>,
    panel: Panel,
    mut files: ResMut<FileDialog>,
    settings: Res<Settings>,
    exercise: Res<ActiveExercise>,
) {
    if !form.is_open {
        return;
    }
    form.is_open = widgets::dialog(root, "Export", DIALOG_WIDTH, |ui, _| {
        // A loop's caption, its length and even a refusal would tell what the pattern is.
        let may_loop = !exercise.hides_answers();
        form.choose_run(ui, may_loop);
        if form.kind != ExportKind::Csv {
            form.choose_framing(ui, panel.editor.selection().is_some());
        }
        let tip = "Choose where to save it. Pictures use the colours on show";
        if widgets::wide_button(ui, icon::DOWNLOAD_SIMPLE, "Save it", tip) {
            let Form { kind, generations, every, .. } = *form;
            let export = Export {
                kind,
                generations,
                every,
                style: settings.style,
                framing: form.framing(&panel),
                options: EngineOptions::default(),
            };
            files.export(export, panel.grid.document());
            ui.close();
        }
    });
}

impl Form {
    fn choose_run(&mut self, ui: &mut Ui, may_loop: bool) {
        if let Some(kind) = widgets::choice(ui, self.kind, &KINDS) {
            self.kind = kind;
            self.every = 1;
            self.generations = match kind {
                ExportKind::Png => 0,
                ExportKind::Strip => 4,
                ExportKind::Gif => 60,
                ExportKind::Csv => 1000,
            };
        }
        if self.kind == ExportKind::Gif && may_loop {
            let tip =
                "A GIF with no seam, of the object in the region. It travels with a spaceship";
            widgets::checkbox(ui, &mut self.framing.is_loop, "Loop one period").on_hover_text(tip);
        } else {
            self.framing.is_loop = false;
        }
        if self.kind != ExportKind::Png && !self.framing.is_loop {
            widgets::row(ui, "The next", |ui| {
                widgets::number_box(
                    ui,
                    "Generations to run",
                    DragValue::new(&mut self.generations).range(1..=MAX_GENERATIONS),
                )
                .on_hover_text("How many generations to run on from this one");
                ui.weak("generations, every");
                widgets::number_box(
                    ui,
                    "Interval",
                    DragValue::new(&mut self.every).range(1..=self.generations),
                )
                .on_hover_text("Take one generation in this many");
            });
        }
    }

    fn choose_framing(&mut self, ui: &mut Ui, has_selection: bool) {
        let mut regions = REGIONS.to_vec();
        if !has_selection {
            regions.retain(|&(region, ..)| region != Region::Selection);
        }
        let region = widgets::row(ui, "Region", |ui| widgets::choice(ui, self.region, &regions));
        self.region = region.unwrap_or(self.region);
        optional(ui, "Cell size", &mut self.framing.cell, FIRST_CELL_PIXELS, |value| {
            DragValue::new(value).range(Framing::CELLS).suffix(" pixels")
        });
        if self.kind == ExportKind::Gif {
            optional(ui, "Delay", &mut self.framing.delay, FIRST_DELAY_MS, |value| {
                DragValue::new(value).range(Framing::DELAYS).suffix(" ms a frame")
            });
        }
        let caption =
            widgets::row(ui, "Caption", |ui| widgets::choice(ui, self.caption, &CAPTIONS));
        self.caption = caption.unwrap_or(self.caption);
        if self.caption == Caption::Own {
            let edit = egui::TextEdit::singleline(&mut self.words).char_limit(Framing::MAX_CAPTION);
            widgets::text_box(ui, "Words", edit.desired_width(f32::INFINITY));
        }
    }

    fn framing(&self, panel: &Panel) -> Framing {
        let region = match self.region {
            Region::Everything => None,
            Region::View => Some(panel.view.visible()),
            Region::Selection => panel.editor.selection(),
        };
        let caption = match self.caption {
            Caption::Usual => None,
            Caption::Own => Some(self.words.clone()),
            Caption::None => Some(String::new()),
        };
        Framing { region, caption, ..self.framing.clone() }
    }
}

/// A row for a number that is automatic unless the user sets it. They begin from `first`.
fn optional(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<u32>,
    first: u32,
    control: impl FnOnce(&mut u32) -> DragValue,
) {
    widgets::row(ui, label, |ui| {
        let mut is_automatic = value.is_none();
        let response = widgets::checkbox(ui, &mut is_automatic, "Automatic");
        widgets::named(response, &format!("Automatic {}", label.to_lowercase()));
        if is_automatic {
            *value = None;
        } else {
            widgets::number_box(ui, label, control(value.get_or_insert(first)));
        }
    });
}
