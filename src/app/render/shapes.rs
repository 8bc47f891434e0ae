//! The sprites' images. They are computed, so the binary needs no files beside it, and computed
//! again as the zoom changes, so that a cell is as crisp at five pixels as at a hundred.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::app::{camera::View, phase::Phase, screen::Screen};

/// Up to this many texels an image matches the cell's size on screen exactly.
const EXACT_SIDE: u32 = 32;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shapes>().add_systems(Update, fit_to_zoom.in_set(Phase::Draw));
}

/// White shapes, to be tinted.
#[derive(Resource)]
pub struct Shapes {
    pub cell: Handle<Image>,
    pub dot: Handle<Image>,
    pub cross: Handle<Image>,
    pub outline: Handle<Image>,
    /// Points up.
    pub arrow: Handle<Image>,
}

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let [cell, dot, cross, outline, arrow] =
            [(); 5].map(|()| world.resource::<Assets<Image>>().reserve_handle());
        Self { cell, dot, cross, outline, arrow }
    }
}

fn fit_to_zoom(
    shapes: Res<Shapes>,
    mut images: ResMut<Assets<Image>>,
    view: Res<View>,
    screen: Res<Screen>,
    window: Single<&Window>,
    mut drawn: Local<u32>,
) -> Result {
    let pixels = (view.zoom() as f32 * window.scale_factor()).round() as u32;
    let side = if pixels <= EXACT_SIDE { pixels } else { pixels.next_multiple_of(EXACT_SIDE) };
    if !screen.as_sprites || std::mem::replace(&mut *drawn, side) == side {
        return Ok(());
    }
    // A gap of less than a pixel between cells would only blur them. It lies where the grid line does.
    let gap = (0.08 * side as f32).round().max(1.0) / side as f32;
    let middle = Vec2::splat(0.5 / side as f32);
    let mut draw = |handle, distance: &dyn Fn(Vec2) -> f32| {
        images.insert(handle, rasterise(side, |point| distance(point - middle)))
    };
    draw(&shapes.cell, &|point| rounded_square(point, 0.5 - gap / 2.0, 0.17))?;
    draw(&shapes.dot, &|point| point.length() - 0.19)?;
    draw(&shapes.cross, &|point| segment(point.abs(), Vec2::ZERO, Vec2::splat(0.19)) - 0.065)?;
    draw(&shapes.outline, &|point| rounded_square(point, 0.46 - gap / 2.0, 0.13).abs() - 0.04)?;
    Ok(draw(&shapes.arrow, &arrowhead)?)
}

// Each shape is a signed distance, negative inside, over a square from -0.5 to 0.5 with y down.

fn rounded_square(point: Vec2, half_side: f32, radius: f32) -> f32 {
    let beyond = point.abs() - (half_side - radius);
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

fn segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

fn arrowhead(point: Vec2) -> f32 {
    let point = point.with_x(point.x.abs());
    let (tip, wing, notch) = (Vec2::new(0.0, -0.38), Vec2::new(0.27, 0.29), Vec2::new(0.0, 0.14));
    let inside =
        (wing - tip).perp_dot(point - tip) > 0.0 && (notch - wing).perp_dot(point - wing) > 0.0;
    let to_outline = segment(point, tip, wing).min(segment(point, wing, notch));
    (if inside { -to_outline } else { to_outline }) - 0.07
}

fn rasterise(side: u32, distance: impl Fn(Vec2) -> f32) -> Image {
    let texels = (0..side * side).flat_map(|index| {
        let point = (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32 - 0.5;
        let coverage = (0.5 - distance(point) * side as f32).clamp(0.0, 1.0);
        [255, 255, 255, (coverage * 255.0) as u8]
    });
    let size = Extent3d { width: side, height: side, ..default() };
    Image::new(
        size,
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}
