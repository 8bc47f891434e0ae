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

#[derive(SystemParam)]
pub struct Panel<'w, 's> {
    pub grid: Res<'w, Grid>,
    pub editor: Res<'w, Editor>,
    pub playback: Res<'w, Playback>,
    pub view: Res<'w, View>,
    pub commands: Commands<'w, 's>,
}

impl Panel<'_, '_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.commands.write_message(request.into());
    }

    /// The value of what was typed, or else a notice of why it has none.
    pub fn accept<T>(&mut self, parsed: Result<T, impl Display>) -> Option<T> {
        parsed.map_err(|error| self.send(Notice::new(Severity::Error, error))).ok()
    }

    /// Makes `response` the action's button, with its tooltip and shortcut.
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

    /// A row of buttons that share the width.
    pub fn buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        let step = self.playback.step(self.grid.session());
        let text = |action: &Action| match action {
            Action::Step | Action::StepBack if step > 1 => {
                format!("{} {}", action.spec().icon, shortened(step, 6))
            }
            _ => format!("{} {}", action.spec().icon, action.spec().label),
        };
        let texts: Vec<String> = actions.iter().map(text).collect();
        let widths = widgets::shared_widths(ui, &texts);
        ui.horizontal(|ui| {
            for ((&action, text), width) in actions.iter().zip(texts).zip(widths) {
                self.button(ui, action, text.into(), width);
            }
        });
    }

    pub fn icon_button(&mut self, ui: &mut Ui, action: Action) {
        let side = widgets::height(ui);
        self.button(ui, action, widgets::large_icon(ui, action.spec().icon), side);
    }

    fn button(&mut self, ui: &mut Ui, action: Action, text: RichText, width: f32) {
        let button = Button::new(text).selected(action == Action::Follow && self.view.following);
        let response =
            ui.add_enabled_ui(self.allows(action), |ui| widgets::sized(ui, width, button));
        self.bind(widgets::named(response.inner, action.spec().label), action);
    }

    fn allows(&self, action: Action) -> bool {
        let session = self.grid.session();
        match action {
            Action::Undo => session.history().can_undo(),
            Action::Redo => session.history().can_redo(),
            Action::StepBack => {
                self.grid.snapshot().generation() > *session.timeline().span().start()
            }
            _ => true,
        }
    }
}
