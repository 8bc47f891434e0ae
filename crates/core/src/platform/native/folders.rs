//! The data folder, and what is done in it besides reading and writing.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

/// Where Lifelab keeps things between launches.
pub fn data() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Lifelab").map(|folders| folders.data_dir().to_owned())
}

/// Whether the user can name a folder for the game to look through.
pub const CAN_BROWSE: bool = true;

/// The folders of this name that an installed Golly has: its user's, then its own.
pub fn gollys(name: &str) -> Vec<PathBuf> {
    let user = directories::BaseDirs::new()
        .map(|user| [user.home_dir().join(".golly"), user.data_dir().join("Golly")]);
    let system = [
        "/usr/share/golly",
        "/usr/local/share/golly",
        "/Applications/Golly",
        r"C:\Program Files\Golly",
    ];
    let homes = user.into_iter().flatten().chain(system.map(PathBuf::from));
    homes.map(|home| home.join(name)).filter(|folder| folder.is_dir()).collect()
}

/// The number of the window folder to try first.
pub fn first_window() -> u32 {
    1
}

/// With the folders that lead to it.
pub fn create(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// The files and folders in a folder, the least recently written first.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(|entry| entry.metadata().and_then(|data| data.modified()).ok());
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether a file that has been opened or saved can be found again by its path.
pub fn can_reopen(_: &Path) -> bool {
    true
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

pub fn rename(file: &Path, to: &Path) -> io::Result<()> {
    fs::rename(file, to)
}

/// The path as it can be found again from any working folder.
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// A claim on a folder, against other windows, for as long as this lives.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Makes the folder if need be. `None` if another window holds it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        create(folder)?;
        let path = folder.join("lock");
        // Windows cannot lock a file that is open only for appending.
        let file =
            File::options().create(true).truncate(false).read(true).write(true).open(&path)?;
        Ok(match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Some network drives cannot lock. Writes are atomic, so the last window wins there.
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self { path, file }),
        })
    }

    /// False once the folder has been deleted, even if another window has made it again.
    pub fn holds(&self) -> bool {
        // Nothing is ever written to a lock, so this is when it was made.
        let made = |data: io::Result<fs::Metadata>| data.and_then(|data| data.modified()).ok();
        made(self.path.metadata()).is_some_and(|time| Some(time) == made(self.file.metadata()))
    }
}
