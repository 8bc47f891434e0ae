//! The tasks of a draft, with the buttons that reorder and remove them.

use bevy_egui::egui::{self, Align, Layout, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::assignment::{Ask, Task};

use crate::app::ui::{theme, widgets};

pub(super) fn show(ui: &mut Ui, tasks: &mut Vec<Task>) {
    let count = tasks.len();
    let mut swapped = None;
    let mut removed = None;
    theme::well().show(ui, |ui| {
        ui.set_width(ui.available_width());
        if tasks.is_empty() {
            ui.weak("No tasks yet.");
        }
        for (index, task) in tasks.iter().enumerate() {
            let number = index + 1;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if small_button(ui, true, icon::TRASH, &format!("Remove task {number}")) {
                        removed = Some(index);
                    }
                    let name = format!("Move task {number} down");
                    if small_button(ui, number < count, icon::ARROW_DOWN, &name) {
                        swapped = Some(index);
                    }
                    let name = format!("Move task {number} up");
                    if small_button(ui, index > 0, icon::ARROW_UP, &name) {
                        swapped = Some(index - 1);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        describe(ui, number, task)
                    });
                });
            });
        }
    });
    if let Some(upper) = swapped {
        tasks.swap(upper, upper + 1);
    } else if let Some(index) = removed {
        tasks.remove(index);
    }
}

fn describe(ui: &mut Ui, number: usize, task: &Task) {
    let kind = match task.ask {
        Ask::Drawing => "challenge",
        Ask::Answer => "written answer",
        Ask::Printout { .. } => "printout",
    };
    ui.add(egui::Label::new(format!("{number}. {}", task.title())).truncate());
    ui.add(egui::Label::new(egui::RichText::new(kind).small().weak()).truncate());
}

fn small_button(ui: &mut Ui, is_enabled: bool, icon: &str, name: &str) -> bool {
    let side = widgets::height(ui);
    let button =
        ui.add_enabled(is_enabled, egui::Button::new(icon).min_size(egui::Vec2::splat(side)));
    widgets::named(button, name).on_hover_text(name).clicked()
}
