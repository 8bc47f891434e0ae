//! JSON that says which version of its format it is in.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::life::number::with_commas;

/// Why something that was stored or shared cannot be opened. Each message follows the thing's name.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("was written by a newer Lifelab")]
    Newer,
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("holds more than the limit of {} cells", with_commas(*most))]
    TooManyCells { most: u64 },
}

pub fn damaged(cause: impl ToString) -> Unreadable {
    Unreadable::Damaged(cause.to_string())
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

/// `content` with its version, on one line.
pub fn to_line(version: u32, content: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(&Versioned { version, content }).expect(ALWAYS_JSON);
    line.push(b'\n');
    line
}

/// `content` with its version, laid out for people to read.
pub fn to_page(version: u32, content: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec_pretty(&Versioned { version, content }).expect(ALWAYS_JSON)
}

const ALWAYS_JSON: &str = "what is stored has only text keys and Unicode paths";

/// The first line, and all that follows it.
pub fn split_line(bytes: &[u8]) -> Result<(&[u8], &[u8]), Unreadable> {
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(damaged("it ends early"))?;
    Ok((&bytes[..end], &bytes[end + 1..]))
}

pub fn version_of(json: &[u8]) -> Result<u32, Unreadable> {
    #[derive(Deserialize)]
    struct OnlyVersion {
        version: u32,
    }
    parse::<OnlyVersion>(json).map(|only| only.version)
}

/// Reads JSON of any version up to `latest`. The version is checked first, because a newer file may
/// have any other shape.
pub fn from_json<T: DeserializeOwned>(json: &[u8], latest: u32) -> Result<T, Unreadable> {
    if version_of(json)? > latest {
        return Err(Unreadable::Newer);
    }
    parse(json)
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    // Someone may have edited the file in a program that saves with a byte order mark.
    let (text, ..) = encoding_rs::UTF_8.decode(json);
    serde_json::from_str(&text).map_err(damaged)
}
