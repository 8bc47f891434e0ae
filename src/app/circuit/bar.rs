//! The bar above a circuit: its switches, its lamps, and the numbers that they make.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Response, RichText, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icon;
use lifelab_core::{
    circuit::{Bit, Group},
    life::number::with_commas,
    model::Edit,
};

use super::Shown;
use crate::{
    app::ui::{Panel, theme, widgets},
    play::PlaybackRequest,
};

/// A circuit with many switches scrolls, in this share of the screen's height.
const MAX_SHARE: f32 = 0.2;
const NUMBER_SIZE: f32 = 19.0;
const MAX_NAME: usize = 32;

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, shown: Res<Shown>) {
    let readings = &shown.readings;
    if readings.switches.is_empty() && readings.lamps.is_empty() {
        return;
    }
    // A panel remembers its height, so each circuit has a panel of its own.
    let groups = readings.switches.iter().chain(&readings.lamps);
    let outline: Vec<_> = groups.map(|group| (&group.name, group.bits.len())).collect();
    let id = egui::Id::new(("console", outline));
    let max_height = root.ctx().content_rect().height() * MAX_SHARE;
    egui::Panel::top(id).resizable(false).frame(theme::bar(12, 6)).show(root, |ui| {
        widgets::scrolling(ui, max_height, |ui| {
            ui.horizontal_wrapped(|ui| {
                for group in &readings.switches {
                    switches(ui, &mut panel, group);
                }
                ui.weak(icon::ARROW_RIGHT);
                for group in &readings.lamps {
                    lamps(ui, group);
                }
            });
        });
    });
}

fn switches(ui: &mut Ui, panel: &mut Panel, group: &Group) {
    if !group.is_number() {
        let bit = &group.bits[0];
        let response = ui.add(toggle_button(bit));
        flip_on_click(panel, widgets::named(response, &state_of(bit)), bit);
        return;
    }
    let side = widgets::height(ui);
    let width = group.bits.len() as f32 * (side + ui.spacing().item_spacing.x);
    let text = number_text(group);
    let text_width = widgets::text_width(ui, &text, egui::FontId::monospace(NUMBER_SIZE));
    // A number's switches stay on one line with it.
    if width + text_width > ui.available_size_before_wrap().x {
        ui.end_row();
    }
    number(ui, text);
    for bit in &group.bits {
        let digit = Button::new(if bit.is_on { "1" } else { "0" }).selected(bit.is_on);
        let response = ui.add(digit.min_size(egui::Vec2::splat(side)));
        flip_on_click(panel, widgets::named(response, &state_of(bit)), bit);
    }
    ui.add_space(side / 3.0);
}

pub(super) fn toggle_button(bit: &Bit) -> Button<'static> {
    let icon = if bit.is_on { icon::TOGGLE_RIGHT } else { icon::TOGGLE_LEFT };
    let button = Button::new(format!("{icon} {}", short(&bit.name))).selected(bit.is_on);
    button.wrap_mode(egui::TextWrapMode::Extend)
}

pub(super) fn flip_on_click(panel: &mut Panel, response: Response, bit: &Bit) {
    let change = if bit.is_on { "off" } else { "on" };
    if response.on_hover_text(format!("Switch {} {change}", short(&bit.name))).clicked() {
        panel.send(Edit::Flip(bit.index));
        // In a circuit that stands still, a switch would seem to do nothing.
        panel.send(PlaybackRequest::Start);
    }
}

fn lamps(ui: &mut Ui, group: &Group) {
    if group.is_number() {
        number(ui, number_text(group));
        // On a phone the binary digits would take a line from the board.
        if !theme::is_for_fingers(ui) {
            let digits: String =
                group.bits.iter().map(|bit| if bit.is_on { '1' } else { '0' }).collect();
            let digits = RichText::new(digits).monospace().color(theme::WARNING);
            ui.add(egui::Label::new(digits).extend());
        }
        return;
    }
    let bit = &group.bits[0];
    let icon = if bit.is_on { icon::LIGHTBULB_FILAMENT } else { icon::LIGHTBULB };
    let ink = if bit.is_on { theme::WARNING } else { theme::MUTED };
    let text = format!("{icon} {} = {}", short(&bit.name), u8::from(bit.is_on));
    let response = ui.add(egui::Label::new(RichText::new(text).size(15.0).color(ink)).extend());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, state_of(bit)));
}

/// The value has room for its largest, so that the switches beside it stay where they are.
fn number_text(group: &Group) -> String {
    let largest = u64::MAX >> (u64::BITS as usize - group.bits.len());
    let width = with_commas(largest).len();
    format!("{}={:<width$}", short(&group.name), with_commas(group.value()))
}

fn number(ui: &mut Ui, text: String) {
    // At the height of a button, it is level with its switches even at the start of a line.
    let width = widgets::text_width(ui, &text, egui::FontId::monospace(NUMBER_SIZE));
    let label = egui::Label::new(RichText::new(text).monospace().size(NUMBER_SIZE)).extend();
    ui.add_sized([width, widgets::height(ui)], label);
}

fn state_of(bit: &Bit) -> String {
    format!("{}: {}", short(&bit.name), if bit.is_on { "on" } else { "off" })
}

/// A name from a file may have any length.
pub(super) fn short(name: &str) -> String {
    name.chars().take(MAX_NAME).collect()
}
