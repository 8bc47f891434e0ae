//! The sprites' images. They are computed, so the binary needs no files beside it, and computed
//! again as the zoom changes, so that a cell is as crisp at five pixels as at a hundred.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use lifelab_core::paint::{Glyph, Stencil};

use crate::app::{camera::View, phase::Phase, screen::Screen};

/// Up to this many texels, an image has exactly the cell's size on screen. Larger images grow in
/// steps of this, so that zooming does not redraw them in every frame.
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
    /// An arrowhead that points up.
    pub arrow: Handle<Image>,
}

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let images = world.resource::<Assets<Image>>();
        Self {
            cell: images.reserve_handle(),
            dot: images.reserve_handle(),
            cross: images.reserve_handle(),
            outline: images.reserve_handle(),
            arrow: images.reserve_handle(),
        }
    }
}

fn fit_to_zoom(
    shapes: Res<Shapes>,
    mut images: ResMut<Assets<Image>>,
    view: Res<View>,
    screen: Res<Screen>,
    window: Single<&Window>,
    mut drawn_side: Local<u32>,
) -> Result {
    let pixels = (view.zoom() as f32 * window.scale_factor()).round() as u32;
    let side = if pixels <= EXACT_SIDE { pixels } else { pixels.next_multiple_of(EXACT_SIDE) };
    if !screen.as_sprites || *drawn_side == side {
        return Ok(());
    }
    *drawn_side = side;
    for (handle, glyph) in [
        (&shapes.cell, Glyph::Cell),
        (&shapes.dot, Glyph::Dot),
        (&shapes.cross, Glyph::Cross),
        (&shapes.outline, Glyph::Outline),
        (&shapes.arrow, Glyph::Arrow { bearing: 0.0 }),
    ] {
        images.insert(handle, white_image(glyph, side))?;
    }
    Ok(())
}

fn white_image(glyph: Glyph, side: u32) -> Image {
    let mut texels = Vec::new();
    for &coverage in Stencil::new(glyph, side as usize).coverage() {
        let opacity = (coverage * f32::from(u8::MAX)) as u8;
        texels.extend([u8::MAX, u8::MAX, u8::MAX, opacity]);
    }
    Image::new(
        Extent3d { width: side, height: side, ..default() },
        TextureDimension::D2,
        texels,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}
