//! A table with its bound variables and symmetries spelt out. A *case* is a set of states for each
//! input, the cell first, and the state that follows.

use rustc_hash::FxHashMap;

use super::Diagram;

const MAX_CASES: usize = 1_000_000;
/// The most memory for the index that stands in for a diagram.
const MAX_INDEX_MIB: usize = 32;
/// A diagram is given up after this many tests of a case, which take some 50 ms.
const MAX_TESTS: usize = 30_000_000;
/// A diagram is also given up when it has this many entries.
const MAX_ENTRIES: usize = 4_000_000;
/// Making a list of cases and looking it up costs about as much as this many tests.
const TESTS_FOR_A_LIST: usize = 20;
/// A cell and its eight neighbours.
const MAX_INPUTS: usize = 9;

/// The number of a set of states. A number below 256 stands for the set of that state alone.
pub type SetId = u32;
type Set = [bool; 256];

pub struct CaseList {
    sets: Vec<Set>,
    ids: FxHashMap<Set, SetId>,
    /// The first case's sets, then the second's, and so on.
    inputs: Vec<SetId>,
    outputs: Vec<u8>,
}

impl Default for CaseList {
    fn default() -> Self {
        let mut list = Self {
            sets: Vec::new(),
            ids: FxHashMap::default(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        for state in 0..=255 {
            list.set_of(&[state]);
        }
        list
    }
}

impl CaseList {
    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = [false; 256];
        for &state in states {
            set[usize::from(state)] = true;
        }
        *self.ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            (self.sets.len() - 1) as SetId
        })
    }

    pub fn push(&mut self, centre: SetId, ring: &[SetId], output: u8) -> Result<(), String> {
        if self.outputs.len() == MAX_CASES {
            return Err("with its variables and symmetries spelt out, the table passes the limit of 1,000,000 transitions".into());
        }
        self.inputs.push(centre);
        self.inputs.extend_from_slice(ring);
        self.outputs.push(output);
        Ok(())
    }

    /// Compiles the cases into a diagram, unless that would take too much time or memory.
    pub fn diagram(&self, states: u16, inputs: usize) -> Option<Diagram> {
        let states = usize::from(states);
        let is_full: Vec<bool> =
            self.sets.iter().map(|set| !set[..states].contains(&false)).collect();
        let decided_by =
            |case: &[SetId]| case.iter().rposition(|&set| !is_full[set as usize]).unwrap_or(0);
        let mut compiler = Compiler {
            list: self,
            states,
            inputs,
            last_tests: self.inputs.chunks(inputs).map(decided_by).collect(),
            alike: (0..inputs).map(|input| self.first_alike(states, inputs, input)).collect(),
            known: FxHashMap::default(),
            nodes: FxHashMap::default(),
            entries: Vec::new(),
            tests: 0,
        };
        let all: Vec<u32> = (0..self.outputs.len() as u32).collect();
        let root = compiler.node(0, 0, all)?;
        Some(Diagram { entries: compiler.entries, root })
    }

    /// For each state, the lowest state that every case treats in the same way at `input`.
    fn first_alike(&self, states: usize, inputs: usize, input: usize) -> Vec<usize> {
        // The cell's own states all differ, because it stays as it is when no case matches.
        if input == 0 {
            return (0..states).collect();
        }
        let mut used: Vec<SetId> =
            self.inputs.iter().skip(input).step_by(inputs).copied().collect();
        used.sort_unstable();
        used.dedup();
        let mut firsts = FxHashMap::default();
        let memberships = |state: usize| -> Vec<bool> {
            used.iter().map(|&set| self.sets[set as usize][state]).collect()
        };
        (0..states).map(|state| *firsts.entry(memberships(state)).or_insert(state)).collect()
    }

    /// The cases as an index, which is slower than a diagram but far quicker to build.
    pub fn indexed(self, states: u16, inputs: usize) -> Result<Cases, String> {
        let states = usize::from(states);
        let words = self.outputs.len().div_ceil(64);
        if inputs * states * words * size_of::<u64>() > MAX_INDEX_MIB << 20 {
            return Err(format!("the table would take more than the limit of {MAX_INDEX_MIB} MiB"));
        }
        let mut index = vec![0; inputs * states * words];
        for (i, &set) in self.inputs.iter().enumerate() {
            let case = i / inputs;
            let input = i % inputs;
            for state in (0..states).filter(|&state| self.sets[set as usize][state]) {
                index[(input * states + state) * words + case / 64] |= 1 << (case % 64);
            }
        }
        Ok(Cases { states, words, index, outputs: self.outputs })
    }
}

