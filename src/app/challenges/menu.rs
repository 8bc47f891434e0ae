//! The ways into the challenges: the offer of the lesson, and the list.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    Mode,
    achievements::Achievements,
    campaign::{CHAPTERS, Level, levels},
};

use super::open_level;
use crate::{
    app::{
        actions::Action,
        progress::{PlayerProgress, WelcomeBoard},
        ui::{AddUi, Slot, arrangement::Arrangement, parts::fill, result, theme, widgets},
    },
    play::{Editor, Grid},
};

/// The usual size of a challenge's tile, and the gap between two, in points.
const TILE: egui::Vec2 = vec2(112.0, 54.0);
const GAP: f32 = 6.0;
/// The longest chapter fits in one row.
const MOST_COLUMNS: f32 = 7.0;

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
}

fn open(action: On<Action>, mut menu: ResMut<Menu>) {
    if *action == Action::Challenges {
        menu.is_open = true;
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
    let is_sandbox = document.mode == Mode::Life && document.notes.exercise.is_none();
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
    let mut chosen = None;
    let width = MOST_COLUMNS * (TILE.x + GAP) + 8.0;
    let is_open = widgets::dialog(root, "Challenges", width, |ui, height| {
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            fill(world, ui, Slot::BeforeChapters);
            chosen = chapters(ui, world.resource::<PlayerProgress>());
            fill(world, ui, Slot::AfterChapters);
        });
    });
    if let Some(index) = chosen {
        world.write_message(open_level(index));
    }
    if !is_open || chosen.is_some() {
        world.trigger(CloseChallenges);
    }
}

/// Lists every challenge under its chapter, and gives the place of the one that was clicked.
fn chapters(ui: &mut Ui, achieved: &Achievements) -> Option<usize> {
    // Tiles may be a little narrower than usual, if that makes room for another column.
    let narrowest = TILE.x - GAP;
    let columns = ((ui.available_width() + GAP) / narrowest).clamp(1.0, MOST_COLUMNS).floor();
    let width = ((ui.available_width() - 2.0) / columns - GAP).floor();
    let first_unsolved = levels().iter().position(|level| achieved.stars(level) == 0);

    let mut chosen = None;
    for (chapter, title) in CHAPTERS.into_iter().enumerate() {
        ui.label(RichText::new(title).color(theme::ACCENT).size(15.0));
        ui.horizontal_wrapped(|ui| {
            for (index, level) in levels().iter().enumerate() {
                if level.chapter != chapter {
                    continue;
                }
                let is_next = first_unsolved == Some(index);
                if tile(ui, width, level, achieved.stars(level), is_next).clicked() {
                    chosen = Some(index);
                }
            }
        });
    }
    chosen
}

fn tile(ui: &mut Ui, width: f32, level: &Level, stars: u8, is_next: bool) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(vec2(width, TILE.y), Sense::click());
    let painter = ui.painter();
    let is_pointed_at = response.hovered() || response.has_focus();
    let fill = if is_pointed_at { theme::CONTROL } else { theme::WELL };
    let edge = if is_next { theme::ACCENT } else { fill };
    painter.rect(place, 8, fill, (1.5, edge), egui::StrokeKind::Inside);

    let font = FontId::proportional(13.0);
    let mut title =
        egui::text::LayoutJob::simple(level.title.clone(), font, theme::TEXT, width - 8.0);
    title.halign = egui::Align::Center;
    let title = painter.layout_job(title);
    let top = place.center_top() + vec2(0.0, 19.0 - title.size().y / 2.0);
    painter.galley(top, title, theme::TEXT);

    let foot = place.center_bottom() - vec2(0.0, 11.0);
    if level.challenge.is_guided {
        // A step of the lesson is only done or not done.
        let mark = if stars > 0 { icon::CHECK_CIRCLE } else { icon::CIRCLE };
        let ink = if stars > 0 { theme::ACCENT } else { theme::HOVERED };
        painter.text(foot, Align2::CENTER_CENTER, mark, FontId::proportional(15.0), ink);
    } else {
        result::stars(painter, foot, 6.5, stars);
    }
    widgets::named(response, &level.title)
}
