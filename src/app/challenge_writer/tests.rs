//! Writing a challenge and setting it, as a teacher does.

use lifelab_core::{
    life::Rect,
    model::assignment::{Assignment, weeks},
};

use crate::{
    app::{
        actions::Action,
        assignments::tests::{SITE, attempt, hand_in, open_link},
        progress::PlayerProgress,
        settings::Settings,
        tests::{
            game::{Clipboard, Game},
            open_text,
            panel::Ui,
        },
    },
    play::EditorRequest,
};

fn teacher() -> Ui {
    let mut ui = Ui::desktop();
    ui.game().get_mut::<Settings>().site = Some(SITE.into());
    ui.game().0.world_mut().trigger(Action::Teach);
    ui.settle();
    ui.click(&["Write a challenge"]);
    ui
}

fn select(ui: &mut Ui, region: Rect) {
    ui.game().run(EditorRequest::Select(Some(region)));
}

#[test]
fn a_challenge_goes_from_an_example_to_the_table_of_marks() {
    let mut teacher = teacher();
    // The example is a whole block. Three of its cells would do.
    teacher.game().stroke(&[(0, 0), (1, 0), (1, 1), (0, 1)]);
    teacher.click(&["Choose the frame"]);
    select(&mut teacher, Rect::new(0, 0, 3, 3));
    teacher.click(&["Choose the goal"]);
    teacher.wait_for("what your example does");
    teacher.click(&["Leave 1 block and nothing else"]);
    teacher.fill("Title", "Square");
    teacher.click(&["Solve it", "Set the par"]);
    teacher.wait_for("found a win with 3 cells");
    teacher.settle();
    let challenge = teacher.game().document().challenge.clone().unwrap();
    assert!(challenge.par == 3 && challenge.is_proved);

    teacher.click(&["Add to an assignment", "Add an exercise", "Blinker", "Add the question"]);
    teacher.click(&["Finish"]);
    assert!(teacher.says("it has no title"));
    teacher.fill("Title", "Week 9");
    teacher.click(&["Finish", "Copy link", "Close"]);
    let link = teacher.game().get::<Clipboard>().0.clone();

    let mut pupil = Ui::desktop();
    open_link(&mut pupil, &link);
    assert!(pupil.game().cells().is_empty());
    assert!(pupil.game().document().challenge.as_ref().unwrap().solution.is_empty());
    attempt(&mut pupil, &[(0, 0), (1, 0), (1, 1)], "3 of 3 stars");
    let handed_in = hand_in(&mut pupil, "Ada");

    teacher.game().send(open_text(&handed_in));
    teacher.wait_for("Ada, Square: 3 stars");
    assert!(teacher.has("Ada, Blinker: blank"));
}

#[test]
fn a_drawing_that_loses_sets_no_par() {
    let mut ui = teacher();
    ui.click(&["Choose the frame"]);
    select(&mut ui, Rect::new(0, 0, 3, 3));
    ui.click(&["Choose the goal"]);
    ui.wait_while("Running your example");
    ui.click(&["Add a goal"]);
    ui.tab_to("Fill the ringed squares");
    ui.keys(&[bevy_egui::egui::Key::Enter]);
    select(&mut ui, Rect::new(3, 1, 1, 1));
    ui.click(&["Ring these squares", "Solve it"]);
    ui.game().stroke(&[(0, 0)]);
    ui.click(&["Set the par"]);
    ui.wait_for("does not win yet");

    ui.click(&["Close"]);
    ui.game().stroke(&[(0, 0)]);
    ui.game().stroke(&[(2, 0), (2, 2)]);
    ui.click(&["Set the par"]);
    ui.wait_for("The par is 3 cells, and that is proved");
}

#[test]
fn a_half_written_question_outlasts_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(Default::default(), data.path()), 1280.0, 720.0);
    let mut ui = launch();
    ui.click(&["Learn", "For teachers", "New assignment", "Add an exercise", "Blinker"]);
    ui.fill("Task title", "Why two?");
    drop(ui);

    let mut ui = launch();
    ui.click(&["Learn", "For teachers", "Go on with yours", "Add the question"]);
    assert!(ui.says("Why two?") && ui.has("Finish"));
}

#[test]
fn typed_words_outlast_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let at_the_form = || {
        let mut ui = Ui::of(Game::launched(Default::default(), data.path()), 1280.0, 720.0);
        ui.click(&["Clear"]);
        ui.game().stroke(&[(0, 0), (1, 0), (1, 1), (0, 1)]);
        ui.click(&["Learn", "For teachers", "Write a challenge", "Choose the frame"]);
        select(&mut ui, Rect::new(0, 0, 3, 3));
        ui.click(&["Choose the goal"]);
        ui.wait_for("what your example does");
        ui
    };
    at_the_form().fill("Title", "Square");

    let mut ui = at_the_form();
    ui.click(&["Leave 1 block and nothing else", "Solve it"]);
    assert!(ui.has("Square") && !ui.says("Three stars"));
}

#[test]
fn changes_to_a_challenge_outlast_the_closing_of_the_form() {
    let mut ui = teacher();
    ui.game().stroke(&[(0, 0), (1, 0), (1, 1), (0, 1)]);
    ui.click(&["Choose the frame"]);
    select(&mut ui, Rect::new(0, 0, 3, 3));
    ui.click(&["Choose the goal"]);
    ui.wait_for("what your example does");
    ui.click(&["Leave 1 block and nothing else", "Solve it", "Change the goal"]);
    ui.wait_while("Running your example");
    ui.fill("Hint", "Think of a corner");

    ui.click(&["Close", "Change the goal"]);
    ui.wait_while("Running your example");
    ui.click(&["Solve it"]);
    let challenge = ui.game().document().challenge.clone().unwrap();
    assert_eq!(challenge.hint.as_deref(), Some("Think of a corner"));
}

#[test]
fn changing_an_assignment_keeps_the_draft_apart() {
    let mut ui = Ui::desktop();
    let own = Assignment { title: "Week 5".into(), tasks: weeks::all()[1].tasks[..1].to_vec() };
    ui.game().get_mut::<PlayerProgress>().classwork.draft.set(own.clone().into());
    ui.click(&["Learn", "For teachers", "Change"]);
    let classwork = &ui.game().get::<PlayerProgress>().classwork;
    assert_eq!(**classwork.draft.get(), weeks::all()[0]);
    assert!(classwork.workbook(&own.id()).is_some());
}
