//! One finger, two fingers, and a long press.

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

use super::{panel::Ui, *};

fn touch(game: &mut Game, id: u64, phase: TouchPhase, position: Vec2) {
    game.event(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id });
    game.settle();
}

#[test]
fn a_tap_draws_a_cell_and_a_drag_a_line() {
    let mut game = Game::default();
    let tapped = game.middle_of(0, 0);
    touch(&mut game, 1, Started, tapped);
    touch(&mut game, 1, Ended, tapped);

    let from = game.middle_of(0, 2);
    let to = game.middle_of(4, 2);
    touch(&mut game, 1, Started, from);
    touch(&mut game, 1, Moved, to);
    touch(&mut game, 1, Ended, to);
    assert_eq!(game.cells(), Cells::drawn("o//ooooo"));
}

#[test]
fn two_fingers_pan_and_pinch_and_draw_nothing() {
    let mut game = Game::default();
    let zoom = game.get::<View>().zoom();
    let left = game.middle_of(-4, 0);
    let right = game.middle_of(4, 0);
    // The first finger has already begun a line when the second lands.
    touch(&mut game, 1, Started, left - Vec2::X * 20.0);
    touch(&mut game, 1, Moved, left);
    touch(&mut game, 2, Started, right);
    let wide_left = left + Vec2::new(-64.0, 50.0);
    let wide_right = right + Vec2::new(64.0, 50.0);
    for (id, phase, position) in [
        (1, Moved, wide_left),
        (2, Moved, wide_right),
        (1, Ended, wide_left),
        (2, Ended, wide_right),
    ] {
        touch(&mut game, id, phase, position);
    }
    assert!((game.get::<View>().zoom() / zoom - 2.0).abs() < 0.01);
    assert!(game.middle_of(0, 0).distance(wide_left.midpoint(wide_right)) < 16.0);
    assert!(game.cells().is_empty());
}

/// A phone on which a cell has been pressed and held, and the finger lifted.
fn after_a_long_press() -> Ui {
    let mut ui = Ui::phone(Game::default());
    let game = ui.game();
    let position = game.middle_of(3, 1);
    touch(game, 1, Started, position);
    game.play(1);
    touch(game, 1, Ended, position);
    ui.settle();
    ui
}

#[test]
fn a_long_press_explains_a_cell_for_a_while_without_changing_it() {
    let mut ui = after_a_long_press();
    assert!(ui.says("x 3, y 1"));
    assert!(ui.game().cells().is_empty());
    ui.game().play(5);
    ui.settle();
    assert!(!ui.says("x 3, y 1"));
}

#[test]
fn a_touch_on_the_panel_puts_the_explanation_away() {
    let mut ui = after_a_long_press();
    let on_the_tabs = Vec2::new(100.0, 820.0);
    touch(ui.game(), 2, Started, on_the_tabs);
    ui.settle();
    assert!(!ui.says("x 3, y 1"));
}

#[test]
fn the_explanation_keeps_clear_of_a_selections_buttons() {
    let mut ui = after_a_long_press();
    ui.game().run(EditorRequest::Select(Some(Rect::new(0, 0, 2, 2))));
    ui.settle();
    let explanation = ui.place_of("x 3, y 1");
    for (name, place) in ui.controls() {
        assert!(!place.intersects(explanation), "it covers {name}");
    }
}
