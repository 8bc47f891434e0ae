//! The lesson and the challenges, played through the panel.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::egui;
use lifelab_core::{
    life::{Cells, Point, Rule, Symmetry},
    model::{
        Edit, Mode,
        achievements::Win,
        campaign::{self, Level, levels},
    },
};

use crate::{
    app::{
        board_area::BoardArea,
        camera::View,
        progress::PlayerProgress,
        screen::Screen,
        settings::Settings,
        tests::{
            game::{Clipboard, Game},
            kept_drawings, link_to, open_text,
            panel::Ui,
            wait_for_autosave,
        },
    },
    play::{Adjustment, EditorRequest, FileRequest, Notice, Playback, Request, Severity},
};

const TEACHERS_CHALLENGE: &str = include_str!("../../../tests/samples/challenge-1.rle");

fn level(title: &str) -> Request {
    FileRequest::Open(campaign::find(title).unwrap().document().into()).into()
}

fn phone(title: &str) -> Ui {
    let mut ui = Ui::of(Game::default(), 390.0, 844.0);
    ui.game().run(level(title));
    ui.settle();
    ui.game().until(|game| !game.get::<View>().is_moving());
    ui
}

fn challenge(title: &str) -> Ui {
    let mut ui = Ui::desktop();
    ui.game().run(level(title));
    ui.settle();
    ui
}

fn draw(ui: &mut Ui, cells: &[(i64, i64)]) {
    for &cell in cells {
        ui.game().stroke(&[cell]);
    }
    ui.settle();
}

/// Puts the solution on the board, and runs it to its win.
fn solve(ui: &mut Ui) {
    let cells = ui.game().document().challenge.as_ref().unwrap().solution.clone();
    ui.game().run(Edit::Stamp { erased: Cells::default(), cells, is_borrowed: false });
    ui.settle();
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");
}

fn drawn(ui: &mut Ui) -> Cells {
    let document = ui.game().document();
    document.challenge.as_ref().unwrap().drawn(&document.start)
}

