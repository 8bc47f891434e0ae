//! The Find dialog. Whenever a setting changes it asks again, and the finds appear as they come.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Sense, Ui};
use lifelab_core::{
    find::{Find, Goal, Question, Refusal},
    life::{self, number::counted},
    model::Edit,
};

use super::{
    form::{Form, Paint, Topic},
    searching::{self, Searching},
    shelf,
    stage::{self, Film, Stage},
    subject::Subject,
};
use crate::{
    app::{
        actions::Action,
        requests::{Displaced, NewBoard},
        ui::{AddUi, Panel, Slot, result, theme, widgets},
    },
    play::{EditorRequest, Notice, PlaybackRequest, Severity},
};

const WIDTH: f32 = 820.0;
/// In a dialog at least this wide, the settings are beside the picture.
const MIN_WIDTH_FOR_COLUMNS: f32 = 640.0;
const SETTINGS_WIDTH: f32 = 290.0;
const STAGE_HEIGHT: f32 = 340.0;
const NARROW_STAGE_HEIGHT: f32 = 230.0;
/// The height of all in the dialog that is above or below the picture, when it has columns.
const HEIGHT_ROUND_STAGE: f32 = 190.0;
const MIN_STAGE_HEIGHT: f32 = 130.0;

/// Each topic's title, its shorter title for a phone, and its tooltip.
const TOPICS: [(Topic, &str, &str, &str); 4] = [
    (Topic::Parent, "What came before?", "Before", "Run Life backwards"),
    (Topic::Stable, "Make it stable", "Stable", "Finish these cells as a still life"),
    (Topic::Cycle, "Oscillator or ship", "Oscillator", "Find a new one, to your description"),
    (
        Topic::Collision,
        "Make it from gliders",
        "Gliders",
        "Find two or three gliders that crash into this",
    ),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FindDialog>().add_observer(open).add_ui(Slot::Dialog, show);
}

/// It holds an inquiry while the dialog is open.
#[derive(Resource, Default)]
struct FindDialog(Option<Inquiry>);

struct Inquiry {
    subject: Subject,
    form: Form,
    paint: Paint,
    search: Result<Searching, Refusal>,
    /// The find that the user has picked. Until then the best one is on show.
    picked: Option<Find>,
    film: Option<Film>,
    /// Whether the board has other cells where the find on show would run.
    is_crowded: bool,
}

fn open(action: On<Action>, mut panel: Panel, mut dialog: ResMut<FindDialog>) {
    let topic = match *action {
        Action::FindParent => Topic::Parent,
        Action::FindStable => Topic::Stable,
        Action::FindCycle => Topic::Cycle,
        Action::FindCollision => Topic::Collision,
        _ => return,
    };
    let Some(board) = panel.grid.document().open_to_questions() else { return };
    let subject = Subject::of(board, panel.grid.document().id, panel.editor.selection());
    let Some(subject) = panel.accept(subject) else { return };
    panel.send(PlaybackRequest::Pause);
    let form = Form::new(topic, &subject);
    let search = ask(&form, &subject);
    dialog.0 = Some(Inquiry {
        subject,
        form,
        paint: Paint::Alive,
        search,
        picked: None,
        film: None,
        is_crowded: false,
    });
}

fn ask(form: &Form, subject: &Subject) -> Result<Searching, Refusal> {
    let question = form.question(subject)?;
    question.check()?;
    let adds_dust = false;
    Ok(Searching::start(question, adds_dust))
}

fn show(InMut(root): InMut<Ui>, mut panel: Panel, mut dialog: ResMut<FindDialog>) {
    let Some(inquiry) = &mut dialog.0 else { return };
    inquiry.catch_up(root.input(|input| input.time));
    let asked = inquiry.form.clone();
    let is_open = widgets::dialog(root, "Find", WIDTH, |ui, height| {
        if inquiry.show(ui, height) {
            inquiry.take(&mut panel);
            ui.close();
        }
    });
    if inquiry.form != asked {
        inquiry.search = ask(&inquiry.form, &inquiry.subject);
        inquiry.picked = None;
        inquiry.film = None;
    }
    // A file that is dropped on the window replaces the board even now.
    if !is_open || !inquiry.subject.is_on(panel.grid.document()) {
        dialog.0 = None;
    }
}

