//! An assignment, as a pupil does it.

use bevy::{prelude::Entity, window::WindowFocused};
use lifelab_core::model::{
    Launch,
    assignment::{HandIn, Paper, paper},
};

use crate::{
    app::{
        actions::Action,
        settings::Settings,
        tests::{
            game::{Clipboard, Game},
            open_text,
            panel::Ui,
            wait_for_autosave,
        },
    },
    shell::FromSystem,
};

pub const SITE: &str = "https://example.org/life/";
const WEEK_1: &str = "https://example.org/life/#assignment=week-1";

pub fn open_link(ui: &mut Ui, link: &str) {
    ui.game().get_mut::<Settings>().site = Some(SITE.into());
    ui.game().send(open_text(link));
    ui.wait_for("Task 1 of");
}

/// Draws these cells, and runs the board until the card has these words.
pub fn attempt(ui: &mut Ui, cells: &[(i64, i64)], words: &str) {
    for &cell in cells {
        ui.game().stroke(&[cell]);
    }
    ui.game().0.world_mut().trigger(Action::ToggleRun);
    ui.wait_for(words);
}

/// Signs the work, and gives its link.
pub fn hand_in(ui: &mut Ui, name: &str) -> String {
    ui.click(&["Hand in"]);
    ui.fill("Your name", name);
    ui.click(&["Copy link", "Close"]);
    ui.game().get::<Clipboard>().0.clone()
}

fn read(link: &str) -> HandIn {
    let Ok(Paper::HandIn(hand_in)) = paper::read_all(link.as_bytes()).remove(0) else { panic!() };
    hand_in
}

#[test]
fn a_hand_in_holds_the_best_win_the_last_attempt_and_the_answers() {
    let mut ui = Ui::phone(Game::default());
    open_link(&mut ui, WEEK_1);
    attempt(&mut ui, &[(1, 1)], "fewer than two neighbours");
    // Drawing on after a win does not cost the pupil that win.
    ui.game().stroke(&[(0, 0)]);
    ui.click(&["Next task"]);
    ui.game().stroke(&[(0, 0), (1, 0)]);
    ui.click(&["Next task"]);
    ui.fill("Your answer", "The middle one");

    let hand_in = read(&hand_in(&mut ui, "李明"));
    let drawings = hand_in.work.iter().map(|work| work.drawing.as_ref().map(|it| it.as_text()));
    assert_eq!(Vec::from_iter(drawings)[..3], [Some("1,1"), Some("0,0 1,0"), None]);
    assert_eq!(hand_in.work[2].answer, "The middle one");
    assert_eq!(hand_in.name, "李明");

    ui.click(&["Previous task"]);
    assert_eq!(ui.game().snapshot().population(), 2);
}

#[test]
fn the_work_outlasts_a_restart_until_the_pupil_removes_it() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(Launch::default(), data.path()), 1280.0, 720.0);
    let mut ui = launch();
    open_link(&mut ui, WEEK_1);
    attempt(&mut ui, &[(1, 1)], "fewer than two neighbours");
    ui.click(&["Next"]);
    wait_for_autosave(ui.game());
    drop(ui);

    let mut ui = launch();
    assert!(ui.has("Task 2 of 6"));
    ui.game().0.world_mut().trigger(Action::Challenges);
    ui.wait_for("All alone, 3 of 3 stars");
    ui.click(&["Remove assignment", "Keep it"]);
    assert!(ui.has("All alone, 3 of 3 stars"));
    ui.click(&["Remove assignment", "Remove it"]);
    assert!(!ui.says("All alone"));
}

#[test]
fn a_window_that_was_left_on_a_task_does_not_draw_over_newer_work() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(Launch::default(), data.path()), 1280.0, 720.0);
    let mut first = launch();
    open_link(&mut first, WEEK_1);
    first.game().stroke(&[(0, 0)]);
    wait_for_autosave(first.game());

    let mut second = launch();
    open_link(&mut second, WEEK_1);
    second.game().stroke(&[(1, 0)]);
    drop(second);

    let focused = WindowFocused { window: Entity::PLACEHOLDER, focused: true };
    first.game().0.world_mut().write_message(focused);
    first.settle();
    first.game().stroke(&[(2, 0)]);
    let hand_in = read(&hand_in(&mut first, "Ada"));
    assert_eq!(hand_in.work[0].drawing.as_ref().unwrap().as_text(), "0,0 1,0 2,0");
}

#[test]
fn a_damaged_link_gets_a_message() {
    let mut ui = Ui::desktop();
    let link = format!("{SITE}#assignment=1.eJyr");
    ui.game().0.world_mut().write_message(FromSystem::Pasted(link));
    ui.wait_for("damaged or cut short");
}
