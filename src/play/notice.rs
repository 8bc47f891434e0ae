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
    /// Makes a sentence of an error message, unless it starts with a file's name.
    pub fn new(severity: Severity, text: impl Display) -> Self {
        let mut text = text.to_string();
        let first_word = text.split(' ').next().unwrap_or_default();
        if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            text[..1].make_ascii_uppercase();
        }
        if !text.ends_with(['.', '?']) {
            text.push('.');
        }
        Self { severity, text }
    }
}

#[derive(Resource, Default)]
pub struct Notices {
    /// On show until the next request has something else to say, or nothing.
    passing: Option<Notice>,
    /// Comes back after any such notice, until it is dismissed.
    alarm: Option<Notice>,
}

impl Notices {
    pub fn latest(&self) -> Option<&Notice> {
        self.passing.as_ref().or(self.alarm.as_ref())
    }

    pub fn show(&mut self, notice: Notice) {
        self.passing = Some(notice);
    }

    /// An error that must not be missed, although the user has gone on to something else.
    pub fn alarm(&mut self, text: impl Display) {
        *self = Self { passing: None, alarm: Some(Notice::new(Severity::Error, text)) };
    }

    /// Takes away the notice on show.
    pub fn dismiss(&mut self) {
        self.passing.take().or_else(|| self.alarm.take());
    }

    pub fn dismiss_all(&mut self) {
        *self = Self::default();
    }

    pub fn info(&mut self, text: impl Display) {
        self.show(Notice::new(Severity::Info, text));
    }

    pub fn error(&mut self, text: impl Display) {
        self.show(Notice::new(Severity::Error, text));
    }

    /// Shows the warnings as one notice, or clears the last notice if there are none.
    pub fn warn(&mut self, warnings: &[String]) {
        let sentences: Vec<String> =
            warnings.iter().map(|text| Notice::new(Severity::Warning, text).text).collect();
        self.passing =
            (!warnings.is_empty()).then(|| Notice::new(Severity::Warning, sentences.join(" ")));
    }

    pub fn clear(&mut self) {
        self.passing = None;
    }
}
