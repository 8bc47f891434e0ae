//! The commands of a script that add cells. All others are passed over.
//!
//! ```text
//! RLE name cells [x y] [turn]              names some cells
//! PASTE name|cells [x y] [turn]            pastes them; `name[4]` runs them for 4 generations first
//!       [XT|YT distance delay ...]         and again, further along an axis, after each delay
//! PASTEMODE mode                           how later PASTE commands combine with the board
//! PASTET generation [delay|recipe ...]     when they happen
//! PASTET EVERY interval [first [last]]
//! RECIPE name delay ...                    names a list of delays
//! ```

use std::{collections::HashMap, iter::Peekable, str::FromStr};

use super::words_in;
use crate::life::{Point, Symmetry};

/// Positions are kept this near to 0, so that adding some of them cannot overflow.
const MAX_DISTANCE: i64 = 1 << 40;

/// What a script says about cells.
#[derive(Default)]
pub struct Script<'a> {
    /// The cells that `RLE` commands have named.
    pub(super) named: HashMap<&'a str, Stamp>,
    /// The pastes of the first generation, in order.
    pub(super) first_pastes: Vec<(Stamp, Mode)>,
    /// How many generations after the first the next paste comes.
    pub(super) first_later_paste: Option<u64>,
    /// Whether it starts with cells that LifeViewer draws at random.
    pub is_random: bool,
}

/// Some cells, turned about their top left corner and then moved.
#[derive(Clone)]
pub(super) struct Stamp {
    /// A name, or the cells as RLE.
    pub source: String,
    pub turns: &'static [Symmetry],
    pub position: Point,
}

impl Stamp {
    /// The word that stands for a rectangle of random cells.
    pub const RANDOM: &str = "RANDCELLS";
}

/// A truth table of four bits, which says whether a cell lives after a paste.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mode(u8);

impl Mode {
    const OR: Self = Self(0b0111);
    const COPY: Self = Self(0b0011);
    /// The name of each mode, in the order of their numbers.
    const NAMES: [&str; 16] = [
        "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011",
        "NOTX", "1101", "NAND", "ONE",
    ];

    fn parse(word: &str) -> Option<Self> {
        if word == "COPY" {
            return Some(Self::COPY);
        }
        let number = match Self::NAMES.iter().position(|&name| name == word) {
            Some(position) => position as u8,
            None if word.len() == 4 => u8::from_str_radix(word, 2).ok()?,
            None => word.parse().ok()?,
        };
        (usize::from(number) < Self::NAMES.len()).then_some(Self(number))
    }

    pub fn lives(self, is_in_stamp: bool, is_on_board: bool) -> bool {
        let bit = match (is_in_stamp, is_on_board) {
            (false, false) => 0b1000,
            (false, true) => 0b0100,
            (true, false) => 0b0010,
            (true, true) => 0b0001,
        };
        self.0 & bit != 0
    }

    /// Whether the stamp's dead cells leave the board as it is.
    pub fn ignores_dead_cells(self) -> bool {
        !self.lives(false, false) && self.lives(false, true)
    }
}

/// When the `PASTE` commands that follow a `PASTET` happen.
#[derive(Clone, Copy, Default)]
struct Timing {
    first: u64,
    /// The number of generations from the first time to the second, if there is one.
    gap: Option<u64>,
}

impl<'a> Script<'a> {
    pub fn read(comments: &'a [String]) -> Self {
        let mut reader = Reader {
            words: outside_quotes(words_in(comments)).peekable(),
            script: Self::default(),
            mode: Mode::OR,
            timing: Timing::default(),
            recipes: HashMap::new(),
        };
        while let Some(command) = reader.words.next() {
            // LifeViewer passes over a command that is cut short, and goes on with the next.
            reader.command(command);
        }
        reader.script
    }

    pub fn has_pastes(&self) -> bool {
        !self.first_pastes.is_empty() || self.first_later_paste.is_some()
    }
}

/// The words that are not part of a title or a label.
fn outside_quotes<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut is_in_quotes = false;
    words.filter(move |word| {
        let quotes = word.matches('"').count() - word.matches("\\\"").count();
        let is_outside = !is_in_quotes && quotes == 0;
        is_in_quotes ^= quotes % 2 == 1;
        is_outside
    })
}

struct Reader<'a, Words: Iterator> {
    words: Peekable<Words>,
    script: Script<'a>,
    mode: Mode,
    timing: Timing,
    /// The first delay above 0 in each recipe, if it has one.
    recipes: HashMap<&'a str, Option<u64>>,
}

