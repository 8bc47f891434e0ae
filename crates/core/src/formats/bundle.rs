//! Golly's zip bundles: patterns with the rule files that they need. Files are unpacked only when
//! they are needed, and only into memory. Scripts are never looked at.

use std::{
    cell::RefCell,
    collections::HashMap,
    fmt::Display,
    io::{Cursor, Read},
};

use zip::ZipArchive;

use super::{
    Candidate, Loaded, ReadError, ReadOptions, RuleFile, candidate::Budget, decode, printable,
    read_unbundled, rule_for, text::quoted,
};
use crate::life::Rule;

const MAX_ENTRIES: usize = 10_000;
const MAX_UNPACKED_MIB: u64 = 128;
/// How many names a message lists.
const MOST_LISTED: usize = 12;

const RULE_EXTENSIONS: [&str; 6] = ["rule", "ruel", "table", "tree", "colors", "icons"];
const SCRIPT_EXTENSIONS: [&str; 3] = ["lua", "py", "pl"];
const DOCUMENT_EXTENSIONS: [&str; 10] =
    ["htm", "html", "md", "doc", "docx", "pdf", "png", "gif", "jpg", "jpeg"];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    let is_empty_zip = bytes.starts_with(b"PK\x05\x06");
    bytes.starts_with(b"PK\x03\x04") || is_empty_zip
}

/// Reads the pattern that `options` names, or else the likeliest one.
pub(super) fn read(bytes: &[u8], options: ReadOptions) -> Result<Loaded, ReadError> {
    let bundle = Bundle::open(bytes)?;
    let patterns = bundle.patterns();
    if let Some(entry) = options.entry {
        let Some(index) = bundle.names.iter().position(|name| name == entry) else {
            return Err(ReadError::new(format!(
                "this zip archive has no file {}; its patterns are {}",
                quoted(entry),
                bundle.listed(&patterns)
            )));
        };
        return bundle.read(index, options);
    }
    let Some((&first, others)) = patterns.split_first() else {
        return Err(ReadError::new(bundle.why_no_pattern()));
    };
    let mut loaded = bundle.read(first, options)?;
    if !others.is_empty() {
        loaded.warnings.push(printable(&format!(
            "the zip archive holds several patterns, and {} was read. To open another, put a \
             slash and its name after the archive's: {}",
            bundle.names[first],
            bundle.listed(others)
        )));
    }
    Ok(loaded)
}

/// The patterns of an archive, or nothing if it has only one or cannot be opened.
pub(super) fn candidates(bytes: &[u8], options: ReadOptions) -> Vec<Candidate> {
    let Ok(bundle) = Bundle::open(bytes) else { return Vec::new() };
    let patterns = bundle.patterns();
    if patterns.len() < 2 {
        return Vec::new();
    }
    let mut budget = Budget::default();
    let candidate = |index: usize| Candidate {
        title: Some(printable(&bundle.names[index])),
        loaded: budget.read(bundle.size_of(index), || bundle.read(index, options)),
    };
    patterns.into_iter().map(candidate).collect()
}

/// What a file in an archive is for, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Pattern,
    /// A `.txt` file, which counts as a pattern only if nothing else does.
    Text,
    Rule,
    Script,
    Document,
    /// A folder, or a file that the system added.
    Clutter,
}

