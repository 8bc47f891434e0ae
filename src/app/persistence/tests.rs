//! What the next launch, and another window, find in the data folder.

use std::{fs, io::Write, path::Path};

use bevy::prelude::*;
use lifelab_core::{
    life::Cells,
    model::{BuiltIn, Edit, Mode, Provenance, Speed},
    paint::Palette,
};

use super::{Autosave, store::Store};
use crate::{
    app::{
        actions::Action,
        camera::View,
        challenges::open_level,
        progress::PlayerProgress,
        screen::Screen,
        settings::Settings,
        tests::{
            game::{Game, fingerprint},
            kept_drawings, open_exercise, open_text, wait_for_autosave,
        },
    },
    play::{FileRequest, Notices, Playback, PlaybackRequest::*, Request, Severity, Source},
};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// Copies a folder with all that is in it, as a kill would leave it: without its locks.
fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap();
        if path.is_dir() {
            copy_folder(&path, &to.join(name));
        } else if name != "lock" {
            fs::copy(&path, to.join(name)).unwrap();
        }
    }
}

fn launch(data: &Path) -> Game {
    Game::launched(default(), data)
}

/// A window in which a row of this length has been drawn.
fn drawing(data: &Path, length: i64) -> Game {
    let mut game = launch(data);
    game.run(Edit::Clear);
    game.stroke(&[(1, 0), (length, 0)]);
    game
}

fn relaunch(mut game: Game, data: &Path) -> Game {
    game.frames(1);
    drop(game);
    launch(data)
}

fn win_the_first_step(game: &mut Game) {
    game.run(open_level(0));
    game.stroke(&[(1, 1)]);
    game.run(Start);
    game.until(|game| game.get::<PlayerProgress>().wins.contains_key("Alone"));
}

#[test]
fn a_first_launch_runs_a_new_soup_of_sprites() {
    let first_seed = || {
        let game = launch(tempfile::tempdir().unwrap().path());
        assert!(game.is_running());
        assert!(game.get::<Screen>().as_sprites);
        game.settings().seed
    };
    assert_ne!(first_seed(), first_seed());
}

#[test]
fn the_next_launch_picks_up_after_a_kill_and_after_an_exit() {
    for exits in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let mut game = launch(data.path());
        game.run(Request::SetMode(Mode::Infection));
        game.get_mut::<Settings>().style.palette = Palette::Classic;
        game.drag(MouseButton::Left, &[game.middle_of(0, 0), game.middle_of(2, 0)]);
        if exits {
            game.close();
            game.until(|game| game.0.should_exit().is_some());
        } else {
            wait_for_autosave(&mut game);
        }
        let left = tempfile::tempdir().unwrap();
        copy_folder(data.path(), left.path());

        let again = launch(left.path());
        assert_eq!(again.mode(), Mode::Infection);
        assert_eq!(again.cells(), Cells::drawn("ooo"));
        assert!(!again.is_running());
        assert_eq!(again.get::<View>().goal(), game.get::<View>().goal());
        assert_eq!(again.settings().style.palette, Palette::Classic);
        let life = |game: &Game| game.document_of(Mode::Life).current.population();
        assert_eq!(life(&again), life(&game));
    }
}

#[test]
fn every_modes_board_comes_back_with_its_ages_and_its_past() {
    for mode in Mode::ALL {
        let data = tempfile::tempdir().unwrap();
        let mut game = launch(data.path());
        game.run(Request::SetMode(mode));
        game.run(Edit::Clear);
        game.stroke(&[(0, 0), (2, 2)]);
        game.run(Step);
        let first = fingerprint(game.snapshot(), true);
        game.run(Step);
        let second = fingerprint(game.snapshot(), true);

        let mut game = relaunch(game, data.path());
        assert_eq!(fingerprint(game.snapshot(), true), second, "{mode:?}");
        game.run(StepBack);
        assert_eq!(fingerprint(game.snapshot(), true), first, "{mode:?}");
    }
}

#[test]
fn a_comparison_comes_back_with_both_boards() {
    let data = tempfile::tempdir().unwrap();
    let mut game = launch(data.path());
    game.run(open_exercise("Wrapping against dead edges"));
    game.run(GoTo(23));

    let game = relaunch(game, data.path());
    let both = game.snapshot().comparison().unwrap();
    assert_eq!(both.first_difference, Some(21));
    assert_eq!([both.original.population(), both.twin.population()], [5, 4]);
}

#[test]
fn leaving_a_challenge_after_a_relaunch_brings_back_the_drawing() {
    let data = tempfile::tempdir().unwrap();
    let mut game = drawing(data.path(), 4);
    game.run(open_level(8));

    let mut game = relaunch(game, data.path());
    assert!(matches!(game.document().built_in, Some(BuiltIn::Challenge(_))));
    game.run(Request::LeaveChallenge);
    assert_eq!(game.cells().normalised(), Cells::drawn("oooo"));
}

