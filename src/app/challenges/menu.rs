//! The ways into the challenges: the offer of the lesson, and the list.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::model::campaign::{Achievements, CHAPTERS, Level, levels};

use super::Play;
use crate::{
    app::{
        actions::Action,
        persistence::WelcomeBoard,
        settings::Settings,
        ui::{AddUi, Slot, arrangement::Arrangement, result, theme, widgets},
    },
    play::{Editor, Grid},
};

const TILE: egui::Vec2 = vec2(112.0, 54.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_observer(open)
        .add_ui(Slot::OverBoard, offer)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Menu {
    is_open: bool,
}

fn open(action: On<Action>, mut menu: ResMut<Menu>) {
    menu.is_open |= *action == Action::Challenges;
}

fn offer(
    InMut(root): InMut<Ui>,
    welcome: Option<Res<WelcomeBoard>>,
    (grid, editor): (Res<Grid>, Res<Editor>),
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let has_room = Arrangement::of(root.ctx()).has_room();
    let is_open = welcome.is_some_and(|welcome| welcome.0 == grid.session().board());
    if !is_open || !has_room || settings.achievements.is_welcomed || editor.holds_cells() {
        return;
    }
    result::card(root, "offer", |ui| {
        ui.label(RichText::new("New to Life?").size(18.0));
        ui.label("Learn it by doing, in two minutes.");
        let answers = [
            ("Take the lesson", "Seven small things to try"),
            ("No thanks", "It stays under Challenges"),
        ];
        match result::buttons(ui, &answers) {
            Some(0) => commands.trigger(Play(0)),
            Some(_) => settings.achievements.is_welcomed = true,
            None => {}
        }
    });
}

fn show(
    InMut(root): InMut<Ui>,
    mut menu: ResMut<Menu>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    if !menu.is_open {
        return;
    }
    let (achieved, mut chosen) = (&settings.achievements, None);
    let next = levels().iter().position(|level| achieved.stars(level) == 0);
    menu.is_open = widgets::dialog(root, "Challenges", 7.0 * (TILE.x + 6.0) + 8.0, |ui, height| {
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            let columns = ((ui.available_width() + 6.0) / (TILE.x - 6.0)).clamp(1.0, 7.0).floor();
            let size = vec2(((ui.available_width() - 2.0) / columns - 6.0).floor(), TILE.y);
            for (chapter, title) in CHAPTERS.into_iter().enumerate() {
                ui.label(RichText::new(title).color(theme::ACCENT).size(15.0));
                ui.horizontal_wrapped(|ui| {
                    for (index, level) in
                        levels().iter().enumerate().filter(|it| it.1.chapter == chapter)
                    {
                        if tile(ui, size, level, achieved, next == Some(index)) {
                            chosen = Some(index);
                        }
                    }
                });
            }
        });
    });
    if let Some(index) = chosen {
        menu.is_open = false;
        commands.trigger(Play(index));
    }
}

/// Says whether it was clicked.
fn tile(
    ui: &mut Ui,
    size: egui::Vec2,
    level: &Level,
    achieved: &Achievements,
    is_next: bool,
) -> bool {
    let (place, response) = ui.allocate_exact_size(size, Sense::click());
    let (painter, stars) = (ui.painter(), achieved.stars(level));
    let fill =
        if response.hovered() || response.has_focus() { theme::CONTROL } else { theme::WELL };
    let edge = (1.5, if is_next { theme::ACCENT } else { fill });
    painter.rect(place, 8, fill, edge, egui::StrokeKind::Inside);
    let mut title = egui::text::LayoutJob::simple(
        level.title.clone(),
        FontId::proportional(13.0),
        theme::TEXT,
        size.x - 8.0,
    );
    title.halign = egui::Align::Center;
    let title = painter.layout_job(title);
    painter.galley(place.center_top() + vec2(0.0, 19.0 - title.size().y / 2.0), title, theme::TEXT);
    let foot = place.center_bottom() - vec2(0.0, 11.0);
    if level.challenge.is_guided {
        let (mark, ink) = if stars > 0 {
            (icon::CHECK_CIRCLE, theme::ACCENT)
        } else {
            (icon::CIRCLE, theme::HOVERED)
        };
        painter.text(foot, Align2::CENTER_CENTER, mark, FontId::proportional(15.0), ink);
    } else {
        result::stars(painter, foot, 6.5, stars);
    }
    widgets::named(response, &level.title).clicked()
}
