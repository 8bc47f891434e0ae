//! What the legend says.

use lifelab_core::model::Edit;

use crate::{
    app::tests::{game::Game, panel::Ui},
    play::PlaybackRequest::Step,
};

#[test]
fn ages_are_shown_after_any_change_of_rule() {
    let mut ui = Ui::of(Game::with("Glider"), 1280.0, 720.0);
    for other in ["LifeHistory", "WireWorld", "B36/S23", "/2/3", "R2,C2,S2-3,B3,NM"] {
        ui.game().run(Edit::SetRule(other.parse().unwrap()));
        ui.game().run(Step);
        ui.settle();
        assert!(!ui.says("Ages are unknown"), "under {other}");
        ui.game().run(Edit::SetRule("B3/S23".parse().unwrap()));
        ui.settle();
        assert!(ui.has("Generations alive"), "after {other}");
    }
}
