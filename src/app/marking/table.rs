//! The table of pupils by tasks.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, text::LayoutJob, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::marking::{Mark, Outcome, Row, Status, Table};

use super::{
    replay::Replay,
    signs::{is_attempt, sign_of},
    state::Reading,
};
use crate::app::ui::{result, theme, widgets};

const NAME_WIDTH: f32 = 190.0;
const PHONE_NAME_WIDTH: f32 = 116.0;
const STARS_WIDTH: f32 = 40.0;
const TASK_WIDTH: f32 = 92.0;
/// The least room for the remarks at the end of a row.
const NOTE_WIDTH: f32 = 250.0;
const GAP: f32 = 3.0;
const HEADING_PADDING: f32 = 4.0;
/// The characters of an answer that its tooltip shows.
const MAX_ANSWER_IN_TOOLTIP: usize = 300;
/// A file's name is cut at the front to this many characters, since a path ends in what matters.
const MAX_SHOWN_FILE: usize = 26;

/// The width that shows the whole table.
pub(super) fn width(table: &Table) -> f32 {
    let tasks = table.tasks.len() as f32 * (TASK_WIDTH + GAP);
    NAME_WIDTH + STARS_WIDTH + tasks + NOTE_WIDTH
}

/// Gives the attempt that the teacher wants replayed, if they click on one. Any other click on a task
/// leads to `reading` its answers.
pub(super) fn show(
    ui: &mut Ui,
    table: &Table,
    reading: &mut Option<Reading>,
    height: f32,
) -> Option<Replay> {
    let mut clicked = None;
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.set_width(width(table).max(ui.available_width()));
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let headings = ui.horizontal(|ui| headings(ui, table));
        if let Some(task) = headings.inner {
            *reading = Some(Reading { task, first_row: None });
        }
        let list_height = height - headings.response.rect.height() - 4.0 * GAP;
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        let scroll = scroll.min_scrolled_height(list_height).max_height(list_height);
        scroll.show_rows(ui, widgets::height(ui), table.rows().len(), |ui, in_view| {
            for index in in_view {
                ui.push_id(index, |ui| {
                    let line = ui.horizontal(|ui| row(ui, &table.rows()[index], &table.tasks));
                    if let Some(task) = line.inner {
                        clicked = Some(Replay { row: index, task });
                    }
                });
            }
        });
    });
    let Replay { row, task } = clicked?;
    if is_attempt(&table.rows()[row].marks[task]) {
        return clicked;
    }
    *reading = Some(Reading { task, first_row: Some(row) });
    None
}

/// Each task's title takes as many lines as it needs. Gives the task that was clicked.
fn headings(ui: &mut Ui, table: &Table) -> Option<usize> {
    let font = egui::TextStyle::Small.resolve(ui.style());
    let text_width = TASK_WIDTH - 2.0 * HEADING_PADDING;
    let mut titles = Vec::new();
    for (task, title) in table.tasks.iter().enumerate() {
        let heading = format!("{}. {title}", task + 1);
        let mut job = LayoutJob::simple(heading, font.clone(), theme::TEXT, text_width);
        job.halign = Align::Center;
        titles.push(ui.painter().layout_job(job));
    }
    let highest_title = titles.iter().map(|title| title.size().y).fold(0.0, f32::max);
    let height = widgets::height(ui).max(highest_title + 2.0 * HEADING_PADDING);
    ui.set_min_height(height);

    text_cell(ui, name_width(ui), RichText::new("Pupil").weak());
    text_cell(ui, STARS_WIDTH, RichText::new("Stars").weak());
    let mut clicked = None;
    for (task, title) in titles.into_iter().enumerate() {
        let button = ui.add(egui::Button::new("").min_size(vec2(TASK_WIDTH, height)));
        let button = widgets::named(button, title.text());
        let top = button.rect.center() - vec2(0.0, title.size().y / 2.0);
        ui.painter().galley(top, title, theme::TEXT);
        if button.on_hover_text("Read the whole class's work on this task").clicked() {
            clicked = Some(task);
        }
    }
    clicked
}

fn name_width(ui: &Ui) -> f32 {
    if theme::is_for_fingers(ui) { PHONE_NAME_WIDTH } else { NAME_WIDTH }
}

/// Gives the task that was clicked.
fn row(ui: &mut Ui, row: &Row, tasks: &[String]) -> Option<usize> {
    let ink = if row.status == Status::Marked { theme::TEXT } else { theme::MUTED };
    text_cell(ui, name_width(ui), RichText::new(short_heading(row)).color(ink))
        .on_hover_text(&row.file);
    if row.is_marked() {
        text_cell(ui, STARS_WIDTH, RichText::new(row.stars().to_string()).color(ink));
    }
    let mut clicked = None;
    for (task, mark) in row.marks.iter().enumerate() {
        let name = format!("{}, {}: {}", row.heading(), tasks[task], mark.in_brief());
        if widgets::named(mark_cell(ui, mark), &name).clicked() {
            clicked = Some(task);
        }
    }
    if !row.note.is_empty() {
        remark(ui, row);
    }
    clicked
}

fn remark(ui: &mut Ui, row: &Row) {
    let (words, ink) = match row.status {
        Status::Marked if row.hand_ins == 1 => (row.note.clone(), theme::MUTED),
        Status::Marked | Status::Earlier => {
            (format!("{} {}", icon::COPY, row.note), theme::WARNING)
        }
        _ => (format!("{} Not marked: {}", icon::WARNING, row.note), theme::ERROR),
    };
    text_cell(ui, ui.available_width(), RichText::new(words).size(13.0).color(ink));
}

fn short_heading(row: &Row) -> String {
    let heading = row.heading();
    let too_many = heading.chars().count().saturating_sub(MAX_SHOWN_FILE);
    if too_many == 0 || !row.pupil.is_empty() {
        return heading.into();
    }
    format!("…{}", heading.chars().skip(too_many).collect::<String>())
}

fn text_cell(ui: &mut Ui, width: f32, text: RichText) -> egui::Response {
    let size = vec2(width, widgets::height(ui));
    let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(egui::Label::new(text).truncate())
    });
    cell.inner
}

fn mark_cell(ui: &mut Ui, mark: &Mark) -> egui::Response {
    let size = vec2(TASK_WIDTH, widgets::height(ui));
    let (place, response) = ui.allocate_exact_size(size, egui::Sense::click());
    let painter = ui.painter();
    painter.rect_filled(place, 5, if response.hovered() { theme::CONTROL } else { theme::WELL });
    if mark.outcome == Outcome::Solved {
        result::stars(painter, place.center(), 7.5, mark.stars);
    } else {
        let (words, ink) = sign_of(mark);
        let font = egui::FontId::proportional(13.0);
        painter.text(place.center(), egui::Align2::CENTER_CENTER, words, font, ink);
    }
    let tip = match mark.outcome {
        Outcome::Blank => return response,
        Outcome::Answered => format!("{:.MAX_ANSWER_IN_TOOLTIP$}", mark.answer),
        _ if is_attempt(mark) => format!("{}. Click to replay it", mark.message),
        _ => mark.message.clone(),
    };
    response.on_hover_text(tip)
}
