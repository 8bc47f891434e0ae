//! The table of pupils by tasks.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{formats::printable, life::number::counted, model::assignment::Drawing};

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    /// The heading of each task's column.
    pub tasks: Vec<String>,
    rows: Vec<Row>,
}

/// One hand-in, or one file that gave none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub pupil: String,
    pub file: String,
    pub status: Status,
    /// What the teacher should know about this row. It is empty if all is well.
    pub note: String,
    /// How many hand-ins the table has under this name.
    pub hand_ins: usize,
    /// When it was made, in seconds since 1970 by the pupil's clock.
    pub made: u64,
    /// A mark for each task, or none if the hand-in could not be marked.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Marked,
    /// It is marked, but there is a later hand-in under the same name.
    Earlier,
    OtherAssignment,
    NotAHandIn,
    Damaged,
}

/// One pupil's result in one task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    #[serde(rename = "result")]
    pub outcome: Outcome,
    pub stars: u8,
    /// The number of cells drawn in a challenge, or of parts if it is built of parts.
    pub cells: Option<u64>,
    /// Why it is this result.
    pub message: String,
    pub answer: String,
    pub drawing: Option<Drawing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Blank,
    Solved,
    Unsolved,
    /// A written answer, which only the teacher can judge.
    Answered,
    Right,
    Wrong,
    Unreadable,
}

impl Status {
    /// The word that JSON and CSV have for it.
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Marked => "marked",
            Self::Earlier => "earlier",
            Self::OtherAssignment => "other-assignment",
            Self::NotAHandIn => "not-a-hand-in",
            Self::Damaged => "damaged",
        }
    }
}

impl Outcome {
    /// The word that JSON and CSV have for it.
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Solved => "solved",
            Self::Unsolved => "unsolved",
            Self::Answered => "answered",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
        }
    }
}

impl Mark {
    pub(super) fn new(outcome: Outcome, message: &str) -> Self {
        let message = printable(message);
        Self { outcome, stars: 0, cells: None, message, answer: String::new(), drawing: None }
    }

    /// The result in a word or two, such as "2 stars".
    pub fn in_brief(&self) -> String {
        match self.outcome {
            Outcome::Solved => counted(self.stars, "star"),
            outcome => outcome.keyword().into(),
        }
    }
}

impl Row {
    pub(super) fn unmarked(file: &str, status: Status, note: &str) -> Self {
        Self {
            pupil: String::new(),
            file: file.into(),
            status,
            note: note.into(),
            hand_ins: 0,
            made: 0,
            marks: Vec::new(),
        }
    }

    /// A printout has no name in it, so the file stands for the pupil.
    pub(super) fn of_printout(file: &str, mark: Mark) -> Self {
        Self {
            note: mark.message.clone(),
            marks: vec![mark],
            ..Self::unmarked(file, Status::Marked, "")
        }
    }

    pub fn is_marked(&self) -> bool {
        matches!(self.status, Status::Marked | Status::Earlier)
    }

    /// The pupil's name, or else the file's.
    pub fn heading(&self) -> &str {
        if self.pupil.is_empty() { &self.file } else { &self.pupil }
    }

    /// The number of challenges that are solved, and of printouts that are right.
    pub fn solved(&self) -> usize {
        let is_solved = |mark: &&Mark| matches!(mark.outcome, Outcome::Solved | Outcome::Right);
        self.marks.iter().filter(is_solved).count()
    }

    pub fn stars(&self) -> u32 {
        self.marks.iter().map(|mark| u32::from(mark.stars)).sum()
    }

    /// Rows with the same key are one pupil's.
    fn key(&self) -> String {
        self.heading().to_lowercase()
    }

    /// Whether the two rows come from one file, which was added twice.
    fn is_copy_of(&self, other: &Self) -> bool {
        let has_same_work =
            self.pupil == other.pupil && self.made == other.made && self.marks == other.marks;
        // The note of a marked row is not compared, because it changes as hand-ins are added.
        let has_same_fault = self.is_marked() || self.note == other.note;
        self.file == other.file && has_same_work && has_same_fault
    }
}

impl Table {
    pub(super) fn new(title: String, tasks: Vec<String>) -> Self {
        Self { title, tasks, rows: Vec::new() }
    }

    /// The marked rows by name, each pupil's latest first, and then the others.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A file that is added a second time does not count as a second hand-in.
    pub fn add(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.rows.extend(rows);
        self.rows.sort_by_cached_key(|row| {
            (!row.is_marked(), row.key(), Reverse(row.made), row.file.clone())
        });
        self.rows.dedup_by(|row, previous| row.is_copy_of(previous));

        let marked = self.rows.partition_point(Row::is_marked);
        for one_pupils in self.rows[..marked].chunk_by_mut(|a, b| a.key() == b.key()) {
            note_repeats(one_pupils);
        }
    }

    /// Such as "28 pupils, 1 handed in more than once, 2 files not marked".
    pub fn summary(&self) -> String {
        let pupils = self.count(|row| row.status == Status::Marked);
        let repeats = self.count(|row| row.status == Status::Marked && row.hand_ins > 1);
        let unmarked = self.count(|row| !row.is_marked());

        let mut parts = vec![counted(pupils, "pupil")];
        if repeats > 0 {
            parts.push(format!("{repeats} handed in more than once"));
        }
        if unmarked > 0 {
            parts.push(format!("{} not marked", counted(unmarked, "file")));
        }
        parts.join(", ")
    }

    fn count(&self, is_counted: fn(&Row) -> bool) -> u64 {
        self.rows.iter().filter(|row| is_counted(row)).count() as u64
    }
}

/// Gives each of one pupil's rows, of which the latest is first, its status and its note.
fn note_repeats(rows: &mut [Row]) {
    let hand_ins = rows.len();
    for row in rows.iter_mut() {
        row.hand_ins = hand_ins;
    }
    let times = match hand_ins {
        1 => return,
        2 => "twice".into(),
        _ => format!("{hand_ins} times"),
    };
    let [latest, earlier @ ..] = rows else { return };
    latest.status = Status::Marked;
    latest.note = format!("handed in {times}: this is the latest");
    for row in earlier {
        row.status = Status::Earlier;
        row.note = format!("handed in {times}: this is an earlier one");
    }
}
