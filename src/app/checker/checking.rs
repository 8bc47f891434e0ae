//! The check itself, which runs as a task.

use std::{error::Error, path::PathBuf};

use lifelab_core::{
    files, formats,
    lab::checker::{self, Finding, Report},
    life::{Progress, Universe},
};

use super::form::Form;

#[derive(Clone)]
pub enum Printout {
    Text(String),
    File(PathBuf),
}

/// A report, and the form under which it was made.
pub struct Checked {
    pub form: Form,
    pub report: Report,
}

/// Checks the printout under the first of the forms, unless only a later one fits beyond doubt.
pub async fn check(
    board: Option<Universe>,
    printout: Printout,
    forms: Vec<Form>,
    progress: &Progress,
) -> Result<Checked, Box<dyn Error>> {
    let bytes = match printout {
        Printout::Text(text) => text.into_bytes(),
        Printout::File(path) => files::read(&path)?,
    };
    let text = formats::decode(&bytes);
    let check_as = async |form: Form| {
        let starts = form.starts(board.as_ref());
        let report = checker::check(&starts, &text, &form.options(), progress).await;
        report.map(|report| Checked { form, report })
    };
    let as_said = check_as(forms[0]).await;
    if !as_said.as_ref().is_ok_and(|checked| is_conclusive(&checked.report)) {
        for &form in &forms[1..] {
            if let Ok(checked) = check_as(form).await
                && is_conclusive(&checked.report)
            {
                return Ok(checked);
            }
        }
    }
    Ok(as_said?)
}

/// Whether the boards are right, or wrong by a mistake that is certain.
fn is_conclusive(report: &Report) -> bool {
    match &report.finding {
        Finding::Right(_) => true,
        Finding::Wrong(wrong) => wrong.diagnosis.certain,
        Finding::Stops(_) => false,
    }
}
