//! Grid lines, which fade out as the cells get small.

use std::ops::Range;

use bevy::prelude::*;

use super::{Placed, SpritePool, colour};
use crate::{
    app::{Phase, camera::View, scene::Scene},
    life::Point,
};

/// Pixels a cell at which the lines begin to show, and at which they are at full strength.
/// Denser lines cost software rendering a third of its frame rate.
const FADE: Range<f32> = 8.0..14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_lines.in_set(Phase::Draw));
}

#[derive(Component, Default)]
struct GridLine;

fn show_lines(mut pool: SpritePool<GridLine>, scene: Res<Scene>, view: Res<View>) {
    let zoom = view.zoom() as f32;
    let strength = ((zoom - FADE.start) / (FADE.end - FADE.start)).min(1.0);
    let (plain, tint) = (
        Handle::default(),
        scene.palette.background().towards(scene.palette.grid_line(), strength),
    );
    // Under sprites, which may glide across them, but over the texture, which has no gaps.
    let layer = if scene.as_sprites { -1.0 } else { 1.0 };

    let mut lines = Vec::new();
    for pane in scene.panes.iter().filter(|_| strength > 0.0) {
        let region = pane.frame.viewport.region().translated(pane.offset);
        let columns = (region.x..region.right())
            .map(|x| (Point::new(x, region.y), Vec2::new(1.0 / zoom, region.height as f32)));
        let rows = (region.y..region.bottom())
            .map(|y| (Point::new(region.x, y), Vec2::new(region.width as f32, 1.0 / zoom)));
        lines.extend(columns.chain(rows).map(|(start, size)| {
            let middle = scene.world_position(start) + size * Vec2::new(0.5, -0.5);
            let transform =
                Transform::from_translation(middle.extend(layer)).with_scale(size.extend(1.0));
            Placed { image: &plain, colour: colour(tint), transform }
        }));
    }
    pool.show(lines);
}
