//! Ways for the program to end other than the close button, and how the last edit is saved then.
//!
//! Ctrl+C and `kill` ask the game to quit; Bevy's own handler would wait for the next frame, and a
//! resting window has none. Cmd+Q on a Mac leaves no frame either, but drops every resource. Closing
//! the console on Windows allows neither, only a few seconds in a handler.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use lifelab_core::platform::disk;

use crate::shell::FromSystem;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen)
        .add_systems(First, quit.run_if(|| INTERRUPTED.load(Ordering::Relaxed)));
}

fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    // Without a handler, the signal just ends the program.
    let _ = ctrlc::set_handler(move || {
        let insisted = INTERRUPTED.swap(true, Ordering::Relaxed);
        if insisted || event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
            disk::exit_without_litter(130);
        }
    });
    #[cfg(windows)]
    console::listen();
}

fn quit(mut game: MessageWriter<FromSystem>) {
    game.write(FromSystem::Quit);
}

/// Has `save` called, on any thread, if the program is about to end without dropping anything.
pub fn on_sudden_exit(save: impl Fn() + Send + Sync + 'static) {
    #[cfg(windows)]
    console::SAVE.get_or_init(|| Box::new(save));
    #[cfg(not(windows))]
    drop(save);
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot reach the console")]
mod console {
    use std::sync::OnceLock;

    use windows_sys::Win32::System::Console::{
        CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList, SetConsoleCtrlHandler,
    };

    pub static SAVE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    /// The handler that was set last is asked first, so this must follow `ctrlc`'s.
    pub fn listen() {
        let mut processes = [0; 2];
        // SAFETY: the list has room for the two ids that are asked for, and the handler is a plain
        // function, which lives for ever.
        unsafe {
            SetConsoleCtrlHandler(Some(save_first), 1);
            // A console with nobody else in it came from a double click, and is only in the way.
            if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
                FreeConsole();
            }
        }
    }

    /// Windows ends the program as soon as a handler accepts one of these events.
    unsafe extern "system" fn save_first(event: u32) -> i32 {
        SAVE.get().filter(|_| event >= CTRL_CLOSE_EVENT).map_or(0, |save| {
            save();
            1
        })
    }
}
