//! The table of pupils by tasks, and its CSV.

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

impl From<Status> for &str {
    fn from(status: Status) -> Self {
        match status {
            Status::Marked => "marked",
            Status::Earlier => "earlier",
            Status::OtherAssignment => "other-assignment",
            Status::NotAHandIn => "not-a-hand-in",
            Status::Damaged => "damaged",
        }
    }
}

impl From<Outcome> for &str {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Blank => "blank",
            Outcome::Solved => "solved",
            Outcome::Unsolved => "unsolved",
            Outcome::Answered => "answered",
            Outcome::Right => "right",
            Outcome::Wrong => "wrong",
            Outcome::Unreadable => "unreadable",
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
            outcome => <&str>::from(outcome).into(),
        }
    }

    /// A challenge's stars as a number, so that a spreadsheet can add them up, or the answer itself.
    fn for_spreadsheet(&self) -> String {
        let is_small_number =
            self.answer.parse::<u32>().is_ok_and(|it| it.to_string() == self.answer);
        match self.outcome {
            Outcome::Blank => String::new(),
            Outcome::Solved | Outcome::Unsolved => self.stars.to_string(),
            Outcome::Answered if is_small_number => self.answer.clone(),
            Outcome::Answered => as_text(&self.answer),
            outcome => <&str>::from(outcome).into(),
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
            (!row.is_marked(), row.key(), std::cmp::Reverse(row.made), row.file.clone())
        });
        self.rows.dedup_by(|a, b| {
            let is_alike = a.pupil == b.pupil && a.made == b.made && a.marks == b.marks;
            a.file == b.file && is_alike && (a.is_marked() || a.note == b.note)
        });

        let marked = self.rows.partition_point(Row::is_marked);
        for same_name in self.rows[..marked].chunk_by_mut(|a, b| a.key() == b.key()) {
            let hand_ins = same_name.len();
            for (index, row) in same_name.iter_mut().enumerate() {
                row.hand_ins = hand_ins;
                if hand_ins > 1 {
                    row.status = if index == 0 { Status::Marked } else { Status::Earlier };
                    let which = if index == 0 { "the latest" } else { "an earlier one" };
                    let times =
                        if hand_ins == 2 { "twice".into() } else { format!("{hand_ins} times") };
                    row.note = format!("handed in {times}: this is {which}");
                }
            }
        }
    }

    /// Such as "28 pupils, 1 handed in more than once, 2 files not marked".
    pub fn summary(&self) -> String {
        let count =
            |holds: fn(&Row) -> bool| self.rows.iter().filter(|row| holds(row)).count() as u64;
        let mut parts = vec![counted(count(|row| row.status == Status::Marked), "pupil")];
        let repeats = count(|row| row.status == Status::Marked && row.hand_ins > 1);
        if repeats > 0 {
            parts.push(format!("{repeats} handed in more than once"));
        }
        let unmarked = count(|row| !row.is_marked());
        if unmarked > 0 {
            parts.push(format!("{} not marked", counted(unmarked, "file")));
        }
        parts.join(", ")
    }

    pub fn to_csv(&self) -> Vec<u8> {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let mut csv = csv::Writer::from_writer(Vec::new());
        let mut headings = ["pupil", "status", "solved", "stars"].map(String::from).to_vec();
        for (index, task) in self.tasks.iter().enumerate() {
            headings.push(format!("{}. {task}", index + 1));
        }
        headings.extend(["note", "file"].map(String::from));
        csv.write_record(headings).expect(IN_MEMORY);

        for row in &self.rows {
            let mut fields = vec![as_text(&row.pupil), <&str>::from(row.status).into()];
            if row.is_marked() {
                fields.extend([row.solved().to_string(), row.stars().to_string()]);
                fields.extend(row.marks.iter().map(Mark::for_spreadsheet));
            } else {
                fields.extend(vec![String::new(); 2 + self.tasks.len()]);
            }
            fields.extend([as_text(&row.note), as_text(&row.file)]);
            csv.write_record(fields).expect(IN_MEMORY);
        }
        csv.into_inner().expect(IN_MEMORY)
    }
}

/// Keeps a spreadsheet from taking text for a formula, a number or a date.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let has_words = text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    if is_formula || (!has_words && !text.is_empty()) { format!("'{text}") } else { text.into() }
}
