//! The handouts' exercises, each one click away.

use bevy_egui::egui::{Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, widgets};
use crate::simulation::{
    Command, Source,
    exercises::{EXERCISES, Handout},
};

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    for exercises in EXERCISES.chunk_by(|a, b| a.handout == b.handout) {
        let handout = exercises[0].handout;
        ui.label(RichText::new(handout.label()).small().weak());
        ui.horizontal_wrapped(|ui| {
            for exercise in exercises {
                let current = panel.grid.board().notes.name.as_deref() == Some(exercise.title);
                if ui
                    .add(Button::new(exercise.title).selected(current))
                    .on_hover_text(exercise.advice)
                    .clicked()
                {
                    panel.settings.style = exercise.style;
                    panel.send(Command::SetSpeed(exercise.speed));
                    panel.send(Command::Open(Source::Start(Box::new(exercise.start()), None)));
                }
            }
        });
        let tip =
            "Copy what grow(100, 20) prints for this board: generations 20, 40, 60, 80 and 100";
        if handout == Handout::Homework
            && widgets::wide_button(ui, icon::COPY, "Copy the printout", tip)
        {
            panel.send(Command::CopyPrintout);
        }
    }
}
