//! Saves never harm the file that is already there.

use std::{fs, io::Write, path::Path};

use crate::{
    files::{RuleFolders, Unlisted, read_pattern, save_pattern as save, walk},
    formats::{Format, Loaded, ReadError},
    life::{Cells, Pattern},
    platform::disk::Replacement,
};

const GLIDER: &str = ".o./..o/ooo";

fn read_file(path: &Path) -> Result<Loaded, ReadError> {
    read_pattern(path, Default::default(), &RuleFolders::after([]))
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
    let real = folder.path().join("real");
    let link = folder.path().join("link");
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

#[test]
fn a_pasted_rule_is_installed_but_never_over_another() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules");
    let install = |text: &str| RuleFolders::after([]).install(text, Some(&rules)).unwrap();
    let first = "@RULE Mine\nMy notes.\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n010001\n";
    let installed = install(&first.replace('\n', "\r\n"));
    assert_eq!(installed.not_installed, None);
    assert_eq!(RuleFolders::after([rules.clone()]).find("Mine"), Ok(installed.rule.clone()));
    assert_eq!(install(first).not_installed, None);

    let other = install(&first.replace("010001", "001001"));
    assert_ne!(other.rule, installed.rule);
    assert!(other.not_installed.unwrap().contains("another rule file named Mine"));
    assert_eq!(fs::read_to_string(rules.join("Mine.rule")).unwrap(), first);
}

#[test]
fn a_walk_lists_files_in_order_and_says_what_gave_none() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    for name in ["b", "empty", "__MACOSX"] {
        fs::create_dir(root.join(name)).unwrap();
    }
    for name in ["c.rle", "b/z.rle", "a.rle", ".hidden"] {
        fs::write(root.join(name), "o!").unwrap();
    }
    let mut expected =
        vec![("a.rle", None), ("b/z.rle", None), ("c.rle", None), ("empty", Some(Unlisted::Empty))];
    #[cfg(unix)]
    std::os::unix::fs::symlink(root, root.join("loop")).unwrap();
    if cfg!(unix) {
        expected.push(("loop", Some(Unlisted::Circle)));
    }
    let found: Vec<_> = walk(root).into_iter().map(|it| (it.path, it.problem)).collect();
    let expected: Vec<_> = expected.into_iter().map(|(name, why)| (root.join(name), why)).collect();
    assert_eq!(found, expected);
}
