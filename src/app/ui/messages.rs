//! At the foot of the board: the latest notice, and the progress of long work.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::life::number::shortened;

use super::{Panel, arrangement::Arrangement, theme, widgets};
use crate::{
    app::tools::toolbars,
    play::{Jobs, Kind, Notice, Notices, Request, Severity},
};

/// Work that is over sooner than this would only make the screen flicker.
const SHOW_WORK_AFTER: Duration = Duration::from_millis(250);
/// Seconds. Warnings and errors stay until they are dismissed.
const INFO_LASTS: f64 = 6.0;
const WIDTH: f32 = 460.0;

pub fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut jobs: ResMut<Jobs>,
    mut notices: ResMut<Notices>,
    mut shown_since: Local<Option<(Notice, f64)>>,
) {
    let now = root.input(|input| input.time);
    if shown_since.as_ref().map(|(notice, _)| notice) != notices.latest() {
        *shown_since = notices.latest().map(|notice| (notice.clone(), now));
    }
    if let Some((Notice { severity: Severity::Info, .. }, since)) = *shown_since {
        match since + INFO_LASTS - now {
            ..0.0 => notices.clear(),
            left => root.request_repaint_after_secs(left as f32),
        }
    }
    let has_work = jobs.running().iter().any(|job| job.age() > SHOW_WORK_AFTER);
    if !has_work && notices.latest().is_none() && panel.playback.stalled_for().is_none() {
        return;
    }

    let board = root.available_rect_before_wrap();
    let (beside, below) = toolbars::room(root.ctx(), Arrangement::of(root.ctx()));
    let area = egui::Area::new("messages".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    area.fixed_pos(board.center_bottom() - vec2(0.0, if below > 0.0 { below + 24.0 } else { 8.0 }))
        .show(root.ctx(), |ui| {
            theme::floating().inner_margin(8).show(ui, |ui| {
                ui.set_width(WIDTH.min(board.width() - 2.0 * beside - 16.0).max(120.0));
                show_work(ui, &mut panel, &mut jobs);
                if notices.latest().is_some_and(|notice| show_notice(ui, notice)) {
                    notices.dismiss();
                }
            });
        });
}

fn show_work(ui: &mut Ui, panel: &mut Panel, jobs: &mut Jobs) {
    let mut cancelled_export = None;
    for job in jobs.running().iter().filter(|job| job.age() > SHOW_WORK_AFTER) {
        let (text, done) = match job.reached() {
            Some((generation, done)) => {
                let doing = if job.is_stopping() { "Stopping" } else { job.label };
                (format!("{doing}: at {}", shortened(generation, 15)), done)
            }
            None => (format!("{}… {} s", job.label, job.age().as_secs()), 0.0),
        };
        if progress(ui, text, done, job.kind != Kind::Save && !job.is_stopping()) {
            match job.is_awaited() {
                true => panel.send(Request::Cancel),
                false => cancelled_export = Some(job.kind),
            }
        }
    }
    jobs.cancel(|job| Some(job.kind) == cancelled_export);
    if let Some(waited) = panel.playback.stalled_for()
        && progress(ui, format!("Advancing… {} s", waited.as_secs()), 0.0, true)
    {
        panel.send(Request::Cancel);
    }
}

/// Returns whether Cancel was clicked.
fn progress(ui: &mut Ui, text: String, done: f32, can_cancel: bool) -> bool {
    let line = ui.horizontal(|ui| {
        let bar = egui::ProgressBar::new(done).text(text).corner_radius(6);
        ui.add(bar.desired_width(ui.available_width() - if can_cancel { 90.0 } else { 0.0 }));
        can_cancel && widgets::wide_button(ui, icon::X, "Cancel", "Stop this")
    });
    line.inner
}

/// Returns whether it was dismissed.
fn show_notice(ui: &mut Ui, notice: &Notice) -> bool {
    let (icon, colour) = match notice.severity {
        Severity::Info => (icon::INFO, theme::ACCENT),
        Severity::Warning => (icon::WARNING, theme::WARNING),
        Severity::Error => (icon::WARNING_CIRCLE, theme::ERROR),
    };
    let line = ui.horizontal(|ui| {
        ui.label(RichText::new(icon).size(16.0).color(colour));
        let side = widgets::height(ui);
        let room = vec2(ui.available_width() - side - ui.spacing().item_spacing.x, side);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(room.x);
            ui.add(
                egui::Label::new(RichText::new(format!("{:.600}", notice.text)).color(colour))
                    .wrap(),
            );
        });
        let button = widgets::sized(ui, side, egui::Button::new(icon::X).frame(false));
        widgets::named(button, "Dismiss").on_hover_text("Dismiss").clicked()
    });
    line.inner
}
