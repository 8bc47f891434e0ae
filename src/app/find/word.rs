//! Write a word: a scatter of cells that turns into a name.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    export::{Export, ExportKind, Framing},
    find::{MOST_CHARACTERS, Question, Refusal, Status, word},
    life::{EngineOptions, Point, Rect, number::counted},
    model::{Mode, hidden_word, link::Sharing},
    paint::Palette,
};

use super::{
    searching::{self, Searching},
    stage::{self, Film, Stage},
};
use crate::{
    app::{
        actions::Action,
        phase::Phase,
        settings::Settings,
        share::{self, ShareDialog},
        ui::{AddUi, Panel, Slot, file_dialog::FileDialog, result, theme, widgets},
    },
    play::{Asker, FileRequest, Grid, Notice, Playback, Severity, Source, Stop},
};

const WIDTH: f32 = 760.0;
/// The picture's height, as a share of its width, and the least and most that it can be.
const STAGE_SHAPE: f32 = 0.42;
const STAGE_HEIGHTS: (f32, f32) = (110.0, 320.0);
/// The height of all that is above and below the picture, in lines of controls.
const LINES_ROUND_STAGE: f32 = 6.0;
/// The search waits this long for the next letter.
const TYPING_SECONDS: f64 = 0.3;
/// The empty cells that are shown round a scatter on the board.
const VIEW_MARGIN: i64 = 2;
/// What the picture shows until something is typed.
const SAMPLE: &str = "Hello";

