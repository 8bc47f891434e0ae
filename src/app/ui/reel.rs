//! A small picture of a pattern that can be set running.

use std::time::Duration;

use bevy_egui::egui::{self, Ui};
use lifelab_core::{
    life::{Engine, EngineOptions, Pattern, Progress, Rect, job::finish},
    model::{Setup, Snapshot},
    paint::{Colouring, Palette},
};

use super::{picture, theme};

const SECONDS_A_GENERATION: f64 = 0.1;
/// A pattern that the picture does not follow starts again after this many generations.
const GENERATIONS: u64 = 120;
/// A pattern whose generations take longer than this stands still.
const MAX_STEP_TIME: Duration = Duration::from_micros(500);

pub struct Reel {
    start: Snapshot,
    now: Snapshot,
    /// The cells that the picture shows.
    region: Rect,
    /// Whether the picture keeps up with a pattern that flies.
    follows: bool,
    /// When the next generation is due, in seconds on egui's clock.
    due: f64,
    picture: picture::Moving,
}

impl Reel {
    /// `margin` is the room to leave round the pattern, as a share of its size. A pattern with no
    /// cells has no reel.
    pub fn new(pattern: Pattern, margin: f64, follows: bool) -> Option<Self> {
        let start = Setup::default().build(Some(pattern)).ok()?.snapshot;
        let bounds = start.bounds()?;
        let longer_side = bounds.width.max(bounds.height);
        let margin_in_cells = (longer_side as f64 * margin).ceil() as i64;
        let region = bounds.grown(margin_in_cells).intersection(Rect::PLANE)?;
        let picture = picture::Moving::default();
        Some(Self { now: start.clone(), start, region, follows, due: 0.0, picture })
    }

    /// Keeps the pattern running. Call it in each frame in which the picture should move.
    pub fn run(&mut self, ui: &Ui) {
        if theme::is_calm(ui.ctx())
            || self.now.universe().is_none()
            || self.now.step_time() > MAX_STEP_TIME
        {
            return;
        }
        ui.request_repaint();
        let time = ui.input(|input| input.time);
        if time >= self.due {
            self.due = time + SECONDS_A_GENERATION;
            self.step();
        }
    }

    /// Paints the picture on a dark square.
    pub fn paint(&mut self, ui: &Ui, place: egui::Rect) {
        ui.painter().rect_filled(place, 6, theme::colour(Palette::Aurora.background()));
        let draw = |room| picture::of(&self.now, self.region, room, Colouring::Plain);
        self.picture.paint(ui, place.shrink(2.0), draw);
    }

    fn step(&mut self) {
        let options = EngineOptions { engine: Engine::Step, threads: 1, ..Default::default() };
        let stepped = finish(self.now.advance(1, options, &Progress::default()));
        let elapsed = self.now.generation() - self.start.generation();
        let is_over = !self.follows && elapsed >= GENERATIONS;
        if stepped.is_err() || is_over || self.now.population() == 0 {
            self.now = self.start.clone();
        }
        if self.follows
            && let Some(bounds) = self.now.bounds()
        {
            self.region = self.region.translated(self.region.offset_to_centre(bounds));
        }
        self.picture.is_stale = true;
    }
}
