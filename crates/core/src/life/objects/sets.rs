//! Disjoint sets, also known as union-find.

/// The numbers from 0, in sets that can be joined. Each set is known by its lowest member.
#[derive(Clone, Debug, Default)]
pub struct Sets {
    /// For each number, a lower member of its set. The lowest member has itself.
    parents: Vec<u32>,
}

impl Sets {
    /// The numbers below `count`, each in a set of its own.
    pub fn of(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds the numbers up to `count`, each in a set of its own.
    pub fn grow_to(&mut self, count: usize) {
        self.parents.extend(self.parents.len() as u32..count as u32);
    }

    /// The lowest member of the set that `member` is in.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            // Skipping a link on the way makes the next search shorter.
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// The members of each set. The members and the sets are both in rising order.
    pub fn groups(&mut self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_of_lowest = vec![0; self.parents.len()];
        for member in 0..self.parents.len() {
            let lowest = self.find(member);
            if lowest == member {
                group_of_lowest[member] = groups.len();
                groups.push(Vec::new());
            }
            groups[group_of_lowest[lowest]].push(member);
        }
        groups
    }
}
