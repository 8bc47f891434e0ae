//! `@COLORS` and `@NAMES`. A line that makes no sense is skipped, since the rule runs without it.

use super::Section;

const MAX_NAME_CHARS: usize = 40;
const RED: [u8; 3] = [255, 0, 0];
const YELLOW: [u8; 3] = [255, 255, 0];

/// An entry for each state.
#[derive(Debug)]
pub struct Style {
    pub colours: Vec<[u8; 3]>,
    pub names: Vec<Option<String>>,
}

impl Style {
    pub(super) fn read(states: u16, sections: &[Section]) -> Self {
        let states = usize::from(states);
        let mut style = Self { colours: gradient(states, RED, YELLOW), names: vec![None; states] };
        for (heading, lines) in sections {
            for line in lines {
                if heading.text == "@COLORS" {
                    style.colour_line(line.text)
                } else {
                    style.name_line(line.text)
                }
            }
        }
        style
    }

    fn colour_line(&mut self, line: &str) {
        let numbers: Vec<u8> =
            line.split_whitespace().map_while(|word| word.parse::<u8>().ok()).collect();
        match numbers[..] {
            [r, g, b, r2, g2, b2, ..] => {
                self.colours = gradient(self.colours.len(), [r, g, b], [r2, g2, b2])
            }
            [state, r, g, b, ..] if usize::from(state) < self.colours.len() => {
                self.colours[usize::from(state)] = [r, g, b]
            }
            _ => {}
        }
    }

    fn name_line(&mut self, line: &str) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Some(slot) =
                state.parse().ok().and_then(|state: usize| self.names.get_mut(state))
        {
            *slot = Some(
                name.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect(),
            );
        }
    }
}

/// From state 1 to the last.
fn gradient(states: usize, first: [u8; 3], last: [u8; 3]) -> Vec<[u8; 3]> {
    let steps = (states - 2).max(1);
    let colour = |state: usize| {
        let along = state.saturating_sub(1);
        [0, 1, 2].map(|i| {
            ((usize::from(first[i]) * (steps - along) + usize::from(last[i]) * along) / steps) as u8
        })
    };
    (0..states).map(colour).collect()
}
