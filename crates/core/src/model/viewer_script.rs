//! LifeViewer's scripts, which stand in a pattern's comments between `[[` and `]]`. They stay in the
//! file, but are no description, and their labels belong on the board.

use super::{Challenge, Label, Notes, notes::MAX_LABELS};
use crate::life::{Point, Rect};

impl Notes {
    /// The comments, less any script and the terms of a challenge.
    pub fn prose(&self) -> impl Iterator<Item = String> {
        let lines = self.split().filter(|(prose, script)| script.is_none() || !prose.is_empty());
        lines.map(|(prose, _)| prose).filter(|line| Challenge::split(line).is_none())
    }

    /// Takes up a script's labels, unless that was done before. They count from the pattern's corner.
    pub fn adopt_script_labels(&mut self, corner: Point) {
        if !self.labels.is_empty() {
            return;
        }
        let script = self.split().filter_map(|(_, script)| script).collect::<Vec<_>>().join(" ");
        // Commands are outside quotes, and each label's text is the quotation that follows it.
        let script = script.replace("\\\"", "'");
        let pieces: Vec<&str> = script.split('"').collect();
        let labels = pieces.chunks_exact(2).filter_map(|pair| label(pair[0], pair[1], corner));
        self.labels = labels.take(MAX_LABELS).collect();
    }

    /// Each comment's prose, and its share of the script.
    fn split(&self) -> impl Iterator<Item = (String, Option<String>)> {
        self.comments.iter().scan(false, |is_in_script, line| {
            if !*is_in_script && !line.contains("[[") {
                return Some((line.clone(), None));
            }
            let (mut prose, mut script, mut has_script) = (Vec::new(), Vec::new(), *is_in_script);
            for word in line.split_whitespace() {
                match (word, *is_in_script) {
                    ("[[", false) | ("]]", true) => {
                        (*is_in_script, has_script) = (word == "[[", true)
                    }
                    (_, true) => script.push(word),
                    (_, false) => prose.push(word),
                }
            }
            Some((prose.join(" "), has_script.then(|| script.join(" "))))
        })
    }
}

/// `commands` end in `LABEL x y zoom`, and perhaps `FIXED`, if `text` is a label's.
fn label(commands: &str, text: &str, corner: Point) -> Option<Label> {
    let words = || commands.split_whitespace().rev();
    let after: Vec<&str> = words().take_while(|&word| word != "LABEL").take(7).collect();
    let is_label = words().nth(after.len()) == Some("LABEL");
    let is_argument = |word: &&str| *word == "FIXED" || word.parse::<f64>().is_ok();
    let [.., y, x] = after[..] else { return None };
    let number = |word: &str| word.parse::<f64>().ok().filter(|n| n.abs() < 1e15).map(|n| n as i64);
    let at = corner + Point::new(number(x)?, number(y)?);
    let text = text.replace("\\n", " ").trim().to_owned();
    (is_label && after.iter().all(is_argument) && !text.is_empty() && Rect::PLANE.contains(at))
        .then_some(Label { at, text, is_switch: false })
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
}
