//! A sprite for each visible cell, coloured by its shade. Cells pop in at birth and fade at death.

use bevy::prelude::*;
use lifelab_core::paint::{Mark, Shade};

use super::{Placed, Shapes, SpritePool, colour};
use crate::app::{
    phase::Phase,
    screen::{Pane, Screen, Transition},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_trails_and_marks.in_set(Phase::Draw).run_if(resource_changed::<Screen>),
    );
}

#[derive(Component, Default)]
pub struct TrailOrMark;

/// For the modes whose cells are squares. `M` marks the mode's own sprites.
pub fn show_cells<M: Component + Default>(
    mut pool: SpritePool<M>,
    screen: Res<Screen>,
    transition: Res<Transition>,
    shapes: Res<Shapes>,
) {
    if !screen.is_changed() && !transition.is_changed() {
        return;
    }
    let mut sprites = Vec::new();
    for pane in screen.panes.iter().filter(|_| screen.as_sprites) {
        let colours = pane.frame.scheme.colours(screen.palette);
        sprites.extend((0..pane.frame.shades.len()).filter_map(|index| {
            let (shade, size, opacity) = animate(pane, index, transition.progress())?;
            Some(Placed {
                image: &shapes.cell,
                colour: colour(colours[shade.index()]).with_alpha(opacity),
                transform: place(&screen, pane, index, 0.0).with_scale(Vec3::new(size, size, 1.0)),
            })
        }));
    }
    pool.show(sprites);
}

fn show_trails_and_marks(
    mut pool: SpritePool<TrailOrMark>,
    screen: Res<Screen>,
    shapes: Res<Shapes>,
) {
    let mut sprites = Vec::new();
    for pane in screen.panes.iter().filter(|_| screen.as_sprites) {
        let trails = pane.frame.shades.iter().enumerate().filter(|(_, shade)| shade.is_trail());
        sprites.extend(trails.map(|(index, &shade)| Placed {
            image: &shapes.cell,
            colour: colour(screen.colour(shade)),
            transform: place(&screen, pane, index, -0.5),
        }));
        // Sprites are batched by image within a layer, so each kind of mark has its own.
        sprites.extend(pane.marks.iter().map(|&(index, mark)| {
            let (image, tint, layer) = match mark {
                Mark::Birth => (&shapes.dot, mark.colour(), 1.0),
                Mark::Death => (&shapes.cross, screen.palette.background(), 2.0),
                Mark::Differs => (&shapes.outline, mark.colour(), 3.0),
            };
            Placed { image, colour: colour(tint), transform: place(&screen, pane, index, layer) }
        }));
    }
    pool.show(sprites);
}

fn place(screen: &Screen, pane: &Pane, index: usize, layer: f32) -> Transform {
    let middle = screen.world_position(pane.cell(index)) + Vec2::new(0.5, -0.5);
    Transform::from_translation(middle.extend(layer))
}

/// A cell's shade, size and opacity at `progress` through the transition, if it shows at all.
fn animate(pane: &Pane, index: usize, progress: f32) -> Option<(Shade, f32, f32)> {
    let now = pane.frame.shades[index];
    let before = pane.before.get(index).copied().filter(|_| progress < 1.0).unwrap_or(now);
    let is_cell = |shade: Shade| shade != Shade::EMPTY && !shade.is_trail();
    match (is_cell(before), is_cell(now)) {
        (false, false) => None,
        (true, false) => Some((before, 1.0 - 0.4 * progress, (1.0 - progress).powi(3))),
        (false, true) => {
            Some((now, 0.3.lerp(1.0, EaseFunction::BackOut.sample_clamped(progress)), 1.0))
        }
        (true, true) => Some((now, 1.0, 1.0)),
    }
}
