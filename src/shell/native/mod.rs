//! Bevy on a desktop: the window, its graphics, and what passes between the game and the system.

mod access;
mod clipboard;
#[cfg(windows)]
mod console;
pub mod executor;
mod graphics;
mod interrupt;
pub mod lettering;
pub mod picker;
mod window;
pub mod workers;

use std::{env, fs, io};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    winit::WinitPlugin,
};
use bevy_egui::egui::FontDefinitions;

pub use self::interrupt::on_sudden_exit;
use crate::shell::FromSystem;

/// Names a file in which the window describes itself, for the scripts that play it.
const PROBE: &str = "LIFELAB_PROBE";

/// Called before anything else. winit's Wayland windows are never told of a dropped file, so where
/// a desktop offers X11 as well, the window uses that.
pub fn prepare() {
    if env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        #[expect(unsafe_code, reason = "Bevy lets only the environment choose winit's backend")]
        // SAFETY: the program has no other thread yet.
        unsafe {
            env::remove_var("WAYLAND_DISPLAY");
        }
    }
}

/// Adds Bevy's own plugins, set up for this system, or says why there can be no window.
pub fn add_plugins(app: &mut App) -> Result<(), String> {
    let renderer = graphics::connect(app)?;
    let mut plugins = DefaultPlugins
        .set(window::primary())
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(renderer)
        .disable::<WinitPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    if is_mac() {
        // On macOS only the main thread may make the window's surface. With the single-threaded
        // executor that `run` sets, a separate render thread would do it.
        plugins = plugins.disable::<PipelinedRenderingPlugin>();
    }
    app.add_plugins((
        plugins,
        access::plugin,
        clipboard::plugin,
        interrupt::plugin,
        window::plugin,
    ))
    .add_systems(First, report_drops);
    Ok(())
}

/// Runs the game until its window closes.
pub fn run(mut app: App) -> AppExit {
    // Every system here is tiny, and handing them between threads costs more than it gains.
    for world in app.sub_apps_mut().iter_mut().map(SubApp::world_mut) {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    app.run()
}

/// Shows why the window could not open, if nobody would see that on standard error. That is so
/// after a double click on Windows, whose console vanishes with the program.
pub fn show_start_up_error(message: &str) {
    #[cfg(windows)]
    if !console::is_shared() {
        console::show_error(message);
    }
    #[cfg(not(windows))]
    let _ = message;
}

pub fn fonts() -> FontDefinitions {
    FontDefinitions::default()
}

/// Whether shortcuts take Cmd, and the delete key is Backspace.
pub fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

/// The address of the site that the game is running on. A desktop has none.
pub fn site() -> Option<String> {
    None
}

/// Whether a script is playing the window, and wants it to describe itself.
pub fn is_probed() -> bool {
    env::var_os(PROBE).is_some()
}

/// Hands a description of the window to the script that is playing it.
pub fn answer_probe(json: &str) -> io::Result<()> {
    let path = std::path::PathBuf::from(env::var_os(PROBE).unwrap_or_default());
    // The script must never read half a file.
    let unfinished = path.with_added_extension("new");
    fs::write(&unfinished, json)?;
    fs::rename(unfinished, path)
}

fn report_drops(mut drops: MessageReader<FileDragAndDrop>, mut game: MessageWriter<FromSystem>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            game.write(FromSystem::Dropped(path_buf.clone()));
        }
    }
}

/// How many jobs can run at full speed at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A desktop says at once when it cannot write a file, so no failure comes to light later.
pub fn storage_failure() -> Option<String> {
    None
}

/// A desktop never deletes the data folder by itself.
pub fn may_delete_storage() -> bool {
    false
}

/// There is nothing to ask, since a desktop keeps the data folder anyway.
pub fn ask_to_keep_storage() {}
