//! Finding one's way: the scale, going to a place, saved views, and the way home.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Point, number::shortened},
    model::{Edit, Notes, SavedView},
};

use crate::{
    app::{
        actions::Action,
        camera::View,
        coordinates::Coordinates,
        screen::Screen,
        ui::{Panel, toolbar, widgets},
    },
    play::{Grid, Notice, Request, Severity},
};

/// The room that the Views button takes beside the box for a place.
const VIEWS_WIDTH: f32 = 104.0;
const POPUP_WIDTH: f32 = 250.0;
const POPUP_LIST_HEIGHT: f32 = 220.0;
const MAX_NAME_LENGTH: usize = 40;
/// The button that points to the pattern stays this far inside the board, clear of the toolbars.
const HOME_INSET: egui::Vec2 = egui::vec2(130.0, 90.0);

/// An arrow for each eighth of a turn, clockwise from east.
const ARROWS: [&str; 8] = [
    icon::ARROW_RIGHT,
    icon::ARROW_DOWN_RIGHT,
    icon::ARROW_DOWN,
    icon::ARROW_DOWN_LEFT,
    icon::ARROW_LEFT,
    icon::ARROW_UP_LEFT,
    icon::ARROW_UP,
    icon::ARROW_UP_RIGHT,
];

pub fn show(
    InMut(ui): InMut<Ui>,
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut requests: MessageWriter<Request>,
    mut name: Local<String>,
) {
    let coordinates = Coordinates::of(grid.snapshot().topology());
    let [first, second] = coordinates.numbers(view.visible().centre());
    let middle = format!("{first}, {second}");
    let mut shares_a_row = true;
    widgets::row(ui, "Place", |ui| {
        // Far from the origin, the numbers need the whole row.
        let beside_button = ui.available_width() - VIEWS_WIDTH;
        shares_a_row = widgets::field_width(ui, &middle) <= beside_button;
        let width = if shares_a_row { beside_button } else { ui.available_width() };
        let [first, second] = coordinates.names();
        let tip = format!(
            "The {first} and the {second} of the middle of the view. Type others, and press Enter"
        );
        if let Some(typed) = widgets::field(ui, "Place", middle, width, &tip) {
            match coordinates.parse(&typed) {
                Ok(cell) => view.centre_on(cell),
                Err(why) => {
                    requests.write(Notice::new(Severity::Error, why).into());
                }
            }
        }
        if shares_a_row {
            views_button(ui, &grid.document().notes, &mut view, &mut name, &mut requests);
        }
    });
    if !shares_a_row {
        views_button(ui, &grid.document().notes, &mut view, &mut name, &mut requests);
    }

    let mut note = scale_in_words(view.zoom());
    if let Some(bounds) = grid.snapshot().bounds() {
        note += &format!(". Bounding box {}", coordinates.describe_region(bounds));
    }
    widgets::note(ui, note);
}

fn scale_in_words(zoom: f64) -> String {
    const MOST_CHARACTERS: usize = 9;
    if zoom >= 1.0 {
        let to_one_decimal = (zoom * 10.0).round() / 10.0;
        format!("{to_one_decimal} pixels a cell")
    } else {
        let cells = (1.0 / zoom).round() as u128;
        format!("{} cells a pixel", shortened(cells, MOST_CHARACTERS))
    }
}

/// The button that opens the saved views. `name` is what has been typed for a new one.
fn views_button(
    ui: &mut Ui,
    notes: &Notes,
    view: &mut View,
    name: &mut String,
    requests: &mut MessageWriter<Request>,
) {
    let button = Button::new(format!("{} Views", icon::MAP_PIN));
    let button = widgets::named(widgets::sized(ui, ui.available_width(), button), "Views")
        .on_hover_text("Places to come back to. They are saved with the board");
    let popup = egui::Popup::from_toggle_button_response(&button);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if let Some(views) = saved_views(ui, &notes.views, view, name) {
            let changed = Notes { views, ..notes.clone() };
            requests.write(Edit::SetNotes(changed.into()).into());
        }
    });
}

/// The list of saved views. Returns the new list if the user has changed it.
fn saved_views(
    ui: &mut Ui,
    views: &[SavedView],
    view: &mut View,
    name: &mut String,
) -> Option<Vec<SavedView>> {
    let mut changed = None;
    ui.set_width(POPUP_WIDTH);
    egui::ScrollArea::vertical().max_height(POPUP_LIST_HEIGHT).show(ui, |ui| {
        for (index, saved) in views.iter().enumerate() {
            ui.horizontal(|ui| {
                let side = widgets::height(ui);
                let width = ui.available_width() - side - ui.spacing().item_spacing.x;
                if widgets::sized(ui, width, Button::new(&saved.name).truncate()).clicked() {
                    view.following = false;
                    view.fit(saved.region);
                    ui.close();
                }
                let forget = widgets::sized(ui, side, Button::new(icon::X));
                if widgets::named(forget, &format!("Forget {}", saved.name)).clicked() {
                    changed = Some([&views[..index], &views[index + 1..]].concat());
                }
            });
        }
    });
    let usual = format!("View {}", views.len() + 1);
    let edit = egui::TextEdit::singleline(name).char_limit(MAX_NAME_LENGTH).hint_text(&usual);
    widgets::text_box(ui, "Name of the view", edit.desired_width(f32::INFINITY));
    if widgets::wide_button(ui, icon::PLUS, "Save this view", "Remember what is on show") {
        let typed = std::mem::take(name);
        let name = if typed.trim().is_empty() { usual } else { typed.trim().to_owned() };
        let new = SavedView { name, region: view.framed() };
        changed = Some([views, &[new]].concat());
    }
    changed
}

/// With no cell in sight, a button at the edge of the board points to them.
pub fn point_home(InMut(root): InMut<Ui>, mut panel: Panel, screen: Res<Screen>) {
    if panel.grid.snapshot().population() == 0 || panel.editor.is_drawing() || !screen.is_blank() {
        return;
    }
    let Some(bounds) = panel.grid.snapshot().bounds() else { return };
    let Point { x, y } = bounds.centre() - panel.view.visible().centre();
    let way = egui::vec2(x as f32, y as f32).normalized();
    // The button sits where a line from the middle towards the pattern leaves the room.
    let room = root.available_rect_before_wrap().shrink2(HOME_INSET);
    let half_room = room.size().max(egui::Vec2::ZERO) / 2.0;
    let never_zero = way.abs().max(egui::Vec2::splat(0.001));
    let reach = (half_room / never_zero).min_elem();
    let place = egui::Rect::from_center_size(room.center() + way * reach, egui::Vec2::ZERO);

    let directions = ARROWS.len() as f32;
    let direction = (way.angle() / TAU * directions).round().rem_euclid(directions);
    let text = format!("{} To the pattern", ARROWS[direction as usize]);
    toolbar::show(root, "home", egui::Align2::CENTER_CENTER, place, |ui| {
        let button = ui.add(Button::new(text).wrap_mode(egui::TextWrapMode::Extend));
        panel.bind(widgets::named(button, "To the pattern"), Action::Fit);
    });
}
