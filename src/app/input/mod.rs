//! Keys, the pointer and fingers.
//!
//! One system reads the window's events in the order that they happened. Bevy's per-frame button
//! states would lose a drag, or a Ctrl+Z, that begins and ends within one slow frame.

mod controls;
mod cursor;
mod held;
mod keys;
mod pointer;
mod touch;

use bevy::{prelude::*, window::WindowEvent};
pub use controls::{EnterMeans, Pencil, PencilState, Tool};
pub use cursor::CellCursor;
pub use held::HeldInput;
pub use keys::{Keys, NumberKey};
pub use pointer::{MIN_DRAWING_ZOOM, Pointer, Pointing};
pub use touch::Fingers;

use self::controls::Controls;
use super::phase::Phase;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keys>()
        .init_resource::<Pointer>()
        .init_resource::<CellCursor>()
        .init_resource::<Fingers>()
        .init_resource::<Tool>()
        .init_resource::<EnterMeans>()
        .init_resource::<PencilState>()
        .add_plugins(held::plugin)
        .add_systems(PreUpdate, (read_events, keys::pan).chain().in_set(Phase::Input));
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut keys: ResMut<Keys>,
    mut pointer: ResMut<Pointer>,
    mut cursor: ResMut<CellCursor>,
    mut fingers: ResMut<Fingers>,
    mut controls: Controls,
    window: Option<Single<&Window>>,
    time: Res<Time<Real>>,
) {
    let scale_factor = window.map_or(1.0, |window| window.scale_factor());
    cursor.follow_focus(&mut pointer, &mut controls);
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                let was_taken = cursor.takes(input, &keys, &mut pointer, &mut controls);
                if !was_taken {
                    keys.change(input, &mut controls);
                }
            }
            WindowEvent::KeyboardFocusLost(_) => {
                keys.release_all();
                pointer.let_go(&mut controls);
            }
            WindowEvent::CursorMoved(moved) => pointer.move_to(moved.position, &mut controls),
            WindowEvent::CursorLeft(_) => pointer.leave(),
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                pointer.press(input.button, keys.shift(), &mut controls)
            }
            WindowEvent::MouseButtonInput(input) => pointer.release(input.button, &mut controls),
            WindowEvent::MouseWheel(wheel) => pointer.scroll(wheel, scale_factor, &mut controls),
            WindowEvent::PinchGesture(pinch) => {
                // A trackpad gives the logarithm of the factor, so that small pinches add up.
                pointer.zoom(f64::from(pinch.0).exp(), &mut controls)
            }
            WindowEvent::TouchInput(touch) => {
                fingers.change(touch, time.elapsed(), &mut pointer, &mut controls)
            }
            _ => {}
        }
    }
    fingers.pass_time(time.elapsed(), &mut pointer, &mut controls);
}