const DEPTHS: [(u32, &str, &str); 3] = [
    (1, "1 step", "The word appears after one generation"),
    (2, "2 steps", "The word appears after two generations"),
    (3, "3 steps", "The best hidden. It can take a while to find"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WordDialog>()
        .add_observer(open)
        .add_systems(PreUpdate, pause_on_the_word.in_set(Phase::Watch))
        .add_mode_ui(Mode::Life, Slot::Play, show_button)
        .add_ui(Slot::Dialog, show);
}

/// The wish outlives the dialog, so that one can come back for another try at the same word.
#[derive(Resource)]
struct WordDialog {
    wish: Wish,
    writing: Option<Writing>,
}

#[derive(Clone, PartialEq)]
struct Wish {
    text: String,
    generations: u32,
    seed: u64,
}

/// The work on a wish, while the dialog is open.
#[derive(Default)]
struct Writing {
    /// When the search should start, on egui's clock, if it has not yet.
    due: Option<f64>,
    search: Option<Result<Searching, Refusal>>,
    film: Option<Film>,
    is_new: bool,
    is_link_copied: bool,
}

/// What the user can do with a finished scatter.
#[derive(Clone, Copy)]
enum Use {
    Play,
    Link,
    Gif,
}

impl Default for WordDialog {
    fn default() -> Self {
        Self { wish: Wish { text: String::new(), generations: 2, seed: 0 }, writing: None }
    }
}

impl Wish {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn start(&self) -> Result<Searching, Refusal> {
        let text = if self.is_blank() { SAMPLE } else { &self.text };
        let question = Question { seed: self.seed, ..word::question(text, self.generations)? };
        let adds_dust = true;
        Ok(Searching::start(question, adds_dust))
    }
}

fn show_button(InMut(ui): InMut<Ui>, mut panel: Panel) {
    panel.buttons(ui, &[Action::WriteWord]);
}

fn open(action: On<Action>, mut dialog: ResMut<WordDialog>) {
    if *action == Action::WriteWord {
        dialog.writing = Some(Writing { due: Some(0.0), is_new: true, ..default() });
    }
}

/// A hidden word lasts for one generation, so a run stops there.
fn pause_on_the_word(grid: Res<Grid>, mut playback: ResMut<Playback>) {
    let stop = hidden_word::appears_at(&grid.document().notes).map(|generation| {
        let words = "there it is! Reset hides it again, and Start lets it run on";
        Stop::with_notice(generation, Notice::new(Severity::Info, words))
    });
    playback.set_stop(Asker::Word, stop);
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut dialog: ResMut<WordDialog>,
    mut files: ResMut<FileDialog>,
    mut sharing: ResMut<ShareDialog>,
    settings: Res<Settings>,
) {
    let WordDialog { wish, writing: Some(writing) } = &mut *dialog else { return };
    let now = root.input(|input| input.time);
    writing.catch_up(wish, now);
    let before = wish.clone();
    let mut chosen = None;
    let is_open = widgets::dialog(root, "Write a word", WIDTH, |ui, height| {
        chosen = writing.show(ui, wish, height);
    });
    if *wish != before {
        let wait = if wish.text == before.text { 0.0 } else { TYPING_SECONDS };
        *writing = Writing { due: Some(now + wait), ..default() };
    }

    let mut has_finished = !is_open;
    if let Some((chosen, film)) = chosen.zip(writing.film.as_ref()) {
        let document = hidden_word::document(film.find.cells.clone(), film.find.generations);
        let view = film.bounds.expect("a word has cells").grown(VIEW_MARGIN);
        if let (Use::Link, Some(site)) = (chosen, share::known_site(&settings)) {
            let terms = Sharing { site, view, with_solution: false };
            panel.send(FileRequest::CopyLinkTo(terms, Box::new(document)));
            writing.is_link_copied = true;
            return;
        }
        // The dialogs for a GIF and for the site's address are about the board on show.
        panel.send(FileRequest::Open(Source::Document(Box::new(document.clone()), Some(view))));
        match chosen {
            Use::Play => {}
            Use::Link => sharing.open(&settings),
            Use::Gif => files.export(animation(film), &document),
        }
        has_finished = true;
    }
    if has_finished {
        dialog.writing = None;
    }
}

/// A GIF that rests on the scatter, runs, and rests on the word.
fn animation(film: &Film) -> Export {
    const FRAME_MS: u32 = 500;
    let caption = Some(String::new());
    Export {
        kind: ExportKind::Gif,
        // An animation leaves out its last generation, which is usually the first again.
        generations: u64::from(film.find.generations) + 1,
        every: 1,
        style: hidden_word::STYLE,
        framing: Framing { delay: Some(FRAME_MS), caption, rests_at_ends: true, ..default() },
        options: EngineOptions::default(),
    }
}

impl Writing {
    fn catch_up(&mut self, wish: &Wish, now: f64) {
        if self.due.is_some_and(|due| now >= due) {
            self.due = None;
            self.search = Some(wish.start());
        }
        let Some(Ok(search)) = &mut self.search else { return };
        search.catch_up();
        if self.film.is_none()
            && let Some(find) = search.findings.finds.first()
        {
            self.film = Some(Film::of(find, search.question(), now));
        }
    }

    fn show(&mut self, ui: &mut Ui, wish: &mut Wish, height: f32) -> Option<Use> {
        // Something is always moving, or about to start.
        ui.request_repaint();
        let is_entered = self.show_text_box(ui, &mut wish.text);

        let (lowest, highest) = STAGE_HEIGHTS;
        let room = height - LINES_ROUND_STAGE * widgets::height(ui);
        let stage_height = (ui.available_width() * STAGE_SHAPE).min(room).clamp(lowest, highest);
        let (place, _) =
            ui.allocate_exact_size([ui.available_width(), stage_height].into(), Sense::hover());
        self.draw(ui, place, wish);
        self.show_status(ui, wish);

        ui.horizontal(|ui| {
            widgets::within(ui, (ui.available_width() - 104.0).min(300.0), |ui| {
                wish.generations =
                    widgets::choice(ui, wish.generations, &DEPTHS).unwrap_or(wish.generations);
            });
            if widgets::button(ui, icon::SHUFFLE, "Another", "Another scatter for the same word") {
                wish.seed += 1;
            }
        });
        ui.add_space(4.0);

        let buttons = [
            ("Put it on the board", "In place of your cells. Undo brings those back"),
            (
                if self.is_link_copied { "Copied" } else { "Copy link" },
                "Whoever opens it sees only the scatter, until they press Start",
            ),
            ("Save GIF", "Put it on the board, and save an animation in which the word appears"),
        ];
        let is_ready = self.film.is_some() && !wish.is_blank();
        let clicked = ui.add_enabled_ui(is_ready, |ui| result::buttons(ui, &buttons)).inner;
        if is_entered && is_ready {
            return Some(Use::Play);
        }
        clicked.map(|index| [Use::Play, Use::Link, Use::Gif][index])
    }

    /// Returns whether Enter was pressed in the box.
    fn show_text_box(&mut self, ui: &mut Ui, text: &mut String) -> bool {
        let edit = egui::TextEdit::singleline(text)
            .hint_text(RichText::new("Type your name").size(20.0))
            .font(FontId::proportional(20.0))
            .char_limit(MOST_CHARACTERS)
            .desired_width(f32::INFINITY);
        let mut output = widgets::text_box(ui, "Word", edit);
        let response = &output.response;
        if response.changed() {
            // What has been found so far is for another word.
            self.search = None;
            self.film = None;
        }
        // A dialog is laid out unseen at first, and takes no focus then.
        if self.is_new && !ui.is_sizing_pass() {
            self.is_new = false;
            response.request_focus();
            // Typing replaces the last word.
            let everything = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(everything));
            output.state.store(ui.ctx(), response.id);
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn draw(&self, ui: &Ui, place: egui::Rect, wish: &Wish) {
        let text = if wish.is_blank() { SAMPLE } else { &wish.text };
        let Ok(question) = word::question(text, wish.generations) else {
            stage::blank(ui.painter(), place);
            let font = FontId::proportional(40.0);
            ui.painter().text(
                place.center(),
                Align2::CENTER_CENTER,
                icon::TEXT_AA,
                font,
                theme::HOVERED,
            );
            return;
        };
        let scene = word::dusty_region(&question).grown(1);
        let stage = Stage::new(ui.painter(), place, scene, &question);
        if let Some(film) = &self.film {
            let ink = |cell, share: f32| {
                theme::MUTED.lerp_to_gamma(rainbow(cell, question.region), share * share)
            };
            stage.play(film, ui.input(|input| input.time) - film.began, ink);
            return;
        }
        if let Some(Ok(search)) = &self.search
            && search.is_working()
            && !theme::is_calm(ui.ctx())
        {
            stage.fill(&search.findings.glimpse, theme::CONTROL);
        }
        if let Some(target) = question.target() {
            stage.fill(target, theme::SELECTED);
        }
    }

    fn show_status(&mut self, ui: &mut Ui, wish: &Wish) {
        match (&mut self.search, &self.film) {
            (Some(Err(refusal)), _) => searching::say(ui, searching::warning(&refusal.0)),
            _ if wish.is_blank() => {
                let words = "Lifelab runs Life backwards from your word, to a scatter of cells that turns into it.";
                searching::say(ui, RichText::new(words).weak());
            }
            (_, Some(film)) => {
                let cells = counted(film.find.cells.population(), "cell");
                let later = counted(film.find.generations, "generation");
                searching::say(
                    ui,
                    format!("These {cells} follow the rules of Life, and spell it {later} later.")
                        .into(),
                );
            }
            (Some(Ok(search)), None) => {
                let is_impossible = search.findings.status == Status::Proved;
                search.show_progress(ui, if is_impossible { "Try fewer steps." } else { "" });
            }
            (None, None) => searching::say(ui, RichText::new("Looking…").weak()),
        }
    }
}

/// The palette, from the left of `region` to its right.
fn rainbow(cell: Point, region: Rect) -> Color32 {
    /// The far end of the palette is too dark to read.
    const BRIGHT_PART: f32 = 0.8;
    let share = ((cell.x - region.x) as f32 / region.width as f32).clamp(0.0, 1.0);
    theme::colour(Palette::Aurora.ramp(share * BRIGHT_PART))
}
