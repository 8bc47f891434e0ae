use std::{fs, io::Write, path::Path};

use lifelab_core::{
    files,
    life::Rect,
    model::{Document, Mode},
};

use super::{saved::SavedSettings, store::Store};
use crate::{
    app::tests::game::{Game, fingerprint},
    play::{FileRequest, Kept, PlaybackRequest, Request, Source},
};

fn played(mode: Mode) -> Document {
    let mut game = Game::default();
    game.run(Request::SetMode(mode));
    game.stroke(&[(1, 1), (3, 1)]);
    game.run(PlaybackRequest::GoTo(3));
    game.document().clone()
}

fn open(data: &Path) -> Store {
    let (store, claimed) = Store::open(data);
    claimed.map(|()| store).unwrap()
}

#[test]
fn every_modes_board_comes_back_with_its_start() {
    let data = tempfile::tempdir().unwrap();
    for mode in Mode::ALL {
        let document = played(mode);
        open(data.path()).save_board(&document).unwrap();
        let restored = open(data.path()).load_board(mode).unwrap().unwrap();
        let summary = |it: &Document| {
            (fingerprint(&it.current, true), fingerprint(&it.start, false), it.unsaved)
        };
        assert_eq!(summary(&restored), summary(&document));
    }
}

#[test]
fn two_windows_keep_their_own_files() {
    let data = tempfile::tempdir().unwrap();
    let stores = [open(data.path()), open(data.path())];
    for (store, mode) in stores.iter().zip(Mode::ALL) {
        store.save_settings(&SavedSettings { mode, ..Default::default() }).unwrap();
    }
    assert_eq!(stores.map(|store| store.load_settings().unwrap().unwrap().mode), Mode::ALL[..2]);
}

#[cfg(unix)]
#[test]
fn two_windows_do_not_share_a_folder_that_was_deleted_and_made_again() {
    let data = tempfile::tempdir().unwrap();
    let [first, mut second] = [open(data.path()), open(data.path())];
    // File times are coarser than this test is quick.
    std::thread::sleep(std::time::Duration::from_millis(20));
    fs::remove_dir_all(data.path()).unwrap();
    second.claim().unwrap();
    assert!(second.is_claimed() && !first.is_claimed());
}

#[test]
fn damaged_and_newer_files_are_set_aside_whole() {
    let data = tempfile::tempdir().unwrap();
    let (store, document) = (open(data.path()), played(Mode::Life));
    let path = data.path().join("window-1/life.board");
    store.save_board(&document).unwrap();
    let good = fs::read(&path).unwrap();
    let mut newer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    newer.write_all(b"{\"version\":2}\n").unwrap();

    let cut_short = (0..good.len()).step_by(7).map(|length| (good[..length].to_vec(), "damaged"));
    for (bytes, cause) in cut_short.chain([(newer.finish().unwrap(), "newer")]) {
        fs::write(&path, &bytes).unwrap();
        let aside = store.load_board(Mode::Life).unwrap_err();
        assert!(aside.to_string().contains(cause), "{aside}");
        store.save_board(&document).unwrap();
        assert_eq!(fs::read(aside.moved_to.unwrap()).unwrap(), bytes);
    }
}

#[test]
fn a_displaced_board_is_kept_once_with_its_start_and_is_not_saved_back_there() {
    let data = tempfile::tempdir().unwrap();
    let (kept, document) = (Kept::in_data_folder(data.path()), played(Mode::Life));
    let paths = kept.keep_document(&document).unwrap();
    assert_eq!(kept.keep_document(&document).unwrap(), paths);
    for (path, snapshot) in paths.iter().zip([&document.current, &document.start]) {
        let pattern = files::read_pattern(
            path,
            Default::default(),
            &lifelab_core::files::RuleFolders::after([]),
        )
        .unwrap()
        .pattern;
        assert_eq!(*pattern.shape.cells().unwrap(), snapshot.cells(Rect::PLANE).unwrap());
    }

    let mut game = Game::default();
    game.run(FileRequest::Open(Source::File(paths[1].clone())));
    assert_eq!((game.document().file.clone(), game.document().unsaved), (None, true));
}
