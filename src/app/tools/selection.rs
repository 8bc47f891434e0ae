//! The card that comes with a selection or a floating paste: what it is, and what can be done to it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{library::Identity, life, life::number::counted};

use super::period_map::PeriodMap;
use crate::{
    app::{
        actions::Action,
        coordinates::Coordinates,
        exercises::active::ActiveExercise,
        input::{Pointer, Pointing},
        ui::{Panel, arrangement::Arrangement, theme, toolbar, widgets},
    },
    play::{Forecast, PasteMode},
    shell::ToSystem,
};

const TURNS: [Action; 4] = [Action::TurnLeft, Action::TurnRight, Action::FlipX, Action::FlipY];
const NUDGES: [Action; 6] = {
    use Action::*;
    [NudgeLeft, NudgeUp, NudgeDown, NudgeRight, Rewind, Advance]
};
/// Over a board that is wider than this, all the buttons go in one row.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 660.0;
/// A row of nine buttons has to fit across a phone, so they are a little smaller there.
const PHONE_BUTTON_SIDE: f32 = 40.0;
const QUESTION_HEIGHT: f32 = 24.0;
const PASTE_MODE_WIDTH: f32 = 40.0;
/// The characters of an apgcode that its button shows, and that its tooltip does.
const CODE_IN_BUTTON: usize = 18;
const CODE_IN_TOOLTIP: usize = 300;

pub fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    pointer: Res<Pointer>,
    pointing: Pointing,
    forecast: Res<Forecast>,
    exercise: Res<ActiveExercise>,
    mut map: ResMut<PeriodMap>,
) {
    // A challenge with parts has its own, fewer buttons for the part in hand.
    let has_parts = panel.grid.document().challenge.as_ref().is_some_and(|it| it.has_parts());
    if has_parts || Arrangement::of(root.ctx()) == Arrangement::RaisedSheet {
        return;
    }
    let is_floating = panel.editor.floating().is_some();
    let mut place = if let Some(floating) = panel.editor.floating() {
        describe_place(&panel, floating.frame.translated(pointing.corner()), floating.phase)
    } else if let Some(selection) = panel.editor.selected()
        // The card would be in the way of a selection that is still being dragged out.
        && !pointer.is_dragging()
    {
        describe_place(&panel, selection.region, selection.phase())
    } else {
        return;
    };

    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    toolbar::show(root, "selection", Align2::CENTER_TOP, board, |ui| {
        let width = buttons(ui, &mut panel, board.width());
        ui.set_max_width(width);
        ui.spacing_mut().interact_size.y = 16.0;
        egui::Frame::new().inner_margin(egui::Margin::symmetric(5, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if exercise.hides_answers() {
                // What the cells do is the exercise's question.
            } else if is_floating {
                show_forecast(ui, &panel, &forecast);
            } else if let Some(selected) = forecast.selected() {
                place = format!(
                    "{} · {place}",
                    counted(selected.population, panel.grid.snapshot().subject().noun())
                );
                if let Some(identity) = &selected.identity {
                    show_identity(ui, identity, &mut panel);
                    map.show_key(ui, identity);
                }
            }
            line(ui, RichText::new(place).small().weak());
        });
        if !is_floating && panel.grid.document().open_to_questions().is_some() {
            let is_empty = forecast.selected().is_some_and(|selected| selected.population == 0);
            questions(ui, &mut panel, is_empty);
        }
    });
}

/// The row of things that Lifelab can find for a selection.
fn questions(ui: &mut Ui, panel: &mut Panel, is_empty: bool) {
    use Action::*;
    let is_for_fingers = theme::is_for_fingers(ui);
    ui.spacing_mut().interact_size.y =
        if is_for_fingers { PHONE_BUTTON_SIDE } else { QUESTION_HEIGHT };
    if is_for_fingers {
        ui.style_mut()
            .text_styles
            .insert(egui::TextStyle::Button, egui::FontId::proportional(13.0));
    }
    let all = [FindParent, FindStable, FindCollision, FindCycle];
    panel.buttons(ui, if is_empty { &[FindCycle] } else { &all });
}

