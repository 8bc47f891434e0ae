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

#[cfg(windows)]
use super::console;
use crate::shell::FromSystem;

/// The exit code that shells give a program ended by Ctrl+C.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen)
        .add_systems(First, quit.run_if(|| INTERRUPTED.load(Ordering::Relaxed)));
}

fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    // If no handler can be set, the signal just ends the program.
    let _ = ctrlc::set_handler(move || {
        // A second Ctrl+C does not wait for the game.
        let is_repeated = INTERRUPTED.swap(true, Ordering::Relaxed);
        if is_repeated || event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
            disk::exit_without_litter(INTERRUPTED_CODE);
        }
    });
    #[cfg(windows)]
    {
        console::save_on_close();
        if !console::is_shared() {
            console::close();
        }
    }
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
