//! Shortcuts go by the character typed, not by the key's place, so they suit every layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::controls::Controls;
use crate::{
    app::{actions, actions::Action, camera::View, phase::animation_step, shortcut::Shortcut},
    shell,
};

const PAN_PIXELS_A_SECOND: f32 = 800.0;
const TAP_PIXELS: f32 = 30.0;

/// One of the keys 1 to 9.
#[derive(Event, Clone, Copy)]
pub struct NumberKey(pub usize);

/// The keys that are down.
#[derive(Resource)]
pub struct Keys {
    is_mac: bool,
    /// By place, since a key may go up as another character than it went down as.
    held: HashMap<KeyCode, Key>,
    panning: HashMap<KeyCode, Vec2>,
    /// Pan keys that went down in this frame, so that the shortest tap still moves the view.
    tapped: Vec2,
}

impl Default for Keys {
    fn default() -> Self {
        Self::on(shell::is_mac())
    }
}

impl Keys {
    pub fn on(is_mac: bool) -> Self {
        Self { is_mac, held: default(), panning: default(), tapped: Vec2::ZERO }
    }

    pub(super) fn shift(&self) -> bool {
        self.is_down(&Key::Shift)
    }

    fn ctrl(&self) -> bool {
        // Windows reports AltGr, which types [ and ] on many layouts, as Ctrl with Alt.
        self.is_down(if self.is_mac { &Key::Super } else { &Key::Control })
            && !self.is_down(&Key::Alt)
            && !self.is_down(&Key::AltGraph)
    }

    fn is_down(&self, key: &Key) -> bool {
        self.held.values().any(|held| held == key)
    }

    pub(super) fn release_all(&mut self) {
        *self = Self::on(self.is_mac);
    }

    pub(super) fn change(&mut self, input: &KeyboardInput, controls: &mut Controls) {
        if !input.state.is_pressed() {
            self.held.remove(&input.key_code);
            self.panning.remove(&input.key_code);
            return;
        }
        self.held.insert(input.key_code, input.logical_key.clone());
        let mut name = name(input);
        // A Mac's delete key is the one that others call Backspace.
        if self.is_mac && name == "Backspace" && controls.editor.selection().is_some() {
            name = "Delete".into();
        }
        if controls.area.typing || (controls.area.blocked && name != "F1") {
            return;
        }
        let nudges = name.starts_with("Arrow") && controls.editor.holds_cells();
        if let Some(way) = pan_direction(&name).filter(|_| !self.ctrl() && !nudges) {
            if self.panning.insert(input.key_code, way).is_none() {
                self.tapped += way;
            }
        } else if let Some(action) = controls.enter.0.filter(|_| name == "Enter" && !input.repeat) {
            controls.commands.trigger(action);
        } else if let Some(action) =
            self.action_for(&name).filter(|&action| !input.repeat || repeats(action))
        {
            controls.commands.trigger(action);
        } else if let (Ok(number @ 1..=9), false) = (name.parse(), self.ctrl()) {
            controls.commands.trigger(NumberKey(number));
        }
    }

    fn action_for(&self, name: &str) -> Option<Action> {
        // Shift only matters with letters; other characters may need it to be typed at all.
        let shifted = self.shift() && name.chars().all(char::is_alphabetic);
        let matches = |shortcut: &Shortcut| match *shortcut {
            Shortcut::Plain(key) => key == name && !self.ctrl(),
            Shortcut::Ctrl(key) => key == name && self.ctrl() && !shifted,
            Shortcut::CtrlShift(key) => key == name && self.ctrl() && shifted,
        };
        actions::specs().find(|spec| spec.keys.iter().any(matches)).map(|spec| spec.action)
    }
}

pub(super) fn pan(mut keys: ResMut<Keys>, mut view: ResMut<View>, time: Res<Time>) {
    let held: Vec2 = keys.panning.values().sum();
    let pixels = std::mem::take(&mut keys.tapped) * TAP_PIXELS
        + held * PAN_PIXELS_A_SECOND * animation_step(&time);
    if pixels != Vec2::ZERO {
        view.pan(pixels);
    }
}

pub(super) fn name(input: &KeyboardInput) -> String {
    match &input.logical_key {
        // A layout without Latin letters would have no shortcuts, so there the key's place counts.
        Key::Character(text) if text.chars().all(|c| c.is_alphabetic() && c > '\u{24f}') => {
            format!("{:?}", input.key_code).replace("Key", "")
        }
        Key::Character(text) => text.to_uppercase(),
        named => format!("{named:?}"),
    }
}

fn pan_direction(name: &str) -> Option<Vec2> {
    match name {
        "ArrowLeft" | "A" => Some(Vec2::NEG_X),
        "ArrowRight" | "D" => Some(Vec2::X),
        "ArrowUp" | "W" => Some(Vec2::NEG_Y),
        "ArrowDown" | "S" => Some(Vec2::Y),
        _ => None,
    }
}

/// Whether holding the key down repeats the action.
fn repeats(action: Action) -> bool {
    use Action::*;
    matches!(action, PauseOrStep | StepBack | Slower | Faster | ZoomIn | ZoomOut | Undo | Redo)
        || matches!(action, NudgeLeft | NudgeUp | NudgeDown | NudgeRight | Rewind | Advance)
}
