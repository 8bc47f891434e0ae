//! Users' text, made safe to show.

/// Users' text without the characters that would steer a terminal or reorder the line round it.
/// Every kind of space becomes a plain one.
pub fn printable(text: &str) -> String {
    let with_plain_spaces = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    with_plain_spaces.filter(|&c| !c.is_control() && !sets_direction(c)).collect()
}

/// Whether a character makes the text after it run from right to left, or back.
fn sets_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
