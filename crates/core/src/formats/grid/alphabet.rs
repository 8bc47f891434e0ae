//! Which two symbols a text draws its cells with, and which of them is alive.

use std::collections::BTreeMap;

use super::{
    furniture::{is_numbers, is_ruling},
    symbols::{Look, cells, is_spaced, is_usual, look},
};

/// A line with more symbols than this is text.
const MAX_SYMBOLS: usize = 5;
const MAX_KINDS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// Each list is one symbol, unless the text mixes usual ones such as `O` and `*`.
    pub alive: Vec<char>,
    pub dead: Vec<char>,
    /// Whether the symbols could as well mean the opposite, as `X` and `O` could.
    pub is_ambiguous: bool,
}

/// Lines that are alike in all that bears on the alphabet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub symbols: Vec<char>,
    pub length: usize,
    pub is_spaced: bool,
    /// Rulings, comments and numbers are rows only where nothing else is.
    is_doubtful: bool,
}

/// How many lines there are of each kind.
#[derive(Default)]
pub struct Census(BTreeMap<Kind, usize>);

impl Census {
    /// Counts a line, and gives its number of cells if it has several symbols.
    pub fn add(&mut self, line: &str) -> usize {
        let (mut symbols, mut length) = (Vec::new(), 0);
        for (_, symbol) in cells(line) {
            if !symbols.contains(&symbol) {
                if symbols.len() == MAX_SYMBOLS {
                    return 0;
                }
                symbols.push(symbol);
            }
            length += 1;
        }
        symbols.sort_unstable();
        let is_spaced = is_spaced(line);
        let is_doubtful = is_ruling(line) || is_numbers(line) || line.trim() == "#";
        let mixed = if symbols.len() > 1 && !is_doubtful { length } else { 0 };
        let kind = Kind { symbols, length, is_spaced, is_doubtful };
        if length > 0 && (self.0.len() < MAX_KINDS || self.0.contains_key(&kind)) {
            *self.0.entry(kind).or_default() += 1;
        }
        mixed
    }

    /// The alphabet that explains the most lines. `widths` are the lengths that a row can have, if
    /// they are known.
    pub fn alphabet(&self, widths: &[usize]) -> Option<Alphabet> {
        let fits = |kind: &Kind| widths.is_empty() || widths.contains(&kind.length);
        let mut symbols = self.leading(&fits).or_else(|| self.leading(&|_| true))?;
        if let [symbol] = folded(&symbols)[..] {
            symbols.extend(self.partner(symbol, widths));
        }
        self.adopt_synonyms(&mut symbols, &fits, widths.is_empty());
        let is_plain = symbols.iter().all(|&c| is_usual(c));
        let is_letters = folded(&symbols).len() == 1 && symbols[0].is_alphanumeric();
        let rows = self.lines(|kind| within(kind, &symbols) && kind.length > 1);
        (is_plain || rows > usize::from(!widths.is_empty() || !is_letters).max(1))
            .then(|| Alphabet::new(symbols))
    }

    /// The commonest kind of row, of which those with both symbols are the best evidence.
    pub fn usual_row(&self, alphabet: &Alphabet, widths: &[usize]) -> Option<&Kind> {
        let rows = self.0.iter().filter(|(kind, _)| kind.symbols.iter().all(|&c| alphabet.has(c)));
        let weight = |(kind, lines): &(&Kind, &usize)| {
            let alike = |other: &Kind| other.length == kind.length && other.symbols.len() > 1;
            let is_mixed = kind.symbols.len() > 1 && !kind.is_doubtful;
            (widths.contains(&kind.length), is_mixed, self.lines(alike) + **lines, kind.length)
        };
        rows.max_by_key(weight).map(|(kind, _)| kind)
    }

    /// The pair of symbols, or the single one, that the most lines consist of.
    fn leading(&self, fits: &dyn Fn(&Kind) -> bool) -> Option<Vec<char>> {
        let weight = |kind: &&Kind| {
            let symbols = &kind.symbols;
            let is_row = |other: &Kind| {
                within(other, symbols) && (fits(other) || folded(symbols).len() == 1)
            };
            let lines = self.lines(|other| is_row(other) && other.is_doubtful == kind.is_doubtful);
            let is_plain = has_both_meanings(symbols) && folded(symbols).len() == 2;
            let is_odd = lines < 2 && !symbols.iter().all(|&c| is_usual(c));
            let is_sure = is_plain && !kind.is_doubtful && lines > 1;
            (!is_odd, is_sure, !kind.is_doubtful, lines, is_plain, kind.length)
        };
        let is_candidate = |kind: &&Kind| match folded(&kind.symbols).len() {
            1 => true,
            2 => fits(kind),
            _ => fits(kind) && are_synonyms(&kind.symbols),
        };
        let best = self.0.keys().filter(is_candidate).max_by_key(weight)?;
        // A title can outnumber nothing but rows of the wrong length.
        let is_outnumbered = !fits(best)
            && self.0.keys().any(|kind| {
                has_both_meanings(&kind.symbols) && within(best, &kind.symbols) && !kind.is_doubtful
            });
        (!is_outnumbered).then(|| best.symbols.clone())
    }

