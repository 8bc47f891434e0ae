//! Finding one's way: the scale, going to a place, saved views, and the way home.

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
        tools::toolbars,
        ui::{Panel, widgets},
    },
    play::{Grid, Notice, Request, Severity},
};

/// From east, clockwise.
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
    widgets::row(ui, "Place", |ui| {
        let ([first, second], [a, b]) =
            (coordinates.names(), coordinates.numbers(view.visible().centre()));
        let tip = format!(
            "The {first} and the {second} of the middle of the view. Type others, and press Enter"
        );
        let typed =
            widgets::field(ui, "Place", format!("{a}, {b}"), ui.available_width() - 104.0, &tip);
        match typed.map(|text| coordinates.parse(&text)) {
            Some(Ok(cell)) => view.centre_on(cell),
            Some(Err(why)) => _ = requests.write(Notice::new(Severity::Error, why).into()),
            None => {}
        }
        let button = widgets::sized(
            ui,
            ui.available_width(),
            Button::new(format!("{} Views", icon::MAP_PIN)),
        );
        let button = widgets::named(button, "Views")
            .on_hover_text("Places to come back to. They are saved with the board");
        let popup = egui::Popup::from_toggle_button_response(&button);
        popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let notes = &grid.document().notes;
            if let Some(views) = saved_views(ui, &notes.views, &mut view, &mut name) {
                requests
                    .write(Edit::SetNotes(Notes { views, ..Notes::clone(notes) }.into()).into());
            }
        });
    });
    let scale = match view.zoom() {
        zoom @ 1.0.. => format!("{} pixels a cell", (zoom * 10.0).round() / 10.0),
        zoom => format!("{} cells a pixel", shortened((1.0 / zoom).round() as u128, 9)),
    };
    let bounds = grid
        .snapshot()
        .bounds()
        .map(|it| format!(". Bounding box {}", coordinates.describe_region(it)));
    widgets::note(ui, format!("{scale}{}", bounds.unwrap_or_default()));
}

/// Gives the views, if they have been changed.
fn saved_views(
    ui: &mut Ui,
    views: &[SavedView],
    view: &mut View,
    name: &mut String,
) -> Option<Vec<SavedView>> {
    let mut changed = None;
    ui.set_width(250.0);
    egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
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
    let edit = egui::TextEdit::singleline(name).char_limit(40).hint_text(&usual);
    widgets::text_box(ui, "Name of the view", edit.desired_width(f32::INFINITY));
    if widgets::wide_button(ui, icon::PLUS, "Save this view", "Remember what is on show") {
        let name = Some(std::mem::take(name).trim().to_owned()).filter(|it| !it.is_empty());
        let new = SavedView { name: name.unwrap_or(usual), region: view.framed() };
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
    let room = root.available_rect_before_wrap().shrink2(egui::vec2(130.0, 90.0));
    let reach = (room.size().max(egui::Vec2::ZERO) / 2.0 / way.abs().max(egui::Vec2::splat(0.001)))
        .min_elem();
    let place = egui::Rect::from_center_size(room.center() + way * reach, egui::Vec2::ZERO);
    toolbars::toolbar(root, "home", egui::Align2::CENTER_CENTER, place, |ui| {
        let arrow =
            ARROWS[(way.angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize];
        let button =
            Button::new(format!("{arrow} To the pattern")).wrap_mode(egui::TextWrapMode::Extend);
        panel.bind(widgets::named(ui.add(button), "To the pattern"), Action::Fit);
    });
}
