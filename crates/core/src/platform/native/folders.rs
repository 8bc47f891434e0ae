//! The data folder, and what is done in it besides reading and writing.

use std::{
    env,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::disk::while_held;

mod golly;

/// Where Lifelab keeps things between launches.
pub fn data() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Lifelab").map(|folders| folders.data_dir().to_owned())
}

/// Whether the user can name a folder for the game to look through.
pub const CAN_BROWSE: bool = true;

/// The folders of this name that an installed Golly has: its user's, then its own.
pub fn gollys(name: &str) -> Vec<PathBuf> {
    let folders = golly::homes().iter().map(|home| home.join(name));
    folders.filter(|folder| folder.is_dir()).collect()
}

/// Where a file dialog begins when it has nothing else to go by.
pub fn first_to_browse() -> Option<PathBuf> {
    let user = directories::UserDirs::new();
    let documents = user.as_ref().and_then(|user| user.document_dir());
    let home = user.as_ref().map(|user| user.home_dir());
    let working = env::current_dir().ok();
    let program = env::current_exe().ok();

    let chosen = working.as_deref().filter(|working| was_chosen(working, program.as_deref()));
    let mut candidates = [chosen, documents, home].into_iter().flatten();
    candidates.find(|folder| folder.is_dir()).map(Path::to_owned)
}

/// Whether the user picked the working folder, as they do in a terminal. Started by a click, a
/// program gets `/` on macOS, and on Windows its own folder or one of the system's.
fn was_chosen(working: &Path, program: Option<&Path>) -> bool {
    let is_root = working.parent().is_none();
    let is_the_programs = program.and_then(Path::parent) == Some(working);
    let is_windows_own =
        working.file_name().is_some_and(|name| name.eq_ignore_ascii_case("system32"));
    !is_root && !is_the_programs && !is_windows_own
}

/// The number of the window folder to try first.
pub fn first_window() -> u32 {
    1
}

/// Creates a folder, and any missing folders that lead to it.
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
    while_held(|| fs::remove_file(file))
}

pub fn rename(file: &Path, to: &Path) -> io::Result<()> {
    while_held(|| fs::rename(file, to))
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
    /// Claims the folder, and makes it if need be. Gives `None` if another window holds it.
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

    /// Whether the claim still stands. It ends once the folder has been deleted, even if another
    /// window has made it again.
    pub fn holds(&self) -> bool {
        // Nothing is ever written to a lock, so it was last modified when it was made.
        let made = |data: io::Result<fs::Metadata>| data.and_then(|data| data.modified()).ok();
        let on_disk = made(self.path.metadata());
        on_disk.is_some() && on_disk == made(self.file.metadata())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_begins_in_the_working_folder_only_if_the_user_chose_it() {
        let program = Some(Path::new("/opt/lifelab/lifelab"));
        assert!(was_chosen(Path::new("/home/ada/homework"), program));
        for given in ["/", "/opt/lifelab", "C:/Windows/System32"] {
            assert!(!was_chosen(Path::new(given), program), "{given}");
        }
    }
}
