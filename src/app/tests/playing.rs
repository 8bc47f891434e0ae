//! Running, stepping, jumping and going back.

use lifelab_core::life::Verdict;

use super::*;
use crate::{
    app::requests::Ticks,
    play::{Asker, Notice, Severity, Stop},
};

fn soup() -> Edit {
    Edit::Random { coverage: Coverage::new(0.5), seed: 7, size: Size::fixed(40, 40) }
}

/// The generation that the jump under way has got to.
fn reached(game: &Game) -> u64 {
    let (generation, _) = game.get::<Jobs>().running()[0].reached().unwrap();
    generation
}

#[test]
fn the_speed_sets_the_generations_a_second() {
    for rate in [1, 10, 300] {
        let mut game = Game::with("Blinker");
        game.run(SetSpeed(Speed::Rate(rate)));
        game.run(Start);
        game.play(2);
        assert_eq!(game.snapshot().generation(), u64::from(2 * rate));
    }
}

#[test]
fn generations_past_the_frame_budget_are_dropped_not_owed() {
    let mut game = Game::with("Blinker");
    game.run(Start);
    let budget = std::mem::take(&mut game.get_mut::<Ticks>().budget);
    game.frames(300);
    game.get_mut::<Ticks>().budget = budget;
    game.play(1);
    assert_eq!(game.snapshot().generation(), 10);
}

#[test]
fn clear_after_a_run_starts_afresh() {
    let mut game = Game::with("R-pentomino");
    game.run(Start);
    game.play(1);
    game.run(Edit::Clear);
    assert_eq!(game.snapshot().generation(), 0);
    assert_eq!(game.snapshot().population(), 0);
    assert!(!game.is_running());
    assert_eq!(game.session().samples().len(), 1);
    assert!(!matches!(game.verdict(), Some(Verdict::Settles { .. })));
}

#[test]
fn a_preset_stops_the_run_and_grows_a_board_that_is_too_small() {
    let mut game = Game::on(walled(10, 30));
    game.run(Start);
    game.play(1);
    game.choose("Glider Gun");
    assert_eq!(game.snapshot().generation(), 0);
    assert_eq!(game.snapshot().population(), 36);
    assert!(!game.is_running());
    assert_eq!(game.message(), "The board grew to 52x30 to hold the pattern.");
}

#[test]
fn reset_keeps_edges_that_were_switched_during_the_run() {
    let mut game = Game::on(walled(8, 8));
    game.choose("Glider");
    let start = game.cells();
    game.run(Start);
    game.play(1);
    game.run(Edit::SetTopology(Topology::Torus(Size::fixed(8, 8))));
    assert!(game.is_running());
    game.run(Edit::Reset);
    assert_eq!(game.cells(), start.clone());
    assert_eq!(game.snapshot().generation(), 0);
    game.run(GoTo(32));
    assert_eq!(game.cells(), start);
}

#[test]
fn every_earlier_generation_comes_back_exactly() {
    for mode in Mode::ALL {
        let mut game = Game::default();
        game.run(Request::SetMode(mode));
        if mode == Mode::Infection {
            // A square board would be a puzzle, which ends when the infection stops spreading.
            game.run(Edit::SetTopology(walled(9, 8)));
        }
        game.run(soup());
        let mut seen = vec![fingerprint(game.snapshot(), true)];
        for _ in 0..300 {
            game.run(Step);
            seen.push(fingerprint(game.snapshot(), true));
        }
        game.run(StepBack);
        assert_eq!(fingerprint(game.snapshot(), true), seen[299]);
        for generation in [3, 290, 0, 300, 17] {
            game.run(GoTo(generation));
            assert_eq!(fingerprint(game.snapshot(), true), seen[generation as usize], "{mode:?}");
        }
    }
}

#[test]
fn a_run_at_top_speed_matches_a_jump_to_the_same_generation() {
    let mut runner = Game::with("Acorn");
    let mut jumper = Game::with("Acorn");
    runner.run(SetSpeed(Speed::Max));
    runner.run(Start);
    while runner.snapshot().generation() < 500 {
        runner.play(1);
    }
    runner.run(Pause);
    jumper.run(GoTo(runner.snapshot().generation()));
    assert_eq!(runner.cells(), jumper.cells());
}

