//! What a desktop offers people who need more help: screen readers, and the wish for less motion.

use std::{thread, time::Duration};

use bevy::{
    a11y::AccessibilityRequested,
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent, accessibility::WinitActionRequestHandlers},
};

use crate::shell::{ScreenReader, WishForLessMotion};

/// How often the watcher looks for a screen reader, and then for its requests.
const WHILE_ALONE: Duration = Duration::from_secs(1);
const WHILE_HEARD: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WishForLessMotion(asks_for_less_motion()))
        .init_resource::<ScreenReader>()
        .add_systems(Update, (start_watcher.run_if(run_once), notice_reader));
}

fn notice_reader(requested: Res<AccessibilityRequested>, mut reader: ResMut<ScreenReader>) {
    reader.set_if_neq(ScreenReader { may_be_listening: requested.get() });
}

/// Bevy queues a screen reader's requests, but does not wake a resting window for them. So a thread
/// watches the queue.
fn start_watcher(
    requested: Res<AccessibilityRequested>,
    handlers: Res<WinitActionRequestHandlers>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    let requested = requested.clone();
    let queues: Vec<_> = handlers.values().cloned().collect();
    let event_loop = (**event_loop).clone();
    thread::spawn(move || {
        while !requested.get() {
            thread::sleep(WHILE_ALONE);
        }
        // Waking fails only once the game has ended.
        while event_loop.send_event(WinitUserEvent::WakeUp).is_ok() {
            thread::sleep(WHILE_HEARD);
            while queues.iter().all(|queue| queue.lock().is_ok_and(|queue| queue.is_empty())) {
                thread::sleep(WHILE_HEARD);
            }
        }
    });
}

#[cfg(windows)]
fn asks_for_less_motion() -> bool {
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        SPI_GETCLIENTAREAANIMATION, SystemParametersInfoW,
    };
    let mut animates: i32 = 1;
    #[expect(unsafe_code, reason = "Windows gives this setting only through its C interface")]
    // SAFETY: for this question Windows writes one 32-bit value, to a variable that outlives the call.
    unsafe {
        SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0);
    }
    animates == 0
}

/// A desktop that has neither of these programs is taken not to mind.
#[cfg(not(windows))]
fn asks_for_less_motion() -> bool {
    let answer = |program: &str, question: [&str; 3]| {
        let output = std::process::Command::new(program).args(question).output();
        output.map(|output| output.stdout.trim_ascii().to_vec()).unwrap_or_default()
    };
    if cfg!(target_os = "macos") {
        answer("defaults", ["read", "com.apple.universalaccess", "reduceMotion"]) == b"1"
    } else {
        answer("gsettings", ["get", "org.gnome.desktop.interface", "enable-animations"]) == b"false"
    }
}
