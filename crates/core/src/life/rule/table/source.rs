//! The text of a rule file as a saved pattern carries it: whole, with its prose and its icons.

const HEADING: &str = "@RULE";

/// Whether a character is a space, or a control character that is saved as one.
pub fn is_blank(c: char) -> bool {
    c == ' ' || c.is_control()
}

/// `text` with spaces for its control characters, as it will be saved.
pub fn blanked(text: &str) -> String {
    let mut source = String::new();
    for line in text.lines() {
        push_line(line, &mut source);
    }
    source
}

/// `text` under the heading `@RULE name`, and with nothing in it that could steer a terminal.
pub fn carried(name: &str, text: &str) -> String {
    let mut lines = text.trim().lines().peekable();
    let heading = match lines.next_if(|line| line.starts_with(HEADING)) {
        Some(own) if own.split_whitespace().nth(1) == Some(name) => own,
        _ => &format!("{HEADING} {name}"),
    };
    let mut source = String::new();
    push_line(heading, &mut source);
    for line in lines {
        if line.trim_start_matches(|c: char| c.is_whitespace() || is_blank(c)).starts_with(HEADING)
        {
            // In a pattern file, a second heading would start another rule.
            source.push('@');
        }
        push_line(line, &mut source);
    }
    source
}

fn push_line(line: &str, source: &mut String) {
    source.extend(line.chars().map(|c| if is_blank(c) && c != '\t' { ' ' } else { c }));
    source.push('\n');
}

/// One file with the prose of `style`, then everything in `base`, then the sections of `style`.
/// Those come last, so their colours and names win.
pub fn restyled(name: &str, base: &str, style: &str) -> String {
    let style = carried(name, style);
    let first_section = style.find("\n@").map_or(style.len(), |line_end| line_end + 1);
    let (introduction, sections) = style.split_at(first_section);
    let (_, base_without_heading) = base.split_once('\n').unwrap_or_default();
    [introduction, base_without_heading, sections].concat()
}
