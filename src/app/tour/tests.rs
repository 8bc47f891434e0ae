//! The tour, worked by its labels.

use crate::{
    app::tests::{game::Game, link_to, open_text, panel::Ui, wait_for_autosave},
    play::PlaybackRequest,
};

/// Starts the tour, and stops its run so that the test decides how far it goes.
fn on_tour() -> Ui {
    let mut ui = Ui::of(Game::default(), 1280.0, 1200.0);
    ui.click(&["Learn", "Tour: Life computes"]);
    ui.wait_for("A stream is a wire");
    assert!(ui.game().is_running());
    ui.game().run(PlaybackRequest::Pause);
    ui
}

fn let_it_settle(ui: &mut Ui) {
    ui.game().run(PlaybackRequest::Pause);
    let later = ui.game().snapshot().generation() + 30_000;
    ui.game().run(PlaybackRequest::GoTo(later));
    ui.settle();
}

#[test]
fn a_switch_lights_the_lamp_and_the_task_is_done() {
    let mut ui = on_tour();
    assert!(ui.has("lamp: off") && !ui.says("Done"));
    ui.click(&["Switch A"]);
    let_it_settle(&mut ui);
    assert!(ui.has("A: on") && ui.has("lamp: on") && ui.says("Done"));

    ui.click(&["Next stop"]);
    ui.wait_for("Two streams cancel");
    assert!(!ui.says("Done") && ui.says("both vanish"));
    ui.click(&["Two streams cancel"]);
    assert!(!ui.says("both vanish"));
    ui.click(&["End the tour"]);
    assert!(!ui.has("Next stop") && ui.has("A: off"));
}

#[test]
fn the_adder_shows_its_sum_in_digits() {
    let mut ui = on_tour();
    ui.click(&["All stops", "A four-bit adder"]);
    ui.wait_for("a=5");
    ui.click(&["b3: off"]);
    let_it_settle(&mut ui);
    assert!(ui.says("b=11") && ui.says("s=16"));
}

#[test]
fn a_typed_formula_is_built_and_travels_in_a_link() {
    let mut ui = on_tour();
    ui.click(&["All stops", "A formula of your own"]);
    ui.wait_for("Type a formula");
    ui.enter("Formulas", "wet = rain and and");
    assert!(ui.says("expected a name"));
    ui.enter("Formulas", "wet = rain and not roof");
    ui.wait_for("roof: off");
    ui.game().run(PlaybackRequest::Pause);
    assert!(ui.game().document().has_unsaved_work());

    let link = link_to(ui.game());
    let mut other = Ui::of(Game::default(), 390.0, 844.0);
    other.game().run(open_text(&link));
    other.wait_for("roof: off");
    assert!(other.has("Next stop"));
}

fn visit_formula_stop(ui: &mut Ui) {
    ui.game().run(open_text("https://example.org/#tour=formula"));
    ui.wait_for("Type a formula");
}

#[test]
fn coming_back_to_a_stop_brings_back_what_was_built_and_typed_there() {
    let mut ui = Ui::desktop();
    visit_formula_stop(&mut ui);
    ui.click(&["Previous stop", "Next stop"]);
    assert!(ui.has("door: off") && !ui.game().document().has_unsaved_work());

    ui.enter("Formulas", "wet = rain and not roof");
    ui.fill("Formulas", "dry = sun");
    ui.click(&["Previous stop", "All stops", "NOT", "All stops", "A formula of your own"]);
    assert!(ui.has("roof: off"));
    ui.click(&["Build"]);
    assert!(ui.has("sun: off"));
}

#[test]
fn a_formula_that_a_restart_brings_back_is_the_visitors_own() {
    let data = tempfile::tempdir().unwrap();
    let launch = || Ui::of(Game::launched(Default::default(), data.path()), 1280.0, 720.0);
    let mut ui = launch();
    visit_formula_stop(&mut ui);
    ui.enter("Formulas", "wet = rain and not roof; dry = not rain");
    ui.game().run(PlaybackRequest::Pause);
    wait_for_autosave(ui.game());
    drop(ui);

    let mut ui = launch();
    ui.click(&["Previous stop", "Next stop"]);
    assert!(ui.has("roof: off") && ui.says("dry: "));
}

#[test]
fn a_change_of_mode_loses_nothing_of_a_stop() {
    let mut ui = on_tour();
    ui.click(&["A: off"]);
    let_it_settle(&mut ui);
    ui.click(&["A: on"]);
    let_it_settle(&mut ui);
    ui.click(&["Wanderers", "Life"]);
    assert!(ui.has("lamp: off") && ui.says("Done"));

    visit_formula_stop(&mut ui);
    ui.fill("Formulas", "dry = sun");
    ui.click(&["Wanderers", "Life", "Build"]);
    assert!(ui.has("sun: off"));
}