/// The size and the position of `region`, and the phase of its cells if that has been changed.
fn describe_place(panel: &Panel, region: life::Rect, phase: i64) -> String {
    let place = Coordinates::of(panel.grid.snapshot().topology()).describe_region(region);
    if phase == 0 { place } else { format!("{place} · phase {phase:+}") }
}

/// Shows the buttons in one row or in two, and gives the width that they take.
fn buttons(ui: &mut Ui, panel: &mut Panel, board_width: f32) -> f32 {
    let is_for_fingers = theme::is_for_fingers(ui);
    if is_for_fingers {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().interact_size.y = PHONE_BUTTON_SIDE;
    }
    let rows = if board_width > MIN_WIDTH_FOR_ONE_ROW && !is_for_fingers {
        ui.horizontal(|ui| {
            nudging_buttons(ui, panel);
            ui.add_space(6.0);
            editing_buttons(ui, panel);
        })
    } else {
        ui.vertical(|ui| {
            ui.horizontal(|ui| editing_buttons(ui, panel));
            ui.horizontal(|ui| nudging_buttons(ui, panel));
        })
    };
    rows.response.rect.width()
}

fn nudging_buttons(ui: &mut Ui, panel: &mut Panel) {
    panel.icon_buttons(ui, &NUDGES);
    let mode = match panel.editor.paste_mode() {
        PasteMode::Or => "Or",
        PasteMode::Copy => "Copy",
        PasteMode::Xor => "Xor",
    };
    let button = widgets::sized(ui, PASTE_MODE_WIDTH, Button::new(RichText::new(mode).size(13.0)));
    panel.bind(widgets::named(button, &format!("Paste mode: {mode}")), Action::PasteMode);
    if panel.editor.floating().is_none() {
        panel.icon_buttons(ui, &[Action::Keep, Action::Export]);
    }
}

fn editing_buttons(ui: &mut Ui, panel: &mut Panel) {
    panel.icon_buttons(ui, &TURNS);
    if panel.editor.floating().is_some() {
        panel.icon_button(ui, Action::Place);
    } else {
        panel.icon_buttons(ui, &[Action::Cut, Action::Copy, Action::Erase, Action::Fill]);
    }
    panel.icon_button(ui, Action::Cancel);
}

/// Says what the board would do with the floating cells. A running board is not looked at.
fn show_forecast(ui: &mut Ui, panel: &Panel, forecast: &Forecast) {
    if !panel.playback.is_running() {
        let future = forecast.after_paste().map_or("…".into(), |verdict| verdict.dated());
        line(ui, RichText::new(format!("The board then: {future}")).color(theme::ACCENT));
    }
}

fn show_identity(ui: &mut Ui, identity: &Identity, panel: &mut Panel) {
    let verdict = identity.verdict.dated();
    let words = match identity.name {
        Some(name) => format!("{name} · {verdict}"),
        None => verdict,
    };
    line(ui, RichText::new(words).color(theme::ACCENT));

    let code = identity.verdict.apgcode();
    if code.is_none() && identity.profile.is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        if let Some(code) = code {
            copy_button(ui, code, panel);
        }
        if let Some(profile) = &identity.profile {
            let figures =
                profile.figures().into_iter().map(|(name, value)| format!("{name} {value}"));
            line(ui, RichText::new(figures.collect::<Vec<_>>().join(" · ")).small().weak());
        }
    });
}

fn copy_button(ui: &mut Ui, code: &str, panel: &mut Panel) {
    let text = RichText::new(format!("{} {code:.CODE_IN_BUTTON$}", icon::COPY)).small();
    let button = widgets::named(ui.add(Button::new(text).frame(false)), "Copy apgcode");
    if button.on_hover_text(format!("Copy its apgcode, {code:.CODE_IN_TOOLTIP$}")).clicked() {
        panel.commands.write_message(ToSystem::Copy(code.into()));
    }
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).wrap());
}
