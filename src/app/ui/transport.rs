//! The tabs of the modes, and the *transport*: the buttons that run the board, as on a tape player.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::{life::Cells, model::Speed, paint::Palette};

use super::{
    Panel,
    arrangement::{Embedded, Presentation},
    theme, widgets,
};
use crate::{
    app::{actions::Action, modes::Modes},
    play::{PlaybackRequest, Request},
};

/// The distance from one cell of the logo to the next.
const LOGO_PITCH: f32 = 7.0;
/// In the side panel, Start is at least this high, to stand out from the other buttons.
const START_HEIGHT: f32 = 32.0;
/// A Start button narrower than this shows only its icon.
const MIN_WIDTH_FOR_WORD: f32 = 76.0;
/// The room that a speed such as "300 / s" takes, with the spaces before it.
const SPEED_TEXT_WIDTH: f32 = 66.0;
/// The buttons that come before Start, where the transport is one row.
pub const GOING_BACK: [Action; 2] = [Action::Reset, Action::StepBack];
const SPEED_TIP: &str = "Steps a second, up to as fast as the machine goes. \
    On the open plane, then leaps of thousands to billions of generations.";

/// The top line of the side panel.
pub fn title(InMut(ui): InMut<Ui>, mut panel: Panel) {
    ui.horizontal(|ui| {
        logo(ui);
        ui.heading("Lifelab");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            panel.icon_buttons(ui, &[Action::Help, Action::Share, Action::Redo, Action::Undo]);
        });
    });
}

/// A glider, whose five cells go through the palette from end to end.
fn logo(ui: &mut Ui) {
    let size = egui::Vec2::splat(3.0 * LOGO_PITCH);
    let (place, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0];
    for ((cell, _), share) in Cells::drawn(".o./..o/ooo").iter().zip(shares) {
        let corner = place.min + LOGO_PITCH * vec2(cell.x as f32, cell.y as f32);
        let square = egui::Rect::from_min_size(corner, egui::Vec2::splat(LOGO_PITCH - 1.0));
        ui.painter().rect_filled(square, 1.5, theme::colour(Palette::Aurora.ramp(share)));
    }
}

pub fn modes(InMut(ui): InMut<Ui>, mut panel: Panel, modes: Res<Modes>) {
    mode_tabs(ui, &mut panel, &modes);
}

/// The top line of a phone's screen.
pub fn modes_and_help(InMut(ui): InMut<Ui>, mut panel: Panel, modes: Res<Modes>) {
    let actions = [Action::Share, Action::Help];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = width_left_by(ui, &actions);
        widgets::within(ui, width, |ui| mode_tabs(ui, &mut panel, &modes));
        panel.icon_buttons(ui, &actions);
    });
}

fn mode_tabs(ui: &mut Ui, panel: &mut Panel, modes: &Modes) {
    let mut tabs = Vec::new();
    for info in modes.iter() {
        let label = format!("{} {}", info.icon, info.mode.label());
        tabs.push((info.mode, label, info.tip));
    }
    if let Some(mode) = widgets::choice(ui, panel.grid.mode(), &tabs) {
        panel.send(Request::SetMode(mode));
    }
}

/// The side panel's transport: Start, with a row of buttons under it.
pub fn start_and_step(InMut(ui): InMut<Ui>, mut panel: Panel) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = widgets::height(ui).max(START_HEIGHT);
        start_button(ui, &mut panel, ui.available_width(), Look::Bright);
    });
    panel.buttons(ui, &[Action::StepBack, Action::Step, Action::Reset, Action::Clear]);
}

/// The sheet's transport, which has the same buttons in one row.
pub fn one_row(InMut(ui): InMut<Ui>, mut panel: Panel) {
    row(ui, &mut panel, &GOING_BACK, &[Action::Step, Action::Clear], Look::Bright);
}

/// The transport when there is no panel. It also has the speed, and the way back to the panel.
pub fn without_panel(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    presentation: Res<Presentation>,
    embedded: Option<Res<Embedded>>,
) {
    let mut after = vec![Action::Step, Action::Slower, Action::Faster];
    if embedded.is_none() {
        after.push(Action::HidePanel);
        if presentation.is_on {
            after.push(Action::Present);
        }
    }
    row(ui, &mut panel, &GOING_BACK, &after, Look::Bright);
}

/// How Start looks. It is plain where another button is the one to press.
#[derive(Clone, Copy)]
pub enum Look {
    Bright,
    Plain,
}

/// One row: the buttons `before`, then Start as wide as it can be, and then the buttons `after`.
pub fn row(ui: &mut Ui, panel: &mut Panel, before: &[Action], after: &[Action], look: Look) {
    ui.horizontal(|ui| {
        panel.icon_buttons(ui, before);
        start_button(ui, panel, width_left_by(ui, after), look);
        panel.icon_buttons(ui, after);
    });
}

/// The width that is left of the line, once there is room for a square button for each action.
fn width_left_by(ui: &Ui, actions: &[Action]) -> f32 {
    let each = widgets::height(ui) + ui.spacing().item_spacing.x;
    ui.available_width() - each * actions.len() as f32
}

pub fn start_button(ui: &mut Ui, panel: &mut Panel, width: f32, look: Look) {
    let is_running = panel.playback.is_running();
    let symbol = if is_running { icon::PAUSE } else { icon::PLAY };
    let word = if is_running { "Pause" } else { "Start" };
    let (fill, ink) = match look {
        Look::Plain => (ui.visuals().widgets.inactive.weak_bg_fill, theme::TEXT),
        Look::Bright if is_running => (theme::SELECTED, egui::Color32::WHITE),
        Look::Bright => (theme::ACCENT, theme::WELL),
    };

    let text = if width < MIN_WIDTH_FOR_WORD { symbol.into() } else { format!("{symbol} {word}") };
    let button = Button::new(RichText::new(text).size(17.0).color(ink)).fill(fill);
    let response = widgets::sized(ui, width, button);
    panel.bind(widgets::named(response, word), Action::ToggleRun);
}

pub fn speed(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let ladder = panel.grid.snapshot().speed_ladder();
    let mut rung = panel.playback.speed().rung(&ladder);
    widgets::row(ui, "Speed", |ui| {
        panel.icon_button(ui, Action::Slower);
        let slider = egui::Slider::new(&mut rung, 0..=ladder.len() - 1);
        let reserved = widgets::height(ui) + SPEED_TEXT_WIDTH;
        if widgets::slider(ui, "Speed", reserved, slider).on_hover_text(SPEED_TIP).changed() {
            panel.send(PlaybackRequest::SetSpeed(ladder[rung]));
        }
        panel.icon_button(ui, Action::Faster);
        ui.label(describe(ladder[rung]));
    });
}

fn describe(speed: Speed) -> String {
    match speed {
        Speed::Rate(rate @ 1000..) => format!("{}k / s", rate / 1000),
        Speed::Rate(rate) => format!("{rate} / s"),
        Speed::Max => "Max".into(),
        Speed::Leap(power) => format!("+2^{power}"),
    }
}
