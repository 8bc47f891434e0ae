//! The lesson, the challenges, the field guide and the ladder.

use lifelab_core::model::campaign::levels;

use super::{panel::Ui, *};
use crate::app::camera::View;

fn challenge(title: &str) -> Ui {
    let mut ui = Ui::of(Game::default(), 1280.0, 900.0);
    ui.click(&["Challenges", title]);
    ui
}

fn draw(ui: &mut Ui, cells: &[(i64, i64)]) {
    cells.iter().for_each(|&cell| ui.game().stroke(&[cell]));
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
    assert_eq!(again.settings().achievements.won.len(), 7);
}

#[test]
fn failing_says_why_and_one_key_tries_again() {
    let mut ui = challenge("Beehive");
    draw(&mut ui, &[(0, 0), (1, 0), (2, 0)]);
    ui.click(&["Start"]);
    ui.wait_for("It leaves 1 blinker.");
    ui.game().until(|game| !game.is_running() && !game.is_busy());
    ui.game().chord(&[(KeyCode::Enter, Key::Enter)]);
    assert_eq!((ui.game().snapshot().generation(), ui.game().snapshot().population()), (0, 3));
    draw(&mut ui, &[(3, 0), (0, 3)]);
    ui.click(&["Start"]);
    ui.wait_for("2 of 3 stars");
    assert!(ui.says("It can be done with 4"));
    assert_eq!(ui.game().settings().achievements.won["Beehive"], 5);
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
fn a_teachers_challenge_travels_in_a_link() {
    let mut game = Game::default();
    game.run(open_text(include_str!("../../../tests/samples/challenge-1.rle")));
    let (site, view) = ("https://example.org/".into(), Rect::new(0, 0, 9, 9));
    game.run(FileRequest::Share { site, view, embedded: false });
    game.frames(1);
    let mut ui = Ui::desktop();
    ui.game().run(open_text(&game.get::<Clipboard>().0));
    ui.settle();
    assert!(ui.has("Make a boat from the block.") && ui.says("0 of 2 cells used · best known 1"));
    draw(&mut ui, &[(2, -1)]);
    ui.click(&["Start"]);
    ui.wait_for("3 of 3 stars");

    game.run(open_text("#C Lifelab challenge: budget=2\nx = 1, y = 1\no!"));
    assert!(game.message().contains("area= needs"), "{}", game.message());
}

#[test]
fn what_a_drawing_makes_is_a_find_and_what_the_library_holds_is_not() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::with("Pulsar");
    game.0.insert_resource(crate::play::Files::in_data_folder(data.path()));
    game.run(GoTo(6));
    game.frames(5);
    game.run(Edit::Clear);
    game.stroke(&[(0, 0), (3, 0)]);
    game.run(GoTo(6));
    game.until(|game| !game.settings().achievements.finds.is_empty());
    assert_eq!(Vec::from_iter(game.settings().achievements.finds.keys()), ["xs6_696"]);

    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Clear", "Field guide"]);
    assert!(ui.has("1 of 64 found"));
    ui.click(&["Found: Beehive"]);
    let document = ui.game().document();
    assert_eq!((document.start.population(), document.current.generation()), (4, 6));
}

#[test]
fn the_ladder_gives_stars_and_leads_up() {
    let mut ui = Ui::desktop();
    ui.click(&["Infection"]);
    draw(&mut ui, &[(0, 0), (1, 1), (2, 2)]);
    ui.click(&["Start"]);
    ui.wait_for("Can 3 cells take 4?");
    ui.settle();
    assert!(ui.has("2 of 3 stars"));
    ui.click(&["On to 4x4"]);
    assert_eq!(
        (ui.game().snapshot().topology(), ui.game().snapshot().population()),
        (walled(4, 4), 0)
    );
}

#[test]
fn a_contested_square_says_who_gets_it() {
    let mut ui = Ui::desktop();
    ui.game().run(open_text("x = 3, y = 1, rule = LifelabWanderers:P3,1\nC.G!"));
    ui.settle();
    ui.click(&["First"]);
    let middle = ui.game().middle_of(1, 0);
    ui.game().point_at(middle);
    ui.wait_for("2 want this square: the one heading east is first in reading order");
    ui.click(&["Merge", "Age", "Step"]);
    assert!(ui.game().snapshot().population() == 1 && ui.has("Steps since the last turn"));
}

#[test]
fn the_rules_are_a_click_away() {
    let mut ui = Ui::desktop();
    ui.click(&["Rules"]);
    assert!(ui.has("Empty, with exactly 3 neighbours"));
    ui.click(&["Hide the rules"]);
    assert!(!ui.has("Loneliness"));
}

#[test]
fn a_hint_outlasts_clear() {
    let mut ui = challenge("Traffic light");
    ui.click(&["Hint", "Show half", "Clear"]);
    assert!(ui.says("Try a letter T.") && ui.has("Show all"));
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
