//! The file dialog. It is drawn with egui, so it needs nothing of the desktop.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_egui::egui;
use egui_file_dialog::{
    DialogState, Disks, FileDialog, FileSystem, Metadata, NativeFileSystem, UserDirectories,
};
use lifelab_core::platform::{folders, in_plain_words};

use crate::shell::{FileQuestion, Picked};

pub struct Picker {
    question: FileQuestion,
    dialog: FileDialog,
    has_opened: bool,
}

impl Picker {
    pub fn ask(question: FileQuestion) -> Self {
        let mut dialog = FileDialog::with_file_system(Arc::new(PlainSpoken))
            .title(&question.title)
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([760.0, 500.0])
            // On other systems, every disk is somewhere under `/`.
            .show_devices(cfg!(windows))
            .show_menu_button(false);
        let given = question.folder.clone().filter(|folder| folder.is_dir());
        if let Some(folder) = given.or_else(folders::first_to_browse) {
            dialog = dialog.initial_directory(folder);
        }
        match &question.new_name {
            Some(name) => {
                dialog = dialog.default_file_name(name);
                dialog.save_file();
            }
            None if question.wants_folder => dialog.pick_directory(),
            None => dialog.pick_file(),
        }
        Self { question, dialog, has_opened: false }
    }

    /// Called in every frame until there is an answer.
    pub fn show(&mut self, ctx: &egui::Context) -> Picked {
        // The box for the file's name asks for the keyboard only once. Another dialog that is still
        // closing would keep the keyboard from it, and so would the click that asked for the file.
        // So this dialog waits for both.
        let is_under_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        let is_opening_click = !self.has_opened && ctx.input(|input| input.pointer.any_click());
        if is_under_dialog || is_opening_click {
            ctx.request_repaint();
            return Picked::NotYet;
        }
        self.has_opened = true;
        let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
        if escaped || *self.dialog.update(ctx).state() == DialogState::Cancelled {
            return Picked::Nothing;
        }
        let Some(typed) = self.dialog.take_picked() else { return Picked::NotYet };
        let path = completed(&typed, self.question.new_name.as_deref());
        if path == typed || !path.exists() {
            return Picked::File(path);
        }
        // The completed name is taken, and the dialog has not asked about overwriting that one.
        *self = Self::ask(FileQuestion {
            folder: path.parent().map(Path::to_owned),
            new_name: path.file_name().map(|name| name.to_string_lossy().into_owned()),
            ..self.question.clone()
        });
        Picked::NotYet
    }
}

/// A new file's name that was typed without an extension takes that of the suggested one.
fn completed(typed: &Path, suggested: Option<&str>) -> PathBuf {
    match suggested.and_then(|name| Path::new(name).extension()) {
        Some(extension) if typed.extension().is_none() => typed.with_extension(extension),
        _ => typed.to_owned(),
    }
}

/// The real file system, with its errors in plain words, since the dialog shows them unchanged.
struct PlainSpoken;

fn explained(doing: &str, error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("This folder cannot be {doing}: {}.", in_plain_words(&error)),
    )
}

impl FileSystem for PlainSpoken {
    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        NativeFileSystem.read_dir(path).map_err(|error| explained("opened", error))
    }

    fn create_dir(&self, path: &Path) -> io::Result<()> {
        NativeFileSystem.create_dir(path).map_err(|error| explained("made", error))
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        NativeFileSystem.metadata(path)
    }

    fn is_dir(&self, path: &Path) -> bool {
        NativeFileSystem.is_dir(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        NativeFileSystem.is_file(path)
    }

    fn get_disks(&self, canonicalize_paths: bool) -> Disks {
        NativeFileSystem.get_disks(canonicalize_paths)
    }

    fn is_path_hidden(&self, path: &Path) -> bool {
        NativeFileSystem.is_path_hidden(path)
    }

    fn user_dirs(&self, canonicalize_paths: bool) -> Option<UserDirectories> {
        NativeFileSystem.user_dirs(canonicalize_paths)
    }

    fn current_dir(&self) -> io::Result<PathBuf> {
        NativeFileSystem.current_dir()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_takes_the_chosen_type() {
        let saved_as = |typed| completed(Path::new(typed), Some("glider.mc"));
        assert_eq!(
            [saved_as("ship"), saved_as("ship.rle")],
            ["ship.mc", "ship.rle"].map(Path::new)
        );
    }

    #[test]
    fn a_missing_folder_is_explained() {
        let error = PlainSpoken.read_dir(&tempfile::tempdir().unwrap().path().join("gone"));
        assert_eq!(
            error.unwrap_err().to_string(),
            "This folder cannot be opened: there is no such file or folder."
        );
    }
}
