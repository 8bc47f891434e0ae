//! Reading a tour. `docs/authoring.md` lists the keys.
//!
//! ```text
//! #C Lifelab tour: version=1
//! #C stop: and
//! #C title: AND
//! #C formulas: lamp = a and b
//! #C text: The lamp needs both streams.
//! #C A line without a key continues the one before.
//! #C task: Light the lamp.
//! #C goal: lamp=1
//! ```
//!
//! This is a released format. On the board of a stop, the heading also says which it is: `at=0`.

use super::{Board, Stop, Tour};
use crate::{
    circuit::Formulas,
    life::Rect,
    model::notes::{Notes, TOUR},
};

const VERSION: &str = "version=1";
const MAX_STOPS: usize = 50;
/// The most bytes in all lines together. Every stop's board carries them.
const MAX_BYTES: usize = 100_000;

pub(super) fn heading(at: usize) -> String {
    format!("{TOUR} {VERSION} at={at}")
}

impl Tour {
    /// Reads the lines of [`Notes::tour`]. There is no tour if there are no lines.
    pub fn read(lines: &[String]) -> Result<Option<Self>, String> {
        let Some((heading, lines)) = lines.split_first() else { return Ok(None) };
        let settings: Vec<&str> = heading.split_whitespace().collect();
        if !settings.contains(&VERSION) {
            return Err(format!("this Lifelab reads only a tour that says `{TOUR} {VERSION}`"));
        }
        if lines.iter().map(String::len).sum::<usize>() > MAX_BYTES {
            return Err(format!("a tour has at most {} kB of text", MAX_BYTES / 1000));
        }

        let mut stops: Vec<Stop> = Vec::new();
        for (key, value) in entries(lines)? {
            if key == "stop" {
                stops.push(Stop { title: value.clone(), name: value, ..Stop::default() });
                continue;
            }
            let stop = stops.last_mut().ok_or("a tour begins with a line such as `stop: first`")?;
            stop.set(key, value)
                .map_err(|why| format!("in the tour's stop {}: {why}", stop.name))?;
        }
        if stops.is_empty() || stops.len() > MAX_STOPS {
            return Err(format!("a tour has from 1 to {MAX_STOPS} stops"));
        }
        if let Some(Stop { name, .. }) = stops.iter().find(|stop| stop.board.is_none()) {
            let keys = "`formulas`, `pattern`, `in-life` or `latch`";
            return Err(format!("the tour's stop {name} has no board: give it {keys}"));
        }

        let at = settings.iter().find_map(|setting| setting.strip_prefix("at=")?.parse().ok());
        let at = at.filter(|&at| at < stops.len());
        Ok(Some(Self { at, stops, lines: lines.to_vec() }))
    }
}

/// Each key with its value. The lines that continue a value are joined to it by line breaks.
fn entries(lines: &[String]) -> Result<Vec<(&str, String)>, String> {
    let is_key = |word: &str| word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    let mut entries: Vec<(&str, String)> = Vec::new();
    for line in lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()) {
        if let Some((key, value)) = line.split_once(':')
            && is_key(key)
        {
            entries.push((key, value.trim().into()));
        } else {
            let (_, value) = entries.last_mut().ok_or("a tour's first line is `stop: NAME`")?;
            value.push('\n');
            value.push_str(line);
        }
    }
    Ok(entries)
}

impl Stop {
    fn set(&mut self, key: &str, value: String) -> Result<(), String> {
        let words = || value.split([' ', ',', '\n']).filter(|word| !word.is_empty());
        let on_one_line = value.trim().replace('\n', " ");
        match key {
            "title" => self.title = on_one_line,
            "text" => self.text = on_one_line,
            "task" => self.task = on_one_line,
            "goal" => self.goal = words().map(condition).collect::<Result<_, _>>()?,
            "on" => self.switched_on = words().map(String::from).collect(),
            "view" => self.view = Some(Rect::parse(&value).ok_or("a view is x,y,width,height")?),
            "formulas" | "own-formulas" => {
                Formulas::parse(&value).map_err(|error| error.to_string())?;
                self.takes_formulas = key == "own-formulas";
                self.board = Some(Board::Formulas(value));
            }
            "latch" => self.board = Some(Board::Latch),
            "pattern" => self.board = Some(Board::Pattern(value.trim().into())),
            "in-life" => self.board = Some(Board::InLife(value.trim().into())),
            "label" | "input" | "lamp" => {
                let line = format!("Lifelab {key}: {on_one_line}");
                // A line that the notes do not understand stays one of their comments.
                let notes = Notes::read(None, None, vec![line.clone()]);
                if !notes.comments.is_empty() {
                    return Err(format!("`{key}` takes a place on the board, and then a name"));
                }
                self.marks.push(line);
            }
            _ => return Err(format!("`{key}` is not one of a stop's keys")),
        }
        Ok(())
    }
}

/// Reads `name=value`.
fn condition(text: &str) -> Result<(String, u64), String> {
    const FORM: &str = "a goal is names with values, such as `a=1 lamp=0`";
    let (name, value) = text.split_once('=').ok_or(FORM)?;
    Ok((name.into(), value.parse().or(Err(FORM))?))
}
