//! A printout as a terminal or a browser would show it.

use std::{borrow::Cow, hash::BuildHasher};

use anstream::adapter::WinconBytes;
use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use rustc_hash::FxBuildHasher;

use super::PrintoutError;

/// Stands for a line break that the file does not have, until those have been counted.
const ADDED_BREAK: char = '\u{2028}';
/// Alone on a line, it shows where the screen was cleared.
const FORM_FEED: char = '\x0c';
const NO_BREAK_SPACE: char = '\u{a0}';
const INVISIBLE: [char; 4] = ['\u{200b}', '\u{fe0e}', '\u{fe0f}', '\u{feff}'];
/// Unicode's private characters of plane 15.
const PRIVATE_CHARACTERS: std::ops::Range<u32> = 0xf_0000..0xf_fffe;

/// The codes that end bold, underlined or reversed text, and the like.
const ENDS_OF_EFFECTS: std::ops::RangeInclusive<u16> = 22..=29;
const END_OF_ALL_EFFECTS: &str = "\x1b[0m";

const SIGNS_OF_HTML: [&str; 8] =
    ["<br", "<BR", "</p>", "</pre>", "</div>", "</td>", "</span>", "&nbsp;"];
const LINE_ENDING_TAGS: [&str; 9] =
    ["br", "/p", "/div", "/tr", "/table", "/li", "/h1", "/h2", "/h3"];
/// The longest tag or entity, in bytes. It keeps the search for their ends linear.
const MAX_MARKUP: usize = 200;

pub struct Screen<'a> {
    /// The text without its colours.
    pub text: Cow<'a, str>,
    /// The same lines, with a symbol of its own for each character in each colour.
    pub coloured: Option<String>,
    /// The lines that end in a break which the file does not have, in order.
    added_breaks: Vec<usize>,
}

impl<'a> Screen<'a> {
    pub fn of(printout: &'a str) -> Result<Self, PrintoutError> {
        if printout.trim_start().starts_with("{\\rtf") {
            return Err(PrintoutError::RichText);
        }
        let mut text = Cow::from(printout);
        if SIGNS_OF_HTML.iter().any(|sign| text.contains(sign)) {
            text = without_html(&text).into();
        }
        if !text.is_ascii() {
            text = text.replace(NO_BREAK_SPACE, " ").replace(INVISIBLE, "").into();
        }
        let mut coloured = None;
        if text.contains('\x1b') || text.contains(FORM_FEED) {
            let (plain, with_colours) = split_colours(&with_cursor_breaks(&text));
            if with_colours != plain {
                coloured = Some(with_colours.replace(ADDED_BREAK, "\n"));
            }
            text = plain.into();
        }
        let mut added_breaks = Vec::new();
        if text.contains(ADDED_BREAK) {
            let breaks = (1..).zip(text.matches(['\n', ADDED_BREAK]));
            added_breaks = breaks.filter(|&(_, mark)| mark != "\n").map(|(line, _)| line).collect();
            text = text.replace(ADDED_BREAK, "\n").into();
        }
        Ok(Self { text, coloured, added_breaks })
    }

    /// The line of the file that holds this line of the screen. Both count from 1.
    pub fn line_in_file(&self, line: usize) -> usize {
        line - self.added_breaks.partition_point(|&added| added < line)
    }
}

/// One character that stands for something longer: a word, a tag, or a character and its colour.
pub fn symbol_for(thing: impl std::hash::Hash) -> char {
    let offset = FxBuildHasher.hash_one(thing) % PRIVATE_CHARACTERS.len() as u64;
    char::from_u32(PRIVATE_CHARACTERS.start + offset as u32).expect("these are all characters")
}

/// Whether [`symbol_for`] could have made this character.
pub fn is_stand_in(symbol: char) -> bool {
    PRIVATE_CHARACTERS.contains(&symbol.into())
}

/// Follows a terminal's cursor, as far as is needed to tell where lines and screens end.
#[derive(Default)]
struct Cursor {
    /// The row that the cursor was last sent to.
    row: u16,
    is_in_line: bool,
    /// What has to be put after the latest code.
    addition: String,
}

impl Cursor {
    fn end_line(&mut self) {
        if self.is_in_line {
            self.addition.push(ADDED_BREAK);
        }
        self.is_in_line = false;
    }

