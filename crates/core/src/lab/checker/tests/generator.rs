//! Writes right printouts in random layouts, as students' programs in many languages do. It shares
//! nothing with the checker.

use super::student::Rows;
use crate::life::Random;

/// A live cell and a dead one.
const CELLS: [(&str, &str); 34] = [
    ("o", "+"),
    ("*", "."),
    ("#", "."),
    ("1", "0"),
    ("X", "O"),
    ("O", "X"),
    ("X", "-"),
    ("+", "-"),
    ("@", "_"),
    ("A", "D"),
    ("■", "□"),
    ("🟩", "⬛"),
    ("◼️", "◻️"),
    ("*", " "),
    ("#", " "),
    ("O", " "),
    ("██", "  "),
    ("██", "░░"),
    ("[]", ".."),
    ("[X]", "[ ]"),
    ("(o)", "( )"),
    ("_X_", "___"),
    (" * ", "   "),
    ("▒■▒", "▒□▒"),
    ("True", "False"),
    ("true", "false"),
    ("yes", "no"),
    ("1.0", "0.0"),
    ("'#'", "' '"),
    ("\x1b[1;31mo\x1b[0m", "+"),
    ("\x1b[32m■\x1b[0m", "\x1b[90m■\x1b[0m"),
    ("\x1b[42m  \x1b[0m", "\x1b[40m  \x1b[0m"),
    ("\x1b[7m \x1b[27m", " "),
    ("\x1b[38;5;46m#\x1b[39m", "#"),
];
const GAPS: [&str; 8] = ["", "", " ", " ", "  ", "|", " | ", "\t"];
const INTRODUCTIONS: [&str; 5] = [
    "",
    "",
    "$ python3 life.py\n",
    "Welcome to the Game of Life!\n\nRows: 10\nHow many generations? \n",
    "************************\n*  Conway's own game   *\n************************\n",
];
/// What stands before each board. `{}` is its generation.
const HEADINGS: [&str; 12] = [
    "",
    "",
    "Generation {}\n",
    "Generation {}:\n\n",
    "=== Step {} ===\n",
    "------- Gen {} -------\n",
    "{}\n",
    "Generación número {}\n",
    "Turn {}, 12 alive\n",
    "\x1b[H\x1b[2J",
    "\x1b[2J\x1b[1;1HRound {}\n",
    "\x0c",
];
/// What follows each board.
const FOOTERS: [&str; 9] = [
    "",
    "\n",
    "\n",
    "\n\n",
    "Population: 10\n\n",
    "====================\n",
    "Press Enter to go on...",
    "Again (y/n)? ",
    "> ",
];
const ENDINGS: [&str; 3] = ["", "Done.\n", "\nProcess finished with exit code 0\n"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Frame {
    None,
    Indented,
    Bars,
    Box,
    /// A ruling between any two rows.
    Grid,
    Hashes,
    /// A list for each row.
    Lists,
    /// The whole board as one nested list.
    OneLine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Numbers {
    None,
    Rows,
    RowsAndColumns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Medium {
    Plain,
    Windows,
    Markdown,
    Html,
}

#[derive(Debug)]
pub struct Layout {
    live: &'static str,
    dead: &'static str,
    gap: &'static str,
    has_gap_at_end: bool,
    frame: Frame,
    numbers: Numbers,
    introduction: &'static str,
    heading: &'static str,
    footer: &'static str,
    ending: &'static str,
    echoes_start: bool,
    repeats_last: bool,
    medium: Medium,
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize]
}

impl Layout {
    pub fn random(random: &mut Random) -> Self {
        use Frame::*;
        let (live, dead) = pick(random, &CELLS);
        let mut frame = pick(random, &[None, None, None, Indented, Bars, Box, Grid, Hashes]);
        let mut gap = pick(random, &GAPS);
        let is_value = live.len() != dead.len() && live.is_ascii() && !live.contains('\x1b')
            || ["1", "1.0", "'#'"].contains(&live);
        if is_value && live != "1" {
            gap = pick(random, &[" ", "\t", ", "]);
        }
        if is_value && live != "yes" && random.below(2) == 0 {
            frame = pick(random, &[Lists, OneLine]);
            gap = ", ";
        }
        let mut numbers = pick(random, &[Numbers::Rows, Numbers::RowsAndColumns]);
        if random.below(3) > 0 || matches!(frame, Lists | OneLine) {
            numbers = Numbers::None;
        }
        let media = [Medium::Plain, Medium::Plain, Medium::Windows, Medium::Markdown, Medium::Html];
        Self {
            live,
            dead,
            gap,
            has_gap_at_end: random.below(2) == 0 && !matches!(frame, Lists | OneLine),
            frame,
            numbers,
            introduction: pick(random, &INTRODUCTIONS),
            heading: pick(random, &HEADINGS),
            footer: pick(random, &FOOTERS),
            ending: pick(random, &ENDINGS),
            echoes_start: random.below(4) == 0,
            repeats_last: random.below(4) == 0,
            medium: pick(random, &media),
        }
    }

    /// The whole printout of these generations, from 0.
    pub fn print(&self, boards: &[Rows]) -> String {
        let mut text = String::from(self.introduction);
        if self.echoes_start {
            text += &format!("Board as loaded\n{}\n", self.board(&boards[0]));
        }
        for (generation, board) in boards.iter().enumerate() {
            text += &self.heading.replace("{}", &generation.to_string());
            text += &self.board(board);
            text += self.footer;
        }
        if self.repeats_last {
            text += &format!("\nFinal board\n{}", self.board(&boards[boards.len() - 1]));
        }
        text += self.ending;
        match self.medium {
            Medium::Plain => text,
            Medium::Windows => text.replace('\n', "\r\n"),
            Medium::Markdown => format!("My output:\n```text\n{text}\n```\n"),
            Medium::Html => {
                let escaped = text.replace('>', "&gt;").replace(' ', "&nbsp;");
                format!("<p>{}</p>", escaped.replace('\n', "<br>"))
            }
        }
    }

    fn board(&self, rows: &Rows) -> String {
        let rows: Vec<String> = rows.iter().map(|row| self.cells(row)).collect();
        if self.frame == Frame::OneLine {
            return format!("[[{}]]\n", rows.join("], ["));
        }
        let shown_width = anstream::adapter::strip_str(&rows[0]).to_string().chars().count();
        let (left, right, ruling) = match self.frame {
            Frame::None | Frame::OneLine => ("", "", String::new()),
            Frame::Indented => ("    ", "", String::new()),
            Frame::Lists => ("[", "]", String::new()),
            Frame::Bars | Frame::Grid => ("|", "|", format!("+{}+\n", "-".repeat(shown_width))),
            Frame::Box => ("│ ", " │", format!("┼─{}─┼\n", "─".repeat(shown_width))),
            Frame::Hashes => ("#", "#", format!("#{}#\n", "#".repeat(shown_width))),
        };
        let margin = if self.numbers == Numbers::None || ruling.is_empty() { "" } else { "   " };
        let ruling = format!("{margin}{ruling}");
        let mut text = String::new();
        if self.numbers == Numbers::RowsAndColumns {
            text += "   0 1 2 3 4 5\n";
        }
        text += &ruling;
        for (index, row) in rows.iter().enumerate() {
            if index > 0 && self.frame == Frame::Grid {
                text += &ruling;
            }
            if self.numbers != Numbers::None {
                text += &format!("{index:2} ");
            }
            text += &format!("{left}{row}{right}\n");
        }
        text + &ruling
    }

    fn cells(&self, row: &[bool]) -> String {
        let cells = row.iter().map(|&alive| if alive { self.live } else { self.dead });
        let last_gap = if self.has_gap_at_end { self.gap } else { "" };
        Vec::from_iter(cells).join(self.gap) + last_gap
    }
}
