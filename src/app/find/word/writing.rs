//! The word that the user types, the search for its scatter, and the picture of that.

use bevy::prelude::default;
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{
    find::{MOST_CHARACTERS, Question, Refusal, word},
    life::{Point, Rect, number::counted},
    paint::Palette,
};

use crate::app::{
    find::{
        film::Film,
        searching::{self, Searching},
        stage::{self, Stage},
    },
    ui::{theme, widgets},
};

/// The picture's height, as a share of its width, and the least and most that it can be.
const STAGE_SHAPE: f32 = 0.42;
const MIN_STAGE_HEIGHT: f32 = 110.0;
const MAX_STAGE_HEIGHT: f32 = 320.0;
/// The height of all that is above and below the picture, in lines of controls.
const LINES_ROUND_STAGE: f32 = 6.0;
/// The room that the choice of steps leaves for Another, and the most that it takes itself.
const ANOTHER_WIDTH: f32 = 104.0;
const MAX_DEPTHS_WIDTH: f32 = 300.0;
/// The search waits this long for the next letter.
const TYPING_SECONDS: f64 = 0.3;
/// What the picture shows until something is typed.
const SAMPLE: &str = "Hello";
const EXPLANATION: &str =
    "Lifelab runs Life backwards from your word, to a scatter of cells that turns into it.";

const DEPTHS: [(u32, &str, &str); 3] = [
    (1, "1 step", "The word appears after one generation"),
    (2, "2 steps", "The word appears after two generations"),
    (3, "3 steps", "The best hidden. It can take a while to find"),
];

/// What the user has asked for.
#[derive(Clone, PartialEq)]
pub struct Wish {
    text: String,
    generations: u32,
    seed: u64,
}

/// The work on one wish.
#[derive(Default)]
pub struct Writing {
    /// When the search should start, on egui's clock.
    due: f64,
    /// `None` until it is due.
    search: Option<Result<Searching, Refusal>>,
    film: Option<Film>,
    /// Whether the box for the word has yet to be given the keyboard.
    wants_focus: bool,
    pub is_link_copied: bool,
}

impl Default for Wish {
    fn default() -> Self {
        Self { text: String::new(), generations: 2, seed: 0 }
    }
}

impl Wish {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn question(&self) -> Result<Question, Refusal> {
        let text = if self.is_blank() { SAMPLE } else { &self.text };
        Ok(Question { seed: self.seed, ..word::question(text, self.generations)? })
    }
}

impl Writing {
    pub fn on_opening() -> Self {
        Self { wants_focus: true, ..default() }
    }

    /// The scatter for the user's own word, once it is found.
    pub fn scatter(&self, wish: &Wish) -> Option<&Film> {
        if wish.is_blank() { None } else { self.film.as_ref() }
    }

    /// Shows the word, the picture and the settings. Returns whether Enter was pressed in the word.
    pub fn show(&mut self, ui: &mut Ui, wish: &mut Wish, height: f32) -> bool {
        // Something is always moving, or about to start.
        ui.request_repaint();
        let now = ui.input(|input| input.time);
        self.catch_up(wish, now);

        let word = self.show_text_box(ui, &mut wish.text);
        if word.changed() {
            *self = Self { due: now + TYPING_SECONDS, ..default() };
        }

        let width = ui.available_width();
        let room = height - LINES_ROUND_STAGE * widgets::height(ui);
        let height = (width * STAGE_SHAPE).min(room).clamp(MIN_STAGE_HEIGHT, MAX_STAGE_HEIGHT);
        let (place, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        self.draw(ui, place, wish);
        self.show_status(ui, wish);

        let before = wish.clone();
        ui.horizontal(|ui| show_settings(ui, wish));
        if *wish != before {
            *self = Self::default();
        }
        ui.add_space(4.0);
        word.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    /// Starts the search when it is due, and takes its news.
    fn catch_up(&mut self, wish: &Wish, now: f64) {
        if self.search.is_none() && now >= self.due {
            let adds_dust = true;
            self.search = Some(wish.question().map(|it| Searching::start(it, adds_dust)));
        }
        let Some(Ok(search)) = &mut self.search else { return };
        search.catch_up();
        if self.film.is_none()
            && let Some(find) = search.findings.finds.first()
        {
            self.film = Some(Film::of(find, search.question(), now));
        }
    }

    fn show_text_box(&mut self, ui: &mut Ui, text: &mut String) -> egui::Response {
        let edit = egui::TextEdit::singleline(text)
            .hint_text(RichText::new("Type your name").size(20.0))
            .font(FontId::proportional(20.0))
            .char_limit(MOST_CHARACTERS)
            .desired_width(f32::INFINITY);
        let mut output = widgets::text_box(ui, "Word", edit);
        let response = output.response.response;
        // A dialog is laid out unseen at first, and takes no focus then.
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            response.request_focus();
            // Typing replaces the last word.
            let everything = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(everything));
            output.state.store(ui.ctx(), response.id);
        }
        response
    }

