use std::{collections::BTreeMap, io::Write};

use super::*;
use crate::{
    life::Rect,
    simulation::{
        Command, Source,
        tests::{Player, fingerprint},
    },
};

type Settings = BTreeMap<String, u32>;

fn played(mode: Mode) -> Document {
    let mut player = Player::default();
    player.run(Command::SetMode(mode));
    player.stroke(&[(1, 1), (3, 1)]);
    player.run(Command::GoTo(3));
    player.board().clone()
}

#[test]
fn every_modes_board_comes_back_with_its_setup() {
    let data = tempfile::tempdir().unwrap();
    for mode in Mode::ALL {
        let board = played(mode);
        Store::open(data.path()).unwrap().save_board(mode, &board).unwrap();
        let restored = Store::open(data.path()).unwrap().load_board(mode).unwrap().unwrap();
        let summary = |board: &Document| {
            (fingerprint(&board.snapshot, true), fingerprint(&board.setup, false), board.unsaved)
        };
        assert_eq!(summary(&restored), summary(&board));
    }
}

#[test]
fn two_windows_keep_their_own_files() {
    let data = tempfile::tempdir().unwrap();
    let stores = [Store::open(data.path()).unwrap(), Store::open(data.path()).unwrap()];
    for (store, n) in stores.iter().zip(0..) {
        store.save_settings(&Settings::from([("window".into(), n)])).unwrap();
    }
    assert_eq!(
        stores.map(|store| store.load_settings::<Settings>().unwrap().unwrap()["window"]),
        [0, 1]
    );
}

#[test]
fn damaged_and_newer_files_are_set_aside_whole() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::open(data.path()).unwrap();
    let path = store.folder.join("life.board");
    store.save_board(Mode::Life, &played(Mode::Life)).unwrap();
    let good = fs::read(&path).unwrap();
    let mut newer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    newer.write_all(b"{\"version\":2}\n").unwrap();

    let cut_short = (0..good.len()).step_by(7).map(|length| (good[..length].to_vec(), "damaged"));
    for (bytes, cause) in cut_short.chain([(newer.finish().unwrap(), "newer")]) {
        fs::write(&path, &bytes).unwrap();
        let aside = store.load_board(Mode::Life).unwrap_err();
        assert!(aside.to_string().contains(cause), "{aside}");
        store.save_board(Mode::Life, &played(Mode::Life)).unwrap();
        assert_eq!(fs::read(aside.moved_to.unwrap()).unwrap(), bytes);
    }
}

#[test]
fn a_displaced_board_is_kept_with_its_drawing_and_is_not_saved_back_there() {
    let data = tempfile::tempdir().unwrap();
    let board = played(Mode::Life);
    let paths = Store::open(data.path()).unwrap().keep_displaced(&board).unwrap();
    let read = |path: &PathBuf| {
        formats::read_file(path).unwrap().pattern.shape.cells().unwrap().into_owned()
    };
    let expected =
        [&board.snapshot, &board.setup].map(|snapshot| snapshot.cells(Rect::PLANE).unwrap());
    assert_eq!(paths.iter().map(read).collect::<Vec<_>>(), expected);

    let mut player = Player::default();
    player.run(Command::Open(Source::File(paths[1].clone())));
    assert_eq!((player.board().file.clone(), player.board().unsaved), (None, true));
}
