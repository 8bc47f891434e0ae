//! The foot of the panel: the latest message, and the progress of long work.

use std::time::Duration;

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{Panel, theme, widgets};
use crate::{
    app::actions::Action,
    simulation::{Command, Severity, Work},
};

/// Work that is over sooner than this would only make the panel flicker.
const SHOW_WORK_AFTER: Duration = Duration::from_millis(250);

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let work = panel.grid.work().filter(|work| work.waited > SHOW_WORK_AFTER);
    let notice = panel.grid.notice().cloned();
    let foot = |name: &'static str| {
        egui::Panel::bottom(name).resizable(false).frame(theme::bar(14, 8).fill(theme::WELL))
    };

    if let Some(Work { label, waited, progress }) = work {
        foot("work").show(ui, |ui| {
            ui.horizontal(|ui| {
                let (text, done) = match progress {
                    Some((generation, done)) => {
                        (format!("At {}", widgets::count(generation.into())), done)
                    }
                    None => (format!("{label}… {} s", waited.as_secs()), 0.0),
                };
                let bar = egui::ProgressBar::new(done).text(text).corner_radius(6);
                ui.add(bar.desired_width(ui.available_width() - 90.0));
                panel.buttons(ui, &[Action::Cancel]);
            });
        });
    } else if let Some(notice) = notice {
        let (icon, colour) = match notice.severity {
            Severity::Info => (icon::INFO, theme::ACCENT),
            Severity::Warning => (icon::WARNING, theme::WARNING),
            Severity::Error => (icon::WARNING_CIRCLE, theme::ERROR),
        };
        foot("notice").show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui
                    .add(egui::Button::new(icon::X).small().frame(false))
                    .on_hover_text("Dismiss")
                    .clicked()
                {
                    panel.send(Command::Notify(None));
                }
                let text: String = notice.text.chars().take(600).collect();
                ui.vertical(|ui| {
                    ui.add(
                        egui::Label::new(RichText::new(format!("{icon} {text}")).color(colour))
                            .wrap(),
                    )
                });
            });
        });
    }
}
