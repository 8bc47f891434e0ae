//! Naming the objects on the board, and searching soups.

use super::{panel::Ui, *};
use crate::play::{Quarry, SoupSearch};

/// A beehive and a glider, beside an R-pentomino that boils for a thousand generations.
fn boiling() -> Ui {
    let mut game = Game::default();
    game.run(open_text("b2o16bo$o2bo16bo$b2o15b3o20$9b2o$8b2o$9bo!"));
    Ui::of(game, 1280.0, 720.0)
}

/// Points at a cell, which is counted from the corner of the start's cells.
fn point_at(ui: &mut Ui, x: i64, y: i64) {
    let corner = ui.game().document().start.bounds().unwrap().top_left();
    let position = ui.game().middle_of(corner.x + x, corner.y + y);
    ui.game().point_at(position);
}

#[test]
fn the_object_under_the_pointer_is_named_while_the_rest_boils() {
    let mut ui = boiling();
    point_at(&mut ui, 1, 1);
    ui.wait_for("Beehive, still life");
    ui.click(&["Step"; 8]);
    point_at(&mut ui, 21, 3);
    ui.wait_for("Glider, heading south-east");
    point_at(&mut ui, 9, 22);
    ui.settle();
    assert!(!ui.says("Glider, heading") && !ui.says("Beehive, still"));
}

#[test]
fn a_marked_glider_is_named_and_a_boundary_cell_stops_it() {
    let mut game = Game::default();
    game.run(open_text("x = 3, y = 3, rule = LifeHistory\n.C$2.A$3A!"));
    let mut ui = Ui::of(game, 1280.0, 720.0);
    ui.wait_for("Spaceship, c/4 diagonal");
    point_at(&mut ui, 1, 2);
    ui.wait_for("Glider, heading south-east");

    ui.game().run(open_text("x = 9, y = 5, rule = LifeHistory\n.A$2.A$3A2$3.F!"));
    ui.wait_for("Dies at generation");
}

#[test]
fn the_page_counts_the_objects_and_flies_to_one() {
    let mut ui = boiling();
    ui.click(&["Census"]);
    ui.wait_for("2 objects, and more to come");
    ui.click(&["Glider: 1", "Label them on the board"]);
    ui.game().until(|game| !game.get::<View>().is_moving());
    let corner = ui.game().document().start.bounds().unwrap().top_left();
    let middle = ui.game().get::<View>().visible().centre() - corner;
    assert!((middle.x - 19).abs() <= 1 && (middle.y - 1).abs() <= 1, "{middle:?}");
    assert!(ui.game().settings().labels);

    ui.click(&["Clear"]);
    ui.wait_for("0 objects");
}

#[test]
fn a_find_replays_its_soup_with_the_object_marked() {
    let mut ui = Ui::desktop();
    ui.click(&["Census", "Soup search", "Search"]);
    let soups = |game: &Game| game.get::<SoupSearch>().findings().map_or(0, |found| found.soups);
    ui.game().until(|game| soups(game) > 20);
    ui.settle();
    ui.click(&["Stop"]);
    ui.wait_for("Go on");
    ui.settle();
    let findings = ui.game().get::<SoupSearch>().findings().unwrap();
    let rarest = &findings.found[0];
    ui.click(&[&format!("{}: {}", rarest.species.title(), rarest.count)]);

    let name = format!("soup:{}{}", findings.root, rarest.soup);
    assert_eq!(ui.game().document().notes.name.as_ref(), Some(&name));
    // A gun or a puffer is not marked.
    if !rarest.species.class.grows() {
        let target = |game: &Game| game.get::<Quarry>().in_document(game.document()).cloned();
        ui.game().until(|game| target(game).is_some());
        let target = target(ui.game()).unwrap();
        ui.game().run(Pause);
        ui.game().run(GoTo(target.settles_at));
        assert_eq!(target.object.species.code, rarest.species.code);
        assert!(target.object.is_in(ui.game().snapshot().universe().unwrap()));
    }
    ui.click(&["Go on"]);
    ui.game().until(|game| soups(game) > findings.soups);
    assert_eq!(ui.game().get::<SoupSearch>().findings().unwrap().root, findings.root);
}

#[test]
fn a_search_under_a_rule_that_explodes_says_so() {
    let mut ui = Ui::desktop();
    ui.game().run(Edit::SetRule("B2/S".parse().unwrap()));
    ui.click(&["Census", "Soup search", "Search"]);
    ui.wait_for("B2/S explodes");
}

#[test]
fn the_status_names_a_group_of_objects_and_keeps_its_code_back() {
    for (length, words) in
        [(5, "a traffic light: four blinkers"), (7, "a honey farm: four beehives")]
    {
        let mut ui = super::panel::Ui::desktop();
        ui.game().stroke(&[(1, 0), (length, 0)]);
        ui.wait_for(words);
        assert!(!ui.says("xp2") && !ui.says("xs24"));
    }
}
