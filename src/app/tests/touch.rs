use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

use super::*;
use crate::app::{board_area::BoardArea, input::Pointer};

fn touch(game: &mut Game, id: u64, phase: TouchPhase, position: Vec2) {
    game.event(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id });
    game.settle();
}

#[test]
fn a_tap_draws_a_cell_and_a_drag_a_line() {
    let mut game = Game::default();
    let [tapped, from, to] = [(0, 0), (0, 2), (4, 2)].map(|(x, y)| game.middle_of(x, y));
    for (phase, position) in
        [(Started, tapped), (Ended, tapped), (Started, from), (Moved, to), (Ended, to)]
    {
        touch(&mut game, 1, phase, position);
    }
    assert_eq!(game.cells(), Cells::drawn("o//ooooo"));
}

#[test]
fn two_fingers_pan_and_pinch_and_draw_nothing() {
    let mut game = Game::default();
    let (zoom, left, right) =
        (game.get::<View>().zoom(), game.middle_of(-4, 0), game.middle_of(4, 0));
    // The first finger has already begun a line when the second lands.
    touch(&mut game, 1, Started, left - Vec2::X * 20.0);
    touch(&mut game, 1, Moved, left);
    touch(&mut game, 2, Started, right);
    let (wide_left, wide_right) = (left + Vec2::new(-64.0, 50.0), right + Vec2::new(64.0, 50.0));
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

#[test]
fn a_long_press_points_at_a_cell_without_changing_it() {
    let mut game = Game::default();
    let position = game.middle_of(3, 1);
    touch(&mut game, 1, Started, position);
    game.frames(40);
    touch(&mut game, 1, Ended, position);
    let target = game.get::<Pointer>().target(game.get::<BoardArea>(), game.get(), game.snapshot());
    assert_eq!(
        (target.map(|(_, cell)| cell), game.cells().population()),
        (Some(Point::new(3, 1)), 0)
    );
}
