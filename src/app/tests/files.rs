//! Saving, opening and exporting never lose work, and never hold the game up.

use std::fs;

use lifelab_core::{
    export::{Export, Kind},
    life::Progress,
};

use super::*;
use crate::{play, play::Outcome};

fn save(path: &Path) -> FileRequest {
    FileRequest::Save(path.to_owned(), Moment::Current)
}

fn is_in_recent(game: &Game, cells: &Cells) -> bool {
    game.settings().recent.iter().any(|path| cells_in(path) == cells.normalised())
}

#[test]
fn saving_a_later_generation_keeps_the_start_that_the_file_held() {
    for (opens_it, draws_later) in [(false, false), (true, false), (true, true)] {
        let data = tempfile::tempdir().unwrap();
        let path = data.path().join("mine.rle");
        let mut game = Game::launched(default(), data.path());
        game.choose("R-pentomino");
        game.stroke(&[(9, 9)]);
        let start = game.cells();
        game.run(save(&path));
        if opens_it {
            game.run(FileRequest::Open(Source::File(path.clone())));
        }
        game.run(GoTo(3));
        if draws_later {
            game.stroke(&[(20, 20)]);
        }
        // More saves than Recent has room for.
        for _ in 0..20 {
            game.run(Step);
            game.run(save(&path));
        }
        assert_eq!(cells_in(&path), game.cells().normalised());
        game.choose("Block");
        assert!(is_in_recent(&game, &start), "{opens_it} {draws_later}");
    }
}

#[test]
fn with_nowhere_to_keep_the_start_its_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) = (folder.path().join("mine.rle"), Game::with("R-pentomino"));
    let start = game.cells();
    game.run(save(&path));
    game.run(Step);
    game.run(save(&path));
    assert!(game.message().starts_with("Nothing was saved"), "{}", game.message());
    assert_eq!(cells_in(&path), start.normalised());
}

#[test]
fn save_writes_the_puzzles_solution_and_not_the_full_board() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) = (folder.path().join("solution.rle"), Game::default());
    game.run(Request::SetMode(Mode::Infection));
    game.run(Edit::SetTopology(walled(8, 8)));
    game.run(save(&path));
    (0..8).for_each(|i| game.stroke(&[(i, i)]));
    game.run(GoTo(7));
    game.0.world_mut().trigger(Action::Save);
    game.until(|game| !game.document().unsaved);
    assert_eq!((game.snapshot().population(), cells_in(&path).population()), (64, 8));
}

#[test]
fn an_export_holds_nothing_up_and_closing_saves_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (table, board) = (folder.path().join("long.csv"), folder.path().join("gun.rle"));
    let mut game = Game::with("Glider Gun");
    let (style, options) = default();
    let export = Export {
        kind: Kind::Csv,
        generations: 9_000_000,
        every: 1,
        style,
        framing: default(),
        options,
    };
    game.send(FileRequest::Export(table, export));
    game.send(Step);
    game.settle();
    assert_eq!((game.snapshot().generation(), game.get::<Jobs>().running().len()), (1, 1));

    game.send(save(&board));
    game.close();
    game.until(|game| game.0.should_exit().is_some() && game.get::<Jobs>().running().is_empty());
    assert_eq!(cells_in(&board), game.cells().normalised());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the export left a file");
}

#[test]
fn saves_land_in_order_and_an_open_waits_for_them() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) = (folder.path().join("a.rle"), Game::default());
    game.run(Edit::Random { coverage: Coverage::new(0.5), seed: 1, size: Size::fixed(1500, 1500) });
    for request in
        [save(&path).into(), open_text("3o!").into(), save(&path).into(), Edit::Clear.into()]
    {
        game.send::<Request>(request);
    }
    game.run(FileRequest::Open(Source::File(path)));
    assert_eq!(game.cells(), Cells::drawn("ooo"));
}

#[test]
fn a_job_that_panics_gives_a_message_and_keeps_the_board() {
    async fn buggy(_: &Progress) -> Result<Outcome, Box<dyn std::error::Error>> {
        panic!("a bug, on purpose")
    }
    let mut game = Game::with("Glider");
    game.get_mut::<Jobs>().start("Editing", play::Kind::Change, buggy);
    game.settle();
    assert_eq!(
        game.message(),
        "Editing failed because of a bug in Lifelab. The board is as it was."
    );
    game.run(Step);
    assert_eq!((game.snapshot().generation(), game.snapshot().population()), (1, 5));
}

#[test]
fn a_link_opens_its_board_and_keeps_the_visitors_drawing() {
    let mut teacher = Game::default();
    teacher.run(open_exercise("Toad"));
    let (site, view) = ("https://example.org/".into(), Rect::new(1, 1, 4, 4));
    teacher.run(FileRequest::Share { site, view, embedded: false });

    let data = tempfile::tempdir().unwrap();
    let mut student = Game::launched(default(), data.path());
    student.run(Edit::Clear);
    student.stroke(&[(0, 0), (6, 0)]);
    drop(student);
    let link = Some(teacher.get::<Clipboard>().0.clone());
    let mut student =
        Game::launched(lifelab_core::model::Launch { link, ..default() }, data.path());
    assert_eq!(
        (student.cells(), &student.document().notes),
        (teacher.cells(), &teacher.document().notes)
    );
    assert_eq!(student.get::<View>().framed(), view);
    student.until(|game| is_in_recent(game, &Cells::drawn("ooooooo")));
}

#[test]
fn save_never_writes_a_board_that_came_after_the_key_over_the_earlier_ones_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) = (folder.path().join("a.rle"), Game::with("Glider"));
    game.run(save(&path));
    game.send(open_text("3o!"));
    game.0.world_mut().trigger(Action::Save);
    game.until(|game| game.message().starts_with("Nothing was saved"));
    assert_eq!(cells_in(&path).population(), 5);
}

#[test]
fn a_failed_save_stays_on_show_while_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::with("Glider");
    game.run(save(&folder.path().join("missing/a.rle")));
    game.run(Step);
    game.stroke(&[(9, 9)]);
    assert!(game.message().ends_with("there is no such file or folder."), "{}", game.message());
}

#[test]
fn looking_through_many_files_pushes_out_neither_a_drawing_nor_a_strangers_file() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    game.run(Edit::Clear);
    game.stroke(&[(0, 0), (8, 0)]);
    let stranger = data.path().join("displaced/mine.rle");
    fs::create_dir(data.path().join("displaced")).unwrap();
    fs::write(&stranger, "o!").unwrap();
    for length in 10..45 {
        let path = data.path().join(format!("row-{length}.rle"));
        fs::write(&path, format!("{length}o!")).unwrap();
        game.run(FileRequest::Open(Source::File(path)));
        game.run(Step);
    }
    drop(game);
    assert!(is_in_recent(&Game::launched(default(), data.path()), &Cells::drawn("ooooooooo")));
    assert_eq!(fs::read_dir(data.path().join("displaced")).unwrap().count(), 50 + 2);
    assert!(stranger.exists());
}
