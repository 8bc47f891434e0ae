//! The assignments that a person has opened, their work on each, and the one that they are writing.
//!
//! This is part of the player's progress, so all windows and tabs merge theirs. A win is kept if it
//! is the better one. Of anything else the later version is kept, so each value carries its time.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Assignment, Drawing, Question,
    hand_in::{HandIn, Work},
    task::Ask,
};
use crate::{
    life::Cells,
    model::{
        Digest, TaskPlace,
        dated::{Dated, now, now_but_after},
    },
};

/// This is a released format: a new field needs a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Classwork {
    /// By the assignment's id.
    workbooks: BTreeMap<Digest, Workbook>,
    /// When each assignment was last removed, so that an older window does not bring it back.
    removed: BTreeMap<Digest, u64>,
    /// The assignment that a teacher is putting together.
    pub draft: Dated<Arc<Assignment>>,
    /// The question that a teacher is writing for the draft.
    pub question: Dated<Option<Question>>,
    /// What a teacher has typed for a challenge that is not on a board yet.
    pub typed: Dated<Words>,
}

/// The words of a challenge. This is a released format: no field may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Words {
    pub title: String,
    pub task: String,
    pub hint: String,
    pub moral: String,
}

/// One assignment, and the work on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Workbook {
    pub assignment: Arc<Assignment>,
    /// When it was first opened.
    opened: u64,
    /// The name under which it is handed in.
    pub name: Dated<String>,
    /// By the task's place in the assignment.
    pages: BTreeMap<usize, Page>,
}

/// The work on one task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    /// What is on the board, if the pupil has changed it.
    pub drawing: Dated<Option<Drawing>>,
    pub best: Option<Best>,
    pub answer: Dated<String>,
}

/// A winning drawing. Of two, the better comes first. The drawing's text settles a tie, so that
/// every window comes to keep the same one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Best {
    pub score: u64,
    pub drawing: Drawing,
}

impl Classwork {
    /// Lists an assignment, unless it is listed already, and gives its id.
    pub fn add(&mut self, assignment: Assignment) -> Digest {
        let id = assignment.id();
        // It must count as later than every other opening, and than its own removal.
        let last_opened = self.workbooks.values().map(|workbook| workbook.opened).max();
        let last_change = last_opened.max(self.removed.get(&id).copied());
        self.workbooks.entry(id.clone()).or_insert_with(|| Workbook {
            assignment: Arc::new(assignment),
            opened: now_but_after(last_change.unwrap_or(0)),
            name: Dated::default(),
            pages: BTreeMap::new(),
        });
        id
    }

    /// Lists a draft that is about to be replaced, unless it has no tasks. Says whether it did.
    pub fn shelve(&mut self, draft: &Assignment) -> bool {
        if draft.tasks.is_empty() {
            return false;
        }
        let mut kept = draft.clone();
        if kept.heading().is_empty() {
            kept.title = "A draft".into();
        }
        self.add(kept);
        true
    }

    /// Takes an assignment off the list, with all the work on it.
    pub fn remove(&mut self, id: &Digest) {
        if let Some(workbook) = self.workbooks.remove(id) {
            self.removed.insert(id.clone(), now_but_after(workbook.opened));
        }
    }

    /// The listed assignments with their ids, the newest first.
    pub fn listed(&self) -> Vec<(&Digest, &Workbook)> {
        let mut listed = Vec::from_iter(&self.workbooks);
        listed.sort_by_key(|(_, workbook)| std::cmp::Reverse(workbook.opened));
        listed
    }

    pub fn workbook(&self, id: &Digest) -> Option<&Workbook> {
        self.workbooks.get(id)
    }

    pub fn workbook_mut(&mut self, id: &Digest) -> Option<&mut Workbook> {
        self.workbooks.get_mut(id)
    }

    /// The page to write on. `None` if the assignment is not listed.
    pub fn page_mut(&mut self, place: &TaskPlace) -> Option<&mut Page> {
        let workbook = self.workbook_mut(&place.assignment)?;
        Some(workbook.pages.entry(place.task).or_default())
    }

    /// Keeps a winning drawing, if it is the best so far.
    pub fn add_win(&mut self, place: &TaskPlace, score: u64, drawn: &Cells) {
        if let Some(page) = self.page_mut(place) {
            page.keep_the_better(Best { score, drawing: Drawing::of(drawn) });
        }
    }

    /// Takes in the classwork of another window or tab.
    pub fn merge(&mut self, other: Self) {
        self.draft.merge(other.draft);
        self.question.merge(other.question);
        self.typed.merge(other.typed);
        for (id, theirs) in other.removed {
            let ours = self.removed.entry(id).or_default();
            *ours = theirs.max(*ours);
        }
        let removed = &self.removed;
        let is_current = |id: &Digest, workbook: &Workbook| {
            removed.get(id).is_none_or(|&removed| workbook.opened > removed)
        };
        self.workbooks.retain(|id, workbook| is_current(id, workbook));
        for (id, theirs) in other.workbooks {
            if is_current(&id, &theirs) {
                self.workbooks.entry(id).or_insert_with(|| theirs.clone()).merge(theirs);
            }
        }
    }

    /// Makes a backup's classwork safe to merge into `here`. Restoring only ever adds, so an
    /// assignment that either of the two has removed stays if the other still has it.
    pub fn ready_to_restore_into(&mut self, here: &Self) {
        self.removed.clear();
        // What is being typed here must not give way to what the backup has.
        if here.question.get().is_some() {
            self.question = Dated::default();
        }
        if *here.typed.get() != Words::default() {
            self.typed = Dated::default();
        }
        for (id, workbook) in &mut self.workbooks {
            if let Some(&removed) = here.removed.get(id) {
                workbook.opened = workbook.opened.max(removed.saturating_add(1));
            }
        }
    }
}

impl Workbook {
    pub fn page(&self, task: usize) -> Option<&Page> {
        self.pages.get(&task)
    }

    /// Whether a challenge has been won, or a question has an answer.
    pub fn is_done(&self, task: usize) -> bool {
        let Some(page) = self.page(task) else { return false };
        let has_answer = !page.answer.get().trim().is_empty();
        page.best.is_some() || has_answer
    }

    pub fn count_done(&self) -> usize {
        (0..self.assignment.tasks.len()).filter(|&task| self.is_done(task)).count()
    }

    /// What the pupil hands in. For a challenge it holds the best win, or else the last attempt.
    pub fn hand_in(&self) -> HandIn {
        let mut work = Vec::new();
        for (index, task) in self.assignment.tasks.iter().enumerate() {
            let page = self.page(index).cloned().unwrap_or_default();
            let answer =
                if task.ask == Ask::Drawing { String::new() } else { page.answer.get().clone() };
            let best = page.best.map(|best| best.drawing);
            work.push(Work { drawing: best.or(page.drawing.get().clone()), answer });
        }
        HandIn {
            name: self.name.get().trim().into(),
            assignment: self.assignment.id(),
            title: self.assignment.heading(),
            made: now().as_secs(),
            work,
        }
    }

    fn merge(&mut self, other: Self) {
        self.opened = self.opened.min(other.opened);
        self.name.merge(other.name);
        for (task, theirs) in other.pages {
            let ours = self.pages.entry(task).or_default();
            ours.drawing.merge(theirs.drawing);
            ours.answer.merge(theirs.answer);
            if let Some(win) = theirs.best {
                ours.keep_the_better(win);
            }
        }
    }
}

impl Page {
    fn keep_the_better(&mut self, win: Best) {
        if self.best.as_ref().is_none_or(|best| win < *best) {
            self.best = Some(win);
        }
    }
}