#[test]
fn an_end_without_another_frame_still_saves() {
    let data = tempfile::tempdir().unwrap();
    // This is all that Bevy does on a Mac's Cmd+Q.
    let mut game = drawing(data.path(), 4);
    game.0.world_mut().clear_all();
    assert_eq!(launch(data.path()).snapshot().population(), 4);
}

// Windows does not let a folder be deleted while a file in it is locked.
#[cfg(unix)]
#[test]
fn a_deleted_data_folder_is_made_again_with_every_board() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    let mut game = drawing(&data, 4);
    game.run(Request::SetMode(Mode::Infection));
    wait_for_autosave(&mut game);
    fs::remove_dir_all(&data).unwrap();
    game.stroke(&[(0, 0)]);

    let game = relaunch(game, &data);
    assert_eq!(game.document_of(Mode::Life).current.population(), 4);
    assert_eq!(game.document_of(Mode::Infection).current.population(), 1);
}

#[cfg(unix)]
#[test]
fn two_windows_do_not_share_a_folder_that_was_deleted_and_made_again() {
    let data = tempfile::tempdir().unwrap();
    let mut first = Store::unclaimed(data.path());
    let mut second = Store::unclaimed(data.path());
    first.claim().unwrap();
    second.claim().unwrap();
    // File times are coarser than this test is quick.
    std::thread::sleep(std::time::Duration::from_millis(20));
    fs::remove_dir_all(data.path()).unwrap();
    second.claim().unwrap();
    assert!(second.is_claimed());
    assert!(!first.is_claimed());
}

#[test]
fn a_second_windows_drawing_is_in_recent_once_both_have_closed() {
    let data = tempfile::tempdir().unwrap();
    drop([drawing(data.path(), 4), drawing(data.path(), 7)]);
    for message in ["A drawing from another window is in File > Recent.", ""] {
        let game = launch(data.path());
        assert_eq!(game.snapshot().population(), 4);
        assert_eq!(kept_drawings(&game), [Cells::drawn("ooooooo")]);
        assert_eq!(game.message(), message);
        assert!(game.get::<Notices>().latest().is_none_or(|it| it.severity == Severity::Info));
    }
}

#[test]
fn windows_that_are_open_together_share_their_stars() {
    let data = tempfile::tempdir().unwrap();
    let mut first = launch(data.path());
    let mut second = launch(data.path());
    win_the_first_step(&mut first);
    wait_for_autosave(&mut first);

    let has_the_star = |game: &Game| game.get::<PlayerProgress>().wins.contains_key("Alone");
    assert!(has_the_star(&launch(data.path())), "a window that opens later");
    second.0.world_mut().trigger(Action::Challenges);
    second.frames(1);
    assert!(has_the_star(&second), "a window that was already open");
    assert_eq!(second.get::<PlayerProgress>().wins["Alone"].solution, [(1, 1, 1)]);
}

#[test]
fn a_board_that_cannot_be_saved_stops_nothing_else() {
    let data = tempfile::tempdir().unwrap();
    // Permissions would not stop an administrator, but a folder in a file's place does.
    fs::create_dir_all(data.path().join("window-1/infection.board/in the way")).unwrap();
    let mut game = launch(data.path());
    win_the_first_step(&mut game);
    game.run(Request::LeaveChallenge);
    game.run(Edit::Clear);
    game.stroke(&[(1, 0), (4, 0)]);
    assert!(game.get::<Autosave>().flush().is_err());

    let game = relaunch(game, data.path());
    assert_eq!(game.snapshot().population(), 4);
    assert_eq!(game.get::<PlayerProgress>().wins.len(), 1);
}

#[test]
fn a_drawing_that_cannot_be_kept_is_not_overwritten_and_stops_nothing_else() {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("displaced"), "a file in the folder's place").unwrap();
    let mut game = drawing(data.path(), 4);
    wait_for_autosave(&mut game);
    game.run(open_text("bo$2bo$3o!"));
    game.run(Request::SetMode(Mode::Infection));
    game.stroke(&[(0, 0)]);
    game.until(|game| game.message().starts_with("Automatic saving failed"));

    let game = relaunch(game, data.path());
    assert_eq!(game.document_of(Mode::Life).current.population(), 4);
    assert_eq!(game.document_of(Mode::Infection).current.population(), 1);
}

#[test]
fn damaged_and_newer_files_are_set_aside_whole() {
    let data = tempfile::tempdir().unwrap();
    drop(drawing(data.path(), 4));
    let store = Store::unclaimed(data.path());
    let path = store.board_path(Mode::Life);
    let good = fs::read(&path).unwrap();

    let mut newer = flate2::write::GzEncoder::new(Vec::new(), default());
    newer.write_all(b"{\"version\":3}\n").unwrap();
    let mut cases = vec![(newer.finish().unwrap(), "newer")];
    for length in (0..good.len()).step_by(7) {
        cases.push((good[..length].to_vec(), "damaged"));
    }
    for (bytes, cause) in cases {
        fs::write(&path, &bytes).unwrap();
        let aside = store.load_board(Mode::Life).unwrap_err();
        assert!(aside.to_string().contains(cause), "{aside}");
        assert!(!path.exists());
        assert_eq!(fs::read(aside.moved_to.unwrap()).unwrap(), bytes);
    }
}

