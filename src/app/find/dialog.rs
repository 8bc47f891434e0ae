//! The Find dialog. Whenever a setting changes it asks again, and the finds appear as they come.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Ui};
use lifelab_core::{
    find::{Find, Goal, Refusal},
    life::number::counted,
    model::Edit,
};

use super::{
    film::Film,
    form::{Form, Paint, Topic},
    preview,
    searching::{self, Searching},
    shelf, stage,
    subject::Subject,
};
use crate::{
    app::{
        actions::Action,
        requests::{Displaced, NewBoard},
        ui::{AddUi, Panel, Slot, result, widgets},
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
/// Cells that are further apart than this cannot affect each other in the next generation.
const REACH: i64 = 2;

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
        let is_taken = inquiry.show(ui, height);
        if is_taken {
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
            let surroundings = film.bounds.map(|bounds| bounds.grown(REACH));
            self.is_crowded = self.form.topic != Topic::Cycle
                && surroundings.is_some_and(|region| self.subject.has_bystanders_in(region));
            self.film = Some(film);
        }
    }

    /// Returns whether the user takes the find on show.
    fn show(&mut self, ui: &mut Ui, height: f32) -> bool {
        let has_columns = ui.available_width() >= MIN_WIDTH_FOR_COLUMNS;
        let tabs = TOPICS
            .map(|(topic, long, short, tip)| (topic, if has_columns { long } else { short }, tip));
        if let Some(topic) = widgets::choice(ui, self.form.topic, &tabs) {
            self.form.topic = topic;
        }
        ui.add_space(2.0);

        // The tabs above and the button below stay in sight.
        let room = height - 2.0 * (widgets::height(ui) + 12.0);
        widgets::scrolling(ui, room, |ui| {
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
        let sense = if is_paintable { Sense::drag() } else { Sense::hover() };
        let (place, response) = ui.allocate_exact_size(size, sense);
        let response = widgets::named(response, "Preview");
        let search = match &mut self.search {
            Ok(search) => search,
            Err(refusal) => {
                show_refusal(ui, place, refusal);
                return;
            }
        };

        let question = search.question();
        let stage = preview::draw(ui, place, search, self.film.as_ref());
        if is_paintable {
            for point in points_dragged_over(&response) {
                let cell = stage.cell_at(point);
                if question.region.contains(cell) {
                    self.form.paint(cell, self.paint);
                }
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

/// Fills the picture's place with the reason why a question cannot be asked.
fn show_refusal(ui: &mut Ui, place: egui::Rect, refusal: &Refusal) {
    stage::blank(ui.painter(), place);
    let room = place.shrink2(egui::vec2(30.0, 0.3 * place.height()));
    let centred = egui::Layout::top_down(egui::Align::Center);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(room).layout(centred));
    inside.add(egui::Label::new(searching::warning(&refusal.0)).wrap());
    // The shelf and the status line keep their room, so that nothing under them moves.
    ui.add_space(shelf::HEIGHT + ui.spacing().item_spacing.y);
    searching::say(ui, "".into());
}

/// Points one apart, all along the way that the pointer was dragged in this frame. A quick drag
/// would otherwise skip cells.
fn points_dragged_over(response: &egui::Response) -> Vec<egui::Pos2> {
    let Some(end) = response.interact_pointer_pos() else { return Vec::new() };
    if response.drag_started() {
        return vec![end];
    }
    let way = response.drag_delta();
    (0..=way.length() as u32).map(|back| end - back as f32 * way.normalized()).collect()
}
