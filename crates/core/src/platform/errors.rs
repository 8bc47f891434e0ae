//! The system's errors, as a user would say them.

use std::io;

/// A system's error without its number, and the common ones as a user would say them.
pub fn in_plain_words(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        NotFound => "there is no such file or folder".into(),
        PermissionDenied => "permission is denied".into(),
        StorageFull | QuotaExceeded if error.raw_os_error().is_some() => "the disk is full".into(),
        NotADirectory => "a file is where a folder should be".into(),
        ReadOnlyFilesystem => "the disk is read-only".into(),
        _ => {
            let message = error.to_string();
            match message.split_once(" (os error") {
                Some((words, _number)) => words.into(),
                None => message,
            }
        }
    }
}