#[test]
fn a_data_folder_that_cannot_be_written_to_is_still_restored() {
    let data = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(SAMPLES).join("autosave-1"), &data.path().join("window-1"));
    fs::create_dir(data.path().join("window-1/lock")).unwrap();
    let game = launch(data.path());
    assert_eq!(game.document_of(Mode::Life).notes.name.as_deref(), Some("Glider"));
    assert!(game.message().starts_with("Nothing will be saved"), "{}", game.message());
}

#[test]
fn a_version_1_autosave_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(SAMPLES).join("autosave-1"), &data.path().join("window-1"));
    let game = launch(data.path());
    assert_eq!(game.message(), "");

    let life = game.document_of(Mode::Life);
    assert_eq!(life.notes.name.as_deref(), Some("Glider"));
    assert_eq!([life.start.generation(), life.current.generation()], [0, 4]);
    assert_eq!(life.current.population(), 5);
    let infection = game.document_of(Mode::Infection);
    assert_eq!([infection.start.population(), infection.current.population()], [8, 64]);
    let wanderers = game.document_of(Mode::Wander);
    assert_eq!(wanderers.current.generation(), 2);
    assert_eq!(wanderers.current.population(), 1);

    assert_eq!(game.mode(), Mode::Wander);
    assert_eq!(game.get::<Playback>().speed(), Speed::Rate(15));
    assert_eq!(game.get::<PlayerProgress>().record(8).unwrap().most_steps, 7);
    assert!(game.settings().trails);
    assert_eq!(game.settings().size.to_string(), "72x48");
}

/// Both samples were saved after the same play: a row of 7 was drawn and replaced, a row of 4 made a
/// beehive, the lesson's first step was won, and the solver's slowest start was set up.
#[test]
fn data_folders_of_every_version_open_whole() {
    for sample in ["data-folder-1", "data-folder-2"] {
        let data = tempfile::tempdir().unwrap();
        copy_folder(&Path::new(SAMPLES).join(sample), data.path());
        // The second launch reads what the first has written in today's form.
        let first = launch(data.path());
        assert_eq!(first.message(), "", "{sample}");
        let mut game = relaunch(first, data.path());

        let life = game.document_of(Mode::Life);
        assert_eq!(life.built_in, Some(BuiltIn::Challenge("Alone".into())), "{sample}");
        assert_eq!(game.document_of(Mode::Infection).provenance, Provenance::Solver, "{sample}");
        assert!(kept_drawings(&game).contains(&Cells::drawn("ooooooo")), "{sample}");

        let progress = game.get::<PlayerProgress>();
        assert!(progress.is_welcomed, "{sample}");
        assert_eq!(progress.wins["Alone"].cells, 1, "{sample}");
        let find = progress.finds["xs6_696"].file.clone().unwrap();
        game.run(FileRequest::Open(Source::Kept(data.path().join("finds").join(find))));
        assert_eq!(game.cells().normalised(), Cells::drawn("oooo"), "{sample}");
    }
}

#[test]
fn the_sample_of_tries_and_classwork_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    let window = data.path().join("window-1");
    fs::create_dir(&window).unwrap();
    fs::copy(Path::new(SAMPLES).join("progress-1.json"), window.join("progress.json")).unwrap();
    let game = relaunch(launch(data.path()), data.path());
    let progress = game.get::<PlayerProgress>();

    let attempts = &progress.attempts["Smile"];
    assert_eq!(attempts.unfinished().normalised(), Cells::drawn("o.o"));
    assert_eq!(attempts.tries()[0].words, "The picture lacks 3 cells");
    assert!(attempts.tries()[1].is_won);

    let hand_in = progress.classwork.listed()[0].1.hand_in();
    assert_eq!(hand_in.name, "Ada");
    assert_eq!(hand_in.work[0].drawing.as_ref().unwrap().as_text(), "1,1");
    assert_eq!(hand_in.work[2].answer, "The middle one");
}

#[test]
fn the_samples_of_a_comparison_and_of_a_rival_open_whole() {
    let mut game = Game::default();
    game.run(FileRequest::Open(Source::File(Path::new(SAMPLES).join("comparison-1.rle"))));
    assert!(game.snapshot().comparison().is_some());
    assert!(game.document().notes.exercise.unwrap().leaves_settings_alone);
    game.run(FileRequest::Open(Source::File(Path::new(SAMPLES).join("challenge-fixed-1.rle"))));
    assert_eq!(game.document().notes.rival(), Some(3));
}

#[test]
fn a_data_folder_that_never_worked_is_reported_until_that_is_dismissed() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "a file in the folder's place").unwrap();
    let mut game = drawing(&data, 3);
    game.until(|game| game.message().starts_with("Automatic saving failed"));
    game.stroke(&[(0, 5)]);
    assert!(game.message().starts_with("Automatic saving failed"));
}
