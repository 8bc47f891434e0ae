//! Sprites that are reused from frame to frame, since cells come and go by the thousand.

use bevy::{ecs::system::SystemParam, prelude::*};

/// Hidden sprites still cost a little in every frame, so only this many are kept.
const MAX_SPARE: usize = 512;

/// A sprite one cell in size, before its transform.
pub struct Placed<'a> {
    pub image: &'a Handle<Image>,
    pub colour: Color,
    pub transform: Transform,
}

/// The sprites marked with `M`.
#[derive(SystemParam)]
pub struct SpritePool<'w, 's, M: Component + Default> {
    commands: Commands<'w, 's>,
    sprites: Query<
        'w,
        's,
        (Entity, &'static mut Sprite, &'static mut Transform, &'static mut Visibility),
        With<M>,
    >,
}

impl<M: Component + Default> SpritePool<'_, '_, M> {
    /// Shows exactly these sprites.
    pub fn show<'a>(&mut self, wanted: impl IntoIterator<Item = Placed<'a>>) {
        let mut pooled = self.sprites.iter_mut();
        for Placed { image, colour, transform } in wanted {
            let Some((_, mut sprite, mut place, mut visibility)) = pooled.next() else {
                let sprite = Sprite {
                    image: image.clone(),
                    color: colour,
                    custom_size: Some(Vec2::ONE),
                    ..default()
                };
                self.commands.spawn((M::default(), sprite, transform));
                continue;
            };
            // Bevy does work for every component that is written to, even with the same value.
            if sprite.color != colour || sprite.image != *image {
                sprite.color = colour;
                sprite.image = image.clone();
            }
            place.set_if_neq(transform);
            visibility.set_if_neq(Visibility::Inherited);
        }
        for (spare, (entity, _, _, mut visibility)) in pooled.enumerate() {
            visibility.set_if_neq(Visibility::Hidden);
            if spare >= MAX_SPARE {
                self.commands.entity(entity).despawn();
            }
        }
    }
}

/// Empties a pool, for a mode that is being left.
pub fn despawn_all<M: Component>(mut commands: Commands, sprites: Query<Entity, With<M>>) {
    for sprite in &sprites {
        commands.entity(sprite).despawn();
    }
}
