use proptest::prelude::*;

use super::{random_play::random_command, *};
use crate::life::{Random, Symmetry, reference::seeded};

#[test]
fn a_fast_drag_there_and_back_leaves_a_whole_line_and_one_undo_step() {
    let mut player = Player::default();
    player.stroke(&[(0, 0), (29, 0), (0, 0)]);
    assert_eq!(player.cells(), Cells::drawn(&"o".repeat(30)));
    player.stroke(&[(3, 0), (40, 0)]);
    assert_eq!(player.snapshot().population(), 3);
    player.run(Command::Undo);
    player.run(Command::Undo);
    assert_eq!((player.snapshot().population(), player.session().history.can_undo()), (0, false));
}

#[test]
fn the_run_holds_while_the_button_is_down() {
    let mut player = Player::with("Blinker");
    player.run(Command::Start);
    player.run(Command::BeginStroke(Point::new(20, 20)));
    player.play(1);
    assert_eq!(player.snapshot().generation(), 0);
    player.run(Command::EndStroke);
    player.play(1);
    assert_eq!(player.snapshot().generation(), 10);
}

#[test]
fn reset_or_undo_in_the_middle_of_a_drag_ends_the_stroke() {
    for (interruption, population) in [(Command::Undo, 0), (Edit::Reset.into(), 1)] {
        let mut player = Player::default();
        player.run(Command::BeginStroke(Point::ZERO));
        player.run(interruption);
        player.run(Command::ExtendStroke(Point::new(9, 0)));
        assert_eq!((player.snapshot().population(), player.is_drawing()), (population, false));
    }
}

#[test]
fn resizing_keeps_the_drawing_and_reports_what_it_cuts_off() {
    let mut player = Player::on(walled(10, 10));
    player.stroke(&[(0, 9), (9, 9)]);
    player.run(Edit::SetTopology(walled(6, 1)));
    assert_eq!(player.cells(), Cells::drawn("oooooo"));
    assert_eq!(player.message(), "4 cells fell outside the board. Undo brings them back.");
    player.run(Command::Undo);
    assert_eq!(
        (player.snapshot().population(), player.snapshot().topology()),
        (10, walled(10, 10))
    );
}

#[test]
fn a_copy_floats_turns_and_is_placed() {
    let mut player = Player::default();
    player.stroke(&[(0, 0), (2, 0), (2, 1)]);
    player.run(Command::SelectAll);
    player.run(Command::Cut);
    let Some(Event::Copied(text)) = player.0.take_events().pop() else {
        panic!("nothing was copied")
    };
    assert!(text.contains("3o$2bo!") && player.cells().is_empty(), "{text}");

    player.run(Command::Float(Source::Text(text)));
    player.run(Command::Transform(Symmetry::Clockwise));
    assert_eq!(*player.floating().unwrap().cells, Cells::drawn(".o/.o/oo"));
    player.run(Command::Place(Point::new(1, 1)));
    assert_eq!(player.cells(), Cells::drawn("/..o/..o/.oo"));
}

#[test]
fn four_turns_of_a_selection_change_nothing() {
    let mut player = Player::with("Acorn");
    let start = player.cells();
    player.run(Command::Select(start.bounds().map(|bounds| Rect { height: 4, ..bounds })));
    for turn in 1..=4 {
        player.run(Command::Transform(Symmetry::Clockwise));
        assert_eq!(player.cells() == start, turn == 4);
    }
}

#[test]
fn moving_a_selection_is_one_undo_step() {
    let mut player = Player::default();
    player.stroke(&[(0, 0), (1, 0)]);
    [Command::SelectAll, Command::Lift, Command::Place(Point::new(1, 1))]
        .into_iter()
        .for_each(|command| player.run(command));
    assert_eq!(
        (player.cells(), player.session().selection),
        (Cells::drawn("/.oo"), Some(Rect::new(1, 1, 2, 1)))
    );
    player.run(Command::Undo);
    assert_eq!(player.cells(), Cells::drawn("oo"));
}

#[test]
fn dragging_aims_a_new_wanderer_and_flipping_turns_it_round() {
    let mut player = Player::default();
    player.run(Command::SetMode(Mode::Wander));
    player.run(Edit::Clear);
    player.stroke(&[(3, 3), (9, 4)]);
    let heading = |player: &Player| {
        player
            .snapshot()
            .swarm()
            .unwrap()
            .wanderers()
            .iter()
            .map(|w| w.direction.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(heading(&player), ["east"]);
    player.run(Command::SelectAll);
    player.run(Command::Transform(Symmetry::FlipX));
    assert_eq!(heading(&player), ["west"]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undoing_everything_restores_the_start_and_redoing_it_the_end(seed: u64) {
        let mut player = Player::default();
        let boards = |player: &Player| Mode::ALL.map(|mode| fingerprint(&player.board_of(mode).snapshot, true));
        let start = boards(&player);
        let mut random = Random::new(seed);
        for _ in 0..60 {
            player.run(random_command(&mut random));
            player.0.tick(Duration::from_millis(50), false);
        }
        player.run(Command::Pause);
        let end = boards(&player);

        let mut steps = [0; 3];
        for mode in Mode::ALL {
            player.run(Command::SetMode(mode));
            while player.session().history.can_undo() {
                player.run(Command::Undo);
                steps[mode as usize] += 1;
            }
        }
        prop_assert_eq!(boards(&player), start);
        for mode in Mode::ALL {
            player.run(Command::SetMode(mode));
            (0..steps[mode as usize]).for_each(|_| player.run(Command::Redo));
        }
        prop_assert_eq!(boards(&player), end);
    }
}
