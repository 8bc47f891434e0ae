//! Rule files that arrive as pasted text.

use std::error::Error;

use crate::{
    files::RuleFolders,
    formats::{self, Loaded},
    life::Pattern,
};

/// Saves the rule file in pasted text among the user's rules, and gives an empty board under it.
pub fn install_rule(text: &str, folders: &RuleFolders) -> Result<Loaded, Box<dyn Error>> {
    let text = formats::rule_text_in(text).unwrap_or(text);
    let pasted = folders.install(text, RuleFolders::users().as_deref())?;
    let rule = pasted.rule;
    let report = match pasted.not_installed {
        None => format!("the rule {rule} is installed, so any pattern can now name it"),
        Some(why) => format!("the rule {rule} is used for this board only, because {why}"),
    };
    let mut loaded = Loaded::from(Pattern { rule: Some(rule), ..Pattern::default() });
    loaded.warnings.push(report);
    Ok(loaded)
}
