use bevy_egui::egui::Key;
use lifelab_core::{
    find::lettering,
    life::{Cells, Rect},
    model::{Edit, link},
};

use crate::{
    app::tests::{
        game::{Clipboard, Game},
        kept_drawings, link_to, open_exercise, open_text,
        panel::Ui,
        wait_for_autosave,
    },
    play::{EditorRequest, FileRequest, Moment, PlaybackRequest, Request},
};

const TAKE: &str = "Put it on the board";

/// A game with `rle` on the board, all selected.
fn selected(rle: &str, width: f32, height: f32) -> Ui {
    let mut game = Game::default();
    game.run(open_text(rle));
    game.run(EditorRequest::SelectAll);
    Ui::of(game, width, height)
}

#[test]
fn back_at_the_start_finds_a_parent_and_undo_takes_it_back() {
    let mut ui = Ui::of(Game::with("Beehive"), 1280.0, 720.0);
    let beehive = ui.game().cells();
    ui.click(&["Back", "Not now"]);
    assert!(!ui.has("Find out"));

    ui.click(&["Back", "Find out", "More generations"]);
    ui.wait_for("The fewest possible in this box is 4 cells");
    assert_eq!(ui.game().cells(), beehive, "a preview changes nothing");
    ui.click(&[TAKE]);
    let grandparent = ui.game().cells();
    assert_eq!(grandparent.population(), 4);
    ui.click(&["Step", "Step"]);
    assert_eq!(ui.game().cells(), beehive);

    ui.click(&["Reset"]);
    assert_eq!(ui.game().cells(), grandparent);
    while ui.game().cells() != beehive || ui.game().snapshot().generation() > 0 {
        assert!(ui.game().session().history().can_undo());
        ui.game().run(Request::Undo);
    }
}

#[test]
fn the_find_that_is_leafed_to_is_taken_and_other_cells_stay() {
    let taken_after = |clicks: &[&str]| {
        let mut game = Game::default();
        game.run(open_text("#CXRLE Pos=0,0\nx = 42, y = 2\n2o38b2o$o39b2o!"));
        game.run(EditorRequest::Select(Some(Rect::new(0, 0, 2, 2))));
        let mut ui = Ui::phone(game);
        ui.click(&["Stabilise"]);
        ui.wait_for("That is proved");
        ui.click(clicks);
        ui.click(&[TAKE]);
        let still = ui.game().cells();
        ui.game().run(PlaybackRequest::Step);
        assert_eq!(ui.game().cells(), still);
        still.population()
    };
    assert_eq!(taken_after(&[]), 4 + 4);
    assert_eq!(taken_after(&["Next find", "Next find", "Previous find"]), 5 + 4);
}

#[test]
fn a_drawing_that_a_find_replaces_is_kept_in_recent() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(Default::default(), data.path());
    game.run(Edit::Clear);
    game.stroke(&[(0, 0), (3, 0)]);
    game.run(PlaybackRequest::GoTo(2));
    game.run(EditorRequest::SelectAll);
    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Before"]);
    ui.wait_for("The fewest possible");
    ui.click(&[TAKE]);
    wait_for_autosave(ui.game());
    assert_eq!(kept_drawings(ui.game()), [Cells::drawn("oooo")]);
}

#[test]
fn gliders_make_the_selection_where_it_was() {
    let mut ui = selected("x = 4, y = 4\nb2o$o2bo$o2bo$b2o!", 1280.0, 720.0);
    let pond = ui.game().cells();
    ui.click(&["From gliders"]);
    ui.wait_for("Find 1");
    ui.click(&[TAKE]);
    assert_eq!(ui.game().cells().population(), 10);
    ui.game().run(PlaybackRequest::GoTo(200));
    assert_eq!(ui.game().cells(), pond);
}

#[test]
fn an_oscillator_is_designed_in_an_empty_selection_and_none_is_a_proof() {
    let mut game = Game::default();
    game.run(EditorRequest::Select(Some(Rect::new(10, 10, 3, 3))));
    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Oscillator"]);
    ui.wait_for("1 find. It is proved");
    // A blinker needs the cell in the middle of the picture.
    ui.click(&["Dead", "Preview"]);
    ui.wait_for("No oscillator of period 2 with these cells fits in a 3x3 box");
    ui.click(&["Free", "Preview"]);
    ui.wait_for("1 find. It is proved");
    ui.click(&[TAKE]);
    assert_eq!(ui.game().cells().population(), 3);
    assert_eq!(ui.game().cells().state(lifelab_core::life::Point::new(11, 11)), 1);
}

