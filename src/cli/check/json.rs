//! A report as JSON.

use lifelab_core::{
    lab::checker::{Difference, Finding, Mistake, Pass, Place, Report, Stop},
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
    right: Option<Right>,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<Format>,
}

#[derive(Default, Serialize)]
struct Right {
    boards: usize,
    /// The mistakes of which some form could have passed too.
    #[serde(skip_serializing_if = "Option::is_none")]
    untested: Option<Vec<Mistake>>,
    /// Those of `untested` of which another form would have shown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    partly_tested: Vec<Mistake>,
}

#[derive(Default, Serialize)]
struct Failure<'a> {
    generation: Option<u64>,
    cells: Vec<Point>,
    mistake: Option<Mistake>,
    mistakes: &'a [Mistake],
    certain: bool,
    /// The section that fails, from 1, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<usize>,
    /// The explanations that fit, where none is certain.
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
        let mut json = Self { ok: report.passes(), ..Self::default() };
        match &report.finding {
            Finding::Right(pass) if json.ok => json.right = Some(Right::of(pass)),
            // The boards are right, but their format is not.
            Finding::Right(pass) => {
                json.right = Some(Right { boards: pass.boards, ..Right::default() });
                json.failure = Some(Failure::default());
            }
            Finding::Stops(stop) => json.failure = Some(Failure::of_stop(stop)),
            Finding::Wrong(difference) => json.failure = Some(Failure::of_difference(difference)),
        }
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

impl Right {
    fn of(pass: &Pass) -> Self {
        let mut right = Self { boards: pass.boards, ..Self::default() };
        if let Some(untested) = &pass.untested {
            right.untested = Some(untested.iter().map(|one| one.mistake).collect());
            let partly_tested = untested.iter().filter(|one| one.only_form.is_some());
            right.partly_tested = partly_tested.map(|one| one.mistake).collect();
        }
        right
    }
}

impl<'a> Failure<'a> {
    fn of_stop(stop: &Stop) -> Self {
        Self {
            generation: Some(stop.missing),
            section: section_number(&stop.place),
            stops: Some(Stops { generation: stop.last, line: stop.place.line }),
            ..Self::default()
        }
    }

    fn of_difference(difference: &'a Difference) -> Self {
        let diagnosis = &difference.diagnosis;
        let mistakes = diagnosis.mistakes();
        Self {
            generation: Some(difference.generation),
            cells: difference.cells(),
            mistake: if let [only] = *mistakes { Some(only) } else { None },
            mistakes,
            certain: diagnosis.certain,
            section: section_number(&difference.place),
            alternatives: diagnosis.alternatives().iter().map(|one| &one.mistakes[..]).collect(),
            every: diagnosis.interval,
            stops: None,
        }
    }
}

fn section_number(place: &Place) -> Option<usize> {
    if place.sections > 1 { Some(place.section + 1) } else { None }
}
