use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::TouchPhase,
};

use super::*;
use crate::{
    app::input::BoardArea,
    life::{Size, Topology},
    model::Source,
};

const SPACE: (KeyCode, Key) = (KeyCode::Space, Key::Space);

fn scroll(game: &mut Game, unit: MouseScrollUnit, y: f32) {
    game.event(MouseWheel {
        unit,
        x: 0.0,
        y,
        window: Entity::PLACEHOLDER,
        phase: TouchPhase::Moved,
    });
    game.until(|game| !game.get::<View>().is_moving());
}

#[test]
fn a_drag_within_one_frame_draws_a_whole_line_and_ctrl_z_undoes_it_on_a_german_keyboard() {
    let mut game = Game::new();
    game.drag(
        MouseButton::Left,
        &[game.middle_of(0, 0), game.middle_of(29, 0), game.middle_of(0, 0)],
    );
    assert_eq!(game.cells(), Cells::drawn(&"o".repeat(30)));
    game.chord(&[
        (KeyCode::ControlLeft, Key::Control),
        (KeyCode::KeyY, Key::Character("z".into())),
    ]);
    assert!(game.cells().is_empty());
}

#[test]
fn clicks_find_the_corner_cells_at_any_scale_factor() {
    for scale_factor in [1.0, 1.25, 2.0] {
        let mut game = Game::new();
        let world = game.0.world_mut();
        world
            .query::<&mut Window>()
            .single_mut(world)
            .unwrap()
            .resolution
            .set_scale_factor_override(Some(scale_factor));
        world.resource_mut::<BoardArea>().rect =
            Rect::new(316.0, 0.0, 1280.0 / scale_factor, 720.0 / scale_factor);
        game.run(Edit::SetTopology(Topology::Walled(Size::fixed(5, 3))));
        for (x, y) in [(0, 0), (4, 0), (0, 2), (4, 2)] {
            game.drag(MouseButton::Left, &[game.middle_of(x, y)]);
        }
        assert_eq!(game.cells(), Cells::drawn("o...o//o...o"));
    }
}

#[test]
fn input_that_belongs_to_the_panel_leaves_the_board_alone() {
    let mut game = Game::new();
    *game.0.world_mut().resource_mut::<BoardArea>() =
        BoardArea { rect: Rect::new(300.0, 0.0, 1280.0, 720.0), typing: true, ..default() };
    let zoom = game.get::<View>().zoom();
    game.drag(
        MouseButton::Left,
        &[Vec2::new(100.0, 100.0), Vec2::new(800.0, 100.0), Vec2::new(100.0, 100.0)],
    );
    scroll(&mut game, MouseScrollUnit::Line, 3.0);
    game.chord(&[SPACE]);
    assert_eq!(
        (game.cells().population(), game.get::<View>().zoom(), game.grid().snapshot().generation()),
        (0, zoom, 0)
    );
}

#[test]
fn a_wheel_line_and_a_hundred_trackpad_pixels_zoom_alike_about_the_pointer() {
    let zooms =
        [(MouseScrollUnit::Line, 1.0), (MouseScrollUnit::Pixel, 100.0)].map(|(unit, amount)| {
            let mut game = Game::new();
            let position = game.middle_of(20, -10);
            game.point_at(position);
            scroll(&mut game, unit, amount);
            assert!(game.middle_of(20, -10).distance(position) < 1.5);
            game.get::<View>().zoom()
        });
    assert_eq!(zooms, [20.0; 2]);
}

#[test]
fn space_pauses_and_then_steps() {
    let mut game = Game::with("Blinker");
    game.chord(&[(KeyCode::Enter, Key::Enter)]);
    game.frames(30);
    game.chord(&[SPACE]);
    let paused_at = game.grid().snapshot().generation();
    game.chord(&[SPACE]);
    game.frames(30);
    assert!(paused_at > 0);
    assert_eq!(
        (game.grid().snapshot().generation(), game.grid().is_running()),
        (paused_at + 1, false)
    );
}

#[test]
fn single_cells_can_be_pointed_at_a_trillion_cells_from_the_origin() {
    let mut game = Game::new();
    game.run(Command::Open(Source::Text("#Life 1.06\n1000000000000 -1000000000000".into())));
    game.drag(MouseButton::Right, &[Vec2::new(600.0, 300.0), Vec2::new(500.0, 350.0)]);
    game.drag(MouseButton::Left, &[game.middle_of(1_000_000_000_001, -1_000_000_000_000)]);
    assert_eq!(game.cells().normalised(), Cells::drawn("oo"));
}

#[test]
fn follow_keeps_a_glider_in_view() {
    let mut game = Game::with("Glider");
    game.type_character("t");
    game.run(Command::GoTo(4000));
    game.until(|game| !game.get::<View>().is_moving());
    assert!(game.get::<View>().visible().encloses(game.cells().bounds().unwrap()));
}

#[test]
fn a_dropped_file_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path_buf = folder.path().join("row.txt");
    std::fs::write(&path_buf, "4o!").unwrap();
    let mut game = Game::new();
    game.event(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    game.settle();
    assert_eq!(game.cells(), Cells::drawn("oooo"));
}
