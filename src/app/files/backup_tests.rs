//! A backup takes a player's work to another computer, and loses nothing that is there.

use std::{fs, path::Path};

use bevy::prelude::*;
use lifelab_core::{
    life::Cells,
    model::{Edit, TaskPlace, achievements::Win, assignment::weeks},
};

use super::backup::Storage;
use crate::{
    app::{
        progress::PlayerProgress,
        tests::{game::Game, kept_drawings, panel::Ui, wait_for_autosave},
    },
    play::{Belongings, FileRequest, Files, Source},
};

fn launched(data: &Path) -> Game {
    let mut game = Game::launched(default(), data);
    game.run(Edit::Clear);
    game
}

fn win(game: &mut Game, title: &str, cells: usize) {
    let drawing = Cells::drawn(&"o".repeat(cells));
    game.get_mut::<PlayerProgress>().add_win(title, Win::by(&drawing));
}

fn best(game: &Game, title: &str) -> u64 {
    game.get::<PlayerProgress>().wins[title].cells
}

fn back_up(game: &mut Game, path: &Path) {
    let progress = game.get::<PlayerProgress>().0.clone();
    let belongings = Belongings { progress, boards: vec![game.document().clone()] };
    game.run(FileRequest::BackUp(path.into(), Box::new(belongings)));
    assert!(game.message().starts_with("Saved"), "{}", game.message());
}

fn restore(game: &mut Game, path: &Path) {
    game.run(FileRequest::Open(Source::File(path.into())));
    game.frames(2);
}

#[test]
fn a_backup_goes_from_home_to_school_and_the_better_results_stay() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work.lifelab-backup");
    let mut home = launched(&folder.path().join("home"));
    win(&mut home, "Beehive", 4);
    win(&mut home, "Five alive", 9);
    let patterns = home.get::<Files>().my_patterns().unwrap();
    fs::create_dir_all(patterns.join("ships")).unwrap();
    fs::write(patterns.join("ships/Row.rle"), "x = 3, y = 1\n3o!").unwrap();
    home.stroke(&[(0, 0), (1, 0)]);
    home.run(Edit::Clear);
    wait_for_autosave(&mut home);
    home.stroke(&[(0, 0), (2, 0)]);
    back_up(&mut home, &file);

    let mut school = launched(&folder.path().join("school"));
    win(&mut school, "Beehive", 6);
    win(&mut school, "Five alive", 5);
    school.stroke(&[(0, 0)]);
    restore(&mut school, &file);
    let report = "Restored 1 solution, 2 drawings, 1 pattern. Drawings are in File > Recent.";
    assert_eq!(school.message(), report);
    assert_eq!(school.snapshot().population(), 1);
    restore(&mut school, &file);
    assert_eq!(school.message(), "Everything in that backup is here already.");

    drop(school);
    let school = Game::launched(default(), &folder.path().join("school"));
    assert_eq!([best(&school, "Beehive"), best(&school, "Five alive")], [4, 5]);
    let drawings = kept_drawings(&school);
    assert!(drawings.contains(&Cells::drawn("oo")) && drawings.contains(&Cells::drawn("ooo")));
    assert!(school.get::<Files>().my_patterns().unwrap().join("ships/Row.rle").is_file());
}

#[test]
fn the_released_sample_is_restored_and_a_damaged_copy_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/work-1.lifelab-backup");
    let mut game = launched(folder.path());

    let damaged = folder.path().join("cut.lifelab-backup");
    fs::write(&damaged, &fs::read(&sample).unwrap()[..100]).unwrap();
    restore(&mut game, &damaged);
    assert!(game.message().starts_with("Nothing was restored"), "{}", game.message());

    restore(&mut game, &sample);
    assert_eq!(best(&game, "Alone"), 1);
    assert_eq!(kept_drawings(&game), [Cells::drawn("ooo")]);
}

#[test]
fn a_backup_is_offered_once_where_there_is_something_to_lose() {
    let folder = tempfile::tempdir().unwrap();
    let in_a_browser = || {
        let mut game = launched(folder.path());
        game.get_mut::<Storage>().may_be_deleted = || true;
        Ui::of(game, 1280.0, 720.0)
    };
    let mut ui = in_a_browser();
    assert!(!ui.has("Back up now"));
    for title in ["a", "b", "c", "d", "e"] {
        win(ui.game(), title, 1);
    }
    ui.wait_for("Back up now");
    ui.click(&["No thanks"]);
    assert!(!ui.has("Back up now"));

    drop(ui);
    assert!(!in_a_browser().has("Back up now"));
}

#[test]
fn restoring_keeps_both_drafts_of_an_assignment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.lifelab-backup");
    let drafts = &weeks::all()[..2];
    let [mut school, mut home] = [0, 1].map(|index| {
        let mut game = launched(&folder.path().join(index.to_string()));
        game.get_mut::<PlayerProgress>().classwork.draft.set(drafts[index].clone().into());
        game
    });
    back_up(&mut home, &path);
    restore(&mut school, &path);

    let classwork = &school.get::<PlayerProgress>().classwork;
    for draft in drafts {
        assert!(**classwork.draft.get() == *draft || classwork.workbook(&draft.id()).is_some());
    }
}

#[test]
fn restoring_keeps_the_work_on_an_assignment_that_one_side_has_removed() {
    let folder = tempfile::tempdir().unwrap();
    let with_work = folder.path().join("with.lifelab-backup");
    let without = folder.path().join("without.lifelab-backup");
    let place = TaskPlace { assignment: weeks::all()[0].id(), task: 2 };
    let answer = |game: &Game| {
        let workbook = game.get::<PlayerProgress>().classwork.workbook(&place.assignment)?;
        Some(workbook.page(place.task)?.answer.get().clone())
    };
    let mut home = launched(&folder.path().join("home"));
    let classwork = &mut home.get_mut::<PlayerProgress>().into_inner().classwork;
    classwork.add(weeks::all()[0].clone());
    classwork.page_mut(&place).unwrap().answer.set("The middle one".into());
    back_up(&mut home, &with_work);
    home.get_mut::<PlayerProgress>().classwork.remove(&place.assignment);
    back_up(&mut home, &without);

    let mut school = launched(&folder.path().join("school"));
    restore(&mut school, &with_work);
    restore(&mut school, &without);
    assert_eq!(answer(&school).as_deref(), Some("The middle one"));

    restore(&mut home, &with_work);
    assert_eq!(answer(&home).as_deref(), Some("The middle one"));
}
