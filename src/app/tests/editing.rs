//! Drawing, selecting, pasting, resizing, and undoing all of them.

use lifelab_core::life::{Random, Symmetry};
use proptest::prelude::{prop_assert_eq, proptest};

use super::{random_requests::random_request, *};
use crate::play::Forecast;

#[test]
fn a_fast_drag_there_and_back_leaves_a_whole_line_and_one_undo_step() {
    let mut game = Game::default();
    game.stroke(&[(0, 0), (29, 0), (0, 0)]);
    assert_eq!(game.cells(), Cells::drawn(&"o".repeat(30)));
    game.stroke(&[(3, 0), (40, 0)]);
    assert_eq!(game.snapshot().population(), 3);
    game.run(Request::Undo);
    game.run(Request::Undo);
    assert_eq!(game.snapshot().population(), 0);
    assert!(!game.session().history().can_undo());
}

#[test]
fn the_run_holds_while_the_button_is_down() {
    let mut game = Game::with("Blinker");
    game.run(Start);
    game.run(EditorRequest::BeginStroke(Point::new(20, 20), 1));
    game.play(1);
    assert_eq!(game.snapshot().generation(), 0);
    game.send(EditorRequest::EndStroke);
    game.play(1);
    assert_eq!(game.snapshot().generation(), 10);
}

#[test]
fn reset_or_undo_in_the_middle_of_a_drag_ends_the_stroke() {
    for (interruption, population) in [(Request::Undo, 0), (Edit::Reset.into(), 1)] {
        let mut game = Game::default();
        game.run(EditorRequest::BeginStroke(Point::ZERO, 1));
        game.run(interruption);
        game.run(EditorRequest::ExtendStroke(Point::new(9, 0)));
        assert_eq!(game.snapshot().population(), population);
        assert!(!game.editor().is_drawing());
    }
}

#[test]
fn resizing_keeps_the_drawing_and_reports_what_it_cuts_off() {
    let mut game = Game::on(walled(10, 10));
    game.stroke(&[(0, 9), (9, 9)]);
    game.run(Edit::SetTopology(walled(6, 1)));
    assert_eq!(game.cells(), Cells::drawn("oooooo"));
    assert_eq!(game.message(), "4 cells fell outside the board. Undo brings them back.");
    game.run(Request::Undo);
    assert_eq!(game.snapshot().population(), 10);
    assert_eq!(game.snapshot().topology(), walled(10, 10));
}

#[test]
fn resizing_after_a_run_keeps_what_is_on_show_and_reports_what_the_start_loses() {
    let mut game = Game::on(walled(72, 48));
    game.stroke(&[(0, 0), (1, 0)]);
    game.stroke(&[(68, 45), (70, 45)]);
    game.run(GoTo(2));
    game.run(Edit::SetTopology(walled(20, 20)));
    assert_eq!(game.cells().normalised(), Cells::drawn("ooo"));
    assert_eq!(
        game.message(),
        "2 cells of the start fell outside the board. Undo brings them back."
    );
    game.run(Edit::Reset);
    assert_eq!(game.snapshot().population(), 3);
}

#[test]
fn a_rule_with_fewer_states_reports_both_losses() {
    let mut game = Game::default();
    game.run(open_text("x = 5, y = 1, rule = /2/3\n2A2.B!"));
    game.run(Step);
    game.run(Edit::SetRule(Rule::LIFE));
    assert!(game.message().starts_with("2 cells on show and 1 cell of the start had states"));
}

#[test]
fn a_copy_floats_turns_and_is_placed() {
    let mut game = Game::default();
    game.stroke(&[(0, 0), (2, 0), (2, 1)]);
    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Cut);
    let text = game.get::<Clipboard>().0.clone();
    assert!(text.contains("3o$2bo!") && game.cells().is_empty(), "{text}");

    game.run(EditorRequest::Float(Source::Text(text)));
    game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::Clockwise)));
    assert_eq!(*game.editor().floating().unwrap().cells, Cells::drawn(".o/.o/oo"));
    game.run(EditorRequest::Place(Point::new(1, 1)));
    assert_eq!(game.cells(), Cells::drawn("/..o/..o/.oo"));
}

