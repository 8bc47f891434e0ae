//! The panel's pages and dialogs, worked by the names of their controls.

use bevy_egui::egui;
use lifelab_core::paint::{Colouring, Palette};

use super::{panel::Ui, *};
use crate::{
    app::board_area::BoardArea,
    play::{Notice, Severity},
    shell::FromSystem,
};

#[test]
fn the_transport_runs_steps_and_resets() {
    let mut ui = Ui::desktop();
    ui.click(&["Pattern", "Blinker", "Step", "Step", "Step", "Back"]);
    assert_eq!(ui.game().snapshot().generation(), 2);
    ui.wait_for("Oscillator, period 2");
    ui.click(&["Faster", "Start"]);
    assert!(ui.game().is_running());
    assert_eq!(ui.game().get::<Playback>().speed(), Speed::Rate(15));
    ui.click(&["Pause", "Reset"]);
    assert!(!ui.game().is_running());
    assert_eq!(ui.game().snapshot().generation(), 0);
    ui.click(&["Clear"]);
    assert!(ui.game().cells().is_empty());
    ui.click(&["Undo"]);
    assert_eq!(ui.game().snapshot().population(), 3);
}

#[test]
fn a_seed_gives_its_soup_and_a_bad_one_a_message() {
    let mut ui = Ui::desktop();
    assert!(!ui.has("Seed") && !ui.has("Coverage"));
    ui.click(&["Random"]);
    ui.enter("Seed", "11");
    let soup = ui.game().cells();
    assert!(ui.has("Random, 30%, seed 11") && soup.population() == 1037);
    ui.enter("Seed", "eleven");
    assert!(ui.says("is not a seed") && ui.game().cells() == soup);
    ui.click(&["Dismiss"]);
    assert!(!ui.says("is not a seed"));
}

#[test]
fn the_board_page_sets_edges_size_and_rule() {
    let mut ui = Ui::desktop();
    ui.click(&["Board", "Wrap", "Rule", "HighLife", "Use on my board"]);
    ui.enter("Size", "20x10");
    for refused in ["1000000", "0", " "] {
        ui.enter("Size", refused);
        assert!(!ui.game().message().is_empty(), "{refused}");
    }
    assert_eq!(ui.game().snapshot().topology(), Topology::Torus(Size::fixed(20, 10)));
    assert_eq!(ui.game().snapshot().rule(), "B36/S23".parse().ok());
    ui.enter("Notation", "/2/3");
    assert_eq!(ui.game().snapshot().rule(), Some(Rule::BRIANS_BRAIN));
    ui.click(&["Compare wrapping and dead edges"]);
    assert!(ui.has("No difference so far") && ui.has("Back to one board"));
}

#[test]
fn colours_are_chosen_and_explained() {
    let mut ui = Ui::desktop();
    ui.click(&["Neighbours", "Look", "Palette", "Ink", "Trails"]);
    let Settings { style, trails, .. } = *ui.game().settings();
    assert_eq!(style.colouring, Colouring::Neighbours);
    assert_eq!(style.palette, Palette::Ink);
    assert!(trails);
    assert!(ui.has("Live neighbours"));
    ui.click(&["Wanderers"]);
    assert!(ui.has("Heading") && !ui.has("Neighbours") && ui.has("Turning"));
}

#[test]
fn go_to_jumps_and_the_library_loads_and_stamps() {
    let mut ui = Ui::desktop();
    ui.click(&["Library", "Guns"]);
    ui.fill("Search", "diehard");
    ui.click(&["Load", "Time"]);
    ui.enter("Go to", "2^7");
    assert_eq!(ui.game().snapshot().generation(), 128);
    assert_eq!(ui.game().snapshot().population(), 3);
    ui.click(&["Play", "Library", "Stamp", "Right"]);
    assert_eq!(ui.game().editor().floating().unwrap().frame, Rect::new(0, 0, 3, 8));
    ui.click(&["Cancel"]);
    assert!(ui.game().editor().floating().is_none());
}

#[test]
fn a_selection_brings_its_toolbar() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    assert!(!ui.has("Cut"));
    ui.click(&["Select", "Select all", "Cut"]);
    assert!(ui.game().cells().is_empty() && ui.game().get::<Clipboard>().0.contains("bo$2bo$3o!"));
}

#[test]
fn the_puzzle_gives_hints_and_answers_that_earn_nothing() {
    let mut ui = Ui::desktop();
    ui.click(&["Infection", "4x4", "Hint"]);
    assert!(ui.says("touch at a corner"));
    ui.click(&["Answers"]);
    ui.wait_for("There are 130 such starts");
    ui.click(&["Slowest", "Start"]);
    ui.wait_for("Filled in 9 steps");
    assert!(ui.game().get::<crate::app::progress::PlayerProgress>().records.is_empty());
}

