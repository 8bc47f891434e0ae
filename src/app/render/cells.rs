//! A sprite for each visible cell, coloured by its shade. Cells pop in at birth and fade at death.

use bevy::prelude::*;
use lifelab_core::paint::{Mark, Shade};

use super::{Placed, Shapes, SpritePool, colour, icons::IconImages, layer};
use crate::app::{
    phase::Phase,
    screen::{Pane, Screen, Transition},
};

/// The size, in cells, from which a newborn cell grows, and to which a dead one shrinks.
const SIZE_AT_BIRTH: f32 = 0.3;
const SIZE_AT_DEATH: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_trails_and_marks.in_set(Phase::Draw).run_if(resource_changed::<Screen>),
    );
}

#[derive(Component, Default)]
pub struct TrailOrMark;

/// Shows the cells of a mode in which they are squares. `M` marks the mode's own sprites.
pub fn show_cells<M: Component + Default>(
    mut pool: SpritePool<M>,
    screen: Res<Screen>,
    transition: Res<Transition>,
    shapes: Res<Shapes>,
    icons: Res<IconImages>,
) {
    if !screen.is_changed() && !transition.is_changed() && !icons.is_changed() {
        return;
    }
    let mut sprites = Vec::new();
    for pane in panes_with_sprites(&screen) {
        let colours = pane.frame.scheme.colours(screen.palette);
        for index in 0..pane.frame.shades.len() {
            let Some(look) = animate(pane, index, transition.progress()) else { continue };
            let scale = Vec3::new(look.size, look.size, 1.0);
            let (image, tint) = match icons.of(look.shade, &screen) {
                Some(icon) => (icon, Color::WHITE),
                None => (&shapes.cell, colour(colours[look.shade.index()])),
            };
            sprites.push(Placed {
                image,
                colour: tint.with_alpha(look.opacity),
                transform: place(&screen, pane, index, layer::CELLS).with_scale(scale),
            });
        }
    }
    pool.show(sprites);
}

fn show_trails_and_marks(
    mut pool: SpritePool<TrailOrMark>,
    screen: Res<Screen>,
    shapes: Res<Shapes>,
) {
    let mut sprites = Vec::new();
    for pane in panes_with_sprites(&screen) {
        for (index, &shade) in pane.frame.shades.iter().enumerate() {
            if shade.is_trail() {
                sprites.push(Placed {
                    image: &shapes.cell,
                    colour: colour(screen.colour(shade)),
                    transform: place(&screen, pane, index, layer::TRAILS),
                });
            }
        }
        for &(index, mark) in &pane.marks {
            let (image, tint, layer) = match mark {
                Mark::Birth => (&shapes.dot, mark.colour(), layer::BIRTHS),
                Mark::Death => (&shapes.cross, screen.palette.background(), layer::DEATHS),
                Mark::Differs => (&shapes.outline, mark.colour(), layer::DIFFERENCES),
            };
            let transform = place(&screen, pane, index, layer);
            sprites.push(Placed { image, colour: colour(tint), transform });
        }
    }
    pool.show(sprites);
}

/// All the panes when cells are sprites, and none when the view is a texture.
fn panes_with_sprites(screen: &Screen) -> &[Pane] {
    if screen.as_sprites { &screen.panes } else { &[] }
}

fn place(screen: &Screen, pane: &Pane, index: usize, layer: f32) -> Transform {
    let middle = screen.world_position(pane.cell(index)) + Vec2::new(0.5, -0.5);
    Transform::from_translation(middle.extend(layer))
}

struct CellLook {
    shade: Shade,
    /// In cells.
    size: f32,
    opacity: f32,
}

/// How a cell looks at `progress` through the change of generation, if it shows at all.
fn animate(pane: &Pane, index: usize, progress: f32) -> Option<CellLook> {
    let now = pane.frame.shades[index];
    let before = match pane.before.get(index) {
        Some(&before) if progress < 1.0 => before,
        _ => now,
    };
    let is_cell = |shade: Shade| shade != Shade::EMPTY && !shade.is_trail();
    match (is_cell(before), is_cell(now)) {
        (false, false) => None,
        (true, true) => Some(CellLook { shade: now, size: 1.0, opacity: 1.0 }),
        (false, true) => {
            let growth = EaseFunction::BackOut.sample_clamped(progress);
            Some(CellLook { shade: now, size: SIZE_AT_BIRTH.lerp(1.0, growth), opacity: 1.0 })
        }
        (true, false) => {
            let size = 1.0.lerp(SIZE_AT_DEATH, progress);
            Some(CellLook { shade: before, size, opacity: (1.0 - progress).powi(3) })
        }
    }
}