    /// The other symbol, where no line but a doubtful one has both.
    fn partner(&self, symbol: char, widths: &[usize]) -> Option<char> {
        let own = |kind: &Kind| within(kind, &[symbol]);
        let is_alike = |kind: &Kind| {
            let is_same_row = |row: &Kind| {
                own(row) && (row.length, row.is_spaced) == (kind.length, kind.is_spaced)
            };
            // Plaintext's rows may be short.
            let is_plaintext = widths.is_empty()
                && !kind.is_spaced
                && [(symbol, kind.symbols[0]), (kind.symbols[0], symbol)]
                    .iter()
                    .any(|&(dead, alive)| dead == '.' && "oO*xX@".contains(alive));
            is_plaintext
                || (widths.is_empty() || widths.contains(&kind.length))
                    && self.0.keys().any(is_same_row)
        };
        let others = self.0.iter().filter(|(kind, _)| !own(kind)).filter_map(|(kind, &lines)| {
            let others = || kind.symbols.iter().filter(|c| !c.eq_ignore_ascii_case(&symbol));
            let other = *others().next().filter(|_| others().count() == 1)?;
            let is_opposite = (look(other) <= Look::Hollow) != (look(symbol) <= Look::Hollow);
            let is_plausible = is_opposite && other != '=' || kind.symbols.len() > 1;
            let is_number = other.is_ascii_digit() && other > '1';
            (is_plausible && !is_number && is_alike(kind)).then_some((lines, other))
        });
        others.max().map(|(_, other)| other)
    }

    /// Adds the other case of a letter, and usual symbols that share a line with these.
    fn adopt_synonyms(&self, symbols: &mut Vec<char>, fits: &dyn Fn(&Kind) -> bool, any: bool) {
        for kind in self.0.keys().filter(|kind| !kind.is_doubtful) {
            let all = [&symbols[..], &kind.symbols].concat();
            let is_plaintext = any && !kind.is_spaced && all.iter().all(|&c| ".oO*".contains(c));
            let is_mixed = fits(kind) && has_both_meanings(&kind.symbols) && are_synonyms(&all);
            if within(kind, symbols) || is_plaintext || is_mixed {
                *symbols = all;
                symbols.sort_unstable();
                symbols.dedup();
            }
        }
    }

    fn lines(&self, is_counted: impl Fn(&Kind) -> bool) -> usize {
        self.0.iter().filter(|(kind, _)| is_counted(kind)).map(|(_, lines)| lines).sum()
    }
}

impl Alphabet {
    fn new(symbols: Vec<char>) -> Self {
        let looks = || symbols.iter().map(|&symbol| look(symbol));
        let (least, most) = (looks().min(), looks().max());
        let is_count = symbols.iter().any(|c| ('2'..='9').contains(c)) && !symbols.contains(&'0');
        let is_ambiguous = symbols.len() > 1 && (least == most || is_count);
        let (dead, alive) = symbols.iter().partition(|&&symbol| match symbols.len() {
            1 => look(symbol) <= Look::Hollow,
            _ if folded(&symbols).len() == 1 => symbol.is_lowercase(),
            _ if is_ambiguous => symbol.eq_ignore_ascii_case(&symbols[0]),
            _ => Some(look(symbol)) == least,
        });
        Self { alive, dead, is_ambiguous }
    }

    /// Whether the symbol is a live cell, if it is a cell at all.
    #[inline]
    pub fn meaning(&self, symbol: char) -> Option<bool> {
        let is_alive = self.alive.contains(&symbol);
        (is_alive | self.dead.contains(&symbol)).then_some(is_alive)
    }

    pub fn has(&self, symbol: char) -> bool {
        self.meaning(symbol).is_some()
    }

    /// Whether a program that meant the opposite has made a mistake, and not just a choice.
    pub fn is_fixed(&self) -> bool {
        !self.is_ambiguous && self.alive.iter().chain(&self.dead).all(|&c| is_usual(c))
    }

    pub fn swapped(&self) -> Self {
        Self { alive: self.dead.clone(), dead: self.alive.clone(), ..*self }
    }
}

fn folded(symbols: &[char]) -> Vec<char> {
    let mut folded: Vec<char> = symbols.iter().map(char::to_ascii_lowercase).collect();
    folded.sort_unstable();
    folded.dedup();
    folded
}

fn within(kind: &Kind, symbols: &[char]) -> bool {
    kind.symbols.iter().all(|a| symbols.iter().any(|b| a.eq_ignore_ascii_case(b)))
}

fn has_both_meanings(symbols: &[char]) -> bool {
    let has = |meaning| symbols.iter().any(|&symbol| look(symbol) == meaning);
    symbols.iter().all(|&symbol| is_usual(symbol)) && has(Look::Alive) && has(Look::Dead)
}

/// Digits mix with nothing, because headings have them too.
fn are_synonyms(symbols: &[char]) -> bool {
    has_both_meanings(symbols) && !symbols.iter().any(char::is_ascii_digit)
}
