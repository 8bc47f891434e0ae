//! Other rules and grids in the window.

use lifelab_core::{
    errands::Pasted,
    life::Symmetry,
    model::{Edited, link},
};

use super::{panel::Ui, *};
use crate::play::{JobKind, JobOutcome, Notices, Severity};

const CARRIED: &str = include_str!("../../../tests/samples/carried-rule-1.rle");

fn rule_of(game: &Game) -> String {
    game.snapshot().rule().unwrap().to_string()
}

#[test]
fn toggles_make_a_rule_that_reaches_the_board_only_when_it_is_used() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    ui.click(&["Board", "Rule", "Born with 6"]);
    assert!(ui.says("copies itself") && ui.has("Preview of the rule"));
    ui.click(&["Survives with 2", "Six"]);
    assert_eq!(rule_of(ui.game()), "B3/S23");
    ui.click(&["Use on my board"]);
    assert_eq!((rule_of(ui.game()), ui.game().snapshot().population()), ("B36/S3H".into(), 5));

    ui.click(&["Rule"]);
    ui.enter("Written", "B9/S");
    assert!(ui.says("only 8 neighbours"));
    ui.enter("Written", "WireWorld");
    ui.click(&["Play this one"]);
    assert!(ui.game().is_running() && ui.says("WireWorld adder"));
}

#[test]
fn the_rules_dialog_fits_a_phone() {
    let mut ui = Ui::of(Game::default(), 390.0, 844.0);
    ui.click(&["Board", "Rule"]);
    assert!(ui.has("Born with 8"));
    for (name, place) in ui.controls() {
        assert!(
            place.min.x >= 0.0 && place.max.x <= 390.0 && place.max.y <= 844.0,
            "{name} is at {place}"
        );
    }
}

#[test]
fn the_pencil_draws_the_chosen_state_and_erases_only_that() {
    let mut ui = Ui::of(Game::on(walled(9, 9)), 1280.0, 720.0);
    assert!(!ui.has("State to draw"));
    ui.game().run(Edit::SetRule("WireWorld".parse().unwrap()));
    let mut click = |state: &str| {
        ui.settle();
        ui.click(&["State to draw", state]);
        let cell = ui.game().middle_of(4, 4);
        ui.game().drag(MouseButton::Left, &[cell]);
        ui.game().snapshot().state(Point::new(4, 4))
    };
    assert_eq!(["wire", "electron head", "electron head"].map(&mut click), [3, 1, 0]);
}

#[test]
fn edges_can_be_joined_in_each_way_and_keep_it_through_other_changes() {
    let mut ui = Ui::of(Game::on(walled(12, 9)), 1280.0, 720.0);
    ui.click(&["Board", "Wrap"]);
    for (choice, grid) in [
        ("Klein bottle", ":K12,9*"),
        ("Shifted torus", ":T12+3,9"),
        ("Sphere", ":S12"),
        ("Tube", ":T0,12"),
    ] {
        ui.click(&["Joins", choice]);
        ui.game().choose("Glider");
        ui.game().run(Edit::Clear);
        assert_eq!(ui.game().snapshot().topology().suffix(), grid);
    }
    ui.enter("Notation", "HighLife:C20,10");
    assert_eq!(rule_of(ui.game()) + &ui.game().snapshot().topology().suffix(), "B36/S23:C20,10");
}

#[test]
fn hexagons_are_pointed_at_where_they_are_drawn_and_turn_by_a_sixth() {
    let mut game = Game::with("Hex glider");
    let middle = game.middle_of(2, 2);
    let view = game.get::<View>();
    for (sixth, (x, y)) in (0..).zip([(3, 2), (3, 3), (2, 3), (1, 2), (1, 1), (2, 1)]) {
        let way = Vec2::from_angle(sixth as f32 * std::f32::consts::FRAC_PI_3) * view.zoom() as f32;
        assert_eq!(
            [0.45, 0.55].map(|share| view.cell_at(middle + share * way)),
            [Point::new(2, 2), Point::new(x, y)]
        );
    }
    let start = game.cells().normalised();
    game.run(EditorRequest::SelectAll);
    for turns in 1..=6 {
        game.run(EditorRequest::Adjust(Adjustment::Transform(Symmetry::Clockwise)));
        let turned = game.cells().normalised();
        assert_eq!(turned == start, turns == 6);
        game.run(GoTo(4));
        assert_eq!(game.cells().normalised(), turned);
        game.run(Edit::Reset);
        game.run(EditorRequest::SelectAll);
    }
}

