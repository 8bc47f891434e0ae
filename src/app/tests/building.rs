//! The tools for people who build patterns.

use lifelab_core::life::{Symmetry, Verdict};

use super::{panel::Ui, *};
use crate::{
    app::settings::PatternId,
    play::{Brush, DrawingTool, Envelope, Files, Mirror, PasteMode},
    shell::FromSystem,
};

const GLIDER: &str = ".o./..o/ooo";

fn board(picture: &str) -> Game {
    let mut game = Game::default();
    game.run(Edit::Stamp { erased: default(), cells: Cells::drawn(picture), is_borrowed: false });
    game
}

fn select(game: &mut Game, x: i64, y: i64, width: i64, height: i64) {
    game.run(EditorRequest::Select(Some(Rect::new(x, y, width, height))));
}

fn act(game: &mut Game, action: Action, times: usize) {
    for _ in 0..times {
        game.0.world_mut().trigger(action);
        game.settle();
    }
}

fn paste(game: &mut Game, text: &str) {
    game.run(EditorRequest::Float(Source::Text(text.into())));
}

#[test]
fn only_the_selection_is_advanced_rewound_and_nudged() {
    let blinker = Cells::drawn("ooo").translated(Point::new(20, 0));
    let with_glider = |x, y| Cells::drawn(GLIDER).translated(Point::new(x, y)).over(&blinker);
    let mut game = board(".o..................ooo/..o/ooo");
    select(&mut game, 0, 0, 3, 3);
    act(&mut game, Action::Advance, 4);
    assert_eq!((game.cells(), game.snapshot().generation()), (with_glider(1, 1), 0));
    act(&mut game, Action::Rewind, 12);
    assert_eq!(game.cells(), with_glider(-2, -2));
    game.chord(&[(KeyCode::ArrowRight, Key::ArrowRight)]);
    assert_eq!(game.cells(), with_glider(-1, -2));
    assert_eq!(game.editor().selected().unwrap().phase(), -8);
}

#[test]
fn what_does_not_repeat_goes_back_only_as_far_as_it_was_advanced() {
    let mut game = board(".oo/oo./.o.");
    let start = game.cells();
    select(&mut game, 0, 0, 3, 3);
    act(&mut game, Action::Advance, 3);
    act(&mut game, Action::Rewind, 4);
    assert_eq!(game.cells(), start);
    assert!(game.message().contains("no one past"), "{}", game.message());
}

#[test]
fn a_block_stays_whole_when_a_selection_has_been_over_it() {
    let mut game = board(".o...../..o..oo/ooo..oo");
    let start = game.cells();
    select(&mut game, 0, 0, 3, 3);
    for corner in [Point::new(3, 0), Point::new(4, 1), Point::ZERO] {
        game.run(EditorRequest::Lift);
        game.run(EditorRequest::Place(corner));
    }
    assert_eq!(game.cells(), start);
    act(&mut game, Action::NudgeRight, 4);
    act(&mut game, Action::Erase, 1);
    assert_eq!(game.cells(), Cells::drawn("/.....oo/.....oo"));
}

#[test]
fn a_paste_is_combined_by_or_copy_or_xor() {
    for (mode, result) in
        [(PasteMode::Or, "oooo"), (PasteMode::Copy, "o.oo"), (PasteMode::Xor, ".ooo")]
    {
        let mut game = board("oo.o");
        game.run(EditorRequest::SetPasteMode(mode));
        paste(&mut game, "obo!");
        game.run(EditorRequest::Place(Point::ZERO));
        assert_eq!(game.cells(), Cells::drawn(result), "{mode:?}");
    }
}

#[test]
fn text_with_no_rule_floats_under_the_boards_rule() {
    let rule: Rule = "B3/S2-i34q".parse().unwrap();
    for text in ["xq5_27", "3o$bo!", "#N T\n3o$bo!"] {
        let mut game = Game::default();
        game.run(Edit::SetRule(rule.clone()));
        game.run(Edit::Clear);
        paste(&mut game, text);
        assert_eq!(game.editor().floating().map(|it| it.cells.population()), Some(4), "{text}");
        assert_eq!(game.snapshot().rule(), Some(rule.clone()));
    }
}

