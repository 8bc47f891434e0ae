//! The rules card, worked by its labels.

use crate::app::{
    board_area::BoardArea,
    tests::{game::Game, panel::Ui},
};

#[test]
fn on_a_phone_the_rules_lie_beside_a_puzzle_and_not_over_it() {
    let mut ui = Ui::of(Game::default(), 390.0, 844.0);
    ui.click(&["Infection"]);
    let top_of_board = |ui: &mut Ui| ui.game().get::<BoardArea>().rect.min.y;
    let closed = top_of_board(&mut ui);
    for name in ["Rules", "Hide the rules"] {
        let controls = ui.controls();
        let (_, button) = controls.iter().find(|(label, _)| label == name).unwrap();
        assert!(button.bottom() <= top_of_board(&mut ui), "{name} is at {button}");
        ui.click(&[name]);
    }
    assert_eq!(top_of_board(&mut ui), closed);
}
