//! The cells of a line, and what their symbols usually mean.

use crate::formats::text::after;

/// A dead cell drawn as nothing between quotes or brackets: `' '` or `[ ]`.
const BLANK: char = ' ';

/// Words that stand for one cell, with or without anything between them.
const WORDS: [(&str, char); 5] =
    [("true", '1'), ("false", '0'), ("alive", '1'), ("live", '1'), ("dead", '0')];

/// How much a symbol looks like a live cell. Of two symbols, the greater is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Dead,
    Hollow,
    /// Alive beside a white square, and the background beside a coloured one.
    Black,
    Unknown,
    Alive,
}

impl Look {
    /// Whether a symbol that looks so is a dead cell, even with no other beside it.
    pub fn is_empty(self) -> bool {
        self <= Self::Hollow
    }
}

pub fn look(symbol: char) -> Look {
    match symbol.to_ascii_lowercase() {
        '+' | '.' | '0' | '-' | '_' | '~' | BLANK | '·' | '∙' | '⋅' | '‧' | '・' | '—' => {
            Look::Dead
        }
        'f' | 'd' | 'n' | '□' | '◻' | '◽' | '▫' | '▢' | '☐' | '⬜' | '░' | '○' | '◯' | '◦'
        | '⚪' => Look::Hollow,
        '⬛' | '⚫' => Look::Black,
        'o' | '*' | '#' | '1' | 'x' | '@' | '■' | '◼' | '█' | '▓' | '●' => Look::Alive,
        _ => Look::Unknown,
    }
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// What lists, tables, spreadsheets and web pages put round cells.
#[inline]
pub fn is_padding(c: char) -> bool {
    match c {
        ' ' | ',' | ';' | '|' | '\'' | '"' | '[' | ']' | '{' | '}' | '(' | ')' | '\t'..='\r' => {
            true
        }
        '\0'..='\x7f' => false,
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '‘' | '’' | '“' | '”' => true,
        _ => c.is_whitespace() || is_bar(c),
    }
}

/// What stands between the padding of a line.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_padding).filter(|word| !word.is_empty())
}

/// Whether something stands between the cells.
pub fn is_spaced(line: &str) -> bool {
    words(line).nth(1).is_some()
}

/// The symbol of each cell, with its offset. `true` and `1.0` are `1`.
pub fn cells(line: &str) -> CellSymbols<'_> {
    CellSymbols { line, at: 0 }
}

#[derive(Clone)]
pub struct CellSymbols<'a> {
    line: &'a str,
    at: usize,
}

impl Iterator for CellSymbols<'_> {
    type Item = (usize, char);

    #[inline]
    fn next(&mut self) -> Option<(usize, char)> {
        loop {
            let start = self.at;
            // The commonest characters are told from their first bytes, which is much faster.
            let (symbol, length) = match self.line.as_bytes()[start..] {
                [] => return None,
                [b' ' | b',', ..] => (None, 1),
                [b'0' | b'1', b'.' | b'e' | b'E', ..] => self.next_symbol(),
                [byte @ (b'o' | b'O' | b'+' | b'.' | b'*' | b'0' | b'1'), ..] => {
                    (Some(byte.into()), 1)
                }
                _ => self.next_symbol(),
            };
            self.at += length;
            if let Some(symbol) = symbol {
                return Some((start, symbol));
            }
        }
    }
}

impl CellSymbols<'_> {
    /// The next symbol, unless it is padding, and its length.
    fn next_symbol(&self) -> (Option<char>, usize) {
        let rest = &self.line[self.at..];
        let mut chars = rest.chars();
        let first = chars.next().unwrap_or(' ');
        let longer_symbol = match first {
            '\'' | '"' => match (chars.next(), chars.next()) {
                (Some(c), Some(end)) if end == first && (c == BLANK || !is_padding(c)) => {
                    Some((c, c.len_utf8() + 2))
                }
                _ => None,
            },
            '[' => {
                let spaces = chars.take_while(|&c| c == ' ').count();
                (spaces > 0 && rest[1 + spaces..].starts_with(']')).then_some((BLANK, spaces + 2))
            }
            '0' | '1' => self.decimal(),
            'a'..='z' | 'A'..='Z' => {
                let word = WORDS.iter().find(|(word, _)| after(rest, word).is_some());
                word.map(|&(word, symbol)| (symbol, word.len()))
            }
            _ => None,
        };
        match longer_symbol {
            Some((symbol, length)) => (Some(symbol), length),
            None if is_padding(first) => (None, first.len_utf8()),
            None => (Some(first), first.len_utf8()),
        }
    }

    /// A whole word such as `1.0` or `0.0e+00`. Alone on its line it is a row of `0` and `.`.
    fn decimal(&self) -> Option<(char, usize)> {
        let (before, rest) = self.line.split_at(self.at);
        if !before.chars().next_back().is_none_or(is_padding) {
            return None;
        }
        let word = words(rest).next()?;
        let symbol = match word.parse() {
            Ok(0.0) => '0',
            Ok(1.0) => '1',
            _ => return None,
        };
        let is_alone = word.len() == self.line.trim_matches(is_padding).len();
        (!is_alone).then_some((symbol, word.len()))
    }
}
