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
use crate::app::{actions, board_area::BoardArea};

/// A dialog is measured, then shown, and then gives its text box the keyboard.
const FRAMES_TO_SETTLE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldInput>()
        .add_message::<KeyboardInput>()
        .add_systems(First, release_input);
}

#[derive(Resource, Default)]
pub struct HeldInput {
    seen: MessageCursor<WindowEvent>,
    events: VecDeque<WindowEvent>,
    frames_to_wait: u8,
    pointer: Vec2,
}

impl HeldInput {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }
}

/// Takes this frame's input out of Bevy's messages, and puts back what may go ahead.
fn release_input(
    mut held: ResMut<HeldInput>,
    area: Res<BoardArea>,
    mut events: ResMut<Messages<WindowEvent>>,
    // egui reads these two kinds from messages of their own.
    mut key_events: ResMut<Messages<KeyboardInput>>,
    mut moves: ResMut<Messages<CursorMoved>>,
) {
    let held = &mut *held;
    let (input, mut released): (Vec<_>, Vec<_>) =
        held.seen.read(&events).cloned().partition(is_input);
    held.events.extend(input);
    held.frames_to_wait = held.frames_to_wait.saturating_sub(1);

    let mut has_typed = false;
    while let Some(event) = held.events.front() {
        let key = if let WindowEvent::KeyboardInput(key) = event { Some(key) } else { None };
        // egui takes the modifiers at the end of a frame for those of all its keys.
        let splits_a_chord =
            has_typed && (area.typing || area.blocked) && key.is_some_and(is_modifier);
        if let WindowEvent::CursorMoved(moved) = event {
            held.pointer = moved.position;
        } else if held.frames_to_wait > 0 || splits_a_chord {
            break;
        } else if may_move_the_focus(event, held.pointer, &area) {
            held.frames_to_wait = FRAMES_TO_SETTLE + 1;
        }
        has_typed |= key.is_some_and(|key| !is_modifier(key));
        released.extend(held.events.pop_front());
    }

    events.clear();
    key_events.clear();
    moves.clear();
    for event in released {
        match &event {
            WindowEvent::KeyboardInput(key) => _ = key_events.write(key.clone()),
            WindowEvent::CursorMoved(moved) => _ = moves.write(moved.clone()),
            _ => {}
        }
        events.write(event);
    }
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

fn may_move_the_focus(event: &WindowEvent, pointer: Vec2, area: &BoardArea) -> bool {
    match event {
        WindowEvent::MouseButtonInput(input) => {
            !input.state.is_pressed() && !area.is_under(pointer)
        }
        WindowEvent::KeyboardInput(input) if input.state.is_pressed() && !input.repeat => {
            let name = keys::name(input);
            let mut dialogs = actions::specs().filter(|spec| spec.action.opens_a_dialog());
            if area.typing || area.blocked {
                matches!(&*name, "Escape" | "Enter" | "Tab" | "F1")
            } else {
                dialogs.any(|spec| spec.keys.iter().any(|shortcut| shortcut.key() == name))
            }
        }
        _ => false,
    }
}
