//! The game's plugins under Bevy's real schedules, with a manual clock and no display.

mod controls;
mod persistence;
mod picture;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};

use super::{camera::View, grid::Grid, launch};
use crate::{
    library,
    life::{self, Cells, Point, Random},
    model::{
        Command, Edit, Launch, Speed,
        tests::random_play::{assert_invariants, random_command},
    },
};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

struct Game(App);

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), WindowPlugin::default()))
            .init_asset::<Image>()
            .add_plugins(super::game)
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.update();
        Self(app)
    }

    fn launched(launch: Launch, data: &Path) -> Self {
        let mut game = Self::new();
        launch::begin(game.0.world_mut(), launch, Some(data));
        game.settle();
        game
    }

    fn with(preset: &str) -> Self {
        let mut game = Self::new();
        game.run(Edit::Preset(Box::new(library::find(preset).unwrap().pattern.clone())));
        game
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    fn grid(&self) -> &Grid {
        self.get()
    }

    fn cells(&self) -> Cells {
        self.grid().snapshot().cells(life::Rect::PLANE).unwrap()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.update());
    }

    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..60_000 {
            self.0.update();
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("the game never got there");
    }

    fn settle(&mut self) {
        self.until(|game| !game.grid().is_busy());
    }

    fn run(&mut self, command: impl Into<Command>) {
        self.0.world_mut().write_message(command.into());
        self.settle();
    }

    fn event(&mut self, event: impl Into<WindowEvent>) {
        self.0.world_mut().write_message(event.into());
    }

    /// Presses the keys in order and lets them go, all within one frame.
    fn chord(&mut self, keys: &[(KeyCode, Key)]) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (key_code, logical_key) in keys.iter().cloned() {
                self.event(KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window: Entity::PLACEHOLDER,
                });
            }
        }
        self.settle();
    }

    fn type_character(&mut self, character: &str) {
        self.chord(&[(KeyCode::KeyQ, Key::Character(character.into()))]);
    }

    fn point_at(&mut self, position: Vec2) {
        self.event(CursorMoved { window: Entity::PLACEHOLDER, position, delta: None });
    }

    /// Drags along `path` within one frame.
    fn drag(&mut self, button: MouseButton, path: &[Vec2]) {
        self.point_at(path[0]);
        self.event(MouseButtonInput {
            button,
            state: ButtonState::Pressed,
            window: Entity::PLACEHOLDER,
        });
        path.iter().for_each(|&position| self.point_at(position));
        self.event(MouseButtonInput {
            button,
            state: ButtonState::Released,
            window: Entity::PLACEHOLDER,
        });
        self.settle();
    }

    fn middle_of(&self, x: i64, y: i64) -> Vec2 {
        let view = self.get::<View>();
        view.position_of(Point::new(x, y)) + view.zoom() as f32 / 2.0
    }
}

#[test]
fn the_run_keeps_its_speed_at_any_frame_rate() {
    for frames_a_second in [10, 60, 240] {
        let mut game = Game::with("Blinker");
        game.run(Command::SetSpeed(Speed::Rate(3)));
        game.run(Command::Start);
        game.0.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / frames_a_second,
        ));
        game.frames(4 * frames_a_second as usize);
        assert_eq!(game.grid().snapshot().generation(), 12, "at {frames_a_second} frames a second");
    }
}

fn play_at_random(commands: usize, seed: u64) {
    let (mut game, mut random) = (Game::new(), Random::new(seed));
    for _ in 0..commands {
        game.run(random_command(&mut random));
        assert_invariants(game.grid());
    }
}

#[test]
fn random_commands_keep_the_invariants() {
    play_at_random(1000, 1);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_commands_keep_the_invariants() {
    play_at_random(100_000, 2);
}