#[test]
fn a_table_goes_with_the_autosave_and_with_a_link() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    game.run(FileRequest::Open(Source::Text(CARRIED.into())));
    game.run(GoTo(5));
    game.run(StepBack);
    let before = fingerprint(game.snapshot(), false);
    assert_eq!(game.snapshot().state(Point::new(5, 0)), 1);
    let address = link_to(&mut game);
    assert_eq!(link::read(&address).unwrap().document.start.rule(), game.snapshot().rule());
    game.close();
    drop(game);
    assert_eq!(fingerprint(Game::launched(default(), data.path()).snapshot(), false), before);
}

#[test]
fn a_rule_file_that_has_been_opened_serves_the_next_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::default();
    let (pattern, rule) = CARRIED.split_at(CARRIED.find("@RULE").unwrap());
    game.run(FileRequest::Open(Source::Text(pattern.into())));
    assert!(game.message().contains("Open that file or paste its text"), "{}", game.message());
    std::fs::write(folder.path().join("any.rule"), rule).unwrap();
    game.run(FileRequest::Open(Source::File(folder.path().join("any.rule"))));
    game.run(FileRequest::Open(Source::Text(pattern.into())));
    assert_eq!((rule_of(&game), game.snapshot().population()), ("Runner".into(), 2));
}

#[test]
fn marks_are_kept_until_the_rule_has_no_place_for_them() {
    let mut game = Game::default();
    game.run(FileRequest::Open(Source::Text("x = 3, y = 1, rule = LifeHistory\nECA!".into())));
    game.run(Step);
    assert_eq!([0, 1, 2].map(|x| game.snapshot().state(Point::new(x, 0))), [4, 3, 2]);
    game.run(Edit::SetRule(Rule::LIFE));
    assert_eq!(game.cells().normalised(), Cells::drawn("o/o/o"));
}

#[test]
fn a_post_lists_the_pattern_whose_rule_is_unknown_with_the_reason() {
    let mut ui = Ui::of(Game::default(), 1280.0, 720.0);
    let post = "#N Creeper\nx = 1, y = 1, rule = Unheard\no!\nand\nx = 2, y = 2\n2o$2o!";
    ui.game().run(FileRequest::Open(Source::Text(post.into())));
    ui.settle();
    assert!(ui.says("Creeper") && ui.says("there is no rule \"Unheard\""));
    assert!(!ui.says("--rules"));
    ui.click(&["Load"]);
    assert_eq!(ui.game().cells().normalised(), Cells::drawn("oo/oo"));
}

/// Really installing a rule would write to the data folder of whoever runs the tests.
#[test]
fn the_news_of_an_installed_rule_is_no_warning() {
    let mut game = Game::default();
    let mut severity_with = |warnings: Vec<String>| {
        let edited = Box::new(Edited { document: game.document().clone(), warnings });
        let pasted = Pasted::Rule(edited, Some("the rule is installed".into()));
        let work = async move |_: &_| Ok(JobOutcome::Pasted(pasted));
        game.get_mut::<Jobs>().start("Reading", JobKind::Change, work);
        game.settle();
        assert!(game.message().starts_with("The rule is installed."));
        game.get::<Notices>().latest().unwrap().severity
    };
    assert_eq!(severity_with(Vec::new()), Severity::Info);
    assert_eq!(severity_with(vec!["3 cells were left out".into()]), Severity::Warning);
}
