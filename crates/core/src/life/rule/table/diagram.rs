//! A decision diagram: one look-up for each cell of a neighbourhood gives the new state.

/// A node is a run of entries, one for each state. An entry is where the next node starts, or after
/// the last input, the new state.
#[derive(Debug)]
pub struct Diagram {
    pub entries: Vec<u32>,
    pub root: u32,
}

impl Diagram {
    #[inline(always)]
    pub fn walk(&self, states: impl IntoIterator<Item = u8>) -> u8 {
        let step = |node: u32, state: u8| self.entries[node as usize + usize::from(state)];
        states.into_iter().fold(self.root, step) as u8
    }
}
