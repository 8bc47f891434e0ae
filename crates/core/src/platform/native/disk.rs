//! The file system: opening a file, and replacing one in one step.

use std::{
    fs::{self, File, Permissions},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use parking_lot::{Mutex, MutexGuard};
use tempfile::NamedTempFile;

/// The longest chain of symbolic links that is followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Windows's errors for a file that another program has open: access denied, a sharing violation
/// and a lock violation. Other systems let such a file be renamed.
const FILE_IS_HELD: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
/// The pauses between tries at a rename, in milliseconds: under two seconds in all.
const RETRY_PAUSES_MS: [u64; 8] = [5, 10, 25, 50, 100, 200, 400, 800];

/// The temporary files that exist at present.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file to read, and its length unless it is a device or a pipe.
pub fn open(path: &Path) -> io::Result<(impl Read + use<>, Option<u64>)> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    }
    let length = if metadata.is_file() { Some(metadata.len()) } else { None };
    Ok((File::open(path)?, length))
}

/// Deletes the temporary files and ends the program, with no chance for a new one to appear.
pub fn exit_without_litter(code: i32) -> ! {
    let unfinished = unfinished();
    for path in unfinished.iter() {
        // The program is ending, so a failure cannot be reported.
        let _ = fs::remove_file(path);
    }
    std::process::exit(code)
}

/// A file's new content. A failure, a kill or a drop before [`Self::commit`] leaves the old content
/// whole. The file keeps its permissions, links are followed, and a device or a pipe is written
/// directly.
pub struct Replacement(Destination);

enum Destination {
    /// A device or a pipe.
    Stream(File),
    /// The temporary file comes with the first bytes, so that a long run which is killed before it
    /// has any leaves nothing behind.
    File { target: PathBuf, permissions: Option<Permissions>, temporary: Option<Temporary> },
}

impl Replacement {
    pub fn create(path: &Path) -> io::Result<Self> {
        Destination::of(path).map(Self)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.0.commit()
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let Some(target) = replaceable(path)? else {
            return File::options().append(true).open(path).map(Self::Stream);
        };
        // Opening the old file for writing respects a read-only one, which a rename would not.
        let permissions = match while_held(|| File::options().write(true).open(&target)) {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // A long run should learn at its start that it will have nowhere to write.
        drop(Temporary::beside(&target, None)?);
        Ok(Self::File { target, permissions, temporary: None })
    }

    fn file(&mut self) -> io::Result<&File> {
        match self {
            Self::Stream(file) => Ok(file),
            Self::File { temporary: Some(temporary), .. } => Ok(temporary.file.as_file()),
            Self::File { target, permissions, temporary } => {
                let new = Temporary::beside(target, permissions.clone())?;
                Ok(temporary.insert(new).file.as_file())
            }
        }
    }

    fn commit(&mut self) -> io::Result<()> {
        if let Self::Stream(_) = self {
            return Ok(());
        }
        ignore_refusal(self.file()?.sync_all())?;
        if let Self::File { target, temporary, .. } = self
            && let Some(Temporary { file, _listing }) = temporary.take()
        {
            let mut unrenamed = Some(file);
            while_held(|| {
                let file = unrenamed.take().expect("a failed try puts the file back");
                if let Err(failure) = file.persist(&target) {
                    unrenamed = Some(failure.file);
                    return Err(failure.error);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Tries `operation` again for a moment while another program holds the file. On Windows, a virus
/// scanner or the search indexer opens each file just after it is written.
pub(super) fn while_held<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_on(FILE_IS_HELD, thread::sleep, operation)
}

fn retry_on<T>(
    error_codes: &[i32],
    mut pause: impl FnMut(Duration),
    mut operation: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for milliseconds in RETRY_PAUSES_MS {
        match operation() {
            Err(error) if has_code(&error, error_codes) => {
                pause(Duration::from_millis(milliseconds))
            }
            result => return result,
        }
    }
    operation()
}

fn has_code(error: &io::Error, codes: &[i32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Network shares on macOS refuse to sync. Only a failure that puts the bytes in doubt counts.
fn ignore_refusal(synced: io::Result<()>) -> io::Result<()> {
    // ENOTTY, and macOS's ENOTSUP, which the standard library does not classify.
    const REFUSALS: &[i32] = if cfg!(target_os = "macos") { &[25, 45] } else { &[] };
    let Err(error) = synced else { return Ok(()) };
    let is_unsupported =
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput);
    if is_unsupported || has_code(&error, REFUSALS) { Ok(()) } else { Err(error) }
}

struct Temporary {
    file: NamedTempFile,
    _listing: Listing,
}

/// A file's entry in [`UNFINISHED`], which is removed when this is dropped.
struct Listing(PathBuf);

impl Temporary {
    fn beside(target: &Path, permissions: Option<Permissions>) -> io::Result<Self> {
        let folder = match target.parent() {
            Some(folder) if folder != "" => folder,
            _ => Path::new("."),
        };
        let mut unfinished = unfinished();
        let file = tempfile::Builder::new()
            .prefix(".lifelab-")
            .make_in(folder, |name| File::create_new(name))?;
        unfinished.push(file.path().to_owned());
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set, which is no reason to lose the save.
            file.as_file().set_permissions(permissions).ok();
        }
        Ok(Self { _listing: Listing(file.path().to_owned()), file })
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    // The stop at the memory cap needs this lock, so it must not come while the lock is held.
    super::memory::settle();
    UNFINISHED.lock()
}

/// The ordinary file, present or not, that `path` leads to. `None` for a device or a pipe.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `/dev/stdout` leads here. Whoever opened that file expects to find the output in it.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = path.parent().unwrap_or(Path::new("")).join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_to_sync_is_no_failure_but_a_full_disk_is() {
        assert!(ignore_refusal(Err(io::ErrorKind::Unsupported.into())).is_ok());
        assert!(ignore_refusal(Err(io::ErrorKind::StorageFull.into())).is_err());
    }

    /// Whether an operation succeeds if it first fails `failures` times with this error code, and
    /// how long it was waited for.
    fn tried(code: i32, mut failures: usize) -> (bool, Duration) {
        const SHARING_VIOLATION: i32 = 32;
        let mut waited = Duration::ZERO;
        let operation = || {
            if failures == 0 {
                return Ok(());
            }
            failures -= 1;
            Err(io::Error::from_raw_os_error(code))
        };
        let result = retry_on(&[SHARING_VIOLATION], |pause| waited += pause, operation);
        (result.is_ok(), waited)
    }

    #[test]
    fn a_held_file_is_waited_for_briefly_and_other_errors_not_at_all() {
        assert_eq!(tried(32, 0), (true, Duration::ZERO));
        assert_eq!(tried(32, 3), (true, Duration::from_millis(40)));
        assert_eq!(tried(32, 1000), (false, Duration::from_millis(1590)));
        assert_eq!(tried(2, 1), (false, Duration::ZERO));
    }
}
