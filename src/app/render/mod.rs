//! Shows what was captured with Bevy's camera and sprites: one for each cell close up, and one texture for
//! the whole view further out.

mod background;
mod cells;
mod icons;
mod layer;
mod pool;
mod shapes;
mod texture;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
pub use cells::show_cells;
use lifelab_core::paint::Rgb;
pub use pool::{Placed, SpritePool, despawn_all};
pub use shapes::Shapes;
#[cfg(test)]
pub use {cells::TrailOrMark, texture::ViewTexture};

use super::{camera::View, phase::Phase, screen::Screen};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClearColor>()
        .add_plugins((
            shapes::plugin,
            icons::plugin,
            cells::plugin,
            texture::plugin,
            background::plugin,
        ))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, aim_camera.in_set(Phase::Draw));
}

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn spawn_camera(mut commands: Commands) {
    // Multisampling more than halves the frame rate in software, and the sprites have soft edges.
    commands.spawn((
        Name::new("Camera"),
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

/// Lines Bevy's camera up with the view. It covers the whole window, panel and all.
fn aim_camera(
    camera: Single<(&mut Transform, &mut Projection), With<Camera>>,
    window: Single<&Window>,
    view: Res<View>,
    screen: Res<Screen>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    // One unit of the world is one pixel of the frame: a cell, or a block of cells far out.
    let pixels_a_unit = (view.zoom() * f64::from(screen.viewport.scale).exp2()) as f32;
    let pixels_from_origin = window.size() / 2.0 - view.position_of(screen.viewport.origin);
    let from_origin = pixels_from_origin / pixels_a_unit;
    // The world's y points up, and the window's points down.
    transform.translation = Vec3::new(from_origin.x, -from_origin.y, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = pixels_a_unit.recip();
    }
}
