//! The dialog, as a student uses it.

use lifelab_core::{
    lab::{board::Board, checker},
    life::Point,
};

use crate::{app::tests::panel::Ui, shell::FromSystem};

/// What a right program prints for the test board.
fn test_board_printout(generations: usize, every: usize) -> String {
    let start = checker::test_board();
    let board = start.topology().extent();
    let row = |y| Vec::from_iter((0..board.width).map(|x| start.state(Point::new(x, y)) == 1));
    let rows = Vec::from_iter((0..board.height).map(row));
    let mut printout = Vec::new();
    Board::new(&rows).unwrap().grow(generations, every, &mut printout).unwrap();
    String::from_utf8(printout).unwrap()
}

fn paste(ui: &mut Ui, text: &str, verdict: &str) {
    ui.game().0.world_mut().write_message(FromSystem::Pasted(text.into()));
    ui.wait_for(verdict);
    ui.settle();
}

#[test]
fn the_printout_that_a_report_asks_for_passes() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Blinker", "Check my program"]);
    paste(&mut ui, &test_board_printout(10, 1), "All 10 boards are right (generations 1 to 10).");
    paste(&mut ui, "{\\rtf1 + o +}", "rich-text");
}

#[test]
fn a_suggested_interval_leads_to_a_pass_in_one_click() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Blinker", "Check my program", "Test board"]);
    paste(&mut ui, &test_board_printout(12, 3), "prints every 3rd generation gives these boards.");
    ui.click(&["It is meant to"]);
    ui.wait_for("All 4 boards are right (generations 3 to 12).");
}
