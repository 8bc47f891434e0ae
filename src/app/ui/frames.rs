//! The three layouts. They place the same pieces round the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{
    hint_bar, pages,
    parts::{OpenPage, Slot, draw, fill},
    theme, transport,
};
use crate::app::look::colour;

const SIDE_WIDTH: f32 = 316.0;
/// In a lower panel than this, the head scrolls with the page.
const MIN_HEIGHT_TO_PIN: f32 = 560.0;
/// The share of the screen that a raised sheet's page may take.
const SHEET_PAGE_SHARE: f32 = 0.43;
/// In a narrower transport bar, the status has a line of its own.
const MIN_WIDTH_FOR_ONE_LINE: f32 = 760.0;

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

fn side_head(world: &mut World, ui: &mut Ui) {
    draw(world, ui, transport::title);
    draw(world, ui, transport::modes);
    draw(world, ui, transport::start_and_step);
    draw(world, ui, transport::speed);
    theme::well().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        fill(world, ui, Slot::Status);
    });
    draw(world, ui, colour::choice);
    draw(world, ui, colour::legend);
    draw(world, ui, pages::tabs);
}

pub fn sheet(world: &mut World, root: &mut Ui, is_raised: bool) {
    let top = egui::Panel::top("modes").resizable(false).frame(theme::bar(8, 4));
    top.show(root, |ui| draw(world, ui, transport::modes_and_help));

    let page_height = root.max_rect().height() * SHEET_PAGE_SHARE;
    let sheet = egui::Panel::bottom("sheet").resizable(false).frame(theme::bar(10, 6));
    sheet.show(root, |ui| {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            fill(world, ui, Slot::Status);
        });
        draw(world, ui, colour::legend);
        draw(world, ui, transport::one_row);
        if is_raised {
            let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
            scroll.min_scrolled_height(page_height).max_height(page_height).show(ui, |ui| {
                // These have no room in the lowered sheet, so they come with the pages that they suit.
                match world.resource::<OpenPage>().title {
                    pages::PLAY => draw(world, ui, transport::speed),
                    pages::LOOK => draw(world, ui, colour::choice),
                    _ => {}
                }
                pages::show_open(world, ui);
            });
        }
        draw(world, ui, pages::tabs);
    });
    if !is_raised {
        fill(world, root, Slot::Caption);
    }
    hint_bar::float(world, root);
}

pub fn transport_bar(world: &mut World, root: &mut Ui) {
    let bar = egui::Panel::bottom("transport bar").resizable(false).frame(theme::bar(10, 6));
    bar.show(root, |ui| {
        let status = |world: &mut World, ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                fill(world, ui, Slot::Status);
            });
        };
        if ui.available_width() < MIN_WIDTH_FOR_ONE_LINE {
            status(world, ui);
            draw(world, ui, transport::without_panel);
        } else {
            ui.horizontal(|ui| {
                let size = egui::vec2(400.0, ui.spacing().interact_size.y);
                ui.allocate_ui(size, |ui| draw(world, ui, transport::without_panel));
                ui.add_space(8.0);
                status(world, ui);
            });
        }
    });
    fill(world, root, Slot::Caption);
}
