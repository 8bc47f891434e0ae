//! Works out each pupil's results.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    gather::Sheet,
    table::{Mark, Outcome, Row, Status, Table},
};
use crate::{
    formats::{self, printable},
    lab::checker::{self, Audience, Options},
    life::{Error, Progress, Universe, job::Sliced, number::counted},
    model::{
        Digest, Document,
        assignment::{
            Ask, Assignment, Drawing, HandIn, MAX_TITLE_CHARACTERS, Paper, Task, Work, paper,
        },
    },
    wire::AsJson,
};

/// The teacher's own copy of what was set. Several threads can mark with one marker.
#[derive(Serialize, Deserialize)]
pub struct Marker(Against);

/// What the files are marked against.
#[derive(Serialize, Deserialize)]
enum Against {
    Assignment(Key),
    /// Each file is what one pupil's program printed for these starts.
    Starts {
        starts: Vec<Universe>,
        options: Options,
    },
}

/// An assignment, ready to mark against.
struct Key {
    assignment: Assignment,
    id: Digest,
    boards: Vec<Document>,
    /// The marks of the drawings that have been judged, by task. A class has many alike.
    judged: Mutex<HashMap<(usize, Drawing), Mark>>,
}

impl Marker {
    pub fn of_assignment(assignment: Assignment) -> Result<Self, String> {
        Ok(Self(Against::Assignment(Key::new(assignment)?)))
    }

    pub fn of_printouts(starts: Vec<Universe>, options: Options) -> Self {
        Self(Against::Starts { starts, options })
    }

    pub fn assignment(&self) -> Option<&Assignment> {
        match &self.0 {
            Against::Assignment(key) => Some(&key.assignment),
            Against::Starts { .. } => None,
        }
    }

    /// A table with the right columns, and no rows yet.
    pub fn empty_table(&self) -> Table {
        match self.assignment() {
            Some(assignment) => {
                let titles = assignment.tasks.iter().map(Task::title).collect();
                Table::new(assignment.heading(), titles)
            }
            None => Table::new("Printouts".into(), vec!["Printout".into()]),
        }
    }

    /// A row for each hand-in on the sheet. It fails only if it is cancelled.
    pub fn mark<'a>(
        &'a self,
        sheet: &'a Sheet,
        progress: &'a Progress,
    ) -> Sliced<'a, Result<Vec<Row>, Error>> {
        Box::pin(async move {
            let rows = match (&sheet.bytes, &self.0) {
                (Err(why), _) => vec![Row::unmarked(&sheet.name, Status::Damaged, why)],
                (Ok(bytes), Against::Assignment(key)) => {
                    key.rows(&sheet.name, bytes, progress).await
                }
                (Ok(bytes), Against::Starts { starts, options }) => {
                    let printout = formats::decode(bytes);
                    let mark = mark_printout(starts, &printout, options, progress).await;
                    vec![Row::of_printout(&sheet.name, mark)]
                }
            };
            progress.yield_if_due().await?;
            Ok(rows)
        })
    }
}

/// A worker is sent only the assignment, and makes its own key.
impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AsJson(&self.assignment).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let AsJson(assignment) = AsJson::deserialize(deserializer)?;
        Self::new(assignment).map_err(de::Error::custom)
    }
}

impl Key {
    fn new(assignment: Assignment) -> Result<Self, String> {
        let boards = assignment.tasks.iter().map(Task::document).collect::<Result<_, _>>()?;
        Ok(Self { id: assignment.id(), assignment, boards, judged: Mutex::default() })
    }

    async fn rows(&self, file: &str, bytes: &[u8], progress: &Progress) -> Vec<Row> {
        let mut rows = Vec::new();
        for paper in paper::read_all(bytes) {
            match paper {
                Ok(Paper::HandIn(hand_in)) => rows.push(self.row(file, &hand_in, progress).await),
                Ok(Paper::Assignment(assignment)) => {
                    let why = format!("it is the assignment \"{}\"", assignment.heading());
                    rows.push(Row::unmarked(file, Status::NotAHandIn, &why));
                }
                Err(why) => rows.push(Row::unmarked(file, Status::Damaged, &why)),
            }
        }
        rows
    }

