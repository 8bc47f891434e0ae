//! Asking the user for a file, and what is then done with it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::{
    export::{Export, ExportKind},
    formats::Format,
    model::{BoardId, Document, Moment, Notes, backup},
};

use super::{AddUi, Panel, Slot, block_board};
use crate::{
    app::{
        actions::Action,
        modes::{ModeInfo, Modes},
        settings::Settings,
    },
    play::{Belongings, FileRequest, Source},
    shell::{FileQuestion, FromSystem, Picked, picker::Picker},
};

/// A suggested name has no more of the title's words than this.
const MOST_WORDS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileDialog>().add_observer(obey_action).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
pub struct FileDialog {
    asking: Option<(Purpose, Picker)>,
    /// The folder that the last file was picked in.
    folder: Option<PathBuf>,
    /// The format that the user has chosen for new files.
    pub format: Option<Format>,
    /// The generation that the user has chosen to save, and for which board.
    moment: Option<(BoardId, Moment)>,
}

/// What the file is wanted for.
enum Purpose {
    Open,
    /// Another dialog has asked. It gets the file as if that had been dropped on the window.
    ForDialog,
    FolderForDialog,
    /// A folder for the library to list.
    AddFolder,
    Save(Moment),
    Export(Export),
    BackUp(Box<Belongings>),
    /// A new file with this content.
    Write(Vec<u8>),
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
    pub fn moment_for(&self, document: &Document, mode: &ModeInfo) -> Moment {
        if let Some((board, chosen)) = self.moment
            && board == document.id
        {
            return chosen;
        }
        // A question is about its start, and a later generation of a comparison is two boards.
        let needs_its_start =
            document.notes.exercise.is_some() || document.current.comparison().is_some();
        if needs_its_start { Moment::Start } else { mode.saves }
    }

    pub fn choose_moment(&mut self, document: &Document, moment: Moment) {
        self.moment = Some((document.id, moment));
    }

    pub fn open_for_dialog(&mut self, title: &str, document: &Document) {
        self.ask(Purpose::ForDialog, title, None, document);
    }

    pub fn open_folder_for_dialog(&mut self, title: &str, document: &Document) {
        self.ask(Purpose::FolderForDialog, title, None, document);
    }

    pub fn save_bytes(&mut self, name: String, bytes: Vec<u8>, document: &Document) {
        self.ask(Purpose::Write(bytes), "Save", Some(name), document);
    }

    pub fn add_folder(&mut self, document: &Document) {
        self.ask(Purpose::AddFolder, "Add a folder of patterns", None, document);
    }

    pub fn export(&mut self, export: Export, document: &Document) {
        let extension = match export.kind {
            ExportKind::Png | ExportKind::Strip => "png",
            ExportKind::Gif => "gif",
            ExportKind::Csv => "csv",
        };
        let name = format!("{}.{extension}", suggested_stem(document));
        self.ask(Purpose::Export(export), "Export", Some(name), document);
    }

    pub fn back_up(&mut self, belongings: Belongings, document: &Document) {
        let name = format!("my-work.{}", backup::EXTENSION);
        self.ask(Purpose::BackUp(Box::new(belongings)), "Back up", Some(name), document);
    }

    /// Opening a backup restores it.
    pub fn restore(&mut self, document: &Document) {
        self.ask(Purpose::Open, "Restore a backup", None, document);
    }

    /// `notes` are the exercise's, which have yet to reach the document.
    pub fn save_exercise(&mut self, notes: &Notes, document: &Document) {
        let name = format!("{}.rle", stem_of_title(notes));
        self.ask(Purpose::Save(Moment::Start), "Save the exercise", Some(name), document);
    }

    fn save_as(&mut self, moment: Moment, document: &Document) {
        let format = self.format_for(document);
        let what = match moment {
            _ if document.is_at_start() => "the board",
            Moment::Start => "the start",
            Moment::Current => "this generation",
        };
        let title = format!("Save {what} as {}", format.label());
        let name = format!("{}.{}", suggested_stem(document), format.extension());
        self.ask(Purpose::Save(moment), &title, Some(name), document);
    }

    /// `new_name` is the name to suggest for a new file. Without one, an existing file is picked.
    fn ask(
        &mut self,
        purpose: Purpose,
        title: &str,
        new_name: Option<String>,
        document: &Document,
    ) {
        let beside_its_file = document.path().and_then(Path::parent);
        let question = FileQuestion {
            title: title.into(),
            folder: self.folder.as_deref().or(beside_its_file).map(Path::to_owned),
            new_name,
            wants_folder: matches!(purpose, Purpose::AddFolder | Purpose::FolderForDialog),
        };
        self.asking = Some((purpose, Picker::ask(question)));
    }
}

fn obey_action(
    action: On<Action>,
    mut dialog: ResMut<FileDialog>,
    mut panel: Panel,
    modes: Res<Modes>,
) {
    let document = panel.grid.document();
    let moment = dialog.moment_for(document, modes.of(&panel.grid));
    match *action {
        Action::Open => dialog.ask(Purpose::Open, "Open a pattern", None, document),
        Action::Save if document.file.is_some() => panel.send(FileRequest::SaveAgain(moment)),
        Action::Save | Action::SaveAs => dialog.save_as(moment, document),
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
        Picked::NotYet => {
            block_board(root.ctx());
            dialog.asking = Some((purpose, picker));
            return;
        }
        Picked::Nothing => return,
        Picked::File(path) => path,
    };
    dialog.folder = path.parent().map(Path::to_owned);
    match purpose {
        Purpose::Open => panel.send(FileRequest::Open(Source::File(path))),
        Purpose::ForDialog | Purpose::FolderForDialog => {
            panel.commands.write_message(FromSystem::Dropped(path));
        }
        Purpose::AddFolder => {
            // The settings file is JSON, which can hold a path only if it is Unicode.
            if path.to_str().is_some() && !settings.folders.contains(&path) {
                settings.folders.push(path);
            }
            panel.commands.trigger(Action::Library);
        }
        Purpose::Save(moment) => panel.send(FileRequest::Save(path, moment)),
        Purpose::BackUp(belongings) => panel.send(FileRequest::BackUp(path, belongings)),
        Purpose::Write(bytes) => panel.send(FileRequest::Write(path, bytes)),
        Purpose::Export(export) => panel.send(FileRequest::Export(path, export)),
    }
}

/// The name of the document's file without its extension, or else a name made from its title.
fn suggested_stem(document: &Document) -> String {
    match document.path().and_then(Path::file_prefix) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => stem_of_title(&document.notes),
    }
}

/// The first few words of the title, in lower case and joined by hyphens.
fn stem_of_title(notes: &Notes) -> String {
    let title = notes.name.as_deref().unwrap_or_default().to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MOST_WORDS).collect::<Vec<_>>().join("-");
    if stem.is_empty() { "pattern".into() } else { stem }
}
