//! The panel's pages, and their tabs. A page is a file here and a line in [`plugin`].

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    arrangement::Arrangement,
    parts::{AddUi, OpenPage, Page, Parts, Slot, fill},
    theme, widgets,
};
use crate::app::modes::Playing;

pub const PLAY: &str = "Play";
pub const LOOK: &str = "Look";
const TAB_HEIGHT: f32 = 42.0;

pub(super) fn plugin(app: &mut App) {
    let page = |icon, title, tip| Page { icon, title, tip };
    app.insert_resource(OpenPage { title: PLAY, is_raised: false })
        .add_page(page(icon::SHAPES, PLAY, "What is on the board"), play)
        .add_systems(Update, turn_to_play.run_if(state_changed::<Playing>));
}

fn play(InMut(ui): InMut<Ui>, world: &mut World) {
    fill(world, ui, Slot::Play);
}

/// Each mode opens on its own controls.
fn turn_to_play(mut open: ResMut<OpenPage>) {
    open.title = PLAY;
}

pub fn show_open(world: &mut World, ui: &mut Ui) {
    let title = world.resource::<OpenPage>().title;
    ui.push_id(title, |ui| fill(world, ui, Slot::Page(title)));
}

pub fn tabs(InMut(ui): InMut<Ui>, parts: Res<Parts>, mut open: ResMut<OpenPage>) {
    let is_sheet = Arrangement::of(ui.ctx()).is_sheet();
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), TAB_HEIGHT + 4.0), Sense::hover());
    let size = vec2(row.width() / parts.pages.len() as f32, row.height() - 2.0);
    if !is_sheet {
        ui.painter().hline(row.x_range(), row.bottom() - 2.0, (1.0, theme::LINE));
    }
    for (index, &Page { icon, title, tip }) in parts.pages.iter().enumerate() {
        let place = egui::Rect::from_min_size(row.min + vec2(size.x * index as f32, 0.0), size);
        let tab = widgets::named(ui.interact(place, ui.id().with(title), Sense::click()), title);
        let is_open = open.title == title && (open.is_raised || !is_sheet);
        if tab.clicked() {
            *open = OpenPage { title, is_raised: is_sheet && !is_open };
        }

        let (painter, ink) = (ui.painter(), if is_open { theme::ACCENT } else { theme::MUTED });
        if tab.hovered() || tab.has_focus() {
            painter.rect_filled(place.shrink(1.0), 6, theme::CONTROL);
        }
        if is_open {
            painter.hline(place.x_range().shrink(4.0), place.bottom(), (2.0, ink));
        }
        for (text, size, drop) in [(icon, 18.0, 14.0), (title, 12.0, 32.0)] {
            let at = place.center_top() + vec2(0.0, drop);
            painter.text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
        }
        tab.on_hover_text(tip);
    }
}