struct Compiler<'a> {
    list: &'a CaseList,
    states: usize,
    inputs: usize,
    /// For each case, the last input at which it can fail to match.
    last_tests: Vec<usize>,
    /// For each input, what [`CaseList::first_alike`] gives.
    alike: Vec<Vec<usize>>,
    /// The results of [`Self::node`] so far, by its arguments.
    known: FxHashMap<(usize, u8, Vec<u32>), u32>,
    /// The nodes so far, by their input and their entries, so that equal ones are shared.
    nodes: FxHashMap<(usize, Vec<u32>), u32>,
    entries: Vec<u32>,
    tests: usize,
}

impl Compiler<'_> {
    /// The node that asks for `input`, given the cell's own state and the cases that still match.
    fn node(&mut self, input: usize, centre: u8, cases: Vec<u32>) -> Option<u32> {
        if input == self.inputs {
            let new_state = cases.first().map_or(centre, |&case| self.list.outputs[case as usize]);
            return Some(new_state.into());
        }
        let key = (input, centre, cases);
        if let Some(&node) = self.known.get(&key) {
            return Some(node);
        }
        let (_, _, cases) = &key;
        let mut children = Vec::with_capacity(self.states);
        for state in 0..self.states {
            let first = self.alike[input][state];
            children.push(if first < state {
                children[first]
            } else {
                let still_matching = self.matching(cases, input, state)?;
                let centre = if input == 0 { state as u8 } else { centre };
                self.node(input + 1, centre, still_matching)?
            });
        }
        self.tests += self.states;
        let node = *self.nodes.entry((input, children)).or_insert_with_key(|(_, children)| {
            self.entries.extend(children);
            (self.entries.len() - children.len()) as u32
        });
        self.known.insert(key, node);
        Some(node)
    }

    /// Those of `cases` that take `state` at `input`, up to the first that is then sure to match.
    fn matching(&mut self, cases: &[u32], input: usize, state: usize) -> Option<Vec<u32>> {
        self.tests += cases.len() + TESTS_FOR_A_LIST;
        let mut left = Vec::new();
        for &case in cases {
            let set = self.list.inputs[case as usize * self.inputs + input];
            if self.list.sets[set as usize][state] {
                left.push(case);
                if self.last_tests[case as usize] <= input {
                    break;
                }
            }
        }
        self.tests += 2 * left.len();
        (self.tests <= MAX_TESTS && self.entries.len() <= MAX_ENTRIES).then_some(left)
    }
}

/// For each input and state, the set of the cases that take it.
#[derive(Debug)]
pub struct Cases {
    states: usize,
    /// How many words a set of cases takes, at one bit for each case.
    words: usize,
    index: Vec<u64>,
    outputs: Vec<u8>,
}

impl Cases {
    /// The new state of the first case that takes these states, the cell's own coming first.
    pub fn first_match(&self, states: impl Iterator<Item = u8>) -> Option<u8> {
        let mut sets: [&[u64]; MAX_INPUTS] = Default::default();
        let mut inputs = 0;
        for state in states {
            sets[inputs] = &self.index[(inputs * self.states + usize::from(state)) * self.words..];
            inputs += 1;
        }
        (0..self.words).filter(|&word| sets[0][word] != 0).find_map(|word| {
            let cases = sets[..inputs].iter().fold(u64::MAX, |cases, set| cases & set[word]);
            (cases != 0).then(|| self.outputs[64 * word + cases.trailing_zeros() as usize])
        })
    }
}
