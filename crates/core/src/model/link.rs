//! Links that hold a board. All of it is in the fragment, which a browser sends to no server.
//!
//! ```text
//! SITE#pattern=glider-gun     a built-in pattern
//! SITE#exercise=blinker       a built-in exercise
//! SITE#tour=half-adder        a stop of the built-in tour
//! SITE#board=2.DATA           any board, in version 2 of the format
//! SITE#...&embed              with only the board and its transport
//! ```
//!
//! DATA is the [written form](super::written) of a document, in zlib and then in URL-safe base64.
//! This is a released format.

use std::{error::Error, io};

use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::{
    Document, Route, Setup, Snapshot, exercises,
    packing::{self, MAX_LINK_LENGTH},
    tour,
    written::{self, Limits, Unreadable, released},
};
use crate::{
    library,
    life::{Rect, number::with_commas},
};

pub const VERSION: u32 = 2;

const MAX_UNPACKED: usize = 8 << 20;
/// The most cells that a link lists one by one. A board that is held as a tree may have more.
const MAX_CELLS: u64 = 4 << 20;
const LIMITS: Limits = Limits { listed_cells: Some(MAX_CELLS), memory_mib: None };

const DAMAGED: &str = "this link is damaged or cut short: ask for it again, and copy all of it";
/// What a sentence or a mail program may put straight after a link.
const CLOSING_PUNCTUATION: [char; 5] = ['.', ',', ')', '>', '='];

/// What a link opens on.
#[derive(Debug)]
pub struct Linked {
    pub document: Document,
    /// The cells to show, where that is not all of them.
    pub view: Option<Rect>,
    pub warnings: Vec<String>,
}

/// Whether the text is a link of ours, even a damaged one.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    let is_address = ["https://", "http://", "file://"].iter().any(|it| text.starts_with(it));
    let names_a_board =
        ["board", "pattern", "exercise", "tour"].iter().any(|key| field(text, key).is_some());
    is_address && names_a_board
}

pub fn names_a_stop(link: &str) -> bool {
    field(link, "tour").is_some()
}

pub fn is_embedded(link: &str) -> bool {
    field(link, "embed").is_some()
}

pub fn read(link: &str) -> Result<Linked, Box<dyn Error>> {
    // Mail programs break long lines, so there is an allowance for white space.
    if link.len() > 2 * MAX_LINK_LENGTH {
        return Err(too_long("this link is too long"));
    }
    let link: String = link.split_whitespace().collect();
    if let Some(board) = field(&link, "board") {
        return unpack(board);
    }

    let mut warnings = Vec::new();
    let document = if let Some(name) = field(&link, "exercise") {
        exercises::find(&name.replace("%20", " "))?.document()
    } else if let Some(name) = field(&link, "tour") {
        let tour = tour::built_in();
        let stop = if name.is_empty() { 0 } else { tour.find(name)? };
        tour.start_at(stop, None)?.into()
    } else if let Some(name) = field(&link, "pattern") {
        let pattern = library::find(&name.replace("%20", " "))?.pattern.clone();
        Document::opened(Setup::default().build(Some(pattern))?, &mut warnings)
    } else {
        return Err(DAMAGED.into());
    };
    Ok(Linked { document, view: None, warnings })
}

/// What the sender of a link chooses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sharing {
    /// The address of the browser version.
    pub site: String,
    /// The cells that the link opens on.
    pub view: Rect,
    /// Whether a challenge's solution goes along.
    pub with_solution: bool,
}

pub fn write(document: &Document, sharing: &Sharing) -> Result<String, Box<dyn Error>> {
    let too_large = || too_long("this board is too large for a link. Save it and send the file");
    let route = Route::Link { with_solution: sharing.with_solution };
    let sent = document.sent_by(route);
    if sent.snapshots().into_iter().any(|snapshot| has_too_many_cells(snapshot)) {
        return Err(too_large());
    }
    let bytes = written::write(&sent, route, Some(sharing.view))?;
    if bytes.len() > MAX_UNPACKED {
        return Err(too_large());
    }
    let link = packed(&sharing.site, VERSION, &bytes)?;
    if link.len() > MAX_LINK_LENGTH {
        return Err(too_large());
    }
    Ok(link)
}

