//! Exercises: the Learn page, the caption that asks the question, and the form for writing one.

pub mod active;
mod author;
mod caption;
mod page;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::ui::{AddUi, Page, Slot};

pub(super) fn plugin(app: &mut App) {
    let tab =
        Page { icon: icon::GRADUATION_CAP, title: "Learn", tip: "Exercises, and the checker" };
    app.add_plugins((active::plugin, author::plugin))
        .add_page(tab, page::show)
        .add_ui(Slot::Page(tab.title), page::show_others)
        .add_ui(Slot::TaskControls, page::reword_button)
        .add_ui(Slot::Caption, caption::show);
}
