use super::*;
use crate::life::{Coverage, Verdict};

fn soup() -> Edit {
    Edit::Random { coverage: Coverage::new(0.5), seed: 7, size: Size::fixed(40, 40) }
}

#[test]
fn the_speed_sets_the_generations_a_second() {
    for rate in [1, 10, 300] {
        let mut player = Player::with("Blinker");
        player.run(Command::SetSpeed(Speed::Rate(rate)));
        player.run(Command::Start);
        player.play(2);
        assert_eq!(player.snapshot().generation(), u64::from(2 * rate));
    }
}

#[test]
fn generations_past_the_frame_budget_are_dropped_not_owed() {
    let mut player = Player::with("Blinker");
    player.run(Command::Start);
    player.0.tick(Duration::from_secs(5), true);
    player.play(1);
    assert_eq!(player.snapshot().generation(), 10);
}

#[test]
fn clear_after_a_run_starts_afresh() {
    let mut player = Player::with("R-pentomino");
    player.run(Command::Start);
    player.play(1);
    player.run(Edit::Clear);
    assert_eq!(
        (player.snapshot().generation(), player.snapshot().population(), player.is_running()),
        (0, 0, false)
    );
    assert_eq!(player.session().graph.samples().len(), 1);
    assert!(!matches!(player.session().lookout.verdict(), Some(Verdict::Settles { .. })));
}

#[test]
fn a_preset_stops_the_run_and_grows_a_board_that_is_too_small() {
    let mut player = Player::on(walled(10, 30));
    player.run(Command::Start);
    player.play(1);
    player.choose("Glider Gun");
    assert_eq!(
        (player.snapshot().generation(), player.snapshot().population(), player.is_running()),
        (0, 36, false)
    );
    assert_eq!(player.message(), "The board grew to 52x30 to hold the pattern.");
}

#[test]
fn reset_keeps_edges_that_were_switched_during_the_run() {
    let mut player = Player::on(walled(8, 8));
    player.choose("Glider");
    let start = player.cells();
    player.run(Command::Start);
    player.play(1);
    player.run(Edit::SetTopology(Topology::Torus(Size::fixed(8, 8))));
    assert!(player.is_running());
    player.run(Edit::Reset);
    assert_eq!((player.cells(), player.snapshot().generation()), (start.clone(), 0));
    player.run(Command::GoTo(32));
    assert_eq!(player.cells(), start);
}

#[test]
fn every_earlier_generation_comes_back_exactly() {
    for mode in Mode::ALL {
        let mut player = Player::default();
        player.run(Command::SetMode(mode));
        if mode == Mode::Infection {
            // A square board would be a puzzle, which ends when the infection stops spreading.
            player.run(Edit::SetTopology(walled(9, 8)));
        }
        player.run(soup());
        let mut seen = vec![fingerprint(player.snapshot(), true)];
        for _ in 0..300 {
            player.run(Command::Step);
            seen.push(fingerprint(player.snapshot(), true));
        }
        player.run(Command::StepBack);
        assert_eq!(fingerprint(player.snapshot(), true), seen[299]);
        for generation in [3, 290, 0, 300, 17] {
            player.run(Command::GoTo(generation));
            assert_eq!(fingerprint(player.snapshot(), true), seen[generation as usize], "{mode:?}");
        }
    }
}

#[test]
fn a_run_at_top_speed_matches_a_jump_to_the_same_generation() {
    let (mut runner, mut jumper) = (Player::with("Acorn"), Player::with("Acorn"));
    runner.run(Command::SetSpeed(Speed::Max));
    runner.run(Command::Start);
    while runner.snapshot().generation() < 500 {
        runner.play(1);
    }
    runner.run(Command::Pause);
    jumper.run(Command::GoTo(runner.snapshot().generation()));
    assert_eq!(runner.cells(), jumper.cells());
}

#[test]
fn cancelling_a_jump_leaves_a_valid_generation() {
    let mut player = Player::on(Topology::Torus(Size::fixed(8, 8)));
    player.choose("Glider");
    player.0.send(Command::GoTo(u64::MAX));
    player.0.apply_commands();
    player.run(Command::Cancel);
    let mut control = Player::on(player.snapshot().topology());
    control.choose("Glider");
    control.run(Command::GoTo(player.snapshot().generation() % 32));
    assert_eq!((player.cells(), player.message()), (control.cells(), ""));
}