#[test]
fn an_exercise_hides_its_answer_until_it_is_revealed() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Toad"]);
    ui.game().until(|game| game.verdict().is_some());
    ui.settle();
    assert!(!ui.says("period 2"));
    ui.click(&["Reveal"]);
    assert!(ui.says("period 2"));
    ui.click(&["Beacon"]);
    assert!(ui.has("Reveal"));
    ui.click(&["Copy printout"]);
    assert!(ui.game().get::<Clipboard>().0.starts_with("+ + + + + +\n+ o o + + +\n"));
    ui.click(&["End exercise"]);
    assert!(!ui.has("Reveal") && ui.game().get::<Playback>().speed() == Speed::default());
}

#[test]
fn the_gates_inputs_are_switches() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Behaviour", "Life computes"]);
    ui.wait_for("gun, period 30");
    ui.click(&["Step", "Input B: on"]);
    ui.wait_for("oscillator, period 30");
    ui.click(&["Input B: off"]);
    ui.wait_for("gun, period 30");
}

#[test]
fn an_exercise_of_ones_own_travels_with_its_settings() {
    let mut ui = Ui::of(Game::with("Toad"), 1280.0, 720.0);
    ui.click(&["Plain", "Slower", "Learn", "Write an exercise"]);
    for (name, text) in
        [("Title", "Week 3"), ("Author", "A teacher"), ("Instructions", "Step.\nCount.")]
    {
        ui.fill(name, text);
    }
    // Neither a dropped file nor closing the dialog loses what has been typed.
    ui.game().0.world_mut().write_message(FromSystem::Dropped("other.rle".into()));
    ui.wait_for("drop the file again");
    ui.click(&["Close", "Write an exercise", "Apply"]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("week-3.rle");
    ui.game().run(FileRequest::Save(path.clone(), Moment::Start));
    let view = ui.game().get::<View>().framed();

    let mut student = Ui::desktop();
    student.game().0.world_mut().write_message(FromSystem::Dropped(path));
    student.settle();
    assert!(
        ["Week 3", "A teacher", "Step.\nCount.", "Reveal"].iter().all(|words| student.has(words))
    );
    let game = student.game();
    assert_eq!(game.get::<Playback>().speed(), Speed::Rate(5));
    assert_eq!(game.get::<View>().framed(), view);
    assert_eq!(game.settings().style.colouring, Colouring::Plain);
}

#[test]
fn a_printout_is_checked_and_each_cell_explained() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Blinker", "Copy as code", "Python"]);
    assert!(ui.game().get::<Clipboard>().0.contains("[False, True, True, True, False]"));
    ui.click(&["Copy printout", "Check my program"]);
    let right = ui.game().get::<Clipboard>().0.clone();
    let mut paste = |text: String, verdict: &str| {
        ui.game().0.world_mut().write_message(FromSystem::Pasted(text));
        ui.wait_for(verdict);
        ui.settle();
    };
    paste(right.clone(), "All 5 boards are right");
    paste(right[..50].into(), "stops at generation 20");
    paste(right.replacen("+ o o o +", "+ o + o +", 1), "Generation 20 is wrong");
    assert!(
        ui.says(
            "Row 2, column 2 was alive, with 2 neighbours: survives. Your program has it dead."
        )
    );
    let corner = ui.control("The right board").rect().min;
    ui.hover_at(corner + egui::vec2(3.0, 3.0));
    ui.wait_for("Row 0, column 0 was dead, with 0 neighbours: stays empty. Your program agrees.");
    assert!(ui.game().editor().floating().is_none() && ui.game().snapshot().population() == 3);
}

#[test]
fn share_asks_for_the_site_once() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    ui.click(&["Share"]);
    ui.fill("Site", "https://example.org/life/");
    ui.click(&["Copy embed code"]);
    assert!(
        ui.game()
            .get::<Clipboard>()
            .0
            .starts_with("<iframe src=\"https://example.org/life/#board=2.")
    );
    ui.click(&["Share"]);
    assert!(ui.game().get::<Clipboard>().0.starts_with("https://example.org/life/#board=2."));
}

#[test]
fn presenting_hides_the_panel_and_shows_all_of_the_question() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Variants", "Brian's Brain", "Look", "Present"]);
    assert!(!ui.has("Look") && ui.has("Start") && ui.context().zoom_factor() == 1.5);
    let question = ui.place_of("ever stays still");
    assert!(question.bottom() <= ui.game().get::<BoardArea>().rect.min.y);
    ui.click(&["Present", "Larger", "Larger", "Usual"]);
    assert!(ui.has("Look") && ui.context().zoom_factor() == 1.0);
}

