//! Splits cells into groups that lie apart.

use crate::life::{Cells, Error, Progress, Strip};

/// The strips that are visited between looks at the clock.
const STRIPS_AT_A_TIME: usize = 1024;

/// Cells of one strip with no gap wider than the reach: its bits, and its first and last column.
struct Run {
    strip: Strip,
    left: i64,
    right: i64,
}

/// The groups whose cells are linked by hops of at most `reach` along each axis, in the order of
/// their first cells.
pub async fn islands(cells: &Cells, reach: i64, progress: &Progress) -> Result<Vec<Cells>, Error> {
    let mut runs: Vec<Run> = Vec::with_capacity(2 * cells.strips().len());
    let mut sets = Sets::default();
    // For this row and each one within reach above it, the runs that may still touch a new one.
    let mut open: Vec<std::ops::Range<usize>> = Vec::new();
    let mut looked_at = 0;
    for row in cells.strips().chunk_by(|a, b| a.y == b.y) {
        let first = runs.len();
        if first > looked_at + STRIPS_AT_A_TIME {
            looked_at = first;
            progress.yield_if_due().await?;
        }
        for place in row.chunk_by(|a, b| a.x == b.x) {
            let bits = place.iter().fold(0, |bits, strip| bits | strip.bits);
            runs.extend(runs_of(Strip { bits, ..place[0] }, reach));
        }
        sets.grow_to(runs.len());
        open.retain(|above| runs[above.start].strip.y + reach >= row[0].y);
        open.push(first..runs.len());
        for above in &open {
            let mut from = above.start;
            for (index, run) in (first..).zip(&runs[first..]) {
                while from < above.end && runs[from].right + reach < run.left {
                    from += 1;
                }
                let near = |&other: &usize| runs[other].left <= run.right + reach;
                (from..above.end.min(index)).take_while(near).for_each(|o| sets.join(index, o));
            }
        }
    }
    let has_states = cells.top_state() > 1;
    let mut islands = Vec::new();
    let mut order: Vec<_> = (0..runs.len()).map(|index| (sets.find(index), index)).collect();
    order.sort_unstable();
    for group in order.chunk_by(|a, b| a.0 == b.0) {
        if islands.len() % STRIPS_AT_A_TIME == STRIPS_AT_A_TIME - 1 {
            progress.yield_if_due().await?;
        }
        let strips = group.iter().map(|&(_, index)| runs[index].strip);
        islands.push(match has_states {
            true => strips.flat_map(Strip::points).map(|cell| (cell, cells.state(cell))).collect(),
            false => strips.collect(),
        });
    }
    Ok(islands)
}

fn runs_of(strip: Strip, reach: i64) -> impl Iterator<Item = Run> {
    let mut rest = strip.bits;
    std::iter::from_fn(move || {
        let first = (rest != 0).then(|| rest.trailing_zeros())?;
        let bridged = (1..reach).fold(rest, |all, hop| all | rest << hop);
        let bits = rest & !bridged.wrapping_add(1 << first);
        rest &= !bits;
        let (left, right) = (strip.x + i64::from(first), strip.x + i64::from(bits.ilog2()));
        Some(Run { strip: Strip { bits, ..strip }, left, right })
    })
}

/// Numbers from 0, in sets that can be joined. Each set is known by its lowest member.
#[derive(Clone, Debug, Default)]
pub struct Sets(Vec<u32>);

impl Sets {
    pub fn of(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn grow_to(&mut self, count: usize) {
        self.0.extend(self.0.len() as u32..count as u32);
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Each set's members, all in rising order.
    pub fn groups(&mut self) -> Vec<Vec<usize>> {
        let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), vec![0; self.0.len()]);
        for member in 0..self.0.len() {
            let lowest = self.find(member);
            if lowest == member {
                places[member] = groups.len();
                groups.push(Vec::new());
            }
            groups[places[lowest]].push(member);
        }
        groups
    }
}
