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

use super::Speed;
use crate::{
    life::{Point, Rect},
    paint::{Colouring, Palette, Style},
};

const EXERCISE: &str = "Lifelab exercise:";
const LABEL: &str = "Lifelab label:";
const SWITCH: &str = "Lifelab switch:";
const VIEW: &str = "Lifelab view:";
pub(super) const MAX_LABELS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    pub exercise: Option<Exercise>,
    pub labels: Vec<Label>,
    pub views: Vec<SavedView>,
}

/// A part of the board to come back to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedView {
    pub name: String,
    pub region: Rect,
}

/// How the window is set while this board is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exercise {
    pub speed: Speed,
    pub style: Style,
    /// Whether the window says what the pattern does before it is asked to.
    pub hides_answers: bool,
    /// The cells to show at first, where that is not all of them.
    pub view: Option<Rect>,
    /// Whether it goes on when a preset or a soup replaces its cells.
    pub outlasts_presets: bool,
}

/// Words on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub at: Point,
    pub text: String,
    /// Whether a click on it turns its cell of the start on and off.
    pub is_switch: bool,
}

impl Notes {
    /// From the fields of a pattern.
    pub fn read(name: Option<String>, author: Option<String>, lines: Vec<String>) -> Self {
        let mut notes = Self { name, author, ..Self::default() };
        for line in lines {
            match (line.parse::<Exercise>(), line.parse::<Label>(), line.parse::<SavedView>()) {
                (Ok(exercise), ..) if notes.exercise.is_none() => notes.exercise = Some(exercise),
                (_, Ok(label), _) if notes.labels.len() < MAX_LABELS => notes.labels.push(label),
                (.., Ok(view)) if notes.views.len() < MAX_LABELS => notes.views.push(view),
                _ => notes.comments.push(line),
            }
        }
        notes
    }

    /// The comment lines that a file holds.
    pub fn lines(&self) -> Vec<String> {
        let exercise = self.exercise.iter().map(Exercise::to_string);
        let labels = self.labels.iter().map(Label::to_string);
        let views = self.views.iter().map(SavedView::to_string);
        self.comments.iter().cloned().chain(exercise).chain(labels).chain(views).collect()
    }

    /// Keeps the labels and the view with cells that have moved.
    pub fn translate(&mut self, offset: Point) {
        for label in &mut self.labels {
            label.at = label.at + offset;
        }
        for view in &mut self.views {
            view.region = view.region.translated(offset);
        }
        if let Some(Exercise { view: Some(view), .. }) = &mut self.exercise {
            *view = view.translated(offset);
        }
    }
}

impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [colour, palette] = [self.style.colouring.describe(), self.style.palette.describe()]
            .map(|(name, _)| name.to_lowercase());
        let answers = if self.hides_answers { "hidden" } else { "shown" };
        write!(f, "{EXERCISE} speed={} colour={colour} palette={palette}", self.speed)?;
        write!(f, " answers={answers}")?;
        if let Some(view) = self.view {
            write!(f, " view={view}")?;
        }
        if self.outlasts_presets { write!(f, " presets=stay") } else { Ok(()) }
    }
}

impl FromStr for Exercise {
    type Err = ();

    /// A setting that is left out takes its default, and one from a later release is passed over.
    fn from_str(line: &str) -> Result<Self, ()> {
        let mut exercise = Self::default();
        for setting in line.trim().strip_prefix(EXERCISE).ok_or(())?.split_whitespace() {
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
        let (line, is_switch) = (line.trim(), line.trim().starts_with(SWITCH));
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
        let (region, name) =
            line.trim().strip_prefix(VIEW).ok_or(())?.trim().split_once(' ').ok_or(())?;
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
            "Lifelab exercise: speed=2^20 colour=plain palette=ink answers=hidden view=-1,2,30,20",
            "Lifelab label: 3,-2 Toad and friend",
            "Lifelab switch: 29,42 Input A",
            "Lifelab view: -20,30,40,25 The gate",
        ];
        let notes = Notes::read(None, None, lines.map(String::from).into());
        let exercise = notes.exercise.unwrap();
        assert_eq!((exercise.speed, exercise.style.palette), (Speed::Leap(20), Palette::Ink));
        assert_eq!((notes.comments.len(), notes.labels[1].is_switch), (1, true));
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