#[test]
fn a_drag_pans_where_cells_are_smaller_than_pixels() {
    let mut game = Game::default();
    game.run(open_text("o1500bo!"));
    game.until(|game| !game.get::<View>().is_moving());
    let before = game.get::<View>().visible();
    game.drag(MouseButton::Left, &[Vec2::new(600.0, 300.0), Vec2::new(700.0, 300.0)]);
    assert_eq!(game.snapshot().population(), 2);
    assert!(game.get::<View>().visible().x < before.x);
}

#[test]
fn the_step_size_is_used_by_step_back_and_play() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    ui.click(&["Time"]);
    ui.enter("Step size", "46");
    ui.click(&["Step", "Step", "Step", "Back"]);
    assert_eq!(ui.game().snapshot().generation(), 92);
    ui.enter("Go to", "+35,328");
    assert_eq!(ui.game().snapshot().generation(), 35_420);
    for step in [30, 1 << 24] {
        let game = ui.game();
        let step = std::num::NonZeroU64::new(step).unwrap();
        let from = game.snapshot().generation();
        game.run(SetStep(step));
        game.run(Start);
        game.until(|game| game.snapshot().generation() >= from + 2 * step.get());
        game.run(Pause);
        assert_eq!((game.snapshot().generation() - from) % step, 0);
    }
}

#[test]
fn the_envelope_follows_a_jump_and_outlasts_reset_and_edits() {
    let mut game = board(GLIDER);
    act(&mut game, Action::Envelope, 1);
    game.run(GoTo(400));
    // The glider flies down the diagonal, so these are the cells at (at, at).
    let has = |game: &Game, at| game.get::<Envelope>().cells().state(Point::new(at, at)) == 1;
    game.until(|game| has(game, 102));
    game.run(Edit::Reset);
    game.stroke(&[(-9, 0)]);
    game.frames(3);
    assert!((1..102).all(|at| has(&game, at)) && !has(&game, 104));
    game.run(Edit::Clear);
    game.frames(1);
    assert!(game.get::<Envelope>().cells().is_empty());
}

#[test]
fn lines_and_rectangles_are_drawn_with_their_mirror_images() {
    for (tool, mirror, picture) in [
        ("Line", Mirror::LeftRight, "o......o/.o....o./..o..o.."),
        ("Rectangle", Mirror::None, "ooo/o.o/ooo"),
        ("Filled", Mirror::TopBottom, "ooo/ooo/ooo///ooo/ooo/ooo"),
        ("Line", Mirror::Turns, "o......o/.o....o./..o..o..///..o..o../.o....o./o......o"),
    ] {
        let mut game = Game::default();
        let centre = Some(Rect::new(0, 0, 8, 8));
        game.run(EditorRequest::SetBrush(Brush::new(DrawingTool::named(tool), mirror, centre)));
        game.stroke(&[(0, 0), (9, 4), (2, 2)]);
        assert_eq!(game.cells(), Cells::drawn(picture), "{tool}");
    }
}

#[test]
fn a_selection_is_identified_and_a_paste_foreseen() {
    let mut ui = Ui::of(board("ooo.....oo/........oo"), 1280.0, 720.0);
    select(ui.game(), 0, 0, 4, 2);
    ui.wait_for("Blinker · Oscillator, period 2");
    assert!(ui.says("heat 4 · volatility 0.8 · mod 1") && ui.says("3 cells · 4 x 2 at x 0, y 0"));
    ui.click(&["Copy apgcode"]);
    assert_eq!(ui.game().get::<Clipboard>().0, "xp2_7");
    ui.click(&["Clear"]);
    paste(ui.game(), "bo$2bo$3o!");
    ui.wait_for("The board then: Spaceship, c/4 diagonal, heading south-east");
    ui.click(&["Flip X"]);
    ui.wait_for("heading south-west");
}

