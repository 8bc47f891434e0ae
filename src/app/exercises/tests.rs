//! The built-in exercises, and those that a teacher writes.

use bevy::prelude::*;
use lifelab_core::{
    life::{Rect, Topology},
    model::{Edit, Speed, exercises::printout},
    paint::{Palette, Style},
};

use super::active::ActiveExercise;
use crate::{
    app::{
        camera::View,
        settings::Settings,
        tests::{
            game::Game, link_to, open_exercise, open_text, panel::Ui, wait_for_autosave, walled,
        },
    },
    play::{Playback, PlaybackRequest::*, Request},
};

fn doing(title: &str) -> Game {
    let mut game = Game::default();
    game.run(open_exercise(title));
    game
}

fn settings(game: &Game) -> (Speed, Style, Topology) {
    (game.get::<Playback>().speed(), game.settings().style, game.snapshot().topology())
}

#[test]
fn an_exercises_settings_end_with_it_even_after_a_relaunch() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    game.get_mut::<Settings>().style.palette = Palette::Ember;
    game.run(SetSpeed(Speed::Rate(30)));
    let own = settings(&game);
    game.run(open_exercise("Wrapping against dead edges"));
    game.run(open_exercise("Blinker"));
    let lent = settings(&game);
    assert_eq!((lent.0, lent.2), (Speed::Rate(2), walled(5, 5)));
    drop(game);

    let mut game = Game::launched(default(), data.path());
    assert_eq!(settings(&game), lent);
    game.choose("Glider Gun");
    assert_eq!(settings(&game), own);
    game.run(Request::Undo);
    assert_eq!(settings(&game), lent);
}

#[test]
fn the_classic_look_lasts_through_its_presets() {
    let mut game = doing("The classic look");
    game.choose("Tumbler");
    assert_eq!(
        (game.settings().style.palette, game.snapshot().topology()),
        (Palette::Classic, walled(64, 48))
    );
}

#[test]
fn a_version_1_exercise_opens_whole() {
    let mut game = Game::default();
    game.run(open_text(include_str!("../../../tests/samples/exercise-1.rle")));
    let notes = &game.document().notes;
    assert_eq!((notes.comments.len(), &*notes.labels[0].text), (1, "Glider"));
    assert_eq!(
        (settings(&game).0, game.settings().style.palette),
        (Speed::Rate(3), Palette::Classic)
    );
    assert_eq!(game.get::<View>().framed(), Rect::new(0, 0, 8, 8));
}

#[test]
fn the_homework_boards_print_as_the_handout_has_them() {
    for (title, rows) in [
        ("Block", "++++ +oo+ +oo+ ++++"),
        ("Boat", "+++++ +oo++ +o+o+ ++o++ +++++"),
        ("Loaf", "++++++ ++oo++ +o++o+ ++o+o+ +++o++ ++++++"),
        ("Beehive", "++++++ ++oo++ +o++o+ ++oo++ ++++++"),
        ("Blinker", "+++++ +++++ +ooo+ +++++ +++++"),
        ("Beacon", "++++++ +oo+++ +o++++ ++++o+ +++oo+ ++++++"),
        ("Toad", "++++++ ++++++ ++ooo+ +ooo++ ++++++ ++++++"),
        ("Sample board", "+++++++ +++++++ +++++++ +++++++ ++++oo+ ++++oo+"),
    ] {
        let board = format!("{}\n", rows.replace(' ', "\n"));
        assert_eq!(
            printout(doing(title).snapshot()).unwrap().replace(' ', ""),
            vec![board; 5].join("\n"),
            "{title}"
        );
    }
}

#[test]
fn brians_brain_starts_with_a_third_in_each_state() {
    let cells = doing("Brian's Brain").cells();
    let alive = cells.iter().filter(|&(_, state)| state == 1).count();
    assert_eq!(cells.population(), 1667);
    assert!((700..970).contains(&alive), "{alive}");
}

#[test]
fn nothing_in_the_zoo_collides() {
    let mut game = doing("Oscillators and spaceships");
    let population = game.snapshot().population();
    game.run(GoTo(600));
    assert_eq!(game.snapshot().population(), population);
}

#[test]
fn the_edges_first_differ_at_generation_21() {
    let mut game = doing("Wrapping against dead edges");
    game.run(GoTo(40));
    assert_eq!(game.snapshot().comparison().unwrap().first_difference, Some(21));
    game.run(GoTo(20));
    assert_eq!(game.snapshot().comparison().unwrap().first_difference, None);
}

#[test]
fn the_rivals_meet_on_the_third_step() {
    let mut game = doing("Two want the same square");
    let conflicts = [1, 2, 3].map(|_| {
        game.run(Step);
        game.snapshot().swarm().unwrap().state.conflicts
    });
    assert_eq!(conflicts, [0, 0, 1]);
}

#[test]
fn clear_takes_only_the_cells_of_an_exercise() {
    let mut teacher = doing("Wrapping against dead edges");
    let mut student = Game::default();
    student.run(open_text(&link_to(&mut teacher)));
    student.stroke(&[(5, 5)]);
    student.run(Edit::Clear);
    assert_eq!(student.snapshot().population(), 0);
    assert_eq!(student.document().notes, teacher.document().notes);
    assert_eq!(student.snapshot().topology(), teacher.snapshot().topology());
    assert!(student.snapshot().comparison().is_some());
}

#[test]
fn an_exercise_that_is_ended_is_kept_with_its_text() {
    let data = tempfile::tempdir().unwrap();
    let mut ui = Ui::of(Game::launched(default(), data.path()), 1280.0, 720.0);
    ui.game().choose("Toad");
    ui.click(&["Learn", "Write an exercise"]);
    ui.fill("Instructions", "How often does it repeat?");
    ui.click(&["Apply", "End exercise"]);
    assert_eq!(ui.game().message(), "The exercise is in File > Recent.");
    assert!(!ui.has("How often does it repeat?"));

    wait_for_autosave(ui.game());
    ui.click(&["File", "Recent"]);
    ui.wait_for("6 cells");
    ui.click(&["Open Toad"]);
    assert!(ui.has("How often does it repeat?"));
    assert!(ui.has("End exercise"));
}

#[test]
fn the_answer_stays_hidden_without_the_teachers_settings() {
    let mut ui = Ui::desktop();
    ui.game().choose("Blinker");
    ui.click(&["Learn", "Write an exercise", "Keep this speed, these colours and this view"]);
    ui.click(&["Apply"]);
    assert_eq!(ui.game().document().notes.comments, [""; 0], "the library's text is the answer");
    assert!(ui.has("Reveal"));

    let mut student = Game::default();
    student.run(SetSpeed(Speed::Rate(30)));
    student.run(open_text(&link_to(ui.game())));
    assert!(student.get::<ActiveExercise>().hides_answers());
    assert_eq!(student.get::<Playback>().speed(), Speed::Rate(30));
}

#[test]
fn the_form_neither_shows_nor_loses_a_challenges_lines() {
    let mut ui = Ui::desktop();
    ui.game().run(open_text(include_str!("../../../tests/samples/challenge-1.rle")));
    let challenge = ui.game().document().challenge.clone();
    ui.settle();
    ui.click(&["Edit the words"]);
    assert!(!ui.says("solution"));
    ui.fill("Instructions", "Other words");
    ui.click(&["Apply"]);
    assert!(ui.has("Other words"));
    assert_eq!(ui.game().document().challenge, challenge);
}
