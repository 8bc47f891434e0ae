//! Saving, opening, sharing and exporting never lose work, and never hold the game up.

use std::{fs, path::Path};

use bevy::prelude::*;
use lifelab_core::{
    export::{Export, ExportKind},
    life::{Cells, Coverage, Progress, Size},
    model::{Edit, Launch, Mode, Moment},
};
use tempfile::TempDir;

use crate::{
    app::{
        actions::Action,
        camera::View,
        tests::{
            SHARED_VIEW, cells_in, game::Game, kept_drawings, link_to, open_exercise, open_text,
            panel::Ui, wait_for_autosave, walled,
        },
    },
    play::{
        FileRequest, Files, JobKind, JobOutcome, Jobs, PlaybackRequest::*, Request, Source, Worth,
    },
};

fn save(path: &Path) -> FileRequest {
    FileRequest::Save(path.to_owned(), Moment::Current)
}

fn open(path: &Path) -> FileRequest {
    FileRequest::Open(Source::File(path.to_owned()))
}

/// Ctrl+S, for a board that has a file.
fn press_save(game: &mut Game) {
    game.0.world_mut().trigger(Action::Save);
    game.until(|game| game.message().starts_with("Saved"));
}

/// A game with an empty board, and a folder that holds its data folder and has room for files.
fn launched() -> (Game, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut game = relaunched(&folder);
    game.run(Edit::Clear);
    (game, folder)
}

fn relaunched(folder: &TempDir) -> Game {
    Game::launched(default(), &folder.path().join("data"))
}

fn row(length: usize) -> Cells {
    Cells::drawn(&"o".repeat(length))
}

#[test]
fn saving_a_later_generation_keeps_the_start_that_the_file_held() {
    for (opens_it, draws_later) in [(false, false), (true, false), (true, true)] {
        let (mut game, folder) = launched();
        let path = folder.path().join("mine.rle");
        game.choose("R-pentomino");
        game.stroke(&[(9, 9)]);
        let start = game.cells().normalised();
        game.run(save(&path));
        if opens_it {
            game.run(open(&path));
        }
        game.run(GoTo(3));
        if draws_later {
            game.stroke(&[(20, 20)]);
        }
        for _ in 0..3 {
            game.run(Step);
            game.run(save(&path));
        }
        assert_eq!(cells_in(&path), game.cells().normalised());
        assert!(kept_drawings(&game).contains(&start), "{opens_it} {draws_later}");
    }
}

#[test]
fn with_nowhere_to_keep_the_start_its_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let mut game = Game::with("R-pentomino");
    let start = game.cells().normalised();
    game.run(save(&path));
    game.run(Step);
    game.run(save(&path));
    assert!(game.message().starts_with("Nothing was saved"), "{}", game.message());
    assert_eq!(cells_in(&path), start);
}

#[test]
fn save_leaves_another_programs_changes_alone_and_keeps_both() {
    for restarts_in_between in [false, true] {
        let (mut game, folder) = launched();
        let path = folder.path().join("a.rle");
        fs::write(&path, "x = 3, y = 1\n3o!").unwrap();
        game.run(open(&path));

        let theirs = "#C Changed in an editor\nx = 3, y = 1\n3o!";
        fs::write(&path, theirs).unwrap();
        if restarts_in_between {
            drop(game);
            game = relaunched(&folder);
        }
        game.stroke(&[(3, 0)]);
        press_save(&mut game);
        assert!(game.message().contains("a.rle may hold another program's changes"));
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);

        // From now on the board belongs to the new file, and its own saves are no conflict.
        game.stroke(&[(4, 0)]);
        game.run(FileRequest::SaveAgain(Moment::Current));
        game.stroke(&[(5, 0)]);
        game.run(FileRequest::SaveAgain(Moment::Current));
        assert_eq!(cells_in(&folder.path().join("a 2.rle")), row(6));
        assert!(!folder.path().join("a 3.rle").exists());
    }
}

#[test]
fn save_drops_nothing_that_the_file_held() {
    let (mut game, folder) = launched();
    let path = folder.path().join("a.rle");
    let rule = "@RULE Spread\nA rule that grows.\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n\
        symmetries:rotate4\n0,1,0,0,0,1\n@ICONS\ncircles\n";
    let file = format!(
        "#N A solution\n#O Me\n#C A note\nx = 1, y = 1, rule = Spread\no!\nProse after the cells.\n{rule}"
    );
    fs::write(&path, file).unwrap();
    game.run(open(&path));
    game.stroke(&[(1, 0)]);
    drop(game);

    press_save(&mut relaunched(&folder));
    let saved = fs::read_to_string(&path).unwrap();
    for part in ["#N A solution", "#O Me", "A note", "2o!", "Prose after the cells.", rule] {
        assert!(saved.contains(part), "{part:?} is not in {saved}");
    }
}

