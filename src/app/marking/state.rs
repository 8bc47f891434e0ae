//! What has been handed in, what it is marked against, and the table so far.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use lifelab_core::{
    errands::{Lost, MarkSheets},
    marking::{Marker, Row, Sheet, Table},
    model::assignment::{Assignment, Classwork, Paper, paper, weeks},
};

use crate::play::{Task, perform};

/// One job marks this many files, so that the table fills as the teacher watches.
const FILES_A_JOB: usize = 25;

#[derive(Resource, Default)]
pub struct Marking {
    pub(super) is_open: bool,
    /// `None` until it is known which assignment the hand-ins are for.
    pub(super) marker: Option<Arc<Marker>>,
    sheets: Vec<Sheet>,
    /// How many of the sheets are in the table.
    marked: usize,
    /// The job that marks the next sheets, and how many they are.
    job: Option<(Task<Result<Vec<Row>, Lost>>, usize)>,
    pub(super) table: Table,
    /// Why the table is not whole, if it is not.
    pub(super) trouble: Option<String>,
    /// The task whose answers are on show in place of the table.
    pub(super) reading: Option<Reading>,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub task: usize,
    /// The row to scroll to, until that has been done.
    pub first_row: Option<usize>,
}

pub(super) struct FileCount {
    pub marked: usize,
    pub all: usize,
}

/// The teacher's own assignments, and then those that come with Lifelab.
pub fn known_assignments(classwork: &Classwork) -> Vec<&Assignment> {
    let listed = classwork.listed().into_iter().map(|(_, workbook)| &*workbook.assignment);
    let own = listed.filter(|assignment| !weeks::all().contains(assignment));
    own.chain(weeks::all()).collect()
}

impl Marking {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens the dialog for this assignment. Its table is still there if it was the last one marked.
    pub fn open_for(&mut self, assignment: Assignment) {
        if self.assignment() != Some(&assignment) {
            *self = Self::default();
            self.choose(assignment);
        }
        self.is_open = true;
    }

    /// Opens the dialog with an empty table, which `marker` fills.
    pub fn open_with(&mut self, marker: Marker) {
        *self = Self { is_open: true, ..default() };
        self.use_marker(Arc::new(marker));
    }

    /// Marks everything again, against this assignment.
    pub fn choose(&mut self, assignment: Assignment) {
        match Marker::of_assignment(assignment) {
            Ok(marker) => self.use_marker(Arc::new(marker)),
            Err(why) => self.trouble = Some(format!("The assignment cannot be opened: {why}.")),
        }
    }

    /// Adds files, and opens the dialog. If it was closed, they begin a table of their own, unless
    /// they are for the assignment that was marked last.
    pub fn add(&mut self, sheets: Vec<Sheet>, classwork: &Classwork) {
        let is_chosen_already = self.is_open && self.marker.is_some();
        let named = if is_chosen_already { None } else { most_named(&sheets, classwork) };
        match named {
            Some(assignment) if self.is_open => self.choose(assignment.clone()),
            Some(assignment) => self.open_for(assignment.clone()),
            None if self.is_open => {}
            None => *self = Self { is_open: true, ..default() },
        }
        self.sheets.extend(sheets);
    }

    pub(super) fn forget_files(&mut self) {
        self.sheets.clear();
        if let Some(marker) = self.marker.clone() {
            self.use_marker(marker);
        }
    }

    pub(super) fn assignment(&self) -> Option<&Assignment> {
        self.marker.as_ref()?.assignment()
    }

    pub(super) fn is_for_printouts(&self) -> bool {
        self.marker.is_some() && self.assignment().is_none()
    }

    pub(super) fn files(&self) -> FileCount {
        FileCount { marked: self.marked, all: self.sheets.len() }
    }

    /// Takes in the rows of the job that has finished, and starts the next job.
    pub(super) fn go_on(&mut self) {
        if let Some((job, files)) = &self.job {
            match job.poll() {
                None => return,
                Some(Ok(Ok(rows))) => self.table.add(rows),
                Some(Ok(Err(lost))) => {
                    self.trouble = Some(format!("{files} of the files were not marked: {lost}."))
                }
                Some(Err(bug)) => {
                    self.trouble = Some(format!("Marking {files} of the files {bug}."))
                }
            }
            self.marked += files;
            self.job = None;
        }
        let Some(marker) = self.marker.clone() else { return };
        let next: Vec<Sheet> =
            self.sheets[self.marked..].iter().take(FILES_A_JOB).cloned().collect();
        if next.is_empty() {
            return;
        }
        let files = next.len();
        let marking = MarkSheets { marker, sheets: next };
        let job = Task::spawn(async move |progress| perform(marking, progress).await);
        self.job = Some((job, files));
    }

    /// Empties the table, and keeps the files, which `marker` will mark afresh.
    fn use_marker(&mut self, marker: Arc<Marker>) {
        *self = Self {
            is_open: self.is_open,
            table: marker.empty_table(),
            marker: Some(marker),
            sheets: std::mem::take(&mut self.sheets),
            ..default()
        };
    }
}

/// Of the assignments that the teacher has, the one that most of these hand-ins are for.
fn most_named<'a>(sheets: &[Sheet], classwork: &'a Classwork) -> Option<&'a Assignment> {
    let mut counts = HashMap::new();
    for bytes in sheets.iter().filter_map(|sheet| sheet.bytes.as_ref().ok()) {
        for paper in paper::read_all(bytes) {
            if let Ok(Paper::HandIn(hand_in)) = paper {
                *counts.entry(hand_in.assignment).or_insert(0) += 1;
            }
        }
    }
    let known = known_assignments(classwork).into_iter();
    let named = known.filter_map(|assignment| Some((counts.get(&assignment.id())?, assignment)));
    named.max_by_key(|&(count, _)| count).map(|(_, assignment)| assignment)
}
