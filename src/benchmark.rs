//! The top speed, an edit, and stopping, as the game's own systems reach them.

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

const FRAME: Duration = Duration::from_micros(16_667);
const RUN: Duration = Duration::from_secs(10);

/// Prints a line for each soup, and then the gun's speed as it grows.
pub fn play() {
    println!(
        "soup       generations/s  pictures/s     edit    pause     ages   cancel   handed over"
    );
    for (side, edges) in
        [(512, Edges::Wrap), (4096, Edges::Wrap), (512, Edges::Open), (4096, Edges::Open)]
    {
        let (size, random) = (Some(Size::fixed(side, side)), Some(Coverage::new(0.5)));
        let soup = Setup { size, edges: Some(edges), random, seed: Some(1), ..default() };
        let soup = soup.build(None).expect("the soup is within the limits");

        let mut game = Game::showing(soup.clone());
        let (rate, pictures) = game.run_at_top_speed();
        let (pause, ages) = game.stop(PlaybackRequest::Pause);
        let (edit, (cancel, handed_over)) = Game::showing(soup).edit_and_cancel();
        print!("{side:>4} {edges:?} {rate:>14.0} {pictures:>11.1} {edit:>8.1?} {pause:>8.1?}");
        println!(" {ages:>8.1?} {cancel:>8.1?} {handed_over:>13.1?}");
    }
    let gun = library::find("Glider Gun").expect("the gun is built in").pattern.clone();
    let mut game = Game::showing(Setup::default().build(Some(gun)).expect("the gun is small"));
    let rates = [(); 4].map(|()| game.run_at_top_speed().0.round());
    println!("The gun's generations a second, ten seconds at a time: {rates:?}");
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

    /// How long the frame takes that applies the request.
    fn send(&mut self, request: impl Into<Request>) -> Duration {
        let began = Instant::now();
        self.0.world_mut().write_message(request.into());
        self.0.update();
        began.elapsed()
    }

    /// Generations a second, and new generations shown a second.
    fn run_at_top_speed(&mut self) -> (f64, f64) {
        self.send(PlaybackRequest::SetSpeed(Speed::Max));
        self.send(PlaybackRequest::Start);
        let generation = |game: &Self| game.get::<Grid>().snapshot().generation();
        let (began, first, mut pictures) = (Instant::now(), generation(self), 0);
        while began.elapsed() < RUN {
            let shown = generation(self);
            sleep(FRAME);
            self.0.update();
            pictures += u32::from(generation(self) != shown);
        }
        let seconds = began.elapsed().as_secs_f64();
        ((generation(self) - first) as f64 / seconds, f64::from(pictures) / seconds)
    }

    /// The time until the game shows that it has stopped, and until it has nothing left to do.
    fn stop(&mut self, request: impl Into<Request>) -> (Duration, Duration) {
        let (began, answered) = (Instant::now(), self.send(request));
        assert!(!self.get::<Playback>().is_running());
        while self.get::<Jobs>().awaited().is_some() || !self.get::<Queue>().is_empty() {
            sleep(Duration::from_millis(1));
            self.0.update();
        }
        (answered, began.elapsed())
    }

    /// The longest that drawing a cell takes, before and after a jump, and that cancelling one takes.
    fn edit_and_cancel(&mut self) -> (Duration, (Duration, Duration)) {
        let (mut edit, mut cancel) = (Duration::ZERO, (Duration::ZERO, Duration::ZERO));
        for round in 0..5 {
            edit = edit.max(self.send(EditorRequest::BeginStroke(Point::new(round, round), 1)));
            let now = self.get::<Grid>().snapshot().generation();
            self.send(PlaybackRequest::GoTo(now + (1 << 50)));
            sleep(Duration::from_millis(100 << round));
            let (answered, handed_over) = self.stop(Request::Cancel);
            cancel = (cancel.0.max(answered), cancel.1.max(handed_over));
        }
        (edit, cancel)
    }
}
