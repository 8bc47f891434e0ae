//! A mode is a plugin: the game runs without any one of them.

use super::{panel::Ui, *};
use crate::app::{GamePlugins, life::LifePlugin, persistence::begin, wanderers::WanderersPlugin};

#[test]
fn the_game_runs_without_wanderers_and_leaves_their_board_alone() {
    let data = tempfile::tempdir().unwrap();
    let mut whole = Game::launched(default(), data.path());
    whole.run(Request::SetMode(Mode::Wander));
    whole.stroke(&[(1, 1)]);
    drop(whole);

    let mut game = Game::of(GamePlugins.build().disable::<WanderersPlugin>());
    begin(game.0.world_mut(), default(), Some(data.path()));
    let mut ui = Ui::of(game, 1280.0, 720.0);
    assert!(ui.has("Infection") && !ui.has("Wanderers"));
    let game = ui.game();
    game.choose("Blinker");
    game.run(Start);
    game.play(1);
    assert_eq!((game.mode(), game.snapshot().generation()), (Mode::Life, 10));
    game.run(open_exercise("A single wanderer"));
    assert_eq!(game.message(), "This build of Lifelab has no Wanderers mode.");
    drop(ui);

    let whole = Game::launched(default(), data.path());
    assert_eq!(whole.document_of(Mode::Wander).current.population(), 2);
}

#[test]
fn the_game_runs_without_life() {
    let mut game = Game::of(GamePlugins.build().disable::<LifePlugin>());
    game.stroke(&[(0, 0), (1, 1)]);
    game.run(Start);
    game.play(1);
    assert_eq!((game.mode(), game.cells()), (Mode::Infection, Cells::drawn("oo/oo")));
}

#[test]
fn bevys_state_follows_the_board_that_is_opened() {
    let mut game = Game::default();
    game.run(open_exercise("A queue of wanderers"));
    assert_eq!(game.get::<State<crate::app::modes::Playing>>().get().0, Mode::Wander);
    game.run(Start);
    game.play(1);
    assert_eq!(game.cells().bounds(), Some(Rect::new(3, 4, 4, 1)));
}
