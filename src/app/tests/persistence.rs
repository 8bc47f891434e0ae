use std::fs;

use lifelab_core::paint::Palette;

use super::*;
use crate::app::{persistence::Autosave, screen::Screen};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/autosave-1");

fn copy_window(from: &Path, data: &Path) {
    fs::create_dir(data.join("window-1")).unwrap();
    for file in fs::read_dir(from).unwrap().flatten().filter(|file| file.file_name() != "lock") {
        fs::copy(file.path(), data.join("window-1").join(file.file_name())).unwrap();
    }
}

fn drawing(data: &Path, length: i64) -> Game {
    let mut game = Game::launched(default(), data);
    game.run(Edit::Clear);
    game.stroke(&[(1, 0), (length, 0)]);
    game
}

fn wait_for_autosave(game: &mut Game) {
    game.frames(2);
    game.until(|game| !game.get::<Autosave>().is_pending());
}

#[test]
fn a_first_launch_runs_a_new_soup_of_sprites() {
    let seeds = [(); 2].map(|()| {
        let game = Game::launched(default(), tempfile::tempdir().unwrap().path());
        assert!(game.is_running() && game.get::<Screen>().as_sprites);
        game.get::<Settings>().seed
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn the_next_launch_picks_up_after_a_kill_and_after_an_exit() {
    for exits in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let mut game = Game::launched(default(), data.path());
        game.run(Request::SetMode(Mode::Infection));
        game.get_mut::<Settings>().style.palette = Palette::Classic;
        game.drag(MouseButton::Left, &[game.middle_of(0, 0), game.middle_of(2, 0)]);
        if exits {
            game.close();
            game.until(|game| game.0.should_exit().is_some());
        } else {
            wait_for_autosave(&mut game);
        }
        let (life, view) =
            (game.document_of(Mode::Life).current.population(), game.get::<View>().goal());
        // What is on the disk now is all that a kill would leave.
        let left = tempfile::tempdir().unwrap();
        copy_window(&data.path().join("window-1"), left.path());

        let game = Game::launched(default(), left.path());
        assert_eq!(
            (game.mode(), game.cells(), game.is_running()),
            (Mode::Infection, Cells::drawn("ooo"), false)
        );
        assert_eq!(
            (game.document_of(Mode::Life).current.population(), game.get::<View>().goal()),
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
    game.run(open_text("bo$2bo$3o!"));
    wait_for_autosave(&mut game);
    assert_eq!(cells_in(&game.settings().recent[0]), Cells::drawn("ooooo"));
}

#[test]
fn a_version_1_data_folder_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    copy_window(Path::new(SAMPLE), data.path());
    let game = Game::launched(default(), data.path());
    let settings = game.settings();
    assert_eq!(game.message(), "");
    let [life, infection, wanderers] = Mode::ALL.map(|mode| game.document_of(mode));
    assert_eq!(
        (life.notes.name.as_deref(), life.current.rule()),
        (Some("Glider"), Some(Rule::LIFE))
    );
    assert_eq!(
        (life.current.generation(), life.start.generation(), life.current.population()),
        (4, 0, 5)
    );
    assert_eq!((infection.current.population(), infection.start.population()), (64, 8));
    assert_eq!((wanderers.current.generation(), wanderers.current.population()), (2, 1));
    assert_eq!(
        (game.mode(), game.get::<Playback>().speed(), settings.records.0[&8].most_steps),
        (Mode::Wander, Speed::Rate(15), 7)
    );
    assert_eq!((settings.trails, settings.size.to_string()), (true, "72x48".into()));
}

#[test]
fn an_end_without_another_frame_still_saves() {
    let data = tempfile::tempdir().unwrap();
    // This is all that Bevy does on a Mac's Cmd+Q.
    let mut game = drawing(data.path(), 4);
    game.0.world_mut().clear_all();
    assert_eq!(Game::launched(default(), data.path()).snapshot().population(), 4);
}

#[test]
fn a_deleted_data_folder_is_made_again_with_every_board() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    let mut game = drawing(&data, 4);
    game.run(Request::SetMode(Mode::Infection));
    wait_for_autosave(&mut game);
    fs::remove_dir_all(&data).unwrap();
    game.stroke(&[(0, 0)]);
    game.close();
    game.until(|game| game.0.should_exit().is_some());
    drop(game);

    let game = Game::launched(default(), &data);
    let population = |mode| game.document_of(mode).current.population();
    assert_eq!([Mode::Life, Mode::Infection].map(population), [4, 1]);
}

#[test]
fn a_second_windows_drawing_is_in_recent_once_both_have_closed() {
    let data = tempfile::tempdir().unwrap();
    drop([drawing(data.path(), 4), drawing(data.path(), 7)]);
    for message in ["A drawing from another window is in Recent.", ""] {
        let game = Game::launched(default(), data.path());
        let recent: Vec<_> =
            game.settings().recent.iter().map(|it| cells_in(it).population()).collect();
        assert_eq!((game.snapshot().population(), recent, game.message()), (4, vec![7], message));
    }
}

#[test]
fn a_data_folder_that_cannot_be_written_to_is_still_restored() {
    let data = tempfile::tempdir().unwrap();
    copy_window(Path::new(SAMPLE), data.path());
    // Permissions would not stop an administrator, but a folder in the lock's place does.
    fs::create_dir(data.path().join("window-1/lock")).unwrap();
    let game = Game::launched(default(), data.path());
    assert_eq!(game.document_of(Mode::Life).notes.name.as_deref(), Some("Glider"));
    assert!(
        game.message().starts_with("Nothing will be saved automatically"),
        "{}",
        game.message()
    );
}
