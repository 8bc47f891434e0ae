//! A small board that shows a rule at work, and starts again when it has shown enough.

use std::time::Duration;

use bevy_egui::egui::{self, Sense, Ui};
use lifelab_core::{
    library,
    life::{
        Coverage, Edges, Engine, EngineOptions, Pattern, Progress, Rect, Rule, Size, job::finish,
    },
    model::{Notes, Setup, Snapshot},
    paint::{Colouring, Palette},
};

use crate::app::ui::{picture, theme};

const SOUP: Size = Size::fixed(96, 54);
const HEXAGONAL_SOUP: Size = Size::fixed(34, 28);
const SECONDS_A_GENERATION: f64 = 1.0 / 20.0;
/// The first picture is held for this long.
const FIRST_SECONDS: f64 = 0.4;
/// The preview starts again after this many generations.
const GENERATIONS: u64 = 300;
/// A rule that takes longer than this over a generation is shown standing still.
const SLOWEST: Duration = Duration::from_millis(10);

pub struct Preview {
    /// What "Play this one" puts on the board.
    pub pattern: Pattern,
    start: Snapshot,
    now: Snapshot,
    region: Rect,
    /// When the next generation is due.
    due: Option<f64>,
    picture: picture::Moving,
}

impl Preview {
    /// A showpiece, where a soup would say little about the rule, and otherwise a soup.
    pub fn new(rule: &Rule, seed: u64) -> Option<Self> {
        let showpiece = library::entries()
            .iter()
            .find(|entry| entry.is_preview && entry.pattern.rule.as_ref() == Some(rule));
        let pattern = match showpiece {
            Some(entry) => entry.pattern.clone(),
            None => soup(rule, seed)?,
        };
        let setup = Setup { rule: Some(rule.clone()), ..Setup::default() };
        let mut start = setup.build(Some(pattern.clone())).ok()?.snapshot;
        start.track_ages();
        let region = start.topology().size().map(Size::rect).or(start.bounds())?;
        Some(Self {
            pattern,
            now: start.clone(),
            start,
            region,
            due: None,
            picture: Default::default(),
        })
    }

    pub fn show(&mut self, ui: &mut Ui, size: egui::Vec2) {
        let time = ui.input(|input| input.time);
        let due = *self.due.get_or_insert(time + FIRST_SECONDS);
        if time >= due {
            self.step();
            self.due = Some(time + SECONDS_A_GENERATION);
            self.picture.is_stale = true;
        }
        ui.ctx().request_repaint();

        let (place, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Preview of the rule")
        });
        ui.painter().rect_filled(place, 8, theme::colour(Palette::Aurora.background()));
        let draw = |room| picture::of(&self.now, self.region, room, Colouring::Age);
        self.picture.paint(ui, place.shrink(4.0), draw);
    }

    fn step(&mut self) {
        if self.now.universe().is_some_and(|universe| universe.step_time() > SLOWEST) {
            return;
        }
        let options =
            EngineOptions { engine: Engine::Step, threads: 1, ..EngineOptions::default() };
        let stepped = finish(self.now.advance(1, options, &Progress::default()));
        if stepped.is_err() || self.now.generation() > GENERATIONS || self.now.population() == 0 {
            self.now = self.start.clone();
        }
        // On the open plane the view grows with the pattern, and keeps that size when it starts again.
        if let Some(bounds) = self.now.bounds() {
            self.region = self.region.union(bounds);
        }
    }
}

fn soup(rule: &Rule, seed: u64) -> Option<Pattern> {
    let setup = Setup {
        rule: Some(rule.clone()),
        size: Some(if rule.is_hexagonal() { HEXAGONAL_SOUP } else { SOUP }),
        edges: Some(Edges::Wrap),
        random: Some(Coverage::new(coverage(rule))),
        every_state: rule.source().is_some(),
        seed: Some(seed),
        ..Setup::default()
    };
    Some(setup.build(None).ok()?.snapshot.to_pattern(&Notes::default()))
}

/// The share of a soup's cells that start alive.
fn coverage(rule: &Rule) -> f64 {
    /// With birth on one or two neighbours, a board fills from very little.
    const ONE_OR_TWO: u16 = 0b110;
    match rule.unmarked().life_like().and_then(|rule| rule.counts()) {
        Some((birth, _)) if birth & ONE_OR_TWO != 0 => 0.08,
        _ if rule.source().is_some() => 0.2,
        _ if *rule.unmarked() == Rule::LIFE => 0.3,
        _ => 0.5,
    }
}
