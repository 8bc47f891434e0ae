//! Messages for the user.

use std::fmt::Display;

use bevy::prelude::Resource;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Notice {
    /// Makes a sentence of `text`, with a capital letter and a full stop.
    pub fn new(severity: Severity, text: impl Display) -> Self {
        let mut text = text.to_string();
        // A first word with anything but letters in it may be a file's name, whose case matters.
        let first_word = text.split(' ').next().unwrap_or_default();
        if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            text[..1].make_ascii_uppercase();
        }
        if !text.ends_with(['.', '?']) {
            text.push('.');
        }
        Self { severity, text }
    }

    /// Some news and some warnings as one notice, which is a warning only if there are any.
    /// `None` if there is nothing to say.
    pub fn of(news: &[String], warnings: &[String]) -> Option<Self> {
        let severity = if warnings.is_empty() { Severity::Info } else { Severity::Warning };
        let sentences: Vec<String> =
            news.iter().chain(warnings).map(|text| Self::new(severity, text).text).collect();
        (!sentences.is_empty()).then(|| Self::new(severity, sentences.join(" ")))
    }
}

/// The notices that the user has yet to see the end of. One is on show at a time.
#[derive(Resource, Default)]
pub struct Notices {
    /// What the last request had to say. The next request replaces or clears it.
    passing: Option<Notice>,
    /// An error that stays until it is dismissed. A passing notice hides it only for a while.
    alarm: Option<Notice>,
}

impl Notices {
    /// The notice on show.
    pub fn latest(&self) -> Option<&Notice> {
        self.passing.as_ref().or(self.alarm.as_ref())
    }

    pub fn show(&mut self, notice: Notice) {
        self.passing = Some(notice);
    }

    pub fn info(&mut self, text: impl Display) {
        self.show(Notice::new(Severity::Info, text));
    }

    /// Shows what a request has to say. If that is nothing, the passing notice is cleared.
    pub fn report(&mut self, news: &[String], warnings: &[String]) {
        self.passing = Notice::of(news, warnings);
    }

    /// Reports warnings that come with no news.
    pub fn warn(&mut self, warnings: &[String]) {
        self.report(&[], warnings);
    }

    pub fn error(&mut self, text: impl Display) {
        self.show(Notice::new(Severity::Error, text));
    }

    /// Shows an error that must not be missed, even if the user has gone on to something else.
    pub fn alarm(&mut self, text: impl Display) {
        self.passing = None;
        self.alarm = Some(Notice::new(Severity::Error, text));
    }

    /// Takes away the passing notice. An alarm stays.
    pub fn clear(&mut self) {
        self.passing = None;
    }

    /// Takes away the notice on show, even if it is an alarm.
    pub fn dismiss(&mut self) {
        if self.passing.is_some() {
            self.passing = None;
        } else {
            self.alarm = None;
        }
    }

    pub fn dismiss_all(&mut self) {
        *self = Self::default();
    }
}
