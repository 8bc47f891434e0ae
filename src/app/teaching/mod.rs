//! For teachers: the dialog that leads to writing a challenge, making an assignment, and marking.

mod composer;
mod question;
mod task_list;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
pub use composer::Composer;
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::number::counted,
    model::assignment::{Assignment, Paper},
};

use super::{
    actions::Action,
    assignments::{Begin, Sender},
    challenges::menu::CloseChallenges,
    marking::{Marking, known_assignments},
    progress::PlayerProgress,
    ui::{AddUi, Panel, Slot, theme, widgets},
};
use composer::Finished;

const DIALOG_WIDTH: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Desk>()
        .add_plugins(composer::plugin)
        .add_observer(open)
        .add_observer(offer_what_is_finished)
        .add_ui(Slot::Learn, button)
        .add_ui(Slot::AfterChapters, button)
        .add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct Desk {
    is_open: bool,
    /// The chosen assignment's place among the known ones.
    chosen: usize,
}

fn button(InMut(ui): InMut<Ui>, mut panel: Panel) {
    panel.buttons(ui, &[Action::Teach]);
}

fn open(action: On<Action>, mut desk: ResMut<Desk>, mut commands: Commands) {
    if *action == Action::Teach {
        desk.is_open = true;
        commands.trigger(CloseChallenges);
    }
}

fn offer_what_is_finished(
    finished: On<Finished>,
    mut desk: ResMut<Desk>,
    mut progress: ResMut<PlayerProgress>,
) {
    progress.classwork.add(finished.0.clone());
    let known = known_assignments(&progress.classwork);
    let chosen = known.iter().position(|&it| *it == finished.0).unwrap_or(0);
    *desk = Desk { is_open: true, chosen };
}

/// Where a button of the dialog leads. Each closes the dialog.
#[derive(Clone, Copy)]
enum Choice {
    Try,
    Change,
    Mark,
    Write,
    Compose,
}

impl Choice {
    /// The icon, the label and the tooltip of its button.
    fn button(self, has_draft: bool) -> (&'static str, &'static str, &'static str) {
        let compose = if has_draft { "Go on with yours" } else { "New assignment" };
        match self {
            Self::Try => (icon::PLAY, "Try it", "Do it as a pupil would, or show it to a class"),
            Self::Change => (icon::COPY, "Change", "Make a new assignment from a copy of this"),
            Self::Mark => (icon::CHECKS, "Mark", "Turn the class's hand-ins into a table"),
            Self::Write => (icon::FRAME_CORNERS, "Write a challenge", "On the board, step by step"),
            Self::Compose => (icon::LIST_PLUS, compose, "Put challenges and questions in order"),
        }
    }
}

fn show(
    InMut(root): InMut<Ui>,
    mut desk: ResMut<Desk>,
    mut progress: ResMut<PlayerProgress>,
    mut composer: ResMut<Composer>,
    mut marking: ResMut<Marking>,
    mut sender: Sender,
) {
    if !desk.is_open || sender.is_picking() {
        return;
    }
    let known = known_assignments(&progress.classwork);
    desk.chosen = desk.chosen.min(known.len() - 1);
    let assignment = known[desk.chosen];
    let has_tasks = !progress.classwork.draft.get().tasks.is_empty();
    let has_draft = has_tasks || progress.classwork.question.get().is_some();

    let mut choice = None;
    let is_open = widgets::dialog(root, "For teachers", DIALOG_WIDTH, |ui, height| {
        widgets::scrolling(ui, height, |ui| {
            heading(ui, "Set an assignment");
            choose(ui, &known, &mut desk.chosen);
            list_tasks(ui, assignment);
            sender.buttons(ui, || Paper::Assignment(assignment.clone()));
            let to_use = buttons(ui, &[Choice::Try, Choice::Change, Choice::Mark], has_draft);

            ui.add_space(8.0);
            heading(ui, "Make your own");
            let to_make = buttons(ui, &[Choice::Write, Choice::Compose], has_draft);
            choice = to_use.or(to_make);
        });
    });
    desk.is_open = is_open && choice.is_none();
    let Some(choice) = choice else { return };
    let assignment = assignment.clone();
    match choice {
        Choice::Try => sender.panel.commands.trigger(Begin(assignment)),
        Choice::Change => composer.open_on(assignment, &mut progress.classwork),
        Choice::Mark => marking.open_for(assignment),
        Choice::Write => sender.panel.commands.trigger(Action::WriteChallenge),
        Choice::Compose => composer.open(),
    }
}

fn heading(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(words).color(theme::ACCENT).size(15.0));
}

fn choose(ui: &mut Ui, known: &[&Assignment], chosen: &mut usize) {
    let tip = "Your own, and four that come with Lifelab";
    widgets::drop_down(ui, "Assignment", &known[*chosen].heading(), tip, |ui| {
        for (index, assignment) in known.iter().enumerate() {
            ui.selectable_value(chosen, index, assignment.heading());
        }
    });
}

fn list_tasks(ui: &mut Ui, assignment: &Assignment) {
    let titles: Vec<String> = assignment.tasks.iter().map(|task| task.title()).collect();
    widgets::note(ui, format!("{}: {}", counted(titles.len() as u64, "task"), titles.join(" · ")));
}

/// A row of buttons. Gives the one that was clicked.
fn buttons(ui: &mut Ui, choices: &[Choice], has_draft: bool) -> Option<Choice> {
    let mut clicked = None;
    ui.columns(choices.len(), |columns| {
        for (ui, &choice) in columns.iter_mut().zip(choices) {
            let (icon, label, tip) = choice.button(has_draft);
            if widgets::wide_button(ui, icon, label, tip) {
                clicked = Some(choice);
            }
        }
    });
    clicked
}
