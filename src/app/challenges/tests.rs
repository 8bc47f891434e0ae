//! The lesson and the challenges, played through the panel.

use bevy::{input::keyboard::Key, prelude::*};
use lifelab_core::{
    life::{Cells, Rule},
    model::{Edit, Mode, campaign::levels},
};

use super::open_level;
use crate::{
    app::{
        board_area::BoardArea,
        camera::View,
        progress::PlayerProgress,
        tests::{game::Game, kept_drawings, link_to, open_text, panel::Ui, wait_for_autosave},
    },
    play::{EditorRequest, Request},
};

const TEACHERS_CHALLENGE: &str = include_str!("../../../tests/samples/challenge-1.rle");

fn level(title: &str) -> Request {
    open_level(levels().iter().position(|level| level.title == title).unwrap())
}

fn phone(title: &str) -> Ui {
    let mut ui = Ui::of(Game::default(), 390.0, 844.0);
    ui.game().run(level(title));
    ui.settle();
    ui.game().until(|game| !game.get::<View>().is_moving());
    ui
}

fn challenge(title: &str) -> Ui {
    let mut ui = Ui::of(Game::default(), 1280.0, 900.0);
    ui.click(&["Challenges", title]);
    ui
}

fn draw(ui: &mut Ui, cells: &[(i64, i64)]) {
    for &cell in cells {
        ui.game().stroke(&[cell]);
    }
    ui.settle();
}

#[test]
fn the_lesson_is_offered_once_and_leads_on_to_the_challenges() {
    let data = tempfile::tempdir().unwrap();
    let mut ui = Ui::of(Game::launched(default(), data.path()), 390.0, 844.0);
    assert!(ui.game().is_running());
    ui.click(&["Take the lesson"]);
    for level in levels().iter().take_while(|level| level.chapter == 0) {
        assert!(ui.has(&level.title));
        let cells: Vec<_> = level.challenge.solution.iter().map(|(at, _)| (at.x, at.y)).collect();
        draw(&mut ui, &cells);
        ui.click(&["Start"]);
        ui.wait_for(level.challenge.moral.as_ref().unwrap());
        ui.game().chord(&[(KeyCode::Enter, Key::Enter)]);
        ui.settle();
    }
    assert!(ui.has("Never say die"));
    ui.click(&["Leave"]);
    assert!(ui.has("A random soup") && !ui.has("Take the lesson"));
    ui.game().close();
    ui.game().until(|game| game.0.should_exit().is_some());
    drop(ui);
    let again = Game::launched(default(), data.path());
    assert_eq!(again.get::<PlayerProgress>().wins.len(), 7);
}

#[test]
fn failing_says_why_and_one_key_tries_again() {
    let mut ui = challenge("Beehive");
    draw(&mut ui, &[(0, 0), (1, 0), (2, 0)]);
    ui.click(&["Start"]);
    ui.wait_for("It leaves 1 blinker.");
    ui.game().until(|game| !game.is_running() && !game.is_busy());
    ui.game().chord(&[(KeyCode::Enter, Key::Enter)]);
    assert_eq!(ui.game().snapshot().generation(), 0);
    assert_eq!(ui.game().snapshot().population(), 3);
    draw(&mut ui, &[(3, 0), (0, 3)]);
    ui.click(&["Start"]);
    ui.wait_for("2 of 3 stars");
    assert!(ui.says("It can be done with 4"));
    assert_eq!(ui.game().get::<PlayerProgress>().wins["Beehive"].cells, 5);
}

#[test]
fn only_the_players_cells_can_be_changed_and_only_within_the_budget() {
    let mut ui = challenge("Rub it out");
    let game = ui.game();
    let given = game.cells();
    game.stroke(&[(0, 0)]);
    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Erase);
    game.run(Edit::SetRule(Rule::BRIANS_BRAIN));
    assert!(game.cells() == given && game.snapshot().rule() == Some(Rule::LIFE));
    game.stroke(&[(4, -5), (4, 5)]);
    assert_eq!(game.snapshot().population(), 4 + 3);
    game.run(Edit::Clear);
    assert!(game.cells() == given && game.document().challenge.is_some());
    game.run(Request::Undo);
    assert_eq!(game.snapshot().population(), 4 + 3);
}

#[test]
fn a_winning_glider_stays_in_sight_and_the_frame_comes_back() {
    let mut ui = challenge("Make something move");
    let sight = |ui: &mut Ui| ui.game().get::<View>().visible();
    let scene = sight(&mut ui);
    draw(&mut ui, &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");
    ui.game().until(|game| game.snapshot().generation() > 120);
    let glider = ui.game().snapshot().bounds().unwrap();
    assert!(sight(&mut ui).encloses(glider) && !scene.encloses(glider));
    ui.click(&["Reset"]);
    ui.game().until(|game| !game.get::<View>().is_moving());
    assert_eq!(sight(&mut ui), scene);
}

#[test]
fn the_offer_of_the_lesson_comes_back_until_it_is_answered() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(default(), data.path()), 1280.0, 720.0);
    assert!(launch().has("Take the lesson"));
    launch().click(&["No thanks"]);

    let mut ui = launch();
    assert!(!ui.has("Take the lesson"));
    ui.click(&["Learn", "The lesson"]);
    assert!(ui.has("Alone"));
}

