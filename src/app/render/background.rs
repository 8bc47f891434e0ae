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

use super::{Placed, SpritePool, colour};
use crate::{
    app::{camera::View, coordinates::Coordinates, phase::Phase, screen::Screen},
    play::Grid,
};

/// Pixels a cell at which the lines begin to show, and at which they are at full strength.
/// Denser lines cost software rendering a third of its frame rate.
const FADE: Range<f32> = 8.0..14.0;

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
    let fills_view = screen.hexagon.is_none_or(|texels| !Honeycomb::has_gaps(texels))
        && grid.snapshot().topology().extent().encloses(screen.viewport.region());
    clear.0 =
        colour(if fills_view { screen.palette.background() } else { surround(screen.palette) });

    let plain = Handle::default();
    // A texture brings its own background.
    let boards = screen.panes.iter().filter(|_| screen.as_sprites && !fills_view);
    pool.show(boards.map(|pane| {
        let size = Vec2::new(pane.frame.viewport.columns as f32, pane.frame.viewport.rows as f32);
        let transform = rectangle(screen.world_position(pane.cell(0)), size, -2.0);
        Placed { image: &plain, colour: colour(screen.palette.background()), transform }
    }));
}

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
    let strength = |zoom: f32| ((zoom - FADE.start) / (FADE.end - FADE.start)).clamp(0.0, 1.0);
    let (plain, palette) = (Handle::default(), screen.palette);
    let bold = palette.grid_line().towards(palette.foreground(), 0.09 * strength(zoom));
    // Every tenth line is bolder, and shows from further out.
    let [thin, bold] = [(palette.grid_line(), zoom), (bold, 2.0 * zoom)].map(|(ink, zoom)| {
        (zoom > FADE.start).then(|| colour(palette.background().towards(ink, strength(zoom))))
    });
    let origin = Coordinates::of(grid.snapshot().topology()).origin();
    // Under sprites, which may glide across them, but over the texture, which has no gaps.
    let layer = if screen.as_sprites { -1.0 } else { 1.0 };

    let mut lines = Vec::new();
    for pane in screen.panes.iter().filter(|_| bold.is_some() && screen.hexagon.is_none()) {
        let region = pane.frame.viewport.region();
        let columns = (region.x..region.right()).map(|x| {
            (x - origin.x, Point::new(x, region.y), Vec2::new(1.0 / zoom, region.height as f32))
        });
        let rows = (region.y..region.bottom()).map(|y| {
            (y - origin.y, Point::new(region.x, y), Vec2::new(region.width as f32, 1.0 / zoom))
        });
        lines.extend(columns.chain(rows).filter_map(|(number, start, size)| {
            let (colour, layer) =
                if number % 10 == 0 { (bold?, layer + 0.1) } else { (thin?, layer) };
            let transform = rectangle(screen.world_position(start + pane.offset), size, layer);
            Some(Placed { image: &plain, colour, transform })
        }));
    }
    pool.show(lines);
}

fn rectangle(top_left: Vec2, size: Vec2, layer: f32) -> Transform {
    let middle = top_left + size * Vec2::new(0.5, -0.5);
    Transform::from_translation(middle.extend(layer)).with_scale(size.extend(1.0))
}