impl Inquiry {
    /// Takes the search's news, and starts another film if another find should be on show.
    fn catch_up(&mut self, now: f64) {
        let Ok(search) = &mut self.search else { return };
        search.catch_up();
        if self.form.topic == Topic::Cycle && search.question().generations() > 1 {
            // The larger finds are mostly the smaller ones with still lifes beside them.
            search.findings.finds.sort_by_key(|find| find.cells.population());
        }
        let finds = &search.findings.finds;
        self.picked.take_if(|picked| !finds.contains(picked));
        let Some(find) = self.picked.as_ref().or(finds.first()) else { return };
        if self.film.as_ref().is_none_or(|film| film.find != *find) {
            let film = Film::of(find, search.question(), now);
            self.is_crowded = self.form.topic != Topic::Cycle
                && film.bounds.is_some_and(|it| self.subject.has_bystanders_in(it.grown(2)));
            self.film = Some(film);
        }
    }

    /// Returns whether the user takes the find on show.
    fn show(&mut self, ui: &mut Ui, height: f32) -> bool {
        let has_columns = ui.available_width() >= MIN_WIDTH_FOR_COLUMNS;
        let tabs = TOPICS
            .map(|(topic, long, short, tip)| (topic, if has_columns { long } else { short }, tip));
        self.form.topic = widgets::choice(ui, self.form.topic, &tabs).unwrap_or(self.form.topic);
        ui.add_space(2.0);

        let room = height - 2.0 * (widgets::height(ui) + 12.0);
        egui::ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
            if !has_columns {
                self.show_finds(ui, NARROW_STAGE_HEIGHT);
                self.form.show(ui, &mut self.paint);
                return;
            }
            ui.horizontal_top(|ui| {
                let stage_height =
                    (height - HEIGHT_ROUND_STAGE).clamp(MIN_STAGE_HEIGHT, STAGE_HEIGHT);
                ui.vertical(|ui| {
                    ui.set_width(ui.available_width() - SETTINGS_WIDTH - 14.0);
                    self.show_finds(ui, stage_height);
                });
                ui.add_space(8.0);
                ui.vertical(|ui| self.form.show(ui, &mut self.paint));
            });
        });

        let take = [("Put it on the board", "In place of your cells. Undo brings those back")];
        let can_be_taken = self.film.is_some() && !self.overhangs_the_board();
        ui.add_enabled_ui(can_be_taken, |ui| result::buttons(ui, &take).is_some()).inner
    }

    fn show_finds(&mut self, ui: &mut Ui, stage_height: f32) {
        let size = egui::vec2(ui.available_width(), stage_height);
        let is_paintable = self.form.topic == Topic::Cycle;
        let (place, response) =
            ui.allocate_exact_size(size, if is_paintable { Sense::drag() } else { Sense::hover() });
        let response = widgets::named(response, "Preview");
        let search = match &mut self.search {
            Ok(search) => search,
            Err(refusal) => {
                stage::blank(ui.painter(), place);
                let room = place.shrink2(egui::vec2(30.0, 0.3 * place.height()));
                let centred = egui::Layout::top_down(egui::Align::Center);
                let mut inside =
                    ui.new_child(egui::UiBuilder::new().max_rect(room).layout(centred));
                inside.add(egui::Label::new(searching::warning(&refusal.0)).wrap());
                ui.add_space(shelf::HEIGHT + ui.spacing().item_spacing.y);
                searching::say(ui, "".into());
                return;
            }
        };

        let question = search.question();
        let stage = Stage::new(ui.painter(), place, scene(question, self.film.as_ref()), question);
        draw(ui, &stage, search, self.film.as_ref());
        if is_paintable {
            let crossed = points_dragged_over(&response).map(|point| stage.cell_at(point));
            for cell in crossed.filter(|&cell| question.region.contains(cell)) {
                self.form.paint(cell, self.paint);
            }
        }

        let finds = &search.findings.finds;
        let chosen = finds.iter().position(|find| Some(find) == self.picked.as_ref()).unwrap_or(0);
        if let Some(index) = shelf::show(ui, finds, chosen, question) {
            self.picked = Some(finds[index].clone());
        }
        search.show_progress(ui, self.form.advice());
        if self.overhangs_the_board() {
            widgets::note(
                ui,
                "These gliders need more room than the board has. Try the open plane.",
            );
        } else if self.is_crowded && self.film.is_some() {
            widgets::note(ui, "The board has other cells close by, which may get in its way.");
        }
    }

    /// Gliders are collided on the open plane, whatever the board is.
    fn overhangs_the_board(&self) -> bool {
        let bounds = self.film.as_ref().and_then(|film| film.bounds);
        self.form.topic == Topic::Collision
            && bounds.is_some_and(|it| !self.subject.is_on_board(it.grown(1)))
    }

    fn take(&self, panel: &mut Panel) {
        let (Ok(search), Some(film)) = (&self.search, &self.film) else { return };
        let question = search.question();
        let Find { cells, generations } = film.find.clone();
        let erased = match question.goal {
            Goal::Cycle { .. } => self.subject.cells_in(question.region),
            _ => self.subject.cells.clone(),
        };
        // The find takes the place of the start too, and Undo does not outlast a restart.
        let document = panel.grid.document();
        if document.has_unsaved_work() && !erased.outside(&cells).is_empty() {
            panel.commands.write_message(Displaced(document.clone()));
        }
        panel.send(Edit::Stamp { erased, cells, is_borrowed: true });
        panel.send(EditorRequest::StartAfresh);
        if let Some(bounds) = film.bounds
            && !panel.view.visible().encloses(bounds)
        {
            panel.commands.write_message(NewBoard(Some(bounds.grown(2))));
        }
        if let Goal::Parent { .. } | Goal::Collision { .. } = question.goal {
            let later = counted(generations, "generation");
            let words = format!("these cells become your pattern in {later}");
            panel.send(Notice::new(Severity::Info, words));
        }
    }
}

