//! What the cells lie on: the board, its surround, and grid lines that fade as the cells get small.
//!
//! Software rendering pays for every pixel of every sprite but clears the screen almost for free,
//! so the clear colour does as much of this as it can.

use std::ops::Range;

use bevy::prelude::*;
use lifelab_core::{
    life::Point,
    paint::{Honeycomb, Palette, Rgb},
};

use super::{Placed, SpritePool, colour, layer};
use crate::{
    app::{camera::View, coordinates::Coordinates, phase::Phase, screen::Screen},
    play::Grid,
};

/// Pixels a cell at which the lines begin to show, and at which they are at full strength.
/// Denser lines cost software rendering a third of its frame rate.
const FADE: Range<f32> = 8.0..14.0;
/// One grid line in this many is bold.
const BOLD_EVERY: i64 = 10;
/// How far a bold line's colour is moved from a thin one's towards the foreground.
const BOLDNESS: f32 = 0.09;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_board, show_lines).in_set(Phase::Draw));
}

#[derive(Component, Default)]
struct BoardSprite;

#[derive(Component, Default)]
struct GridLine;

fn show_board(
    mut pool: SpritePool<BoardSprite>,
    mut clear: ResMut<ClearColor>,
    screen: Res<Screen>,
    grid: Res<Grid>,
) {
    // Between hexagons the surround shows through, in place of grid lines.
    let has_gaps = screen.hexagon.is_some_and(Honeycomb::has_gaps);
    let board = grid.snapshot().topology().extent();
    let fills_view = !has_gaps && board.encloses(screen.viewport.region());
    let background = screen.palette.background();
    clear.0 = colour(if fills_view { background } else { surround(screen.palette) });

    let plain = Handle::default();
    let mut boards = Vec::new();
    // A texture brings its own background.
    if screen.as_sprites && !fills_view {
        for pane in &screen.panes {
            let viewport = pane.frame.viewport;
            let size = Vec2::new(viewport.columns as f32, viewport.rows as f32);
            let transform = rectangle(screen.world_position(pane.cell(0)), size, layer::BOARD);
            boards.push(Placed { image: &plain, colour: colour(background), transform });
        }
    }
    pool.show(boards);
}

/// The colour outside a board's edges.
pub(super) fn surround(palette: Palette) -> Rgb {
    Rgb::hex(if palette.is_light() { 0xdde1ea } else { 0x080a11 })
}

fn show_lines(
    mut pool: SpritePool<GridLine>,
    screen: Res<Screen>,
    view: Res<View>,
    grid: Res<Grid>,
) {
    let zoom = view.zoom() as f32;
    let palette = screen.palette;
    let thin = faded(palette, palette.grid_line(), zoom);
    let bold_ink = palette.grid_line().towards(palette.foreground(), BOLDNESS * strength(zoom));
    // Bold lines are far apart, so they can show from twice as far out.
    let bold = faded(palette, bold_ink, 2.0 * zoom);
    if bold.is_none() || screen.hexagon.is_some() {
        pool.show([]);
        return;
    }

    let plain = Handle::default();
    let thin_layer =
        if screen.as_sprites { layer::LINES_UNDER_CELLS } else { layer::LINES_OVER_TEXTURE };
    let line = |number: i64, start: Point, size: Vec2| {
        let is_bold = number % BOLD_EVERY == 0;
        let colour = if is_bold { bold? } else { thin? };
        let layer = if is_bold { thin_layer + layer::BOLD_LINE_LIFT } else { thin_layer };
        let transform = rectangle(screen.world_position(start), size, layer);
        Some(Placed { image: &plain, colour, transform })
    };

    let origin = Coordinates::of(grid.snapshot().topology()).origin();
    let one_pixel = 1.0 / zoom;
    let mut lines = Vec::new();
    for pane in &screen.panes {
        let region = pane.frame.viewport.region();
        for x in region.x..region.right() {
            let top = Point::new(x, region.y) + pane.offset;
            lines.extend(line(x - origin.x, top, Vec2::new(one_pixel, region.height as f32)));
        }
        for y in region.y..region.bottom() {
            let left = Point::new(region.x, y) + pane.offset;
            lines.extend(line(y - origin.y, left, Vec2::new(region.width as f32, one_pixel)));
        }
    }
    pool.show(lines);
}

/// How strongly grid lines show at this zoom, from 0 to 1.
fn strength(zoom: f32) -> f32 {
    ((zoom - FADE.start) / (FADE.end - FADE.start)).clamp(0.0, 1.0)
}

/// The colour of a line at this zoom, or `None` if it has faded away.
fn faded(palette: Palette, ink: Rgb, zoom: f32) -> Option<Color> {
    if zoom <= FADE.start {
        return None;
    }
    Some(colour(palette.background().towards(ink, strength(zoom))))
}

fn rectangle(top_left: Vec2, size: Vec2, layer: f32) -> Transform {
    let middle = top_left + size * Vec2::new(0.5, -0.5);
    Transform::from_translation(middle.extend(layer)).with_scale(size.extend(1.0))
}
