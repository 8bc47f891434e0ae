//! The panel's pages, and their tabs.
//!
//! A feature adds a page with `app.add_page`. CONTRIBUTING.md has a whole example.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    arrangement::Arrangement,
    parts::{AddUi, OpenPage, Page, Parts, Slot, fill},
    theme, transport, widgets,
};
use crate::app::{modes::Playing, phase::Phase};

/// The title of the first page, which holds the mode's own controls.
pub const PLAY: &str = "Play";
pub const TABS_HEIGHT: f32 = 46.0;
/// The thickness of the line under the open tab.
const UNDERLINE: f32 = 2.0;
const ICON_FONT: FontId = FontId::proportional(18.0);
const TITLE_FONT: FontId = FontId::proportional(12.0);
/// How far below a tab's top the middle of its icon is, and the middle of its title.
const ICON_DROP: f32 = 14.0;
const TITLE_DROP: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    let tab = Page { icon: icon::SHAPES, title: PLAY, tip: "What is on the board" };
    app.insert_resource(OpenPage { title: PLAY, is_raised: false })
        .add_page(tab, show_play)
        .add_ui(Slot::TopOfSheet(PLAY), transport::speed)
        .add_systems(Update, turn_to_play.in_set(Phase::React).run_if(state_changed::<Playing>));
}

fn show_play(InMut(ui): InMut<Ui>, world: &mut World) {
    fill(world, ui, Slot::Play);
}

/// Each mode opens on its own controls.
fn turn_to_play(mut open: ResMut<OpenPage>) {
    open.title = PLAY;
}

pub fn show_open(world: &mut World, ui: &mut Ui) {
    let title = world.resource::<OpenPage>().title;
    // egui remembers widgets by id, and two pages must not share what it remembers.
    ui.push_id(title, |ui| fill(world, ui, Slot::Page(title)));
}

pub fn tabs(InMut(ui): InMut<Ui>, parts: Res<Parts>, mut open: ResMut<OpenPage>) {
    let is_sheet = Arrangement::of(ui.ctx()).is_sheet();
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), TABS_HEIGHT), Sense::hover());
    let height = row.height() - UNDERLINE;
    if !is_sheet {
        ui.painter().hline(row.x_range(), row.top() + height, (1.0, theme::LINE));
    }

    let mut corner = row.left_top();
    for (page, width) in parts.pages.iter().zip(tab_widths(ui, &parts.pages, row.width())) {
        let place = egui::Rect::from_min_size(corner, vec2(width, height));
        corner.x += width;
        let is_on_show = open.title == page.title && (open.is_raised || !is_sheet);
        if tab(ui, page, place, is_on_show).clicked() {
            open.title = page.title;
            // A tap on the tab that is on show lowers the sheet again.
            open.is_raised = is_sheet && !is_on_show;
        }
    }
}

/// The tabs share the row equally if every title fits its share. Otherwise each title gets the same
/// margin.
fn tab_widths(ui: &Ui, pages: &[Page], row_width: f32) -> Vec<f32> {
    let count = pages.len() as f32;
    let titles: Vec<f32> =
        pages.iter().map(|page| widgets::text_width(ui, page.title, TITLE_FONT)).collect();
    let equal_share = row_width / count;
    if titles.iter().all(|&title| title <= equal_share) {
        return vec![equal_share; pages.len()];
    }
    let margin = (row_width - titles.iter().sum::<f32>()) / count;
    titles.iter().map(|title| title + margin).collect()
}

fn tab(ui: &Ui, page: &Page, place: egui::Rect, is_on_show: bool) -> Response {
    let response = ui.interact(place, ui.id().with(page.title), Sense::click());
    let painter = ui.painter();
    let ink = if is_on_show { theme::ACCENT } else { theme::MUTED };
    if response.hovered() || response.has_focus() {
        painter.rect_filled(place.shrink(1.0), 6, theme::CONTROL);
    }
    if is_on_show {
        painter.hline(place.x_range().shrink(4.0), place.bottom(), (UNDERLINE, ink));
    }
    let top = place.center_top();
    painter.text(top + vec2(0.0, ICON_DROP), Align2::CENTER_CENTER, page.icon, ICON_FONT, ink);
    painter.text(top + vec2(0.0, TITLE_DROP), Align2::CENTER_CENTER, page.title, TITLE_FONT, ink);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_toggled(is_on_show.into()));
    widgets::named(response, page.title).on_hover_text(page.tip)
}
