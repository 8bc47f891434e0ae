//! The names of objects, over the board: the one under the pointer, the one that a replayed soup
//! makes, and with labels on, all that there is room for.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, StrokeKind, Ui, vec2};
use lifelab_core::{
    life,
    life::{Universe, census::Sighting, number::with_commas},
};

use super::{MIN_LABEL_ZOOM, Nameable};
use crate::{
    app::{
        camera::View,
        input::{Pointer, Pointing},
        screen::Screen,
        settings::Settings,
        ui::{pen::Pen, theme},
    },
    play::{Grid, Quarry, Spotter},
};

/// More than this would be a wall of text, and take a frame's time.
const MOST_LABELS: usize = 150;

pub fn show(
    InMut(root): InMut<Ui>,
    board: Nameable,
    (pointing, pointer): (Pointing, Res<Pointer>),
    (spotter, quarry, grid): (Res<Spotter>, Res<Quarry>, Res<Grid>),
    (view, screen, settings): (Res<View>, Res<Screen>, Res<Settings>),
) {
    let Ok(universe) = board.universe() else { return };
    let (pen, generation) = (Pen::new(root, &view, screen.palette), universe.generation());
    let objects = spotter.seen().map_or(&[][..], |seen| &seen.sightings.objects);
    let (visible, mut taken) = (view.visible(), Vec::new());
    let is_visible = |bounds: life::Rect| bounds.intersection(visible).is_some();

    let pointed = pointing.cell().filter(|_| !pointer.is_dragging()).and_then(|(_, cell)| {
        let under = objects
            .iter()
            .map(|seen| (seen, place(seen, universe)))
            .filter(|(seen, bounds)| bounds.grown(1).contains(cell) && seen.is_in(universe));
        under.min_by_key(|(_, bounds)| (!bounds.contains(cell), bounds.area()))
    });
    let quarry = quarry.in_document(grid.document().notes.name.as_deref());
    let quarry = quarry.map(|(seen, settles)| {
        // It may be there well before the rest has settled.
        let is_there = seen.is_in(universe);
        let bounds = seen.bounds(if is_there { generation } else { *settles });
        (seen, bounds, Some(*settles).filter(|_| !is_there))
    });
    if let Some((seen, bounds, due)) = quarry
        && is_visible(bounds)
        && due.is_none_or(|due| generation < due)
        && pointed.is_none_or(|(_, pointed)| pointed != bounds)
    {
        let words = match due {
            Some(due) => {
                format!("{}, here by generation {}", seen.species.title(), with_commas(due))
            }
            None => seen.words(),
        };
        taken.push(call_out(root, &pen, bounds, &words, theme::WARNING));
    }
    if let Some((seen, bounds)) = pointed {
        taken.push(call_out(root, &pen, bounds, &seen.words(), theme::ACCENT));
    }
    if settings.labels && view.zoom() >= MIN_LABEL_ZOOM {
        let is_called_out = |bounds| {
            pointed.is_some_and(|(_, other)| other == bounds)
                || quarry.is_some_and(|(_, other, _)| other == bounds)
        };
        let placed = objects.iter().map(|seen| (seen, place(seen, universe)));
        let shown = placed.filter(|&(_, bounds)| is_visible(bounds) && !is_called_out(bounds));
        for (seen, bounds) in shown.take(4 * MOST_LABELS) {
            if taken.len() < MOST_LABELS && seen.is_in(universe) {
                label(&pen, bounds, seen.species.title(), &mut taken);
            }
        }
    }
}

/// Where it is now. One that has flown over a joined edge is back on the board.
pub fn place(seen: &Sighting, universe: &Universe) -> life::Rect {
    let bounds = seen.bounds(universe.generation());
    let centre = universe.topology().resolve(bounds.centre()).unwrap_or(bounds.centre());
    bounds.translated(centre - bounds.centre())
}

/// Outlines an object and names it. Gives the room that the name takes.
fn call_out(root: &Ui, pen: &Pen, bounds: life::Rect, words: &str, ink: Color32) -> egui::Rect {
    let outline = pen.rect(bounds).expand(3.0);
    let line = if pen.palette.is_light() { pen.highlight() } else { ink };
    pen.painter.rect_stroke(outline, 5, (1.5, line), StrokeKind::Outside);
    let board = pen.painter.clip_rect();
    let text =
        pen.painter.layout(words.into(), FontId::proportional(13.0), ink, board.width() - 28.0);
    let size = text.size() + vec2(14.0, 8.0);
    // Above the neighbours that the pointer shows, or below if there is no room.
    let gap = 6.0 + pen.zoom().min(12.0) / pen.text_scale;
    let has_room = outline.top() - gap - size.y > board.top();
    let (align, anchor) = match has_room {
        true => (Align2::CENTER_BOTTOM, outline.center_top() - vec2(0.0, gap)),
        false => (Align2::CENTER_TOP, outline.center_bottom() + vec2(0.0, gap)),
    };
    let corner = align.anchor_size(anchor, size).min;
    let corner = corner.min(board.max - size - vec2(4.0, 4.0)).max(board.min + vec2(4.0, 4.0));
    let plate = egui::Rect::from_min_size(corner, size);
    pen.painter.rect(plate, 6, theme::PANEL, (1.0, theme::LINE), StrokeKind::Inside);
    pen.painter.galley(plate.min + vec2(7.0, 4.0), text, ink);
    root.ctx().accesskit_node_builder(egui::Id::new(("name", ink.to_array())), |node| {
        node.set_role(egui::accesskit::Role::Label);
        node.set_value(words);
    });
    plate
}

/// A name over an object, unless another is in the way.
fn label(pen: &Pen, bounds: life::Rect, name: String, taken: &mut Vec<egui::Rect>) {
    let ink = theme::colour(pen.palette.foreground());
    let text = pen.painter.layout_no_wrap(name, FontId::proportional(11.0), ink);
    let anchor = pen.rect(bounds).center_top() - vec2(0.0, 2.0);
    let plate = Align2::CENTER_BOTTOM.anchor_size(anchor, text.size() + vec2(6.0, 0.0));
    if !taken.iter().any(|other| other.intersects(plate)) {
        let ground = theme::colour(pen.palette.background()).gamma_multiply(0.8);
        pen.painter.rect_filled(plate, 3, ground);
        pen.painter.galley(plate.min + vec2(3.0, 0.0), text, ink);
        taken.push(plate);
    }
}
