//! Makes up for key-ups that the system never sends.
//!
//! On macOS, Cmd+Shift+4 starts the screenshot tool, which takes the keyboard while the window
//! keeps the focus. No key-up follows, so Cmd and Shift would stay down for good. But the next key
//! or mouse event says which modifiers are really down. winit passes that on, and Bevy does not.

use bevy::{
    ecs::system::SystemParam,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::WindowEvent,
    winit::RawWinitWindowEvent,
};
use winit::keyboard::ModifiersState;

#[derive(SystemParam)]
pub struct LostKeys<'w, 's> {
    raw_events: MessageReader<'w, 's, RawWinitWindowEvent>,
    /// The key-down of each modifier that has had no key-up yet.
    down: Local<'s, Vec<KeyboardInput>>,
}

impl LostKeys<'_, '_> {
    /// The key-ups that should have come before this frame's `events`. Call it once in every frame.
    pub fn releases_before(&mut self, events: &[WindowEvent]) -> Vec<WindowEvent> {
        let inputs: Vec<&KeyboardInput> = events.iter().filter_map(as_key).collect();
        let mut releases = Vec::new();
        if let Some(really_down) = self.latest_report() {
            let is_lost = |key: &mut KeyboardInput| {
                let has_an_event = inputs.iter().any(|input| input.key_code == key.key_code);
                !has_an_event && !really_down.contains(modifier_of(key))
            };
            for key in self.down.extract_if(.., is_lost) {
                let release = KeyboardInput { state: ButtonState::Released, repeat: false, ..key };
                releases.push(release.into());
            }
        }
        for input in inputs {
            self.down.retain(|key| key.key_code != input.key_code);
            if input.state.is_pressed() && !modifier_of(input).is_empty() {
                self.down.push(input.clone());
            }
        }
        releases
    }

    /// The modifiers that the system says are down, if it has spoken of them in this frame.
    fn latest_report(&mut self) -> Option<ModifiersState> {
        let mut latest = None;
        for raw in self.raw_events.read() {
            if let winit::event::WindowEvent::ModifiersChanged(modifiers) = raw.event {
                latest = Some(modifiers.state());
            }
        }
        latest
    }
}

fn as_key(event: &WindowEvent) -> Option<&KeyboardInput> {
    match event {
        WindowEvent::KeyboardInput(input) => Some(input),
        _ => None,
    }
}

/// The modifier that a key stands for. It is empty for any other key.
fn modifier_of(input: &KeyboardInput) -> ModifiersState {
    match input.logical_key {
        Key::Shift => ModifiersState::SHIFT,
        Key::Control => ModifiersState::CONTROL,
        Key::Alt => ModifiersState::ALT,
        Key::Super => ModifiersState::SUPER,
        _ => ModifiersState::empty(),
    }
}
