//! Holds input back for a moment after anything that may open or close a dialog or a text box.
//!
//! Whether a key is the board's or the panel's is known only once egui has been laid out, which
//! takes it a few frames. On a slow frame a quick typist gets ahead of that, and keys would go to
//! the wrong one.

use std::collections::VecDeque;

use bevy::{
    ecs::message::MessageCursor,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};

use super::keys;
use crate::app::{
    actions::{self, Action},
    board_area::{BoardArea, Focus},
    phase::Phase,
};

/// A dialog takes a frame to be measured, one to be shown, and one to give its text box the keyboard.
const FRAMES_TO_SETTLE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldInput>()
        .add_message::<KeyboardInput>()
        .add_message::<bevy::winit::RawWinitWindowEvent>()
        .add_systems(First, release_input.in_set(Phase::Receive));
}

#[derive(Resource, Default)]
pub struct HeldInput {
    /// How far the window's events have been read.
    seen: MessageCursor<WindowEvent>,
    /// The input that is being held back, oldest first.
    events: VecDeque<WindowEvent>,
    frames_to_wait: u8,
    /// Where the pointer is, as far as the input that has been let through says.
    pointer: Vec2,
}

impl HeldInput {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Takes out the events that may go ahead in this frame.
    fn release(&mut self, area: &BoardArea) -> Vec<WindowEvent> {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        let mut released = Vec::new();
        let mut has_typed = false;
        while let Some(event) = self.events.front() {
            let key = if let WindowEvent::KeyboardInput(key) = event { Some(key) } else { None };
            // egui takes the modifiers at the end of a frame to hold for all of its keys. So a
            // change of Ctrl or Shift after a key has to wait for the next frame.
            let egui_has_keys = area.typing || area.blocked || area.focus != Focus::Nothing;
            let splits_a_chord = egui_has_keys && has_typed && key.is_some_and(is_modifier);

            if let WindowEvent::CursorMoved(moved) = event {
                self.pointer = moved.position;
            } else if self.frames_to_wait > 0 || splits_a_chord {
                break;
            } else if may_move_the_focus(event, self.pointer, area) {
                // The rest of this frame counts as one.
                self.frames_to_wait = 1 + FRAMES_TO_SETTLE;
            }
            if key.is_some_and(|key| !is_modifier(key)) {
                has_typed = true;
            }
            released.extend(self.events.pop_front());
        }
        released
    }
}

/// Takes this frame's input out of Bevy's messages, and puts back what may go ahead.
fn release_input(
    mut held: ResMut<HeldInput>,
    mut lost_keys: crate::shell::LostKeys,
    area: Res<BoardArea>,
    mut events: ResMut<Messages<WindowEvent>>,
    // egui reads these two kinds from messages of their own.
    mut key_events: ResMut<Messages<KeyboardInput>>,
    mut moves: ResMut<Messages<CursorMoved>>,
) {
    let (input, others): (Vec<_>, Vec<_>) = held.seen.read(&events).cloned().partition(is_input);
    // A key-up that the system swallowed happened before anything in this frame.
    held.events.extend(lost_keys.releases_before(&input));
    held.events.extend(input);
    let released = held.release(&area);

    events.clear();
    key_events.clear();
    moves.clear();
    for event in others.into_iter().chain(released) {
        if let WindowEvent::KeyboardInput(key) = &event {
            key_events.write(key.clone());
        }
        if let WindowEvent::CursorMoved(moved) = &event {
            moves.write(moved.clone());
        }
        events.write(event);
    }
    // What has just been put back must not be taken for new input in the next frame.
    held.seen.clear(&events);
}

fn is_input(event: &WindowEvent) -> bool {
    use WindowEvent::*;
    matches!(
        event,
        KeyboardInput(_)
            | KeyboardFocusLost(_)
            | MouseButtonInput(_)
            | CursorMoved(_)
            | CursorLeft(_)
            | MouseWheel(_)
            | PinchGesture(_)
    )
}

fn is_modifier(input: &KeyboardInput) -> bool {
    matches!(input.logical_key, Key::Control | Key::Super | Key::Meta | Key::Alt | Key::Shift)
}

/// Whether `event` may open or close a dialog or a text box.
fn may_move_the_focus(event: &WindowEvent, pointer: Vec2, area: &BoardArea) -> bool {
    match event {
        // A click on the interface takes effect when the button goes up.
        WindowEvent::MouseButtonInput(input) => {
            !input.state.is_pressed() && !area.is_under(pointer)
        }
        WindowEvent::KeyboardInput(input) if input.state.is_pressed() && !input.repeat => {
            let name = keys::name(input);
            let is_pressing_a_button = area.focus == Focus::Control && !area.typing;
            match name.as_str() {
                "Tab" | "F1" => true,
                "Space" => is_pressing_a_button,
                "Enter" => area.blocked || area.focus == Focus::Control,
                "Escape" => area.blocked || area.focus != Focus::Nothing,
                _ => !area.typing && !area.blocked && may_open_a_dialog(&name),
            }
        }
        _ => false,
    }
}

fn may_open_a_dialog(key_name: &str) -> bool {
    let dialogs = actions::specs()
        .filter(|spec| spec.action.opens_a_dialog() || spec.action == Action::CellCursor);
    dialogs.flat_map(|spec| spec.keys).any(|shortcut| shortcut.key() == key_name)
}
