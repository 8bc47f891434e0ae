//! The names of objects, over the board: the one under the pointer, the one that a replayed soup
//! makes, and with labels on, all that there is room for.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, StrokeKind, Ui, Vec2, vec2};
use lifelab_core::life::{self, Point, Universe, census::Sighting, number::with_commas};

use super::{Nameable, shows_labels};
use crate::{
    app::{
        camera::View,
        input::{Pointer, Pointing},
        screen::Screen,
        settings::Settings,
        ui::{pen::Pen, theme, widgets},
    },
    play::{Quarry, Spotter},
};

/// More labels than this would be a wall of text, and take a frame's time.
const MOST_LABELS: usize = 150;
/// Many objects have no room for a label, so this many are tried.
const MOST_TRIED: usize = 4 * MOST_LABELS;

// These sizes are in points.
const LABEL_SIZE: f32 = 11.0;
const LABEL_PADDING: Vec2 = vec2(3.0, 0.0);
const LABEL_GAP: f32 = 2.0;
const CALL_OUT_SIZE: f32 = 13.0;
const CALL_OUT_PADDING: Vec2 = vec2(7.0, 4.0);
/// A call-out stays this far from its outline, and a cell further, up to the largest cell here.
const CALL_OUT_GAP: f32 = 6.0;
const LARGEST_CELL: f32 = 12.0;
/// A call-out stays this far inside the edge of the board.
const EDGE_MARGIN: f32 = 4.0;
/// The space between an object and its outline.
const OUTLINE_GAP: f32 = 3.0;

/// An object that is outlined, and named in full.
struct CallOut {
    bounds: life::Rect,
    words: String,
    ink: Color32,
}

pub(super) fn show(
    InMut(root): InMut<Ui>,
    board: Nameable,
    pointing: Pointing,
    pointer: Res<Pointer>,
    spotter: Res<Spotter>,
    quarry: Res<Quarry>,
    view: Res<View>,
    screen: Res<Screen>,
    settings: Res<Settings>,
) {
    let Ok(universe) = board.universe() else { return };
    let objects = spotter.seen().map_or(&[][..], |seen| &seen.sightings.objects);
    let visible = view.visible();
    let is_visible = |bounds: life::Rect| bounds.intersection(visible).is_some();

    let mut call_outs = Vec::new();
    if let Some((_, cell)) = pointing.cell()
        && !pointer.is_dragging()
    {
        call_outs.extend(CallOut::under(cell, objects, universe));
    }
    if let Some(target) = quarry.in_document(board.grid.document())
        && let Some(call_out) = CallOut::of_quarry(&target.object, target.settles_at, universe)
        && is_visible(call_out.bounds)
        && call_outs.iter().all(|pointed| pointed.bounds != call_out.bounds)
    {
        // What the pointer names is drawn last, so that it is on top.
        call_outs.insert(0, call_out);
    }
    let pen = Pen::new(root, &view, screen.palette);
    let mut taken: Vec<egui::Rect> = call_outs.iter().map(|it| it.draw(root, &pen)).collect();

    if shows_labels(&settings, &view) {
        let is_called_out = |bounds| call_outs.iter().any(|call_out| call_out.bounds == bounds);
        let placed = objects.iter().map(|object| (object, place(object, universe)));
        let unnamed = placed.filter(|&(_, bounds)| is_visible(bounds) && !is_called_out(bounds));
        for (object, bounds) in unnamed.take(MOST_TRIED) {
            if taken.len() < MOST_LABELS && object.is_in(universe) {
                label(&pen, bounds, object.species.title(), &mut taken);
            }
        }
    }
}

/// Where an object is now. One that has flown over a joined edge is back on the board.
pub(super) fn place(object: &Sighting, universe: &Universe) -> life::Rect {
    let bounds = object.bounds(universe.generation());
    let centre = universe.topology().resolve(bounds.centre()).unwrap_or(bounds.centre());
    bounds.translated(centre - bounds.centre())
}

