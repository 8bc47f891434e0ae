//! Bevy in a browser: the canvas, its graphics, and what the game needs to know of the page.
//! Whatever needs the page is in `web/scripts`, which these modules import.

mod access;
pub mod executor;
mod inbox;
mod interrupt;
pub mod lettering;
pub mod picker;
mod probe;
pub mod workers;

use bevy::{
    a11y::AccessibilityPlugin,
    camera::CameraPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::{FrameCount, FrameCountPlugin},
    input::InputPlugin,
    mesh::MeshPlugin,
    prelude::*,
    render::RenderPlugin,
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    state::app::StatesPlugin,
    time::TimePlugin,
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiOutput,
    egui::{FontData, FontDefinitions, FontFamily},
};
use lifelab_core::platform::memory;
use wasm_bindgen::prelude::*;

pub use self::{
    interrupt::on_sudden_exit,
    probe::{answer_probe, is_probed},
    workers::cores,
};
use crate::shell::Adapter;

/// The frames before the first picture. The shaders, the theme and the layout each take one.
const BLANK_FRAMES: u32 = 3;

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    /// The address of the site that this is running on.
    pub fn site() -> Option<String>;
    /// The link to a board that the page was opened with, if any.
    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
    /// Whether the game is embedded in someone's page.
    #[wasm_bindgen(js_name = isFigure)]
    fn is_figure() -> bool;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    /// Asks the system never to delete the data folder by itself.
    #[wasm_bindgen(js_name = askToKeep)]
    pub fn ask_to_keep_storage();
    /// Whether the system may delete the data folder by itself.
    #[wasm_bindgen(js_name = mayBeDeleted)]
    pub fn may_delete_storage() -> bool;
}

#[wasm_bindgen(raw_module = "./committing.js")]
extern "C" {
    /// Why files that seemed to be written have not been stored after all, if that is so.
    #[wasm_bindgen(js_name = storageFailure)]
    pub fn storage_failure() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./input.js")]
extern "C" {
    /// Whether shortcuts take Cmd, and the delete key is Backspace.
    #[wasm_bindgen(js_name = isMac)]
    pub fn is_mac() -> bool;
}

#[wasm_bindgen(raw_module = "./keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTyping)]
    fn set_typing(is_typing: bool);
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = drawsInSoftware)]
    fn draws_in_software() -> bool;
    fn width() -> u32;
    fn height() -> u32;
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
}

/// Called before anything else.
pub fn prepare() {
    interrupt::report_panics();
    memory::grow_ahead();
    tracing_wasm::set_as_global_default();
    executor::start();
}

/// Adds Bevy's own plugins. They are listed, since even a disabled one would be downloaded.
pub fn add_plugins(app: &mut App) -> Result<(), String> {
    let window = Window {
        title: "Lifelab".into(),
        canvas: Some("canvas".into()),
        resolution: (width().max(1), height().max(1)).into(),
        fit_canvas_to_parent: true,
        // A figure that took the focus would make its page jump to it.
        focused: !is_figure(),
        // Preventing all of the browser's defaults would stop reloading and pasting too.
        // The page chooses which ones to prevent.
        prevent_default_event_handling: false,
        ..default()
    };
    app.insert_resource(if draws_in_software() { Adapter::Software } else { Adapter::Hardware })
        .add_plugins((
            TaskPoolPlugin::default(),
            FrameCountPlugin,
            TimePlugin,
            TransformPlugin,
            InputPlugin,
            WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() },
            AccessibilityPlugin,
            AssetPlugin::default(),
            WinitPlugin::default(),
            StatesPlugin,
        ))
        .add_plugins((
            RenderPlugin::default(),
            ImagePlugin::default(),
            MeshPlugin,
            CameraPlugin,
            CorePipelinePlugin,
            SpritePlugin,
            SpriteRenderPlugin,
        ))
        .add_systems(First, memory::grow_ahead)
        .add_plugins((access::plugin, inbox::plugin, probe::plugin))
        .add_systems(Last, ((access::send, raise_keyboard).chain(), show_game.run_if(has_picture)));
    Ok(())
}

/// Hands the game to the browser, and returns at once.
pub fn run(mut app: App) -> AppExit {
    app.run()
}

/// egui's own fonts, without the two emoji fonts, which would add a tenth to the download.
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let text = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    let code = FontData::from_static(epaint_default_fonts::HACK_REGULAR);
    fonts.font_data.insert("text".into(), text.into());
    fonts.font_data.insert("code".into(), code.into());
    // Each font stands in for the characters that the other lacks.
    fonts.families.insert(FontFamily::Proportional, vec!["text".into(), "code".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["code".into(), "text".into()]);
    fonts
}

fn raise_keyboard(egui: Single<&EguiOutput>) {
    set_typing(egui.platform_output.ime.is_some());
}

fn has_picture(frames: Res<FrameCount>) -> bool {
    frames.0 == BLANK_FRAMES
}
