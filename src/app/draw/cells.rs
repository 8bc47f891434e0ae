//! A sprite for each visible cell, coloured by its shade. Cells pop in at birth and fade at death.

use bevy::prelude::*;

use super::{Placed, Shapes, SpritePool, colour};
use crate::{
    app::{
        Phase,
        grid::Grid,
        scene::{Mark, Pane, Scene, Transition},
    },
    paint::Shade,
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Scene>.or_eager(resource_changed::<Transition>);
    app.add_systems(Update, show_cells.in_set(Phase::Draw).run_if(is_stale));
}

#[derive(Component, Default)]
pub struct CellSprite;

fn show_cells(
    mut pool: SpritePool<CellSprite>,
    scene: Res<Scene>,
    transition: Res<Transition>,
    shapes: Res<Shapes>,
    grid: Res<Grid>,
) {
    let mut sprites = Vec::new();
    for pane in scene.panes.iter().filter(|_| scene.as_sprites) {
        let colours = pane.frame.scheme.colours(scene.palette);
        let at = |index: usize, layer: f32| {
            Transform::from_translation(
                (scene.world_position(pane.cell(index)) + Vec2::new(0.5, -0.5)).extend(layer),
            )
        };
        for (index, &shade) in pane.frame.shades.iter().enumerate() {
            // Wanderers are their own plugin's to draw; only their trails are cells.
            let look = match grid.world().swarm() {
                Some(_) => shade.is_trail().then_some((shade, 1.0, 1.0)),
                None => animate(pane, index, transition.progress()),
            };
            sprites.extend(look.map(|(shade, size, opacity)| Placed {
                image: &shapes.cell,
                colour: colour(colours[shade.index()]).with_alpha(opacity),
                transform: at(index, 0.0).with_scale(Vec3::new(size, size, 1.0)),
            }));
        }
        // Sprites are batched by image within a layer, so each kind of mark has its own.
        sprites.extend(pane.marks.iter().map(|&(index, mark)| {
            let (image, tint, layer) = match mark {
                Mark::Birth => (&shapes.dot, mark.colour(), 1.0),
                Mark::Death => (&shapes.cross, scene.palette.background(), 2.0),
                Mark::Differs => (&shapes.outline, mark.colour(), 3.0),
            };
            Placed { image, colour: colour(tint), transform: at(index, layer) }
        }));
    }
    pool.show(sprites);
}

/// A cell's shade, size and opacity at `progress` through the transition, if it shows at all.
fn animate(pane: &Pane, index: usize, progress: f32) -> Option<(Shade, f32, f32)> {
    let now = pane.frame.shades[index];
    let before = pane.before.get(index).copied().filter(|_| progress < 1.0).unwrap_or(now);
    match (before, now) {
        (Shade::EMPTY, Shade::EMPTY) => None,
        (_, Shade::EMPTY) => Some((before, 1.0 - 0.4 * progress, (1.0 - progress).powi(3))),
        _ if !now.is_trail() && (before == Shade::EMPTY || before.is_trail()) => {
            Some((now, 0.3.lerp(1.0, EaseFunction::BackOut.sample_clamped(progress)), 1.0))
        }
        _ => Some((now, 1.0, 1.0)),
    }
}
