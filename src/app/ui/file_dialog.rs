//! Asking for a file, and what is then done with it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    export::{Export, Kind},
    formats::Format,
    model::{Document, Mode, Notes},
};

use super::{AddUi, Panel, Slot};
use crate::{
    app::{actions::Action, modes::Modes, settings::Settings},
    play::{FileRequest, Moment, Source},
    shell::{FileQuestion, FromSystem, Picked, picker::Picker},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileDialog>().add_observer(obey_action).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
pub struct FileDialog {
    asking: Option<(Purpose, Picker)>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
    /// The format that the user has chosen for new files.
    pub format: Option<Format>,
    /// The generation that the user has chosen to save, and in which mode.
    pub moment: Option<(Mode, Moment)>,
}

enum Purpose {
    Open,
    /// The dialog that asked takes it as if it had been dropped on the window.
    ForDialog,
    /// For the library.
    AddFolder,
    Save(Moment),
    Export(Export),
}

impl FileDialog {
    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }

    pub fn format_for(&self, document: &Document) -> Format {
        let usual = if document.current.is_hashed() { Format::Macrocell } else { Format::Rle };
        self.format.unwrap_or(usual)
    }

    /// The generation that Save writes.
    pub fn moment_in(&self, mode: Mode, usual: Moment) -> Moment {
        self.moment.filter(|&(chosen_in, _)| chosen_in == mode).map_or(usual, |(_, moment)| moment)
    }

    pub fn open_for_dialog(&mut self, title: &str, document: &Document) {
        self.ask(Purpose::ForDialog, title.into(), None, document);
    }

    pub fn add_folder(&mut self, document: &Document) {
        self.ask(Purpose::AddFolder, "Add a folder of patterns".into(), None, document);
    }

    pub fn export(&mut self, export: Export, document: &Document) {
        let extension = match export.kind {
            Kind::Png | Kind::Strip => "png",
            Kind::Gif => "gif",
            Kind::Csv => "csv",
        };
        let name = format!("{}.{extension}", suggested_stem(document));
        self.ask(Purpose::Export(export), "Export".into(), Some(name), document);
    }

    /// `notes` are on their way to the document.
    pub fn save_exercise(&mut self, notes: &Notes, document: &Document) {
        let name = Some(format!("{}.rle", stem_of(notes)));
        self.ask(Purpose::Save(Moment::Start), "Save the exercise".into(), name, document);
    }

    fn ask(
        &mut self,
        purpose: Purpose,
        title: String,
        new_name: Option<String>,
        document: &Document,
    ) {
        let beside_its_file = || Some(document.file.as_deref()?.parent()?.to_owned());
        let folder = self.folder.clone().or_else(beside_its_file);
        let wants_folder = matches!(purpose, Purpose::AddFolder);
        self.asking =
            Some((purpose, Picker::ask(FileQuestion { title, folder, new_name, wants_folder })));
    }
}

fn obey_action(
    action: On<Action>,
    mut dialog: ResMut<FileDialog>,
    mut panel: Panel,
    modes: Res<Modes>,
) {
    let document = panel.grid.document();
    let moment = dialog.moment_in(document.mode, modes.of(&panel.grid).saves);
    match (*action, &document.file) {
        (Action::Open, _) => dialog.ask(Purpose::Open, "Open a pattern".into(), None, document),
        (Action::Save, Some(_)) => panel.send(FileRequest::SaveAgain(moment)),
        (Action::Save | Action::SaveAs, _) => {
            let format = dialog.format_for(document);
            let what = match moment {
                _ if document.is_at_start() => "the board",
                Moment::Start => "the start",
                Moment::Current => "this generation",
            };
            let name = format!("{}.{}", suggested_stem(document), format.extension());
            dialog.ask(
                Purpose::Save(moment),
                format!("Save {what} as {}", format.label()),
                Some(name),
                document,
            );
        }
        _ => {}
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut dialog: ResMut<FileDialog>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
) {
    let Some((purpose, mut picker)) = dialog.asking.take() else { return };
    let path = match picker.show(root.ctx()) {
        Picked::NotYet => return dialog.asking = Some((purpose, picker)),
        Picked::Nothing => return,
        Picked::File(path) => path,
    };
    dialog.folder = path.parent().map(Path::to_owned);
    match purpose {
        Purpose::Open => panel.send(FileRequest::Open(Source::File(path))),
        Purpose::ForDialog => _ = panel.commands.write_message(FromSystem::Dropped(path)),
        Purpose::AddFolder => {
            // The settings file is JSON, which cannot hold any other path.
            let is_new = path.to_str().is_some() && !settings.folders.contains(&path);
            settings.folders.extend(is_new.then_some(path));
            panel.commands.trigger(Action::Library);
        }
        Purpose::Save(moment) => panel.send(FileRequest::Save(path, moment)),
        Purpose::Export(export) => panel.send(FileRequest::Export(path, export)),
    }
}

/// The name of the document's file, or else one from its title.
fn suggested_stem(document: &Document) -> String {
    let own = document.file.as_deref().and_then(Path::file_prefix);
    own.map_or_else(|| stem_of(&document.notes), |stem| stem.to_string_lossy().into_owned())
}

/// The first few words of the title.
fn stem_of(notes: &Notes) -> String {
    let name = notes.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "pattern".into() } else { words[..words.len().min(6)].join("-") }
}
