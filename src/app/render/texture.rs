//! The view as one sprite, whose texture has a texel for each pixel of the frame.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};

use crate::{
    app::{
        phase::Phase,
        screen::{Pane, Screen},
    },
    paint::{Frame, Palette, Rgb, Shade},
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
            let image = paint(pane, screen.palette);
            sprite.custom_size = Some(image.size_f32());
            transform.translation = screen.world_position(pane.cell(0)).extend(0.0);
            images.insert(&sprite.image, image)?;
        }
    }
    Ok(())
}

fn paint(pane: &Pane, palette: Palette) -> Image {
    let texel = |Rgb([red, green, blue]): Rgb| [red, green, blue, u8::MAX];
    let colours = pane.frame.scheme.colours(palette).map(texel);
    let mut texels: Vec<[u8; 4]> =
        pane.frame.shades.iter().map(|shade| colours[shade.index()]).collect();
    embolden(&pane.frame, &mut texels, texel(palette.plain()));
    for &(index, mark) in &pane.marks {
        texels[index] = texel(mark.colour());
    }
    let viewport = pane.frame.viewport;
    let size =
        Extent3d { width: viewport.columns as u32, height: viewport.rows as u32, ..default() };
    // The render world takes the texels over, which saves a copy in every frame.
    let image = Image::new(
        size,
        TextureDimension::D2,
        texels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    Image { sampler: ImageSampler::nearest(), ..image }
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
