//! Marking, as a teacher does it.

use std::path::PathBuf;

use lifelab_core::model::{assignment::weeks, exercises};

use super::Marking;
use crate::{app::tests::panel::Ui, shell::FromSystem};

const HAND_IN: &str = include_str!("../../../tests/samples/ada-1.handin");

/// Drops files with these names and contents on the window, all at once.
fn drop_files(ui: &mut Ui, files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path: PathBuf = folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        ui.game().0.world_mut().write_message(FromSystem::Dropped(path));
    }
    folder
}

#[test]
fn dropped_hand_ins_become_a_table_whose_attempts_replay() {
    let mut ui = Ui::desktop();
    let by_bo = HAND_IN.replace("Ada Lovelace", "Bo").replace("\"4,2\"", "\"3,-1\"");
    let files = [
        ("essay.rtf", "Dear teacher"),
        ("ada.handin", HAND_IN),
        ("bo.txt", &by_bo),
        ("2.handin", HAND_IN),
    ];
    let _folder = drop_files(&mut ui, &files);
    ui.wait_for("2 pupils, 1 handed in more than once, 1 file not marked");

    ui.click(&["Bo, Predict a step: answered"]);
    assert!(ui.has("The middle one: it has four neighbours."));
    ui.click(&["All tasks", "Ada Lovelace, Rub out the block: unsolved"]);
    ui.wait_for("These cells will never die out");
    ui.click(&["Next pupil"]);
    ui.wait_for("Too many neighbours");
    assert!(ui.has("Bo: 3 stars"));
    ui.click(&["Marks"]);
    assert!(ui.has("Export CSV"));
}

#[test]
fn hand_ins_wait_for_an_assignment_that_the_teacher_has_not_opened() {
    let set = include_str!("../../../tests/samples/week-1.assignment").replace("Week 1", "Unit 9");
    let own: lifelab_core::model::assignment::Assignment = serde_json::from_str(&set).unwrap();
    let mut hand_in: serde_json::Value = serde_json::from_str(HAND_IN).unwrap();
    hand_in["assignment"] = own.id().to_string().into();

    let mut ui = Ui::desktop();
    let _first = drop_files(&mut ui, &[("ada.handin", &hand_in.to_string())]);
    ui.wait_for("but not the assignment");
    let _second = drop_files(&mut ui, &[("unit.assignment", &set)]);
    ui.wait_for("Ada Lovelace, All alone: 3 stars");
}

#[test]
fn printouts_are_marked_in_the_same_table() {
    let mut ui = Ui::desktop();
    ui.game().run(crate::app::tests::open_exercise("Blinker"));
    let right = exercises::printout(&ui.game().document().start).unwrap();
    let wrong = right.replace('o', "+").replacen('+', "o", 1);
    ui.game().0.world_mut().trigger(crate::app::actions::Action::Check);
    ui.settle();
    ui.click(&["Mark a class"]);
    let _folder = drop_files(&mut ui, &[("ada.txt", &right), ("bo.txt", &wrong)]);
    ui.wait_for("2 pupils");
    assert!(ui.says("ada.txt, Printout: right") && ui.says("bo.txt, Printout: wrong"));
}

#[test]
fn a_long_title_makes_the_headings_higher() {
    let heading_height = |title: &str| {
        let mut assignment = weeks::all()[0].clone();
        let name = assignment.tasks[0].board.iter_mut().find(|line| line.starts_with("#N"));
        *name.unwrap() = format!("#N {title}");
        let mut ui = Ui::desktop();
        ui.game().get_mut::<Marking>().open_for(assignment);
        ui.settle();
        let _folder = drop_files(&mut ui, &[("ada.handin", HAND_IN)]);
        ui.wait_for(title);
        ui.place_of(title).height()
    };
    let long = "Find the smallest pattern that lives for more than fifty generations in all";
    assert!(heading_height(long) > 1.5 * heading_height("Alone"));
}
