//! A find's generations, and when each of them is on show.

use lifelab_core::{
    find::{Find, Goal, Question, history},
    life::{Cells, Point, Rect},
};

/// How long a film rests on the find, and on what that turns into.
const OPENING_SECONDS: f64 = 1.1;
const CLOSING_SECONDS: f64 = 1.8;
/// A generation lasts this long, unless the film would then run for longer than `LONGEST_SECONDS`.
const SLOW_STEP_SECONDS: f64 = 0.65;
const LONGEST_SECONDS: f64 = 4.0;
/// A generation of an oscillator or a spaceship lasts this long.
const CYCLE_STEP_SECONDS: f64 = 0.3;

/// A find, and each generation from it to its goal.
pub struct Film {
    pub find: Find,
    pub frames: Vec<Cells>,
    /// Whether the last frame is the first again, moved by `shift`.
    is_loop: bool,
    pub shift: Point,
    /// The bounds of all the frames.
    pub bounds: Option<Rect>,
    /// When it began, on egui's clock.
    began: f64,
}

impl Film {
    pub fn of(find: &Find, question: &Question, began: f64) -> Self {
        let later = history(&find.cells, &question.rule, question.topology).skip(1);
        let mut frames = vec![find.cells.clone()];
        frames.extend(later.take(find.generations as usize));
        let bounds = frames.iter().filter_map(Cells::bounds).reduce(Rect::union);
        let is_loop = matches!(question.goal, Goal::Cycle { .. } | Goal::Stable);
        let shift = question.shift();
        Self { find: find.clone(), frames, is_loop, shift, bounds, began }
    }

    /// The generation on show at the time `now`. Its fraction is the way to the next.
    pub fn generation_at(&self, now: f64) -> f64 {
        let seconds = now - self.began;
        let last = (self.frames.len() - 1) as f64;
        if self.is_loop {
            return (seconds / CYCLE_STEP_SECONDS) % last;
        }
        let step = SLOW_STEP_SECONDS.min(LONGEST_SECONDS / last);
        let into_the_loop = seconds % (OPENING_SECONDS + last * step + CLOSING_SECONDS);
        ((into_the_loop - OPENING_SECONDS) / step).clamp(0.0, last)
    }
}
