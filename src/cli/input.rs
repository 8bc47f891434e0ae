//! The INPUT argument: a file, standard input, a soup, a built-in pattern or an apgcode.

use std::{ffi::OsStr, io, path::Path};

use lifelab_core::{
    files::{self, RuleFolders},
    formats::{self, Candidate, Loaded, ReadError, ReadOptions},
    library,
    life::{
        number::with_commas,
        search::{SoupSymmetry, soup_pattern},
    },
};

use super::Result;

pub const HELP: &str = "A file, - for standard input, a built-in pattern's name, an apgcode, soup:TEXT or soup:TEXT/SYMMETRY";

/// What messages call the input `-`.
const STANDARD_INPUT: &str = "standard input";

/// The ordinary file that the input names, if it names one.
pub fn file(input: Option<&OsStr>) -> Option<&Path> {
    input.map(Path::new).filter(|path| path.is_file())
}

/// Whether the input names a folder. A built-in pattern outranks a folder of the same name.
pub fn is_folder(input: &OsStr) -> bool {
    let name = input.to_string_lossy();
    Path::new(input).is_dir() && (looks_like_a_path(&name) || library::find(&name).is_err())
}

pub fn standard_input() -> Result<Vec<u8>> {
    let bytes = formats::read_to_limit(io::stdin().lock());
    Ok(bytes.map_err(|error| ReadError::new(error).in_file(STANDARD_INPUT))?)
}

/// The pattern that the input names. A file outranks a built-in pattern of the same name.
pub fn load(input: &OsStr, options: ReadOptions, rules: &RuleFolders) -> Result<Loaded> {
    let path = Path::new(input);
    let name = input.to_string_lossy();
    if name == "-" {
        let loaded = formats::read_with(&standard_input()?, options);
        return Ok(loaded.map_err(|error| error.in_file(STANDARD_INPUT))?);
    }
    if can_be_read(path) {
        return Ok(files::read_pattern(path, options, rules)?);
    }
    if let Some(soup) = name.strip_prefix("soup:") {
        return Ok(load_soup(soup));
    }
    if is_link(&name) {
        return Err(
            "this command takes no links. `lifelab 'LINK'` opens one in the window, where \
                    it can be saved as a file"
                .into(),
        );
    }
    match library::find(&name) {
        Ok(entry) => Ok(Loaded::from(entry.pattern.clone())),
        // The path may lead into a zip archive. If not, reading it says what is wrong.
        Err(_) if path.is_dir() || looks_like_a_path(&name) => {
            Ok(files::read_pattern(path, options, rules)?)
        }
        Err(_) if formats::is_apgcode(&name) => Ok(formats::read(name.as_bytes())?),
        Err(unknown) if unknown.nearest.is_none() => {
            Err(format!("{unknown}; `lifelab patterns` lists them").into())
        }
        Err(unknown) => Err(unknown.into()),
    }
}

fn load_soup(name: &str) -> Loaded {
    let mut loaded = Loaded::from(soup_pattern(name));
    // Any text names a soup, so a mistyped symmetry is no error.
    if let Some((_, end)) = name.rsplit_once('/')
        && let [b'C' | b'D', b'0'..=b'9', ..] = end.as_bytes()
        && let Err(why) = end.parse::<SoupSymmetry>()
    {
        loaded.warnings.push(format!("{end} is taken as part of the soup's name, since {why}"));
    }
    loaded
}

/// What an input holds.
pub enum Patterns {
    One(Box<Loaded>),
    Several(Vec<Candidate>),
}

/// Like [`load`], for an input that may hold one pattern after another.
pub fn load_every(input: &OsStr, options: ReadOptions, rules: &RuleFolders) -> Result<Patterns> {
    let path = Path::new(input);
    let (bytes, name) = if input == "-" {
        (standard_input()?, STANDARD_INPUT.into())
    } else if can_be_read(path) {
        (files::read_with(path, options)?, path.display().to_string())
    } else {
        return Ok(Patterns::One(load(input, options, rules)?.into()));
    };
    match formats::every_pattern(&bytes, options) {
        Some(all) if all.len() > formats::MOST_IN_A_FILE => {
            let limit = with_commas(formats::MOST_IN_A_FILE as u64);
            Err(format!("{name}: it has more patterns than the limit of {limit}").into())
        }
        Some(all) => Ok(Patterns::Several(all)),
        None => {
            let loaded =
                formats::read_with(&bytes, options).map_err(|error| error.in_file(name))?;
            Ok(Patterns::One(loaded.into()))
        }
    }
}

/// Like [`load`], for an input that may hold several boards.
pub fn load_boards(
    input: &OsStr,
    options: ReadOptions,
    rules: &RuleFolders,
) -> Result<Vec<Loaded>> {
    let path = Path::new(input);
    let (bytes, name) = if input == "-" {
        (standard_input()?, STANDARD_INPUT.into())
    } else if can_be_read(path) {
        (files::read(path)?, path.display().to_string())
    } else {
        return Ok(vec![load(input, options, rules)?]);
    };
    Ok(formats::read_boards(&bytes, options).map_err(|error| error.in_file(name))?)
}

/// Whether `name` has the form of a link that Lifelab makes.
pub fn is_link(name: &str) -> bool {
    name.contains("://") && name.contains('#')
}

/// True of a file, and also of a pipe or a device.
fn can_be_read(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

fn looks_like_a_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}
