//! The drawing tools, and the way back to the plain pencil.

use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Cells, Point, Rect},
    model::{Edit, Mode},
};

use super::BackToPencil;
use crate::{
    app::{
        camera::View,
        tests::{game::Game, open_text, panel::Ui},
    },
    play::{Brush, DrawingTool, EditorRequest, Mirror, Paints, Request, Source},
};

fn game_with(tool: DrawingTool) -> Game {
    let mut game = Game::default();
    game.run(EditorRequest::SetBrush(Brush::new(tool, Mirror::None, None)));
    game
}

#[test]
fn each_tool_draws_its_figure() {
    for (name, picture) in [
        ("Freehand", "oooo/...o/...o"),
        ("Line", "o/.oo/...o"),
        ("Rectangle", "oooo/o..o/oooo"),
        ("Filled", "oooo/oooo/oooo"),
    ] {
        let mut game = game_with(DrawingTool::named(name));
        game.stroke(&[(0, 0), (3, 0), (3, 2)]);
        assert_eq!(game.cells(), Cells::drawn(picture), "{name}");
    }
}

#[test]
fn every_tool_is_in_the_pencils_menu_and_draws_in_one_undo_step() {
    let mut ui = Ui::desktop();
    // The first tool is in hand already, so it is chosen last.
    for &tool in DrawingTool::ALL.iter().rev() {
        ui.click(&["Draw", tool.name]);
        let game = ui.game();
        assert_eq!(game.editor().brush().tool, tool);

        // The drag covers this block exactly, so a tool of any shape erases some of it.
        game.run(open_text("6o$6o$6o$6o$6o!"));
        let before = game.cells();
        let corner = before.bounds().unwrap().top_left();
        game.stroke(&[(corner.x, corner.y), (corner.x + 5, corner.y + 4)]);
        assert_ne!(game.cells(), before, "{tool:?} changed nothing");
        game.run(Request::Undo);
        assert_eq!(game.cells(), before, "{tool:?}");
    }
}

#[test]
fn a_tool_can_read_the_board_and_always_erase() {
    let wipe_row = DrawingTool {
        name: "Wipe",
        icon: icon::ERASER,
        tip: "Click to empty a row",
        paints: Paints::WhileDragging,
        always_erases: true,
        cells: |drag| {
            let bounds = drag.board.bounds().unwrap();
            Rect::new(bounds.x, drag.pointer.y, bounds.width, 1).points().collect()
        },
    };
    let mut game = game_with(DrawingTool::named("Filled"));
    game.stroke(&[(0, 0), (2, 2)]);
    game.run(EditorRequest::SetBrush(Brush::new(wipe_row, Mirror::None, None)));
    game.stroke(&[(9, 1)]);
    assert_eq!(game.cells(), Cells::drawn("ooo//ooo"));
}

#[test]
fn wanderers_are_placed_and_erased_one_by_one_whatever_the_brush() {
    let mut game = Game::default();
    let centre = Some(Rect::new(0, 0, 8, 8));
    game.run(EditorRequest::SetBrush(Brush::new(
        DrawingTool::named("Filled"),
        Mirror::Both,
        centre,
    )));
    game.run(Request::SetMode(Mode::Wander));
    game.run(Edit::Clear);
    game.stroke(&[(1, 1), (3, 1)]);
    assert_eq!(game.snapshot().population(), 1);
    game.stroke(&[(1, 1)]);
    assert_eq!(game.snapshot().population(), 0);
}

#[test]
fn back_at_the_pencil_a_click_draws_one_cell_whatever_was_in_hand() {
    let mut ui = Ui::desktop();
    ui.click(&["Draw", "Both", "Follow", "Select"]);
    let game = ui.game();
    game.run(EditorRequest::Select(Some(Rect::new(5, 5, 2, 2))));
    game.run(EditorRequest::Float(Source::Text("3o!".into())));

    game.0.world_mut().trigger(BackToPencil);
    game.settle();
    game.drag(bevy::prelude::MouseButton::Left, &[game.middle_of(2, 1)]);
    assert_eq!(game.cells().iter().collect::<Vec<_>>(), [(Point::new(2, 1), 1)]);
    assert!(!game.get::<View>().following);
}