fn has_too_many_cells(snapshot: &Snapshot) -> bool {
    snapshot.population() > MAX_CELLS.into() && !snapshot.is_hashed()
}

/// A link whose DATA unpacks to `bytes`.
pub fn packed(site: &str, version: u32, bytes: &[u8]) -> io::Result<String> {
    let data = packing::pack(bytes, Compression::default())?;
    Ok(format!("{site}#board={version}.{data}"))
}

/// The markup that shows a link's board in another page.
pub fn embedding(link: &str) -> String {
    let size = r#"width="720" height="480" style="max-width: 100%; border: 0""#;
    format!(r#"<iframe src="{link}&amp;embed" {size} loading="lazy" title="Lifelab"></iframe>"#)
}

/// The site's address as a user might paste it, made fit to go before a fragment or into a page.
pub fn parse_site(text: &str) -> Result<String, &'static str> {
    let site = text.trim().split('#').next().unwrap_or_default();
    let rest = site.strip_prefix("https://").or(site.strip_prefix("http://"));
    let is_plain = |c: char| !c.is_whitespace() && !c.is_control() && !"\"'<>&".contains(c);
    match rest {
        Some(rest) if !rest.is_empty() && rest.chars().all(is_plain) => Ok(site.into()),
        _ => Err("a site's address starts with https:// or http://, and has no spaces or quotes"),
    }
}

/// The value of `key` in a link's fragment. It is empty for a key that stands alone.
fn field<'a>(link: &'a str, key: &str) -> Option<&'a str> {
    let (_, fragment) = link.split_once('#')?;
    for field in fragment.split('&') {
        let (name, value) = field.split_once('=').unwrap_or((field, ""));
        if name.trim() == key {
            return Some(value);
        }
    }
    None
}

/// Reads `VERSION.DATA`.
fn unpack(board: &str) -> Result<Linked, Box<dyn Error>> {
    let (version, data) = board.split_once('.').ok_or(DAMAGED)?;
    let version: u32 = version.parse().or(Err(DAMAGED))?;
    let explain = |why: Unreadable| format!("this link {why}");

    let mut warnings = Vec::new();
    let (document, view) = match version {
        1 => released::link(&inflate(data)?, LIMITS, &mut warnings).map_err(explain)?,
        VERSION => written::read(&inflate(data)?, LIMITS).map_err(explain)?,
        _ => return Err("this link was made by a newer Lifelab".into()),
    };
    // Anyone can make a link, and one that named a file would have Save write to it.
    let document = document.sent_by(Route::Link { with_solution: true });
    Ok(Linked { document, view, warnings })
}

fn inflate(data: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let data = data.trim_end_matches(CLOSING_PUNCTUATION);
    let mut bytes = Vec::new();
    packing::unpack(data, MAX_UNPACKED, &mut bytes).or(Err(DAMAGED))?;
    if bytes.len() > MAX_UNPACKED {
        return Err(format!("this link unpacks to more than {} MiB", MAX_UNPACKED >> 20).into());
    }
    Ok(bytes)
}

