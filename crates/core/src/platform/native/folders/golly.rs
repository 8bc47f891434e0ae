//! Finds an installed Golly, whose rules and patterns Lifelab can use.
//!
//! Only Linux distributions give it a fixed place. Its own download unpacks as a folder such as
//! `golly-4.3-mac`, which people leave in a few usual places.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

/// The folders that may belong to Golly: the user's first, and the newest installation last.
pub(super) fn homes() -> &'static [PathBuf] {
    static HOMES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut homes = Vec::new();
        if let Some(user) = directories::BaseDirs::new() {
            homes.push(user.home_dir().join(".golly"));
            homes.push(user.data_dir().join("Golly"));
        }
        homes.extend(installations_in(&usual_places()));
        homes
    });
    &HOMES
}

fn usual_places() -> Vec<PathBuf> {
    let mut places = Vec::new();
    if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)"];
        places.extend(variables.into_iter().filter_map(env::var_os).map(PathBuf::from));
        places.push(r"C:\".into());
    } else {
        places
            .extend(["/usr/share", "/usr/local/share", "/opt", "/Applications"].map(PathBuf::from));
    }
    if let Some(user) = directories::UserDirs::new() {
        places.push(user.home_dir().to_owned());
        places.push(user.home_dir().join("Applications"));
        // On macOS, a look into these folders makes the system ask the user for permission.
        if !cfg!(target_os = "macos") {
            let personal = [user.download_dir(), user.desktop_dir(), user.document_dir()];
            places.extend(personal.into_iter().flatten().map(Path::to_owned));
        }
    }
    places
}

/// The Golly folders that lie directly in these places, the newest version last.
fn installations_in(places: &[PathBuf]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for place in places {
        let Ok(entries) = fs::read_dir(place) else { continue };
        for entry in entries.flatten() {
            let name = entry.file_name();
            let Some(version) = name.to_str().and_then(version_in) else { continue };
            // Windows's "Extract all" puts the folder inside another of the same name.
            let nested = entry.path().join(&name);
            let folder = if nested.is_dir() { nested } else { entry.path() };
            if folder.is_dir() {
                found.push((version, folder));
            }
        }
    }
    found.sort();
    found.into_iter().map(|(_, folder)| folder).collect()
}

/// The version in the name of a Golly folder: `[4, 3]` for `golly-4.3-mac`, and `[]` for `Golly`.
fn version_in(name: &str) -> Option<Vec<u32>> {
    let name = name.to_lowercase();
    if name == "golly" {
        return Some(Vec::new());
    }
    let after_name = name.strip_prefix("golly-")?;
    let version = after_name.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    version.split('.').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacked_downloads_are_found_with_the_newest_last() {
        let place = tempfile::tempdir().unwrap();
        let gollys = [
            "Golly",
            "golly-4.3-mac",
            "golly-4.10b1-mac",
            "golly-5.0-win-64bit/golly-5.0-win-64bit",
        ]
        .map(|name| place.path().join(name));
        for folder in &gollys {
            fs::create_dir_all(folder).unwrap();
        }
        fs::create_dir(place.path().join("golly-notes")).unwrap();
        fs::write(place.path().join("golly-5.0-win-64bit.zip"), "").unwrap();

        let places = [place.path().join("missing"), place.path().to_owned()];
        assert_eq!(installations_in(&places), gollys);
    }
}
