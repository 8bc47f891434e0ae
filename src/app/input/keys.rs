//! Shortcuts go by the character typed, not by the key's place, so they suit every layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::controls::Controls;
use crate::{
    app::{
        actions, actions::Action, board_area::Focus, camera::View, phase::animation_step,
        shortcut::Shortcut,
    },
    shell,
};

const PAN_PIXELS_A_SECOND: f32 = 800.0;
/// The shortest tap of a pan key moves the view this far.
const TAP_PIXELS: f32 = 30.0;
/// The last letter of Unicode's Latin alphabets.
const LAST_LATIN: char = '\u{24f}';

/// One of the keys 1 to 9.
#[derive(Event, Clone, Copy)]
pub struct NumberKey(pub usize);

/// The keys that are down.
#[derive(Resource)]
pub struct Keys {
    is_mac: bool,
    /// Keys are known by their place, since one may go up as another character than it went down as.
    held: HashMap<KeyCode, Key>,
    /// The pan keys that are down, and the way that each one points.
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
    /// No keys down, on a Mac or on another system.
    pub fn on(is_mac: bool) -> Self {
        Self { is_mac, held: default(), panning: default(), tapped: Vec2::ZERO }
    }

    pub(super) fn shift(&self) -> bool {
        self.is_down(&Key::Shift)
    }

    /// Whether the key for shortcuts is down: Ctrl, or Cmd on a Mac.
    pub(super) fn ctrl(&self) -> bool {
        let shortcut_key = if self.is_mac { Key::Super } else { Key::Control };
        // Windows reports AltGr, which types [ and ] on many layouts, as Ctrl with Alt.
        let is_alt_gr = self.is_down(&Key::Alt) || self.is_down(&Key::AltGraph);
        self.is_down(&shortcut_key) && !is_alt_gr
    }

    fn is_down(&self, key: &Key) -> bool {
        self.held.values().any(|held| held == key)
    }

    pub(super) fn release_all(&mut self) {
        *self = Self::on(self.is_mac);
    }

    pub(super) fn change(&mut self, input: &KeyboardInput, controls: &mut Controls) {
        if input.state.is_pressed() {
            self.press(input, controls);
        } else {
            self.release(input);
        }
    }

    fn release(&mut self, input: &KeyboardInput) {
        self.held.remove(&input.key_code);
        self.panning.remove(&input.key_code);
        // A Mac's browsers send no key-up for a key that is let go while Cmd is down.
        if self.is_mac && input.logical_key == Key::Super {
            self.panning.clear();
        }
    }

