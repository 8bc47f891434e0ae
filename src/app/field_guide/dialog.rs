//! The guide itself: a card for each of the commonest objects, and for any rarer one that was found.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use lifelab_core::{
    library::guide,
    model::{achievements::Achievements, campaign::tracks},
};

use super::{
    card::{self, Pictures},
    revisit::Revisit,
};
use crate::{
    app::{
        actions::Action,
        progress::PlayerProgress,
        ui::{AddUi, OpenPage, Slot, theme, widgets},
    },
    play::{FileRequest, Files, Request},
};

const MOST_COLUMNS: usize = 8;
/// The points between two cards.
const GAP: f32 = 6.0;
const EXPLANATION: &str = "Whatever your own soups and drawings make is a find: choose one to see the board that made it. Choose a shadow to track that object down. Rarity is counted in a million 16x16 soups.";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Guide>().add_observer(open).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Guide {
    is_open: bool,
    pictures: Pictures,
}

fn open(action: On<Action>, mut guide: ResMut<Guide>) {
    if *action == Action::FieldGuide {
        guide.is_open = true;
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut guide: ResMut<Guide>,
    mut progress: ResMut<PlayerProgress>,
    mut revisit: ResMut<Revisit>,
    mut page: ResMut<OpenPage>,
    files: Res<Files>,
    mut requests: MessageWriter<Request>,
) {
    if !guide.is_open {
        return;
    }
    let mut chosen = None;
    let width = MOST_COLUMNS as f32 * (card::SIZE.x + GAP);
    let is_open = widgets::dialog(root, "Field guide", width, |ui, height| {
        let top = ui.cursor().top();
        heading(ui, &progress);
        let room = height - (ui.cursor().top() - top);
        chosen = cards(ui, room, &progress, &mut guide.pictures);
    });

    if let Some(code) = &chosen {
        match (progress.finds.get(code), files.finds()) {
            (Some(find), Some(folder)) => revisit.start(code, find, &folder),
            (Some(_), None) => {}
            (None, _) => {
                let track = tracks::level(code).expect("only the listed objects have shadows");
                requests.write(FileRequest::Open(track.document().into()).into());
            }
        }
        page.is_raised = false;
    }
    if !is_open || chosen.is_some() {
        *guide = Guide::default();
        for find in progress.finds.values_mut() {
            find.is_seen = true;
        }
    }
}

/// The apgcodes of the objects that the guide lists, whether or not they are found.
fn commonest() -> impl Iterator<Item = &'static str> {
    guide::objects().iter().map(|&(code, _)| code)
}

fn heading(ui: &mut Ui, achieved: &Achievements) {
    let found = commonest().filter(|code| achieved.finds.contains_key(*code)).count();
    let score = format!("{found} of {} found", commonest().count());
    ui.label(RichText::new(score).color(theme::ACCENT));
    widgets::note(ui, EXPLANATION);
}

/// Lays out the cards that are in sight, and gives the apgcode of the one that was clicked.
fn cards(
    ui: &mut Ui,
    room: f32,
    achieved: &Achievements,
    pictures: &mut Pictures,
) -> Option<String> {
    let mut codes: Vec<&str> = commonest().collect();
    for code in achieved.finds.keys() {
        if commonest().all(|common| common != code) {
            codes.push(code);
        }
    }
    // Cards may be a little narrower than usual, if that makes room for another column.
    let narrowest = card::SIZE.x - 2.0;
    let columns = (((ui.available_width() + GAP) / narrowest) as usize).clamp(1, MOST_COLUMNS);
    let height = room.clamp(60.0, 620.0);
    let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height);

    let row_count = codes.len().div_ceil(columns);
    let mut chosen = None;
    scroll.max_height(height).show_rows(ui, card::SIZE.y, row_count, |ui, rows| {
        for row in rows {
            ui.columns(columns, |places| {
                for (index, ui) in (row * columns..codes.len()).zip(places) {
                    let code = codes[index];
                    let is_clicked = match achieved.finds.get(code) {
                        Some(find) => card::found(ui, code, find, pictures),
                        None => card::missing(ui, code, index + 1, pictures),
                    };
                    if is_clicked {
                        chosen = Some(code.to_owned());
                    }
                }
            });
        }
    });
    chosen
}
