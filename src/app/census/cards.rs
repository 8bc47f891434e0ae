//! Objects as small cards with pictures, a page of them at a time.

use bevy_egui::egui::{self, Align2, Button, FontId, RichText, Sense, Ui, text::LayoutJob, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::life::{Cells, Species};

use crate::app::ui::{theme, widgets};

const COLUMNS: usize = 2;
const GAP: f32 = 4.0;
/// A picture of more cells than this shows only some of them.
const MOST_CELLS: usize = 1500;

pub struct Card<'a> {
    pub species: &'a Species,
    pub count: String,
}

/// Shows `summary` and as many cards as there is room for. Gives the index of one that was clicked.
pub fn show(
    ui: &mut Ui,
    summary: &str,
    cards: &[Card],
    page: &mut usize,
    tip: &str,
) -> Option<usize> {
    let height = widgets::height(ui).max(36.0);
    let room = ui.clip_rect().bottom() - ui.cursor().top() - widgets::height(ui) - 3.0 * GAP;
    let per_page = COLUMNS * ((room / (height + GAP)) as usize).clamp(2, 12);
    let last = cards.len().saturating_sub(1) / per_page;
    *page = (*page).min(last);
    egui::Sides::new().height(widgets::height(ui)).shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(summary).color(theme::MUTED).size(13.0)),
        |ui| {
            if last > 0 {
                *page += usize::from(turn(ui, icon::CARET_RIGHT, "More objects", *page < last));
                *page -= usize::from(turn(ui, icon::CARET_LEFT, "Earlier objects", *page > 0));
            }
        },
    );

    let shown = cards.len().saturating_sub(*page * per_page).min(per_page);
    let size = vec2((ui.available_width() + GAP) / COLUMNS as f32 - GAP, height);
    let rows = shown.div_ceil(COLUMNS) as f32;
    let (grid, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (rows * (height + GAP) - GAP).max(0.0)),
        Sense::hover(),
    );
    let mut clicked = None;
    for (slot, index) in (*page * per_page..).take(shown).enumerate() {
        let step = vec2((slot % COLUMNS) as f32, (slot / COLUMNS) as f32) * (size + vec2(GAP, GAP));
        if card(ui, egui::Rect::from_min_size(grid.min + step, size), &cards[index], tip) {
            clicked = Some(index);
        }
    }
    clicked
}

fn turn(ui: &mut Ui, icon: &str, name: &str, is_enabled: bool) -> bool {
    let side = widgets::height(ui);
    let button = ui.add_enabled_ui(is_enabled, |ui| widgets::sized(ui, side, Button::new(icon)));
    widgets::named(button.inner, name).on_hover_text(name).clicked()
}

fn card(ui: &Ui, place: egui::Rect, Card { species, count }: &Card, tip: &str) -> bool {
    // By its code, so that a click is not lost when the order changes under the pointer.
    let (id, title) = (ui.id().with(&species.code), species.title());
    let button =
        widgets::named(ui.interact(place, id, Sense::click()), &format!("{title}: {count}"));
    let (painter, is_lit) = (ui.painter(), button.hovered() || button.has_focus());
    painter.rect_filled(place, 6, if is_lit { theme::HOVERED } else { theme::WELL });
    let side = place.height() - 8.0;
    picture(
        painter,
        egui::Rect::from_min_size(place.min + vec2(4.0, 4.0), vec2(side, side)),
        &species.picture,
    );

    let left = place.left_center() + vec2(side + 10.0, 0.0);
    let mut name =
        LayoutJob::simple_singleline(title.clone(), FontId::proportional(13.0), theme::TEXT);
    name.wrap = egui::text::TextWrapping::truncate_at_width(place.right() - left.x - 3.0);
    let name = painter.layout_job(name);
    painter.galley(left - vec2(0.0, name.size().y), name, theme::TEXT);
    painter.text(
        left + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        count,
        FontId::proportional(12.0),
        theme::MUTED,
    );
    let about = |ui: &mut Ui| {
        ui.label(format!("{title}, {}", species.class.words()));
        ui.weak(format!("{:.60}\n{tip}", species.code));
    };
    button.on_hover_ui(about).clicked()
}

fn picture(painter: &egui::Painter, frame: egui::Rect, cells: &Cells) {
    let Some(bounds) = cells.bounds() else { return };
    let size = vec2(bounds.width as f32, bounds.height as f32);
    let pitch = (frame.width() / size.max_elem()).min(6.0);
    // Whole points keep small objects even.
    let pitch = if pitch >= 2.0 { pitch.floor() } else { pitch };
    let corner = (frame.center() - size * pitch / 2.0).round();
    let side = if pitch >= 4.0 { pitch - 1.0 } else { pitch.max(1.0) };
    let mut mesh = egui::Mesh::default();
    for (cell, state) in cells.iter().step_by(cells.population() as usize / MOST_CELLS + 1) {
        let at = corner + vec2(cell.x as f32, cell.y as f32) * pitch;
        let ink = if state == 1 { theme::ACCENT } else { theme::SELECTED };
        mesh.add_colored_rect(egui::Rect::from_min_size(at, vec2(side, side)), ink);
    }
    painter.add(mesh);
}
