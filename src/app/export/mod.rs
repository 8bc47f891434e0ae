//! The dialog for pictures, animations and tables.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    export::{Export, Framing, Kind},
    life::EngineOptions,
};

use super::ui::{AddUi, Panel, Slot, file_dialog::FileDialog, widgets};
use crate::{
    app::{actions::Action, settings::Settings},
    play::Editor,
};

const KINDS: [(Kind, &str, &str); 4] = [
    (Kind::Png, "Picture", "This generation, as a PNG"),
    (Kind::Strip, "Strip", "Labelled generations side by side, as a PNG for a report"),
    (Kind::Gif, "GIF", "A looping animation"),
    (Kind::Csv, "CSV", "The population of each generation, for a spreadsheet"),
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
    kind: Kind,
    generations: u64,
    every: u64,
    region: Region,
    caption: Caption,
    words: String,
    framing: Framing,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            is_open: false,
            kind: Kind::Png,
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
        form.region = editor.selection().map_or(Region::Everything, |_| Region::Selection);
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut form: ResMut<Form>,
    panel: Panel,
    mut files: ResMut<FileDialog>,
    settings: Res<Settings>,
) {
    if !form.is_open {
        return;
    }
    form.is_open = widgets::dialog(root, "Export", 400.0, |ui, _| {
        form.choose_run(ui);
        if form.kind != Kind::Csv {
            form.choose_framing(ui, panel.editor.selection().is_some());
        }
        let tip = "Choose where to save it. Pictures use the colours on show";
        if widgets::wide_button(ui, icon::DOWNLOAD_SIMPLE, "Save it", tip) {
            let Form { kind, generations, every, .. } = *form;
            let (style, options) = (settings.style, EngineOptions::default());
            let framing = form.framing(&panel);
            files.export(
                Export { kind, generations, every, style, framing, options },
                panel.grid.document(),
            );
            ui.close();
        }
    });
}

impl Form {
    fn choose_run(&mut self, ui: &mut Ui) {
        if let Some(kind) = widgets::choice(ui, self.kind, &KINDS) {
            (self.kind, self.every) = (kind, 1);
            self.generations = match kind {
                Kind::Png => 0,
                Kind::Strip => 4,
                Kind::Gif => 60,
                Kind::Csv => 1000,
            };
        }
        if self.kind == Kind::Gif {
            widgets::checkbox(ui, &mut self.framing.is_loop, "Loop one period")
                .on_hover_text("A GIF with no seam, which travels with a spaceship");
        }
        if self.kind != Kind::Png && !(self.kind == Kind::Gif && self.framing.is_loop) {
            widgets::row(ui, "The next", |ui| {
                ui.add(DragValue::new(&mut self.generations).range(1..=1_000_000_000))
                    .on_hover_text("How many generations to run on from this one");
                ui.weak("generations, every");
                ui.add(DragValue::new(&mut self.every).range(1..=self.generations))
                    .on_hover_text("Take one generation in this many");
            });
        }
    }

    fn choose_framing(&mut self, ui: &mut Ui, has_selection: bool) {
        let regions = &REGIONS[..2 + usize::from(has_selection)];
        let region = widgets::row(ui, "Region", |ui| widgets::choice(ui, self.region, regions));
        self.region = region.unwrap_or(self.region);
        optional(ui, "Cell size", &mut self.framing.cell, 8, |value| {
            DragValue::new(value).range(Framing::CELLS).suffix(" pixels")
        });
        if self.kind == Kind::Gif {
            optional(ui, "Delay", &mut self.framing.delay, 60, |value| {
                DragValue::new(value).range(Framing::DELAYS).suffix(" ms a frame")
            });
        }
        let caption =
            widgets::row(ui, "Caption", |ui| widgets::choice(ui, self.caption, &CAPTIONS));
        self.caption = caption.unwrap_or(self.caption);
        if self.caption == Caption::Own {
            let edit = egui::TextEdit::singleline(&mut self.words).char_limit(200);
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

/// A number that Lifelab chooses unless the user does, who then begins from `first`.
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
        *value = (!is_automatic).then(|| value.unwrap_or(first));
        if let Some(value) = value {
            ui.add(control(value));
        }
    });
}
