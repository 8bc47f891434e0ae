//! The box at the foot of the board, with the latest notice and the progress of long work.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::life::number::shortened;

use super::{AddUi, Panel, Slot, result, theme, toolbar, widgets};
use crate::play::{JobKind, Jobs, Notice, Notices, Request, RunningJob, Severity};

/// Work that is over sooner than this is not shown, since it would only make the screen flicker.
const SHOW_WORK_AFTER: Duration = Duration::from_millis(250);
/// A plain piece of information goes after this long. Warnings and errors stay.
const INFO_SECONDS: f64 = 6.0;
const MIN_WIDTH: f32 = 120.0;
const MAX_WIDTH: f32 = 460.0;
const PADDING: i8 = 8;
const CANCEL_WIDTH: f32 = 90.0;
/// The characters of a notice that are shown, and of a generation's number.
const MAX_NOTICE_LENGTH: usize = 600;
const MAX_NUMBER_LENGTH: usize = 15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NoticeTimer>()
        .add_ui(Slot::OverBoard, expire)
        .add_ui(Slot::OverBoard, show);
}

/// Counts down the time of the notice on show.
///
/// It does not ask egui for a later frame, because bevy_egui would draw frames without a break until
/// then. `pacing` reads it instead, and lets the window sleep.
#[derive(Resource, Default)]
pub struct NoticeTimer {
    notice: Option<Notice>,
    /// When the notice appeared, in seconds on egui's clock.
    shown_at: f64,
    time_left: Option<Duration>,
}

impl NoticeTimer {
    /// How long until the notice on show goes by itself, if it will.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }
}

fn expire(InMut(root): InMut<Ui>, mut timer: ResMut<NoticeTimer>, mut notices: ResMut<Notices>) {
    let now = root.input(|input| input.time);
    if timer.notice.as_ref() != notices.latest() {
        timer.notice = notices.latest().cloned();
        timer.shown_at = now;
    }
    timer.time_left = None;
    if notices.latest().is_some_and(|notice| notice.severity == Severity::Info) {
        let seconds_left = timer.shown_at + INFO_SECONDS - now;
        if seconds_left > 0.0 {
            timer.time_left = Some(Duration::from_secs_f64(seconds_left));
        } else {
            notices.clear();
        }
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut jobs: ResMut<Jobs>,
    mut notices: ResMut<Notices>,
) {
    let has_work = jobs.running().iter().any(is_slow) || panel.playback.stalled_for().is_some();
    if !has_work && notices.latest().is_none() {
        return;
    }

    let board = root.available_rect_before_wrap();
    let toolbars = toolbar::room(root.ctx());
    let room_across = board.width() - 2.0 * (toolbars.beside + f32::from(PADDING));
    // A toolbar at the foot reaches two gaps further into the board than the room that it is given.
    let toolbar_height =
        if toolbars.below > 0.0 { toolbars.below + 2.0 * toolbar::GAP } else { 0.0 };
    let mut foot = board.center_bottom() - vec2(0.0, toolbar_height + toolbar::GAP);
    if let Some(card) = result::place_of_card(root.ctx()) {
        foot.y = foot.y.min(card.top() - toolbar::GAP);
    }

    let area = egui::Area::new("messages".into()).pivot(Align2::CENTER_BOTTOM).fixed_pos(foot);
    area.fade_in(false).show(root.ctx(), |ui| {
        theme::floating().inner_margin(PADDING).show(ui, |ui| {
            ui.set_width(room_across.clamp(MIN_WIDTH, MAX_WIDTH));
            show_jobs(ui, &mut panel, &mut jobs);
            show_stalled_run(ui, &mut panel);
            show_notice(ui, &mut notices);
        });
    });
}

fn is_slow(job: &RunningJob) -> bool {
    job.age() > SHOW_WORK_AFTER
}

fn show_jobs(ui: &mut Ui, panel: &mut Panel, jobs: &mut Jobs) {
    let mut cancelled_export = None;
    for job in jobs.running().iter().filter(|job| is_slow(job)) {
        let (text, share_done) = match job.reached() {
            Some((generation, share_done)) => {
                let doing = if job.is_stopping() { "Stopping" } else { job.label };
                (format!("{doing}: at {}", shortened(generation, MAX_NUMBER_LENGTH)), share_done)
            }
            None => (format!("{}… {} s", job.label, job.age().as_secs()), 0.0),
        };
        let can_cancel = job.kind != JobKind::Save && !job.is_stopping();
        let is_cancelled = progress_bar(ui, text, share_done, can_cancel);
        if is_cancelled && job.is_awaited() {
            panel.send(Request::Cancel);
        } else if is_cancelled {
            cancelled_export = Some(job.kind);
        }
    }
    // No request waits for an export, so none can stop it.
    if let Some(kind) = cancelled_export {
        jobs.cancel(|job| job.kind == kind);
    }
}

fn show_stalled_run(ui: &mut Ui, panel: &mut Panel) {
    let Some(waited) = panel.playback.stalled_for() else { return };
    if progress_bar(ui, format!("Advancing… {} s", waited.as_secs()), 0.0, true) {
        panel.send(Request::Cancel);
    }
}

/// Returns whether Cancel was clicked.
fn progress_bar(ui: &mut Ui, text: String, share_done: f32, can_cancel: bool) -> bool {
    let line = ui.horizontal(|ui| {
        let reserved = if can_cancel { CANCEL_WIDTH } else { 0.0 };
        let bar = egui::ProgressBar::new(share_done).text(text).corner_radius(6);
        ui.add(bar.desired_width(ui.available_width() - reserved));
        can_cancel && widgets::wide_button(ui, icon::X, "Cancel", "Stop this")
    });
    line.inner
}

fn show_notice(ui: &mut Ui, notices: &mut Notices) {
    let Some(notice) = notices.latest() else { return };
    let (symbol, colour) = match notice.severity {
        Severity::Info => (icon::INFO, theme::ACCENT),
        Severity::Warning => (icon::WARNING, theme::WARNING),
        Severity::Error => (icon::WARNING_CIRCLE, theme::ERROR),
    };
    let text = RichText::new(format!("{:.MAX_NOTICE_LENGTH$}", notice.text)).color(colour);
    ui.horizontal(|ui| {
        ui.label(RichText::new(symbol).size(16.0).color(colour));

        // The words get all of the line except a square for the button.
        let side = widgets::height(ui);
        let width = ui.available_width() - side - ui.spacing().item_spacing.x;
        ui.allocate_ui_with_layout(vec2(width, side), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(width);
            ui.add(egui::Label::new(text).wrap());
        });

        let button = widgets::sized(ui, side, egui::Button::new(icon::X).frame(false));
        if widgets::named(button, "Dismiss").on_hover_text("Dismiss").clicked() {
            notices.dismiss();
        }
    });
}