#[test]
fn save_asks_for_a_name_where_it_would_overwrite_an_original() {
    let (mut game, folder) = launched();
    let my_patterns = game.get::<Files>().my_patterns().unwrap();
    fs::create_dir_all(&my_patterns).unwrap();
    let post = "Look at this!\n[code]\nx = 3, y = 1\n3o!\n[/code]\nRegards";
    let originals = [(my_patterns.join("a.rle"), "3o!"), (folder.path().join("post.rle"), post)];
    for (path, content) in originals {
        fs::write(&path, content).unwrap();
        game.run(open(&path));
        assert_eq!(game.cells(), row(3));
        assert_eq!(game.document().path(), None, "{content}");
    }
}

#[test]
fn save_writes_the_puzzles_solution_and_not_the_full_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solution.rle");
    let mut game = Game::default();
    game.run(Request::SetMode(Mode::Infection));
    game.run(Edit::SetTopology(walled(8, 8)));
    game.run(save(&path));
    for i in 0..8 {
        game.stroke(&[(i, i)]);
    }
    game.run(GoTo(7));
    press_save(&mut game);
    assert_eq!(game.snapshot().population(), 64);
    assert_eq!(cells_in(&path).population(), 8);
    assert!(!game.document().unsaved);
}

#[test]
fn a_saved_comparison_opens_with_both_boards() {
    let (mut game, folder) = launched();
    let path = folder.path().join("edges.rle");
    game.run(open_exercise("Wrapping against dead edges"));
    game.run(save(&path));
    game.run(GoTo(23));
    press_save(&mut game);

    game.run(open(&path));
    game.run(GoTo(23));
    assert_eq!(game.snapshot().comparison().unwrap().first_difference, Some(21));
}

#[test]
fn an_export_holds_nothing_up_and_closing_saves_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("gun.rle");
    let mut game = Game::with("Glider Gun");
    let export = Export {
        kind: ExportKind::Csv,
        generations: 9_000_000,
        every: 1,
        style: default(),
        framing: default(),
        options: default(),
    };
    game.send(FileRequest::Export(folder.path().join("long.csv"), export));
    game.send(Step);
    game.settle();
    assert_eq!(game.snapshot().generation(), 1);
    assert_eq!(game.get::<Jobs>().running().len(), 1);

    game.send(save(&board));
    game.close();
    game.until(|game| game.0.should_exit().is_some() && game.get::<Jobs>().running().is_empty());
    assert_eq!(cells_in(&board), game.cells().normalised());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the export left a file");
}

#[test]
fn saves_land_in_order_and_an_open_waits_for_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let mut game = Game::default();
    // Saving this takes far longer than saving the row that follows it.
    game.run(Edit::Random { coverage: Coverage::new(0.5), seed: 1, size: Size::fixed(1500, 1500) });
    game.send(save(&path));
    game.send(open_text("3o!"));
    game.send(save(&path));
    game.send(Edit::Clear);
    game.run(open(&path));
    assert_eq!(game.cells(), row(3));
}

#[test]
fn a_job_that_panics_gives_a_message_and_keeps_the_board() {
    async fn buggy(_: &Progress) -> Result<JobOutcome, Box<dyn std::error::Error>> {
        panic!("a bug, on purpose")
    }
    let mut game = Game::with("Glider");
    game.get_mut::<Jobs>().start("Editing", JobKind::Change, buggy);
    game.settle();
    let message = "Editing failed because of a bug in Lifelab. The board is as it was.";
    assert_eq!(game.message(), message);
    game.run(Step);
    assert_eq!(game.snapshot().generation(), 1);
    assert_eq!(game.snapshot().population(), 5);
}

