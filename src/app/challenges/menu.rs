//! The ways into the challenges: the offer of the lesson, and the list.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use lifelab_core::model::{
    Mode,
    achievements::Achievements,
    campaign::{self, CHAPTERS, Level, levels, retired},
};

use super::{open_level, reopen, tile};
use crate::{
    app::{
        actions::Action,
        progress::{PlayerProgress, WelcomeBoard},
        ui::{
            AddUi, Slot,
            arrangement::Arrangement,
            parts::{draw, fill},
            result, theme, widgets,
        },
    },
    play::{Editor, Grid},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_observer(open)
        .add_observer(close)
        .add_ui(Slot::OverBoard, offer_the_lesson)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Menu {
    is_open: bool,
    /// Whether the list has been scrolled to the challenge on show, since it was opened.
    has_scrolled: bool,
}

fn open(action: On<Action>, mut menu: ResMut<Menu>) {
    if *action == Action::Challenges {
        *menu = Menu { is_open: true, has_scrolled: false };
    }
}

/// Trigger this to close the list, when something in it has been chosen.
#[derive(Event)]
pub struct CloseChallenges;

fn close(_: On<CloseChallenges>, mut menu: ResMut<Menu>) {
    menu.is_open = false;
}

/// Every launch offers the lesson on its first board, until the player has answered.
fn offer_the_lesson(
    InMut(root): InMut<Ui>,
    welcome: Option<Res<WelcomeBoard>>,
    grid: Res<Grid>,
    editor: Res<Editor>,
    mut progress: ResMut<PlayerProgress>,
    mut commands: Commands,
) {
    let document = grid.document();
    let is_first_board = welcome.is_some_and(|welcome| welcome.0 == document.id);
    let is_guided = document.notes.exercise.is_some() || !document.notes.tour.is_empty();
    let is_sandbox = document.mode == Mode::Life && !is_guided;
    let has_room = Arrangement::of(root.ctx()).has_room() && !editor.holds_cells();
    if progress.is_welcomed || !is_first_board || !is_sandbox || !has_room {
        return;
    }
    result::card(root, "offer", |ui| {
        ui.label(RichText::new("New to Life?").size(18.0));
        ui.label("Learn it by doing, in two minutes.");
        let answers = [
            ("Take the lesson", "Seven small things to try"),
            ("No thanks", "It stays under Challenges, and on the Learn page"),
        ];
        match result::buttons(ui, &answers) {
            Some(0) => {
                commands.write_message(open_level(0));
            }
            Some(_) => progress.is_welcomed = true,
            None => {}
        }
    });
}

fn show(InMut(root): InMut<Ui>, world: &mut World) {
    if !world.resource::<Menu>().is_open {
        return;
    }
    let is_open = widgets::dialog(root, "Challenges", tile::ROW_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            fill(world, ui, Slot::BeforeChapters);
            draw(world, ui, chapters);
            fill(world, ui, Slot::AfterChapters);
        });
    });
    if !is_open {
        world.trigger(CloseChallenges);
    }
}

/// Lists every challenge under its chapter.
fn chapters(
    InMut(ui): InMut<Ui>,
    progress: Res<PlayerProgress>,
    grid: Res<Grid>,
    mut menu: ResMut<Menu>,
    mut commands: Commands,
) {
    let mut shelves: Vec<Shelf> = Vec::new();
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let levels = levels().iter().filter(|level| level.chapter == Some(index)).collect();
        shelves.push(Shelf { title: chapter.title, idea: chapter.idea, levels });
    }
    let levels_won = retired().iter().filter(|level| progress.stars(level) > 0).collect();
    shelves.push(Shelf {
        title: "Trophies",
        idea: "You won these in an earlier edition",
        levels: levels_won,
    });

    let first_unsolved = levels().iter().find(|level| progress.stars(level) == 0);
    let on_show = campaign::index_of(grid.document()).map(|index| &levels()[index]);
    let width = tile::width_in(ui);
    for shelf in shelves.iter().filter(|shelf| !shelf.levels.is_empty()) {
        heading(ui, shelf.title, shelf.idea, &shelf.tally(&progress));
        ui.horizontal_wrapped(|ui| {
            for &level in &shelf.levels {
                let is_this = |other: &Level| other.title == level.title;
                let is_next = first_unsolved.is_some_and(is_this);
                let response = tile::show(ui, width, level, &progress, is_next);
                if on_show.is_some_and(is_this) && !menu.has_scrolled && !ui.is_sizing_pass() {
                    let at_once = egui::style::ScrollAnimation::none();
                    response.scroll_to_me_animation(Some(egui::Align::Center), at_once);
                    menu.has_scrolled = true;
                }
                if response.clicked() {
                    commands.write_message(reopen(level, &progress));
                    commands.trigger(CloseChallenges);
                }
            }
        });
    }
}

/// Some challenges under one heading.
struct Shelf {
    title: &'static str,
    idea: &'static str,
    levels: Vec<&'static Level>,
}

impl Shelf {
    /// Such as "7 of 18 stars". The steps of the lesson are only done or not done.
    fn tally(&self, achieved: &Achievements) -> String {
        let stars = self.levels.iter().map(|level| usize::from(achieved.stars(level)));
        if self.levels.iter().all(|level| level.challenge.is_guided) {
            let done = stars.filter(|&stars| stars > 0).count();
            return format!("{done} of {} done", self.levels.len());
        }
        format!("{} of {} stars", stars.sum::<usize>(), 3 * self.levels.len())
    }
}

/// The line above a row of tiles. A narrow list has no room for the `idea` beside the `title`.
pub(super) fn heading(ui: &mut Ui, title: &str, idea: &str, tally: &str) {
    let has_room = ui.available_width() > tile::ROW_WIDTH / 2.0 + 60.0;
    ui.add_space(8.0);
    egui::Sides::new().height(20.0).show(
        ui,
        |ui| {
            ui.label(RichText::new(title).color(theme::ACCENT).size(16.0));
            if has_room {
                ui.weak(idea);
            }
        },
        |ui| {
            ui.add_space(10.0);
            ui.label(RichText::new(tally).size(13.0).weak());
        },
    );
}
