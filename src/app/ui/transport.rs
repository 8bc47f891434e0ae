//! The mode, and the buttons that run the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{life::Cells, model::Speed, paint::Palette};

use super::{Panel, arrangement::Presentation, theme, widgets};
use crate::{
    app::{actions::Action, modes::Modes, persistence::Embedded},
    play::{PlaybackRequest, Request},
};

pub fn title(InMut(ui): InMut<Ui>, mut panel: Panel) {
    ui.horizontal(|ui| {
        let (logo, _) = ui.allocate_exact_size(vec2(21.0, 21.0), egui::Sense::hover());
        for (index, (cell, _)) in Cells::drawn(".o./..o/ooo").iter().enumerate() {
            let corner = logo.min + 7.0 * vec2(cell.x as f32, cell.y as f32);
            let colour = theme::colour(Palette::Aurora.ramp(index as f32 / 4.0));
            ui.painter().rect_filled(
                egui::Rect::from_min_size(corner, vec2(6.0, 6.0)),
                1.5,
                colour,
            );
        }
        ui.heading("Lifelab");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for action in [Action::Help, Action::Share, Action::Redo, Action::Undo] {
                panel.icon_button(ui, action);
            }
        });
    });
}

pub fn modes(InMut(ui): InMut<Ui>, mut panel: Panel, modes: Res<Modes>) {
    mode_tabs(ui, &mut panel, &modes);
}

pub fn modes_and_help(InMut(ui): InMut<Ui>, mut panel: Panel, modes: Res<Modes>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let buttons = 2.0 * (widgets::height(ui) + 4.0);
        widgets::within(ui, ui.available_width() - buttons, |ui| mode_tabs(ui, &mut panel, &modes));
        panel.icon_button(ui, Action::Share);
        panel.icon_button(ui, Action::Help);
    });
}

fn mode_tabs(ui: &mut Ui, panel: &mut Panel, modes: &Modes) {
    let tab = |it: &crate::app::modes::ModeInfo| {
        (it.mode, format!("{} {}", it.icon, it.mode.label()), it.tip)
    };
    let tabs: Vec<_> = modes.iter().map(tab).collect();
    if let Some(mode) = widgets::choice(ui, panel.grid.mode(), &tabs) {
        panel.send(Request::SetMode(mode));
    }
}

pub fn start_and_step(InMut(ui): InMut<Ui>, mut panel: Panel) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = widgets::height(ui).max(32.0);
        start_button(ui, &mut panel, ui.available_width());
    });
    panel.buttons(ui, &[Action::StepBack, Action::Step, Action::Reset, Action::Clear]);
}

/// The same buttons, for the sheet.
pub fn one_row(InMut(ui): InMut<Ui>, mut panel: Panel) {
    around_start(ui, &mut panel, &[Action::Step, Action::Clear]);
}

/// With the speed, and the way back to the panel.
pub fn without_panel(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    presentation: Res<Presentation>,
    embedded: Option<Res<Embedded>>,
) {
    let mut after = vec![Action::Step, Action::Slower, Action::Faster];
    if embedded.is_none() {
        after.push(Action::HidePanel);
        after.extend(presentation.is_on.then_some(Action::Present));
    }
    around_start(ui, &mut panel, &after);
}

fn around_start(ui: &mut Ui, panel: &mut Panel, after: &[Action]) {
    ui.horizontal(|ui| {
        panel.icon_button(ui, Action::Reset);
        panel.icon_button(ui, Action::StepBack);
        let others = after.len() as f32 * (widgets::height(ui) + ui.spacing().item_spacing.x);
        start_button(ui, panel, ui.available_width() - others);
        after.iter().for_each(|&action| panel.icon_button(ui, action));
    });
}

fn start_button(ui: &mut Ui, panel: &mut Panel, width: f32) {
    let (icon, label, fill, ink) = match panel.playback.is_running() {
        true => (icon::PAUSE, "Pause", theme::SELECTED, egui::Color32::WHITE),
        false => (icon::PLAY, "Start", theme::ACCENT, theme::WELL),
    };
    let text = if width < 76.0 { icon.into() } else { format!("{icon} {label}") };
    let button = Button::new(RichText::new(text).size(17.0).color(ink)).fill(fill);
    panel.bind(widgets::named(widgets::sized(ui, width, button), label), Action::ToggleRun);
}

pub fn speed(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let ladder = Speed::ladder(panel.grid.snapshot().can_hash());
    let mut rung = panel.playback.speed().rung(&ladder);
    widgets::row(ui, "Speed", |ui| {
        panel.icon_button(ui, Action::Slower);
        let slider = egui::Slider::new(&mut rung, 0..=ladder.len() - 1);
        let slider = widgets::slider(ui, "Speed", 66.0 + widgets::height(ui), slider);
        let tip = "Steps a second, up to as fast as the machine goes. On the open plane, then leaps of thousands to billions of generations.";
        if slider.on_hover_text(tip).changed() {
            panel.send(PlaybackRequest::SetSpeed(ladder[rung]));
        }
        panel.icon_button(ui, Action::Faster);
        ui.label(match ladder[rung] {
            Speed::Rate(rate @ 1000..) => format!("{}k / s", rate / 1000),
            Speed::Rate(rate) => format!("{rate} / s"),
            Speed::Max => "Max".into(),
            Speed::Leap(power) => format!("+2^{power}"),
        });
    });
}
