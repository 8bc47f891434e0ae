//! The table as CSV, in which a pupil's text stays text.

use super::table::{Mark, Outcome, Row, Table};

const IN_MEMORY: &str = "writing to memory cannot fail";

impl Table {
    pub fn to_csv(&self) -> Vec<u8> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.headings()).expect(IN_MEMORY);
        for row in self.rows() {
            csv.write_record(self.fields(row)).expect(IN_MEMORY);
        }
        csv.into_inner().expect(IN_MEMORY)
    }

    fn headings(&self) -> Vec<String> {
        let mut headings = ["pupil", "status", "solved", "stars"].map(String::from).to_vec();
        for (index, task) in self.tasks.iter().enumerate() {
            headings.push(format!("{}. {task}", index + 1));
        }
        headings.extend(["note", "file"].map(String::from));
        headings
    }

    fn fields(&self, row: &Row) -> Vec<String> {
        let mut fields = vec![as_spreadsheet_text(&row.pupil), row.status.keyword().into()];
        if row.is_marked() {
            fields.extend([row.solved().to_string(), row.stars().to_string()]);
            fields.extend(row.marks.iter().map(field_of));
        } else {
            fields.extend([String::new(), String::new()]);
            fields.extend(vec![String::new(); self.tasks.len()]);
        }
        fields.extend([as_spreadsheet_text(&row.note), as_spreadsheet_text(&row.file)]);
        fields
    }
}

/// A challenge's stars as a number, so that a spreadsheet can add them up, or the answer itself.
fn field_of(mark: &Mark) -> String {
    match mark.outcome {
        Outcome::Blank => String::new(),
        Outcome::Solved | Outcome::Unsolved => mark.stars.to_string(),
        Outcome::Answered if is_plain_number(&mark.answer) => mark.answer.clone(),
        Outcome::Answered => as_spreadsheet_text(&mark.answer),
        outcome => outcome.keyword().into(),
    }
}

/// Whether a spreadsheet would show this number just as it is written. It would not show `007`.
fn is_plain_number(text: &str) -> bool {
    text.parse::<u32>().is_ok_and(|number| number.to_string() == text)
}

/// Keeps a spreadsheet from taking text for a formula, a number or a date.
pub fn as_spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    // An E does not make a word, because 1E5 is a number.
    let has_words = text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    let may_be_a_number = !has_words && !text.is_empty();
    if is_formula || may_be_a_number { format!("'{text}") } else { text.into() }
}
