//! The game by keys alone, and as a screen reader hears it.

use bevy::input::ButtonState::{Pressed, Released};
use bevy_egui::egui::Key;
use lifelab_core::{
    life::{Cells, Point, Rect},
    model::{Edit, Mode, campaign::levels},
};

use crate::{
    app::{input::CellCursor, progress::PlayerProgress, tests::panel::Ui},
    play::Request,
};

fn cursor(ui: &mut Ui) -> Point {
    ui.game().get::<CellCursor>().cell().expect("the board has the focus")
}

fn walk_to(ui: &mut Ui, cell: Point) {
    let way = cell - cursor(ui);
    let across = if way.x < 0 { Key::ArrowLeft } else { Key::ArrowRight };
    let down = if way.y < 0 { Key::ArrowUp } else { Key::ArrowDown };
    ui.keys(&vec![across; way.x.unsigned_abs() as usize]);
    ui.keys(&vec![down; way.y.unsigned_abs() as usize]);
}

/// Holds Space down while these keys are pressed.
fn drag(ui: &mut Ui, keys: &[Key]) {
    ui.key(Key::Space, Pressed, false);
    ui.keys(keys);
    ui.key(Key::Space, Released, false);
}

#[test]
fn the_lesson_is_solved_by_keys() {
    let mut ui = Ui::desktop();
    let lesson: Vec<_> = levels().iter().take_while(|level| level.challenge.is_guided).collect();
    ui.keys(&[Key::Tab, Key::C]);
    ui.tab_to(&lesson[0].title);
    ui.keys(&[Key::Enter]);
    for level in &lesson {
        assert_eq!(ui.game().document().notes.name.as_ref(), Some(&level.title));
        for (cell, _) in level.challenge.solution.iter() {
            walk_to(&mut ui, cell);
            assert!(ui.heard().contains("Marked"), "{}", ui.heard());
            ui.keys(&[Key::Space]);
        }
        ui.keys(&[Key::Enter]);
        ui.wait_to_hear(level.challenge.moral.as_ref().unwrap());
        ui.keys(&[Key::Enter]);
    }
    assert_eq!(ui.game().get::<PlayerProgress>().wins.len(), lesson.len());
}

#[test]
fn the_cursor_draws_selects_and_stamps() {
    let mut ui = Ui::desktop();
    ui.keys(&[Key::I]);
    let first = cursor(&mut ui);
    drag(&mut ui, &[Key::ArrowRight, Key::ArrowRight]);
    assert_eq!(ui.game().cells(), Cells::drawn("ooo").translated(first));

    ui.keys(&[Key::ArrowLeft, Key::ArrowUp]);
    let neighbours = "empty. 3 neighbours: is born. Cells to the south-east, south, south-west.";
    assert!(ui.heard().ends_with(neighbours), "{}", ui.heard());
    ui.shifted(&[Key::Space]);
    assert!(ui.heard().contains("Generation 1, population 3."), "{}", ui.heard());

    ui.shifted(&[Key::ArrowDown]);
    assert_eq!(ui.game().editor().selection(), Some(Rect::new(first.x + 1, first.y - 1, 1, 2)));
    ui.keys(&[Key::Delete, Key::Escape]);
    assert_eq!(ui.game().snapshot().population(), 1);

    ui.keys(&[Key::Num1]);
    ui.keys(&[Key::ArrowLeft; 6]);
    ui.keys(&[Key::Space]);
    assert_eq!(ui.game().snapshot().population(), 6);
    assert!(ui.game().cells().bounds().unwrap().grown(1).contains(cursor(&mut ui)));
}

#[test]
fn the_cursor_aims_a_wanderer() {
    let mut ui = Ui::desktop();
    ui.game().run(Request::SetMode(Mode::Wander));
    // The mode begins with a wanderer in the middle, which Space would take away.
    ui.game().run(Edit::Clear);
    ui.keys(&[Key::I]);
    drag(&mut ui, &[Key::ArrowUp, Key::ArrowLeft]);
    ui.keys(&[Key::ArrowDown, Key::ArrowRight]);
    assert!(ui.heard().contains("a wanderer, heading north-west"), "{}", ui.heard());
}

#[test]
fn a_focused_button_keeps_space_and_a_dialog_gives_the_focus_back() {
    let mut ui = Ui::desktop();
    ui.game().choose("Blinker");
    ui.tab_to("Step");
    ui.keys(&[Key::Space]);
    assert_eq!(ui.game().snapshot().generation(), 1);
    // The other shortcuts go on working.
    ui.keys(&[Key::R]);
    assert_eq!(ui.game().snapshot().generation(), 0);

    ui.keys(&[Key::F1]);
    assert_eq!(ui.focused(), "Close");
    ui.keys(&[Key::Enter]);
    assert_eq!(ui.focused(), "Step");
}
