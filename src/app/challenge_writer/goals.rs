//! Choosing goals in plain words.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::{
    library::guide,
    life::{Rule, name_of},
    model::{Snapshot, challenge::Goal},
};

use crate::app::ui::{theme, widgets};

/// The most goals that a challenge has.
pub(super) const MOST: usize = 8;
const MAX_NUMBER: u64 = 10_000;
const OBJECT_WIDTH: f32 = 150.0;
const BLOCK: &str = "xs4_33";
const GLIDER: &str = "xq4_153";

/// The goals that suit a board, each with numbers to begin with.
fn on_offer(board: &Snapshot) -> Vec<Goal> {
    let mut goals = Vec::new();
    if board.universe().is_some() {
        goals.extend([Goal::Dies, Goal::Lives, Goal::Still, Goal::Period(2), Goal::Lasts(50)]);
        goals.extend([Goal::Grows(20), Goal::Launches, Goal::StopsGuns, Goal::StopsSpaceships]);
        goals.push(Goal::Survives);
    }
    // Objects are offered by name, and the names are Life's.
    if board.rule() == Some(Rule::LIFE) {
        goals.extend([Goal::Leaves(BLOCK.into(), 1), Goal::Makes(BLOCK.into(), 1)]);
        goals.push(Goal::From(GLIDER.into(), 2));
    }
    let ringed = [Goal::Fills, Goal::Empties, Goal::Guards];
    goals.extend(ringed.map(|goal| goal(10, Vec::new())));
    goals
}

pub(super) fn lacks_its_squares(goal: &Goal) -> bool {
    matches!(goal, Goal::Fills(_, it) | Goal::Empties(_, it) | Goal::Guards(_, it) if it.is_empty())
}

/// The goals so far, and the way to add one. Gives the place of a goal whose squares the author
/// wants to choose.
pub(super) fn list(ui: &mut Ui, goals: &mut Vec<Goal>, board: &Snapshot) -> Option<usize> {
    let rule = board.rule();
    let mut to_ring = None;
    let mut removed = None;
    for (index, goal) in goals.iter_mut().enumerate() {
        theme::well().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(index, |ui| {
                ui.horizontal_wrapped(|ui| {
                    if widgets::square_button(ui, icon::X, "Remove this goal") {
                        removed = Some(index);
                    }
                    if details(ui, goal, rule.as_ref()) {
                        to_ring = Some(index);
                    }
                    ui.label(goal.in_words(rule.as_ref()));
                });
            });
        });
    }
    if let Some(index) = removed {
        goals.remove(index);
    }
    if goals.len() < MOST {
        let shown = format!("{} Add a goal", icon::PLUS);
        widgets::drop_down(ui, "Add a goal", &shown, "A win has to meet every goal", |ui| {
            for goal in on_offer(board) {
                if ui.selectable_label(false, goal.in_words(rule.as_ref())).clicked() {
                    if lacks_its_squares(&goal) {
                        to_ring = Some(goals.len());
                    }
                    goals.push(goal);
                }
            }
        });
    }
    to_ring
}

/// The controls for a goal's number and its object. Returns whether its squares should be chosen.
fn details(ui: &mut Ui, goal: &mut Goal, rule: Option<&Rule>) -> bool {
    match goal {
        Goal::Period(number) => widgets::number(ui, "Period", number, 2..=MAX_NUMBER),
        Goal::Lasts(number) => widgets::number(ui, "Generations", number, 1..=MAX_NUMBER),
        Goal::Grows(number) => widgets::number(ui, "Cells", number, 1..=MAX_NUMBER),
        Goal::Makes(code, count) | Goal::Leaves(code, count) | Goal::From(code, count) => {
            widgets::number(ui, "How many", count, 1..=MAX_NUMBER);
            if rule == Some(&Rule::LIFE) {
                widgets::within(ui, OBJECT_WIDTH, |ui| choose_object(ui, code));
            }
        }
        Goal::Fills(number, _) | Goal::Empties(number, _) | Goal::Guards(number, _) => {
            widgets::number(ui, "Generation", number, 1..=MAX_NUMBER);
            return widgets::button(ui, icon::TARGET, "Ring squares", "Select them on the board");
        }
        _ => {}
    }
    false
}

fn choose_object(ui: &mut Ui, code: &mut String) {
    let name = |code: &str| name_of(code, &Rule::LIFE);
    let shown = name(code).unwrap_or("Your example's");
    widgets::drop_down(ui, "Object", shown, "The commonest come first", |ui| {
        for &(known, _) in guide::objects() {
            if let Some(name) = name(known) {
                ui.selectable_value(code, known.to_owned(), name);
            }
        }
    });
}
