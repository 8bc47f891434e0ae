//! Each mode keeps its own view.

use bevy::prelude::*;
use lifelab_core::{life::Point, model::Mode};

use super::{Pose, View};
use crate::{
    app::tests::{game::Game, open_text},
    play::Request,
};

/// Pans and zooms, and gives the pose that results.
fn look_around(game: &mut Game) -> Pose {
    let mut view = game.get_mut::<View>();
    view.drag(Vec2::new(90.0, -40.0));
    view.pinch(Vec2::new(500.0, 300.0), 1.5);
    game.frames(2);
    game.get::<View>().goal()
}

#[test]
fn changing_mode_and_back_keeps_the_view() {
    let mut game = Game::with("Glider");
    let in_life = look_around(&mut game);
    game.run(Request::SetMode(Mode::Wander));
    assert_ne!(game.get::<View>().goal(), in_life);
    let in_wander = look_around(&mut game);

    game.run(Request::SetMode(Mode::Life));
    assert_eq!(game.get::<View>().goal(), in_life);
    game.run(Request::SetMode(Mode::Wander));
    assert_eq!(game.get::<View>().goal(), in_wander);
}

#[test]
fn a_file_that_changes_the_mode_is_brought_into_view() {
    let mut game = Game::with("Glider");
    game.get_mut::<View>().centre_on(Point::new(5000, 0));
    game.run(Request::SetMode(Mode::Wander));
    game.run(open_text("3o!"));
    assert_eq!(game.mode(), Mode::Life);
    assert!(game.get::<View>().visible().encloses(game.snapshot().bounds().unwrap()));
}
