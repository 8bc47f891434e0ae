//! What most pieces of the interface read, and how they act.

use std::fmt::Display;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Response, RichText, Ui};
use lifelab_core::life::number::shortened;

use super::widgets;
use crate::{
    app::{actions::Action, camera::View},
    play::{Editor, Grid, Notice, Playback, Request, Severity},
};

/// The characters that the Step and Back buttons have for the size of a step.
const MAX_STEP_LENGTH: usize = 6;

/// What the panel sees of the game, as one system parameter.
///
/// A piece of the interface takes `panel: Panel`, and can then
/// read the game, send requests, and draw the buttons of [`Action`]s.
#[derive(SystemParam)]
pub struct Panel<'w, 's> {
    pub grid: Res<'w, Grid>,
    pub editor: Res<'w, Editor>,
    pub playback: Res<'w, Playback>,
    pub view: Res<'w, View>,
    pub commands: Commands<'w, 's>,
}

impl Panel<'_, '_> {
    /// Asks for a change, which is made in the next frame.
    pub fn send(&mut self, request: impl Into<Request>) {
        self.commands.write_message(request.into());
    }

    /// The value of what the user typed. If it could not be read, a notice says why.
    pub fn accept<T>(&mut self, parsed: Result<T, impl Display>) -> Option<T> {
        match parsed {
            Ok(value) => Some(value),
            Err(error) => {
                self.send(Notice::new(Severity::Error, error));
                None
            }
        }
    }

    /// Makes `response` the button of `action`, with its tooltip and its shortcut.
    pub fn bind(&mut self, response: Response, action: Action) {
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(action.spec().tip);
                ui.weak(action.keys());
            });
        };
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
            self.commands.trigger(action);
        }
    }

    /// A row of labelled buttons that share the width.
    pub fn buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        let texts: Vec<String> = actions.iter().map(|&action| self.text_of(action)).collect();
        let widths = widgets::shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            for (index, &action) in actions.iter().enumerate() {
                self.button(ui, action, RichText::new(&texts[index]), widths[index]);
            }
        });
    }

    /// A square button that shows only the action's icon.
    pub fn icon_button(&mut self, ui: &mut Ui, action: Action) {
        let side = widgets::height(ui);
        self.button(ui, action, widgets::large_icon(ui, action.spec().icon), side);
    }

    pub fn icon_buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        for &action in actions {
            self.icon_button(ui, action);
        }
    }

    /// The icon and the label. A step of several generations shows their number instead.
    fn text_of(&self, action: Action) -> String {
        let spec = action.spec();
        let step = self.playback.step(self.grid.session());
        if matches!(action, Action::Step | Action::StepBack) && step > 1 {
            format!("{} {}", spec.icon, shortened(step, MAX_STEP_LENGTH))
        } else {
            format!("{} {}", spec.icon, spec.label)
        }
    }

    fn button(&mut self, ui: &mut Ui, action: Action, text: RichText, width: f32) {
        // A screen reader takes any button that is told whether it is selected for a switch.
        let button = match action {
            Action::Follow => Button::new(text).selected(self.view.following),
            _ => Button::new(text),
        };
        let added = ui.add_enabled_ui(self.allows(action), |ui| widgets::sized(ui, width, button));
        self.bind(widgets::named(added.inner, action.spec().label), action);
    }

    /// Whether the action would do anything now. If not, its button is greyed out.
    fn allows(&self, action: Action) -> bool {
        let session = self.grid.session();
        match action {
            Action::Undo => session.history().can_undo(),
            Action::Redo => session.history().can_redo(),
            Action::StepBack => {
                let first_generation = *session.timeline().span().start();
                self.grid.snapshot().generation() > first_generation
                    || session.could_look_further_back()
            }
            _ => true,
        }
    }
}
