//! Links that hold a board. All of it is in the fragment, which a browser sends to no server.
//!
//! ```text
//! SITE#pattern=glider-gun     a built-in pattern
//! SITE#exercise=blinker       a built-in exercise
//! SITE#board=1.DATA           any board, in version 1 of the format
//! SITE#...&embed              with only the board and its transport
//! ```
//!
//! DATA is zlib in URL-safe base64. It unpacks to a line of JSON, the [`Header`], and then to a
//! pattern file. This is a released format.

use std::{
    error::Error,
    io::{self, Read, Write},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::{Document, Mode, Setup, Snapshot, Start, exercises};
use crate::{
    formats::{self, Format},
    lab::comparison::Comparison,
    library,
    life::{Rect, number::with_commas},
};

/// Every browser takes an address of this many characters.
const MAX_LENGTH: usize = 500_000;
const MAX_UNPACKED: usize = 8 << 20;
/// No board with more cells than this packs into a link, short of a tree.
const MAX_CELLS: u128 = 4 << 20;
const DAMAGED: &str = "this link is damaged or cut short: ask for it again, and copy all of it";

#[derive(Serialize, Deserialize)]
struct Header {
    mode: Mode,
    /// `x,y,width,height`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    compare: bool,
}

/// What a link opens on.
#[derive(Debug)]
pub struct Linked {
    pub start: Start,
    pub view: Option<Rect>,
}

/// Whether the text is a link of ours, sound or not.
pub fn is_link(text: &str) -> bool {
    let (text, names_a_board) = (text.trim_start(), |key| field(text, key).is_some());
    ["https://", "http://", "file://"].iter().any(|scheme| text.starts_with(scheme))
        && ["board", "pattern", "exercise"].into_iter().any(names_a_board)
}

pub fn is_embedded(link: &str) -> bool {
    field(link, "embed").is_some()
}

pub fn read(link: &str) -> Result<Linked, Box<dyn Error>> {
    if link.len() > 2 * MAX_LENGTH {
        return Err(too_long("this link is too long"));
    }
    // Mail programs break long lines.
    let link: String = link.split_whitespace().collect();
    let name = |key| field(&link, key).map(|name| name.replace("%20", " "));
    let start = match (field(&link, "board"), name("exercise"), name("pattern")) {
        (Some(board), ..) => return unpack(board),
        (_, Some(name), _) => exercises::find(&name)?.start(),
        (.., Some(name)) => Setup::default().build(Some(library::find(&name)?.pattern.clone()))?,
        _ => return Err(DAMAGED.into()),
    };
    Ok(Linked { start, view: None })
}

/// A link to `document` on `site`, showing the cells in `view`.
pub fn write(site: &str, document: &Document, view: Rect) -> Result<String, Box<dyn Error>> {
    let too_large = || too_long("this board is too large for a link. Save it and send the file");
    let snapshot = document.editable();
    if snapshot.population() > MAX_CELLS && !snapshot.is_hashed() {
        return Err(too_large());
    }
    let view = Some(view.to_string());
    let header = Header { mode: document.mode, view, compare: snapshot.comparison().is_some() };
    let mut bytes = serde_json::to_vec(&header)?;
    bytes.push(b'\n');
    let pattern = snapshot.to_pattern(&document.notes);
    formats::write(&pattern, Format::lossless_for(&pattern), &mut bytes)?;
    if bytes.len() > MAX_UNPACKED {
        return Err(too_large());
    }
    let link = packed(site, &bytes)?;
    if link.len() > MAX_LENGTH { Err(too_large()) } else { Ok(link) }
}

/// A link whose DATA unpacks to `bytes`.
pub fn packed(site: &str, bytes: &[u8]) -> io::Result<String> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    packed.write_all(bytes)?;
    Ok(format!("{site}#board=1.{}", URL_SAFE_NO_PAD.encode(packed.finish()?)))
}

/// The markup that shows a link's board in another page.
pub fn embedding(link: &str) -> String {
    format!(r#"<iframe src="{link}&amp;embed" width="720" height="480" title="Lifelab"></iframe>"#)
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

fn field<'a>(link: &'a str, key: &str) -> Option<&'a str> {
    let mut fields = link.split_once('#')?.1.split('&');
    fields.find_map(|field| {
        let (name, value) = field.split_once('=').unwrap_or((field, ""));
        (name.trim() == key).then_some(value)
    })
}

