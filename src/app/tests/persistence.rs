use super::*;
use crate::{
    app::{autosave::Autosave, screen::Screen, settings::Settings},
    formats,
    life::Rule,
    model::{Mode, Source},
    paint::Palette,
};

fn wait_for_autosave(game: &mut Game) {
    game.frames(2);
    game.until(|game| !game.get::<Autosave>().is_pending());
}

#[test]
fn a_first_launch_runs_a_new_soup_of_sprites() {
    let seeds = [(); 2].map(|()| {
        let game = Game::launched(default(), tempfile::tempdir().unwrap().path());
        assert!(game.grid().is_running() && game.get::<Screen>().as_sprites);
        game.get::<Settings>().seed
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn the_next_launch_picks_up_after_a_kill_and_after_an_exit() {
    for exits in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Game::launched(default(), data.path());
        game.run(Command::SetMode(Mode::Infection));
        game.0.world_mut().resource_mut::<Settings>().style.palette = Palette::Classic;
        game.drag(MouseButton::Left, &[game.middle_of(0, 0), game.middle_of(2, 0)]);
        if exits {
            game.0.world_mut().write_message(AppExit::Success);
            game.frames(1);
        } else {
            wait_for_autosave(&mut game);
        }
        let (life, view) =
            (game.grid().board_of(Mode::Life).world.population(), game.get::<View>().goal());
        drop(game);

        let game = Game::launched(default(), data.path());
        assert_eq!(
            (game.grid().mode(), game.cells(), game.grid().is_running()),
            (Mode::Infection, Cells::drawn("ooo"), false)
        );
        assert_eq!(
            (game.grid().board_of(Mode::Life).world.population(), game.get::<View>().goal()),
            (life, view)
        );
        assert_eq!(game.get::<Settings>().style.palette, Palette::Classic);
    }
}

#[test]
fn a_drawing_that_another_board_displaces_is_among_the_recent_files() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    game.run(Edit::Clear);
    game.drag(MouseButton::Left, &[game.middle_of(30, 20), game.middle_of(34, 20)]);
    game.run(Command::Open(Source::Text("bo$2bo$3o!".into())));
    wait_for_autosave(&mut game);
    let kept = formats::read_file(&game.get::<Settings>().recent[0]).unwrap().pattern;
    assert_eq!(kept.shape.cells().unwrap().normalised(), Cells::drawn("ooooo"));
}

#[test]
fn a_version_1_data_folder_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("window-1")).unwrap();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/autosave-1"))
        .unwrap()
        .flatten()
    {
        std::fs::copy(file.path(), data.path().join("window-1").join(file.file_name())).unwrap();
    }
    let game = Game::launched(default(), data.path());
    let (grid, settings) = (game.grid(), game.get::<Settings>());
    assert_eq!(grid.notice(), None);
    let [life, infection, wanderers] = Mode::ALL.map(|mode| grid.board_of(mode));
    assert_eq!((life.notes.name.as_deref(), life.world.rule()), (Some("Glider"), Some(Rule::LIFE)));
    assert_eq!(
        (life.world.generation(), life.setup.generation(), life.world.population()),
        (4, 0, 5)
    );
    assert_eq!((infection.world.population(), infection.setup.population()), (64, 8));
    assert_eq!((wanderers.world.generation(), wanderers.world.population()), (2, 1));
    assert_eq!(
        (grid.mode(), grid.speed(), grid.records().0[&8].most_steps),
        (Mode::Wander, Speed::Rate(15), 7)
    );
    assert_eq!((settings.trails, settings.size.to_string()), (true, "72x48".into()));
}
