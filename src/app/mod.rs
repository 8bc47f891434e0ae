//! The window. Each feature is a plugin, and this file lists them. [`phase`] has the order of a frame.

mod actions;
mod assignments;
mod board;
mod board_area;
mod camera;
mod cells;
mod census;
mod challenge_writer;
mod challenges;
mod checker;
mod circuit;
mod clipboard;
mod coordinates;
mod exercises;
mod export;
mod field_guide;
mod files;
mod find;
mod infection;
mod input;
mod layout;
mod library;
mod life;
mod look;
mod marking;
mod modes;
mod narration;
mod pacing;
mod papers;
mod persistence;
mod phase;
mod probe;
mod progress;
mod render;
mod requests;
mod screen;
mod screen_reader;
mod settings;
mod share;
mod shortcut;
mod stats;
mod teaching;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;
mod tour;
mod ui;
mod wanderers;

use bevy::{app::PluginGroupBuilder, prelude::*};
use bevy_egui::EguiPlugin;
use lifelab_core::{model::Launch, platform::folders};

use crate::shell;

/// Opens the window, and returns when it closes.
pub fn open(launch: Launch) -> Result<(), String> {
    let mut app = App::new();
    shell::add_plugins(&mut app)?;
    app.add_plugins((EguiPlugin::default(), GamePlugins)).add_plugins((
        pacing::plugin,
        probe::plugin,
        screen_reader::plugin,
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
            .add(progress::plugin)
            .add(requests::plugin)
            .add(actions::plugin)
            .add(clipboard::plugin)
            .add(camera::plugin)
            .add(input::plugin)
            .add(screen::plugin)
            .add(render::plugin)
            .add(persistence::plugin)
            .add(ui::plugin)
            .add(cells::plugin)
            .add(tools::plugin)
            .add(narration::plugin)
            // The features that have a page, in the order of their tabs.
            .add(board::plugin)
            .add(look::plugin)
            .add(timeline::plugin)
            .add(census::plugin)
            .add(files::plugin)
            .add(exercises::plugin)
            // The features that have a dialog.
            .add(library::plugin)
            .add(share::plugin)
            .add(checker::plugin)
            .add(export::plugin)
            .add(challenges::plugin)
            .add(field_guide::plugin)
            // The features for a class.
            .add(assignments::plugin)
            .add(marking::plugin)
            .add(teaching::plugin)
            .add(challenge_writer::plugin)
            // The features that have a bar above the board, from the top down.
            .add(tour::plugin)
            .add(circuit::plugin)
            // The modes, in the order of their tabs. The game runs with any one of them.
            .add(life::LifePlugin)
            .add(infection::InfectionPlugin)
            .add(wanderers::WanderersPlugin)
            // This comes after Life, because its button goes at the foot of Life's page.
            .add(find::plugin)
    }
}
