//! Keys and the pointer.
//!
//! One system reads the window's events in the order that they happened. Bevy's per-frame button
//! states would lose a drag, or a Ctrl+Z, that begins and ends within one slow frame.

mod keys;
mod pointer;

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowEvent};

pub use keys::{Keys, Shortcut};
pub use pointer::{Pointer, Tool};

use super::{Phase, actions::Action, camera::View, grid::Grid};
use crate::simulation::{Command, Source};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .init_resource::<Keys>()
        .init_resource::<Pointer>()
        .init_resource::<Tool>()
        .add_systems(RunFixedMainLoop, read_events.in_set(Phase::Input));
}

/// The part of the window that is the board's, in logical pixels. The panel publishes it, because
/// egui's own "is the pointer mine" can be false over a docked panel.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Canvas {
    pub rect: Rect,
    /// Toolbars and the like that float over the board.
    pub covers: Vec<Rect>,
    /// A dialog or a drop-down is open, and takes all input.
    pub blocked: bool,
    /// A text box has the keyboard.
    pub typing: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            rect: Rect::new(0.0, 0.0, 1280.0, 720.0),
            covers: Vec::new(),
            blocked: false,
            typing: false,
        }
    }
}

impl Canvas {
    /// Whether the pointer at `position` is on the board.
    pub fn is_under(&self, position: Vec2) -> bool {
        !self.blocked
            && self.rect.contains(position)
            && !self.covers.iter().any(|cover| cover.contains(position))
    }
}

/// What input reads, and what it acts on.
#[derive(SystemParam)]
struct Controls<'w> {
    grid: Res<'w, Grid>,
    canvas: Res<'w, Canvas>,
    tool: Res<'w, Tool>,
    view: ResMut<'w, View>,
    actions: MessageWriter<'w, Action>,
    commands: MessageWriter<'w, Command>,
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut keys: ResMut<Keys>,
    mut pointer: ResMut<Pointer>,
    mut controls: Controls,
) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => keys.change(input, &mut controls),
            WindowEvent::KeyboardFocusLost(_) => {
                *keys = Keys::default();
                pointer.let_go(&mut controls);
            }
            WindowEvent::CursorMoved(moved) => pointer.move_to(moved.position, &mut controls),
            WindowEvent::CursorLeft(_) => pointer.leave(),
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                pointer.press(input.button, &keys, &mut controls)
            }
            WindowEvent::MouseButtonInput(input) => pointer.release(input.button, &mut controls),
            WindowEvent::MouseWheel(wheel) => pointer.scroll(wheel, &mut controls),
            WindowEvent::PinchGesture(pinch) => {
                pointer.zoom(f64::from(pinch.0).exp(), &mut controls)
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                controls.commands.write(Command::Open(Source::File(path_buf.clone())));
            }
            _ => {}
        }
    }
}