fn unpack(board: &str) -> Result<Linked, Box<dyn Error>> {
    let data = match board.split_once('.') {
        Some(("1", data)) => data.trim_end_matches(['.', ',', ')', '>', '=']),
        Some((version, _)) if version.parse::<u32>().is_ok() => {
            return Err("this link was made by a newer Lifelab".into());
        }
        _ => return Err(DAMAGED.into()),
    };
    let (packed, mut bytes) = (URL_SAFE_NO_PAD.decode(data).or(Err(DAMAGED))?, Vec::new());
    let mut unpacked = ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED as u64 + 1);
    unpacked.read_to_end(&mut bytes).or(Err(DAMAGED))?;
    if bytes.len() > MAX_UNPACKED {
        return Err(format!("this link unpacks to more than {} MiB", MAX_UNPACKED >> 20).into());
    }
    let (header, file) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').ok_or(DAMAGED)?);
    let Header { mode, view, compare } = serde_json::from_slice(header).or(Err(DAMAGED))?;
    let loaded = formats::read(&file[1..]).map_err(|why| format!("this link's board: {why}"))?;
    let mut start = Setup { mode: Some(mode), ..Setup::default() }.build(Some(loaded.pattern))?;
    start.warnings.extend(loaded.warnings);
    if let (true, Some(universe)) = (compare, start.snapshot.universe()) {
        start.snapshot = Snapshot::Comparison(Box::new(Comparison::new(universe.clone())?));
    }
    Ok(Linked { start, view: view.as_deref().and_then(Rect::parse) })
}

fn too_long(what: &str) -> Box<dyn Error> {
    format!("{what}: a link holds at most {} characters", with_commas(MAX_LENGTH as u64)).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Coverage, Size};

    const SITE: &str = "https://example.org/life/";
    const VIEW: Rect = Rect::new(-3, 2, 40, 30);

    fn refusal(link: &str) -> String {
        read(link).unwrap_err().to_string()
    }

    #[test]
    fn every_exercise_comes_back_from_its_link() {
        for exercise in exercises::EXERCISES {
            let document = Document::from(exercise.start());
            let Linked { start, view } = read(&write(SITE, &document, VIEW).unwrap()).unwrap();
            let summary = |it: &Snapshot| {
                (it.cells(Rect::PLANE), it.rule(), it.topology(), it.comparison().is_some())
            };
            assert_eq!(summary(&start.snapshot), summary(&document.current));
            assert_eq!(
                (start.mode, &start.notes, view),
                (document.mode, &*document.notes, Some(VIEW))
            );
        }
    }

    #[test]
    fn a_version_1_link_opens_whole_even_across_lines() {
        let link = include_str!("../../../../tests/samples/link-1.txt");
        for link in [link.to_owned(), format!("{}\r\n {}.", &link[..70], link[70..].trim())] {
            let Linked { start, view } = read(&link).unwrap();
            assert!(is_link(&link) && start.notes.exercise.unwrap().hides_answers);
            assert_eq!((start.notes.name.unwrap(), view), ("Week 3".into(), Some(VIEW)));
            assert_eq!(start.snapshot.rule().unwrap().to_string(), "B36/S23");
            assert_eq!((start.snapshot.population(), start.notes.labels.len()), (5, 1));
        }
    }

    #[test]
    fn short_links_name_a_pattern_or_an_exercise() {
        let name =
            |fragment| read(&format!("{SITE}#{fragment}")).unwrap().start.notes.name.unwrap();
        assert_eq!(name("pattern=glider-gun&embed"), "Glider Gun");
        assert_eq!(name("exercise=brians-brain"), "Brian's Brain");
        assert!(refusal(&format!("{SITE}#exercise=nothing")).contains("no exercise"));
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_is_refused() {
        let link = write(SITE, &exercises::EXERCISES[0].start().into(), VIEW).unwrap();
        for end in SITE.len() + "#board".len()..link.len() {
            assert_eq!(refusal(&link[..end]), DAMAGED, "{end}");
        }
        assert!(refusal(&link.replace("=1.", "=2.")).contains("newer"));
    }

    #[test]
    fn sizes_are_limited_both_ways() {
        let (size, random) = (Some(Size::fixed(2048, 2048)), Some(Coverage::new(0.5)));
        let soup = Setup { size, random, ..Setup::default() }.build(None).unwrap().into();
        assert!(write(SITE, &soup, VIEW).unwrap_err().to_string().contains("too large"));

        let link = packed(SITE, &vec![b' '; 2 * MAX_UNPACKED]).unwrap();
        assert!(refusal(&link).contains("unpacks"));
    }

    #[test]
    fn a_site_cannot_break_out_of_a_page() {
        assert_eq!(parse_site(" https://example.org/life/#pattern=x"), Ok(SITE.into()));
        assert!(parse_site("https://example.org/\"><script>").is_err());
    }
}
