//! A table with its bound variables and symmetries spelt out. A *case* is a set of states for each
//! input, the cell first, and the state that follows.

use rustc_hash::FxHashMap;

use super::Diagram;

const MAX_CASES: usize = 1_000_000;
/// For the index that stands in for a diagram.
const MAX_INDEX_MIB: usize = 32;
/// A diagram is given up after this many tests of a case, which take some 50 ms, or entries.
const MAX_TESTS: usize = 30_000_000;
const MAX_ENTRIES: usize = 4_000_000;

/// Below 256, the set of that state alone.
pub type SetId = u32;
type Set = [bool; 256];

pub struct CaseList {
    sets: Vec<Set>,
    ids: FxHashMap<Set, SetId>,
    /// Those of each case in turn.
    inputs: Vec<SetId>,
    outputs: Vec<u8>,
}

impl Default for CaseList {
    fn default() -> Self {
        let mut list =
            Self { sets: Vec::new(), ids: <_>::default(), inputs: Vec::new(), outputs: Vec::new() };
        (0..=255).for_each(|state| _ = list.set_of(&[state]));
        list
    }
}

impl CaseList {
    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = [false; 256];
        states.iter().for_each(|&state| set[usize::from(state)] = true);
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

    /// `None` if it would take too much time or memory.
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
            known: <_>::default(),
            nodes: <_>::default(),
            entries: Vec::new(),
            tests: 0,
        };
        let all: Vec<u32> = (0..self.outputs.len() as u32).collect();
        let root = compiler.node(0, 0, all)?;
        Some(Diagram { entries: compiler.entries, root })
    }

    /// For each state, the first that no case tells from it at `input`.
    fn first_alike(&self, states: usize, inputs: usize, input: usize) -> Vec<usize> {
        let mut used: Vec<SetId> =
            self.inputs.iter().skip(input).step_by(inputs).copied().collect();
        used.sort_unstable();
        used.dedup();
        let mut firsts = FxHashMap::default();
        let memberships = |state: usize| -> Vec<bool> {
            used.iter().map(|&set| self.sets[set as usize][state]).collect()
        };
        // The cell itself is always told apart, because it stays as it is when no case matches.
        (0..states)
            .map(|state| {
                if input == 0 { state } else { *firsts.entry(memberships(state)).or_insert(state) }
            })
            .collect()
    }

    pub fn indexed(self, states: u16, inputs: usize) -> Result<Cases, String> {
        let (states, words) = (usize::from(states), self.outputs.len().div_ceil(64));
        if inputs * states * words * size_of::<u64>() > MAX_INDEX_MIB << 20 {
            return Err(format!("the table would take more than the limit of {MAX_INDEX_MIB} MiB"));
        }
        let mut index = vec![0; inputs * states * words];
        for (i, &set) in self.inputs.iter().enumerate() {
            let (case, input) = (i / inputs, i % inputs);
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
    alike: Vec<Vec<usize>>,
    /// By the arguments of [`Self::node`], and by their entries.
    known: FxHashMap<(usize, u8, Vec<u32>), u32>,
    nodes: FxHashMap<(usize, Vec<u32>), u32>,
    entries: Vec<u32>,
    tests: usize,
}

impl Compiler<'_> {
    /// The node that asks for `input`, given the cell's own state and the cases that still match.
    fn node(&mut self, input: usize, centre: u8, cases: Vec<u32>) -> Option<u32> {
        if input == self.inputs {
            return Some(
                cases.first().map_or(centre, |&case| self.list.outputs[case as usize]).into(),
            );
        }
        let key = (input, centre, cases);
        if let Some(&node) = self.known.get(&key) {
            return Some(node);
        }
        let mut children = Vec::with_capacity(self.states);
        for state in 0..self.states {
            let first = self.alike[input][state];
            children.push(if first < state {
                children[first]
            } else {
                let left = self.matching(&key.2, input, state)?;
                self.node(input + 1, if input == 0 { state as u8 } else { centre }, left)?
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
        // A list costs about this many tests to make and to look up.
        self.tests += cases.len() + 20;
        let mut left = Vec::new();
        for &case in cases {
            if self.list.sets[self.list.inputs[case as usize * self.inputs + input] as usize][state]
            {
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
    words: usize,
    index: Vec<u64>,
    outputs: Vec<u8>,
}

impl Cases {
    pub fn first_match(&self, states: impl Iterator<Item = u8>) -> Option<u8> {
        let (mut sets, mut inputs): ([&[u64]; 9], _) = (<_>::default(), 0);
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
