//! Users' text, made safe to show.

/// Users' text without the characters that would steer a terminal or reorder the line round it.
/// Every kind of space becomes a plain one.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| !steers(c)).collect()
}
