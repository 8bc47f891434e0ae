//! Objects as small cards with pictures, a page of them at a time.

use bevy_egui::egui::{self, Align2, FontId, Rect, RichText, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::life::{Cells, Species};

use crate::app::ui::{theme, widgets};

const COLUMNS: usize = 2;
const FEWEST_ROWS: usize = 2;
const MOST_ROWS: usize = 12;
/// A picture of more cells than this shows only some of them.
const MOST_CELLS: usize = 1500;

// These sizes are in points.
const GAP: f32 = 4.0;
const LEAST_CARD_HEIGHT: f32 = 36.0;
const CORNER_RADIUS: u8 = 6;
/// The space round a card's picture.
const PADDING: f32 = 4.0;
/// The space between a card's picture and its text.
const TEXT_GAP: f32 = 6.0;
const NAME_SIZE: f32 = 13.0;
const COUNT_SIZE: f32 = 12.0;
const LARGEST_CELL: f32 = 6.0;
/// Cells of at least this size have a line between them.
const SMALLEST_SPACED_CELL: f32 = 4.0;
/// Cells of at least this size take whole points, which keeps a small object even.
const SMALLEST_WHOLE_CELL: f32 = 2.0;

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
    let card_height = widgets::height(ui).max(LEAST_CARD_HEIGHT);
    let heading_height = widgets::height(ui) + 3.0 * GAP;
    let room = ui.clip_rect().bottom() - ui.cursor().top() - heading_height;
    let rows_that_fit = (room / (card_height + GAP)) as usize;
    let per_page = COLUMNS * rows_that_fit.clamp(FEWEST_ROWS, MOST_ROWS);
    let last_page = cards.len().saturating_sub(1) / per_page;
    *page = (*page).min(last_page);
    heading(ui, summary, page, last_page);

    let first = *page * per_page;
    let shown = &cards[first..cards.len().min(first + per_page)];
    // The pitch is the distance from one card to the next.
    let pitch = vec2((ui.available_width() + GAP) / COLUMNS as f32, card_height + GAP);
    let rows = shown.len().div_ceil(COLUMNS) as f32;
    let grid_size = vec2(ui.available_width(), (rows * pitch.y - GAP).max(0.0));
    let (grid, _) = ui.allocate_exact_size(grid_size, Sense::hover());
    let mut clicked = None;
    for (slot, card) in shown.iter().enumerate() {
        let column_and_row = vec2((slot % COLUMNS) as f32, (slot / COLUMNS) as f32);
        let corner = grid.min + column_and_row * pitch;
        if card.show(ui, Rect::from_min_size(corner, pitch - Vec2::splat(GAP)), tip) {
            clicked = Some(first + slot);
        }
    }
    clicked
}

/// The summary, and the buttons that turn the page if there are several.
fn heading(ui: &mut Ui, summary: &str, page: &mut usize, last_page: usize) {
    let left = |ui: &mut Ui| ui.label(RichText::new(summary).color(theme::MUTED).size(NAME_SIZE));
    let right = |ui: &mut Ui| {
        if last_page == 0 {
            return;
        }
        if page_button(ui, icon::CARET_RIGHT, "More objects", *page < last_page) {
            *page += 1;
        }
        if page_button(ui, icon::CARET_LEFT, "Earlier objects", *page > 0) {
            *page -= 1;
        }
    };
    egui::Sides::new().height(widgets::height(ui)).shrink_left().truncate().show(ui, left, right);
}

fn page_button(ui: &mut Ui, icon: &str, name: &str, is_enabled: bool) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| widgets::square_button(ui, icon, name)).inner
}

impl Card<'_> {
    /// Says whether the card was clicked.
    fn show(&self, ui: &Ui, place: Rect, tip: &str) -> bool {
        let Self { species, count } = self;
        let title = species.title();
        // The id comes from the code, so a click is not lost if the order changes under the pointer.
        let id = ui.id().with(&species.code);
        let button = ui.interact(place, id, Sense::click());
        let button = widgets::named(button, &format!("{title}: {count}"));

        let painter = ui.painter();
        let is_lit = button.hovered() || button.has_focus();
        let fill = if is_lit { theme::HOVERED } else { theme::WELL };
        painter.rect_filled(place, CORNER_RADIUS, fill);
        let frame = Rect::from_min_size(place.min, Vec2::splat(place.height())).shrink(PADDING);
        picture(painter, frame, &species.picture);

        // The name stands above the middle of the card, and the count below it.
        let middle = frame.right_center() + vec2(TEXT_GAP, 0.0);
        let room = place.right() - PADDING - middle.x;
        let name = widgets::one_line(ui, &title, NAME_SIZE, theme::TEXT, room);
        painter.galley(middle - vec2(0.0, name.size().y), name, theme::TEXT);
        let count_font = FontId::proportional(COUNT_SIZE);
        painter.text(middle + Vec2::DOWN, Align2::LEFT_TOP, count, count_font, theme::MUTED);

        let tooltip = |ui: &mut Ui| {
            ui.label(format!("{title}, {}", species.class.words()));
            // A large object's code has thousands of characters, so only its start is shown.
            ui.weak(format!("{:.60}\n{tip}", species.code));
        };
        button.on_hover_ui(tooltip).clicked()
    }
}

fn picture(painter: &egui::Painter, frame: Rect, cells: &Cells) {
    let Some(bounds) = cells.bounds() else { return };
    let size = vec2(bounds.width as f32, bounds.height as f32);
    let mut pitch = (frame.width() / size.max_elem()).min(LARGEST_CELL);
    if pitch >= SMALLEST_WHOLE_CELL {
        pitch = pitch.floor();
    }
    let side = if pitch >= SMALLEST_SPACED_CELL { pitch - 1.0 } else { pitch.max(1.0) };
    let corner = (frame.center() - size * pitch / 2.0).round();
    let one_in_every = cells.population() as usize / MOST_CELLS + 1;
    let mut mesh = egui::Mesh::default();
    for (cell, state) in cells.iter().step_by(one_in_every) {
        let at = corner + vec2(cell.x as f32, cell.y as f32) * pitch;
        let ink = if state == 1 { theme::ACCENT } else { theme::SELECTED };
        mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(side)), ink);
    }
    painter.add(mesh);
}
