//! A report as JSON.

use lifelab_core::{
    lab::checker::{Mistake, Outcome, Place, Report},
    life::Point,
};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    right: Option<Right<'a>>,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<Format>,
}

#[derive(Serialize)]
struct Right<'a> {
    boards: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    untested: Option<&'a [Mistake]>,
}

#[derive(Default, Serialize)]
struct Failure<'a> {
    generation: Option<u64>,
    cells: Vec<Point>,
    mistake: Option<Mistake>,
    mistakes: &'a [Mistake],
    certain: bool,
    /// From 1, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<usize>,
    /// The other explanations that fit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alternatives: Vec<&'a [Mistake]>,
    /// The interval that would fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stops: Option<Stops>,
}

#[derive(Serialize)]
struct Stops {
    generation: Option<u64>,
    line: usize,
}

#[derive(Serialize)]
struct Format {
    line: usize,
    column: usize,
    expected: &'static str,
    found: char,
}

impl<'a> Json<'a> {
    pub fn of(report: &'a Report) -> Self {
        let section = |place: &Place| (place.sections > 1).then_some(place.section + 1);
        let mut json = Self { ok: report.passes(), ..Self::default() };
        json.failure = match &report.outcome {
            Outcome::Right(pass) => {
                let untested = pass.untested.as_deref().filter(|_| json.ok);
                json.right = Some(Right { boards: pass.boards, untested });
                (!json.ok).then(Failure::default)
            }
            Outcome::Stops(stop) => Some(Failure {
                generation: Some(stop.missing),
                section: section(&stop.place),
                stops: Some(Stops { generation: stop.last, line: stop.place.line }),
                ..Failure::default()
            }),
            Outcome::Wrong(difference) => {
                let diagnosis = &difference.diagnosis;
                let mistakes = diagnosis.mistakes();
                let all = diagnosis.explanations.iter().map(|found| &found.mistakes[..]);
                Some(Failure {
                    generation: Some(difference.generation),
                    cells: difference.cells(),
                    mistake: mistakes.first().copied().filter(|_| mistakes.len() == 1),
                    mistakes,
                    certain: diagnosis.certain,
                    section: section(&difference.place),
                    alternatives: all.filter(|&other| other != mistakes).collect(),
                    every: diagnosis.interval,
                    stops: None,
                })
            }
        };
        json.format = report.misprint.as_ref().map(|misprint| Format {
            line: misprint.line,
            column: misprint.column,
            expected: misprint.expected,
            found: misprint.found,
        });
        json
    }

    pub fn of_error(error: &'a str) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}