#[test]
fn a_stopped_search_is_not_found_yet_and_can_go_on() {
    let mut game = Game::default();
    game.run(EditorRequest::Select(Some(Rect::new(0, 0, 20, 20))));
    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Oscillator"]);
    ui.click(&["More period"; 17]);
    ui.click(&["Stop"]);
    assert!(ui.says("Not found yet"));
    ui.click(&["Keep looking"]);
    assert!(ui.says("Looking…"));
}

#[test]
fn another_rule_is_refused_and_a_task_is_not_given_away() {
    let mut ui = selected("x = 2, y = 1, rule = B2/S/3\n2A!", 1280.0, 720.0);
    ui.click(&["Before"]);
    assert!(ui.game().message().contains("two states"));

    ui.game().run(open_exercise("Blinker"));
    let mut notes = (*ui.game().document().notes).clone();
    notes.exercise.as_mut().unwrap().hides_answers = true;
    ui.game().run(Edit::SetNotes(notes.into()));
    ui.game().run(EditorRequest::SelectAll);
    ui.game().run(PlaybackRequest::StepBack);
    ui.settle();
    assert!(!ui.has("Before") && !ui.has("Find out"));
}

#[test]
fn a_written_word_appears_and_waits_even_for_whoever_gets_the_link() {
    let mut ui = Ui::desktop();
    ui.click(&["Write a word"]);
    ui.fill("Word", "Ж");
    ui.wait_for("There is no letter for");
    ui.fill("Word", "Hi");
    ui.wait_for("spell it 2 generations later");
    ui.click(&[TAKE]);
    let word: Cells = lettering("HI").unwrap();
    assert_ne!(ui.game().cells(), word);

    let link = link_to(ui.game());
    assert_eq!(link::read(&link).unwrap().document.notes.name.as_deref(), Some("A hidden word"));
    let mut friend = Game::default();
    friend.run(open_text(&link));
    friend.send(PlaybackRequest::Start);
    friend.play(5);
    assert!(!friend.is_running());
    assert_eq!(friend.cells(), word);
}

/// A glider on the board, and the dialog with a scatter for "Hi".
fn with_a_word() -> Ui {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    ui.click(&["Write a word"]);
    ui.fill("Word", "Hi");
    ui.wait_for("spell it 2 generations later");
    ui
}

#[test]
fn copying_a_words_link_asks_for_the_site_once_and_leaves_the_board_alone() {
    let mut ui = with_a_word();
    ui.click(&["Copy link"]);
    ui.fill("Site", "https://example.org/");
    ui.click(&["Copy link"]);
    let linked = link::read(&ui.game().get::<Clipboard>().0).unwrap().document;
    assert_eq!(linked.notes.name.as_deref(), Some("A hidden word"));
    assert_eq!(ui.game().cells().population(), 5);

    ui.click(&["Another"]);
    ui.wait_for("spell it 2 generations later");
    ui.click(&["Copy link"]);
    assert!(ui.has("Copied") && !ui.has("Site"));
}

#[test]
fn saving_a_words_gif_leaves_the_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = with_a_word();
    // The dialog for files opens beside the board's own file.
    ui.game().run(FileRequest::Save(folder.path().join("glider.rle"), Moment::Start));
    ui.click(&["Save GIF"]);
    ui.keys(&[Key::Enter]);
    ui.wait_for("a-hidden-word.gif");
    let gif = folder.path().join("a-hidden-word.gif");
    ui.game().until(|_| gif.exists());
    assert!(std::fs::read(gif).unwrap().starts_with(b"GIF89a"));
    assert_eq!(ui.game().cells().population(), 5);
}

#[test]
fn a_selected_oscillator_offers_the_period_of_each_cell() {
    let mut ui = selected("x = 4, y = 2\nb3o$3o!", 1280.0, 720.0);
    ui.wait_for("Cell periods");
    ui.click(&["Cell periods"]);
    assert!(ui.has("p1: 2 cells") && ui.has("p2: 8 cells"));
}

#[test]
fn a_symmetric_soup_is_a_random_board() {
    let mut ui = Ui::desktop();
    ui.click(&["Pattern", "Random and symmetric"]);
    let soup = ui.game().cells().normalised();
    assert!(soup.population() > 300 && soup.orientations().all(|turned| turned == soup));
}

#[test]
fn a_link_that_arrives_during_a_search_closes_the_dialog() {
    let mut ui = selected("x = 4, y = 3\nb2o$o2bo$b2o!", 1280.0, 720.0);
    ui.click(&["Before"]);
    ui.wait_for("The fewest possible");
    ui.game().run(open_text("https://example.org/#pattern=glider"));
    ui.settle();
    assert!(!ui.has(TAKE));
    assert_eq!(ui.game().cells().population(), 5);
}