#[test]
fn the_lesson_is_offered_once_and_leads_on_to_the_challenges() {
    let data = tempfile::tempdir().unwrap();
    let mut ui = Ui::of(Game::launched(default(), data.path()), 390.0, 844.0);
    assert!(ui.game().is_running());
    ui.click(&["Take the lesson"]);
    for level in levels().iter().take_while(|level| level.chapter == Some(0)) {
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
    ui.wait_for("It leaves a blinker.");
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
    assert!(ui.says("0 of 2 cells used") && ui.says("Three stars for 1 cell"));
    ui.click(&["Hint"]);
    assert!(!ui.has("Show all"));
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
    ui.game().run(open_text(&TEACHERS_CHALLENGE.replace("#N Week 4", "#N Beehive")));
    draw(&mut ui, &[(2, -1)]);
    assert!(ui.has("Beehive"));
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");
    assert!(ui.game().get::<PlayerProgress>().wins.is_empty());
}

#[test]
fn leave_brings_back_the_drawing_however_the_challenges_were_reached() {
    let mut sender = Game::default();
    sender.run(level("Beehive"));
    let link = link_to(&mut sender);
    let journeys: [Vec<Request>; 5] = [
        vec![level("Beehive")],
        vec![open_text(TEACHERS_CHALLENGE).into()],
        vec![open_text(&link).into()],
        vec![level("Beehive"), level("Rendezvous")],
        vec![level("Rendezvous"), level("Beehive"), Edit::Clear.into()],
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
    game.run(level("Beehive"));
    game.stroke(&[(1, 1)]);
    game.choose("Glider");
    wait_for_autosave(&mut game);
    assert_eq!(kept_drawings(&game), [Cells::drawn("ooooo")]);
}

#[test]
fn help_outlasts_clear() {
    let mut ui = challenge("Traffic light");
    ui.click(&["Hint", "Clear"]);
    assert!(ui.says("mirror line"));
    ui.click(&["Show half", "Clear"]);
    assert!(ui.has("Show all"));
}

#[test]
fn a_hint_does_not_move_the_board() {
    let mut ui = phone("Beehive");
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

#[test]
fn a_challenge_has_few_controls_and_all_are_on_the_screen() {
    for (width, height) in [(1280.0, 690.0), (390.0, 844.0)] {
        let mut ui = Ui::of(Game::default(), width, height);
        let screen = egui::Rect::from_min_size(default(), egui::vec2(width, height));
        for Level { title, challenge, .. } in levels() {
            ui.game().run(level(title));
            ui.settle();
            let controls = ui.controls();
            let most = if challenge.has_parts() { 18 } else { 9 };
            assert!(controls.len() <= most, "{title}: {controls:?}");
            assert!(controls.iter().all(|(_, place)| screen.contains_rect(*place)), "{title}");
            // Even on a phone, the board is at least as high as the screen is wide.
            assert!(ui.game().get::<BoardArea>().rect.height() >= 390.0, "{title}");
        }
    }
}

#[test]
fn an_earlier_try_can_be_put_back() {
    let mut ui = challenge("Yesterday");
    draw(&mut ui, &[(0, 0), (1, 0)]);
    ui.click(&["Start"]);
    ui.wait_for("The picture lacks 3 cells");
    ui.click(&["Try again", "Clear"]);
    draw(&mut ui, &[(2, 1)]);
    ui.click(&["Try 1"]);
    assert_eq!(drawn(&mut ui), Cells::drawn("oo"));
}

#[test]
fn a_won_challenge_reopens_with_its_solution() {
    let mut ui = challenge("Never say die");
    solve(&mut ui);
    let solution = drawn(&mut ui);
    ui.click(&["Leave", "Challenges", "Never say die"]);
    assert_eq!(drawn(&mut ui), solution);
    assert!(ui.says("your best is 3"));
}

#[test]
fn a_retired_challenge_keeps_its_stars_and_is_listed_for_its_winner() {
    let mut ui = Ui::desktop();
    ui.click(&["Challenges"]);
    assert!(!ui.has("Trophies"));
    let win = Win { cells: 4, solution: Vec::new() };
    ui.game().get_mut::<PlayerProgress>().add_win("Pond", win);
    ui.settle();
    assert!(ui.has("Trophies") && ui.has("Pond") && ui.has("3 of 3 stars"));
}

#[test]
fn a_dare_has_the_score_and_not_the_answer() {
    let mut ui = challenge("Running repairs");
    ui.game().get_mut::<Settings>().site = Some("https://example.org/".into());
    solve(&mut ui);
    ui.click(&["Dare a friend"]);
    let link = ui.game().get::<Clipboard>().0.clone();

    let mut friend = Ui::desktop();
    friend.game().run(open_text(&link));
    friend.settle();
    assert!(friend.has("A friend did it with 2 cells. Can you match that?"));
    assert!(drawn(&mut friend).is_empty());
    assert!(!friend.game().document().notes.comments.concat().contains("solution"));
    solve(&mut friend);
    assert!(friend.says("level with your friend"));
    assert_eq!(friend.game().get::<PlayerProgress>().wins.len(), 1);
}

#[test]
fn a_part_is_taken_from_the_tray_dragged_turned_and_removed() {
    let mut ui = challenge("About turn");
    ui.game().until(|game| !game.get::<View>().is_moving());
    ui.click(&["Boat"]);
    let first = drawn(&mut ui);
    let corner = first.bounds().unwrap().top_left();
    let drag = |ui: &mut Ui, from: Point, to: Point| {
        let path = [from, to].map(|cell| ui.game().middle_of(cell.x, cell.y));
        ui.game().drag(MouseButton::Left, &path);
        ui.settle();
    };
    drag(&mut ui, corner, corner + Point::new(5, 2));
    ui.click(&["Nudge up"]);
    let moved = first.translated(Point::new(5, 1));
    assert_eq!(drawn(&mut ui), moved);

    // Dropped above the frame, it lands at the top. It can go no further, and stays in hand.
    drag(&mut ui, corner + Point::new(5, 1), Point::new(10, -1));
    ui.click(&["Nudge up"]);
    let moved = first.translated(Point::new(10, 4) - corner);
    assert_eq!(drawn(&mut ui), moved);
    assert_eq!(ui.game().editor().selection(), moved.bounds());

    ui.click(&["Right"]);
    assert_eq!(drawn(&mut ui).normalised(), moved.transformed(Symmetry::Clockwise).normalised());
    ui.click(&["Boat"]);
    assert!(ui.says("2 of 3 parts used"));
    ui.click(&["Erase"]);
    assert!(ui.says("1 of 3 parts used"));
}

#[test]
fn a_day_of_last_week_can_be_played_and_keeps_its_stars() {
    let mut ui = Ui::of(Game::default(), 1280.0, 900.0);
    let date = crate::shell::today() - chrono::Days::new(7);
    ui.click(&["Challenges", "Earlier week", &date.format("%A %-d %B %Y").to_string()]);
    assert!(ui.has(&date.format("%A %-d %B").to_string()));
    solve(&mut ui);
    assert!(ui.game().get::<PlayerProgress>().wins.contains_key(&format!("Daily puzzle {date}")));

    ui.click(&["More puzzles", "Today's puzzle"]);
    solve(&mut ui);
    ui.click(&["More puzzles"]);
    assert!(ui.has("1 day in a row"));
}

#[test]
fn an_unsolved_drawing_and_the_tries_are_still_there_after_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(default(), data.path()), 1280.0, 720.0);
    let mut ui = launch();
    ui.click(&["Challenges", "Never say die"]);
    draw(&mut ui, &[(0, 0)]);
    ui.click(&["Start"]);
    ui.wait_for("It died out");
    ui.click(&["Try again"]);
    draw(&mut ui, &[(1, 0)]);
    ui.click(&["Leave"]);
    drop(ui);

    let mut ui = launch();
    ui.click(&["Challenges", "Never say die"]);
    assert_eq!(drawn(&mut ui), Cells::drawn("oo"));
    ui.click(&["Try 1"]);
    assert_eq!(drawn(&mut ui), Cells::drawn("o"));
}

#[test]
fn a_link_to_a_challenge_keeps_the_unfinished_drawing_as_a_try() {
    let mut ui = challenge("Never say die");
    let link = link_to(ui.game());
    draw(&mut ui, &[(0, 0), (1, 0)]);
    ui.game().run(open_text(&link));
    draw(&mut ui, &[(3, 3)]);
    ui.click(&["Try 1"]);
    assert_eq!(drawn(&mut ui), Cells::drawn("oo"));
}

#[test]
fn a_part_that_is_turned_at_the_edge_stays_in_the_frame() {
    let mut ui = challenge("The mirror");
    ui.click(&["Reflector"]);
    let area = ui.game().document().challenge.as_ref().unwrap().area;
    let to_the_edge = area.x - drawn(&mut ui).bounds().unwrap().x;
    ui.game().run(EditorRequest::Adjust(Adjustment::Nudge(Point::new(to_the_edge, 0))));
    let upright = drawn(&mut ui).normalised();
    ui.click(&["Right"]);
    assert_eq!(drawn(&mut ui).normalised(), upright.transformed(Symmetry::Clockwise).normalised());
}

#[test]
fn a_part_that_is_turned_beside_another_moves_aside() {
    let mut ui = challenge("Periscope");
    ui.click(&["Reflector", "Reflector", "Eater", "Reflector"]);
    for _ in 0..4 {
        let before = drawn(&mut ui);
        ui.click(&["Right"]);
        assert_ne!(drawn(&mut ui), before, "{}", ui.game().message());
        assert!(ui.says("4 of 4 parts used"));
    }
}

#[test]
fn on_a_phone_cells_are_drawn_down_to_the_controls() {
    let mut ui = phone("Beehive");
    let controls = ui.control("Rules").rect().top() - 20.0;
    let lowest = ui.game().get::<View>().cell_at(Vec2::new(100.0, controls));
    assert!(!ui.game().get::<View>().visible().contains(lowest));
    assert!(ui.game().get::<Screen>().viewport.region().contains(lowest));
}

#[test]
fn the_samples_of_parts_pictures_and_fixed_cells_open_whole() {
    let open = |text: &str| {
        let mut game = Game::default();
        game.run(open_text(text));
        game.document().challenge.clone().expect("it is a challenge")
    };
    let parts = open(include_str!("../../../tests/samples/challenge-parts-1.rle"));
    assert!(parts.has_parts());
    assert_eq!(parts.goals.len(), 2);
    assert_eq!(parts.score(&parts.solution), 2);

    let picture = open(include_str!("../../../tests/samples/challenge-picture-1.rle"));
    let (generations, cells) = picture.picture().unwrap();
    assert_eq!(generations, 1);
    assert_eq!(cells.len(), 3);
    assert!(picture.is_proved);

    let fixed = open(include_str!("../../../tests/samples/challenge-fixed-1.rle"));
    assert_eq!(fixed.fixed.population(), 5);
}

#[test]
fn a_machine_fills_a_phones_width_even_under_a_browsers_bars() {
    let machines = levels().iter().filter(|level| level.chapter == Some(6));
    for Level { title, .. } in machines {
        for (height, least_share) in [(844.0, 0.99), (664.0, 0.8)] {
            let mut ui = Ui::of(Game::default(), 390.0, height);
            ui.game().run(level(title));
            ui.settle();
            let scene = super::scene(ui.game().document()).unwrap();
            let width = scene.width as f64 * ui.game().get::<View>().goal().zoom();
            assert!(
                width >= least_share * 390.0,
                "{title} is {width} wide at a height of {height}"
            );
        }
    }
}

#[test]
fn on_a_phone_a_button_zooms_in_on_the_part_in_hand_and_the_run_zooms_out() {
    let mut ui = phone("Power line");
    let zoom = |ui: &mut Ui| ui.game().get::<View>().goal().zoom();
    let whole_scene = zoom(&mut ui);
    ui.click(&["Eater", "Zoom in on the part"]);
    assert!(zoom(&mut ui) > 2.0 * whole_scene);
    assert_eq!(ui.game().get::<View>().goal().cell(), drawn(&mut ui).bounds().unwrap().centre());
    ui.click(&["Fit"]);
    assert_eq!(zoom(&mut ui), whole_scene);
    ui.click(&["Zoom in on the part", "Step"]);
    assert_eq!(zoom(&mut ui), whole_scene);
}

#[test]
fn undo_after_leaving_brings_back_the_challenge_with_its_tries() {
    let mut ui = Ui::desktop();
    ui.game().run(open_text(TEACHERS_CHALLENGE));
    let area = ui.game().document().challenge.as_ref().unwrap().area;
    draw(&mut ui, &[(area.right() - 1, area.bottom() - 1)]);
    ui.click(&["Start"]);
    ui.wait_for("Not yet");
    ui.click(&["Leave", "Undo"]);
    assert!(ui.has("Try 1") && ui.says("1 of 2 cells used"));
}

#[test]
fn leaving_a_hurried_run_for_the_lesson_does_not_hurry_the_lesson() {
    let mut ui = challenge("Periscope");
    ui.click(&["Eater", "Start"]);
    ui.game().until(|game| game.snapshot().generation() > 20);
    ui.game().run(level("Alone"));
    ui.settle();
    let speed = ui.game().document().notes.exercise.unwrap().speed;
    assert_eq!(ui.game().get::<Playback>().speed(), speed);
}

#[test]
fn a_second_window_with_the_same_challenge_open_does_not_undo_the_firsts_drawing() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(default(), data.path()), 1280.0, 720.0);
    let mut first = launch();
    let mut second = launch();
    first.click(&["Challenges", "Never say die"]);
    second.click(&["Challenges", "Never say die"]);
    draw(&mut first, &[(0, 0), (1, 0)]);
    wait_for_autosave(first.game());

    second.click(&["Challenges", "Close"]);
    draw(&mut second, &[(3, 3)]);
    second.click(&["Try 1"]);
    assert_eq!(drawn(&mut second), Cells::drawn("oo"));
}

#[test]
fn the_offer_of_the_lesson_covers_no_notice_and_keeps_out_of_the_tour() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(default(), data.path()), 1280.0, 720.0);
    let mut ui = launch();
    ui.game().run(Notice::new(Severity::Warning, "Read me"));
    ui.settle();
    assert!(ui.place_of("Read me").bottom() < ui.place_of("New to Life?").top());

    ui.game().run(open_text("https://example.org/#tour=formula"));
    wait_for_autosave(ui.game());
    drop(ui);
    let ui = launch();
    assert!(ui.has("Next stop") && !ui.has("Take the lesson"));
}
