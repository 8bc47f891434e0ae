//! The ways in which a text may write a live and a dead cell.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::formats::grid::look;

/// The most symbols from the start of one cell to the start of the next.
const MAX_PITCH: usize = 8;
/// How many symbols of a line are searched for two neighbouring cells.
const SEARCHED_SYMBOLS: usize = 120;
/// How many of the spellings that the lines suggest are kept.
const KEPT_SUGGESTIONS: usize = 16;
/// How many of the commonest symbols are paired with each other.
const PAIRED_SYMBOLS: usize = 3;

/// Two groups of symbols of one length, and what stands between two cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling {
    pub live: Vec<char>,
    pub dead: Vec<char>,
    pub gap: Vec<char>,
}

/// Cells that follow each other in a line.
pub struct Stretch {
    pub symbols: Range<usize>,
    pub cells: usize,
    /// Whether it has both live and dead cells.
    pub is_mixed: bool,
}

impl Spelling {
    /// Every spelling that is worth trying on these lines.
    pub fn candidates(lines: &[Vec<char>]) -> BTreeSet<Self> {
        let mut candidates = BTreeSet::new();
        let neighbours = lines.iter().flat_map(|line| differing_neighbours(line));
        for (first, second, gap) in commonest(neighbours, KEPT_SUGGESTIONS) {
            candidates.insert(Self::new(first, second, gap));
        }
        // No line need have both cells, and an empty board has no live cell at all.
        let rowlike = lines.iter().filter(|line| BTreeSet::from_iter(*line).len() <= 4);
        let visible = rowlike.flatten().copied().filter(|symbol| !symbol.is_whitespace());
        let mut symbols = commonest(visible, PAIRED_SYMBOLS);
        symbols.extend(['o', ' ']);
        for (index, &first) in symbols.iter().enumerate() {
            for &second in symbols[..index].iter().filter(|&&second| second != first) {
                candidates.insert(Self::new(&[first], &[second], &[]));
                candidates.insert(Self::new(&[first], &[second], &[' ']));
            }
        }
        candidates
    }

    /// The group that looks more like a live cell is taken for one.
    fn new(first: &[char], second: &[char], gap: &[char]) -> Self {
        let mut groups = [first, second];
        groups.sort_by_key(|group| (!is_blank(group), look(group[0]), *group));
        let [dead, live] = groups;
        Self { live: live.into(), dead: dead.into(), gap: gap.into() }
    }

    /// Whether a program that means the opposite has made a mistake, and not just a choice.
    pub fn is_conventional(&self) -> bool {
        match (&self.live[..], &self.dead[..]) {
            (['o' | 'O'], ['+']) => true,
            (&[live], &[dead]) => "oO*#1xX@".contains(live) && ".0-_".contains(dead),
            _ => false,
        }
    }

    pub fn pitch(&self) -> usize {
        self.live.len() + self.gap.len()
    }

    /// The number of symbols that this many cells take.
    pub fn length(&self, cells: usize) -> usize {
        cells * self.pitch() - self.gap.len()
    }

    /// Whether the symbol is a visible part of a cell.
    pub fn is_mark(&self, symbol: char) -> bool {
        symbol != ' ' && (self.live.contains(&symbol) || self.dead.contains(&symbol))
    }

    /// Whether the cell that the symbols start with is alive, if they start with one.
    pub fn state(&self, symbols: &[char]) -> Option<bool> {
        let is_alive = starts_with(symbols, &self.live);
        (is_alive || starts_with(symbols, &self.dead)).then_some(is_alive)
    }

    /// The cells that the symbols spell, if they are nothing but cells and gaps.
    pub fn cells(&self, symbols: &[char]) -> Option<Vec<bool>> {
        if symbols.len() % self.pitch() != self.live.len() % self.pitch() || symbols.is_empty() {
            return None;
        }
        let mut cells = Vec::with_capacity(symbols.len().div_ceil(self.pitch()));
        for group in symbols.chunks(self.pitch()) {
            cells.push(self.state(group)?);
            let gap = &group[self.live.len()..];
            if !gap.is_empty() && !starts_with(gap, &self.gap) {
                return None;
            }
        }
        Some(cells)
    }

    /// The part of a line that is most like a row: the longest with both states, or else with one.
    pub fn best_stretch(&self, line: &[char]) -> Option<Stretch> {
        let mut stretches = Vec::new();
        for phase in 0..self.pitch() {
            let mut at = phase;
            while at < line.len() {
                let start = at;
                let mut states = Vec::new();
                while let Some(state) = line.get(at..).and_then(|rest| self.state(rest)) {
                    states.push(state);
                    let has_gap = starts_with(&line[at + self.live.len()..], &self.gap);
                    at += self.pitch();
                    if !has_gap {
                        break;
                    }
                }
                if states.is_empty() {
                    at += self.pitch();
                    continue;
                }
                let symbols = start..start + self.length(states.len());
                stretches.push(Stretch {
                    symbols,
                    cells: states.len(),
                    is_mixed: !is_uniform(&states),
                });
            }
        }
        stretches.into_iter().max_by_key(|stretch| (stretch.is_mixed, stretch.cells))
    }
}

/// Like the slice's own method, which is slower for the one or two symbols of a cell.
fn starts_with(symbols: &[char], start: &[char]) -> bool {
    symbols.len() >= start.len() && start.iter().zip(symbols).all(|(a, b)| a == b)
}

pub fn is_blank(symbols: &[char]) -> bool {
    symbols.iter().all(|&symbol| symbol == ' ')
}

pub fn is_uniform(cells: &[bool]) -> bool {
    cells.iter().all(|&alive| alive == cells[0])
}

/// Each place in the line that could be two different cells, and the gap that follows both.
fn differing_neighbours(line: &[char]) -> Vec<(&[char], &[char], &[char])> {
    let line = &line[..line.len().min(SEARCHED_SYMBOLS)];
    let mut found = Vec::new();
    for pitch in 1..=MAX_PITCH {
        for pair in line.windows(2 * pitch).filter(|pair| pair[0] != pair[pitch]) {
            let (first, second) = pair.split_at(pitch);
            // Two cells differ in each of their symbols, and whatever they share is the gap.
            let length = first.iter().zip(second).take_while(|(a, b)| a != b).count();
            if first[length..] == second[length..] {
                let mut cells = [&first[..length], &second[..length]];
                cells.sort();
                found.push((cells[0], cells[1], &first[length..]));
            }
        }
    }
    found
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>, how_many: usize) -> Vec<T> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0usize) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().take(how_many).map(|(item, _)| item).collect()
}
