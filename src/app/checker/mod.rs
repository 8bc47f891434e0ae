//! Check my program: a student's printout against the right boards.

mod checking;
mod difference;
mod form;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::checker::{self, Audience, Finding, Report},
    life::Universe,
    marking::Marker,
    model::Document,
};

use super::ui::{AddUi, Slot, file_dialog::FileDialog, theme, widgets};
use crate::{
    app::{actions::Action, clipboard::Recipient, marking::Marking, phase::Phase},
    play::{Grid, Task},
    shell::{FromSystem, ToSystem},
};
use checking::{Checked, Printout};
use form::{Form, Start};

const DIALOG_WIDTH: f32 = 720.0;
const SUMMARY_TEXT_SIZE: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Check>()
        .add_observer(open)
        .add_systems(Update, receive.in_set(Phase::React))
        .add_ui(Slot::Dialog, show);
}

/// The state of the dialog.
#[derive(Resource, Default)]
struct Check {
    is_open: bool,
    /// The form as the student left it.
    form: Form,
    /// The form that the printout turned out to need, if that is another.
    fitted_form: Option<Form>,
    printout: Option<Printout>,
    checking: Option<Task<Result<Checked, String>>>,
    result: Option<Result<Report, String>>,
}

/// The start, if a printout can show it.
fn printable_start(document: &Document) -> Option<&Universe> {
    document.start.universe().filter(|start| checker::size_of(start).is_ok())
}

fn open(action: On<Action>, mut check: ResMut<Check>, grid: Res<Grid>) {
    if *action == Action::Check {
        let has_board = printable_start(grid.document()).is_some();
        let start = if has_board { Start::ThisBoard } else { Start::FirstPrinted };
        *check = Check { is_open: true, form: check.form.with_start(start), ..default() };
    }
}

/// While the dialog is open, what is pasted or dropped is a printout and not a pattern.
fn receive(
    mut messages: MessageReader<FromSystem>,
    mut check: ResMut<Check>,
    mut recipient: ResMut<Recipient>,
    grid: Res<Grid>,
) {
    for message in messages.read() {
        if *recipient != Recipient::Dialog {
            continue;
        }
        check.printout = Some(match message {
            FromSystem::Pasted(text) => Printout::Text(text.clone()),
            FromSystem::Dropped(path) => Printout::File(path.clone()),
            _ => continue,
        });
        let forms = check.form.or_as_advised();
        check.start(grid.document(), forms);
    }
    if check.is_open {
        *recipient = Recipient::Dialog;
    } else if *recipient == Recipient::Dialog {
        *recipient = Recipient::default();
    }
}

impl Check {
    /// Begins to check the printout, if there is one, under each of these forms until one fits.
    fn start(&mut self, document: &Document, forms: Vec<Form>) {
        self.fitted_form = None;
        let Some(printout) = self.printout.clone() else { return };
        let board = printable_start(document).cloned();
        self.checking = Some(Task::spawn(async move |progress| {
            checking::check(board, printout, forms, progress).await.map_err(|why| why.to_string())
        }));
    }

    /// Takes the result of the check under way, if it has one.
    fn poll(&mut self) {
        let Some(finished) = self.checking.as_ref().and_then(Task::poll) else { return };
        self.checking = None;
        let checked = finished.unwrap_or_else(|bug| Err(format!("the check {bug}")));
        self.fitted_form = checked.as_ref().ok().map(|checked| checked.form);
        self.result = Some(checked.map(|checked| checked.report));
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut check: ResMut<Check>,
    mut files: ResMut<FileDialog>,
    mut system: MessageWriter<ToSystem>,
    mut marking: ResMut<Marking>,
    grid: Res<Grid>,
) {
    // The file dialog takes its place meanwhile.
    if !check.is_open || files.is_open() {
        return;
    }
    check.poll();
    let document = grid.document();
    let shown_form = check.fitted_form.unwrap_or(check.form);
    let mut form = shown_form;
    check.is_open = widgets::dialog(root, "Check my program", DIALOG_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            ui.horizontal_wrapped(|ui| {
                let tip = "Check the text that you have copied from your program's output";
                let is_clicked = widgets::button(ui, icon::CLIPBOARD, "Paste the printout", tip);
                if is_clicked || asks_to_paste(ui) {
                    system.write(ToSystem::Paste);
                }
                let tip = "Or drop the file here";
                if widgets::button(ui, icon::FOLDER_OPEN, "Open a printout", tip) {
                    files.open_for_dialog("Open a printout", document);
                }
                let tip = "Check many printouts as set below, and get a table";
                if widgets::button(ui, icon::USERS_THREE, "Mark a class", tip) {
                    let starts = form.starts(printable_start(document));
                    marking.open_with(Marker::of_printouts(starts, form.options()));
                    ui.close();
                }
            });
            form.show(ui, printable_start(document).is_some());
            ui.separator();
            show_result(ui, &check, &mut form);
        });
    });
    if !check.is_open {
        check.checking = None;
    } else if form != shown_form {
        check.form = form;
        check.start(document, vec![form]);
    }
}

fn asks_to_paste(ui: &Ui) -> bool {
    let is_paste =
        |input: &egui::InputState| input.modifiers.command && input.key_pressed(egui::Key::V);
    ui.input(is_paste) && !ui.ctx().text_edit_focused()
}

fn show_result(ui: &mut Ui, check: &Check, form: &mut Form) {
    if check.checking.is_some() {
        ui.horizontal(|ui| {
            ui.spinner();
            ui.weak("Checking…");
        });
        return;
    }
    match &check.result {
        Some(Ok(report)) => show_report(ui, report, form),
        Some(Err(why)) => {
            ui.colored_label(theme::ERROR, format!("It cannot be checked: {why}."));
        }
        None => widgets::note(ui, "Run your program, and copy everything that it prints."),
    }
}

fn show_report(ui: &mut Ui, report: &Report, form: &mut Form) {
    // The form may be what is wrong, so that comes first.
    if let Finding::Wrong(wrong) = &report.finding
        && let Some(every) = wrong.diagnosis.interval
    {
        let words =
            format!("These boards are right if your program prints one generation in {every}.");
        ui.label(RichText::new(words).size(SUMMARY_TEXT_SIZE).color(theme::WARNING));
        if widgets::button(
            ui,
            icon::ARROW_CLOCKWISE,
            "It is meant to",
            "Check it with that interval",
        ) {
            *form = form.with_interval(every);
        }
        ui.separator();
        ui.weak("If it is not meant to:");
    }
    let (sign, colour) = match report.passes() {
        true => (icon::CHECK_CIRCLE, theme::ACCENT),
        false => (icon::WARNING_CIRCLE, theme::ERROR),
    };
    let summary = format!("{sign} {}", report.summary());
    ui.label(RichText::new(summary).size(SUMMARY_TEXT_SIZE).color(colour));
    if let Finding::Wrong(wrong) = &report.finding {
        difference::show(ui, wrong);
    }
    for paragraph in report.details(Audience::Window) {
        ui.label(paragraph);
    }
}