#[test]
fn the_lesson_begins_with_the_pencil_and_a_still_view() {
    let mut ui = Ui::desktop();
    ui.click(&["Select", "Follow", "Challenges", "Alone"]);
    let game = ui.game();
    assert!(!game.get::<View>().following);
    game.until(|game| !game.get::<View>().is_moving());
    game.drag(MouseButton::Left, &[game.middle_of(1, 1)]);
    assert_eq!(game.snapshot().population(), 1);
}

#[test]
fn a_teachers_challenge_travels_in_a_link_without_its_solution() {
    let mut teacher = Game::default();
    teacher.run(open_text(TEACHERS_CHALLENGE));
    let mut ui = Ui::desktop();
    ui.game().run(open_text(&link_to(&mut teacher)));
    ui.settle();
    assert!(ui.has("Make a boat from the block."));
    assert!(ui.says("0 of 2 cells used · best known 1"));
    ui.click(&["Hint"]);
    assert!(!ui.has("Show half"));
    draw(&mut ui, &[(2, -1)]);
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");
}

#[test]
fn a_wrong_line_of_a_challenge_is_named() {
    let mut game = Game::default();
    game.run(open_text("#C Lifelab challenge: budget=2\nx = 1, y = 1\no!"));
    assert!(game.message().contains("area= needs"), "{}", game.message());
}

#[test]
fn a_file_with_a_built_in_title_earns_none_of_its_stars() {
    let mut ui = Ui::desktop();
    ui.game().run(open_text(&TEACHERS_CHALLENGE.replace("#N Week 4", "#N Pulsar")));
    draw(&mut ui, &[(2, -1)]);
    assert!(ui.has("Pulsar"));
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");
    assert!(ui.game().get::<PlayerProgress>().wins.is_empty());
}

#[test]
fn leave_brings_back_the_drawing_however_the_challenges_were_reached() {
    let mut sender = Game::default();
    sender.run(level("Pond"));
    let link = link_to(&mut sender);
    let journeys: [Vec<Request>; 5] = [
        vec![level("Pond")],
        vec![open_text(TEACHERS_CHALLENGE).into()],
        vec![open_text(&link).into()],
        vec![level("Pond"), level("Special delivery")],
        vec![level("Special delivery"), level("Pond"), Edit::Clear.into()],
    ];
    for (index, journey) in journeys.into_iter().enumerate() {
        let mut game = Game::default();
        game.stroke(&[(0, 0), (4, 0)]);
        for request in journey {
            game.run(request);
        }
        game.run(Request::LeaveChallenge);
        assert_eq!(game.cells(), Cells::drawn("ooooo"), "journey {index}");
        assert!(Mode::ALL.iter().all(|&mode| game.document_of(mode).challenge.is_none()));
    }
}

#[test]
fn a_drawing_that_was_put_aside_goes_to_recent_when_a_preset_ends_the_challenge() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    game.run(Edit::Clear);
    game.stroke(&[(0, 0), (4, 0)]);
    game.run(level("Pond"));
    game.stroke(&[(1, 1)]);
    game.choose("Glider");
    wait_for_autosave(&mut game);
    assert_eq!(kept_drawings(&game), [Cells::drawn("ooooo")]);
}

#[test]
fn help_outlasts_clear() {
    let mut ui = challenge("Traffic light");
    ui.click(&["Hint", "Clear"]);
    assert!(ui.says("Try a letter T."));
    ui.click(&["Show half", "Clear"]);
    assert!(ui.has("Show all"));
}

#[test]
fn a_hint_does_not_move_the_board() {
    let mut ui = phone("Pond");
    let before = ui.game().get::<BoardArea>().rect;
    ui.click(&["Hint"]);
    assert!(ui.has("Hide the hint"));
    assert_eq!(ui.game().get::<BoardArea>().rect, before);
}

#[test]
fn on_a_phone_a_tap_on_a_wide_scene_zooms_in_and_the_run_zooms_out() {
    let mut ui = phone("Wreck the gun");
    let zoom = |ui: &mut Ui| ui.game().get::<View>().goal().zoom();
    let whole_scene = zoom(&mut ui);
    ui.click(&["Tap to zoom in"]);
    assert!(whole_scene < 10.0 && zoom(&mut ui) > 25.0);
    assert!(!ui.has("Tap to zoom in"));
    ui.click(&["Step"]);
    assert!(zoom(&mut ui) < 10.0);
}