impl<'a, Words: Iterator<Item = &'a str>> Reader<'a, Words> {
    /// Reads the arguments of `command`, or gives `None` if some are missing.
    fn command(&mut self, command: &str) -> Option<()> {
        match command {
            "RLE" => {
                let name = self.words.next()?;
                let stamp = self.stamp()?;
                self.script.named.entry(name).or_insert(stamp);
            }
            "RECIPE" => {
                let name = self.words.next()?;
                let gap = self.first_delay();
                self.recipes.insert(name, gap);
            }
            "PASTE" => self.paste()?,
            "PASTEMODE" => self.mode = self.take(Mode::parse)?,
            "PASTET" => self.timing = self.timing()?,
            "RANDOMIZE" | "RANDOMIZE2" => self.script.is_random = true,
            // `COLOR PASTE 255 0 0` pastes nothing.
            "COLOR" | "COLOUR" => {
                // The next word says what is coloured, and may look like a command.
                self.words.next();
            }
            _ => {}
        }
        Some(())
    }

    /// Takes the next word, if `parse` can make something of it.
    fn take<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(self.words.peek()?)?;
        self.words.next();
        Some(value)
    }

    fn number<T: FromStr>(&mut self) -> Option<T> {
        self.take(|word| word.parse().ok())
    }

    fn distance(&mut self) -> Option<i64> {
        self.number().map(|distance: i64| distance.clamp(-MAX_DISTANCE, MAX_DISTANCE))
    }

    fn stamp(&mut self) -> Option<Stamp> {
        let mut source = self.words.next()?.to_owned();
        if source == Stamp::RANDOM {
            // Its width and its height.
            self.distance()?;
            self.distance()?;
        }
        // Long RLE is spread over several words.
        while !source.ends_with('!')
            && let Some(more) = self.words.next_if(|word| is_runs(word))
        {
            source.push_str(more);
        }
        let x = self.distance().unwrap_or(0);
        let y = self.distance().unwrap_or(0);
        let turns = self.take(turns_named).unwrap_or_default();
        Some(Stamp { source, turns, position: Point::new(x, y) })
    }

    fn paste(&mut self) -> Option<()> {
        let mut stamp = self.stamp()?;
        self.schedule(&stamp);
        let Some(axis) = self.words.next_if(|&word| word == "XT" || word == "YT") else {
            return Some(());
        };
        while let Some(distance) = self.distance() {
            let delay: u64 = self.number()?;
            let moved = if axis == "XT" { &mut stamp.position.x } else { &mut stamp.position.y };
            *moved = (*moved + distance).clamp(-MAX_DISTANCE, MAX_DISTANCE);
            self.timing.first = self.timing.first.saturating_add(delay);
            self.schedule(&stamp);
        }
        Some(())
    }

    fn schedule(&mut self, stamp: &Stamp) {
        let later = if self.timing.first == 0 {
            self.script.first_pastes.push((stamp.clone(), self.mode));
            self.timing.gap
        } else {
            Some(self.timing.first)
        };
        let known = self.script.first_later_paste;
        self.script.first_later_paste = known.into_iter().chain(later).min();
    }

    fn timing(&mut self) -> Option<Timing> {
        if self.words.next_if_eq(&"EVERY").is_some() {
            let interval = self.number().filter(|&interval: &u64| interval > 0)?;
            let first = self.number().unwrap_or(0);
            return Some(Timing { first, gap: Some(interval) });
        }
        let first = self.number()?;
        Some(Timing { first, gap: self.first_delay() })
    }

    /// Reads a list of delays and recipes, and gives the first delay above 0.
    fn first_delay(&mut self) -> Option<u64> {
        let mut first = None;
        while let Some(&word) = self.words.peek() {
            let delay = match (word.parse::<u64>(), self.recipes.get(word)) {
                (Ok(0), _) => None,
                (Ok(delay), _) => Some(delay),
                (Err(_), Some(&recipe)) => recipe,
                (Err(_), None) => break,
            };
            first = first.or(delay);
            self.words.next();
        }
        first
    }
}

/// Whether a word is more RLE, and not a number or a command.
fn is_runs(word: &str) -> bool {
    let is_symbol =
        |c: char| matches!(c, '0'..='9' | 'b' | 'o'..='y' | 'A'..='X' | '.' | '$' | '!');
    let is_no_command = word.contains(['b', 'o', '.', '$', '!']);
    word.chars().all(is_symbol) && is_no_command && word.parse::<f64>().is_err()
}

fn turns_named(word: &str) -> Option<&'static [Symmetry]> {
    use Symmetry::{Anticlockwise, Clockwise, FlipX, FlipY};
    Some(match word {
        "IDENTITY" => &[],
        "FLIP" => &[FlipX, FlipY],
        "FLIPX" => &[FlipX],
        "FLIPY" => &[FlipY],
        "RCW" => &[Clockwise],
        "RCCW" => &[Anticlockwise],
        "SWAPXY" => &[Clockwise, FlipX],
        "SWAPXYFLIP" => &[Clockwise, FlipY],
        _ => return None,
    })
}
