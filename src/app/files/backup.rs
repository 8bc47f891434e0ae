//! Back up and Restore, and the one time that a browser offers a backup unasked.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::number::counted,
    model::{Document, Provenance, achievements::Achievements},
};

use crate::{
    app::{
        phase::Phase,
        progress::PlayerProgress,
        requests::BackupRestored,
        settings::Settings,
        ui::{AddUi, Slot, arrangement::Arrangement, file_dialog::FileDialog, result, widgets},
    },
    play::{Belongings, Editor, Files, Grid, Notices, Playback, Restored},
    shell,
};

/// Fewer wins than this are soon won again, and a drawing of fewer cells is soon drawn again.
const WINS_WORTH_KEEPING: usize = 5;
const CELLS_WORTH_KEEPING: u128 = 100;

const BACK_UP_TIP: &str = "Save your stars, finds, patterns and drawings in one file";
const RESTORE_TIP: &str = "Add what a backup holds. Nothing here is lost";
const OFFER: &str = "A browser may delete what a site has stored, and Safari does so after a week \
    away. A backup is one file with your stars, finds, patterns and drawings.";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Storage { may_be_deleted: shell::may_delete_storage })
        .add_systems(Update, (merge_progress, ask_to_keep_storage).in_set(Phase::React))
        .add_ui(Slot::OverBoard, offer);
}

/// What is known of the place where the data folder is.
#[derive(Resource)]
pub(super) struct Storage {
    pub may_be_deleted: fn() -> bool,
}

/// What a backup needs.
#[derive(SystemParam)]
pub(super) struct Backups<'w> {
    grid: Res<'w, Grid>,
    progress: Res<'w, PlayerProgress>,
}

impl Backups<'_> {
    /// The two buttons of the File page.
    pub fn buttons(&self, ui: &mut Ui, dialog: &mut FileDialog) {
        ui.columns_const(|[left, right]| {
            if widgets::wide_button(left, icon::DOWNLOAD_SIMPLE, "Back up", BACK_UP_TIP) {
                self.back_up(dialog);
            }
            if widgets::wide_button(right, icon::UPLOAD_SIMPLE, "Restore", RESTORE_TIP) {
                dialog.restore(self.grid.document());
            }
        });
    }

    fn back_up(&self, dialog: &mut FileDialog) {
        let boards = self.grid.documents().cloned().collect();
        let belongings = Belongings { progress: self.progress.0.clone(), boards };
        dialog.back_up(belongings, self.grid.document());
    }

    fn has_something_to_lose(&self) -> bool {
        let is_a_real_drawing = |board: &Document| {
            // A soup with a cell added to it has a title, and is no great loss.
            board.has_unsaved_work()
                && board.notes.name.is_none()
                && board.provenance == Provenance::Own
                && board.start.population() >= CELLS_WORTH_KEEPING
        };
        self.progress.wins.len() >= WINS_WORTH_KEEPING
            || self.grid.documents().any(is_a_real_drawing)
    }
}

/// Firefox puts the question to the user, so it is not asked before it matters.
fn ask_to_keep_storage(backups: Backups, files: Res<Files>, mut has_asked: Local<bool>) {
    if !*has_asked && files.data_folder().is_some() && backups.has_something_to_lose() {
        shell::ask_to_keep_storage();
        *has_asked = true;
    }
}

fn offer(
    InMut(root): InMut<Ui>,
    backups: Backups,
    storage: Res<Storage>,
    files: Res<Files>,
    playback: Res<Playback>,
    editor: Res<Editor>,
    notices: Res<Notices>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<FileDialog>,
) {
    let is_at_risk = files.data_folder().is_some() && (storage.may_be_deleted)();
    if settings.was_offered_a_backup || !is_at_risk || !backups.has_something_to_lose() {
        return;
    }
    // The offer waits for a moment when it covers nothing and interrupts nothing.
    let is_busy = playback.is_running()
        || editor.is_drawing()
        || editor.holds_cells()
        || backups.grid.document().is_attempt();
    if is_busy || notices.latest().is_some() || !Arrangement::of(root.ctx()).has_room() {
        return;
    }
    result::card(root, "backup", |ui| {
        ui.label(RichText::new("Keep a copy of your work").size(17.0).strong());
        ui.label(OFFER);
        let choices = [("Back up now", BACK_UP_TIP), ("No thanks", "Back up is on the File page")];
        let Some(choice) = result::buttons(ui, &choices) else { return };
        settings.was_offered_a_backup = true;
        if choice == 0 {
            backups.back_up(&mut dialog);
        }
    });
}

fn merge_progress(
    mut restored: MessageReader<BackupRestored>,
    mut progress: ResMut<PlayerProgress>,
    mut notices: ResMut<Notices>,
) {
    for BackupRestored(Restored { progress: theirs, added }) in restored.read() {
        let before = progress.0.clone();
        let mut theirs = theirs.clone();
        theirs.classwork.ready_to_restore_into(&before.classwork);
        progress.merge(theirs.clone());
        // Of two drafts only the later stays a draft, though they may have nothing in common.
        for draft in [before.classwork.draft.get(), theirs.classwork.draft.get()] {
            if draft != progress.classwork.draft.get() {
                progress.classwork.shelve(draft);
            }
        }
        let mut gains = gains(&before, &progress);
        match added {
            Ok(added) => {
                gains.push((added.drawings, "drawing"));
                gains.push((added.patterns, "pattern"));
                gains.push((added.rules, "rule"));
                notices.info(report(&gains, before != progress.0));
            }
            Err(why) => notices.alarm(format!(
                "Your stars and finds are restored, but not every pattern and drawing: {why}"
            )),
        }
    }
}

/// How many of each thing are new or better.
fn gains(before: &Achievements, after: &Achievements) -> Vec<(u64, &'static str)> {
    let wins = after.wins.iter().filter(|&(title, win)| before.wins.get(title) != Some(win));
    let records =
        after.records.iter().filter(|&(side, best)| before.records.get(side) != Some(best));
    vec![
        (wins.count() as u64, "solution"),
        (records.count() as u64, "record"),
        ((after.finds.len() - before.finds.len()) as u64, "find"),
    ]
}

fn report(gains: &[(u64, &str)], has_progress_changed: bool) -> String {
    let gains: Vec<_> = gains.iter().filter(|&&(count, _)| count > 0).collect();
    let listed: Vec<String> = gains.iter().map(|&&(count, thing)| counted(count, thing)).collect();
    if gains.iter().any(|&&(_, thing)| thing == "drawing") {
        format!("Restored {}. Drawings are in File > Recent", listed.join(", "))
    } else if !gains.is_empty() {
        format!("Restored {}", listed.join(", "))
    } else if has_progress_changed {
        "Restored your progress".into()
    } else {
        "Everything in that backup is here already".into()
    }
}