impl CallOut {
    /// Names the smallest object that is over `cell`, or else the smallest that is next to it.
    fn under(cell: Point, objects: &[Sighting], universe: &Universe) -> Option<Self> {
        let placed = objects.iter().map(|object| (object, place(object, universe)));
        let near = placed
            .filter(|(object, bounds)| bounds.grown(1).contains(cell) && object.is_in(universe));
        let (object, bounds) =
            near.min_by_key(|(_, bounds)| (!bounds.contains(cell), bounds.area()))?;
        Some(Self { bounds, words: object.words(), ink: theme::ACCENT })
    }

    /// Names the object of a replayed soup, or marks the place where it is going to be.
    fn of_quarry(object: &Sighting, settles_at: u64, universe: &Universe) -> Option<Self> {
        let ink = theme::WARNING;
        // The object may be there well before the rest has settled.
        if object.is_in(universe) {
            let bounds = object.bounds(universe.generation());
            return Some(Self { bounds, words: object.words(), ink });
        }
        if universe.generation() >= settles_at {
            return None;
        }
        let title = object.species.title();
        let words = format!("{title}, here by generation {}", with_commas(settles_at));
        Some(Self { bounds: object.bounds(settles_at), words, ink })
    }

    /// Gives the room that the name takes.
    fn draw(&self, root: &Ui, pen: &Pen) -> egui::Rect {
        let outline = pen.rect(self.bounds).expand(OUTLINE_GAP);
        let line = if pen.palette.is_light() { pen.highlight() } else { self.ink };
        pen.painter.rect_stroke(outline, 5, (1.5, line), StrokeKind::Outside);

        let room = pen.painter.clip_rect().shrink(EDGE_MARGIN);
        let widest_text = room.width() - 2.0 * CALL_OUT_PADDING.x;
        let font = FontId::proportional(CALL_OUT_SIZE);
        let text = pen.painter.layout(self.words.clone(), font, self.ink, widest_text);
        // The gap leaves in view the neighbouring cells that the pointer marks.
        let gap = CALL_OUT_GAP + pen.zoom().min(LARGEST_CELL) / pen.text_scale;
        let plate = beside(outline, gap, text.size() + 2.0 * CALL_OUT_PADDING, room);
        pen.painter.rect(plate, 6, theme::PANEL, (1.0, theme::LINE), StrokeKind::Inside);
        pen.painter.galley(plate.min + CALL_OUT_PADDING, text, self.ink);

        let id = egui::Id::new(("name", self.ink.to_array()));
        widgets::name_painting(root.ctx(), id, plate, &self.words);
        plate
    }
}

/// A rectangle of `size` within `room`. It is above `outline`, or below if it would not fit there.
fn beside(outline: egui::Rect, gap: f32, size: Vec2, room: egui::Rect) -> egui::Rect {
    let above = Align2::CENTER_BOTTOM.anchor_size(outline.center_top() - vec2(0.0, gap), size);
    let below = Align2::CENTER_TOP.anchor_size(outline.center_bottom() + vec2(0.0, gap), size);
    let wanted = if above.top() > room.top() { above } else { below };
    let corner = wanted.min.min(room.max - size).max(room.min);
    egui::Rect::from_min_size(corner, size)
}

/// Draws a name over an object, unless another name has `taken` that place.
fn label(pen: &Pen, bounds: life::Rect, name: String, taken: &mut Vec<egui::Rect>) {
    let ink = theme::colour(pen.palette.foreground());
    let text = pen.painter.layout_no_wrap(name, FontId::proportional(LABEL_SIZE), ink);
    let anchor = pen.rect(bounds).center_top() - vec2(0.0, LABEL_GAP);
    let plate = Align2::CENTER_BOTTOM.anchor_size(anchor, text.size() + 2.0 * LABEL_PADDING);
    if taken.iter().any(|other| other.intersects(plate)) {
        return;
    }
    let see_through_ground = theme::colour(pen.palette.background()).gamma_multiply(0.8);
    pen.painter.rect_filled(plate, 3, see_through_ground);
    pen.painter.galley(plate.min + LABEL_PADDING, text, ink);
    taken.push(plate);
}
