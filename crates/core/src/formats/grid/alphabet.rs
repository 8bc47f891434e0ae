//! Which two symbols a text draws its cells with, and which of them is alive.

use std::collections::BTreeMap;

use super::{
    furniture::{is_numbers, is_ruling},
    symbols::{Look, cells, is_spaced, look},
};

/// A line with more symbols than this is text.
const MAX_SYMBOLS: usize = 5;
/// Lines of further forms than this many are not tallied.
const MAX_FORMS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// Each list is one symbol, unless the text mixes usual ones such as `O` and `*`.
    pub alive: Vec<char>,
    pub dead: Vec<char>,
    /// Whether the symbols could as well mean the opposite, as `X` and `O` could.
    pub is_ambiguous: bool,
}

/// All that bears on the alphabet in one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineForm {
    symbols: Vec<char>,
    pub length: usize,
    pub is_spaced: bool,
    /// Rulings, comments and numbers are rows only where nothing else is.
    is_doubtful: bool,
}

/// How many lines there are of each form.
#[derive(Default)]
pub struct Tally(BTreeMap<LineForm, usize>);

impl Tally {
    /// Counts a line, and gives its number of cells if it has several symbols.
    pub fn add(&mut self, line: &str) -> usize {
        let mut symbols = Vec::new();
        let mut length = 0;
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
        let is_doubtful = is_ruling(line) || is_numbers(line) || line.trim() == "#";
        let form = LineForm { symbols, length, is_spaced: is_spaced(line), is_doubtful };
        let telling_cells = if form.is_mixed() { length } else { 0 };
        if length > 0 && (self.0.len() < MAX_FORMS || self.0.contains_key(&form)) {
            *self.0.entry(form).or_default() += 1;
        }
        telling_cells
    }

    /// The alphabet that explains the most lines.
    pub fn alphabet(&self) -> Option<Alphabet> {
        let mut symbols = self.leading_symbols()?;
        if let [symbol] = in_lower_case(&symbols)[..] {
            symbols.extend(self.partner(symbol));
        }
        self.adopt_synonyms(&mut symbols);
        // Unusual symbols need two rows to speak for them.
        let rows = self.lines(|form| form.is_within(&symbols) && form.length > 1);
        (are_usual(&symbols) || rows > 1).then(|| Alphabet::new(symbols))
    }

    /// The commonest form of row, of which those with both symbols are the best evidence.
    pub fn usual_row(&self, alphabet: &Alphabet) -> Option<&LineForm> {
        let weight = |&(form, lines): &(&LineForm, &usize)| {
            let is_alike =
                |other: &LineForm| other.length == form.length && other.symbols.len() > 1;
            (form.is_mixed(), self.lines(is_alike) + lines, form.length)
        };
        let rows = self.0.iter().filter(|(form, _)| form.symbols.iter().all(|&c| alphabet.has(c)));
        rows.max_by_key(weight).map(|(form, _)| form)
    }

    /// The pair of symbols, or the single one, that the most lines consist of.
    fn leading_symbols(&self) -> Option<Vec<char>> {
        // The earlier parts of the weight count for more.
        let weight = |form: &&LineForm| {
            let LineForm { symbols, is_doubtful, .. } = form;
            let lines =
                self.lines(|other| other.is_within(symbols) && other.is_doubtful == *is_doubtful);
            let is_usual_pair = has_both_meanings(symbols) && in_lower_case(symbols).len() == 2;
            let is_plausible = lines > 1 || are_usual(symbols);
            let is_sure = is_usual_pair && !is_doubtful && lines > 1;
            (is_plausible, is_sure, !is_doubtful, lines, is_usual_pair, form.length)
        };
        let is_candidate = |form: &&LineForm| {
            in_lower_case(&form.symbols).len() <= 2 || are_synonyms(&form.symbols)
        };
        let best = self.0.keys().filter(is_candidate).max_by_key(weight)?;
        Some(best.symbols.clone())
    }

