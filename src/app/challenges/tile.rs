//! One challenge in the list: its picture, its title and its stars.

use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats,
    life::Cells,
    model::{achievements::Achievements, campaign::Level},
};

use super::thumbnail::Thumbnail;
use crate::app::ui::{result, theme, widgets};

/// The usual size of a tile, and the gap between two, in points.
const SIZE: egui::Vec2 = vec2(116.0, 116.0);
const GAP: f32 = 6.0;
/// The longest chapter fits in one row.
const MOST_COLUMNS: f32 = 7.0;
pub(super) const ROW_WIDTH: f32 = MOST_COLUMNS * (SIZE.x + GAP) + 8.0;
/// The height of the title and the stars, under the picture.
const CAPTION_HEIGHT: f32 = 42.0;
const PADDING: f32 = 8.0;
const TITLE_SIZE: f32 = 13.0;
const LONG_TITLE_SIZE: f32 = 11.0;

/// The width at which tiles fill the line. They may be narrower than usual, if another then fits.
pub(super) fn width_in(ui: &Ui) -> f32 {
    let narrowest = SIZE.x - 2.0 * GAP;
    let columns = ((ui.available_width() + GAP) / narrowest).clamp(1.0, MOST_COLUMNS).floor();
    ((ui.available_width() - 2.0) / columns - GAP).floor()
}

/// `is_next` marks the challenge that the player should try next.
pub(super) fn show(
    ui: &mut Ui,
    width: f32,
    level: &Level,
    achieved: &Achievements,
    is_next: bool,
) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(vec2(width, SIZE.y), Sense::click());
    let stars = achieved.stars(level);
    if ui.is_rect_visible(place) {
        ground(ui, &response, is_next);
        let above_caption = place.with_max_y(place.bottom() - CAPTION_HEIGHT + PADDING / 2.0);
        picture(ui, above_caption.shrink(PADDING), level);
        caption(ui, place, level, stars);
    }
    let response = widgets::named(response, &level.title);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_description(format!("{stars} of 3 stars"));
    });
    response
}

/// The background of a tile, or of anything else that is chosen by its picture.
pub(super) fn ground(ui: &Ui, response: &egui::Response, is_marked: bool) {
    let is_pointed_at = response.hovered() || response.has_focus();
    let fill = if is_pointed_at { theme::CONTROL } else { theme::WELL };
    let edge = if is_marked { theme::ACCENT } else { fill };
    ui.painter().rect(response.rect, 8, fill, (1.5, edge), egui::StrokeKind::Inside);
}

/// The picture never shows a solution, since a whole class may be looking. The lesson's are no secret.
pub(super) fn picture(ui: &Ui, place: egui::Rect, level: &Level) {
    let challenge = &level.challenge;
    if let Some((product, count)) = product(level) {
        let scene = product.bounds().expect("an object has cells");
        Thumbnail::new(ui.painter(), place, scene).cells(&product, theme::WARNING);
        if count > 1 {
            let font = FontId::proportional(14.0);
            let beside = place.center() + vec2(16.0, 0.0);
            let times = format!("×{count}");
            ui.painter().text(beside, Align2::LEFT_CENTER, times, font, theme::WARNING);
        }
        return;
    }
    let thumbnail = Thumbnail::new(ui.painter(), place, challenge.scene(level.given.bounds()));
    thumbnail.task(challenge, &level.given);
    let has_targets = challenge.goals.iter().any(|goal| goal.deadline().is_some());
    if challenge.is_guided {
        thumbnail.cells(&challenge.solution, theme::ACCENT);
    } else if level.given.is_empty() && !has_targets {
        let font = FontId::proportional(26.0);
        ui.painter().text(place.center(), Align2::CENTER_CENTER, "?", font, theme::WARNING);
    }
}

/// The object to make and how many of it, if the challenge gives nothing else to show.
fn product(level: &Level) -> Option<(Cells, u64)> {
    if !level.given.is_empty() {
        return None;
    }
    let (apgcode, count) = level.challenge.goals.iter().find_map(|goal| goal.product())?;
    let loaded = formats::read(apgcode.as_bytes()).ok()?;
    Some((loaded.pattern.shape.cells().ok()?.normalised(), count))
}

fn caption(ui: &Ui, tile: egui::Rect, level: &Level, stars: u8) {
    let painter = ui.painter();
    let room = tile.width() - 4.0;
    let fits = widgets::text_width(ui, &level.title, FontId::proportional(TITLE_SIZE)) <= room;
    let size = if fits { TITLE_SIZE } else { LONG_TITLE_SIZE };
    let title = widgets::one_line(ui, &level.title, size, theme::TEXT, room);
    let middle = tile.center_bottom() - vec2(0.0, 31.0);
    painter.galley(middle - title.size() / 2.0, title, theme::TEXT);

    let foot = tile.center_bottom() - vec2(0.0, 13.0);
    if level.challenge.is_guided {
        // A step of the lesson is only done or not done.
        let mark = if stars > 0 { icon::CHECK_CIRCLE } else { icon::CIRCLE };
        let ink = if stars > 0 { theme::ACCENT } else { theme::OUTLINE };
        painter.text(foot, Align2::CENTER_CENTER, mark, FontId::proportional(15.0), ink);
    } else {
        result::stars(painter, foot, 6.5, stars);
    }
}