    fn press(&mut self, input: &KeyboardInput, controls: &mut Controls) {
        self.held.insert(input.key_code, input.logical_key.clone());
        let mut name = name(input);
        // A Mac's delete key is the one that others call Backspace.
        if self.is_mac && name == "Backspace" && controls.editor.selection().is_some() {
            name = "Delete".into();
        }
        // F1 closes the help, so it works through a dialog.
        let is_blocked = controls.area.blocked && name != "F1";
        let is_a_controls = controls.area.focus == Focus::Control && works_a_control(&name);
        if controls.area.typing || is_blocked || is_a_controls {
            return;
        }

        let nudges_cells = name.starts_with("Arrow") && controls.editor.holds_cells();
        if let Some(way) = pan_direction(&name)
            && !self.ctrl()
            && !nudges_cells
        {
            let was_down = self.panning.insert(input.key_code, way).is_some();
            if !was_down {
                self.tapped += way;
            }
        } else if let Some(action) = controls.enter.0
            && name == "Enter"
            && !input.repeat
        {
            controls.commands.trigger(action);
        } else if let Some(action) = self.action_for(&name)
            && (!input.repeat || repeats(action))
        {
            controls.commands.trigger(action);
        } else if let Ok(number @ 1..=9) = name.parse()
            && !self.ctrl()
        {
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
    let tapped = std::mem::take(&mut keys.tapped);
    let pixels = tapped * TAP_PIXELS + held * PAN_PIXELS_A_SECOND * animation_step(&time);
    if pixels != Vec2::ZERO {
        view.pan(pixels);
    }
}

/// The key as a [`Shortcut`] names it: "A", "[" or "ArrowLeft".
pub(super) fn name(input: &KeyboardInput) -> String {
    match &input.logical_key {
        // A layout without Latin letters would have no shortcuts, so there the key's place counts.
        Key::Character(text) if text.chars().all(|c| c.is_alphabetic() && c > LAST_LATIN) => {
            format!("{:?}", input.key_code).replace("Key", "")
        }
        Key::Character(text) => text.to_uppercase(),
        named => format!("{named:?}"),
    }
}

pub(super) fn works_a_control(name: &str) -> bool {
    matches!(name, "Space" | "Enter" | "Escape") || name.starts_with("Arrow")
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

#[cfg(test)]
mod tests {
    use bevy::{input::ButtonState, winit::RawWinitWindowEvent};
    use winit::{event::WindowEvent::ModifiersChanged, keyboard::ModifiersState, window::WindowId};

    use super::*;
    use crate::app::tests::game::Game;

    fn send_key(game: &mut Game, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = Entity::PLACEHOLDER;
        game.event(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// The system says which modifiers are down, as it does along with a key or a mouse event.
    fn report(game: &mut Game, modifiers: ModifiersState) {
        let event = ModifiersChanged(modifiers.into());
        game.0
            .world_mut()
            .write_message(RawWinitWindowEvent { window_id: WindowId::dummy(), event });
    }

    fn mac_with_cmd_and_shift_down() -> Game {
        let mut game = Game::default();
        game.0.insert_resource(Keys::on(true));
        send_key(&mut game, KeyCode::SuperLeft, Key::Super, ButtonState::Pressed);
        send_key(&mut game, KeyCode::ShiftLeft, Key::Shift, ButtonState::Pressed);
        report(&mut game, ModifiersState::SUPER | ModifiersState::SHIFT);
        game.frames(3);
        game
    }

    fn drag_along_a_row(game: &mut Game) {
        game.drag(MouseButton::Left, &[game.middle_of(0, 0), game.middle_of(2, 0)]);
    }

    #[test]
    fn after_a_screenshot_on_a_mac_a_drag_draws() {
        let mut game = mac_with_cmd_and_shift_down();
        report(&mut game, ModifiersState::empty());
        drag_along_a_row(&mut game);
        assert_eq!(game.snapshot().population(), 3);
        assert_eq!(game.editor().selection(), None);
    }

    #[test]
    fn after_a_screenshot_on_a_mac_the_very_first_shortcut_works() {
        let mut game = mac_with_cmd_and_shift_down();
        game.stroke(&[(0, 0), (2, 0)]);
        report(&mut game, ModifiersState::empty());
        game.chord(&[(KeyCode::Space, Key::Space)]);
        assert_eq!(game.snapshot().generation(), 1);
    }

    #[test]
    fn a_modifier_that_is_really_down_stays_down() {
        let mut game = mac_with_cmd_and_shift_down();
        report(&mut game, ModifiersState::SHIFT);
        drag_along_a_row(&mut game);
        assert_eq!(game.snapshot().population(), 0);
        assert!(game.editor().selection().is_some());
    }

    #[test]
    fn a_pan_key_that_was_let_go_under_cmd_stops_panning() {
        let mut game = Game::default();
        game.0.insert_resource(Keys::on(true));
        send_key(&mut game, KeyCode::ArrowLeft, Key::ArrowLeft, ButtonState::Pressed);
        game.chord(&[(KeyCode::SuperLeft, Key::Super)]);
        let goal = game.get::<View>().goal();
        game.frames(5);
        assert_eq!(game.get::<View>().goal(), goal);
    }
}
