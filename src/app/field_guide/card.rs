//! One object of the guide: a moving picture if it has been found, and otherwise a silhouette.

use bevy::platform::collections::HashMap;
use bevy_egui::egui::{self, Color32, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    library::guide,
    life::{Cells, Pattern, number::with_commas},
    model::achievements::Find,
};

use super::title;
use crate::app::ui::{reel::Reel, theme, widgets};

/// In points.
pub const SIZE: egui::Vec2 = vec2(112.0, 132.0);
const PICTURE: f32 = 82.0;
const LARGEST_CELL: f32 = 12.0;

/// The pictures by apgcode, which are kept while the guide is open.
#[derive(Default)]
pub struct Pictures {
    found: HashMap<String, Option<Reel>>,
    missing: HashMap<String, Option<Cells>>,
}

/// Says whether the card was clicked. Only a find whose board was kept can be.
pub fn found(ui: &mut Ui, code: &str, find: &Find, pictures: &mut Pictures) -> bool {
    let has_board = find.file.is_some();
    let sense = if has_board { Sense::click() } else { Sense::hover() };
    let (place, response) = ui.allocate_exact_size(vec2(ui.available_width(), SIZE.y), sense);
    let fill = if has_board && response.hovered() { theme::CONTROL } else { theme::WELL };
    let edge = if find.is_seen { fill } else { theme::WARNING };
    ui.painter().rect(place, 8, fill, (1.5, edge), egui::StrokeKind::Inside);

    // An apgcode begins with xs for a still life, and with xq for a spaceship.
    let is_still = code.starts_with("xs");
    let flies = code.starts_with("xq");
    let picture =
        pictures.found.entry_ref(code).or_insert_with(|| Reel::new(pattern(code)?, 0.2, flies));
    if let Some(picture) = picture {
        if !is_still {
            picture.run(ui);
        }
        picture.paint(ui, picture_place(place));
    }
    let name = title(code);
    captions(ui, place, &name, theme::TEXT, code);

    let generation = with_commas(find.generation);
    let story = format!("{name}\nMade by: {}\nSeen at generation {generation}", find.source);
    widgets::named(response, &format!("Found: {name}")).on_hover_text(story).clicked()
}

/// Says whether the card was clicked, to track the object down.
pub fn missing(ui: &mut Ui, code: &str, number: usize, pictures: &mut Pictures) -> bool {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), SIZE.y), Sense::click());
    let is_pointed_at = response.hovered() || response.has_focus();
    let edge = if is_pointed_at { theme::ACCENT } else { theme::WELL };
    ui.painter().rect(place, 8, theme::WELL, (1.5, edge), egui::StrokeKind::Inside);
    let cells = pictures.missing.entry_ref(code).or_insert_with(|| cells(code));
    if let Some(cells) = cells {
        silhouette(ui, picture_place(place), cells);
    }
    captions(ui, place, &format!("{} Track it", icon::PAW_PRINT), theme::MUTED, code);

    let tip = "Some of its cells are known. Work out the rest";
    widgets::named(response, &format!("Track {number}")).on_hover_text(tip).clicked()
}

fn pattern(code: &str) -> Option<Pattern> {
    formats::read(code.as_bytes()).ok().map(|loaded| loaded.pattern)
}

fn cells(code: &str) -> Option<Cells> {
    Some(pattern(code)?.shape.cells().ok()?.normalised())
}

fn picture_place(card: egui::Rect) -> egui::Rect {
    let centre = card.center_top() + vec2(0.0, 6.0 + PICTURE / 2.0);
    egui::Rect::from_center_size(centre, vec2(PICTURE, PICTURE))
}

/// The name and the rarity, at the foot of the card.
fn captions(ui: &Ui, card: egui::Rect, name: &str, ink: Color32, code: &str) {
    let line = |text: &str, size: f32, above_the_foot: f32, ink: Color32| {
        let galley = widgets::one_line(ui, text, size, ink, card.width() - 4.0);
        let corner = card.center_bottom() - vec2(galley.size().x / 2.0, above_the_foot);
        ui.painter().galley(corner, galley, ink);
    };
    line(name, 13.0, 38.0, ink);
    line(&guide::rarity(code), 11.0, 20.0, theme::MUTED);
}

/// Draws each cell as a disc so large that they run together, and the shape is only hinted at.
fn silhouette(ui: &Ui, place: egui::Rect, cells: &Cells) {
    let Some(bounds) = cells.bounds() else { return };

    let size = vec2(bounds.width as f32, bounds.height as f32);
    let pitch = (place.width() / (size.max_elem() + 2.0)).min(LARGEST_CELL);
    let top_left = place.center() - size * pitch / 2.0;
    for (cell, _) in cells.iter() {
        let centre = top_left + vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * pitch;
        ui.painter().circle_filled(centre, 0.85 * pitch, theme::CONTROL);
    }
}
