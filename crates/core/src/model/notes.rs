//! What people have written about a board. An exercise's settings and labels are comment lines
//! too, so that every other Life program still opens the file:
//!
//! ```text
//! #C Lifelab exercise: speed=2 colour=plain palette=aurora answers=hidden view=0,0,5,5
//! #C Lifelab label: 3,-2 Blinker
//! #C Lifelab switch: 29,42 Input A
//! #C Lifelab view: 20,30,40,25 The gate
//! ```
//!
//! This is a released format. A line that does not parse stays an ordinary comment.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Mode, Speed};
use crate::{
    circuit::{Console, Fitting},
    library,
    life::{Coverage, Point, Rect},
    paint::{Colouring, Palette, Style},
};

const EXERCISE: &str = "Lifelab exercise:";
const LABEL: &str = "Lifelab label:";
const SWITCH: &str = "Lifelab switch:";
const VIEW: &str = "Lifelab view:";
/// The line with which a tour begins. The lines after it are the tour's, except other settings.
pub(super) const TOUR: &str = "Lifelab tour:";
/// The most labels that a board has, and the most saved views. Further lines stay comments.
pub(super) const MAX_LABELS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub exercise: Option<Exercise>,
    pub labels: Vec<Label>,
    pub views: Vec<SavedView>,
    /// The switches and the lamps, if the board is a circuit.
    pub console: Console,
    /// The lines of the [tour](super::tour) that the board belongs to, if any.
    pub tour: Vec<String>,
}

/// A part of the board to come back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedView {
    pub name: String,
    pub region: Rect,
}

/// How the window is set while this board is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    pub speed: Speed,
    pub style: Style,
    /// Whether the window waits to be asked before it says what the pattern does.
    pub hides_answers: bool,
    /// The cells to show at first, where that is not all of them.
    pub view: Option<Rect>,
    /// Whether the exercise goes on when a preset or a soup replaces its cells.
    pub outlasts_presets: bool,
    /// Whether the student's own speed and colours stay, in place of `speed` and `style`.
    pub leaves_settings_alone: bool,
}

/// Words on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub at: Point,
    pub text: String,
    /// Whether a click on the label turns its cell of the start on and off.
    pub is_switch: bool,
}

impl Notes {
    /// Sorts a pattern's comment lines into settings, labels, views and ordinary comments.
    pub fn read(name: Option<String>, author: Option<String>, lines: Vec<String>) -> Self {
        let mut notes = Self { name, author, ..Self::default() };
        for line in lines {
            let continues_tour = !notes.tour.is_empty() && !is_setting(&line);
            if continues_tour || line.trim_start().starts_with(TOUR) {
                notes.tour.push(line);
            } else if let Some(fitting) = Fitting::read(&line)
                && notes.console.has_room_for(&fitting)
            {
                notes.console.add(fitting);
            } else if let Ok(exercise) = line.parse()
                && notes.exercise.is_none()
            {
                notes.exercise = Some(exercise);
            } else if let Ok(label) = line.parse()
                && notes.labels.len() < MAX_LABELS
            {
                notes.labels.push(label);
            } else if let Ok(view) = line.parse()
                && notes.views.len() < MAX_LABELS
            {
                notes.views.push(view);
            } else {
                notes.comments.push(line);
            }
        }
        notes
    }

    /// The title and the rules of the game, which a mode's empty board shows.
    pub fn of_blank(mode: Mode) -> Self {
        let (name, rules) = match mode {
            Mode::Life => return Self::default(),
            Mode::Infection => (
                "The infection puzzle",
                "A cell with two or more infected neighbours, out of four, catches it for good. Can you infect the whole board from just a few cells?",
            ),
            Mode::Wander => (
                "Wandering cells",
                "Each moves one square a step, the way it points. One that meets a wall, or cannot have the square it wants, waits and takes a random direction.",
            ),
        };
        Self { name: Some(name.into()), comments: vec![rules.into()], ..Self::default() }
    }

    /// Names a soup so that it can be made again.
    pub fn of_soup(coverage: Coverage, seed: u64) -> Self {
        Self { name: Some(format!("Random, {coverage}, seed {seed}")), ..Self::default() }
    }

    /// Whether the comments are the library's description of one of its patterns.
    pub fn are_the_librarys(&self) -> bool {
        library::entries().iter().any(|entry| {
            let described = Self::read(None, None, entry.pattern.comments.clone());
            described.comments == self.comments
        })
    }

    /// The comment lines that a file holds.
    pub fn lines(&self) -> Vec<String> {
        let exercise = self.exercise.iter().map(Exercise::to_string);
        let labels = self.labels.iter().map(Label::to_string);
        let views = self.views.iter().map(SavedView::to_string);
        let settings = exercise.chain(labels).chain(views).chain(self.console.lines());
        self.comments.iter().cloned().chain(settings).chain(self.tour.iter().cloned()).collect()
    }

