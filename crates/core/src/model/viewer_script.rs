//! Telling a pattern's description from the other things in its comments. LifeViewer's scripts
//! stay in the file but are no description, and their labels belong on the board.

use super::{Challenge, Label, Notes, notes::MAX_LABELS};
use crate::{
    formats::script::{self, CommentLine},
    life::{Point, Rect},
};

/// No more of a line than this is shown. The file keeps all of it.
const MAX_SHOWN_BYTES: usize = 10_000;
/// `LABEL` has a position and a zoom, and may have two more zooms and the word `FIXED`.
const MAX_LABEL_ARGUMENTS: usize = 6;
/// Up to here, an `f64` holds every whole number exactly.
const MAX_LABEL_DISTANCE: f64 = 1e15;

impl Notes {
    /// The lines of the description, for showing: the comments, less any script and the terms of
    /// a challenge.
    pub fn prose(&self) -> impl Iterator<Item = String> {
        self.divided().filter_map(|line| {
            let mut prose = prose_of(&line)?;
            prose.truncate(prose.floor_char_boundary(MAX_SHOWN_BYTES));
            Some(prose)
        })
    }

    /// These notes with another description. Scripts and the terms of a challenge are kept.
    pub fn with_prose(&self, lines: Vec<String>) -> Self {
        if self.prose().eq(lines.iter().cloned()) {
            return self.clone();
        }
        let mut comments = lines;
        for line in self.divided() {
            if prose_of(&line).is_none() {
                comments.push(line.text.into());
            } else if !line.script_words.is_empty() {
                comments.push(line.script_words.join(" "));
            }
        }
        Self { comments, ..self.clone() }
    }

    /// Takes up a script's labels, unless that was done before. They count from the pattern's corner.
    pub fn adopt_script_labels(&mut self, corner: Point) {
        if !self.labels.is_empty() {
            return;
        }
        let words: Vec<&str> = script::words_in(&self.comments).collect();
        let script = words.join(" ").replace("\\\"", "'");
        // Splitting at quotes gives commands and quotations in turn. A label's text is a quotation.
        let pieces: Vec<&str> = script.split('"').collect();
        let labels = pieces.chunks_exact(2).filter_map(|pair| label(pair[0], pair[1], corner));
        self.labels = labels.take(MAX_LABELS).collect();
    }

    fn divided(&self) -> impl Iterator<Item = CommentLine<'_>> {
        script::divided(script::lines_of(&self.comments))
    }
}

/// The part of a line that belongs to the description, if any does.
fn prose_of(line: &CommentLine) -> Option<String> {
    if line.script_words.is_empty() {
        let is_setting =
            Challenge::split(line.text).is_some() || script::start_in(line.text).is_some();
        return (!is_setting).then(|| line.text.into());
    }
    (!line.prose_words.is_empty()).then(|| line.prose_words.join(" "))
}

/// The label with this `text`, if the `commands` before it end in `LABEL x y zoom`.
fn label(commands: &str, text: &str, corner: Point) -> Option<Label> {
    let words: Vec<&str> = commands.split_whitespace().collect();
    let arguments = &words[words.iter().rposition(|&word| word == "LABEL")? + 1..];
    let is_argument = |word: &&str| *word == "FIXED" || word.parse::<f64>().is_ok();
    if arguments.len() > MAX_LABEL_ARGUMENTS || !arguments.iter().all(is_argument) {
        return None;
    }
    let [x, y, ..] = arguments else { return None };
    let at = corner + Point::new(distance(x)?, distance(y)?);
    let text = text.replace("\\n", " ").trim().to_owned();
    (!text.is_empty() && Rect::PLANE.contains(at)).then_some(Label { at, text, is_switch: false })
}

fn distance(word: &str) -> Option<i64> {
    let distance: f64 = word.parse().ok()?;
    (distance.abs() < MAX_LABEL_DISTANCE).then_some(distance as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_gives_labels_and_is_left_out_of_the_description() {
        let lines = [
            "A gun. [[ THEME 6 T 30 \"LABEL 1 1 1\"",
            "LABELSIZE 12 LABEL 4.5 -3 8 \"Queen\\nbee\" ]] It fires.",
            "[[ LABEL 20 9 8 FIXED \"Block\" TITLE \"No label\" ]]",
            "An array a[[0]] is prose.",
        ];
        let mut notes = Notes::read(None, None, lines.map(String::from).into());
        notes.adopt_script_labels(Point::new(100, 0));
        assert_eq!(notes.prose().collect::<Vec<_>>(), ["A gun.", "It fires.", lines[3]]);
        let labels: Vec<_> =
            notes.labels.iter().map(|it| format!("{} {}", it.at, it.text)).collect();
        assert_eq!(labels, ["104,-3 Queen bee", "120,9 Block"]);
        assert_eq!(notes.lines()[..4], lines);
    }

    #[test]
    fn a_new_description_leaves_the_script_in_place() {
        let lines = ["Old. [[ THEME 6", "ZOOM 2 ]] Older.", "Oldest.", "[[ GPS 5 ]]"];
        let notes = Notes::read(None, None, lines.map(String::from).into());
        let changed = notes.with_prose(vec!["New.".into()]);
        assert_eq!(changed.comments, ["New.", "[[ THEME 6", "ZOOM 2 ]]", "[[ GPS 5 ]]"]);
        assert_eq!(notes.with_prose(notes.prose().collect()), notes);
    }
}