    async fn row(&self, file: &str, hand_in: &HandIn, progress: &Progress) -> Row {
        let mut row = Row::unmarked(file, Status::Marked, "");
        row.pupil = hand_in.pupil();
        row.made = hand_in.made;
        if hand_in.assignment != self.id {
            let title = printable(&hand_in.title);
            row.status = Status::OtherAssignment;
            row.note = if title == self.assignment.heading() {
                "it is for another version of this assignment".into()
            } else {
                format!("it is for the assignment \"{title:.MAX_TITLE_CHARACTERS$}\"")
            };
        } else if hand_in.work.len() != self.boards.len() {
            row.status = Status::Damaged;
            let tasks = counted(hand_in.work.len() as u64, "task");
            row.note = format!("it has {tasks}, and the assignment has {}", self.boards.len());
        } else {
            for (task, work) in hand_in.work.iter().enumerate() {
                row.marks.push(self.mark(task, work, progress).await);
            }
        }
        row
    }

    async fn mark(&self, task: usize, work: &Work, progress: &Progress) -> Mark {
        let board = &self.boards[task];
        let has_answer = !work.answer.trim().is_empty();
        let mark = match (self.assignment.tasks[task].ask, &work.drawing) {
            (Ask::Drawing, Some(drawing)) if drawing.population() > 0 => {
                self.mark_drawing(task, drawing, progress).await
            }
            (Ask::Answer, _) if has_answer => {
                Mark { answer: as_lines(&work.answer), ..Mark::new(Outcome::Answered, "") }
            }
            (Ask::Printout { every, last }, _) if has_answer => {
                let starts = Vec::from_iter(board.start.universe().cloned());
                let options =
                    Options { every: Some(every), generations: Some(last), ..Options::default() };
                mark_printout(&starts, &work.answer, &options, progress).await
            }
            _ => Mark::new(Outcome::Blank, ""),
        };
        Mark { drawing: work.drawing.clone(), ..mark }
    }

    async fn mark_drawing(&self, task: usize, drawing: &Drawing, progress: &Progress) -> Mark {
        let attempt = (task, drawing.clone());
        if let Some(mark) = self.judged.lock().get(&attempt) {
            return mark.clone();
        }
        let judged = judge(&self.boards[task], drawing, progress).await;
        let mark = judged.unwrap_or_else(|why| Mark::new(Outcome::Unreadable, &why));
        let was_cut_short = progress.check().is_err();
        if !was_cut_short {
            self.judged.lock().insert(attempt, mark.clone());
        }
        mark
    }
}

async fn judge(board: &Document, drawing: &Drawing, progress: &Progress) -> Result<Mark, String> {
    let challenge = board.challenge.as_ref().ok_or("the task sets no challenge")?;
    let start = Task::start_with(board, drawing)?;
    let judgement = challenge.judge(&start, progress).await.map_err(|why| why.to_string())?;
    let cells = judgement.score;
    let mark = match judgement.failure {
        Some(failure) => Mark::new(Outcome::Unsolved, &failure.why),
        None => {
            let words = format!("{}, and the par is {}", challenge.counted(cells), challenge.par);
            Mark { stars: challenge.stars(cells), ..Mark::new(Outcome::Solved, &words) }
        }
    };
    Ok(Mark { cells: Some(cells), ..mark })
}

async fn mark_printout(
    starts: &[Universe],
    printout: &str,
    options: &Options,
    progress: &Progress,
) -> Mark {
    let mark = match checker::check(starts, printout, options, progress).await {
        Ok(report) if report.passes() => Mark::new(Outcome::Right, &report.summary()),
        Ok(report) => {
            let mut paragraphs = vec![report.summary()];
            paragraphs.extend(report.details(Audience::Window));
            Mark::new(Outcome::Wrong, &paragraphs.join(" "))
        }
        Err(why) => Mark::new(Outcome::Unreadable, &why.to_string()),
    };
    Mark { answer: as_lines(&formats::uncoloured(printout)), ..mark }
}

/// A pupil's text with its line breaks, and with nothing else that would steer a terminal.
fn as_lines(text: &str) -> String {
    text.trim_end().lines().map(printable).collect::<Vec<_>>().join("\n")
}
