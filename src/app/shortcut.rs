//! Keys that stand for an action.

use std::fmt;

use crate::shell;

/// A key by its name or its upper-case character. Ctrl is Command on a Mac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Plain(&'static str),
    Ctrl(&'static str),
    CtrlShift(&'static str),
}

impl Shortcut {
    pub fn key(self) -> &'static str {
        let (Self::Plain(key) | Self::Ctrl(key) | Self::CtrlShift(key)) = self;
        key
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ctrl = if shell::is_mac() { "Cmd" } else { "Ctrl" };
        match self {
            Self::Plain(key) => write!(f, "{}", key.trim_start_matches("Arrow")),
            Self::Ctrl(key) => write!(f, "{ctrl}+{key}"),
            Self::CtrlShift(key) => write!(f, "{ctrl}+Shift+{key}"),
        }
    }
}