    /// The other symbol, where no line but a doubtful one has both.
    fn partner(&self, symbol: char) -> Option<char> {
        let mut candidates = Vec::new();
        for (form, &lines) in &self.0 {
            let others = form.symbols.iter().filter(|c| !c.eq_ignore_ascii_case(&symbol));
            let [&other] = Vec::from_iter(others)[..] else { continue };
            let is_opposite = look(other).is_empty() != look(symbol).is_empty() && other != '=';
            let is_number = ('2'..='9').contains(&other);
            let is_same_row = |row: &LineForm| {
                row.is_within(&[symbol])
                    && row.length == form.length
                    && row.is_spaced == form.is_spaced
            };
            // Plaintext's rows may be short.
            let is_plaintext = |dead: char, alive: char| dead == '.' && "oO*xX@".contains(alive);
            let first = form.symbols[0];
            let is_short_row =
                !form.is_spaced && (is_plaintext(symbol, first) || is_plaintext(first, symbol));
            let is_row = is_short_row || self.0.keys().any(is_same_row);
            if is_row && !is_number && (is_opposite || form.symbols.len() > 1) {
                candidates.push((lines, other));
            }
        }
        candidates.into_iter().max().map(|(_, other)| other)
    }

    /// Adds the other case of a letter, and usual symbols that share a line with these.
    fn adopt_synonyms(&self, symbols: &mut Vec<char>) {
        for form in self.0.keys().filter(|form| !form.is_doubtful) {
            let all = [&symbols[..], &form.symbols].concat();
            let is_plaintext = !form.is_spaced && all.iter().all(|&c| ".oO*".contains(c));
            let has_synonyms = has_both_meanings(&form.symbols) && are_synonyms(&all);
            if form.is_within(symbols) || is_plaintext || has_synonyms {
                *symbols = all;
                symbols.sort_unstable();
                symbols.dedup();
            }
        }
    }

    fn lines(&self, is_counted: impl Fn(&LineForm) -> bool) -> usize {
        self.0.iter().filter(|(form, _)| is_counted(form)).map(|(_, lines)| lines).sum()
    }
}

impl LineForm {
    fn is_mixed(&self) -> bool {
        self.symbols.len() > 1 && !self.is_doubtful
    }

    /// Whether it has no other symbols than these, in either case.
    fn is_within(&self, symbols: &[char]) -> bool {
        self.symbols.iter().all(|own| symbols.iter().any(|other| own.eq_ignore_ascii_case(other)))
    }
}

impl Alphabet {
    fn new(symbols: Vec<char>) -> Self {
        let emptiest = symbols.iter().map(|&symbol| look(symbol)).min();
        let look_alike = symbols.iter().all(|&symbol| Some(look(symbol)) == emptiest);
        let is_count = symbols.iter().any(|c| ('2'..='9').contains(c)) && !symbols.contains(&'0');
        let is_ambiguous = symbols.len() > 1 && (look_alike || is_count);
        let is_dead = |symbol: char| match symbols.len() {
            1 => look(symbol).is_empty(),
            _ if in_lower_case(&symbols).len() == 1 => symbol.is_lowercase(),
            _ if is_ambiguous => symbol.eq_ignore_ascii_case(&symbols[0]),
            _ => Some(look(symbol)) == emptiest,
        };
        let (dead, alive) = symbols.iter().partition(|&&symbol| is_dead(symbol));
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

    /// Whether the text has nothing but its cells and padding.
    pub fn spells(&self, text: &str) -> bool {
        cells(text).all(|(_, symbol)| self.has(symbol))
    }

    pub fn symbols(&self) -> Vec<char> {
        [&self.alive[..], &self.dead].concat()
    }
}

/// The different symbols, taking no account of case.
fn in_lower_case(symbols: &[char]) -> Vec<char> {
    let mut lower: Vec<char> = symbols.iter().map(char::to_ascii_lowercase).collect();
    lower.sort_unstable();
    lower.dedup();
    lower
}

/// Whether the symbols are so common that their meaning needs no other evidence.
fn are_usual(symbols: &[char]) -> bool {
    symbols.iter().all(|&symbol| "oO*#1xX@+.0-_ ".contains(symbol))
}

fn has_both_meanings(symbols: &[char]) -> bool {
    let has = |meaning| symbols.iter().any(|&symbol| look(symbol) == meaning);
    are_usual(symbols) && has(Look::Alive) && has(Look::Dead)
}

/// Digits mix with nothing, because headings have them too.
fn are_synonyms(symbols: &[char]) -> bool {
    has_both_meanings(symbols) && !symbols.iter().any(char::is_ascii_digit)
}
