//! Ctrl+C, closing the terminal and `kill` quit as the close button does, so that the last edit is
//! saved. Bevy's own handler waits for the next frame, and a resting window has none.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen)
        .add_systems(Update, quit.run_if(|| INTERRUPTED.load(Ordering::Relaxed)));
}

fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    // Without a handler, the signal just ends the program.
    let _ = ctrlc::set_handler(move || {
        let insisted = INTERRUPTED.swap(true, Ordering::Relaxed);
        if insisted || event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
            std::process::exit(130);
        }
    });
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
