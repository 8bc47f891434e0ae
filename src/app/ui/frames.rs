//! The layouts. Three place the same pieces round the board, and a challenge has two of its own.
//!
//! ```text
//!  side panel                sheet            transport bar
//! ┌────────┬──────────┐     ┌───────────┐    ┌──────────────────┐
//! │ modes  │ caption  │     │ modes     │    │ caption          │
//! │ run    ├──────────┤     │ caption   │    ├──────────────────┤
//! │ status │          │     ├───────────┤    │                  │
//! │ tabs   │  board   │     │   board   │    │      board       │
//! │ page   │          │     ├───────────┤    │                  │
//! │        ├──────────┤     │ status    │    ├──────────────────┤
//! │        │ hint     │     │ run       │    │ run       status │
//! └────────┴──────────┘     │ (page)    │    └──────────────────┘
//!                           │ tabs      │
//!                           └───────────┘
//! ```

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{
    arrangement::Arrangement,
    hint_bar, pages,
    parts::{OpenPage, Slot, draw, fill},
    theme, transport, widgets,
};
use crate::play::Grid;

const SIDE_WIDTH: f32 = 316.0;
/// In a side panel lower than this, the head scrolls away with the page.
const MIN_HEIGHT_TO_PIN: f32 = 560.0;
/// The share of the screen's height that a raised sheet's page may take.
const SHEET_PAGE_SHARE: f32 = 0.43;
/// A raised sheet's page shrinks to leave the board this high, which is enough for a result's card…
const MIN_BOARD_HEIGHT: f32 = 220.0;
/// …but never below this.
const MIN_PAGE_HEIGHT: f32 = 120.0;
/// In a transport bar narrower than this, the status has a line of its own.
const MIN_WIDTH_FOR_ONE_LINE: f32 = 760.0;
/// The width of the transport bar's buttons, when the status is beside them.
const TRANSPORT_WIDTH: f32 = 400.0;

pub fn side_panel(world: &mut World, root: &mut Ui) {
    let panel = egui::Panel::left("side panel").resizable(false).exact_size(SIDE_WIDTH);
    panel.frame(theme::bar(14, 8)).show(root, |ui| {
        let is_pinned = ui.available_height() >= MIN_HEIGHT_TO_PIN;
        if is_pinned {
            side_head(world, ui);
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if !is_pinned {
                side_head(world, ui);
            }
            pages::show_open(world, ui);
        });
    });
    fill(world, root, Slot::Caption);
    hint_bar::show(world, root);
}

/// The part of the side panel that is the same on every page.
fn side_head(world: &mut World, ui: &mut Ui) {
    draw(world, ui, transport::title);
    draw(world, ui, transport::modes);
    draw(world, ui, transport::start_and_step);
    draw(world, ui, transport::speed);
    theme::well().show(ui, |ui| status(world, ui));
    fill(world, ui, Slot::SideHead);
    fill(world, ui, Slot::Legend);
    draw(world, ui, pages::tabs);
}

pub fn sheet(world: &mut World, root: &mut Ui) {
    let top = egui::Panel::top("modes").resizable(false).frame(theme::bar(8, 4));
    top.show(root, |ui| draw(world, ui, transport::modes_and_help));
    fill(world, root, Slot::Caption);

    let usual_page_height = root.ctx().viewport_rect().height() * SHEET_PAGE_SHARE;
    let room_for_sheet = root.available_rect_before_wrap().height() - MIN_BOARD_HEIGHT;
    let sheet = egui::Panel::bottom("sheet").resizable(false).frame(theme::bar(10, 6));
    sheet.show(root, |ui| {
        let top_of_sheet = ui.cursor().top();
        status(world, ui);
        fill(world, ui, Slot::Legend);
        draw(world, ui, transport::one_row);
        if Arrangement::of(ui.ctx()) == Arrangement::RaisedSheet {
            let used = ui.cursor().top() - top_of_sheet;
            let room_for_page = (room_for_sheet - used - pages::TABS_HEIGHT).max(MIN_PAGE_HEIGHT);
            page_of_sheet(world, ui, usual_page_height.min(room_for_page));
        }
        draw(world, ui, pages::tabs);
    });
    hint_bar::float(world, root);
}

/// The open page, which scrolls if it is higher than `height`.
fn page_of_sheet(world: &mut World, ui: &mut Ui, height: f32) {
    widgets::scrolling(ui, height, |ui| {
        let title = world.resource::<OpenPage>().title;
        fill(world, ui, Slot::TopOfSheet(title));
        pages::show_open(world, ui);
    });
}

pub fn transport_bar(world: &mut World, root: &mut Ui) {
    let bar = egui::Panel::bottom("transport bar").resizable(false).frame(theme::bar(10, 6));
    bar.show(root, |ui| {
        if ui.available_width() < MIN_WIDTH_FOR_ONE_LINE {
            status(world, ui);
            draw(world, ui, transport::without_panel);
        } else {
            ui.horizontal(|ui| {
                let size = egui::vec2(TRANSPORT_WIDTH, ui.spacing().interact_size.y);
                ui.allocate_ui(size, |ui| draw(world, ui, transport::without_panel));
                ui.add_space(8.0);
                status(world, ui);
            });
        }
    });
    fill(world, root, Slot::Caption);
}

/// A challenge's task and controls, in the side panel's place.
pub fn puzzle(world: &mut World, root: &mut Ui) {
    let panel = egui::Panel::left("puzzle").resizable(false).exact_size(SIDE_WIDTH);
    panel.frame(theme::bar(14, 10)).show(root, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            fill(world, ui, Slot::Task);
            fill(world, ui, Slot::TaskControls);
        });
    });
    fill(world, root, Slot::Caption);
    hint_bar::show(world, root);
}

/// A challenge's task above the board, and its controls below.
pub fn puzzle_sheet(world: &mut World, root: &mut Ui) {
    // A panel remembers its height, so each challenge has panels of its own.
    let name = world.resource::<Grid>().document().notes.name.clone();
    let top = egui::Panel::top(egui::Id::new(("task", &name))).resizable(false);
    top.frame(theme::bar(10, 6)).show(root, |ui| fill(world, ui, Slot::Task));
    fill(world, root, Slot::Caption);

    let foot = egui::Panel::bottom(egui::Id::new(("task controls", &name))).resizable(false);
    foot.frame(theme::bar(10, 6)).show(root, |ui| fill(world, ui, Slot::TaskControls));
    hint_bar::float(world, root);
}

/// The mode's figures and its sentence, close together.
fn status(world: &mut World, ui: &mut Ui) {
    let is_roomy = Arrangement::of(ui.ctx()) == Arrangement::Side;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = if is_roomy { 2.0 } else { 0.0 };
        fill(world, ui, Slot::Status);
    });
}
