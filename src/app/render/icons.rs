//! The images of a rule file's icons, which take the place of the cells' squares.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use lifelab_core::{
    life::Rule,
    paint::{Scheme, Shade},
};

use crate::{
    app::{camera::View, phase::Phase, screen::Screen, settings::Settings},
    play::Grid,
};

/// In a cell narrower than this many pixels, an icon would be a blur.
const MIN_ZOOM: f64 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IconImages>().add_systems(Update, follow_rule.in_set(Phase::Survey));
}

#[derive(Resource, Default)]
pub struct IconImages {
    /// The rule whose icons are on show, if any are.
    rule: Option<Rule>,
    /// One for each state from 1.
    images: Vec<Handle<Image>>,
}

impl IconImages {
    pub fn of(&self, shade: Shade, screen: &Screen) -> Option<&Handle<Image>> {
        let Scheme::States(_) = screen.scheme() else { return None };
        self.images.get(usize::from(shade.level()?) - 1)
    }
}

fn follow_rule(
    mut icons: ResMut<IconImages>,
    mut images: ResMut<Assets<Image>>,
    grid: Res<Grid>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let are_wanted = settings.icons && view.zoom() >= MIN_ZOOM;
    let rule = grid.snapshot().rule().filter(|rule| are_wanted && rule.icons().is_some());
    if rule != icons.rule {
        let pictures = rule.iter().flat_map(pictures_of);
        *icons = IconImages { images: pictures.map(|it| images.add(it)).collect(), rule };
    }
}

fn pictures_of(rule: &Rule) -> Vec<Image> {
    let Some(icons) = rule.icons() else { return Vec::new() };
    let side = icons.side as u32;
    let picture = |state: u8| {
        Image::new(
            Extent3d { width: side, height: side, ..default() },
            TextureDimension::D2,
            icons.picture(state, rule.colour(state).unwrap_or_default()).flatten().collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    };
    (1..=rule.top_state()).map(picture).collect()
}
