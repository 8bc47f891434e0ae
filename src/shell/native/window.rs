//! The window's title, icon and first size.

use std::{error::Error, io::Cursor};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{Monitor, PrimaryMonitor},
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

const ICON: &[u8] = include_bytes!("../../../assets/icon/icon-256.png");

/// The height that a title bar and a task bar may take, in logical pixels.
const DESKTOP_BARS: f64 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fit_screen, set_icon).run_if(run_once));
}

pub(super) fn primary() -> WindowPlugin {
    let window = Window { title: "Lifelab".into(), name: Some("lifelab".into()), ..default() };
    WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() }
}

/// Sets the icon on X11 and Windows. macOS takes it from the bundle, and Wayland from the desktop
/// entry. The marker keeps this system on the main thread, where the windows are.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|winit| {
        for window in winit.windows.values() {
            window.set_window_icon(icon().ok());
        }
    });
}

fn icon() -> Result<Icon, Box<dyn Error>> {
    let mut reader = png::Decoder::new(Cursor::new(ICON)).read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut rgba)?;
    Ok(Icon::from_rgba(rgba, width, height)?)
}

/// A projector, or a laptop at a high scale factor, can leave less room than the usual window takes.
fn fit_screen(monitors: Query<(&Monitor, Has<PrimaryMonitor>)>, mut window: Single<&mut Window>) {
    // Wayland has no primary monitor, so there any monitor will do.
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else {
        return;
    };
    let screen = monitor.physical_size();
    let size = window.physical_size();
    let bars = (DESKTOP_BARS * monitor.scale_factor) as u32;
    if size.x > screen.x || size.y + bars > screen.y {
        window.resolution.set_physical_resolution(size.x.min(screen.x), size.y.min(screen.y));
        // Only the desktop knows how much its own bars take.
        window.set_maximized(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_on_screen(physical_width: u32, physical_height: u32) -> [u32; 2] {
        let monitor = Monitor {
            name: None,
            physical_width,
            physical_height,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor: 1.0,
            video_modes: Vec::new(),
        };
        let mut app = App::new();
        app.add_plugins(plugin).world_mut().spawn(monitor);
        let window = app.world_mut().spawn(Window::default()).id();
        app.update();
        app.world().get::<Window>(window).unwrap().physical_size().to_array()
    }

    #[test]
    fn the_icon_is_one_that_winit_takes() {
        icon().unwrap();
    }

    #[test]
    fn the_window_shrinks_to_a_small_screen_only() {
        assert_eq!(size_on_screen(1024, 768), [1024, 720]);
        assert_eq!(size_on_screen(1920, 1080), [1280, 720]);
    }
}
