//! The view as one sprite, whose texture has a texel for each pixel of the frame, or a hexagon.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};
use lifelab_core::{
    life::Viewport,
    paint::{Frame, Honeycomb, Palette, ROW_PITCH, Rgb, Shade},
};

use super::{background::surround, layer};
use crate::app::{
    phase::Phase,
    screen::{Pane, Screen},
};

/// A comparison has two boards in view.
const MAX_PANES: usize = 2;
/// A frame with more lit texels than this is easy to see, and needs no halos.
const MAX_EMBOLDENED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_textures)
        .add_systems(Update, show_textures.in_set(Phase::Draw).run_if(resource_changed::<Screen>));
}

/// A sprite that shows the pane with this index.
#[derive(Component)]
pub struct ViewTexture(usize);

fn spawn_textures(mut commands: Commands, images: Res<Assets<Image>>) {
    for pane in 0..MAX_PANES {
        let sprite = Sprite::from_image(images.reserve_handle());
        commands.spawn((
            Name::new("View texture"),
            ViewTexture(pane),
            sprite,
            Anchor::TOP_LEFT,
            Visibility::Hidden,
        ));
    }
}

fn show_textures(
    mut textures: Query<(&ViewTexture, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
    screen: Res<Screen>,
) -> Result {
    for (texture, mut sprite, mut transform, mut visibility) in &mut textures {
        let pane = match screen.panes.get(texture.0) {
            Some(pane) if !screen.as_sprites => pane,
            _ => {
                visibility.set_if_neq(Visibility::Hidden);
                continue;
            }
        };
        visibility.set_if_neq(Visibility::Inherited);
        let texels = paint(pane, screen.palette);
        let (image, place) = match screen.hexagon {
            None => squares(pane.frame.viewport, texels),
            Some(width) => hexagons(pane.frame.viewport, &texels, width, screen.palette),
        };
        // The world's y points up.
        let top_left = screen.world_position(pane.cell(0)) + Vec2::new(place.min.x, -place.min.y);
        transform.translation = top_left.extend(layer::CELLS);
        sprite.custom_size = Some(place.size());
        images.insert(&sprite.image, image)?;
    }
    Ok(())
}

fn paint(pane: &Pane, palette: Palette) -> Vec<[u8; 4]> {
    let texel = |colour: Rgb| colour.with_opacity(u8::MAX);
    let colours = pane.frame.scheme.colours(palette).map(texel);
    let mut texels: Vec<[u8; 4]> =
        pane.frame.shades.iter().map(|shade| colours[shade.index()]).collect();
    embolden(&pane.frame, &mut texels, texel(palette.plain()));
    for &(index, mark) in &pane.marks {
        texels[index] = texel(mark.colour());
    }
    texels
}

/// The image of square cells, and its place from the viewport's corner, in cells across and down.
fn squares(viewport: Viewport, texels: Vec<[u8; 4]>) -> (Image, Rect) {
    let image = image((viewport.columns, viewport.rows), texels, ImageSampler::nearest());
    let place = Rect::from_corners(Vec2::ZERO, image.size_f32());
    (image, place)
}

/// Like [`squares`], for hexagons that are `width` texels wide.
fn hexagons(
    viewport: Viewport,
    texels: &[[u8; 4]],
    width: usize,
    palette: Palette,
) -> (Image, Rect) {
    let honeycomb = Honeycomb::new(width);
    let colours = texels.iter().map(|&[red, green, blue, _]| Rgb([red, green, blue]));
    let sampler =
        if Honeycomb::has_gaps(width) { ImageSampler::linear() } else { ImageSampler::nearest() };
    let image = image(
        honeycomb.size(viewport),
        honeycomb.draw(viewport, surround(palette), colours),
        sampler,
    );
    let texel = Vec2::new(1.0 / honeycomb.across as f32, ROW_PITCH as f32 / honeycomb.down as f32);
    // The picture starts at the left of the last row's first hexagon. Each row lies half a cell
    // further left, and a hexagon's middle is half a row below its square's corner.
    let left = -(viewport.rows as f32 - 0.5) / 2.0;
    let top = -texel.y * honeycomb.overhang as f32;
    let corner = Vec2::new(left, top);
    let place = Rect::from_corners(corner, corner + image.size_f32() * texel);
    (image, place)
}

fn image((width, height): (usize, usize), texels: Vec<[u8; 4]>, sampler: ImageSampler) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, ..default() };
    // The render world takes the texels over, which saves a copy in every frame.
    let image = Image::new(
        size,
        TextureDimension::D2,
        texels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image { sampler, ..image }
}

/// Far out, a sparse pattern is a few lone texels that look like an empty board, so each gets a halo.
fn embolden(frame: &Frame, texels: &mut [[u8; 4]], halo: [u8; 4]) {
    if frame.viewport.scale == 0 {
        return;
    }
    let is_lit = |index: &usize| frame.shades[*index].level().is_some();
    let lit: Vec<usize> = (0..frame.shades.len()).filter(is_lit).take(MAX_EMBOLDENED + 1).collect();
    if lit.len() > MAX_EMBOLDENED {
        return;
    }
    let Viewport { columns, rows, .. } = frame.viewport;
    for index in lit {
        let column = index % columns;
        let row = index / columns;
        // At the frame's edge these name the lit texel itself, which is left alone.
        let neighbours = [
            (column.saturating_sub(1), row),
            ((column + 1).min(columns - 1), row),
            (column, row.saturating_sub(1)),
            (column, (row + 1).min(rows - 1)),
        ];
        for (column, row) in neighbours {
            let neighbour = row * columns + column;
            if frame.shades[neighbour] == Shade::EMPTY {
                texels[neighbour] = halo;
            }
        }
    }
}
