//! Files: the page for opening and saving, the recent boards, backups, and what a file's script asks of a run.

mod backup;
#[cfg(test)]
mod backup_tests;
mod page;
mod recent;
mod scripts;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::ui::{AddUi, Page};

pub(super) fn plugin(app: &mut App) {
    let tab = Page { icon: icon::FOLDER, title: "File", tip: "Open, save, and export pictures" };
    app.add_plugins((backup::plugin, recent::plugin, scripts::plugin)).add_page(tab, page::show);
}
