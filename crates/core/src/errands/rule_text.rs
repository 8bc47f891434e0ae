//! Rule files that arrive as pasted text.

use std::path::Path;

use crate::{files::RuleFolders, formats, life::Rule};

/// A rule that has been pasted. It comes with either the news or the warning.
pub(super) struct NewRule {
    pub rule: Rule,
    /// Says that the rule is installed.
    pub news: Option<String>,
    /// Says why it could not be.
    pub warning: Option<String>,
}

impl NewRule {
    /// Saves the rule file that `text` holds in `folder`, where patterns can name it.
    pub fn install(text: &str, rules: &RuleFolders, folder: Option<&Path>) -> Result<Self, String> {
        let text = formats::rule_text_in(text).unwrap_or(text);
        let pasted = rules.install(text, folder)?;
        let rule = pasted.rule;
        Ok(match pasted.not_installed {
            None => {
                let news = format!("the rule {rule} is installed, so any pattern can now name it");
                Self { rule, news: Some(news), warning: None }
            }
            Some(why) => {
                let warning = format!("the rule {rule} is used for this board only, because {why}");
                Self { rule, news: None, warning: Some(warning) }
            }
        })
    }
}
