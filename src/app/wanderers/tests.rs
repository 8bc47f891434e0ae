//! What the panel says of wanderers. The rules of their walk are tested in the core.

use crate::app::tests::{game::Game, open_text, panel::Ui};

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
fn the_mode_opens_on_a_scene_that_runs() {
    let data = tempfile::tempdir().unwrap();
    let mut ui = Ui::of(Game::launched(Default::default(), data.path()), 1280.0, 720.0);
    ui.click(&["Wanderers"]);
    assert!(ui.game().is_running() && ui.game().snapshot().population() == 100);
}

#[test]
fn a_scene_starts_again_under_another_way_and_says_who_got_the_square() {
    let mut ui = Ui::desktop();
    ui.click(&["Wanderers", "Crossing", "First"]);
    assert!(ui.game().is_running());
    ui.click(&["Reset", "Step", "Step", "Step"]);
    assert!(ui.has("Step 3, 2 want a square: the one heading south is first in reading order"));

    ui.game().stroke(&[(1, 1)]);
    let drawn = ui.game().cells();
    ui.click(&["Merge"]);
    assert_eq!(ui.game().cells(), drawn);
}
