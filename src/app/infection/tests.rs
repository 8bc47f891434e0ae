//! The puzzle's runs, stars and records.

use lifelab_core::model::{Edit, puzzle::Best};

use crate::{
    app::{
        progress::PlayerProgress,
        tests::{game::Game, link_to, open_exercise, open_text, panel::Ui, walled},
    },
    play::PlaybackRequest::{Start, Step},
};

fn run_to_the_end(game: &mut Game) {
    game.run(Start);
    game.until(|game| !game.is_running() && !game.is_busy());
}

/// Infects these cells, each given as row and column, and runs the board.
fn attempt(game: &mut Game, cells: &[(i64, i64)]) {
    game.run(Edit::Clear);
    for &(row, column) in cells {
        game.stroke(&[(column, row)]);
    }
    run_to_the_end(game);
}

fn record(game: &Game, side: usize) -> Option<Best> {
    game.get::<PlayerProgress>().record(side)
}

#[test]
fn the_puzzle_stops_when_it_is_over_and_keeps_the_best() {
    let mut game = Game::default();
    game.run(open_exercise("The infection puzzle"));
    let diagonal: Vec<_> = (0..8).map(|i| (i, i)).collect();
    let slowest = [(0, 2), (0, 6), (1, 1), (1, 4), (2, 7), (3, 0), (5, 7), (7, 0)];
    let best = |most_steps| Some(Best { fewest_cells: 8, most_steps });
    for (cells, steps, infected, best_so_far) in [
        (&diagonal[..7], 6, 49, None),
        (&diagonal[..], 7, 64, best(7)),
        (&slowest[..], 38, 64, best(38)),
        (&diagonal[..], 7, 64, best(38)),
    ] {
        attempt(&mut game, cells);
        assert_eq!(game.snapshot().generation(), steps);
        assert_eq!(game.snapshot().population(), infected);
        assert_eq!(record(&game, 8), best_so_far);
    }

    game.run(Step);
    assert_eq!(game.snapshot().generation(), 7, "further steps would only wash the colours out");

    // Drawing on a finished board changes the start, not its spread.
    game.stroke(&[(0, 7)]);
    assert_eq!(game.snapshot().generation(), 0);
    assert_eq!(game.snapshot().population(), 9);
}

#[test]
fn the_ladder_gives_stars_and_leads_up() {
    let mut ui = Ui::desktop();
    ui.click(&["Infection"]);
    attempt(ui.game(), &[(0, 0), (1, 1), (2, 2)]);
    ui.wait_for("Can 3 cells take 4?");
    assert!(ui.has("2 of 3 stars"));
    ui.click(&["On to 4x4"]);
    assert_eq!(ui.game().snapshot().topology(), walled(4, 4));
    assert_eq!(ui.game().snapshot().population(), 0);
}

#[test]
fn the_solvers_answer_earns_nothing_even_after_an_edit_or_in_a_link() {
    let mut ui = Ui::desktop();
    ui.click(&["Infection", "Answers"]);
    ui.wait_for("The fewest cells is 3");
    ui.click(&["Slowest"]);
    let game = ui.game();
    game.stroke(&[(1, 1)]);
    game.stroke(&[(1, 1)]);
    run_to_the_end(game);
    assert_eq!(game.snapshot().population(), 9);
    assert_eq!(record(game, 3), None);

    let mut friend = Game::default();
    friend.run(open_text(&link_to(game)));
    run_to_the_end(&mut friend);
    assert_eq!(friend.snapshot().population(), 9);
    assert_eq!(record(&friend, 3), None);

    attempt(game, &[(0, 0), (1, 1), (2, 2)]);
    assert!(record(game, 3).is_some(), "after Clear the player starts afresh");
}
