use super::*;
use crate::simulation::{
    exercises::{EXERCISES, printout},
    puzzle::Best,
};

fn doing(title: &str) -> Player {
    let mut player = Player::default();
    let exercise = EXERCISES.iter().find(|exercise| exercise.title == title).unwrap();
    player.run(Command::Open(Source::Start(Box::new(exercise.start()), None)));
    player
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
    let mut player = doing("Oscillators and spaceships");
    let population = player.snapshot().population();
    player.run(Command::GoTo(600));
    assert_eq!(player.snapshot().population(), population);
}

#[test]
fn the_edges_first_differ_at_generation_21() {
    let mut player = doing("Wrapping against dead edges");
    player.run(Command::GoTo(40));
    assert_eq!(player.snapshot().comparison().unwrap().first_difference, Some(21));
    player.run(Command::GoTo(20));
    assert_eq!(player.snapshot().comparison().unwrap().first_difference, None);
}

#[test]
fn the_rivals_meet_on_the_third_step() {
    let mut player = doing("Two want the same square");
    let conflicts = [1, 2, 3].map(|_| {
        player.run(Command::Step);
        player.snapshot().swarm().unwrap().state.conflicts
    });
    assert_eq!(conflicts, [0, 0, 1]);
}

#[test]
fn the_puzzle_stops_when_it_is_over_and_keeps_the_best() {
    let mut player = doing("The infection puzzle");
    let mut attempt = |cells: &[(i64, i64)]| {
        player.run(Edit::Clear);
        cells.iter().for_each(|&(row, column)| player.stroke(&[(column, row)]));
        player.run(Command::Start);
        player.play(5);
        assert!(!player.is_running());
        (
            player.snapshot().generation(),
            player.snapshot().population(),
            player.records().0.get(&8).copied(),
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

    player.run(Command::Step);
    assert_eq!(player.snapshot().generation(), 7, "further steps would only wash the colours out");

    // Drawing on a finished board changes the start, not its spread.
    player.stroke(&[(0, 7)]);
    assert_eq!((player.snapshot().generation(), player.snapshot().population()), (0, 9));
}
