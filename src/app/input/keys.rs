//! Shortcuts go by the character typed, not by the key's place, so they suit every layout.

use std::fmt;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::Controls;
use crate::app::actions::{self, Action};

const ON_MAC: bool = cfg!(target_os = "macos");

/// A key by its name or its upper-case character. Ctrl is Command on a Mac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Plain(&'static str),
    Ctrl(&'static str),
    CtrlShift(&'static str),
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if ON_MAC { "Cmd" } else { "Ctrl" };
        match self {
            Self::Plain(key) => write!(f, "{key}"),
            Self::Ctrl(key) => write!(f, "{ctrl}+{key}"),
            Self::CtrlShift(key) => write!(f, "{ctrl}+Shift+{key}"),
        }
    }
}

/// The keys that are down.
#[derive(Resource, Default)]
pub struct Keys {
    /// By place, since a key may go up as another character than it went down as.
    held: HashMap<KeyCode, Key>,
    panning: HashMap<KeyCode, Vec2>,
    /// Pan keys that went down in this frame, so that the shortest tap still moves the view.
    tapped: Vec2,
}

impl Keys {
    pub fn shift(&self) -> bool {
        self.is_down(&Key::Shift)
    }

    fn ctrl(&self) -> bool {
        // Windows reports AltGr, which types [ and ] on many layouts, as Ctrl with Alt.
        self.is_down(if ON_MAC { &Key::Super } else { &Key::Control })
            && !self.is_down(&Key::Alt)
            && !self.is_down(&Key::AltGraph)
    }

    fn is_down(&self, key: &Key) -> bool {
        self.held.values().any(|held| held == key)
    }

    /// The way that the held arrows point, with y downwards.
    pub fn panning(&self) -> Vec2 {
        self.panning.values().sum()
    }

    pub fn take_taps(&mut self) -> Vec2 {
        std::mem::take(&mut self.tapped)
    }

    pub(super) fn change(&mut self, input: &KeyboardInput, controls: &mut Controls) {
        if !input.state.is_pressed() {
            self.held.remove(&input.key_code);
            self.panning.remove(&input.key_code);
            return;
        }
        self.held.insert(input.key_code, input.logical_key.clone());
        let name = name(input);
        if controls.canvas.typing || (controls.canvas.blocked && name != "F1") {
            return;
        }
        if let Some(way) = pan_direction(&name).filter(|_| !self.ctrl()) {
            if self.panning.insert(input.key_code, way).is_none() {
                self.tapped += way;
            }
        } else if let Some(action) =
            self.action_for(&name).filter(|&action| !input.repeat || repeats(action))
        {
            controls.actions.write(action);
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

fn name(input: &KeyboardInput) -> String {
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
}
