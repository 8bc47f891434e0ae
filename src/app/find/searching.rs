//! A search in the background, and the line that says how it is going.

use std::time::Duration;

use bevy_egui::egui::{Align, Label, Layout, RichText, Spinner, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    errands::{FindPatterns, Findings},
    find::{Find, Goal, Prefer, Question, Status},
    life::number::{counted, with_commas},
};

use crate::{
    app::ui::{theme, widgets},
    play::{Mailbox, Notice, Severity, Task, perform_showing},
};

/// A search rests after this long, so that a forgotten one does not drain a battery.
const FIRST_PATIENCE: Duration = Duration::from_secs(30);
/// Each press of Keep looking lets it go on this many times as long as before.
const PATIENCE_GROWTH: u32 = 4;
/// The line is as high as two lines of text, so that what is under it stays put.
const LINE_HEIGHT: f32 = 38.0;

pub struct Searching {
    errand: FindPatterns,
    task: Option<Task<Result<Findings, String>>>,
    mailbox: Mailbox<Findings>,
    pub findings: Findings,
    failure: Option<String>,
}

impl Searching {
    /// If `adds_dust`, each find is hidden among cells that die in time.
    pub fn start(question: Question, adds_dust: bool) -> Self {
        let mut searching = Self {
            errand: FindPatterns { question, adds_dust, patience: FIRST_PATIENCE },
            task: None,
            mailbox: Mailbox::default(),
            findings: Findings::default(),
            failure: None,
        };
        searching.go_on();
        searching
    }

    pub fn question(&self) -> &Question {
        &self.errand.question
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    fn go_on(&mut self) {
        let errand = self.errand.clone();
        let mailbox = self.mailbox.clone();
        self.failure = None;
        self.errand.patience = self.errand.patience.saturating_mul(PATIENCE_GROWTH);
        self.task = Some(Task::spawn(async move |progress| {
            let answer = perform_showing(errand, &mailbox, progress).await;
            answer.map_err(|lost| lost.to_string())?.map_err(|refusal| refusal.0)
        }));
    }

    /// Takes what the search has sent since the last frame.
    pub fn catch_up(&mut self) {
        let Some(task) = &self.task else { return };
        let mut news = self.mailbox.take();
        if let Some(result) = task.poll() {
            self.task = None;
            match result.unwrap_or_else(|panicked| Err(format!("the search {panicked}"))) {
                Ok(findings) => news = Some(findings),
                Err(why) => self.failure = Some(why),
            }
        }
        // A search that had to start again repeats its old work. Until it has caught up, it has no news.
        if let Some(news) = news
            && news.tried >= self.findings.tried
        {
            self.findings = news;
        }
    }

    /// Shows how it is going, with Stop or Keep looking. `advice` follows a proof that nothing fits.
    pub fn show_progress(&mut self, ui: &mut Ui, advice: &str) {
        status_line(ui, |ui| {
            if self.is_working() {
                if widgets::button(ui, icon::STOP, "Stop", "Keep what has been found so far") {
                    self.task = None;
                }
            } else if self.findings.status == Status::Unfinished {
                let tip = "Go on from where it stopped";
                if widgets::button(ui, icon::PLAY, "Keep looking", tip) {
                    self.go_on();
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if self.is_working() {
                    ui.add(Spinner::new().size(16.0).color(theme::ACCENT));
                }
                ui.add(Label::new(self.words(advice)).wrap());
            });
        });
    }

    fn words(&self, advice: &str) -> RichText {
        if let Some(why) = &self.failure {
            return warning(why);
        }
        if self.findings.status == Status::OutOfMemory {
            return warning("the search has used all the memory that it may. Try a smaller box");
        }
        match self.findings.finds.first() {
            None => self.words_without_a_find(advice),
            Some(best) if self.question().prefer == Prefer::Fewest => self.words_on_fewest(best),
            Some(_) => self.words_on_finds(),
        }
    }

    fn words_without_a_find(&self, advice: &str) -> RichText {
        let effort = self.effort();
        match self.findings.status {
            Status::Proved => {
                let impossibility = self.question().impossibility();
                let proof = format!("{impossibility}. That is proved. {advice}");
                RichText::new(proof.trim_end()).color(theme::WARNING)
            }
            Status::GaveUp => {
                warning(&format!("not found, with {effort}. It may take more gliders"))
            }
            _ if self.is_working() => RichText::new(format!("Looking… {effort}")).weak(),
            _ => format!("Not found yet, with {effort}. There may still be one.").into(),
        }
    }

    fn words_on_fewest(&self, best: &Find) -> RichText {
        let cells = counted(best.cells.population(), "cell");
        if self.findings.status == Status::Proved {
            let proof = format!("The fewest possible in this box is {cells}. That is proved.");
            RichText::new(proof).color(theme::ACCENT)
        } else if self.is_working() {
            RichText::new(format!("Looking for fewer than {cells}… {}", self.effort())).weak()
        } else {
            format!("The fewest so far is {cells}.").into()
        }
    }

    fn words_on_finds(&self) -> RichText {
        let found = counted(self.findings.finds.len() as u64, "find");
        if self.findings.status == Status::Proved {
            let proof = format!("{found}. It is proved that this box has no more.");
            RichText::new(proof).color(theme::ACCENT)
        } else if self.is_working() {
            RichText::new(format!("Looking for more… {}", self.effort())).weak()
        } else {
            format!("{found}. There may be more.").into()
        }
    }

    /// How much work has been done, such as "1,200 dead ends ruled out".
    fn effort(&self) -> String {
        let tried = with_commas(self.findings.tried);
        match self.question().goal {
            Goal::Collision { .. } => format!("{tried} crashes tried"),
            _ => format!("{tried} dead ends ruled out"),
        }
    }
}

/// The line under the picture. It is filled from the right.
fn status_line(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let size = [ui.available_width(), LINE_HEIGHT.max(widgets::height(ui))];
    ui.allocate_ui_with_layout(size.into(), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size.into());
        content(ui);
    });
}

/// A status line that has only words.
pub fn say(ui: &mut Ui, words: RichText) {
    status_line(ui, |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(words).wrap()));
    });
}

/// `reason` as a sentence, in the colour of a warning.
pub fn warning(reason: &str) -> RichText {
    RichText::new(Notice::new(Severity::Warning, reason).text).color(theme::WARNING)
}
