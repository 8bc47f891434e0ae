//! How the plugins fit together: the game runs without any one mode, and each system has its phase.

use bevy::ecs::schedule::ScheduleLabel;
use bevy_egui::EguiPrimaryContextPass;

use super::{panel::Ui, *};
use crate::app::{
    GamePlugins, life::LifePlugin, pacing, persistence::begin, phase::Phase, stats,
    wanderers::WanderersPlugin, without_display,
};

#[test]
fn the_game_runs_without_wanderers_and_leaves_their_board_alone() {
    let data = tempfile::tempdir().unwrap();
    let mut whole = Game::launched(default(), data.path());
    whole.run(Request::SetMode(Mode::Wander));
    whole.run(lifelab_core::model::Edit::Clear);
    whole.stroke(&[(1, 1)]);
    drop(whole);

    let mut game = Game::of(GamePlugins.build().disable::<WanderersPlugin>());
    begin(game.0.world_mut(), default(), Some(data.path()));
    let mut ui = Ui::of(game, 1280.0, 720.0);
    assert!(ui.has("Infection") && !ui.has("Wanderers"));
    let game = ui.game();
    game.choose("Blinker");
    game.run(Start);
    game.play(1);
    assert_eq!(game.mode(), Mode::Life);
    assert_eq!(game.snapshot().generation(), 10);
    game.run(open_exercise("A single wanderer"));
    assert_eq!(game.message(), "This build of Lifelab has no Wanderers mode.");
    drop(ui);

    let whole = Game::launched(default(), data.path());
    assert_eq!(whole.document_of(Mode::Wander).current.population(), 1);
}

#[test]
fn the_game_runs_without_life() {
    let mut game = Game::of(GamePlugins.build().disable::<LifePlugin>());
    game.stroke(&[(0, 0), (1, 1)]);
    game.run(Start);
    game.play(1);
    assert_eq!(game.mode(), Mode::Infection);
    assert_eq!(game.cells(), Cells::drawn("oo/oo"));
}

#[test]
fn bevys_state_follows_the_board_that_is_opened() {
    let mut game = Game::default();
    game.run(open_exercise("A queue of wanderers"));
    assert_eq!(game.get::<State<crate::app::modes::Playing>>().get().0, Mode::Wander);
    game.run(Start);
    game.play(1);
    assert_eq!(game.cells().bounds(), Some(Rect::new(3, 4, 4, 1)));
}

#[test]
fn every_system_is_in_a_phase_of_its_schedule() {
    use Phase::*;
    let mut app = without_display(GamePlugins.build());
    app.add_plugins((pacing::plugin, stats::plugin));
    let frame = [
        (First.intern(), vec![Receive]),
        (PreUpdate.intern(), vec![Input, Apply, Watch, Measure]),
        (FixedPreUpdate.intern(), vec![]),
        (FixedUpdate.intern(), vec![Advance, Supervise]),
        (FixedPostUpdate.intern(), vec![]),
        (Update.intern(), vec![React, Aim, Survey, Capture, Draw, Measure]),
        (PostUpdate.intern(), vec![]),
        (EguiPrimaryContextPass.intern(), vec![Interface, Measure]),
        (Last.intern(), vec![Save, Finish]),
    ];

    let mut placed = Vec::new();
    let mut strays = Vec::new();
    for (label, phases) in frame {
        let Some(mut schedule) = app.world_mut().resource_mut::<Schedules>().remove(label) else {
            continue;
        };
        schedule.initialize(app.world_mut()).unwrap();
        for (key, system) in schedule.systems().unwrap() {
            let name = system.name().to_string();
            let holds_it = |phase: &Phase| {
                let members = schedule.graph().systems_in_set(phase.intern());
                members.is_ok_and(|members| members.contains(&key))
            };
            if phases.iter().any(holds_it) {
                placed.push(name);
            } else if name.starts_with("lifelab::") {
                strays.push(format!("{name} in {label:?}"));
            }
        }
    }
    assert!(placed.contains(&"lifelab::app::wanderers::walk".into()), "{placed:#?}");
    assert!(strays.is_empty(), "see app/phase.rs for where these belong: {strays:#?}");
}
