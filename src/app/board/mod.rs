//! The board itself: the page for its size and edges, and the edges, labels and rules shown on it.

pub mod edges;
mod labels;
mod page;
pub mod rules_card;
pub mod soup;
pub mod symmetric_soup;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::ui::{AddUi, Page, Slot};

pub(super) fn plugin(app: &mut App) {
    let tab = Page { icon: icon::GRID_FOUR, title: "Board", tip: "Size, edges and rule" };
    app.add_page(tab, page::show)
        .add_ui(Slot::OverBoard, rules_card::show)
        .add_ui(Slot::OverBoard, labels::show);
}
