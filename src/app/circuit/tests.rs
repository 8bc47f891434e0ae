use bevy_egui::egui;
use lifelab_core::{
    life::{Cells, Point, Rect},
    model::{Edit, Speed, hidden_word},
};

use super::Shown;
use crate::{
    app::{
        camera::View,
        tests::{game::Game, open_exercise, open_text, panel::Ui, wait_for_autosave, walled},
    },
    play::{FileRequest, Playback, PlaybackRequest, Request},
};

fn step(game: &Game) -> u64 {
    game.get::<Playback>().step(game.session())
}

#[test]
fn a_board_is_built_in_life_and_its_speed_follows_the_zoom() {
    let mut game = Game::on(walled(3, 1));
    game.stroke(&[(0, 0), (2, 0)]);
    game.run(PlaybackRequest::SetSpeed(Speed::Rate(5)));
    let mut ui = Ui::of(game, 1280.0, 900.0);
    ui.click(&["Board", "Build this in Life"]);
    let game = ui.game();
    game.until(Game::is_running);
    game.run(Edit::Reset);
    game.until(|game| game.get::<Shown>().picture == Cells::drawn("ooo"));
    let display = game.document().notes.console.display.unwrap();
    game.until(|game| step(game) == display.period);

    game.get_mut::<View>().fit(Rect::new(0, 0, 40, 40));
    game.until(|game| step(game) == 1);
    game.run(PlaybackRequest::Step);

    game.get_mut::<View>().fit(display.area());
    game.until(|game| step(game) == display.period - 1);
    game.run(PlaybackRequest::Step);
    game.until(|game| step(game) == display.period);
    assert_eq!(game.get::<Shown>().picture, Cells::drawn(".o."));

    while game.document().notes.console.display.is_some() {
        game.run(Request::Undo);
    }
    game.until(|game| step(game) == 1);
    assert_eq!(game.cells(), Cells::drawn("ooo"));
    assert_eq!(game.get::<Playback>().speed(), Speed::Rate(5));
}

#[test]
fn zooming_into_life_in_life_always_ends_on_some_cells() {
    let mut game = Game::on(walled(2, 2));
    game.run(Edit::BuildInLife);
    let area = game.document().notes.console.display.unwrap().area();
    for tenths in 1..10 {
        game.get_mut::<View>().fit_at_once(area);
        game.frames(2);
        let spot = area.top_left() + Point::new(area.width * tenths / 10, area.height / 3);
        let position = game.get::<View>().position_of(spot);
        while game.get::<View>().goal().zoom() < 16.0 {
            game.get_mut::<View>().zoom_about(position, 2.0);
            game.frames(1);
        }
        game.until(|game| !game.get::<View>().is_moving());
        let sight = game.get::<View>().visible();
        assert!(!game.snapshot().cells(sight).unwrap().is_empty(), "{sight}");
    }
}

#[test]
fn a_circuit_leaves_behind_neither_its_speed_nor_its_zoom() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(Default::default(), data.path());
    game.run(PlaybackRequest::SetSpeed(Speed::Rate(5)));
    game.run(open_text("https://example.org/#tour=adder"));
    game.until(|game| game.get::<Playback>().speed() != Speed::Rate(5));
    wait_for_autosave(&mut game);
    drop(game);

    let mut game = Game::launched(Default::default(), data.path());
    game.run(Edit::Clear);
    game.frames(3);
    assert_eq!(game.get::<Playback>().speed(), Speed::Rate(5));
    assert!(game.get::<View>().goal().zoom() > 8.0);
}

#[test]
fn a_board_that_is_too_large_stays_and_is_told_the_limit() {
    let mut game = Game::on(walled(17, 4));
    game.run(Edit::BuildInLife);
    assert!(game.message().contains("16x16"));
    assert_eq!(game.snapshot().topology(), walled(17, 4));
}

#[test]
fn a_board_with_a_speed_of_its_own_gets_it_after_a_circuit_and_gives_back_the_users() {
    let word = hidden_word::document(Cells::drawn("ooo"), 2);
    for next in [open_exercise("Blinker"), FileRequest::Open(word.into())] {
        let mut game = Game::default();
        game.run(PlaybackRequest::SetSpeed(Speed::Rate(20)));
        game.run(open_text("https://example.org/#tour=and"));
        game.until(|game| game.get::<Playback>().speed() != Speed::Rate(20));

        game.run(next);
        game.frames(3);
        let notes = &game.document().notes;
        let setting = notes.exercise.or(hidden_word::setting(notes)).unwrap();
        assert_eq!(game.get::<Playback>().speed(), setting.speed);

        game.run(open_text("3o!"));
        game.frames(3);
        assert_eq!(game.get::<Playback>().speed(), Speed::Rate(20));
    }
}

#[test]
fn on_a_phone_the_names_of_lamps_are_whole_and_apart() {
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(390.0, 844.0));
    let stops: [(&str, &[&str]); 3] = [
        ("half-adder", &["sum", "carry"]),
        ("formula", &["alarm"]),
        ("adder", &["s0", "s1", "s2", "s3", "s4"]),
    ];
    for (stop, lamps) in stops {
        let mut ui = Ui::phone(Game::default());
        ui.game().run(open_text(&format!("https://example.org/#tour={stop}")));
        ui.game().run(PlaybackRequest::Pause);
        ui.settle();
        let mut places: Vec<egui::Rect> = Vec::new();
        for lamp in lamps {
            let place = ui.place_of(&format!("Lamp {lamp}"));
            assert!(screen.contains_rect(place), "{lamp}");
            assert!(!places.iter().any(|other| other.intersects(place)), "{lamp}");
            places.push(place);
        }
    }
}
