//! Opening, saving, recent files and exports.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

use super::{Panel, widgets};
use crate::{
    app::actions::Action,
    formats::{self, Format},
    life::EngineOptions,
    simulation::{
        Board, Command, Source,
        export::{Kind, Request},
    },
};

const KINDS: [(Kind, &str, &str); 4] = [
    (Kind::Png, "Picture", "This generation, as a PNG"),
    (Kind::Strip, "Strip", "Labelled generations side by side, as a PNG for a report"),
    (Kind::Gif, "GIF", "A looping animation"),
    (Kind::Csv, "CSV", "The population of each generation, for a spreadsheet"),
];

pub struct Files {
    dialog: Option<(Purpose, FileDialog)>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
    kind: Kind,
    generations: u64,
    every: u64,
}

#[derive(Clone, Copy)]
enum Purpose {
    Open,
    Save,
    Export,
}

impl Default for Files {
    fn default() -> Self {
        Self { dialog: None, folder: None, kind: Kind::Png, generations: 0, every: 1 }
    }
}

impl Files {
    pub(super) fn obey(&mut self, action: Action, panel: &mut Panel) {
        match (action, panel.grid.board().file.clone()) {
            (Action::Open, _) => self.ask(Purpose::Open, panel),
            (Action::Save, Some(path)) => panel.send(Command::Save(path)),
            (Action::Save | Action::SaveAs, _) => self.ask(Purpose::Save, panel),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, panel: &mut Panel) {
        panel.buttons(ui, &[Action::Open, Action::Save, Action::SaveAs]);
        ui.columns(2, |columns| {
            recent(&mut columns[0], panel);
            panel.buttons(&mut columns[1], &[Action::OpenClipboard]);
        });

        if let Some(kind) = widgets::row(ui, "Export", |ui| widgets::choice(ui, self.kind, &KINDS))
        {
            let generations = match kind {
                Kind::Png => 0,
                Kind::Strip => 4,
                Kind::Gif => 60,
                Kind::Csv => 1000,
            };
            (self.kind, self.generations, self.every) = (kind, generations, 1);
        }
        if self.kind != Kind::Png {
            widgets::row(ui, "The next", |ui| {
                ui.add(egui::DragValue::new(&mut self.generations).range(1..=1_000_000_000))
                    .on_hover_text("How many generations to run on from this one");
                ui.weak("generations, every");
                ui.add(egui::DragValue::new(&mut self.every).range(1..=self.generations))
                    .on_hover_text("Take one generation in this many");
            });
        }
        if widgets::wide_button(
            ui,
            icon::EXPORT,
            "Export",
            "Choose where to save it. Pictures use the colours on show",
        ) {
            self.ask(Purpose::Export, panel);
        }
    }

    fn ask(&mut self, purpose: Purpose, panel: &Panel) {
        let board = panel.grid.board();
        let named = |extension: &str| format!("{}.{extension}", suggested_stem(board));

        let mut dialog = FileDialog::new()
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([760.0, 500.0])
            .show_devices(false)
            .show_menu_button(false);
        if let Some(folder) =
            self.folder.as_deref().or(board.file.as_deref().and_then(Path::parent))
        {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        dialog = match purpose {
            Purpose::Open => dialog.title("Open a pattern"),
            Purpose::Save => {
                let usual = if board.world.is_hashed() { Format::Macrocell } else { Format::Rle };
                let offered = Format::ALL.into_iter().fold(dialog, |dialog, format| {
                    dialog.add_save_extension(format.label(), format.extension())
                });
                offered
                    .title("Save the board")
                    .default_save_extension(usual.label())
                    .default_file_name(&named(usual.extension()))
            }
            Purpose::Export => dialog.title("Export").default_file_name(&named(self.extension())),
        };
        match purpose {
            Purpose::Open => dialog.pick_file(),
            Purpose::Save | Purpose::Export => dialog.save_file(),
        }
        self.dialog = Some((purpose, dialog));
    }

    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    fn extension(&self) -> &'static str {
        match self.kind {
            Kind::Png | Kind::Strip => "png",
            Kind::Gif => "gif",
            Kind::Csv => "csv",
        }
    }

    pub(super) fn show_dialog(&mut self, ctx: &egui::Context, panel: &mut Panel) {
        let Some((purpose, dialog)) = &mut self.dialog else { return };
        let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
        if escaped || *dialog.update(ctx).state() == DialogState::Cancelled {
            self.dialog = None;
            return;
        }
        let (purpose, Some(mut path)) = (*purpose, dialog.take_picked()) else { return };
        (self.dialog, self.folder) = (None, path.parent().map(Path::to_owned));
        // The dialog has only asked about overwriting the name as it was typed.
        let mut complete = |extension: &str| {
            if path.extension().is_none() && !path.with_extension(extension).exists() {
                path.set_extension(extension);
            }
            path.clone()
        };
        let Self { kind, generations, every, .. } = *self;
        let request = Request {
            kind,
            generations,
            every,
            style: panel.settings.style,
            options: EngineOptions::default(),
        };
        panel.send(match purpose {
            Purpose::Save => Command::Save(complete(Format::Rle.extension())),
            Purpose::Export => Command::Export(complete(self.extension()), request),
            Purpose::Open => Command::Open(Source::File(path)),
        });
    }
}

/// The name of the board's file, or else the first few words of the pattern's name.
fn suggested_stem(board: &Board) -> String {
    if let Some(stem) = board.file.as_deref().and_then(Path::file_prefix) {
        return stem.to_string_lossy().into_owned();
    }
    let name = board.notes.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "pattern".into() } else { words[..words.len().min(6)].join("-") }
}

fn recent(ui: &mut Ui, panel: &mut Panel) {
    let label = format!("{} Recent", icon::CLOCK);
    let list = egui::ComboBox::from_id_salt("recent")
        .selected_text(label)
        .width(ui.available_width())
        .show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if panel.settings.recent.is_empty() {
                ui.weak("Nothing yet");
            }
            for path in panel.settings.recent.clone() {
                let name =
                    formats::printable(&path.file_name().unwrap_or_default().to_string_lossy());
                if ui
                    .selectable_label(false, name)
                    .on_hover_text(path.display().to_string())
                    .clicked()
                {
                    panel.send(Command::Open(Source::File(path)));
                }
            }
        });
    list.response.on_hover_text("Files used lately, and unsaved boards that others replaced");
}
