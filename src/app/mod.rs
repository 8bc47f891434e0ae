//! The window. Each feature is a plugin, and this file lists them. [`phase`] has the order of a frame.

mod actions;
mod board_area;
mod camera;
mod cells;
mod challenges;
mod clipboard;
mod coordinates;
mod exercise;
mod field_guide;
mod foresight;
mod infection;
mod input;
mod layout;
mod life;
mod modes;
mod objects;
mod pacing;
mod persistence;
mod phase;
mod probe;
mod render;
mod requests;
mod screen;
mod settings;
mod shortcut;
mod stats;
#[cfg(test)]
mod tests;
mod ui;
mod wanderers;

use bevy::{app::PluginGroupBuilder, prelude::*};
use bevy_egui::EguiPlugin;

use crate::{
    model::Launch,
    platform::{folders, shell},
};

/// Opens the window, and returns when it closes.
pub fn open(launch: Launch) -> Result<(), String> {
    let mut app = App::new();
    shell::add_plugins(&mut app)?;
    app.add_plugins((EguiPlugin::default(), GamePlugins)).add_plugins((
        pacing::plugin,
        probe::plugin,
        stats::plugin,
    ));
    persistence::begin(app.world_mut(), launch, folders::data().as_deref());
    match shell::run(app) {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the window closed because of the error above".into()),
    }
}

/// The game with as much of Bevy as needs no display, for the tests and the benchmark.
#[cfg(any(test, feature = "internals"))]
pub fn without_display(game: PluginGroupBuilder) -> App {
    let windows = WindowPlugin { close_when_requested: false, ..default() };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        bevy::state::app::StatesPlugin,
        windows,
    ))
    .init_asset::<Image>()
    .add_plugins(game);
    app
}

/// The whole game.
pub struct GamePlugins;

impl PluginGroup for GamePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(phase::plugin)
            .add(settings::plugin)
            .add(requests::plugin)
            .add(actions::plugin)
            .add(clipboard::plugin)
            .add(camera::plugin)
            .add(input::plugin)
            .add(screen::plugin)
            .add(render::plugin)
            .add(exercise::plugin)
            .add(persistence::plugin)
            .add(ui::plugin)
            .add(cells::plugin)
            .add(objects::plugin)
            .add(foresight::plugin)
            .add(challenges::plugin)
            .add(field_guide::plugin)
            // The modes, in the order of their tabs. The game runs with any one of them.
            .add(life::LifePlugin)
            .add(infection::InfectionPlugin)
            .add(wanderers::WanderersPlugin)
    }
}
