//! The card that comes with a selection or a floating paste: what it is, and what can be done to it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{library::Identity, life::number::counted};

use super::toolbars;
use crate::{
    app::{
        actions::Action,
        coordinates::Coordinates,
        exercises::active::ActiveExercise,
        input::{Pointer, Pointing},
        ui::{AddUi, Panel, Slot, arrangement::Arrangement, theme, widgets},
    },
    play::{EditorRequest, Files, Forecast, Notice, PasteMode, Severity},
    shell::ToSystem,
};

const TURNS: [Action; 4] = [Action::TurnLeft, Action::TurnRight, Action::FlipX, Action::FlipY];
const NUDGES: [Action; 6] = {
    use Action::*;
    [NudgeLeft, NudgeUp, NudgeDown, NudgeRight, Rewind, Advance]
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keeping>()
        .add_observer(begin_keeping)
        .add_ui(Slot::OverBoard, show)
        .add_ui(Slot::Dialog, ask_for_name);
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    (pointer, pointing): (Res<Pointer>, Pointing),
    (forecast, exercise): (Res<Forecast>, Res<ActiveExercise>),
) {
    let floating =
        panel.editor.floating().map(|it| (it.frame.translated(pointing.corner()), it.phase));
    let selected = panel.editor.selected().map(|it| (it.region, it.phase()));
    let Some((region, phase)) = floating.or(selected) else { return };
    if Arrangement::of(root.ctx()) == Arrangement::RaisedSheet
        || (pointer.is_dragging() && floating.is_none())
    {
        return;
    }
    let mut place = Coordinates::of(panel.grid.snapshot().topology()).describe_region(region);
    place.extend((phase != 0).then(|| format!(" · phase {phase:+}")));

    let board = root.available_rect_before_wrap().shrink(toolbars::GAP);
    toolbars::toolbar(root, "selection", Align2::CENTER_TOP, board, |ui| {
        let is_roomy = board.width() > 660.0 && !theme::is_for_fingers(ui);
        if theme::is_for_fingers(ui) {
            // Nine buttons are all that a phone has room for.
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (1.0, 40.0);
        }
        let width = match is_roomy {
            true => ui.horizontal(|ui| {
                shifting(ui, &mut panel);
                ui.add_space(6.0);
                handling(ui, &mut panel, floating.is_some());
            }),
            false => ui.vertical(|ui| {
                ui.horizontal(|ui| handling(ui, &mut panel, floating.is_some()));
                ui.horizontal(|ui| shifting(ui, &mut panel));
            }),
        };
        ui.set_max_width(width.response.rect.width());
        ui.spacing_mut().interact_size.y = 16.0;
        egui::Frame::new().inner_margin(egui::Margin::symmetric(5, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            match floating {
                _ if exercise.hides_answers() => {}
                Some(_) if panel.playback.is_running() => {}
                Some(_) => {
                    let outcome =
                        forecast.outcome().map_or("…".into(), |verdict| verdict.dated());
                    line(
                        ui,
                        RichText::new(format!("The board then: {outcome}")).color(theme::ACCENT),
                    );
                }
                None => {
                    if let Some((population, identity)) = forecast.selected() {
                        place = format!("{} · {place}", counted(*population, "cell"));
                        identity.iter().for_each(|identity| identify(ui, identity, &mut panel));
                    }
                }
            }
            line(ui, RichText::new(place).small().weak());
        });
    });
}

fn line(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text).truncate());
}

fn shifting(ui: &mut Ui, panel: &mut Panel) {
    NUDGES.into_iter().for_each(|action| panel.icon_button(ui, action));
    let mode = match panel.editor.paste_mode() {
        PasteMode::Or => "Or",
        PasteMode::Copy => "Copy",
        PasteMode::Xor => "Xor",
    };
    let button = widgets::sized(ui, 40.0, Button::new(RichText::new(mode).size(13.0)));
    panel.bind(widgets::named(button, &format!("Paste mode: {mode}")), Action::PasteMode);
    if panel.editor.floating().is_none() {
        [Action::Keep, Action::Export].into_iter().for_each(|action| panel.icon_button(ui, action));
    }
}

fn handling(ui: &mut Ui, panel: &mut Panel, is_floating: bool) {
    let own: &[Action] = match is_floating {
        true => &[Action::Place],
        false => &[Action::Cut, Action::Copy, Action::Erase, Action::Fill],
    };
    for action in [&TURNS, own, &[Action::Cancel]].concat() {
        panel.icon_button(ui, action);
    }
}

fn identify(ui: &mut Ui, Identity { verdict, name, profile }: &Identity, panel: &mut Panel) {
    let words = name.map_or(verdict.dated(), |name| format!("{name} · {}", verdict.dated()));
    line(ui, RichText::new(words).color(theme::ACCENT));
    if verdict.apgcode().is_none() && profile.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        if let Some(code) = verdict.apgcode() {
            let text = RichText::new(format!("{} {code:.18}", icon::COPY)).small();
            let button = widgets::named(ui.add(Button::new(text).frame(false)), "Copy apgcode");
            if button.on_hover_text(format!("Copy its apgcode, {code:.300}")).clicked() {
                panel.commands.write_message(ToSystem::Copy(code.into()));
            }
        }
        let figures = profile.iter().flat_map(|profile| profile.figures());
        let figures: Vec<String> = figures.map(|(name, value)| format!("{name} {value}")).collect();
        line(ui, RichText::new(figures.join(" · ")).small().weak());
    });
}

/// The name that is being typed, and whether its box has yet to be given the keyboard.
#[derive(Resource, Default)]
struct Keeping(Option<(String, bool)>);

fn begin_keeping(action: On<Action>, mut keeping: ResMut<Keeping>, forecast: Res<Forecast>) {
    if *action == Action::Keep {
        let name = forecast.selected().and_then(|(_, identity)| identity.as_ref()?.name);
        keeping.0 = Some((name.unwrap_or_default().into(), true));
    }
}

fn ask_for_name(
    InMut(root): InMut<Ui>,
    mut keeping: ResMut<Keeping>,
    mut panel: Panel,
    files: Res<Files>,
) {
    let Some((name, is_new)) = &mut keeping.0 else { return };
    let is_open = widgets::dialog(root, "Keep the selection", 380.0, |ui, _| {
        let edit = egui::TextEdit::singleline(name).char_limit(80).hint_text("Its name");
        let field = widgets::text_box(ui, "Name", edit.desired_width(f32::INFINITY)).response;
        if !ui.is_sizing_pass() && std::mem::take(is_new) {
            field.request_focus();
        }
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let (icon, tip) = (icon::BOOKMARK_SIMPLE, "It will be in the library, to load or to stamp");
        if widgets::wide_button(ui, icon, "Add to My patterns", tip) || is_entered {
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Pattern");
            match files.my_patterns() {
                Some(folder) => panel.send(EditorRequest::Keep(folder, name.into())),
                None => panel
                    .send(Notice::new(Severity::Error, "There is no data folder to keep it in")),
            }
            ui.close();
        }
    });
    keeping.0.take_if(|_| !is_open);
}