#[test]
fn the_run_can_pause_itself_once_it_has_settled() {
    let mut player = Player::with("Diehard");
    player.wait_until(|simulation| simulation.session().lookout.verdict().is_some());
    [Command::PauseWhenSettled(true), Command::SetSpeed(Speed::Rate(300)), Command::Start]
        .into_iter()
        .for_each(|command| player.run(command));
    player.play(1);
    assert_eq!((player.snapshot().generation(), player.is_running()), (130, false));
}

#[test]
fn the_verdict_follows_the_board() {
    let mut player = Player::default();
    for (preset, words) in [("Block", "Still life"), ("Blinker", "Oscillator, period 2")] {
        player.choose(preset);
        player.wait_until(|simulation| simulation.session().lookout.verdict().is_some());
        assert_eq!(player.session().lookout.verdict().unwrap().to_string(), words);
    }
}

#[test]
fn each_mode_keeps_its_board() {
    let mut player = Player::with("Glider");
    player.run(Command::SetMode(Mode::Wander));
    assert_eq!(player.snapshot().population(), 1);
    player.run(Command::SetMode(Mode::Infection));
    assert_eq!(
        (player.snapshot().rule(), player.snapshot().topology()),
        (Some(Rule::INFECTION), walled(8, 8))
    );
    player.run(Command::SetMode(Mode::Life));
    assert_eq!(player.snapshot().population(), 5);
}

#[test]
fn a_bad_file_leaves_the_board_and_a_good_one_displaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.rle");
    let mut player = Player::with("Glider");
    player.run(Command::Save(path.clone()));
    player.stroke(&[(9, 9)]);
    player.run(Command::Open(Source::Text("x = 1, y = 1, rule = B0/S\no!".into())));
    assert!(player.message().contains("B0"), "{}", player.message());
    assert_eq!(player.snapshot().population(), 6);

    player.run(Command::Open(Source::File(path)));
    assert_eq!(
        (player.snapshot().population(), player.board().notes.name.as_deref()),
        (5, Some("Glider"))
    );
    let displaced =
        |event: &Event| matches!(event, Event::Displaced(old) if old.snapshot.population() == 6);
    assert!(player.0.take_events().iter().any(displaced));
}

#[test]
fn save_follows_the_latest_name_through_undo_and_never_changes_a_files_format() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, text] = ["a.rle", "b.rle", "c.txt"].map(|name| folder.path().join(name));
    let mut player = Player::with("Glider");
    player.run(Command::Save(first.clone()));
    player.stroke(&[(9, 9)]);
    player.0.send(Command::Save(second.clone()));
    player.run(Command::Cancel);
    player.run(Command::Undo);
    assert_eq!((player.board().file.clone(), player.board().unsaved), (Some(second), true));

    std::fs::copy(first, &text).unwrap();
    player.run(Command::Open(Source::File(text)));
    assert_eq!((player.snapshot().population(), player.board().file.clone()), (5, None));
}

#[test]
fn a_puzzle_at_the_last_generation_stops_with_a_message() {
    let mut player = Player::default();
    player.run(Command::Open(Source::Text(format!(
        "#CXRLE Gen={}\nx = 1, y = 1, rule = B234/S01234V:P8,8\no!",
        u64::MAX
    ))));
    player.run(Command::Start);
    player.play(1);
    assert_eq!((player.mode(), player.is_running()), (Mode::Infection, false));
    assert!(player.message().contains("generations are counted"), "{}", player.message());
}

#[test]
fn a_long_replay_leaves_a_checkpoint_for_the_next_step_back() {
    let mut player = Player::on(Topology::Torus(Size::fixed(64, 64)));
    [soup().into(), Command::GoTo(5000), Command::StepBack]
        .into_iter()
        .for_each(|command| player.run(command));
    assert!(player.session().timeline.before(4998).generation() > 4800);
}