    fn draw(&self, ui: &Ui, place: egui::Rect, wish: &Wish) {
        let stage_for = |question: &Question| {
            Stage::new(ui.painter(), place, word::dusty_region(question).grown(1), question)
        };
        if let Some(Ok(search)) = &self.search {
            let question = search.question();
            let stage = stage_for(question);
            if let Some(film) = &self.film {
                let ink = |cell, share: f32| {
                    theme::MUTED.lerp_to_gamma(rainbow(cell, question.region), share * share)
                };
                stage.play(film, ui.input(|input| input.time), ink);
                return;
            }
            if search.is_working() && !theme::is_calm(ui.ctx()) {
                stage.fill(&search.findings.glimpse, theme::CONTROL);
            }
            draw_letters(&stage, question);
        } else if let Ok(question) = wish.question() {
            draw_letters(&stage_for(&question), &question);
        } else {
            stage::blank(ui.painter(), place);
            let font = FontId::proportional(40.0);
            let middle = place.center();
            ui.painter().text(middle, Align2::CENTER_CENTER, icon::TEXT_AA, font, theme::HOVERED);
        }
    }

    fn show_status(&mut self, ui: &mut Ui, wish: &Wish) {
        match (&mut self.search, &self.film) {
            (Some(Err(refusal)), _) => searching::say(ui, searching::warning(&refusal.0)),
            _ if wish.is_blank() => searching::say(ui, RichText::new(EXPLANATION).weak()),
            (_, Some(film)) => {
                let cells = counted(film.find.cells.population(), "cell");
                let later = counted(film.find.generations, "generation");
                let words =
                    format!("These {cells} follow the rules of Life, and spell it {later} later.");
                searching::say(ui, words.into());
            }
            (Some(Ok(search)), None) => search.show_progress(ui, "Try fewer steps."),
            (None, None) => searching::say(ui, RichText::new("Looking…").weak()),
        }
    }
}

fn show_settings(ui: &mut Ui, wish: &mut Wish) {
    let width = (ui.available_width() - ANOTHER_WIDTH).min(MAX_DEPTHS_WIDTH);
    widgets::within(ui, width, |ui| {
        if let Some(generations) = widgets::choice(ui, wish.generations, &DEPTHS) {
            wish.generations = generations;
        }
    });
    if widgets::button(ui, icon::SHUFFLE, "Another", "Another scatter for the same word") {
        wish.seed += 1;
    }
}

fn draw_letters(stage: &Stage, question: &Question) {
    if let Some(letters) = question.target() {
        stage.fill(letters, theme::SELECTED);
    }
}

/// The palette, from the left of `region` to its right.
fn rainbow(cell: Point, region: Rect) -> Color32 {
    /// The far end of the palette is too dark to read.
    const BRIGHT_PART: f32 = 0.8;
    let share = ((cell.x - region.x) as f32 / region.width as f32).clamp(0.0, 1.0);
    theme::colour(Palette::Aurora.ramp(share * BRIGHT_PART))
}
