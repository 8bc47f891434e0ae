//! `@COLORS` and `@NAMES`. A line that makes no sense is skipped, since the rule runs without it.

use super::{Section, icons::Icons};

const MAX_NAME_CHARS: usize = 40;
const RED: [u8; 3] = [255, 0, 0];
const YELLOW: [u8; 3] = [255, 255, 0];

/// The colour, the name and the icon of each state.
#[derive(Debug)]
pub struct Style {
    pub colours: Vec<[u8; 3]>,
    pub names: Vec<Option<String>>,
    pub icons: Option<Icons>,
}

impl Style {
    pub(super) fn read(states: u16, sections: &[&Section], icons: Option<Icons>) -> Self {
        let states = usize::from(states);
        let mut colours = gradient(states, RED, YELLOW);
        // From too far to see its icon, a state should still look like it.
        for (state, colour) in (0..=u8::MAX).zip(&mut colours) {
            if let Some(mean) = icons.as_ref().and_then(|icons| icons.mean_colour(state)) {
                *colour = mean;
            }
        }
        let mut style = Self { colours, names: vec![None; states], icons };
        for Section { heading, lines } in sections {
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
        let Some((state, name)) = line.split_once(char::is_whitespace) else { return };
        if let Ok(state) = state.parse::<usize>()
            && let Some(slot) = self.names.get_mut(state)
        {
            let printable = name.trim().chars().filter(|c| !c.is_control());
            *slot = Some(printable.take(MAX_NAME_CHARS).collect());
        }
    }
}

/// A colour for each state, going evenly from `first` at state 1 to `last` at the highest state.
fn gradient(states: usize, first: [u8; 3], last: [u8; 3]) -> Vec<[u8; 3]> {
    let steps = (states - 2).max(1);
    let colour = |state: usize| {
        let step = state.saturating_sub(1);
        let mixed = |from: u8, to: u8| {
            let weighted = usize::from(from) * (steps - step) + usize::from(to) * step;
            (weighted / steps) as u8
        };
        std::array::from_fn(|channel| mixed(first[channel], last[channel]))
    };
    (0..states).map(colour).collect()
}