impl Role {
    fn of(path: &str) -> Self {
        let file = file_name(path).to_lowercase();
        let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_hidden = file.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&&*file);
        if file.is_empty() || is_hidden || path.starts_with("__MACOSX") {
            Self::Clutter
        } else if RULE_EXTENSIONS.contains(&extension) {
            Self::Rule
        } else if SCRIPT_EXTENSIONS.contains(&extension) {
            Self::Script
        } else if DOCUMENT_EXTENSIONS.contains(&extension) || file.contains("readme") {
            Self::Document
        } else if extension == "txt" {
            Self::Text
        } else {
            Self::Pattern
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

struct Bundle<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The path of each file, in the archive's order.
    names: Vec<String>,
    /// The rules that have been looked for, so that each is compiled only once.
    rules: RefCell<HashMap<String, Result<Rule, String>>>,
}

impl<'a> Bundle<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
            ReadError::new(format!("this zip archive is damaged or cut short ({error})"))
        })?;
        if archive.len() > MAX_ENTRIES {
            return Err(ReadError::new("this zip archive has more files than the limit of 10,000"));
        }
        let name_at = |index| {
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            name.replace('\\', "/")
        };
        let names: Vec<String> = (0..archive.len()).map(name_at).collect();
        if names.iter().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
            return Err(ReadError::new(
                "this zip archive is a workbook or a document, which Lifelab does not open: \
                 save it as CSV or text",
            ));
        }
        Ok(Self { archive, names, rules: RefCell::default() })
    }

    /// The indices of the files that have this role.
    fn files(&self, role: Role) -> Vec<usize> {
        (0..self.names.len()).filter(|&index| Role::of(&self.names[index]) == role).collect()
    }

    /// The files that may be patterns, those nearest the top first.
    fn patterns(&self) -> Vec<usize> {
        let mut patterns = self.files(Role::Pattern);
        if patterns.is_empty() {
            patterns = self.files(Role::Text);
        }
        patterns.sort_by_key(|&index| self.names[index].matches('/').count());
        patterns
    }

    fn why_no_pattern(&self) -> String {
        let kinds = [
            (Role::Rule, "rule files, which you can open once they are unpacked"),
            (Role::Script, "scripts, and Lifelab does not run scripts"),
            (Role::Document, "documents or pictures"),
        ];
        let mut sentences = vec!["this zip archive holds no pattern".to_owned()];
        for (role, description) in kinds {
            let files = self.files(role);
            if !files.is_empty() {
                sentences.push(format!("It has {description} ({})", self.listed(&files)));
            }
        }
        if sentences.len() == 1 {
            sentences.push("It is empty".into());
        }
        sentences.join(". ")
    }

    /// The names of some files, for a message.
    fn listed(&self, files: &[usize]) -> String {
        let shown = files.iter().take(MOST_LISTED);
        let mut names: Vec<&str> = shown.map(|&index| self.names[index].as_str()).collect();
        if files.len() > MOST_LISTED {
            names.push("and more");
        }
        names.join(", ")
    }

    fn read(&self, index: usize, options: ReadOptions) -> Result<Loaded, ReadError> {
        let bytes = self.unpacked(index, options).map_err(ReadError::new)?;
        let find = |name: &str| {
            let mut rules = self.rules.borrow_mut();
            rules.entry(name.into()).or_insert_with(|| self.find_rule(name, options)).clone()
        };
        let loaded = read_unbundled(&bytes, ReadOptions { rules: Some(&find), ..options });
        // The caller adds the archive's name, so the name of the file goes into the message.
        let loaded = loaded.map_err(|error| ReadError::new(error.in_file(&self.names[index])))?;
        Ok(Loaded { is_whole: false, ..loaded })
    }

    /// The archive's own rule of this name, or else one from outside it.
    fn find_rule(&self, name: &str, options: ReadOptions) -> Result<Rule, String> {
        let open = |wanted: &str| {
            let is_wanted = |path: &String| file_name(path) == wanted;
            let Some(index) = self.names.iter().position(is_wanted) else { return Ok(None) };
            let text = decode(&self.unpacked(index, options)?).into_owned();
            Ok(Some(RuleFile::new(self.names[index].clone(), text)))
        };
        let otherwise = || rule_for(name, options.rules);
        match RuleFile::find(name, open)? {
            Some(file) => file.rule(name, otherwise),
            None => otherwise(),
        }
    }

    /// How large a file says that it is, once unpacked.
    fn size_of(&self, index: usize) -> usize {
        let size = self.archive.clone().by_index_raw(index).map_or(0, |entry| entry.size());
        size.min(MAX_UNPACKED_MIB << 20) as usize
    }

    fn unpacked(&self, index: usize, options: ReadOptions) -> Result<Vec<u8>, String> {
        let name = &self.names[index];
        let failure = |why: &dyn Display| format!("{name} cannot be unpacked: {why}");
        let mut archive = self.archive.clone();
        let entry = archive.by_index(index).map_err(|error| failure(&error))?;
        let size = entry.size();
        if size > MAX_UNPACKED_MIB << 20 {
            return Err(failure(&format!(
                "it is larger than the limit of {MAX_UNPACKED_MIB} MiB for a file in a zip"
            )));
        }
        options.check_size(size).map_err(|error| failure(&error))?;
        let mut bytes = Vec::new();
        // The size that an entry states may be false, so one more byte is asked for.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
        if bytes.len() as u64 > size {
            return Err(failure(&"it is larger than it says"));
        }
        Ok(bytes)
    }
}