#[test]
fn four_turns_of_a_selection_change_nothing() {
    let mut game = Game::with("Acorn");
    let start = game.cells();
    game.run(EditorRequest::Select(start.bounds().map(|bounds| Rect { height: 4, ..bounds })));
    for turn in 1..=4 {
        game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::Clockwise)));
        assert_eq!(game.cells() == start, turn == 4);
    }
}

#[test]
fn a_selection_that_is_flipped_and_put_back_in_place_stays_flipped() {
    let mut game = Game::default();
    game.stroke(&[(0, 0), (0, 1), (1, 1)]);
    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Lift);
    game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::FlipX)));
    game.run(EditorRequest::Place(Point::ZERO));
    assert_eq!(game.cells(), Cells::drawn(".o/oo"));
}

#[test]
fn moving_a_selection_is_one_undo_step() {
    let mut game = Game::default();
    game.stroke(&[(0, 0), (1, 0)]);
    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Lift);
    game.run(EditorRequest::Place(Point::new(1, 1)));
    assert_eq!(game.cells(), Cells::drawn("/.oo"));
    assert_eq!(game.editor().selection(), Some(Rect::new(1, 1, 2, 1)));
    game.run(Request::Undo);
    assert_eq!(game.cells(), Cells::drawn("oo"));
}

#[test]
fn dragging_aims_a_new_wanderer_and_flipping_turns_it_round() {
    let mut game = Game::default();
    game.run(Request::SetMode(Mode::Wander));
    game.run(Edit::Clear);
    game.stroke(&[(3, 3), (9, 4)]);
    let heading = |game: &Game| {
        let wanderers = game.snapshot().swarm().unwrap().wanderers();
        wanderers.iter().map(|wanderer| wanderer.direction.name()).collect::<Vec<_>>()
    };
    assert_eq!(heading(&game), ["east"]);
    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::FlipX)));
    assert_eq!(heading(&game), ["west"]);
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn undoing_everything_restores_the_start_and_redoing_it_the_end(seed: u64) {
        let mut game = Game::default();
        let boards = |game: &Game| Mode::ALL.map(|mode| fingerprint(&game.document_of(mode).current, true));
        let start = boards(&game);
        let mut random = Random::new(seed);
        for _ in 0..60 {
            game.run(random_request(&mut random));
            game.frames(2);
        }
        game.run(Pause);
        let end = boards(&game);

        let mut undone = [0; Mode::ALL.len()];
        for mode in Mode::ALL {
            game.run(Request::SetMode(mode));
            while game.session().history().can_undo() {
                game.run(Request::Undo);
                undone[mode as usize] += 1;
            }
        }
        prop_assert_eq!(boards(&game), start);
        for mode in Mode::ALL {
            game.run(Request::SetMode(mode));
            for _ in 0..undone[mode as usize] {
                game.run(Request::Redo);
            }
        }
        prop_assert_eq!(boards(&game), end);
    }
}

/// This many cells go to a worker, where a smaller selection is dealt with in place.
#[test]
fn a_large_selection_is_turned_cut_pasted_and_kept_by_errands() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::default();
    let size = Size::fixed(520, 500);
    game.run(Edit::Random { coverage: Coverage::new(0.3), seed: 1, size });
    let turned = game.cells().transformed(Symmetry::Clockwise).normalised();

    game.run(EditorRequest::SelectAll);
    game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::Clockwise)));
    assert!(game.cells().normalised() == turned);
    game.until(|game| game.get::<Forecast>().selected().is_some());
    assert_eq!(game.get::<Forecast>().selected().unwrap().population, turned.population());

    game.run(EditorRequest::Keep(data.path().into(), "Soup".into()));
    assert!(cells_in(&data.path().join("Soup.rle")) == turned);

    game.run(EditorRequest::Cut);
    assert!(game.cells().is_empty());
    // A board that is not empty takes the paste in hand, and does not open it.
    game.stroke(&[(-5, -5)]);
    let copied = game.get::<Clipboard>().0.clone();
    game.run(EditorRequest::Float(Source::Text(copied)));
    game.until(|game| game.get::<Forecast>().after_paste().is_some());
    game.run(EditorRequest::Place(Point::ZERO));
    assert!(game.cells().clipped(Rect::new(0, 0, 600, 600)) == turned);
}