#[test]
fn cancelling_a_jump_leaves_a_valid_generation() {
    // On this torus a glider takes millions of generations to come back, so the jump goes on.
    let mut game = Game::on(Topology::Torus(Size::fixed(1021, 1019)));
    game.choose("Glider");
    game.send(GoTo(u64::MAX));
    game.until(|game| reached(game) > 0);
    game.run(Request::Cancel);
    assert!(game.snapshot().generation() > 0);
    let mut control = Game::on(game.snapshot().topology());
    control.choose("Glider");
    control.run(GoTo(game.snapshot().generation()));
    assert_eq!(game.cells(), control.cells());
    assert_eq!(game.message(), "");
}

#[test]
fn a_board_that_repeats_reaches_any_generation() {
    let mut game = Game::on(Topology::Torus(Size::fixed(8, 8)));
    game.choose("Glider");
    let start = game.cells();
    // On this torus, a glider is back where it began every 32 generations.
    game.run(GoTo(1 << 50));
    assert_eq!(game.snapshot().generation(), 1 << 50);
    assert_eq!(game.cells(), start);
    assert!(game.snapshot().universe().unwrap().ages_known());
}

#[test]
fn escape_keeps_a_jumps_progress_and_cancels_nothing_else() {
    let mut game = Game::default();
    game.run(Edit::SetRule("B3/S234".parse().unwrap()));
    game.run(Edit::Random { coverage: Coverage::new(0.5), seed: 1, size: Size::fixed(512, 512) });
    game.run(EditorRequest::SelectAll);
    game.send(GoTo(1 << 40));
    game.until(|game| reached(game) >= 12_000);
    let seen = reached(&game);
    game.run(Request::Cancel);
    assert!(game.snapshot().generation() >= seen, "{} < {seen}", game.snapshot().generation());
    assert!(game.editor().selection().is_some() && game.message().is_empty());
    game.run(Request::Cancel);
    assert!(game.editor().selection().is_none());
}

#[test]
fn a_gun_at_top_speed_ends_up_hashed_and_a_soup_gets_its_ages_back() {
    let mut gun = Game::with("Glider Gun");
    gun.run(SetSpeed(Speed::Max));
    gun.run(Start);
    gun.until(|game| game.snapshot().is_hashed() && game.snapshot().generation() > 10_000_000);
    drop(gun);

    let mut game = Game::on(Topology::Torus(Size::fixed(8192, 4096)));
    game.run(Edit::Random { coverage: Coverage::new(0.02), seed: 1, size: Size::fixed(1, 1) });
    let mut stepped = lifelab_core::model::Snapshot::clone(game.snapshot());
    game.run(SetSpeed(Speed::Max));
    game.run(Start);
    game.until(|game| !game.snapshot().universe().unwrap().ages_known());
    game.run(Pause);
    let generation = game.snapshot().generation();
    let options = crate::play::stepping(&stepped);
    lifelab_core::life::job::finish(stepped.advance(generation, options, &default())).unwrap();
    assert_eq!(fingerprint(game.snapshot(), true), fingerprint(&stepped, true));
}

#[test]
fn the_run_keeps_its_speed_at_any_frame_rate() {
    for frames_a_second in [10, 60, 240] {
        let mut game = Game::with("Blinker");
        game.run(SetSpeed(Speed::Rate(3)));
        game.run(Start);
        let frame = Duration::from_secs(1) / frames_a_second;
        game.0.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(frame));
        game.frames(4 * frames_a_second as usize);
        assert_eq!(game.snapshot().generation(), 12, "at {frames_a_second} frames a second");
    }
}

#[test]
fn the_run_can_pause_itself_once_it_has_settled() {
    let mut game = Game::with("Diehard");
    game.until(|game| game.verdict().is_some());
    game.get_mut::<Settings>().pause_when_settled = true;
    game.run(SetSpeed(Speed::Rate(300)));
    game.run(Start);
    game.play(1);
    assert_eq!(game.snapshot().generation(), 130);
    assert!(!game.is_running());
}

#[test]
fn the_verdict_follows_the_board() {
    let mut game = Game::default();
    for (preset, words) in [("Block", "Still life"), ("Blinker", "Oscillator, period 2")] {
        game.choose(preset);
        game.until(|game| game.verdict().is_some());
        assert_eq!(game.verdict().unwrap().to_string(), words);
    }
}

#[test]
fn each_mode_keeps_its_board() {
    let mut game = Game::with("Glider");
    game.run(Request::SetMode(Mode::Wander));
    assert_eq!(game.snapshot().population(), 1);
    game.run(Request::SetMode(Mode::Infection));
    assert_eq!(game.snapshot().rule(), Some(Rule::INFECTION));
    assert_eq!(game.snapshot().topology(), walled(3, 3));
    game.run(Request::SetMode(Mode::Life));
    assert_eq!(game.snapshot().population(), 5);
}

