//! What counts as a find, and going back to one.

use lifelab_core::model::Edit;

use crate::{
    app::{
        progress::PlayerProgress,
        tests::{game::Game, panel::Ui},
    },
    play::{Files, PlaybackRequest::GoTo},
};

const BEEHIVE: &str = "xs6_696";
const PENTADECATHLON: &str = "xp15_4r4z4r4";

fn finds(game: &Game) -> Vec<&str> {
    game.get::<PlayerProgress>().finds.keys().map(String::as_str).collect()
}

fn make_a_beehive(game: &mut Game) {
    game.run(Edit::Clear);
    game.stroke(&[(0, 0), (3, 0)]);
    game.run(GoTo(6));
    game.until(|game| !finds(game).is_empty());
}

#[test]
fn what_a_drawing_makes_is_a_find_and_what_the_library_holds_is_not() {
    let mut game = Game::with("Pulsar");
    game.run(GoTo(6));
    game.frames(5);
    make_a_beehive(&mut game);
    assert_eq!(finds(&game), [BEEHIVE]);
}

#[test]
fn choosing_a_find_points_it_out_on_a_board_that_can_find_more() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::default();
    game.0.insert_resource(Files::in_data_folder(data.path()));
    make_a_beehive(&mut game);

    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Clear", "Field guide"]);
    assert!(ui.has("1 of 64 found"));
    ui.click(&["Found: Beehive"]);
    ui.wait_for("Your find: Beehive");
    let game = ui.game();
    assert_eq!(game.document().start.population(), 4);
    assert_eq!(game.snapshot().generation(), 6);
    assert!(game.settings().recent.is_empty());

    game.stroke(&[(0, 30), (9, 30)]);
    game.run(GoTo(40));
    game.until(|game| finds(game).contains(&PENTADECATHLON));
}

#[test]
fn an_object_that_is_tracked_down_is_a_find() {
    let mut ui = Ui::desktop();
    ui.click(&["Field guide", "Track 3"]);
    assert!(ui.says("a still life of 6 cells"));
    let missing = ui.game().document().challenge.as_ref().unwrap().solution.clone();
    for (cell, _) in missing.iter() {
        ui.game().stroke(&[(cell.x, cell.y)]);
    }
    ui.click(&["Start"]);
    ui.wait_for("You have tracked down a beehive");
    ui.click(&["To the guide"]);
    assert!(ui.has("Found: Beehive"));
}
