//! The sprites' images. They are computed at start-up, so the binary needs no files beside it.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

const SIDE: u32 = 128;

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
        let mut images = world.resource_mut::<Assets<Image>>();
        let mut add = |distance: fn(Vec2) -> f32| images.add(rasterise(distance));
        Self {
            cell: add(|p| rounded_square(p, 0.45, 0.14)),
            dot: add(|p| p.length() - 0.19),
            cross: add(|p| segment(p.abs(), Vec2::ZERO, Vec2::splat(0.19)) - 0.065),
            outline: add(|p| rounded_square(p, 0.44, 0.14).abs() - 0.05),
            arrow: add(arrowhead),
        }
    }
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

/// Draws every mipmap level afresh, so that a shape is smooth at five pixels as at a hundred.
fn rasterise(distance: fn(Vec2) -> f32) -> Image {
    let levels = (0..=SIDE.ilog2()).map(|level| SIDE >> level);
    let texels = levels.flat_map(|side| {
        (0..side * side).map(move |index| {
            let point =
                (UVec2::new(index % side, index / side).as_vec2() + 0.5) / side as f32 - 0.5;
            let coverage = (0.5 - distance(point) * side as f32).clamp(0.0, 1.0);
            [255, 255, 255, (coverage * 255.0) as u8]
        })
    });
    let size = Extent3d { width: SIDE, height: SIDE, ..default() };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    );
    image.data = Some(texels.flatten().collect());
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    let sampler = ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    };
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