#[test]
fn a_stamp_repeats_and_a_drag_fires_it() {
    let mut game = Game::default();
    game.chord(&[(KeyCode::Digit1, Key::Character("1".into()))]);
    game.drag(MouseButton::Left, &[Vec2::new(600.0, 300.0), Vec2::new(500.0, 220.0)]);
    game.until(|game| game.verdict().is_some_and(|it| it.motion().is_some()));
    assert!(matches!(game.verdict(), Some(Verdict::Spaceship { dx: -1, dy: -1, .. })));
    assert!(game.is_running() && game.editor().floating().is_some());
    game.run(Request::Cancel);
    assert!(game.editor().floating().is_none());
}

#[test]
fn a_board_that_dies_out_stops_and_says_so() {
    let mut game = Game::with("Diehard");
    game.run(SetSpeed(Speed::Rate(60)));
    game.run(Start);
    game.until(|game| !game.is_running() && !game.is_busy());
    assert_eq!(game.snapshot().generation(), 130);
    assert!(game.message().contains("died out"));
}

#[test]
fn a_kept_selection_and_a_folders_files_are_in_the_library() {
    let data = tempfile::tempdir().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for number in 0..5000 {
        let path = folder.path().join(format!("row-{number}.rle"));
        std::fs::write(path, format!("{}o!", number + 1)).unwrap();
    }
    let mut game = Game::with("Glider");
    game.0.insert_resource(Files::in_data_folder(data.path()));
    game.get_mut::<Settings>().folders.push(folder.path().into());
    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.click(&["Select", "Select all", "Keep"]);
    ui.enter("Name", "My/ship");
    ui.wait_for("Kept My/ship");
    let kept = std::fs::read_to_string(data.path().join("patterns/Myship.rle")).unwrap();
    assert!(kept.contains("#O Richard K. Guy"), "{kept}");

    ui.click(&["Clear", "Library", "My patterns"]);
    ui.wait_for("My/ship");
    ui.click(&["Favourite"]);
    assert!(matches!(ui.game().settings().favourites.last(), Some(PatternId::File(_))));
    ui.fill("Search", "row-4321");
    ui.wait_for("4,322 cells");
    ui.click(&["Stamp"]);
    assert_eq!(ui.game().editor().floating().unwrap().frame.width, 4322);
    ui.click(&["Library"]);
    ui.fill("Search", "row-1");
    ui.wait_for("row-10");
    assert!(ui.controls().len() < 150, "only the cards in sight are laid out");
}

#[test]
fn a_post_with_several_patterns_offers_a_choice() {
    let mut ui = Ui::desktop();
    let post = "Two:\n[code]#N First\nx = 3, y = 1\n3o![/code]\n[code]x = 4, y = 1\n4o![/code]";
    ui.game().0.world_mut().write_message(FromSystem::Pasted(post.into()));
    ui.wait_for("Pattern 2");
    ui.settle();
    assert!(ui.has("First"));
    ui.click(&["Load"]);
    assert_eq!(ui.game().snapshot().population(), 4);
}

#[test]
fn views_are_saved_with_the_board_and_a_pointer_leads_home() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    ui.click(&["Look"]);
    assert!(ui.says("Bounding box 3 x 3 at x 0, y 0") && !ui.has("To the pattern"));
    ui.enter("Place", "x = -5000, y = 70");
    let middle = |ui: &mut Ui| {
        ui.game().until(|game| !game.get::<View>().is_moving());
        ui.settle();
        ui.game().get::<View>().visible().centre()
    };
    assert!(Rect::new(-5001, 69, 3, 3).contains(middle(&mut ui)));
    ui.click(&["Views", "Save this view", "Views", "To the pattern"]);
    assert!(middle(&mut ui).x.abs() < 5);
    ui.click(&["Views", "View 1"]);
    assert!(middle(&mut ui).x < -4990);
    let saved_lines = ui.game().document().notes.lines();
    assert!(saved_lines.iter().any(|line| line.starts_with("Lifelab view: -50")));
}

#[test]
fn a_turned_selection_keeps_its_middle() {
    let mut game = board("ooooo");
    select(&mut game, 0, 0, 5, 1);
    game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::Clockwise)));
    assert_eq!(game.editor().selection(), Some(Rect::new(2, -2, 1, 5)));
}