fn too_long(what: &str) -> Box<dyn Error> {
    format!("{what}: a link holds at most {} characters", with_commas(MAX_LINK_LENGTH as u64))
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Coverage, Size};

    const SITE: &str = "https://example.org/life/";
    const VIEW: Rect = Rect::new(-3, 2, 40, 30);

    fn share(document: &Document) -> Result<String, Box<dyn Error>> {
        write(document, &Sharing { site: SITE.into(), view: VIEW, with_solution: false })
    }

    fn refusal(link: &str) -> String {
        read(link).unwrap_err().to_string()
    }

    #[test]
    fn a_version_1_link_opens_whole_even_across_lines() {
        let link = include_str!("../../../../tests/samples/link-1.txt");
        let mailed = format!("{}\r\n {}.", &link[..70], link[70..].trim());
        for link in [link, &mailed] {
            assert!(is_link(link));
            let Linked { document, view, .. } = read(link).unwrap();
            assert_eq!(view, Some(VIEW));
            assert_eq!(document.notes.name.as_deref(), Some("Week 3"));
            assert!(document.notes.exercise.unwrap().hides_answers);
            assert_eq!(document.notes.labels.len(), 1);
            assert_eq!(document.current.rule().unwrap().to_string(), "B36/S23");
            assert_eq!(document.current.population(), 5);
        }
    }

    #[test]
    fn a_version_2_link_opens_whole() {
        let link = include_str!("../../../../tests/samples/link-2.txt");
        let document = read(link).unwrap().document;
        assert_eq!(document.notes.name.as_deref(), Some("Toad"));
        assert_eq!(document.notes.comments, ["How often?"]);
        assert!(document.notes.exercise.unwrap().hides_answers);
        assert_eq!(document.start.generation(), 0);
        assert_eq!(document.current.generation(), 3);
        assert_eq!(document.current.population(), 6);
    }

    #[test]
    fn short_links_name_a_pattern_or_an_exercise() {
        let title = |fragment| {
            let linked = read(&format!("{SITE}#{fragment}")).unwrap();
            linked.document.notes.name.clone().unwrap()
        };
        assert_eq!(title("pattern=glider-gun&embed"), "Glider Gun");
        assert_eq!(title("exercise=brians-brain"), "Brian's Brain");
        assert!(refusal(&format!("{SITE}#exercise=nothing")).contains("no exercise"));
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_is_refused() {
        let link = share(&exercises::EXERCISES[0].document()).unwrap();
        for end in SITE.len() + "#board".len()..link.len() {
            assert_eq!(refusal(&link[..end]), DAMAGED, "{end}");
        }
        assert!(refusal(&link.replace("=2.", "=3.")).contains("newer"));
    }

    #[test]
    fn a_board_that_is_too_large_gets_no_link() {
        let size = Some(Size::fixed(2048, 2048));
        let setup = Setup { size, random: Some(Coverage::new(0.5)), ..Setup::default() };
        let soup = Document::from(setup.build(None).unwrap());
        assert!(share(&soup).unwrap_err().to_string().contains("too large"));
    }

    #[test]
    fn a_link_past_a_limit_is_refused() {
        let blanks = packed(SITE, VERSION, &vec![b' '; 2 * MAX_UNPACKED]).unwrap();
        assert!(refusal(&blanks).contains("unpacks"));

        let full_rows = |rows: usize| format!("x = 2048, y = {rows}\n{}!", "2048o$".repeat(rows));
        for version in [1, VERSION] {
            let link_of = |rle: String| {
                let start = format!(r#""start":{{"bytes":{}}}"#, rle.len());
                let header = format!(r#"{{"version":2,"mode":"life","provenance":"own",{start}}}"#);
                packed(SITE, version, format!("{header}\n{rle}").as_bytes()).unwrap()
            };
            assert!(read(&link_of(full_rows(2048))).is_ok());
            assert!(refusal(&link_of(full_rows(2049))).contains("4,194,304 cells"));
        }
    }

    #[test]
    fn a_link_cannot_choose_the_file_that_save_writes_to() {
        let header = r#"{"version":2,"mode":"life","provenance":"own","start":{"bytes":3},
            "file":{"path":"notes.rle"}}"#;
        let bytes = format!("{}\n3o!", header.replace('\n', ""));
        let linked = read(&packed(SITE, VERSION, bytes.as_bytes()).unwrap()).unwrap();
        assert_eq!(linked.document.current.population(), 3);
        assert_eq!(linked.document.path(), None);
    }

    #[test]
    fn a_site_cannot_break_out_of_a_page() {
        assert_eq!(parse_site(" https://example.org/life/#pattern=x"), Ok(SITE.into()));
        assert!(parse_site("https://example.org/\"><script>").is_err());
    }
}
