//! Check my program: a student's printout against the right boards.

mod difference;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    files, formats,
    lab::{
        checker,
        checker::{Options, Outcome, Report},
    },
    life::{Progress, Universe},
    model::Document,
};

use super::ui::{AddUi, Slot, file_dialog::FileDialog, theme, widgets};
use crate::{
    app::{actions::Action, clipboard::Recipient},
    play::{Grid, Task},
    shell::{FromSystem, ToSystem},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Check>()
        .add_observer(open)
        .add_systems(Update, receive)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Check {
    is_open: bool,
    form: Form,
    printout: Option<Printout>,
    checking: Option<Task<Result<Report, String>>>,
    result: Option<Result<Report, String>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Form {
    /// Otherwise each section's first board is its start.
    starts_here: bool,
    every: u64,
    generations: u64,
    is_strict: bool,
}

impl Default for Form {
    /// The homework's `grow(100, 20)`.
    fn default() -> Self {
        Self { starts_here: true, every: 20, generations: 100, is_strict: false }
    }
}

#[derive(Clone)]
enum Printout {
    Text(String),
    File(PathBuf),
}

/// The start, if a printout can show it.
fn printable_start(document: &Document) -> Option<&Universe> {
    document.start.universe().filter(|start| checker::size_of(start).is_ok())
}

fn open(action: On<Action>, mut check: ResMut<Check>, grid: Res<Grid>) {
    if *action == Action::Check {
        let starts_here = printable_start(grid.document()).is_some();
        *check = Check { is_open: true, form: Form { starts_here, ..check.form }, ..default() };
    }
}

/// While the dialog is open, what is pasted or dropped is a printout and not a pattern.
fn receive(
    mut messages: MessageReader<FromSystem>,
    mut check: ResMut<Check>,
    mut recipient: ResMut<Recipient>,
    grid: Res<Grid>,
) {
    for message in messages.read().filter(|_| *recipient == Recipient::Dialog) {
        check.printout = Some(match message {
            FromSystem::Pasted(text) => Printout::Text(text.clone()),
            FromSystem::Dropped(path) => Printout::File(path.clone()),
            _ => continue,
        });
        check.start(grid.document());
    }
    if check.is_open {
        *recipient = Recipient::Dialog;
    } else if *recipient == Recipient::Dialog {
        *recipient = Recipient::default();
    }
}

impl Check {
    fn start(&mut self, document: &Document) {
        let (Some(printout), form) = (self.printout.clone(), self.form) else { return };
        let start = printable_start(document).filter(|_| form.starts_here).cloned();
        self.checking = Some(Task::spawn(async move |progress| {
            run(start, printout, form, progress).await.map_err(|why| why.to_string())
        }));
    }
}

async fn run(
    start: Option<Universe>,
    printout: Printout,
    form: Form,
    progress: &Progress,
) -> Result<Report, Box<dyn std::error::Error>> {
    let bytes = match printout {
        Printout::Text(text) => text.into_bytes(),
        Printout::File(path) => files::read(&path)?,
    };
    let (every, generations) = (Some(form.every), Some(form.generations));
    let options = Options { every, generations, strict: form.is_strict, ..default() };
    Ok(checker::check(start.as_slice(), &formats::decode(&bytes), &options, progress).await?)
}

fn show(
    InMut(root): InMut<Ui>,
    mut check: ResMut<Check>,
    mut files: ResMut<FileDialog>,
    mut system: MessageWriter<ToSystem>,
    grid: Res<Grid>,
) {
    // The file dialog takes its place meanwhile.
    if !check.is_open || files.is_open() {
        return;
    }
    if let Some(finished) = check.checking.as_ref().and_then(Task::poll) {
        check.result = Some(finished.unwrap_or_else(|bug| Err(format!("the check {bug}"))));
        check.checking = None;
    }
    let (before, document) = (check.form, grid.document());
    check.is_open = widgets::dialog(root, "Check my program", 720.0, |ui, height| {
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
        scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let tip = "Check the text that you have copied from your program's output";
                if widgets::button(ui, icon::CLIPBOARD, "Paste the printout", tip)
                    || asks_to_paste(ui)
                {
                    system.write(ToSystem::Paste);
                }
                if widgets::button(
                    ui,
                    icon::FOLDER_OPEN,
                    "Open a printout",
                    "Or drop the file here",
                ) {
                    files.open_for_dialog("Open a printout", document);
                }
            });
            show_form(ui, &mut check.form, document);
            ui.separator();
            let Check { form, checking, result, .. } = &mut *check;
            match result {
                _ if checking.is_some() => {
                    _ = ui.horizontal(|ui| (ui.spinner(), ui.weak("Checking…")))
                }
                Some(Ok(report)) => show_report(ui, report, form),
                Some(Err(why)) => {
                    _ = ui.colored_label(theme::ERROR, format!("It cannot be checked: {why}."))
                }
                None => widgets::note(ui, "Run your program, and copy everything that it prints."),
            }
        });
    });
    if !check.is_open {
        check.checking = None;
    } else if check.form != before {
        check.start(document);
    }
}

fn asks_to_paste(ui: &Ui) -> bool {
    let is_paste =
        |input: &egui::InputState| input.modifiers.command && input.key_pressed(egui::Key::V);
    ui.input(is_paste) && !ui.ctx().egui_wants_keyboard_input()
}

fn show_form(ui: &mut Ui, form: &mut Form, document: &Document) {
    let starts = [
        (true, "This board", "The board's start is the one in your program"),
        (false, "Its first board", "Your program prints its start first, for each of its shapes"),
    ];
    let offered = if printable_start(document).is_some() { &starts[..] } else { &starts[1..] };
    widgets::row(ui, "Start", |ui| {
        widgets::within(ui, ui.available_width().min(280.0), |ui| {
            form.starts_here =
                widgets::choice(ui, form.starts_here, offered).unwrap_or(form.starts_here);
        });
    });
    ui.horizontal_wrapped(|ui| {
        ui.weak("It prints one generation in");
        ui.add(DragValue::new(&mut form.every).range(1..=1_000_000));
        ui.weak("up to");
        ui.add(DragValue::new(&mut form.generations).range(1..=1_000_000));
        ui.add_space(8.0);
        widgets::checkbox(ui, &mut form.is_strict, "In the homework's format").on_hover_text(
            "Only o and +, with one space between cells and none at the end of a row",
        );
    });
}

fn show_report(ui: &mut Ui, report: &Report, form: &mut Form) {
    let (sign, colour) = match report.passes() {
        true => (icon::CHECK_CIRCLE, theme::ACCENT),
        false => (icon::WARNING_CIRCLE, theme::ERROR),
    };
    ui.label(RichText::new(format!("{sign} {}", report.summary())).size(16.0).color(colour));
    if let Outcome::Wrong(wrong) = &report.outcome {
        difference::show(ui, wrong);
    }
    for paragraph in report.details() {
        // Here the interval is a box in the form, not a flag.
        ui.label(paragraph.replace("--every", "one in"));
    }
    if let Outcome::Wrong(wrong) = &report.outcome
        && let Some(every) = wrong.diagnosis.interval
        && widgets::button(
            ui,
            icon::ARROW_CLOCKWISE,
            &format!("Check it as one in {every}"),
            "Change the interval above",
        )
    {
        form.every = every;
    }
}
