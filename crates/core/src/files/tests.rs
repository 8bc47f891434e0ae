//! Saves never harm the file that is already there.

use std::{fs, io::Write, path::Path};

use crate::{
    files::{read_pattern, save_pattern as save},
    formats::{Format, Loaded, ReadError},
    life::{Cells, Pattern},
    platform::disk::Replacement,
};

const GLIDER: &str = ".o./..o/ooo";

fn read_file(path: &Path) -> Result<Loaded, ReadError> {
    read_pattern(path, Default::default(), &crate::files::RuleFolders::after([]))
}

#[test]
fn the_name_chooses_the_format_and_gzip() {
    let folder = tempfile::tempdir().unwrap();
    for format in Format::ALL {
        let path = folder.path().join(format!("a.{}.GZ", format.extension().to_uppercase()));
        assert_eq!(Format::from_path(&path), Some(format));
        save(&path, &Cells::drawn(GLIDER).into(), format).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]));
        assert_eq!(*read_file(&path).unwrap().pattern.shape.cells().unwrap(), Cells::drawn(GLIDER));
    }
    assert_eq!(Format::from_path(Path::new("rle.gz")), None);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.rle");
    fs::write(&path, "old").unwrap();
    let mut out = Replacement::create(&path).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a kill now would leave litter");
    out.write_all(&[b'x'; 200_000]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old", "a kill at this moment would lose the file");
    drop(out);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing").join("a.rle");
    let errors = [
        save(&path, &Pattern::default(), Format::Rle).unwrap_err().to_string(),
        read_file(&path).unwrap_err().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains(path.to_str().unwrap())), "{errors:?}");
    assert!(read_file(folder.path()).unwrap_err().to_string().contains("folder"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    symlink("real", &link).unwrap();
    let replace = |bytes: &[u8]| {
        let mut out = Replacement::create(&link).unwrap();
        out.write_all(bytes).unwrap();
        out.commit().unwrap();
    };
    replace(b"first");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    replace(b"second");
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"second");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