    /// Moves the labels and the views along with cells that have moved by `offset`.
    pub fn translate(&mut self, offset: Point) {
        for label in &mut self.labels {
            label.at = label.at + offset;
        }
        self.console.translate(offset);
        for view in &mut self.views {
            view.region = view.region.translated(offset);
        }
        if let Some(Exercise { view: Some(view), .. }) = &mut self.exercise {
            *view = view.translated(offset);
        }
    }
}

/// Whether a line has the form of one of Lifelab's own, such as `Lifelab label: 3,-2 Blinker`.
fn is_setting(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some("Lifelab") && words.next().is_some_and(|word| word.ends_with(':'))
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (colour, _) = self.style.colouring.describe();
        let (palette, _) = self.style.palette.describe();
        let answers = if self.hides_answers { "hidden" } else { "shown" };
        write!(f, "{EXERCISE} speed={}", self.speed)?;
        write!(f, " colour={} palette={}", colour.to_lowercase(), palette.to_lowercase())?;
        write!(f, " answers={answers}")?;
        if let Some(view) = self.view {
            write!(f, " view={view}")?;
        }
        if self.outlasts_presets {
            write!(f, " presets=stay")?;
        }
        if self.leaves_settings_alone {
            write!(f, " settings=own")?;
        }
        Ok(())
    }
}

impl FromStr for Exercise {
    type Err = ();

    /// A setting that is left out takes its default, and one from a later release is passed over.
    fn from_str(line: &str) -> Result<Self, ()> {
        let mut exercise = Self::default();
        let settings = line.trim().strip_prefix(EXERCISE).ok_or(())?;
        for setting in settings.split_whitespace() {
            let (key, value) = setting.split_once('=').ok_or(())?;
            let is_named = |(name, _): (&str, &str)| name.eq_ignore_ascii_case(value);
            match key {
                "speed" => exercise.speed = value.parse()?,
                "colour" => {
                    let found = Colouring::ALL.into_iter().find(|it| is_named(it.describe()));
                    exercise.style.colouring = found.unwrap_or_default();
                }
                "palette" => {
                    let found = Palette::ALL.into_iter().find(|it| is_named(it.describe()));
                    exercise.style.palette = found.unwrap_or_default();
                }
                "answers" => exercise.hides_answers = value == "hidden",
                "view" => exercise.view = Some(Rect::parse(value).ok_or(())?),
                "presets" => exercise.outlasts_presets = value == "stay",
                "settings" => exercise.leaves_settings_alone = value == "own",
                _ => {}
            }
        }
        Ok(exercise)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_switch { SWITCH } else { LABEL };
        write!(f, "{kind} {} {}", self.at, self.text)
    }
}

impl FromStr for Label {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let line = line.trim();
        let is_switch = line.starts_with(SWITCH);
        let rest = line.strip_prefix(if is_switch { SWITCH } else { LABEL }).ok_or(())?;
        let (place, text) = rest.trim().split_once(' ').ok_or(())?;
        let at = Point::parse(place).ok_or(())?;
        Ok(Self { at, text: text.trim().into(), is_switch })
    }
}

impl fmt::Display for SavedView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VIEW} {} {}", self.region, self.name)
    }
}

impl FromStr for SavedView {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let rest = line.trim().strip_prefix(VIEW).ok_or(())?;
        let (region, name) = rest.trim().split_once(' ').ok_or(())?;
        Ok(Self { region: Rect::parse(region).ok_or(())?, name: name.trim().into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_and_labels_are_comment_lines_that_read_back() {
        let lines = [
            "Find its period.",
            "Lifelab exercise: speed=2^20 colour=plain palette=ink answers=hidden view=-1,2,30,20 settings=own",
            "Lifelab label: 3,-2 Toad and friend",
            "Lifelab switch: 29,42 Input A",
            "Lifelab view: -20,30,40,25 The gate",
        ];
        let notes = Notes::read(None, None, lines.map(String::from).into());
        let exercise = notes.exercise.unwrap();
        assert_eq!(exercise.speed, Speed::Leap(20));
        assert_eq!(exercise.style.palette, Palette::Ink);
        assert_eq!(notes.comments, ["Find its period."]);
        assert!(notes.labels[1].is_switch);
        assert_eq!(notes.lines(), lines);
    }

    #[test]
    fn a_line_that_does_not_parse_is_kept_as_a_comment() {
        for line in [
            "Lifelab exercise: speed=0",
            "Lifelab exercise: view=0,0,9223372036854775807,1",
            "Lifelab exercise: week three",
            "Lifelab label: 9223372036854775807,0 Far",
        ] {
            assert_eq!(Notes::read(None, None, vec![line.into()]).comments, [line]);
        }
    }
}
