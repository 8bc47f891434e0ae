//! The Time page, worked by its labels.

use bevy_egui::egui::{self, FontId};
use lifelab_core::model::{Edit, Launch, Mode};

use crate::{
    app::tests::{
        game::{Game, fingerprint},
        panel::Ui,
    },
    play::{
        PlaybackRequest::{GoTo, StepBack},
        Request,
    },
};

/// The width of `text` in the font of a text box.
fn width_of(text: &str) -> f32 {
    let ctx = egui::Context::default();
    ctx.set_fonts(crate::shell::fonts());
    let mut width = 0.0;
    let _output = ctx.run_ui(egui::RawInput::default(), |ui| {
        let font = FontId::proportional(14.0);
        width = ui.painter().layout_no_wrap(text.into(), font, egui::Color32::WHITE).size().x;
    });
    width
}

#[test]
fn boxes_show_every_digit_of_the_largest_numbers() {
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0)] {
        let mut ui = Ui::of(Game::with("Blinker"), width, height);
        for (page, name, number) in [
            ("Time", "Go to", (1u64 << 40).to_string()),
            ("Play", "Seed", u64::MAX.to_string()),
            ("Time", "Step size", (1u64 << 40).to_string()),
        ] {
            ui.click(&[page]);
            if name == "Seed" {
                ui.click(&["Random"]);
            }
            ui.enter(name, &number);
            let controls = ui.controls();
            let (_, place) = controls.iter().find(|(label, _)| label == name).unwrap();
            let margins = 12.0;
            assert!(place.width() - margins >= width_of(&number), "{name} is {place}");
            assert!(place.right() <= width);
        }
    }
}

#[test]
fn a_small_board_of_wanderers_can_go_back_after_a_reload() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Game::launched(Launch::default(), data.path());
    game.run(Request::SetMode(Mode::Wander));
    let soup = game.settings().soup();
    game.run(soup);
    game.run(GoTo(5));
    game.run(Edit::SetTurnChance(40));
    game.run(GoTo(29));
    let one_before = fingerprint(game.snapshot(), false);
    game.run(GoTo(30));
    game.frames(1);
    drop(game);

    let mut game = Game::launched(Launch::default(), data.path());
    assert_eq!(game.session().timeline().span(), 5..=30);
    game.run(StepBack);
    assert_eq!(fingerprint(game.snapshot(), false), one_before);
}
