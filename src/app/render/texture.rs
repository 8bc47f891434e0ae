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

use super::background::surround;
use crate::app::{
    phase::Phase,
    screen::{Pane, Screen},
};

const MAX_EMBOLDENED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_textures)
        .add_systems(Update, show_textures.in_set(Phase::Draw).run_if(resource_changed::<Screen>));
}

/// Shows the pane with this index.
#[derive(Component)]
pub struct ViewTexture(usize);

fn spawn_textures(mut commands: Commands, images: Res<Assets<Image>>) {
    for pane in 0..2 {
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
        let pane = screen.panes.get(texture.0).filter(|_| !screen.as_sprites);
        visibility.set_if_neq(if pane.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(pane) = pane {
            let (texels, corner) =
                (paint(pane, screen.palette), screen.world_position(pane.cell(0)));
            let (image, place) = match screen.hexagon {
                None => squares(pane.frame.viewport, texels),
                Some(width) => hexagons(pane.frame.viewport, &texels, width, screen.palette),
            };
            sprite.custom_size = Some(place.size());
            transform.translation = (corner + place.min * Vec2::new(1.0, -1.0)).extend(0.0);
            images.insert(&sprite.image, image)?;
        }
    }
    Ok(())
}

fn paint(pane: &Pane, palette: Palette) -> Vec<[u8; 4]> {
    let texel = |Rgb([red, green, blue]): Rgb| [red, green, blue, u8::MAX];
    let colours = pane.frame.scheme.colours(palette).map(texel);
    let mut texels: Vec<[u8; 4]> =
        pane.frame.shades.iter().map(|shade| colours[shade.index()]).collect();
    embolden(&pane.frame, &mut texels, texel(palette.plain()));
    for &(index, mark) in &pane.marks {
        texels[index] = texel(mark.colour());
    }
    texels
}

/// The image, and its place from the viewport's corner, in cells across and down.
fn squares(viewport: Viewport, texels: Vec<[u8; 4]>) -> (Image, Rect) {
    let image = image((viewport.columns, viewport.rows), texels, ImageSampler::nearest());
    let place = Rect::from_corners(Vec2::ZERO, image.size_f32());
    (image, place)
}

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
    // The picture starts at the left of the last row's first hexagon.
    let corner = Vec2::new(0.25 - viewport.rows as f32 / 2.0, -texel.y * honeycomb.overhang as f32);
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
    let lit = || frame.shades.iter().enumerate().filter(|(_, shade)| shade.level().is_some());
    if frame.viewport.scale == 0 || lit().nth(MAX_EMBOLDENED).is_some() {
        return;
    }
    for (index, _) in lit() {
        let columns = frame.viewport.columns;
        let beside = [
            (index % columns > 0).then(|| index - 1),
            ((index + 1) % columns > 0).then_some(index + 1),
        ];
        for neighbour in
            beside.into_iter().chain([index.checked_sub(columns), Some(index + columns)]).flatten()
        {
            if frame.shades.get(neighbour) == Some(&Shade::EMPTY) {
                texels[neighbour] = halo;
            }
        }
    }
}