#[test]
fn a_link_opens_its_board_and_says_where_the_visitors_drawing_went() {
    let mut teacher = Game::default();
    teacher.run(open_exercise("Toad"));
    teacher.run(GoTo(3));
    let link = Some(link_to(&mut teacher));

    let (mut student, folder) = launched();
    student.stroke(&[(0, 0), (6, 0)]);
    drop(student);
    let mut student = Game::launched(Launch { link, ..default() }, &folder.path().join("data"));
    assert_eq!(student.cells(), teacher.cells());
    assert_eq!(student.document().notes, teacher.document().notes);
    assert_eq!(student.get::<View>().framed(), SHARED_VIEW);
    assert_eq!(student.message(), "Your drawing is in File > Recent.");
    wait_for_autosave(&mut student);
    assert_eq!(kept_drawings(&student), [row(7)]);

    student.run(StepBack);
    assert_eq!(student.snapshot().generation(), 2);
    student.run(Edit::Reset);
    assert_eq!(student.snapshot().generation(), 0);
}

#[test]
fn save_never_writes_a_board_that_came_after_the_key_over_the_earlier_ones_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let mut game = Game::with("Glider");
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
fn no_drawing_is_ever_pushed_out_of_recent() {
    let (mut game, folder) = launched();
    let stranger = folder.path().join("data/displaced/mine.rle");
    fs::create_dir(stranger.parent().unwrap()).unwrap();
    fs::write(&stranger, "o!").unwrap();
    for length in 1..=54 {
        game.stroke(&[(1, 0), (length, 0)]);
        game.run(Edit::Clear);
    }
    for length in 60..120 {
        let path = folder.path().join(format!("row-{length}.rle"));
        fs::write(&path, format!("{length}o!")).unwrap();
        game.run(open(&path));
        game.run(Step);
    }
    wait_for_autosave(&mut game);

    let drawings = kept_drawings(&game);
    assert!((1..=54).all(|length| drawings.contains(&row(length))));
    assert_eq!(game.get::<Files>().kept().unwrap().list(Worth::Run).len(), 50);
    assert!(stranger.exists());
}

#[test]
fn recent_opens_a_board_whole_and_deletes_one_only_after_two_clicks() {
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0)] {
        let (mut game, _folder) = launched();
        game.run(Edit::Random { coverage: Coverage::new(0.3), seed: 7, size: Size::fixed(9, 9) });
        game.stroke(&[(20, 20)]);
        game.run(GoTo(5));
        let played = game.cells();
        game.choose("Block");
        wait_for_autosave(&mut game);

        let mut ui = Ui::of(game, width, height);
        ui.click(&["File", "Recent"]);
        ui.wait_for("run to 5");
        ui.click(&["Open Random, 30%, seed 7"]);
        assert_eq!(ui.game().cells(), played);
        assert_eq!(ui.game().document().start.generation(), 0);

        ui.game().choose("Block");
        wait_for_autosave(ui.game());
        assert_eq!(kept_drawings(ui.game()).len(), 1, "it is kept only once");
        ui.click(&["File", "Recent"]);
        ui.wait_for("run to 5");
        ui.click(&["Delete Random, 30%, seed 7"]);
        assert_eq!(kept_drawings(ui.game()).len(), 1);
        ui.click(&["Delete for good"]);
        assert_eq!(kept_drawings(ui.game()), []);
    }
}

#[test]
fn a_run_and_a_jump_stop_before_a_paste_that_lifelab_does_not_make() {
    for request in [Start, GoTo(100)] {
        let mut game = Game::default();
        game.run(open_text("#C [[ PASTET 5 PASTE 2o$2o! 20 20 ]]\nx = 3, y = 1\n3o!"));
        game.run(request);
        game.until(|game| !game.is_running());
        assert_eq!(game.snapshot().generation(), 4);
        assert!(game.message().contains("generation 5"), "{}", game.message());
    }
}

#[test]
fn a_file_of_several_patterns_on_the_command_line_offers_a_choice() {
    let folder = tempfile::tempdir().unwrap();
    let post = folder.path().join("post.txt");
    fs::write(&post, "#N Row\nx = 3, y = 1\n3o!\n\n#N Square\nx = 2, y = 2\n2o$2o!").unwrap();
    let launch = Launch { file: Some(post), ..default() };
    let mut ui = Ui::of(Game::launched(launch, &folder.path().join("data")), 1280.0, 720.0);
    ui.wait_for("Which pattern?");
    assert!(ui.has("Row") && ui.has("Square"));
}

#[test]
fn a_version_1_circuit_opens_with_its_switch_and_its_lamp() {
    let mut game = Game::default();
    game.run(open_text(include_str!("../../../tests/samples/circuit-1.rle")));
    let console = &game.document().notes.console;
    assert_eq!(console.switches[0].name, "a");
    assert_eq!(console.lamps[0].name, "y");
    assert!(!console.wires.is_empty());
}
