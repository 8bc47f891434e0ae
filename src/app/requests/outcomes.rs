//! What happens when a job comes back, and above all when one board takes the place of another.

use std::sync::Arc;

use lifelab_core::{
    errands::{Handled, Pasted},
    model::{Document, Edited},
};

use super::{BackupRestored, Choice, Displaced, NewBoard, Router, UsedFile, layout};
use crate::{
    play::{Gesture, JobKind, JobOutcome, Notice, Opened, Severity},
    shell::ToSystem,
};

/// Which of the boards that are replaced go to File > Recent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    /// Those that hold unsaved work.
    Work,
    /// Also a preset, a soup or a run. A file may be opened by a stray drop or a double click.
    Anything,
}

impl Router<'_> {
    pub(super) fn take_outcomes(&mut self) {
        while let Some(finished) = self.jobs.take_finished() {
            match finished {
                Ok(outcome) => self.finish(outcome),
                // The user has gone on to other things by now, and must not miss this.
                Err((JobKind::Save | JobKind::Export { .. }, why)) => self.notices.alarm(why),
                Err((_, why)) => self.notices.error(why),
            }
        }
    }

    fn finish(&mut self, outcome: JobOutcome) {
        match outcome {
            JobOutcome::Edited(edited, gesture) => self.show_edit(edited, gesture, None),
            JobOutcome::Replaced { edited, fit } => self.show_replacement(edited, fit),
            JobOutcome::Opened(opened) => self.open(opened),
            JobOutcome::Arrived(arrival, gesture) => {
                self.playback.arrive(arrival, gesture, self.grid.session_mut(), &mut self.notices);
            }
            JobOutcome::Handled(result) => self.finish_editing(result),
            JobOutcome::Pasted(pasted) => self.finish_pasting(pasted),
            JobOutcome::Choice(candidates) => {
                self.choices.write(Choice(candidates));
            }
            JobOutcome::Saved(saved) => {
                self.used_files.write(UsedFile(saved.path().to_owned()));
                saved.report(&mut self.grid, &mut self.notices);
            }
            JobOutcome::Restored(restored) => {
                self.restored.write(BackupRestored(*restored));
            }
            JobOutcome::Exported(news, warnings) => self.notices.report(&[news], &warnings),
        }
    }

    fn show_edit(&mut self, edited: Edited, gesture: Option<Gesture>, news: Option<String>) {
        let Edited { document, warnings } = edited;
        let old = self.grid.document().clone();
        if layout(&document.current) != layout(&old.current) {
            self.new_boards.write(NewBoard(None));
        }
        // The board may have shrunk, and a selection has to lie on it.
        let selection = self.editor.selection();
        self.editor.select(selection, &document.current);

        let ends_an_exercise = document.id != old.id;
        self.grid.session_mut().change(document, gesture);

        let mut news = Vec::from_iter(news);
        // A built-in exercise is still on the Learn page. Any other may exist nowhere else.
        if ends_an_exercise && old.built_in.is_none() {
            self.displaced.write(Displaced(old));
            self.say_where("The exercise is in File > Recent", &mut news);
        }
        self.notices.report(&news, &warnings);
    }

    fn show_replacement(&mut self, Edited { document, warnings }: Edited, fit: bool) {
        let old = self.grid.document();
        // A circuit is seen from so far away that nobody could draw on what follows it.
        let was_circuit = !old.notes.console.is_empty();
        let goes_on_with_a_tour = !document.notes.tour.is_empty();
        if fit || was_circuit || layout(&document.current) != layout(&old.current) {
            self.new_boards.write(NewBoard(None));
        }
        let has_kept_work = self.replace(document, Keep::Work);
        let mut news = Vec::new();
        if has_kept_work && goes_on_with_a_tour {
            self.say_where("Your circuit is in File > Recent", &mut news);
        }
        self.notices.report(&news, &warnings);
    }

    fn finish_pasting(&mut self, pasted: Pasted) {
        match pasted {
            Pasted::Floating(cells, warnings) => {
                self.finish_editing(Handled::Floated(cells, warnings))
            }
            Pasted::Opened(opened) => self.open(*opened),
            Pasted::Choice(candidates) => {
                self.choices.write(Choice(candidates));
            }
            Pasted::Rule(edited, news) => self.show_edit(*edited, None, news),
        }
    }

    fn finish_editing(&mut self, result: Handled) {
        match &result {
            Handled::Copied(text, _) => {
                self.system.write(ToSystem::Copy(text.clone()));
            }
            Handled::Placed(.., Some(warning)) => {
                self.queue.push_next(Notice::new(Severity::Warning, warning));
            }
            _ => {}
        }
        if let Some(edit) = self.editor.finish(result, self.grid.snapshot(), &mut self.notices) {
            self.queue.push_next(edit);
        }
    }

    fn open(&mut self, opened: Opened) {
        let Opened { mut document, warnings, news, path, view } = opened;
        self.files.protect_data_folder(&mut document);

        let was_in_challenge = self.grid.document().challenge.is_some();
        if document.challenge.is_some() {
            document.put_aside = self.grid.way_back_from(document.mode);
            // Only one challenge is under way at a time, so one of another mode ends here.
            if document.put_aside.is_some() && document.mode != self.grid.mode() {
                self.bring_back_sandbox();
            }
        }
        if !self.set_mode(document.mode) {
            return;
        }
        // Whoever chooses a built-in challenge from the list expects their board to make way.
        let is_a_surprise = !was_in_challenge && document.built_in.is_none();
        let puts_work_aside = document.board_put_aside().is_some_and(Document::has_unsaved_work);
        let keep = if path.is_some() { Keep::Anything } else { Keep::Work };
        let has_kept_work = self.replace(document, keep);

        self.new_boards.write(NewBoard(view));
        self.used_files.write_batch(path.map(UsedFile));
        let mut news = Vec::from_iter(news);
        if has_kept_work {
            self.say_where("Your drawing is in File > Recent", &mut news);
        } else if puts_work_aside && is_a_surprise {
            self.say_where("Leave brings back your drawing", &mut news);
        }
        self.notices.report(&news, &warnings);
    }

    /// Adds a sentence about where the user's work went to the `news`.
    fn say_where(&self, sentence: &str, news: &mut Vec<String>) {
        // With no data folder nothing is kept, and the user was told so at the start.
        if self.files.data_folder().is_some() {
            news.push(sentence.into());
        }
    }

    pub(super) fn leave_challenge(&mut self) {
        if self.grid.document().challenge.is_none() {
            return;
        }
        let mode = self.grid.mode();
        let mode_on_show = self.grid.document().put_aside.as_ref().map(|it| it.mode_on_show);
        self.bring_back_sandbox();
        self.notices.clear();
        self.set_mode(mode_on_show.unwrap_or(mode));

        let exercise = self.grid.document().notes.exercise;
        self.new_boards.write(NewBoard(exercise.and_then(|exercise| exercise.view)));
    }

    /// If a challenge is on show, replaces it by the board that it put aside.
    fn bring_back_sandbox(&mut self) {
        let shown = self.grid.document();
        if shown.challenge.is_some() {
            let sandbox = shown.board_put_aside().cloned();
            let sandbox = sandbox.unwrap_or_else(|| Document::blank(shown.mode));
            self.replace(sandbox, Keep::Work);
        }
    }

    /// Shows `new` in place of the board on show, as an undo step. Says whether that has sent unsaved
    /// work to File > Recent.
    fn replace(&mut self, new: Document, keep: Keep) -> bool {
        self.playback.pause(self.grid.session_mut());
        self.playback.forget_board();
        self.editor.let_go();
        let old = self.grid.session_mut().replace(new.clone());

        let mut has_kept_work = false;
        for board in with_what_it_put_aside(&old) {
            let lives_on =
                with_what_it_put_aside(&new).any(|it| Arc::ptr_eq(&it.start, &board.start));
            if lives_on {
                continue;
            }
            has_kept_work |= board.has_unsaved_work();
            if board.has_unsaved_work() || (keep == Keep::Anything && is_in_no_file(board)) {
                self.displaced.write(Displaced(board.clone()));
            }
        }
        has_kept_work
    }
}

fn with_what_it_put_aside(document: &Document) -> impl Iterator<Item = &Document> {
    [document].into_iter().chain(document.board_put_aside())
}

/// Whether the board has cells, and they are not just what its file holds.
fn is_in_no_file(board: &Document) -> bool {
    let is_its_file = board.file.is_some() && board.is_at_start();
    !is_its_file && board.start.population() > 0
}
