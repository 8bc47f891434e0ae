//! Wandering cells on screen: each is an arrow that glides from square to square.
//!
//! The rules of the walk are in `lab::wanderers`, and the grid advances it like any other board.

use bevy::prelude::*;

use super::{
    Phase,
    draw::{Placed, Shapes, SpritePool, colour},
    grid::Grid,
    scene::{Scene, Transition},
};
use crate::{lab::wanderers::Wanderer, paint::Shade};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Scene>.or_eager(resource_changed::<Transition>);
    app.add_systems(Update, show_wanderers.in_set(Phase::Draw).run_if(is_stale));
}

#[derive(Component, Default)]
pub struct WandererSprite;

fn show_wanderers(
    mut pool: SpritePool<WandererSprite>,
    grid: Res<Grid>,
    scene: Res<Scene>,
    transition: Res<Transition>,
    shapes: Res<Shapes>,
) {
    let swarm = grid.world().swarm().filter(|_| scene.as_sprites);
    // One just off the canvas may still be gliding out of it.
    let wanderers =
        swarm.into_iter().flat_map(|swarm| swarm.within(scene.viewport.region().grown(1)));
    pool.show(wanderers.map(|wanderer| Placed {
        image: &shapes.arrow,
        colour: colour(
            scene.scheme().colour(scene.palette, Shade::alive(wanderer.direction.state())),
        ),
        transform: glide(wanderer, scene.world_position(wanderer.at), transition.progress()),
    }));
}

/// Where a wanderer is at `progress` through its step to the square at `corner`. Across a wrapping
/// edge it slides in from outside the board.
fn glide(wanderer: &Wanderer, corner: Vec2, progress: f32) -> Transform {
    let step = wanderer.last_move.map(|way| way.step()).unwrap_or_default();
    let still_to_go = Vec2::new(step.x as f32, -step.y as f32) * (1.0 - progress);
    let facing = |way: crate::lab::wanderers::Direction| Quat::from_rotation_z(-way.bearing());
    let rotation = facing(wanderer.last_move.unwrap_or(wanderer.direction))
        .slerp(facing(wanderer.direction), progress.powi(3));
    Transform::from_translation((corner + Vec2::new(0.5, -0.5) - still_to_go).extend(1.0))
        .with_rotation(rotation)
}
