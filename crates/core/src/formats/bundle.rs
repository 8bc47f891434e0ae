//! Golly's zip bundles: patterns with the rule files that they need. Only the pattern that is
//! opened and its rule are unpacked, and only into memory. Scripts are never looked at.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{
    Loaded, ReadError, ReadOptions, decode, printable, read_unbundled, rule_file, text::quoted,
};

const MAX_ENTRIES: usize = 10_000;
const MAX_UNPACKED_MIB: u64 = 128;
const NOT_PATTERNS: [&str; 16] = [
    "rule", "ruel", "table", "tree", "colors", "icons", "lua", "py", "pl", "htm", "html", "doc",
    "pdf", "png", "gif", "jpg",
];
/// The names that are listed in a message.
const MOST_LISTED: usize = 12;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Result<Loaded, ReadError> {
    let archive = ZipArchive::new(Cursor::new(bytes));
    let archive = archive.map_err(|error| {
        ReadError::new(format!("this zip archive is damaged or cut short ({error})"))
    })?;
    if archive.len() > MAX_ENTRIES {
        return Err(ReadError::new("this zip archive has more files than the limit of 10,000"));
    }
    let names: Vec<String> = (0..archive.len()).map(|index| name_at(&archive, index)).collect();
    if names.iter().any(|name| ["[Content_Types].xml", "mimetype"].contains(&&**name)) {
        let why = "this zip archive is a workbook or a document, which Lifelab does not open: save it as CSV or text";
        return Err(ReadError::new(why));
    }
    let patterns = patterns(&names);
    let listed = |from: usize| {
        let listed: Vec<&str> =
            patterns[from..].iter().take(MOST_LISTED).map(|&index| &*names[index]).collect();
        listed.join(", ") + if patterns.len() - from > MOST_LISTED { ", and more" } else { "" }
    };
    let chosen = match (options.entry, patterns.first()) {
        (Some(entry), _) => names.iter().position(|name| name == entry).ok_or_else(|| {
            ReadError::new(format!(
                "this zip archive has no file {}; its patterns are {}",
                quoted(entry),
                listed(0)
            ))
        })?,
        (None, Some(&first)) => first,
        (None, None) => {
            return Err(ReadError::new(
                "this zip archive holds no pattern, and Lifelab does not run scripts",
            ));
        }
    };

    let find = |name: &str| {
        let otherwise = || rule_file::rule_for(name, options.rules);
        let file = rule_file::file_stem(name).map(|stem| stem + ".rule");
        let Some(index) =
            names.iter().position(|entry| entry.rsplit('/').next() == file.as_deref())
        else {
            return otherwise();
        };
        rule_file::rule_in(
            name,
            &names[index],
            &decode(&unpacked(&archive, index, options)?),
            otherwise,
        )
    };
    let inside = |error: ReadError| ReadError::new(error.in_file(&names[chosen]));
    let bytes = unpacked(&archive, chosen, options).map_err(ReadError::new)?;
    let mut loaded =
        read_unbundled(&bytes, ReadOptions { rules: Some(&find), ..options }).map_err(inside)?;
    if options.entry.is_none() && patterns.len() > 1 {
        loaded.warnings.push(printable(&format!(
            "the zip archive holds several patterns, and {} was read. To open another, put a slash and its name after the archive's: {}",
            names[chosen],
            listed(1)
        )));
    }
    Ok(loaded)
}

fn name_at(archive: &Archive, index: usize) -> String {
    let name =
        archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/");
    if name.starts_with("__MACOSX") { String::new() } else { name }
}

/// The entries that may be patterns, the likeliest first. Text files count only if nothing else does.
fn patterns(names: &[String]) -> Vec<usize> {
    let file = |index: usize| names[index].rsplit('/').next().unwrap_or_default().to_lowercase();
    let has_extension = |index, extensions: &[&str]| {
        file(index).rsplit_once('.').is_some_and(|(_, own)| extensions.contains(&own))
    };
    let is_pattern = |&index: &usize| {
        let file = file(index);
        !(file.is_empty()
            || file.starts_with('.')
            || file.contains("readme")
            || has_extension(index, &NOT_PATTERNS))
    };
    let (texts, others): (Vec<_>, Vec<_>) =
        (0..names.len()).filter(is_pattern).partition(|&index| has_extension(index, &["txt"]));
    let mut patterns = if others.is_empty() { texts } else { others };
    patterns.sort_by_key(|&index| names[index].matches('/').count());
    patterns
}

fn unpacked(archive: &Archive, index: usize, options: ReadOptions) -> Result<Vec<u8>, String> {
    let (name, mut archive) = (name_at(archive, index), archive.clone());
    let failure = |why: &dyn std::fmt::Display| format!("{name} cannot be unpacked: {why}");
    let entry = archive.by_index(index).map_err(|error| failure(&error))?;
    let size = entry.size();
    if size > MAX_UNPACKED_MIB << 20 {
        return Err(failure(&format!(
            "it is larger than the limit of {MAX_UNPACKED_MIB} MiB for a file in a zip"
        )));
    }
    options.check_size(size).map_err(|error| failure(&error))?;
    let mut bytes = Vec::new();
    // The size that an entry states may be false.
    entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
    if bytes.len() as u64 > size { Err(failure(&"it is larger than it says")) } else { Ok(bytes) }
}
