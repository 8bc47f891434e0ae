//! A table's neighbourhoods, and the other orders in which a line's neighbours also match.

use crate::life::Point;

/// The neighbours in the order that a line lists them.
pub fn ring(neighbourhood: &str) -> Option<Vec<Point>> {
    let offsets: &[(i64, i64)] = match &*neighbourhood.to_ascii_lowercase() {
        "vonneumann" => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        "moore" => &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        "hexagonal" => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        "onedimensional" => &[(-1, 0), (1, 0)],
        _ => return None,
    };
    Some(offsets.iter().map(|&(x, y)| Point::new(x, y)).collect())
}

#[derive(Clone, Copy, Debug)]
pub enum Symmetries {
    Turns { count: usize, reflects: bool },
    Permute,
}

impl Symmetries {
    pub const NONE: Self = Self::Turns { count: 1, reflects: false };

    /// `None` if a ring of this many neighbours has no such symmetries.
    pub fn read(name: &str, neighbours: usize) -> Option<Self> {
        let (count, reflects) = match (&*name.to_ascii_lowercase(), neighbours) {
            ("none", _) => (1, false),
            ("permute", _) => return Some(Self::Permute),
            ("reflect", 2) | ("rotate2", 6) => (2, false),
            ("reflect_horizontal", 4 | 8) => (1, true),
            ("rotate3", 6) => (3, false),
            ("rotate4", 4 | 8) => (4, false),
            ("rotate4reflect", 4 | 8) => (4, true),
            ("rotate6", 6) | ("rotate8", 8) => (neighbours, false),
            ("rotate6reflect", 6) | ("rotate8reflect", 8) => (neighbours, true),
            _ => return None,
        };
        Some(Self::Turns { count, reflects })
    }

    /// Gives `visit` each distinct order of `ring`, until that fails.
    pub fn try_each<E>(
        self,
        ring: &[u32],
        mut visit: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self::Turns { count, reflects } = self else {
            let mut order = ring.to_vec();
            order.sort_unstable();
            visit(&order)?;
            while next_permutation(&mut order) {
                visit(&order)?;
            }
            return Ok(());
        };
        let size = ring.len();
        let mut orders: Vec<Vec<u32>> = Vec::new();
        for start in (0..size).step_by(size / count) {
            orders.push((0..size).map(|i| ring[(start + i) % size]).collect());
            if reflects {
                orders.push((0..size).map(|i| ring[(start + size - i) % size]).collect());
            }
        }
        orders.sort_unstable();
        orders.dedup();
        for order in orders {
            visit(&order)?;
        }
        Ok(())
    }
}

/// Steps to the next order in dictionary order, if there is one.
fn next_permutation(order: &mut [u32]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    order[pivot + 1..].reverse();
    let larger = pivot + 1 + order[pivot + 1..].partition_point(|&item| item <= order[pivot]);
    order.swap(pivot, larger);
    true
}