    fn end_screen(&mut self) {
        self.end_line();
        self.addition.extend([FORM_FEED, ADDED_BREAK]);
    }
}

impl Perform for Cursor {
    fn print(&mut self, _: char) {
        self.is_in_line = true;
    }

    fn execute(&mut self, byte: u8) {
        match char::from(byte) {
            '\n' => self.is_in_line = false,
            FORM_FEED => self.end_screen(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        let mut numbers = parameters.iter().map(|parameter| parameter[0]);
        match action {
            // Erase the screen, or move up.
            b'J' | b'A' | b'F' => self.end_screen(),
            // Go to a row and a column.
            b'H' | b'f' => {
                let row = numbers.next().unwrap_or(1);
                let column = numbers.next().unwrap_or(1);
                if row < self.row || (row == self.row && column <= 1) {
                    self.end_screen();
                } else if row > self.row {
                    self.end_line();
                }
                self.row = row;
            }
            // `anstream` knows only the code that ends all effects, and not those that end one.
            b'm' if numbers.next().is_some_and(|code| ENDS_OF_EFFECTS.contains(&code)) => {
                self.addition.push_str(END_OF_ALL_EFFECTS);
            }
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, action: u8) {
        // Reset the terminal.
        if action == b'c' {
            self.end_screen();
        }
    }
}

/// The text with a break after each code that moves to another line or clears the screen.
fn with_cursor_breaks(text: &str) -> Vec<u8> {
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut cursor = Cursor::default();
    let mut broken = Vec::with_capacity(text.len());
    for byte in text.bytes() {
        parser.advance(&mut cursor, byte);
        if char::from(byte) != FORM_FEED {
            broken.push(byte);
        }
        broken.extend(cursor.addition.bytes());
        cursor.addition.clear();
    }
    broken
}

/// The text without its codes: once bare, and once with a symbol for each coloured character.
fn split_colours(bytes: &[u8]) -> (String, String) {
    let mut plain = String::new();
    let mut coloured = String::new();
    for (style, text) in WinconBytes::new().extract_next(bytes) {
        plain.push_str(&text);
        let shows_on_spaces = !style.fg_color(None).is_plain();
        for character in text.chars() {
            let is_coloured = match character {
                ' ' => shows_on_spaces,
                _ => !style.is_plain() && !character.is_whitespace(),
            };
            coloured.push(if is_coloured { symbol_for((character, style)) } else { character });
        }
    }
    (plain, coloured)
}

fn without_html(page: &str) -> String {
    let mut text = String::new();
    let mut rest = page;
    while let Some(next) = rest.chars().next() {
        if let Some((tag, after)) = split_tag(rest) {
            rest = after;
            let name = tag.split_whitespace().next().unwrap_or(tag).trim_end_matches('/');
            let ends_line = LINE_ENDING_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
            let closing = split_tag(rest).filter(|(next, _)| next.strip_prefix('/') == Some(name));
            if let Some((_, after)) = closing {
                // An empty element, such as `<td class="alive"></td>`, is a cell in itself.
                text.push(symbol_for(tag));
                rest = after;
            } else if ends_line && !rest.starts_with(['\r', '\n']) {
                text.push(ADDED_BREAK);
            }
        } else if let Some((character, after)) = split_entity(rest) {
            text.push(character);
            rest = after;
        } else {
            text.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    text
}

/// What stands between `open`, which starts the text, and `close`; and what follows.
fn split_markup(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let text = text.strip_prefix(open)?;
    let end = text[..text.floor_char_boundary(MAX_MARKUP)].find(close)?;
    Some((&text[..end], &text[end + 1..]))
}

fn split_tag(text: &str) -> Option<(&str, &str)> {
    let (tag, rest) = split_markup(text, '<', '>')?;
    let is_named = tag.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic());
    (is_named && !tag.contains('\n')).then_some((tag, rest))
}

fn split_entity(text: &str) -> Option<(char, &str)> {
    let (name, rest) = split_markup(text, '&', ';')?;
    let character = match name {
        "nbsp" | "#160" | "#32" => ' ',
        "quot" => '"',
        _ if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#') => symbol_for(name),
        _ => return None,
    };
    Some((character, rest))
}
