//! Times the game through its own systems, without a window: its top speed, how long an edit takes,
//! and how long it takes to stop.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lifelab_core::{
    library,
    life::{Coverage, Edges, Point, Size},
    model::{Setup, Speed, Start},
};

use crate::{
    app::{GamePlugins, without_display},
    play::{EditorRequest, Grid, Jobs, Playback, PlaybackRequest, Queue, Request},
};

/// A frame at 60 a second.
const FRAME: Duration = Duration::from_micros(16_667);
/// How long the game runs for each measure of its speed.
const RUN: Duration = Duration::from_secs(10);

/// A jump of this many generations does not end before it is cancelled.
const ENDLESS_JUMP: u64 = 1 << 50;

/// Prints a line for each soup, and then the gun's speed as it grows.
pub fn play() {
    println!(
        "soup       generations/s  pictures/s     edit    pause     ages   cancel   handed over"
    );
    for (side, edges) in
        [(512, Edges::Wrap), (4096, Edges::Wrap), (512, Edges::Open), (4096, Edges::Open)]
    {
        let setup = Setup {
            size: Some(Size::fixed(side, side)),
            edges: Some(edges),
            random: Some(Coverage::new(0.5)),
            seed: Some(1),
            ..default()
        };
        let soup = setup.build(None).expect("the soup is within the limits");

        let mut game = Game::showing(soup.clone());
        let Rates { generations, pictures } = game.run_at_top_speed();
        let pause = game.stop(PlaybackRequest::Pause);
        let (edit, cancel) = Game::showing(soup).edit_and_cancel();
        print!("{side:>4} {edges:?} {generations:>14.0} {pictures:>11.1} {edit:>8.1?}");
        print!(" {:>8.1?} {:>8.1?}", pause.shown, pause.finished);
        println!(" {:>8.1?} {:>13.1?}", cancel.shown, cancel.finished);
    }
    let gun = library::find("Glider Gun").expect("the gun is built in").pattern.clone();
    let mut game = Game::showing(Setup::default().build(Some(gun)).expect("the gun is small"));
    let rates = [(); 4].map(|()| game.run_at_top_speed().generations.round());
    println!("The gun's generations a second, ten seconds at a time: {rates:?}");
}

/// What the game achieves in one second.
struct Rates {
    generations: f64,
    /// The frames that show a new generation.
    pictures: f64,
}

/// How long the game takes to obey a request to stop.
#[derive(Default)]
struct Stop {
    /// The time until the game shows that it has stopped.
    shown: Duration,
    /// The time until it has nothing left to do.
    finished: Duration,
}

struct Game(App);

impl Game {
    fn showing(start: Start) -> Self {
        let mut app = without_display(GamePlugins.build());
        app.world_mut().resource_mut::<Grid>().insert(start.into());
        app.update();
        Self(app)
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    /// Sends a request, and gives the time of the frame that applies it.
    fn send(&mut self, request: impl Into<Request>) -> Duration {
        let began = Instant::now();
        self.0.world_mut().write_message(request.into());
        self.0.update();
        began.elapsed()
    }

    fn run_at_top_speed(&mut self) -> Rates {
        self.send(PlaybackRequest::SetSpeed(Speed::Max));
        self.send(PlaybackRequest::Start);
        let generation = |game: &Self| game.get::<Grid>().snapshot().generation();
        let began = Instant::now();
        let first = generation(self);
        let mut pictures = 0;
        while began.elapsed() < RUN {
            let shown = generation(self);
            sleep(FRAME);
            self.0.update();
            pictures += u32::from(generation(self) != shown);
        }
        let seconds = began.elapsed().as_secs_f64();
        let generations = (generation(self) - first) as f64;
        Rates { generations: generations / seconds, pictures: f64::from(pictures) / seconds }
    }

    fn stop(&mut self, request: impl Into<Request>) -> Stop {
        let began = Instant::now();
        let shown = self.send(request);
        assert!(!self.get::<Playback>().is_running());
        while self.get::<Jobs>().awaited().is_some() || !self.get::<Queue>().is_empty() {
            sleep(Duration::from_millis(1));
            self.0.update();
        }
        Stop { shown, finished: began.elapsed() }
    }

    /// Draws a cell and cancels a jump, several times over. Gives the slowest of each.
    fn edit_and_cancel(&mut self) -> (Duration, Stop) {
        let mut edit = Duration::ZERO;
        let mut cancel = Stop::default();
        for round in 0..5 {
            edit = edit.max(self.send(EditorRequest::BeginStroke(Point::new(round, round), 1)));
            let now = self.get::<Grid>().snapshot().generation();
            self.send(PlaybackRequest::GoTo(now + ENDLESS_JUMP));
            sleep(Duration::from_millis(100 << round));
            let stop = self.stop(Request::Cancel);
            cancel.shown = cancel.shown.max(stop.shown);
            cancel.finished = cancel.finished.max(stop.finished);
        }
        (edit, cancel)
    }
}
