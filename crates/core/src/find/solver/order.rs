//! Which variable to guess next: the one that has taken part in the most recent contradictions.

use super::literal::Variable;

/// Activities are scaled down before they can overflow.
const LARGEST_ACTIVITY: f64 = 1e100;
/// What a reward is worth one contradiction later.
const MEMORY: f64 = 0.93;
/// The place of a variable that is not in the heap.
const ABSENT: u32 = u32::MAX;

#[derive(Clone)]
pub struct Order {
    activity: Vec<f64>,
    /// What taking part in a contradiction adds. It grows, so that old contradictions fade.
    reward: f64,
    /// A binary heap with the most active variable first. Every unknown variable is in it.
    heap: Vec<Variable>,
    /// Each variable's place in `heap`. `BinaryHeap` cannot raise an item that it already holds.
    places: Vec<u32>,
}

impl Default for Order {
    fn default() -> Self {
        Self { activity: Vec::new(), reward: 1.0, heap: Vec::new(), places: Vec::new() }
    }
}

impl Order {
    pub fn add_variable(&mut self, variable: Variable) {
        self.activity.push(0.0);
        self.places.push(ABSENT);
        self.put_back(variable);
    }

    /// Forgets all contradictions, and starts from these activities, which are below 1.
    pub fn start_from(&mut self, activities: impl Iterator<Item = (Variable, f64)>) {
        self.activity.fill(0.0);
        for (variable, activity) in activities {
            self.activity[variable.index()] = activity;
        }
        self.reward = 1.0;
        self.heap.clear();
        self.places.fill(ABSENT);
        for variable in (0..self.places.len() as u32).map(Variable) {
            self.put_back(variable);
        }
    }

    pub fn reward(&mut self, variable: Variable) {
        self.activity[variable.index()] += self.reward;
        let place = self.places[variable.index()];
        if place != ABSENT {
            self.rise(variable, place as usize);
        }
    }

    /// Makes all the rewards so far worth a little less.
    pub fn fade(&mut self) {
        self.reward /= MEMORY;
        if self.reward > LARGEST_ACTIVITY {
            self.reward /= LARGEST_ACTIVITY;
            for activity in &mut self.activity {
                *activity /= LARGEST_ACTIVITY;
            }
        }
    }

    pub fn put_back(&mut self, variable: Variable) {
        if self.places[variable.index()] == ABSENT {
            self.heap.push(variable);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    pub fn take_most_active(&mut self) -> Option<Variable> {
        let first = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.places[first.index()] = ABSENT;
        if first != last {
            self.sink_from_top(last);
        }
        Some(first)
    }

    fn rise(&mut self, variable: Variable, mut place: usize) {
        while place > 0 {
            let above = (place - 1) / 2;
            if !self.is_before(variable, self.heap[above]) {
                break;
            }
            self.put(self.heap[above], place);
            place = above;
        }
        self.put(variable, place);
    }

    fn sink_from_top(&mut self, variable: Variable) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2);
            let goes_right = right.is_some_and(|&right| self.is_before(right, left));
            let below = 2 * place + 1 + usize::from(goes_right);
            if !self.is_before(self.heap[below], variable) {
                break;
            }
            self.put(self.heap[below], place);
            place = below;
        }
        self.put(variable, place);
    }

    fn is_before(&self, one: Variable, other: Variable) -> bool {
        self.activity[one.index()] > self.activity[other.index()]
    }

    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable.index()] = place as u32;
    }
}
