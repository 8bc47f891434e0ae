//! How the board looks: its colours, and which part of it is in view.

pub mod colour;
mod page;
mod places;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::ui::{AddUi, Page, Slot};

const LOOK: &str = "Look";

pub(super) fn plugin(app: &mut App) {
    let tab = Page { icon: icon::PALETTE, title: LOOK, tip: "Palette, trails and text size" };
    app.add_page(tab, page::show)
        .add_ui(Slot::SideHead, colour::choice)
        .add_ui(Slot::TopOfSheet(LOOK), colour::choice)
        .add_ui(Slot::Legend, colour::legend)
        .add_ui(Slot::OverBoard, places::point_home);
}
