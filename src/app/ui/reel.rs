//! A small picture of a pattern that can be set running.

use bevy_egui::egui::{self, Ui};
use lifelab_core::{
    life::{Engine, EngineOptions, Pattern, Progress, Rect, job::finish},
    model::{Setup, Snapshot},
    paint::{Colouring, Palette},
};

use super::{picture, theme};

const SECONDS_A_GENERATION: f64 = 0.1;
/// A pattern that does not fly starts again after this many.
const GENERATIONS: u64 = 120;
/// A pattern that takes longer than this over a generation stands still.
const SLOWEST: std::time::Duration = std::time::Duration::from_micros(500);

pub struct Reel {
    start: Snapshot,
    now: Snapshot,
    region: Rect,
    /// Whether the picture keeps up with the pattern.
    follows: bool,
    /// When the next generation is due.
    due: f64,
    picture: picture::Moving,
}

impl Reel {
    /// `None` for a pattern with no cells. `margin` is the room left round it, as a share of its size.
    pub fn new(pattern: Pattern, margin: f64, follows: bool) -> Option<Self> {
        let start = Setup::default().build(Some(pattern)).ok()?.snapshot;
        let bounds = start.bounds()?;
        let margin = (bounds.width.max(bounds.height) as f64 * margin).ceil() as i64;
        let region = bounds.grown(margin).intersection(Rect::PLANE)?;
        Some(Self {
            now: start.clone(),
            start,
            region,
            follows,
            due: 0.0,
            picture: Default::default(),
        })
    }

    pub fn run(&mut self, ui: &Ui) {
        if self.now.universe().is_none_or(|universe| universe.step_time() > SLOWEST) {
            return;
        }
        let time = ui.input(|input| input.time);
        ui.request_repaint_after_secs(SECONDS_A_GENERATION as f32 / 2.0);
        if time < self.due {
            return;
        }
        (self.due, self.picture.is_stale) = (time + SECONDS_A_GENERATION, true);
        let options = EngineOptions { engine: Engine::Step, threads: 1, ..Default::default() };
        let stepped = finish(self.now.advance(1, options, &Progress::default()));
        let is_over =
            !self.follows && self.now.generation() - self.start.generation() >= GENERATIONS;
        if stepped.is_err() || is_over || self.now.population() == 0 {
            self.now = self.start.clone();
        }
        if let Some(bounds) = self.now.bounds().filter(|_| self.follows) {
            self.region = self.region.translated(self.region.offset_to_centre(bounds));
        }
    }

    /// Paints it on a dark square.
    pub fn paint(&mut self, ui: &Ui, place: egui::Rect) {
        ui.painter().rect_filled(place, 6, theme::colour(Palette::Aurora.background()));
        let draw = |room| picture::of(&self.now, self.region, room, Colouring::Plain);
        self.picture.paint(ui, place.shrink(2.0), draw);
    }
}