/// Every point that the pointer has been dragged over in this frame. A quick drag skips many cells.
fn points_dragged_over(response: &egui::Response) -> impl Iterator<Item = egui::Pos2> {
    let way = if response.drag_started() { egui::Vec2::ZERO } else { response.drag_delta() };
    let along = move |end: egui::Pos2| {
        (0..=way.length() as u32).map(move |back| end - back as f32 * way.normalized())
    };
    response.interact_pointer_pos().into_iter().flat_map(along)
}

/// The cells that the picture shows.
fn scene(question: &Question, film: Option<&Film>) -> life::Rect {
    const ROOM_FOR_GLIDERS: i64 = 8;
    match question.goal {
        Goal::Collision { .. } => {
            let usual = question.region.grown(ROOM_FOR_GLIDERS);
            film.and_then(|film| film.bounds).unwrap_or(usual).grown(1)
        }
        _ => question.reach().grown(1),
    }
}

fn draw(ui: &Ui, stage: &Stage, search: &Searching, film: Option<&Film>) {
    let question = search.question();
    let target = match &question.goal {
        Goal::Parent { target, .. } | Goal::Collision { target, .. } => target,
        Goal::Stable | Goal::Cycle { .. } => &question.alive,
    };
    let is_collision = matches!(question.goal, Goal::Collision { .. });
    stage.show_box(if is_collision { scene(question, film).grown(-1) } else { question.reach() });

    let is_cycle = matches!(question.goal, Goal::Cycle { .. });
    if let Some(film) = film {
        if !is_cycle {
            stage.outline(target, theme::SELECTED);
        }
        let ink = |cell: life::Point, share: f32| match question.goal {
            Goal::Stable if target.state(cell) == 0 => theme::WARNING,
            Goal::Stable | Goal::Cycle { .. } => theme::ACCENT,
            _ => theme::WARNING.lerp_to_gamma(theme::ACCENT, share),
        };
        let generation = stage.play(film, ui.input(|input| input.time) - film.began, ink);
        stage.caption(&caption(question, &film.find, generation));
        if question.goal != Goal::Stable {
            ui.request_repaint();
        }
    } else {
        if search.is_working() && !theme::is_calm(ui.ctx()) {
            stage.fill(&search.findings.glimpse, theme::HOVERED);
        }
        stage.fill(target, theme::SELECTED);
    }
    if is_cycle {
        stage.outline(&question.alive, Color32::WHITE);
        stage.cross_out(&question.dead);
    }
}

fn caption(question: &Question, find: &Find, generation: usize) -> String {
    const CELLS_OF_A_GLIDER: u64 = 5;
    let population = find.cells.population();
    let to_go = u64::from(find.generations).saturating_sub(generation as u64);
    let cells = counted(population, "cell");
    match question.goal {
        Goal::Stable => {
            format!("{} added", counted(population - question.alive.population(), "cell"))
        }
        Goal::Cycle { .. } => cells,
        _ if to_go == 0 => "Your pattern".into(),
        Goal::Parent { .. } if generation == 0 => {
            format!("{} before: {cells}", counted(to_go, "generation"))
        }
        Goal::Parent { .. } => format!("{} before", counted(to_go, "generation")),
        Goal::Collision { .. } => format!("{} gliders", population / CELLS_OF_A_GLIDER),
    }
}