#[test]
fn a_bad_file_leaves_the_board_and_a_good_one_displaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.rle");
    let mut game = Game::launched(default(), folder.path());
    game.choose("Glider");
    game.run(FileRequest::Save(path.clone(), Moment::Current));
    game.stroke(&[(9, 9)]);
    game.run(open_text("x = 1, y = 1, rule = B9/S\no!"));
    assert!(game.message().contains("B9"), "{}", game.message());
    assert_eq!(game.snapshot().population(), 6);

    game.run(FileRequest::Open(Source::File(path)));
    assert_eq!(game.snapshot().population(), 5);
    assert_eq!(game.document().notes.name.as_deref(), Some("Glider"));
    game.until(|game| kept_drawings(game).iter().any(|cells| cells.population() == 6));
}

#[test]
fn save_follows_the_latest_name_through_undo_and_never_changes_a_files_format() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, text] = ["a.rle", "b.rle", "c.txt"].map(|name| folder.path().join(name));
    let mut game = Game::with("Glider");
    game.run(FileRequest::Save(first.clone(), Moment::Current));
    game.stroke(&[(9, 9)]);
    game.send(FileRequest::Save(second.clone(), Moment::Current));
    game.run(Request::Cancel);
    game.run(Request::Undo);
    assert_eq!(game.document().path(), Some(&*second));
    assert!(game.document().unsaved);

    std::fs::copy(first, &text).unwrap();
    game.run(FileRequest::Open(Source::File(text)));
    assert_eq!(game.snapshot().population(), 5);
    assert_eq!(game.document().path(), None);
}

#[test]
fn a_puzzle_at_the_last_generation_stops_with_a_message() {
    let mut game = Game::default();
    game.run(open_text(&format!(
        "#CXRLE Gen={}\nx = 1, y = 1, rule = B234/S01234V:P8,8\no!",
        u64::MAX
    )));
    game.run(Start);
    game.play(1);
    assert_eq!(game.mode(), Mode::Infection);
    assert!(!game.is_running());
    assert!(game.message().contains("generations are counted"), "{}", game.message());
}

#[test]
fn a_long_replay_leaves_a_checkpoint_for_the_next_step_back() {
    let mut game = Game::on(Topology::Torus(Size::fixed(64, 64)));
    game.run(soup());
    game.run(GoTo(5000));
    game.run(StepBack);
    let checkpoint = game.session().timeline().last_where(|kept| kept.generation() <= 4998);
    assert!(checkpoint.generation() > 4800);
}

/// A glider whose script asks for a stop at generation 100.
fn glider_with_a_stop() -> Game {
    let mut game = Game::with("Glider");
    let stop = Stop::with_notice(100, Notice::new(Severity::Warning, "Look here"));
    game.get_mut::<Playback>().set_stop(Asker::Script, Some(stop));
    game
}

#[test]
fn a_stop_with_a_notice_ends_a_run_a_jump_and_a_long_step_once() {
    let thousand = std::num::NonZeroU64::new(1000).unwrap();
    for requests in [
        [SetSpeed(Speed::Rate(300)), Start],
        [SetSpeed(Speed::Max), Start],
        [Pause, GoTo(5000)],
        [SetStep(thousand), Step],
    ] {
        let mut game = glider_with_a_stop();
        for request in requests {
            game.send(request);
        }
        game.until(|game| !game.is_running() && !game.is_busy());
        assert_eq!(game.snapshot().generation(), 100, "{requests:?}");
        assert_eq!(game.message(), "Look here.", "{requests:?}");

        game.run(Start);
        game.until(|game| game.snapshot().generation() > 100);
    }
}

#[test]
fn a_run_pauses_at_each_askers_stop_in_turn() {
    let mut game = Game::with("Diehard");
    game.until(|game| game.verdict().is_some());
    game.get_mut::<Playback>().set_stop(Asker::Script, Some(Stop::quiet(40)));
    game.run(SetSpeed(Speed::Rate(300)));
    // The look ahead asks for the second stop, where the last cell dies.
    for stop in [40, 130] {
        game.run(Start);
        game.until(|game| !game.is_running() && !game.is_busy());
        assert_eq!(game.snapshot().generation(), stop);
    }
}
