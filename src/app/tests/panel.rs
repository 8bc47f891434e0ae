//! The interface, worked by the names of its controls.

use bevy::input::ButtonState;
use bevy_egui::egui::{self, accesskit::Role};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};

use super::*;
use crate::app::ui::{lay_out, parts::Parts};

/// How many frames a test waits for some words, at a millisecond each, before it gives up.
const PATIENCE: usize = 10_000;

/// A game with its interface, which is laid out after each of the game's frames. Tests work it by
/// the names of its controls. It is not egui's `Ui`, which the pages draw in.
pub struct Ui(Harness<'static, Game>);

/// Whether a node is on the screen, and is not what a screen reader was told.
fn is_seen(node: &Node) -> bool {
    node.accesskit_node().role() != Role::Status
}

impl Ui {
    pub fn of(game: Game, width: f32, height: f32) -> Self {
        let frame = |ui: &mut egui::Ui, game: &mut Game| {
            game.frames(1);
            lay_out(game.0.world_mut(), ui.ctx()).unwrap();
        };
        let mut ui =
            Self(Harness::builder().with_size([width, height]).build_ui_state(frame, game));
        ui.settle();
        ui
    }

    pub fn desktop() -> Self {
        Self::of(Game::default(), 1280.0, 720.0)
    }

    pub fn phone(game: Game) -> Self {
        Self::of(game, 390.0, 844.0)
    }

    /// The title of every page.
    pub fn pages(&self) -> Vec<&'static str> {
        self.0.state().get::<Parts>().pages.iter().map(|page| page.title).collect()
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.state_mut()
    }

    pub fn context(&self) -> &egui::Context {
        &self.0.ctx
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn hover_at(&mut self, place: egui::Pos2) {
        self.0.hover_at(place);
    }

    /// Lets a click become a request, the request have its effect, and egui show that.
    pub fn settle(&mut self) {
        self.0.run_steps(2);
        self.game().settle();
        self.0.run_steps(3);
    }

    /// The last control of this name, which is the one on top.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| node.accesskit_node().role() != Role::Label;
        let found = self.0.query_all_by_label(name).rfind(is_control);
        found.unwrap_or_else(|| panic!("there is no {name:?} in {:#?}", self.0.root()))
    }

    /// Whether anything on show has exactly this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.query_all_by_label(name).any(|node| is_seen(&node))
    }

    /// Where the label that has these words in it is.
    pub fn place_of(&self, words: &str) -> egui::Rect {
        self.0.query_all_by_label_contains(words).find(is_seen).expect(words).rect()
    }

    /// Whether anything on show has these words in it.
    pub fn says(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).any(|node| is_seen(&node))
    }

    #[track_caller]
    pub fn click(&mut self, names: &[&str]) {
        for name in names {
            self.control(name).click();
            self.settle();
        }
    }

    /// Types `text` over what a box holds.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(&[name]);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.control(name).type_text(text);
        self.settle();
    }

    pub fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.0.key_press(egui::Key::Enter);
        self.settle();
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        for _ in 0..PATIENCE {
            if self.says(words) {
                // Something new is first laid out somewhere else, to measure it.
                self.0.run_steps(2);
                return;
            }
            self.0.step();
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("never said {words:?}: {:#?}", self.0.root());
    }

    /// Waits for some words to go. Work in the background may move the controls when it ends, and a
    /// click would then miss.
    #[track_caller]
    pub fn wait_while(&mut self, words: &str) {
        for _ in 0..PATIENCE {
            if !self.says(words) {
                return self.settle();
            }
            self.0.step();
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it still says {words:?}");
    }

    /// A key goes down or up. Bevy and egui each hear of it, as they do in a real window.
    pub fn key(&mut self, key: egui::Key, state: ButtonState, shift: bool) {
        use egui::Key::*;
        let logical_key = match key {
            ArrowLeft => Key::ArrowLeft,
            ArrowRight => Key::ArrowRight,
            ArrowUp => Key::ArrowUp,
            ArrowDown => Key::ArrowDown,
            Space => Key::Space,
            Enter => Key::Enter,
            Escape => Key::Escape,
            Delete => Key::Delete,
            Tab => Key::Tab,
            F1 => Key::F1,
            other => Key::Character(other.name().into()),
        };
        self.game().key(KeyCode::KeyQ, logical_key, state);
        let modifiers = egui::Modifiers { shift, ..default() };
        let pressed = state.is_pressed();
        self.0.event(egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
        self.0.step();
        if !pressed {
            self.settle();
        }
    }

    /// Presses and releases each key in turn.
    pub fn keys(&mut self, keys: &[egui::Key]) {
        for &key in keys {
            self.key(key, ButtonState::Pressed, false);
            self.key(key, ButtonState::Released, false);
        }
    }

    pub fn shifted(&mut self, keys: &[egui::Key]) {
        self.game().key(KeyCode::ShiftLeft, Key::Shift, ButtonState::Pressed);
        for &key in keys {
            self.key(key, ButtonState::Pressed, true);
            self.key(key, ButtonState::Released, true);
        }
        self.game().key(KeyCode::ShiftLeft, Key::Shift, ButtonState::Released);
    }

    /// The name of the control that has the focus.
    pub fn focused(&self) -> String {
        let focused = self.0.query_all_by(|node| node.is_focused()).next();
        focused.and_then(|node| node.accesskit_node().label()).unwrap_or_default()
    }

    /// Presses Tab until it reaches a control whose name begins with these words.
    #[track_caller]
    pub fn tab_to(&mut self, name: &str) {
        const MOST_STOPS: usize = 80;
        for _ in 0..MOST_STOPS {
            if self.focused().starts_with(name) {
                return;
            }
            self.keys(&[egui::Key::Tab]);
        }
        panic!("Tab never reaches {name:?}");
    }

    /// What a screen reader was last told to say.
    pub fn heard(&self) -> String {
        self.0.get_by_role(Role::Status).accesskit_node().label().unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_to_hear(&mut self, words: &str) {
        for _ in 0..PATIENCE {
            if self.heard().contains(words) {
                return self.settle();
            }
            self.0.step();
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("never heard {words:?}, but {:?}", self.heard());
    }

    /// The name and the place of every button, list, box and slider.
    pub fn controls(&self) -> Vec<(String, egui::Rect)> {
        let roles = [Role::Button, Role::ComboBox, Role::TextInput, Role::Slider, Role::CheckBox];
        let nodes = roles.into_iter().flat_map(|role| self.0.query_all_by_role(role));
        nodes.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect())).collect()
    }
}
