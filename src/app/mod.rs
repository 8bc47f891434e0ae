//! The window. Each feature is a file that opens with its `plugin` function; this one lists them
//! and declares the order of a frame.

mod actions;
mod autosave;
mod camera;
mod clipboard;
mod draw;
mod graphics;
mod grid;
mod input;
mod interrupt;
mod launch;
mod overlay;
mod pacing;
mod panel;
mod scene;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod wanderers;
mod window;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    winit::WinitPlugin,
};
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::simulation::Launch;

/// Opens the window, and returns when it closes.
pub fn open(launch: Launch) -> Result<(), String> {
    let mut app = App::new();
    let renderer = graphics::connect(&mut app)?;
    app.add_plugins((
        DefaultPlugins
            .set(window::primary())
            .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
            .set(renderer)
            .disable::<WinitPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>(),
        EguiPlugin::default(),
        game,
        panel::plugin,
        overlay::plugin,
        clipboard::plugin,
        interrupt::plugin,
        pacing::plugin,
        stats::plugin,
        window::plugin,
    ));
    let data = directories::ProjectDirs::from("", "", "Lifelab");
    launch::begin(app.world_mut(), launch, data.as_ref().map(|folders| folders.data_dir()));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the window closed because of the error above".into()),
    }
}

/// The steps of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Keys and the pointer become actions and commands.
    Input,
    /// Actions become commands, or change the view.
    Act,
    /// Commands change the grid.
    Apply,
    /// The grid advances, once for each fixed tick that is due.
    Advance,
    /// The camera moves, and what it sees is read from the grid.
    Look,
    /// Sprites show what was read.
    Draw,
    /// The panel is laid out. What it sends is applied in the next frame.
    Panel,
    /// Lines and labels go over the board.
    Overlay,
}

/// Everything that needs no display, which is what the tests run.
fn game(app: &mut App) {
    app.configure_sets(
        RunFixedMainLoop,
        (Phase::Input, Phase::Act, Phase::Apply)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    .configure_sets(FixedUpdate, Phase::Advance)
    .configure_sets(Update, (Phase::Look, Phase::Draw).chain())
    .configure_sets(EguiPrimaryContextPass, (Phase::Panel, Phase::Overlay).chain())
    .init_resource::<settings::Settings>()
    .add_plugins((
        input::plugin,
        actions::plugin,
        grid::plugin,
        camera::plugin,
        scene::plugin,
        draw::plugin,
        wanderers::plugin,
        autosave::plugin,
    ));
}

/// The seconds that this frame moves an animation on. The first frame after a rest reports the
/// whole rest, which would finish the animation before it was seen.
fn animation_step(time: &Time) -> f32 {
    time.delta_secs().min(0.05)
}
