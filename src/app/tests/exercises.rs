use lifelab_core::{
    model::{exercises::printout, puzzle::Best},
    paint::{Palette, Style},
};

use super::*;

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
fn the_puzzle_stops_when_it_is_over_and_keeps_the_best() {
    let mut game = doing("The infection puzzle");
    let mut attempt = |cells: &[(i64, i64)]| {
        game.run(Edit::Clear);
        cells.iter().for_each(|&(row, column)| game.stroke(&[(column, row)]));
        game.run(Start);
        game.until(|game| !game.is_running() && !game.is_busy());
        (
            game.snapshot().generation(),
            game.snapshot().population(),
            game.settings().records.0.get(&8).copied(),
        )
    };
    let best = |most_steps| Some(Best { fewest_cells: 8, most_steps });
    let diagonal: Vec<_> = (0..8).map(|i| (i, i)).collect();
    assert_eq!(attempt(&diagonal[..7]), (6, 49, None));
    assert_eq!(attempt(&diagonal), (7, 64, best(7)));
    assert_eq!(
        attempt(&[(0, 2), (0, 6), (1, 1), (1, 4), (2, 7), (3, 0), (5, 7), (7, 0)]),
        (38, 64, best(38))
    );
    assert_eq!(attempt(&diagonal), (7, 64, best(38)));

    game.run(Step);
    assert_eq!(game.snapshot().generation(), 7, "further steps would only wash the colours out");

    // Drawing on a finished board changes the start, not its spread.
    game.stroke(&[(0, 7)]);
    assert_eq!((game.snapshot().generation(), game.snapshot().population()), (0, 9));
}
