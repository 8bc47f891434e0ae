//! The game under Bevy's real schedules, with a manual clock and no display, and a player's hands.

use std::{path::Path, time::Duration};

use bevy::{
    app::PluginGroupBuilder,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{WindowCloseRequested, WindowEvent},
};
use lifelab_core::{
    library, life,
    life::{Cells, Point, Rule, Topology, Verdict, WanderState},
    model::{Document, Edit, Launch, Mode, Snapshot},
};

use crate::{
    app::{
        GamePlugins,
        camera::View,
        input::{HeldInput, Pencil},
        persistence,
        requests::Ticks,
        settings::Settings,
        without_display,
    },
    play::{
        Editor, EditorRequest, Grid, Identification, Jobs, Notices, Playback, Queue, Request,
        Session,
    },
    shell::ToSystem,
};

/// A frame is a hair longer than a fixed tick, so that each frame has exactly one tick.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

/// How many frames a test waits for a job, at a millisecond each, before it gives up.
const PATIENCE: usize = 120_000;

pub struct Game(pub App);

/// Stands in for the system's clipboard, and holds the text that was last copied.
#[derive(Resource, Default)]
pub struct Clipboard(pub String);

fn copy(mut messages: MessageReader<ToSystem>, mut clipboard: ResMut<Clipboard>) {
    for message in messages.read() {
        if let ToSystem::Copy(text) = message {
            clipboard.0.clone_from(text);
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::of(GamePlugins.build())
    }
}

impl Game {
    pub fn of(plugins: PluginGroupBuilder) -> Self {
        let mut app = without_display(plugins);
        app.init_resource::<Clipboard>()
            .add_systems(Last, copy)
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let mut game = Self(app);
        // A busy machine must not cost a test its generations.
        game.get_mut::<Ticks>().budget = Duration::from_secs(3600);
        game.frames(1);
        game
    }

    /// A game that starts as the real one does, with `data` as its data folder.
    pub fn launched(launch: Launch, data: &Path) -> Self {
        let mut game = Self::default();
        persistence::begin(game.0.world_mut(), launch, Some(data));
        game.settle();
        game
    }

    /// A game with one of the library's patterns on the board.
    pub fn with(preset: &str) -> Self {
        let mut game = Self::default();
        game.choose(preset);
        game
    }

    /// A game with an empty board of this shape.
    pub fn on(topology: Topology) -> Self {
        let mut game = Self::default();
        game.run(Edit::SetTopology(topology));
        game
    }

    // Looking

    pub fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn get_mut<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.0.world_mut().resource_mut()
    }

    pub fn mode(&self) -> Mode {
        self.get::<Grid>().mode()
    }

    pub fn session(&self) -> &Session {
        self.get::<Grid>().session()
    }

    pub fn document(&self) -> &Document {
        self.session().document()
    }

    pub fn document_of(&self, mode: Mode) -> &Document {
        self.get::<Grid>().documents().find(|document| document.mode == mode).unwrap()
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.document().current
    }

    pub fn cells(&self) -> Cells {
        self.snapshot().cells(life::Rect::PLANE).unwrap()
    }

    pub fn editor(&self) -> &Editor {
        self.get()
    }

    pub fn settings(&self) -> &Settings {
        self.get()
    }

    pub fn is_running(&self) -> bool {
        self.get::<Playback>().is_running()
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.get::<Identification>().verdict()
    }

    /// The text of the notice on show, or "" if there is none.
    pub fn message(&self) -> &str {
        self.get::<Notices>().latest().map_or("", |notice| &notice.text)
    }

    /// Whether a request has yet to have its effect. Saves and exports do not count.
    pub fn is_busy(&self) -> bool {
        self.get::<Jobs>().awaited().is_some()
            || !self.get::<Queue>().is_empty()
            || !self.get::<Messages<Request>>().is_empty()
            || !self.get::<HeldInput>().is_empty()
    }

    // Waiting

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.0.update();
        }
    }

    /// Runs at least one frame, and goes on until `done` holds.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..PATIENCE {
            self.0.update();
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("the game never got there");
    }

    /// Runs frames until every request has had its effect.
    pub fn settle(&mut self) {
        self.until(|game| !game.is_busy());
    }

    /// Lets this much of the game's time pass, not counting any that is spent waiting for jobs.
    pub fn play(&mut self, seconds: usize) {
        for _ in 0..60 * seconds {
            self.settle();
        }
    }

    // Asking

    /// Sends a request, and runs no frame.
    pub fn send<R: Into<Request>>(&mut self, request: R) {
        self.0.world_mut().write_message(request.into());
    }

    /// Sends a request, and waits until all work is done, saves included.
    pub fn run(&mut self, request: impl Into<Request>) {
        self.send(request);
        self.until(|game| !game.is_busy() && game.get::<Jobs>().running().is_empty());
    }

    pub fn choose(&mut self, preset: &str) {
        self.run(Edit::Preset(Box::new(library::find(preset).unwrap().pattern.clone())));
    }

    /// Drags the pencil through these cells, wherever the camera is.
    pub fn stroke(&mut self, path: &[(i64, i64)]) {
        let (x, y) = path[0];
        let from = Point::new(x, y);
        self.0.world_mut().trigger(Pencil::Down(from));
        for &(x, y) in &path[1..] {
            self.0.world_mut().trigger(Pencil::Moved { from, to: Point::new(x, y) });
        }
        self.send(EditorRequest::EndStroke);
        self.settle();
    }

    // The window's events

    pub fn event(&mut self, event: impl Into<WindowEvent>) {
        self.0.world_mut().write_message(event.into());
    }

    pub fn close(&mut self) {
        self.0.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
    }

    /// Presses the keys in order and lets them go, without waiting for a frame.
    pub fn press(&mut self, keys: &[(KeyCode, Key)]) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (key_code, logical_key) in keys.iter().cloned() {
                self.key(key_code, logical_key, state);
            }
        }
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let window = Entity::PLACEHOLDER;
        self.event(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// Presses the keys together, and waits for their effect.
    pub fn chord(&mut self, keys: &[(KeyCode, Key)]) {
        self.press(keys);
        self.settle();
    }

    /// Shortcuts go by the character, so it does not matter which key types it.
    pub fn type_character(&mut self, character: &str) {
        self.chord(&[(KeyCode::KeyQ, Key::Character(character.into()))]);
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.event(CursorMoved { window: Entity::PLACEHOLDER, position, delta: None });
    }

    /// Drags along `path` within one frame.
    pub fn drag(&mut self, button: MouseButton, path: &[Vec2]) {
        let window = Entity::PLACEHOLDER;
        self.point_at(path[0]);
        self.event(MouseButtonInput { button, state: ButtonState::Pressed, window });
        for &position in path {
            self.point_at(position);
        }
        self.event(MouseButtonInput { button, state: ButtonState::Released, window });
        self.settle();
    }

    /// Where the middle of a cell is in the window.
    pub fn middle_of(&self, x: i64, y: i64) -> Vec2 {
        let view = self.get::<View>();
        view.position_of(Point::new(x, y)).midpoint(view.position_of(Point::new(x + 1, y + 1)))
    }
}

/// Everything about a snapshot that decides its future and its looks.
#[derive(Debug, PartialEq)]
pub struct Fingerprint {
    generation: u64,
    rule: Option<Rule>,
    topology: Topology,
    cells: Cells,
    ages: Vec<u8>,
    wander: Option<WanderState>,
    compared: bool,
}

pub fn fingerprint(snapshot: &Snapshot, with_ages: bool) -> Fingerprint {
    let cells = snapshot.cells(life::Rect::PLANE).unwrap();
    let mut ages = Vec::new();
    if with_ages && let Some(universe) = snapshot.universe() {
        for (cell, _) in cells.iter() {
            let mut age = [0];
            universe.sample(life::Rect::spanning(cell, cell), &mut [0], Some(&mut age));
            ages.push(age[0]);
        }
    }
    Fingerprint {
        generation: snapshot.generation(),
        rule: snapshot.rule(),
        topology: snapshot.topology(),
        cells,
        ages,
        wander: snapshot.swarm().map(|swarm| swarm.state),
        compared: snapshot.comparison().is_some(),
    }
}
