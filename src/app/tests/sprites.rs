//! The sprites and the texture that show the cells.

use lifelab_core::paint::{Palette, Scheme, Shade};

use super::*;
use crate::app::{
    life::LiveCell,
    render::{TrailOrMark, ViewTexture, colour},
    screen::Screen,
    wanderers::Arrow,
};

/// The visible sprites that are marked with `M`.
fn shown<M: Component>(game: &mut Game) -> Vec<(Sprite, Transform)> {
    let world = game.0.world_mut();
    let mut query = world.query_filtered::<(&Sprite, &Transform, &Visibility), With<M>>();
    let visible = query.iter(world).filter(|&(.., visibility)| visibility != Visibility::Hidden);
    visible.map(|(sprite, &transform, _)| (sprite.clone(), transform)).collect()
}

#[test]
fn each_live_cell_is_a_sprite_in_the_colour_of_its_age() {
    let mut game = Game::with("Blinker");
    game.run(GoTo(100));
    game.frames(30);
    let sprites = shown::<LiveCell>(&mut game);
    let aged = |age| {
        let expected = colour(Scheme::Age.colour(Palette::Aurora, Shade::alive(age)));
        sprites.iter().filter(|(sprite, _)| sprite.color == expected).count()
    };
    assert_eq!(sprites.len(), 3);
    assert_eq!(aged(1), 2, "the ends are newborn");
    assert_eq!(aged(101), 1, "the middle has always been alive");
}

#[test]
fn trails_and_the_preview_add_sprites() {
    let mut game = Game::with("Blinker");
    game.get_mut::<Settings>().trails = true;
    game.frames(1);
    game.run(Step);
    game.frames(30);
    assert_eq!(shown::<TrailOrMark>(&mut game).len(), 2);
    game.get_mut::<Settings>().preview = true;
    game.frames(1);
    assert_eq!(shown::<TrailOrMark>(&mut game).len(), 2 + 4);
}

#[test]
fn a_large_board_is_one_texture_no_larger_than_the_window() {
    for size in [Size::fixed(512, 512), Size::fixed(4096, 4096), "20000x3".parse().unwrap()] {
        let mut game = Game::default();
        game.run(Edit::SetTopology(Topology::Torus(size)));
        game.run(Edit::Random { coverage: Coverage::new(0.5), seed: 1, size });
        let textures = shown::<ViewTexture>(&mut game);
        assert_eq!((textures.len(), shown::<LiveCell>(&mut game).len()), (1, 0));
        let (sprite, _) = &textures[0];
        let window_and_rim = Vec2::new(1280.0 + 2.0, 720.0 + 2.0);
        assert!(sprite.custom_size.unwrap().cmple(window_and_rim).all());
    }
}

#[test]
fn an_edit_on_a_large_board_shows_in_the_same_frame() {
    let mut game = Game::default();
    game.run(Edit::SetTopology(Topology::Walled(Size::fixed(4096, 4096))));
    game.send(EditorRequest::BeginStroke(Point::new(2000, 2000), 1));
    game.frames(1);
    let shades = &game.get::<Screen>().panes[0].frame.shades;
    assert_eq!(shades.iter().filter(|&&shade| shade != Shade::EMPTY).count(), 1);
}

#[test]
fn a_wanderer_points_its_way_and_glides_to_the_next_square() {
    let mut game = Game::default();
    game.run(Request::SetMode(Mode::Wander));
    game.run(Edit::Clear);
    game.drag(MouseButton::Left, &[game.middle_of(5, 5), game.middle_of(8, 5)]);
    let place = |game: &mut Game| shown::<Arrow>(game)[0].1;
    let start = place(&mut game);
    assert!((start.rotation * Vec3::Y).abs_diff_eq(Vec3::X, 1e-5));

    game.run(Step);
    let on_the_way = place(&mut game).translation.x - start.translation.x;
    game.frames(30);
    assert!(0.0 < on_the_way && on_the_way < 1.0, "{on_the_way}");
    assert_eq!(place(&mut game).translation - start.translation, Vec3::X);

    game.run(Request::SetMode(Mode::Life));
    assert!(shown::<Arrow>(&mut game).is_empty());
}
