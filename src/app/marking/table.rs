//! The table of pupils by tasks, and the page with a whole class's answers to one task.

use bevy_egui::egui::{self, Align, Color32, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::marking::{Mark, Outcome, Row, Status, Table};

use super::state::{Marking, Reading};
use crate::app::ui::{result, theme, widgets};

const NAME_WIDTH: f32 = 190.0;
const STARS_WIDTH: f32 = 40.0;
const TASK_WIDTH: f32 = 92.0;
/// The least room for the remarks at the end of a row.
const NOTE_WIDTH: f32 = 250.0;
const GAP: f32 = 3.0;
/// The characters of one answer that are shown. The CSV has all of it.
const MAX_SHOWN_ANSWER: usize = 4000;
/// A file's name is cut at the front to this many characters, since a path ends in what matters.
const MAX_SHOWN_FILE: usize = 26;

/// A row of the table, and a task.
type Place = (usize, usize);

/// The width that shows the whole table.
pub(super) fn width(table: &Table) -> f32 {
    let tasks = table.tasks.len() as f32 * (TASK_WIDTH + GAP);
    NAME_WIDTH + STARS_WIDTH + tasks + NOTE_WIDTH
}

/// Gives the attempt that the teacher wants replayed, if they click on one.
pub(super) fn show(ui: &mut Ui, marking: &mut Marking, height: f32) -> Option<Place> {
    let Marking { table, reading, .. } = marking;
    if table.rows().is_empty() {
        return None;
    }
    let list_height = height - widgets::height(ui) - 4.0 * GAP;
    if reading.is_some() {
        return answers(ui, table, reading, list_height);
    }
    let mut clicked = None;
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.set_width(width(table).max(ui.available_width()));
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.horizontal(|ui| headings(ui, table, reading));
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        let scroll = scroll.min_scrolled_height(list_height).max_height(list_height);
        scroll.show_rows(ui, widgets::height(ui), table.rows().len(), |ui, in_view| {
            for index in in_view {
                let line = ui.push_id(index, |ui| {
                    ui.horizontal(|ui| row(ui, &table.rows()[index], &table.tasks)).inner
                });
                clicked = clicked.or(line.inner.map(|task| (index, task)));
            }
        });
    });
    let (row, task) = clicked?;
    if is_attempt(&table.rows()[row].marks[task]) {
        return clicked;
    }
    *reading = Some(Reading { task, first_row: Some(row) });
    None
}

pub(super) fn is_attempt(mark: &Mark) -> bool {
    matches!(mark.outcome, Outcome::Solved | Outcome::Unsolved)
}

fn headings(ui: &mut Ui, table: &Table, reading: &mut Option<Reading>) {
    text_cell(ui, NAME_WIDTH, RichText::new("Pupil").weak());
    text_cell(ui, STARS_WIDTH, RichText::new("Stars").weak());
    for (task, title) in table.tasks.iter().enumerate() {
        let heading = format!("{}. {title}", task + 1);
        let button = egui::Button::new(RichText::new(&heading).small()).truncate();
        let tip = format!("{title}: read the whole class's work");
        if widgets::sized(ui, TASK_WIDTH, button).on_hover_text(tip).clicked() {
            *reading = Some(Reading { task, first_row: None });
        }
    }
}

/// Gives the task that was clicked.
fn row(ui: &mut Ui, row: &Row, tasks: &[String]) -> Option<usize> {
    let ink = if row.status == Status::Marked { theme::TEXT } else { theme::MUTED };
    text_cell(ui, NAME_WIDTH, RichText::new(short_heading(row)).color(ink))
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
    let (words, ink) = match row.status {
        _ if row.note.is_empty() => return clicked,
        Status::Marked if row.hand_ins == 1 => (row.note.clone(), theme::MUTED),
        Status::Marked | Status::Earlier => {
            (format!("{} {}", icon::COPY, row.note), theme::WARNING)
        }
        _ => (format!("{} Not marked: {}", icon::WARNING, row.note), theme::ERROR),
    };
    text_cell(ui, ui.available_width(), RichText::new(words).size(13.0).color(ink));
    clicked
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
        Outcome::Answered => format!("{:.300}", mark.answer),
        _ if is_attempt(mark) => format!("{}. Click to replay it", mark.message),
        _ => mark.message.clone(),
    };
    response.on_hover_text(tip)
}

/// A result as a sign and a word, so that nothing rests on its colour.
fn sign_of(mark: &Mark) -> (String, Color32) {
    let (sign, ink) = match mark.outcome {
        Outcome::Blank => return ("–".into(), theme::MUTED),
        Outcome::Solved => (icon::STAR, theme::WARNING),
        Outcome::Right => (icon::CHECK, theme::ACCENT),
        Outcome::Answered => (icon::CHAT_TEXT, theme::TEXT),
        Outcome::Unsolved | Outcome::Wrong => (icon::X, theme::ERROR),
        Outcome::Unreadable => (icon::WARNING, theme::ERROR),
    };
    (format!("{sign} {}", mark.in_brief()), ink)
}

/// Every pupil's work on one task, one under another.
fn answers(
    ui: &mut Ui,
    table: &Table,
    reading: &mut Option<Reading>,
    height: f32,
) -> Option<Place> {
    let Reading { task, first_row } = (*reading)?;
    *reading = Some(Reading { task, first_row: None });
    ui.horizontal(|ui| {
        if widgets::button(ui, icon::ARROW_LEFT, "All tasks", "Back to the table") {
            *reading = None;
        }
        let heading = RichText::new(format!("{}. {}", task + 1, table.tasks[task])).size(16.0);
        ui.add(egui::Label::new(heading).truncate());
    });
    let mut replay = None;
    let scroll = egui::ScrollArea::vertical().id_salt(task).auto_shrink([false, true]);
    scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
        for (index, row) in table.rows().iter().enumerate() {
            let Some(mark) = row.marks.get(task) else { continue };
            let card =
                theme::well().show(ui, |ui| ui.push_id(index, |ui| answer(ui, row, mark)).inner);
            if first_row == Some(index) {
                card.response.scroll_to_me(Some(Align::Min));
            }
            if card.inner {
                replay = Some((index, task));
            }
        }
    });
    replay
}

/// Returns whether the teacher has asked to see the pupil's board.
fn answer(ui: &mut Ui, row: &Row, mark: &Mark) -> bool {
    ui.set_width(ui.available_width());
    let heading = ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::ACCENT, row.heading());
        if row.status == Status::Earlier {
            ui.weak("(an earlier hand-in)");
        }
        if mark.outcome != Outcome::Answered {
            let (words, ink) = sign_of(mark);
            ui.colored_label(ink, words);
        }
        let has_board = mark.drawing.is_some() && mark.outcome != Outcome::Unreadable;
        has_board && widgets::button(ui, icon::PLAY, "Replay", "Run this pupil's board")
    });
    if !mark.message.is_empty() {
        ui.weak(&mark.message);
    }
    let text = format!("{:.MAX_SHOWN_ANSWER$}", mark.answer);
    if mark.outcome == Outcome::Answered {
        ui.label(text);
    } else if !text.is_empty() {
        ui.collapsing("The printout", |ui| ui.monospace(text));
    }
    heading.inner
}