#[test]
fn no_page_needs_scrolling_under_a_title_bar_at_1280x720() {
    let screen = egui::Rect::from_min_size(default(), egui::vec2(1280.0, 690.0));
    let mut ui = Ui::of(Game::default(), screen.width(), screen.height());
    // The clicks that make a page as long as it gets.
    let fullest: [&[&str]; 4] = [
        &["File", "Export", "GIF", "Close"],
        &["Learn", "Variants"],
        &["Learn", "Patterns", "Toad"],
        &["Infection", "3x3", "Hint", "Next hint", "Why?", "Answers"],
    ];
    let mut visits = Vec::new();
    for mode in ["Life", "Infection", "Wanderers"] {
        for page in ui.pages() {
            visits.push(vec![mode, page]);
        }
    }
    visits.extend(fullest.map(Vec::from));
    for clicks in visits {
        ui.click(&clicks);
        if clicks.contains(&"Answers") {
            ui.wait_for("such starts");
        }
        for (name, place) in ui.controls() {
            assert!(screen.shrink(3.0).contains_rect(place), "{name} at {place} after {clicks:?}");
        }
    }
}

#[test]
fn on_a_phone_the_board_fills_the_screen_and_targets_suit_a_finger() {
    let mut ui = Ui::phone(Game::with("Glider"));
    let board = ui.game().get::<BoardArea>().rect;
    // This is what Fit may use, between a caption of two lines and the toolbar.
    assert!(board.width() == 390.0 && board.height() > 480.0, "{board:?}");
    let pages = ui.pages();
    for &page in &pages {
        ui.click(&[page]);
        for (name, place) in ui.controls().into_iter().filter(|(name, _)| name != "More") {
            assert!(place.height() >= 40.0 && place.width() >= 40.0, "{name} is {place}");
            assert!(place.left() >= 0.0 && place.right() <= 390.0, "{name} is at {place}");
        }
    }
    // A second tap on the open page lowers the sheet.
    ui.click(&[pages[pages.len() - 1]]);
    assert_eq!(ui.game().get::<BoardArea>().rect, board);
}

#[test]
fn closing_asks_first_when_the_drawing_cannot_be_saved() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("data");
    let mut ui = Ui::of(Game::launched(default(), &folder), 1280.0, 720.0);
    ui.click(&["Clear"]);
    ui.game().until(|game| !game.get::<crate::app::persistence::Autosave>().is_pending());
    let autosave = folder.join("window-1/life.board");
    std::fs::remove_file(&autosave).unwrap();
    std::fs::create_dir_all(autosave.join("in the way")).unwrap();
    ui.game().stroke(&[(0, 0)]);

    ui.game().close();
    ui.wait_for("Automatic saving failed");
    ui.click(&["Keep playing"]);
    assert!(ui.game().0.should_exit().is_none() && !ui.has("Quit anyway"));
    ui.game().close();
    ui.wait_for("Your work is not saved");
    ui.settle();
    ui.control("Quit anyway").click();
    ui.step();
    assert!(ui.game().0.should_exit().is_some());
}

#[test]
fn the_rules_are_a_click_away() {
    let mut ui = Ui::desktop();
    ui.click(&["Rules"]);
    assert!(ui.has("Empty, with exactly 3 neighbours"));
    ui.click(&["Hide the rules"]);
    assert!(!ui.has("Loneliness"));
}

#[test]
fn on_a_phone_a_long_status_is_shown_whole_and_moves_nothing() {
    let mut ui = Ui::of(Game::with("Block"), 340.0, 700.0);
    ui.wait_for("Still life");
    let transport = ui.control("Start").rect();
    let foot_of_board = ui.game().get::<BoardArea>().rect.max.y;

    ui.game().choose("R-pentomino");
    ui.wait_for("some of them flying away");
    let status = ui.place_of("some of them flying away");
    assert!(status.right() <= 340.0 && status.height() > 20.0, "it is not on two rows: {status}");
    assert_eq!(ui.control("Start").rect(), transport);
    assert_eq!(ui.game().get::<BoardArea>().rect.max.y, foot_of_board);
}

#[test]
fn no_notice_keeps_egui_asking_for_frames() {
    for mut ui in [Ui::desktop(), Ui::phone(Game::default())] {
        for severity in [Severity::Info, Severity::Warning, Severity::Error] {
            for words in [1, 12, 30] {
                ui.game().run(Notice::new(severity, "Notice ".repeat(words)));
                ui.settle();
                ui.settle();
                assert!(ui.has("Dismiss"));
                let egui = ui.context();
                assert!(!egui.has_requested_repaint(), "{severity:?}: {:?}", egui.repaint_causes());
            }
        }
    }
}
