//! The mouse, the trackpad and the keys, as the window's events bring them.

use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::TouchPhase,
};

use super::*;
use crate::{
    app::{board_area::BoardArea, input::Keys},
    shell::FromSystem,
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

fn set_scale_factor(game: &mut Game, scale_factor: f32) {
    let world = game.0.world_mut();
    let mut window = world.query::<&mut Window>().single_mut(world).unwrap();
    window.resolution.set_scale_factor_override(Some(scale_factor));
}

#[test]
fn a_drag_within_one_frame_draws_a_whole_line_and_ctrl_z_undoes_it_on_a_german_keyboard() {
    let mut game = Game::default();
    game.drag(
        MouseButton::Left,
        &[game.middle_of(0, 0), game.middle_of(29, 0), game.middle_of(0, 0)],
    );
    assert_eq!(game.cells(), Cells::drawn(&"o".repeat(30)));
    game.0.insert_resource(Keys::on(false));
    game.chord(&[
        (KeyCode::ControlLeft, Key::Control),
        (KeyCode::KeyY, Key::Character("z".into())),
    ]);
    assert!(game.cells().is_empty());
}

#[test]
fn clicks_find_the_corner_cells_at_any_scale_factor() {
    for scale_factor in [1.0, 1.25, 2.0] {
        let mut game = Game::default();
        set_scale_factor(&mut game, scale_factor);
        game.get_mut::<BoardArea>().rect =
            bevy::math::Rect::new(316.0, 0.0, 1280.0 / scale_factor, 720.0 / scale_factor);
        game.run(Edit::SetTopology(Topology::Walled(Size::fixed(5, 3))));
        for (x, y) in [(0, 0), (4, 0), (0, 2), (4, 2)] {
            game.drag(MouseButton::Left, &[game.middle_of(x, y)]);
        }
        assert_eq!(game.cells(), Cells::drawn("o...o//o...o"));
    }
}

#[test]
fn input_that_belongs_to_the_panel_leaves_the_board_alone() {
    let mut game = Game::default();
    *game.get_mut::<BoardArea>() = BoardArea {
        rect: bevy::math::Rect::new(300.0, 0.0, 1280.0, 720.0),
        typing: true,
        ..default()
    };
    let zoom = game.get::<View>().zoom();
    game.drag(
        MouseButton::Left,
        &[Vec2::new(100.0, 100.0), Vec2::new(800.0, 100.0), Vec2::new(100.0, 100.0)],
    );
    scroll(&mut game, MouseScrollUnit::Line, 3.0);
    game.chord(&[SPACE]);
    assert_eq!(game.cells().population(), 0);
    assert_eq!(game.get::<View>().zoom(), zoom);
    assert_eq!(game.snapshot().generation(), 0);
}

#[test]
fn a_wheel_line_and_a_hundred_trackpad_pixels_zoom_alike_about_the_pointer() {
    for (unit, amount) in [(MouseScrollUnit::Line, 1.0), (MouseScrollUnit::Pixel, 100.0)] {
        let mut game = Game::default();
        let position = game.middle_of(20, -10);
        game.point_at(position);
        scroll(&mut game, unit, amount);
        assert!(game.middle_of(20, -10).distance(position) < 1.5);
        assert_eq!(game.get::<View>().zoom(), 20.0);
    }
}

#[test]
fn space_pauses_and_then_steps() {
    let mut game = Game::with("Blinker");
    game.chord(&[(KeyCode::Enter, Key::Enter)]);
    game.frames(30);
    game.chord(&[SPACE]);
    let paused_at = game.snapshot().generation();
    game.chord(&[SPACE]);
    game.frames(30);
    assert!(paused_at > 0);
    assert_eq!(game.snapshot().generation(), paused_at + 1);
    assert!(!game.is_running());
}

#[test]
fn single_cells_can_be_pointed_at_a_trillion_cells_from_the_origin() {
    let mut game = Game::default();
    game.run(open_text("#Life 1.06\n1000000000000 -1000000000000"));
    game.drag(MouseButton::Right, &[Vec2::new(600.0, 300.0), Vec2::new(500.0, 350.0)]);
    game.drag(MouseButton::Left, &[game.middle_of(1_000_000_000_001, -1_000_000_000_000)]);
    assert_eq!(game.cells().normalised(), Cells::drawn("oo"));
}

#[test]
fn follow_keeps_a_glider_in_view() {
    let mut game = Game::with("Glider");
    game.type_character("t");
    game.run(GoTo(4000));
    game.until(|game| !game.get::<View>().is_moving());
    assert!(game.get::<View>().visible().encloses(game.cells().bounds().unwrap()));
}

#[test]
fn a_dropped_file_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.txt");
    std::fs::write(&path, "4o!").unwrap();
    let mut game = Game::default();
    game.0.world_mut().write_message(FromSystem::Dropped(path));
    game.settle();
    assert_eq!(game.cells(), Cells::drawn("oooo"));
}

#[test]
fn on_a_mac_cmd_is_ctrl_and_the_delete_key_empties_a_selection() {
    let mut game = Game::with("Glider");
    game.0.insert_resource(Keys::on(true));
    let delete = (KeyCode::Backspace, Key::Backspace);
    game.run(GoTo(2));
    game.chord(std::slice::from_ref(&delete));
    game.chord(&[(KeyCode::SuperLeft, Key::Super), (KeyCode::KeyA, Key::Character("a".into()))]);
    game.chord(&[delete]);
    assert_eq!(game.snapshot().generation(), 1);
    assert_eq!(game.snapshot().population(), 0);
}

#[test]
fn a_trackpad_zooms_no_faster_on_a_sharper_screen() {
    let mut game = Game::default();
    set_scale_factor(&mut game, 2.0);
    game.point_at(Vec2::splat(300.0));
    scroll(&mut game, MouseScrollUnit::Pixel, 200.0);
    assert_eq!(game.get::<View>().zoom(), 20.0);
}

#[test]
fn keys_in_the_frame_that_closes_or_opens_a_dialog_wait_for_it() {
    // Here the test is the panel, and takes a frame to change its mind, as egui does.
    let mut game = Game::with("Glider");
    game.get_mut::<BoardArea>().blocked = true;
    game.press(&[(KeyCode::Escape, Key::Escape)]);
    game.press(&[SPACE]);
    game.frames(2);
    game.get_mut::<BoardArea>().blocked = false;
    game.settle();
    assert_eq!(game.snapshot().generation(), 1);

    game.press(&[(KeyCode::KeyL, Key::Character("l".into()))]);
    game.press(&[(KeyCode::KeyR, Key::Character("r".into()))]);
    game.frames(2);
    game.get_mut::<BoardArea>().typing = true;
    game.settle();
    assert_eq!(game.snapshot().generation(), 1, "the R of a search reset the board");
}
